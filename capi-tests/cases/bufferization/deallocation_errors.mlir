// ARGS: --ownership-based-buffer-deallocation --split-input-file --verify-diagnostics -o /dev/null
// UPSTREAM: different, it reports a reduction of buffers at the reduction's terminator
func.func @frees() {
  %m = memref.alloc() : memref<2xf32>
  // expected-error @+1 {{frees a buffer, which must be left to this pass}}
  memref.dealloc %m : memref<2xf32>
  return
}
// -----
func.func @reduces_buffers(%n: index, %m: memref<2xf32>) -> memref<2xf32> {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%m) -> memref<2xf32> {
    // expected-error @+1 {{passes a buffer to an op whose control flow is not known}}
    scf.reduce(%m : memref<2xf32>) {
    ^bb0(%a: memref<2xf32>, %b: memref<2xf32>):
      scf.reduce.return %a : memref<2xf32>
    }
  }
  return %0 : memref<2xf32>
}
