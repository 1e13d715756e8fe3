// ARGS: --canonicalize
// UPSTREAM: different, it makes invalid IR
// MLIR 22.1 gets each of these wrong: see docs/compatibility.md.
func.func @converting_copy_of_fill(%x: i8, %bytes: tensor<4xi8>, %words: tensor<4xi32>) -> tensor<4xi32> {
  %filled = linalg.fill ins(%x : i8) outs(%bytes : tensor<4xi8>) -> tensor<4xi8>
  %r = linalg.copy ins(%filled : tensor<4xi8>) outs(%words : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func @unsigned_copy_over_fill(%x: i32, %bytes: tensor<4xi8>, %words: tensor<4xi32>) -> tensor<4xi32> {
  %filled = linalg.fill ins(%x : i32) outs(%words : tensor<4xi32>) -> tensor<4xi32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes : tensor<4xi8>) outs(%filled : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func @splat_with_unknown_padding(%x: f32, %p: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %ones = arith.constant dense<1.0> : tensor<3xf32>
  %r = linalg.pack %ones padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<3xf32> -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
func.func @padded_into_strided_fill(%x: f32, %s: tensor<2xf32>, %all: tensor<8xf32>) -> tensor<8xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%all : tensor<8xf32>) -> tensor<8xf32>
  %p = tensor.pad %s low[1] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<2xf32> to tensor<3xf32>
  %r = tensor.insert_slice %p into %filled[0] [3] [2] : tensor<3xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
