// ARGS: --split-input-file --verify-diagnostics --one-shot-bufferize=bufferize-function-boundaries
// UPSTREAM: different, it crashes
func.func @yields(%mask: vector<8xi1>, %x: f32, %a: tensor<8xf32>, %b: tensor<4xf32>) -> (f32, tensor<8xf32>, tensor<4xf32>) {
  %r:3 = vector.mask %mask { vector.yield %x, %a, %b : f32, tensor<8xf32>, tensor<4xf32> } : vector<8xi1> -> (f32, tensor<8xf32>, tensor<4xf32>)
  return %r#0, %r#1, %r#2 : f32, tensor<8xf32>, tensor<4xf32>
}
// -----
func.func @passes_through(%mask: vector<8xi1>, %a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @below {{since it passes a tensor through}}
  %r = vector.mask %mask, %b { vector.yield %a : tensor<8xf32> } : vector<8xi1> -> tensor<8xf32>
  return %r : tensor<8xf32>
}
