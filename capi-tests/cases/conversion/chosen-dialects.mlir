// ARGS: --convert-to-llvm=filter-dialects=math
// ARGS: --convert-to-llvm=filter-dialects=arith,func
// UPSTREAM: same

func.func @f(%x: f32, %y: f32) -> f32 {
  %0 = math.sqrt %x : f32
  %1 = arith.addf %0, %y : f32
  return %1 : f32
}
