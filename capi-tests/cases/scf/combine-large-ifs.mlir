// A large `scf.if` learns its condition once it has been combined with the next.
// ARGS: --allow-unregistered-dialect '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=-1},canonicalize))'
// UPSTREAM: same
func.func @steps(%go: i1) {
  affine.for %i = 0 to 70 {
    scf.if %go {
      "step"(%go) : (i1) -> ()
    }
  }
  return
}
