// A named op keeps the casts and the transpositions of the generic one.
// ARGS: --linalg-generalize-named-ops --linalg-specialize-generic-ops
// UPSTREAM: different, it drops unsigned casts and transpositions
func.func @unsigned(%a: tensor<3x5xi8>, %b: tensor<5x2xi8>, %c: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<3x5xi8>, tensor<5x2xi8>) outs(%c : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
func.func @transposed(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
    ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}
