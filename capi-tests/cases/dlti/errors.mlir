// Faulty entries and layouts.
// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
// expected-error @below {{the key "a" is given twice}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"a" = 1, "a" = 2>} {}

// -----
// expected-error @below {{"" cannot be a key of 'dlti.dl_spec'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"" = 1>} {}

// -----
// expected-error @below {{the device "CPU" needs a #dlti.target_device_spec}}
"builtin.module"() ({^a:}) {a.a = #dlti.target_system_spec<"CPU" = 1>} : () -> ()

// -----
// expected-error @below {{i8 cannot be a key of 'dlti.target_device_spec'}}
"builtin.module"() ({^a:}) {a.a = #dlti.target_device_spec<i8 = 1>} : () -> ()

// -----
// expected-error @below {{needs a #dlti.map as its "dlti.map"}}
module attributes {dlti.map = 1} {}

// -----
// expected-error @below {{has the attribute "dlti.other", which the dlti dialect does not define}}
module attributes {dlti.other} {}

// -----
// expected-error @below {{needs a number of bits for index, not "a"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "a">} {}

// -----
// expected-error @below {{needs 1 or 2 dense i64 as the layout of i8, not 8 : i64}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i8 = 8>} {}

// -----
// expected-error @below {{gives f32 a preferred alignment that is less than the one that it needs}}
module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = dense<[64, 32]> : vector<2xi64>>} {}

// -----
// expected-error @below {{cannot set the layout of tensor<1xi8>}}
module attributes {dlti.dl_spec = #dlti.dl_spec<tensor<1xi8> = 1>} {}

// -----
// expected-error @below {{needs "big" or "little" for "dlti.endianness"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----
// expected-error @below {{has "dlti.size" in its layout, which knows no such entry}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.size" = 1>} {}
