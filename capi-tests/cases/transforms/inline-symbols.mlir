// ARGS: --inline
// UPSTREAM: different, it inlines a callee whose symbol is passed a loop's variable, which makes invalid IR
func.func private @by_symbol(%m: memref<?xf32>, %i: index) -> f32 {
  %v = affine.load %m[symbol(%i) + 1] : memref<?xf32>
  return %v : f32
}

func.func @into_a_loop(%m: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %a = func.call @by_symbol(%m, %i) : (memref<?xf32>, index) -> f32
    affine.store %a, %m[%i] : memref<?xf32>
  }
  return
}
