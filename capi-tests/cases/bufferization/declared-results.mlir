// ARGS: --one-shot-bufferize="bufferize-function-boundaries test-analysis-only"
// UPSTREAM: different, it takes the results of a declared function to have buffers of their own
func.func private @two() -> (tensor<4xf32>, tensor<4xf32>)

func.func @write_one_read_other(%x: f32, %i: index) -> (f32, tensor<4xf32>) {
  %a, %b = call @two() : () -> (tensor<4xf32>, tensor<4xf32>)
  %written = tensor.insert %x into %a[%i] : tensor<4xf32>
  %read = tensor.extract %b[%i] : tensor<4xf32>
  return %read, %written : f32, tensor<4xf32>
}
