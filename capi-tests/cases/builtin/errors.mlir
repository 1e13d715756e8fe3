// ARGS: --allow-unregistered-dialect --split-input-file --verify-diagnostics
// UPSTREAM: same
// expected-error@below {{'%missing' is not defined}}
"t.use"(%missing) : (i32) -> ()
// -----
%a = "t.def"() : () -> i32
// expected-error@below {{'%a' is already defined}}
%a = "t.def"() : () -> i32
// -----
%a = "t.def"() : () -> i32
// expected-error@below {{'%a' is used as 'f32' here, but has type 'i32'}}
"t.use"(%a) : (f32) -> ()
// -----
"t.use"(%a) : (f32) -> ()
// expected-error@below {{'%a' has type 'i32', but was used before as 'f32'}}
%a = "t.def"() : () -> i32
// -----
%a:2 = "t.def"() : () -> (i32, i32)
// expected-error@below {{'%a' has no result #2}}
"t.use"(%a#2) : (i32) -> ()
// -----
// expected-error@below {{the number of names, 2, is not that of the results}}
%a, %b = "t.def"() : () -> i32
// -----
"t.region"() ({
  // expected-error@below {{'^gone' is not defined in this region}}
  "t.branch"()[^gone] : () -> ()
}) : () -> ()
// -----
func.func @dominance(%c: i1) {
  cf.cond_br %c, ^left, ^join
^left:
  // expected-note@below {{the operand is defined here}}
  %v = arith.constant 1 : i32
  cf.br ^join
^join:
  // expected-error@below {{its definition does not dominate it}}
  "t.use"(%v) : (i32) -> ()
  return
}
// -----
%outer = "t.def"() : () -> i32
// expected-note@below {{this op is isolated}}
func.func @isolated() -> i32 {
  // expected-error@below {{uses a value that is defined outside 'func.func'}}
  return %outer : i32
}
// -----
func.func @unfinished() {
  // expected-error@below {{ends its block, but is no terminator}}
  %v = arith.constant 1 : i32
}
// -----
// expected-note@below {{the first definition is here}}
func.func private @twice()
// expected-error@below {{the symbol "twice" is defined twice}}
func.func private @twice()
// -----
// expected-error@below {{names have a dialect's prefix, not 'plain'}}
module attributes {plain} {}
// -----
// expected-error@below {{this integer is out of the range of 'si8'}}
"t.a"() {a = 128 : si8} : () -> ()
// -----
// expected-error@below {{the name "a" is used twice}}
"t.a"() {a, b, a} : () -> ()
// -----
// expected-error@below {{the lists of these elements differ in length or depth}}
"t.a"() {a = dense<[[1, 2], [3]]> : tensor<2x2xi8>} : () -> ()
// -----
// expected-error@below {{3 bytes are neither one element}}
"t.a"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()
// -----
// expected-error@below {{an index of sparse elements lies outside the shape}}
"t.a"() {a = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()
// -----
// expected-error@below {{an array of 'i1' takes true and false}}
"t.a"() {a = array<i1: 1, 0>} : () -> ()
// -----
// expected-error@below {{this is not affine}}
"t.a"() {a = affine_map<(i, j) -> (i * j)>} : () -> ()
// -----
// expected-error@below {{the layout map must have the rank of the memref}}
"t.a"() {a = memref<2xi8, affine_map<(i, j) -> (j)>>} : () -> ()
// -----
// expected-error@below {{the alias '#nowhere' is never defined}}
"t.a"() : () -> () loc(#nowhere)
