// The chain is too long for one round of fusion, and still becomes one op.
// ARGS: '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=-1},convert-elementwise-to-linalg,linalg-fuse-elementwise-ops))'
// UPSTREAM: same
func.func @power(%x: tensor<8xf32>) -> tensor<8xf32> {
  %power = affine.for %i = 0 to 140 iter_args(%p = %x) -> tensor<8xf32> {
    %next = arith.mulf %p, %x : tensor<8xf32>
    affine.yield %next : tensor<8xf32>
  }
  return %power : tensor<8xf32>
}
