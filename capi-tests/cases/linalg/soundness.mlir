// ARGS: --canonicalize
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
