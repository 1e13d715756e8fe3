// ARGS: --allow-unregistered-dialect --split-input-file --verify-diagnostics
// UPSTREAM: different, it accepts these
// expected-error@below {{'builtin.module' has no property "sym_nmae"}}
"builtin.module"() <{sym_nmae = "m"}> ({^bb0:}) : () -> ()
// -----
// expected-error@below {{must hold fewer than 2^63 of them}}
"t.a"() {a = dense<1> : tensor<4294967296x4294967296xi8>} : () -> ()
