// What MLIR 22.1 miscompiles or refuses.
// ARGS: --assume-like-mlir '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))'
// ARGS: --assume-like-mlir '--pass-pipeline=builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))'
// ARGS: --assume-like-mlir --affine-loop-tile=tile-size=2 --affine-loop-invariant-code-motion --scf-for-loop-peeling=peel-front --scf-forall-to-for
// ARGS: --assume-like-mlir --scf-for-loop-range-folding --scf-for-loop-specialization --scf-for-loop-peeling
// UPSTREAM: different, it miscompiles these loops, or crashes
func.func @sum_from(%start: index, %low: index, %high: index) -> index {
  %sum = affine.for %i = %low to %high iter_args(%s = %start) -> index {
    %t = arith.addi %s, %i : index
    affine.yield %t : index
  }
  return %sum : index
}
func.func @last(%start: index) -> index {
  %last = affine.for %i = 0 to 4 iter_args(%s = %start) -> index {
    affine.yield %i : index
  }
  return %last : index
}
func.func @backward_dependence(%a: memref<9x9xf32>) {
  affine.for %i = 1 to 9 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%i - 1, %j + 1] : memref<9x9xf32>
      affine.store %x, %a[%i, %j] : memref<9x9xf32>
    }
  }
  return
}
func.func @may_not_run(%a: memref<f32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[] : memref<f32>
  }
  return
}
func.func @any_range(%low: index, %high: index, %factor: index) -> index {
  %c3 = arith.constant 3 : index
  %end = affine.min affine_map<()[s0] -> (s0, 9)>()[%high]
  %sum = scf.for %i = %low to %end step %c3 iter_args(%s = %low) -> index {
    %scaled = arith.muli %i, %factor : index
    %t = arith.addi %s, %scaled : index
    scf.yield %t : index
  }
  return %sum : index
}
func.func @shared_output(%t: tensor<4xf32>, %part: tensor<2xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
