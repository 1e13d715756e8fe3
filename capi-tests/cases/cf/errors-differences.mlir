// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: different, its verifier crashes
func.func @f(%k: i32) {
  // expected-error @below {{has 0 case values, but 1 case destinations}}
  "cf.switch"(%k)[^end, ^end] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}
