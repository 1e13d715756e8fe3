// Faulty types and attributes.
// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
// expected-error @below {{!llvm.void cannot be the element of an array}}
func.func private @f(!llvm.array<2 x void>)

// -----
// expected-error @below {{!llvm.label cannot be the result of a function}}
func.func private @f(!llvm.func<label ()>)

// -----
// expected-error @below {{expected ')', found ','}}
func.func private @f(!llvm.func<void (..., i8)>)

// -----
// expected-error @below {{!llvm.token cannot be a member of a struct}}
func.func private @f(!llvm.struct<(token)>)

// -----
// expected-error @below {{only a struct with a name can be opaque}}
func.func private @f(!llvm.struct<opaque>)

// -----
// expected-error @below {{the struct "a" needs a body, except inside itself}}
func.func private @f(!llvm.struct<"a">)

// -----
// expected-error @below {{the struct "a" cannot be given a body inside itself}}
func.func private @f(!llvm.struct<"a", (struct<"a", ()>)>)

// -----
// expected-error @below {{this is already !llvm.struct<"a", (i8)>}}
func.func private @f(!llvm.struct<"a", (i8)>, !llvm.struct<"a", opaque>)

// -----
// expected-error @below {{expected an integer}}
func.func private @f(!llvm.target<"t", 1, i8>)

// -----
// expected-error @below {{expected 'in'}}
"builtin.module"() ({^a:}) {a.a = #llvm.di_file<"a" "b">} : () -> ()

// -----
// expected-error @below {{'DW_TAG_nothing' is no value of this field}}
"builtin.module"() ({^a:}) {a.a = #llvm.di_basic_type<tag = DW_TAG_nothing>} : () -> ()

// -----
// expected-error @below {{'llvm.di_basic_type' needs its 'name'}}
"builtin.module"() ({^a:}) {a.a = #llvm.di_basic_type<sizeInBits = 8>} : () -> ()

// -----
// expected-error @below {{the field 'line' is given twice}}
"builtin.module"() ({^a:}) {a.a = #llvm.di_label<line = 1, line = 2>} : () -> ()

// -----
// expected-error @below {{expected a field of 'llvm.di_label', found 'row'}}
"builtin.module"() ({^a:}) {a.a = #llvm.di_label<row = 1>} : () -> ()

// -----
// expected-error @below {{the 'scope' of 'llvm.di_label' cannot be 3 : i64}}
"builtin.module"() ({^a:}) {a.a = #llvm.di_label<scope = 3>} : () -> ()

// -----
// expected-error @below {{an alias scope's 'id' is a string or is distinct}}
"builtin.module"() ({^a:}) {a.a = #llvm.alias_scope<id = 1, domain = <id = "d">>} : () -> ()

// -----
// expected-error @below {{a target feature starts with '+' or '-'}}
"builtin.module"() ({^a:}) {a.a = #llvm.target_features<["sse"]>} : () -> ()

// -----
// expected-error @below {{a target feature has no comma in it}}
"builtin.module"() ({^a:}) {a.a = #llvm.target_features<["+a,+b"]>} : () -> ()

// -----
// expected-error @below {{this flag takes an array of #llvm.cgprofile_entry}}
"builtin.module"() ({^a:}) {a.a = #llvm.mlir.module_flag<error, "CG Profile", [1]>} : () -> ()

// -----
// expected-error @below {{this flag takes an #llvm.profile_summary}}
"builtin.module"() ({^a:}) {a.a = #llvm.mlir.module_flag<error, "ProfileSummary", 1>} : () -> ()

// -----
// expected-error @below {{this flag takes an integer or a string}}
"builtin.module"() ({^a:}) {a.a = #llvm.mlir.module_flag<error, "a", []>} : () -> ()

// -----
// expected-error @below {{a range needs an integer type, not f32}}
"builtin.module"() ({^a:}) {a.a = #llvm.constant_range<f32, 0, 1>} : () -> ()

// -----
// expected-error @below {{has 'q8' in its data layout, which LLVM does not know}}
module attributes {llvm.data_layout = "e-q8"} {}

// -----
// expected-error @below {{needs a string as its "llvm.data_layout"}}
module attributes {llvm.data_layout = 8} {}
