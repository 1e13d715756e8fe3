// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
func.func @f(%c: i1) {
  // expected-error @below {{needs a weight for each of its 2 successors, but has 1}}
  cf.cond_br %c weights([1]), ^end, ^end
^end:
  return
}
// -----
func.func @f(%c: i1) {
  // expected-error @below {{needs a weight that is not zero}}
  cf.cond_br %c weights([0, 0]), ^end, ^end
^end:
  return
}
// -----
func.func @f(%x: f32) {
  // expected-error @below {{tests an integer, not f32}}
  cf.switch %x : f32, [default: ^end]
^end:
  return
}
// -----
func.func @f(%k: i32) {
  // expected-error @below {{tests a value of type i32, but its cases have type i8}}
  "cf.switch"(%k)[^end, ^end] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}
// -----
func.func @f(%k: i32) {
  // expected-error @below {{to divide its 0 case operands among its 1 cases}}
  "cf.switch"(%k)[^end, ^end] <{case_values = dense<1> : vector<1xi32>, case_operand_segments = array<i32: 5>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}
// -----
func.func @f(%k: i8) {
  cf.switch %k : i8, [
    // expected-error @below {{expected 'default'}}
    1: ^end
  ]
}
// -----
func.func @f(%k: i8) {
  // expected-error @below {{fits in 8 bits}}
  cf.switch %k : i8, [default: ^end, 300: ^end]
}
