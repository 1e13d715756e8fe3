// ARGS: --split-input-file --verify-diagnostics '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=-1},scf-forall-to-parallel,lower-affine))'
// UPSTREAM: different, it has no limit on unrolling, and gives no error for shared outputs
func.func @too_long(%a: memref<index>) {
  // expected-error @+1 {{would add more than 1048576 operations}}
  affine.for %i = 0 to 1000000000000 {
    affine.store %i, %a[] : memref<index>
  }
  return
}

// -----

func.func @on_tensors(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{has shared outputs}}
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {}
  }
  return %r : tensor<4xf32>
}

// -----

func.func @negative_divisor(%i: index) -> index {
  // expected-error @+1 {{divides by a constant that is not positive}}
  %q = affine.apply affine_map<(d0) -> (d0 floordiv -2)>(%i)
  return %q : index
}
