// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: different, its verifier crashes
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<3xi64>>} {
  // expected-error @below {{sets !llvm.ptr to dense<64> : vector<3xi64>, which does not go with the layout around it}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<3xi64>>} {}
}
