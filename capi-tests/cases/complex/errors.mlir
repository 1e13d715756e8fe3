// What the verifiers of complex refuse.
// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
func.func @f() {
  // expected-error @below {{needs an array of two numbers}}
  %0 = complex.constant [1.0 : f32] : complex<f32>
  return
}

// -----
func.func @f() {
  // expected-error @below {{needs an array of two numbers}}
  %0 = complex.constant [1.0 : f32, 1.0 : f64] : complex<f32>
  return
}

// -----
func.func @f(%a: i32) {
  // expected-error @below {{must cast between a complex type and an integer or float}}
  %0 = complex.bitcast %a : i32 to f32
  return
}

// -----
func.func @f(%a: i32) {
  // expected-error @below {{which has another width}}
  %0 = complex.bitcast %a : i32 to complex<f32>
  return
}
