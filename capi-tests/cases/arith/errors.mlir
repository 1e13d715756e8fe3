// What the verifiers of arith refuse.
// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
func.func @f() {
  // expected-error @below {{an integer must be signless}}
  %0 = arith.constant 1 : ui8
  return
}

// -----
func.func @f() {
  // expected-error @below {{it must be an integer, a float or elements}}
  %0 = arith.constant "text" : i8
  return
}

// -----
func.func @f() {
  // expected-error @below {{a scalable vector must be a splat}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----
func.func @f(%a: f32) {
  // expected-error @below {{f32}}
  %0 = arith.addi %a, %a : f32
  return
}

// -----
func.func @f(%a: i8) {
  // expected-error @below {{must give a wider type}}
  %0 = arith.extsi %a : i8 to i8
  return
}

// -----
func.func @f(%a: f16) {
  // expected-error @below {{must give a narrower type}}
  %0 = arith.truncf %a : f16 to bf16
  return
}

// -----
func.func @f(%a: tensor<?xi8>) {
  // expected-error @below {{only the element type may change}}
  %0 = arith.extui %a : tensor<?xi8> to tensor<2xi16>
  return
}

// -----
func.func @f(%a: tensor<2xi8, "tag">) {
  // expected-error @below {{only the element type may change}}
  %0 = arith.sitofp %a : tensor<2xi8, "tag"> to tensor<2xf32>
  return
}

// -----
func.func @f(%a: i8) {
  // expected-error @below {{must cast between index and an integer}}
  %0 = arith.index_cast %a : i8 to i16
  return
}

// -----
func.func @f(%a: i8) {
  // expected-error @below {{which has another width}}
  %0 = arith.bitcast %a : i8 to f16
  return
}

// -----
func.func @f(%c: tensor<?xi1>, %a: tensor<2xi8>) {
  // expected-error @below {{needs a condition that is an i1 or has the shape}}
  %0 = arith.select %c, %a, %a : tensor<?xi1>, tensor<2xi8>
  return
}

// -----
func.func @f(%a: i8) {
  // expected-error @below {{expected one of eq, ne}}
  %0 = arith.cmpi less, %a, %a : i8
  return
}
