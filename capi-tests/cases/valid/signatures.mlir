// ARGS: --convert-to-llvm
// UPSTREAM: different, it makes invalid IR
func.func private @no_pointer(%v: vector<2x2xf32> {llvm.noalias, llvm.noundef})
func.func private @no_value(!llvm.void)
func.func private @no_result() -> !llvm.label
func.func @pointers(%v: vector<1x!llvm.ptr>) -> vector<2xi32> {
  %bits = vector.bitcast %v : vector<1x!llvm.ptr> to vector<2xi32>
  return %bits : vector<2xi32>
}
func.func @unsigned(%x: ui8) {
  cf.switch %x : ui8, [default: ^end, 200: ^end]
^end:
  return
}
func.func @half_scalable(%m: memref<4xf32>, %i: index, %mask: vector<2xi1>, %v: vector<[2]xf32>) {
  vector.maskedstore %m[%i], %mask, %v : memref<4xf32>, vector<2xi1>, vector<[2]xf32>
  return
}
