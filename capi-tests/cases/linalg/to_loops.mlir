// ARGS: --convert-linalg-to-loops
// ARGS: --convert-linalg-to-parallel-loops
// ARGS: --convert-linalg-to-affine-loops
// UPSTREAM: same
func.func @product(%a: memref<?x8xf32>, %b: memref<8x?xf32>, %c: memref<?x?xf32>, %zero: f32) {
  linalg.fill ins(%zero : f32) outs(%c : memref<?x?xf32>)
  linalg.matmul ins(%a, %b : memref<?x8xf32>, memref<8x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
func.func @window(%image: memref<1x?x3xf32>, %filter: memref<2x3x4xf32>, %out: memref<1x?x4xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : vector<1xi64>, dilations = dense<3> : vector<1xi64>}
    ins(%image, %filter : memref<1x?x3xf32>, memref<2x3x4xf32>) outs(%out : memref<1x?x4xf32>)
  return
}
func.func @indices(%n: index, %s: memref<index>, %sums: memref<5xindex>) {
  %a = memref.alloc(%n) : memref<?x5xindex>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (4 - j)>],
                  iterator_types = ["reduction", "parallel"]} ins(%s : memref<index>) outs(%a, %sums : memref<?x5xindex>, memref<5xindex>) {
  ^bb0(%x: index, %y: index, %z: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %0 = arith.addi %i, %x : index
    %1 = arith.addi %j, %z : index
    linalg.yield %0, %1 : index, index
  }
  linalg.copy ins(%s : memref<index>) outs(%s : memref<index>)
  return
}
