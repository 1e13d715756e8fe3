// ARGS: --load-dialect-plugin=%lib/toy-plugin.so --split-input-file --verify-diagnostics --toy-shape-inference
// UPSTREAM: different, it cannot load a plugin for mlirc
toy.func @f(%x: tensor<2x3xf64>) {
  // expected-error@below {{shape is that of its input, reversed}}
  %t = toy.transpose(%x : tensor<2x3xf64>) to tensor<2x3xf64>
  toy.return
}
// -----
toy.func @f(%x: tensor<2xf64>) {
  // expected-error@below {{cannot change a known shape}}
  %t = toy.cast %x : tensor<2xf64> to tensor<3xf64>
  toy.return
}
// -----
toy.func @f() -> tensor<*xf64> {
  // expected-error@below {{as many values as its function}}
  toy.return
}
// -----
toy.func @f() {
  // expected-error@below {{calls no function}}
  %r = toy.generic_call @g() : () -> tensor<*xf64>
  toy.return
}
// -----
// expected-error@below {{has a value that does not fit its type}}
%s = toy.struct_constant [] : !toy.struct<tensor<f64>>
// -----
toy.func @f(%s: !toy.struct<tensor<f64>>) {
  // expected-error@below {{has an index that its struct lacks}}
  %m = toy.struct_access %s[1] : !toy.struct<tensor<f64>> -> tensor<f64>
  toy.return
}
// -----
// expected-error@below {{must be Array<MemberType>}}
!s = !toy.struct<i32>
// -----
toy.func @f(%x: tensor<*xf64>) {
  // expected-error@below {{has an operand whose shape is not known}}
  %t = toy.transpose(%x : tensor<*xf64>) to tensor<*xf64>
  toy.return
}
