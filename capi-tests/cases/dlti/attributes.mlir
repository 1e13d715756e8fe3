// ARGS: --verify-roundtrip
// UPSTREAM: same
module attributes {
    dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32>, i64 = dense<64> : vector<2xi64>, !llvm.ptr = dense<[32, 32, 64]> : vector<3xi64>,
        !llvm.struct<()> = dense<64> : vector<1xi64>, "dlti.endianness" = "big", "other.key" = unit,
        "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>,
    dlti.map = #dlti.map<"a" = #dlti.map<>, f32 = #dlti.dl_entry<"b", 1>>,
    dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : i32>>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<f16 = dense<16> : vector<2xi64>, "dlti.endianness" = "big">} {
  }
}
