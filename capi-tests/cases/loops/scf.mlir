// ARGS: --assume-like-mlir --scf-for-loop-specialization --scf-parallel-loop-specialization --scf-for-loop-range-folding
// ARGS: --assume-like-mlir --scf-for-to-while --scf-forall-to-for
// ARGS: --assume-like-mlir --scf-forall-to-parallel --scf-parallel-loop-fusion --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4
// ARGS: --assume-like-mlir '--scf-parallel-loop-tiling=parallel-loop-tile-sizes=4,2 no-min-max-bounds'
// UPSTREAM: same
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
func.func @parallel(%a: memref<?x?xf32>, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %one = arith.constant 1.0 : f32
  %m = affine.min affine_map<()[s0] -> (s0, 16)>()[%n]
  %t = memref.alloc() : memref<16x16xf32>
  scf.parallel (%i, %j) = (%c0, %c0) to (%m, %c8) step (%c1, %c1) {
    %k = arith.addi %j, %c1 : index
    memref.store %one, %t[%i, %k] : memref<16x16xf32>
  }
  %sum = scf.parallel (%i, %j) = (%c0, %c0) to (%m, %c8) step (%c1, %c1) init (%one) -> f32 {
    %k = arith.addi %j, %c1 : index
    %x = memref.load %t[%i, %k] : memref<16x16xf32>
    scf.reduce(%x : f32) {
    ^bb0(%l: f32, %r: f32):
      %s = arith.addf %l, %r : f32
      scf.reduce.return %s : f32
    }
  }
  scf.parallel (%i, %j) = (%c0, %c0) to (%m, %c8) step (%c1, %c1) {
    %x = memref.load %t[%j, %i] : memref<16x16xf32>
    memref.store %x, %a[%i, %j] : memref<?x?xf32>
  }
  scf.parallel (%i) = (%c0) to (%m) step (%c1) {
    memref.store %one, %a[%i, %i] : memref<?x?xf32>
  }
  scf.forall (%i, %j) in (%n, 2) {
    memref.store %one, %a[%i, %j] : memref<?x?xf32>
  }
  return %sum : f32
}
