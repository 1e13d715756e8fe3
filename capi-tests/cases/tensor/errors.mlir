// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
func.func @f(%i: index) {
  // expected-error @+1 {{needs 0 dynamic sizes}}
  %a = tensor.empty(%i) : tensor<2xf32>
  return
}
// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{an operand per element}}
  %a = tensor.from_elements %x : tensor<2xf32>
  return
}
// -----
func.func @f(%t: tensor<6x10xf32>, %x: f32) {
  // expected-error @+1 {{needs 2 indices}}
  %a = tensor.insert %x into %t[] : tensor<6x10xf32>
  return
}
// -----
func.func @f(%t: tensor<6x10xf32>) {
  // expected-error @+1 {{cannot cast}}
  %a = tensor.cast %t : tensor<6x10xf32> to tensor<?x9xf32>
  return
}
// -----
func.func @f(%t: tensor<6x10xf32>) {
  // expected-error @+1 {{element width}}
  %a = tensor.bitcast %t : tensor<6x10xf32> to tensor<6x10xi16>
  return
}
// -----
func.func @f(%t: tensor<6x10xf32>) {
  // expected-error @+1 {{negative offset -2}}
  %a = tensor.extract_slice %t[-2, 0] [1, 1] [1, 1] : tensor<6x10xf32> to tensor<f32>
  return
}
// -----
func.func @f(%t: tensor<6x10xf32>) {
  // expected-error @+1 {{by dropping unit dimensions}}
  %a = tensor.extract_slice %t[0, 0] [2, 3] [1, 1] : tensor<6x10xf32> to tensor<3xf32>
  return
}
// -----
func.func @f(%t: tensor<6x10xf32>) {
  // expected-error @+1 {{where dimension 0 is due}}
  %a = tensor.collapse_shape %t [[1, 0]] : tensor<6x10xf32> into tensor<60xf32>
  return
}
// -----
func.func @f(%t: tensor<6x10xf32>) {
  // expected-error @+1 {{product of its group}}
  %a = tensor.expand_shape %t [[0], [1, 2]] output_shape [6, 3, 3] : tensor<6x10xf32> into tensor<6x3x3xf32>
  return
}
// -----
func.func @f(%t: tensor<6x10xf32>) {
  // expected-error @+1 {{the size 12}}
  %a = tensor.concat dim(0) %t, %t : (tensor<6x10xf32>, tensor<6x10xf32>) -> tensor<6x10xf32>
  return
}
// -----
func.func @f(%t: tensor<6x10xf32>, %at: tensor<3x2xi32>) {
  // expected-error @+1 {{rising order}}
  %a = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<6x10xf32>, tensor<3x2xi32>) -> tensor<3xf32>
  return
}
// -----
func.func @f(%t: tensor<6x10xf32>, %x: f32) {
  // expected-error @+1 {{pads dimension 1 to 11}}
  %a = tensor.pad %t low[0, 1] high[0, 0] { ^bb0(%j: index, %k: index): tensor.yield %x : f32 } : tensor<6x10xf32> to tensor<6x10xf32>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{no element of}}
  %a = tensor.generate { ^bb0(%j: index): tensor.yield %j : index } : tensor<2xf32>
  return
}
