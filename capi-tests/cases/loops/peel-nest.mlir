// ARGS: --assume-like-mlir --scf-for-loop-peeling
// UPSTREAM: different, the remainder of the inner loop may start below its lower bound
func.func @counted(%a: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c4 {
    %size = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%n]
    scf.for %j = %c0 to %size step %c4 {
      %k = arith.addi %j, %i : index
      %l = arith.muli %k, %c4 : index
      memref.store %i, %a[%l] : memref<?xindex>
    }
  }
  return
}
