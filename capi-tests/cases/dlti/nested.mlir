// ARGS: --verify-roundtrip
// UPSTREAM: different, its verifier crashes
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32, !llvm.ptr = dense<[32, 32, 64]> : vector<3xi64>>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16, !llvm.ptr = dense<[32, 16, 16]> : vector<3xi64>>} {}
}
