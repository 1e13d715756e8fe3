// ARGS: --one-shot-bufferize=use-encoding-for-memory-space
// ARGS: '--one-shot-bufferize=use-encoding-for-memory-space bufferize-function-boundaries'
// UPSTREAM: same
func.func @encoded(%t: tensor<4xf32, 1>, %x: f32, %i: index) -> (tensor<4xf32, 1>, tensor<1xf32, 2>) {
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32, 1>
  %old = tensor.extract %t[%i] : tensor<4xf32, 1>
  %1 = tensor.from_elements %old : tensor<1xf32, 2>
  return %0, %1 : tensor<4xf32, 1>, tensor<1xf32, 2>
}
