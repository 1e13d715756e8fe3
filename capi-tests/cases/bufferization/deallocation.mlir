// ARGS: --buffer-deallocation-pipeline
// ARGS: --buffer-deallocation-pipeline=private-function-dynamic-ownership --convert-bufferization-to-memref
// UPSTREAM: different, it tracks ownership per value, so the IR differs
func.func private @use(memref<?xf32>)
func.func private @make(%n: index, %c: i1, %a: memref<?xf32>) -> (memref<?xf32>, memref<?xf32>) {
  %0 = memref.alloc(%n) : memref<?xf32>
  %1 = arith.select %c, %0, %a : memref<?xf32>
  return %1, %a : memref<?xf32>, memref<?xf32>
}
func.func @f(%n: index, %c: i1, %a: memref<?xf32>) {
  %0 = memref.alloc(%n) : memref<?xf32>
  %r = scf.for %i = %n to %n step %n iter_args(%x = %0) -> memref<?xf32> {
    %1:2 = func.call @make(%n, %c, %x) : (index, i1, memref<?xf32>) -> (memref<?xf32>, memref<?xf32>)
    scf.yield %1#0 : memref<?xf32>
  }
  cf.cond_br %c, ^a(%r : memref<?xf32>), ^a(%a : memref<?xf32>)
^a(%z: memref<?xf32>):
  call @use(%z) : (memref<?xf32>) -> ()
  call @use(%0) : (memref<?xf32>) -> ()
  return
}
