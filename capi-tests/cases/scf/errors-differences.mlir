// ARGS: --split-input-file --verify-diagnostics --allow-unregistered-dialect
// UPSTREAM: different, it accepts this
func.func @f(%n: index) {
  // expected-error @below {{needs a positive step, not -1}}
  scf.forall (%i) = (%n) to (%n) step (-1) {}
  return
}
