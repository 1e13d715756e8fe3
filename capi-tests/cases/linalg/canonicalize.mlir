// ARGS: --canonicalize
// UPSTREAM: same
#same = affine_map<(i, j) -> (i, j)>
#elementwise = {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
func.func @identities(%t: tensor<1x4xi64>, %u: tensor<1x4xi64>, %m: memref<1x4xi64>) -> (tensor<1x4xi64>, tensor<1x4xi64>) {
  %a = linalg.generic #elementwise ins(%t : tensor<1x4xi64>) outs(%u : tensor<1x4xi64>) {
  ^body(%in: i64, %out: i64):
    linalg.yield %in : i64
  } -> tensor<1x4xi64>
  linalg.generic #elementwise ins(%m : memref<1x4xi64>) outs(%m : memref<1x4xi64>) {
  ^body(%in: i64, %out: i64):
    linalg.yield %in : i64
  }
  %b = linalg.copy ins(%u : tensor<1x4xi64>) outs(%u : tensor<1x4xi64>) -> tensor<1x4xi64>
  linalg.copy ins(%m : memref<1x4xi64>) outs(%m : memref<1x4xi64>)
  return %a, %b : tensor<1x4xi64>, tensor<1x4xi64>
}
func.func @single_row(%m: memref<1x4xindex>) {
  linalg.generic #elementwise ins(%m : memref<1x4xindex>) outs(%m : memref<1x4xindex>) {
  ^body(%in: index, %out: index):
    %row = linalg.index 0 : index
    %column = linalg.index 1 : index
    %sum = arith.addi %row, %column : index
    linalg.yield %sum : index
  }
  return
}
func.func @effects(%x: f32, %none: memref<0xf32>, %some: memref<4xf32>, %t: tensor<4xf32>) {
  linalg.fill ins(%x : f32) outs(%none : memref<0xf32>)
  linalg.fill ins(%x : f32) outs(%some : memref<4xf32>)
  %unused = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}
func.func @fills(%x: f32, %t: tensor<4xf32>, %u: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %from = linalg.copy ins(%filled : tensor<4xf32>) outs(%u : tensor<4xf32>) -> tensor<4xf32>
  %over = linalg.copy ins(%u : tensor<4xf32>) outs(%filled : tensor<4xf32>) -> tensor<4xf32>
  return %from, %over : tensor<4xf32>, tensor<4xf32>
}
