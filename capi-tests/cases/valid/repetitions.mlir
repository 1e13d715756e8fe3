// ARGS: --verify-diagnostics '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-num-reps=1000000000}))'
// UPSTREAM: different, it has no limit on repetitions
// The unrolled loop's step cannot grow again, but the loop for the remainder can be split without end.
func.func private @g()
// expected-error @below {{still loops to unroll after 256 repetitions}}
func.func @f(%n: index) {
  affine.for %i = 0 to %n step 1152921504606846976 {
    func.call @g() : () -> ()
  }
  return
}
