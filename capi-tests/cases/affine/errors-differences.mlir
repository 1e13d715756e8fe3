// ARGS: --split-input-file --verify-diagnostics --allow-unregistered-dialect
// UPSTREAM: different, its verifier crashes
func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{needs an affine map in the attribute 'src_map'}}
  "affine.dma_start"(%m) : (memref<4xf32>) -> ()
  return
}
// -----
func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @below {{cannot be a symbol}}
    affine.for %j = 0 to %later {}
    %later = "memref.dim"() : () -> index
  }
  return
}
