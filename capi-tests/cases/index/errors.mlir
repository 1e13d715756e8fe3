// What the verifiers of index refuse.
// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
func.func @f(%i: index) {
  // expected-error @below {{must cast between index and an integer}}
  %0 = index.casts %i : index to index
  return
}

// -----
func.func @f(%a: i8) {
  // expected-error @below {{must cast between index and an integer}}
  %0 = index.castu %a : i8 to i16
  return
}
