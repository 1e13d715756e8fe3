// ARGS: --one-shot-bufferize=bufferize-function-boundaries
// UPSTREAM: same

// Constant paddings become static offsets.
func.func @pad(%t: tensor<3x?xf32>, %n: index, %x: f32) -> tensor<?x?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.pad %t low[%c2, 1] high[%n, %c2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<3x?xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// The joined size is computed last.
func.func @concat(%a: tensor<?x?x4xf32>, %b: tensor<?x?x4xf32>) -> tensor<?x?x?xf32> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<?x?x4xf32>, tensor<?x?x4xf32>) -> tensor<?x?x?xf32>
  return %0 : tensor<?x?x?xf32>
}

// The stride of a leading 1 means nothing, so there is no copy.
func.func @collapse(%t: tensor<1x1x?xf32>) -> tensor<?xf32> {
  %0 = tensor.collapse_shape %t [[0, 1, 2]] : tensor<1x1x?xf32> into tensor<?xf32>
  return %0 : tensor<?xf32>
}
