// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
#row_sums = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i)>],
             iterator_types = ["parallel", "reduction"], doc = "weighted sums", library_call = "row_sums", tuned}
func.func @generic(%m: tensor<3x?xf32>, %weight: f32, %sums: tensor<3xf32>) {
  %r = linalg.generic #row_sums ins(%m, %weight : tensor<3x?xf32>, f32) outs(%sums : tensor<3xf32>) attrs = {fast} {
  ^body(%x: f32, %w: f32, %sum: f32):
    %column = linalg.index 1 : index
    %next = math.fma %x, %w, %sum : f32
    linalg.yield %next {last} : f32
  } -> tensor<3xf32>
  return
}
func.func @fill_and_copy(%x: f16, %halves: memref<2x5xf16>, %ints: memref<2x5xi32>, %pairs: memref<2x5xcomplex<f32>>) {
  linalg.fill {first} ins(%x : f16) outs(%halves : memref<2x5xf16>)
  linalg.copy ins(%halves : memref<2x5xf16>) outs(%ints : memref<2x5xi32>) {cast = #linalg.type_fn<cast_unsigned>}
  linalg.copy ins(%x : f16) outs(%pairs : memref<2x5xcomplex<f32>>)
  return
}
func.func @matmul(%a: tensor<4x2xi8>, %b: tensor<2x4xi16>, %v: tensor<2xi8>, %c: tensor<4x4xi32>, %bits: memref<?x?xi1>) {
  %signed = linalg.matmul ins(%a, %b : tensor<4x2xi8>, tensor<2x4xi16>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  %mapped = linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      {cast = #linalg.type_fn<cast_unsigned>}
      ins(%v, %a : tensor<2xi8>, tensor<4x2xi8>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.matmul ins(%bits, %bits : memref<?x?xi1>, memref<?x?xi1>) outs(%bits : memref<?x?xi1>)
  return
}
func.func @vector_elements(%v: vector<2xf32>, %m: memref<4xvector<2xf32>>) {
  linalg.fill ins(%v : vector<2xf32>) outs(%m : memref<4xvector<2xf32>>)
  return
}
