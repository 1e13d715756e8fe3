// ARGS: --linalg-tile=tile-sizes=2 --one-shot-bufferize
// UPSTREAM: different, it has no pass linalg-tile
func.func @f(%a: tensor<0x0xf32>, %b: tensor<2x0xf32>) -> tensor<2x0xf32> {
  %sum = linalg.add ins(%a, %a : tensor<0x0xf32>, tensor<0x0xf32>) outs(%a : tensor<0x0xf32>) -> tensor<0x0xf32>
  %r = tensor.concat dim(0) %b, %sum : (tensor<2x0xf32>, tensor<0x0xf32>) -> tensor<2x0xf32>
  return %r : tensor<2x0xf32>
}
