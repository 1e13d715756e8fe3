// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: different, its parser crashes
func.func @f() {
  // expected-error @below {{must be floats}}
  return {number = #complex.number<:i8 1.0, 2.0>}
  return
}
