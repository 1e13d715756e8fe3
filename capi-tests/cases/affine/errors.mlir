// ARGS: --split-input-file --verify-diagnostics --allow-unregistered-dialect
// UPSTREAM: same
func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %x = "test.any"() : () -> index
    // expected-error @below {{operand #1 cannot be a dimension}}
    %v = affine.load %m[%x] : memref<4xf32>
  }
  return
}
// -----
func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @below {{operand #0 cannot be a symbol}}
    affine.for %j = 0 to %i {}
  }
  return
}
// -----
func.func @f(%n: index) {
  // expected-error @below {{several results needs 'min'}}
  affine.for %i = 0 to affine_map<()[s0] -> (s0, 4)>()[%n] {}
}
// -----
func.func @f(%n: index) {
  // expected-error @below {{expected 0 dimensions and 1 symbols, found 1 and 0}}
  %x = affine.apply affine_map<()[s0] -> (s0)>(%n)
}
// -----
func.func @f(%x: f32) {
  // expected-error @below {{cannot reduce values of type f32 with 'addi'}}
  %r = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 }
  return
}
// -----
func.func @f(%x: index) {
  // expected-error @below {{has the size 0 in its basis}}
  %d:2 = affine.delinearize_index %x into (4, 0) : index, index
  return
}
// -----
func.func @f() {
  "test.use"(%i) : (index) -> ()
  // expected-error @below {{'%i' is used before the region}}
  affine.for %i = 0 to 4 {}
  return
}
