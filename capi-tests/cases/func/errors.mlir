// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
// expected-error @below {{either every argument of a function has a name, or none has}}
func.func private @f(%a: i32, i32)
// -----
// expected-error @below {{body cannot be empty}}
func.func @f() {}
// -----
// expected-error @below {{'sym_name' follows from the function's header}}
func.func private @f() attributes {sym_name = "g"}
// -----
// expected-error @below {{result #0 has the attribute 'exact', whose name lacks a dialect prefix}}
func.func private @f() -> (i32 {exact})
// -----
// expected-error @below {{has 1 arguments, but attributes for 2}}
func.func private @f(i32) attributes {arg_attrs = [{}, {}]}
// -----
// expected-error @below {{entry block argument #0 has type f32, but its signature calls for i32}}
func.func @f(i32) {
^entry(%x: f32):
  return
}
// -----
func.func @f(%x: i32) {
  // expected-error @below {{has 1 operand, but its function calls for 0}}
  return %x : i32
}
// -----
func.func @f() {
  // expected-error @below {{refers to @g, which is not declared}}
  call @g() : () -> ()
  return
}
// -----
module @g {}
func.func @f() {
  // expected-error @below {{which is a 'builtin.module' and not a 'func.func'}}
  %g = constant @g : () -> ()
  return
}
// -----
func.func @f(%x: i32) {
  // expected-error @below {{has 1 result, but the callee calls for 0}}
  %r = call @f(%x) : (i32) -> i32
  return
}
// -----
func.func @f() {
  // expected-error @below {{result #0 has type () -> i1, but the function calls for () -> ()}}
  %f = constant @f : () -> i1
  return
}
// -----
func.func @f(%g: (i1) -> (), %x: i32) {
  // expected-error @below {{argument #0 has type i32, but the callee calls for i1}}
  "func.call_indirect"(%g, %x) : ((i1) -> (), i32) -> ()
  return
}
