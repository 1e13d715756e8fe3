// ARGS: --assume-like-mlir --linalg-tile=tile-sizes=2,3,2
// ARGS: --assume-like-mlir '--linalg-tile=tile-sizes=2,3 fuse-producers'
// UPSTREAM: different, it has no pass linalg-tile
#id = affine_map<(i, j) -> (i, j)>
func.func @layer(%a: tensor<?x5xf32>, %b: tensor<5x7xf32>, %c: tensor<?x7xf32>, %zero: f32) -> tensor<?x7xf32> {
  %0 = linalg.fill ins(%zero : f32) outs(%c : tensor<?x7xf32>) -> tensor<?x7xf32>
  %1 = linalg.matmul ins(%a, %b : tensor<?x5xf32>, tensor<5x7xf32>) outs(%0 : tensor<?x7xf32>) -> tensor<?x7xf32>
  %2 = linalg.add ins(%c, %c : tensor<?x7xf32>, tensor<?x7xf32>) outs(%c : tensor<?x7xf32>) -> tensor<?x7xf32>
  %3 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%2 : tensor<?x7xf32>) outs(%1 : tensor<?x7xf32>) {
  ^bb0(%x: f32, %y: f32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %f = arith.sitofp %n : i32 to f32
    %r = arith.mulf %x, %f : f32
    %s = arith.addf %r, %y : f32
    linalg.yield %s : f32
  } -> tensor<?x7xf32>
  return %3 : tensor<?x7xf32>
}
func.func @window(%image: tensor<6x9xf32>, %filter: tensor<2x3xf32>, %out: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %0 = linalg.square ins(%image : tensor<6x9xf32>) outs(%image : tensor<6x9xf32>) -> tensor<6x9xf32>
  %1 = linalg.conv_2d ins(%0, %filter : tensor<6x9xf32>, tensor<2x3xf32>) outs(%out : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %1 : tensor<5x7xf32>
}
func.func @buffers(%a: memref<5x5xf32>, %b: memref<5x7xf32>, %c: memref<5x7xf32>, %zero: f32) {
  %t = memref.alloc() : memref<5x5xf32>
  linalg.add ins(%a, %a : memref<5x5xf32>, memref<5x5xf32>) outs(%t : memref<5x5xf32>)
  linalg.fill ins(%zero : f32) outs(%c : memref<5x7xf32>)
  linalg.matmul ins(%t, %b : memref<5x5xf32>, memref<5x7xf32>) outs(%c : memref<5x7xf32>)
  memref.dealloc %t : memref<5x5xf32>
  return
}
// The second op overwrites what the first reads in another order, so they stay apart.
func.func @overwritten(%a: memref<4x4xf32>, %b: memref<4x4xf32>) {
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%b : memref<4x4xf32>) permutation = [1, 0]
  linalg.copy ins(%b : memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}
