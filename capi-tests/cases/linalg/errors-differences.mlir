// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: different, it crashes, never ends, or gives an error without a location
func.func @f(%a: memref<4xf16>, %b: memref<4xbf16>) {
  // expected-error @below {{cannot convert an element of type f16 to bf16}}
  linalg.copy ins(%a : memref<4xf16>) outs(%b : memref<4xbf16>)
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{needs a body that adds the product of its inputs to its output}}
  "linalg.matmul"(%m, %m, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^body(%a: f32, %b: f32, %c: f32):
    %p = arith.negf %q : f32
    %q = arith.negf %p : f32
    linalg.yield %q : f32
  }) : (memref<4x4xf32>, memref<4x4xf32>, memref<4x4xf32>) -> ()
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{cannot apply its function}}
  %r = linalg.elementwise kind=#linalg.elementwise_kind<div_unsigned> ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{lists others}}
  %r = linalg.conv_1d {linalg.memoized_indexing_maps = []} ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}
