// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
!v = tensor<4xf32>
!m = tensor<4x6xf32>
func.func @bodies(%v: !v, %m: !m, %buffer: memref<?xi32>, %total: memref<i32>) {
  %0 = linalg.map {arith.subf {fastmath = #arith.fastmath<nnan>}} ins(%m, %m : !m, !m) outs(%m : !m) {note}
  %1 = linalg.map ins(%m, %m : !m, !m) outs(%m : !m) (%a: f32, %b: f32, %old: f32) {
    %swapped = arith.subf %b, %a : f32
    linalg.yield %swapped : f32
  }
  %2 = linalg.reduce ins(%m : !m) outs(%v : !v) dimensions = [1] {note} (%a: f32, %sum: f32) {
    %next = arith.addf %sum, %a : f32
    linalg.yield %next : f32
  }
  %3:2 = linalg.reduce ins(%m, %m : !m, !m) outs(%v, %v : !v, !v) dimensions = [1] (%a: f32, %b: f32, %x: f32, %y: f32) {
    linalg.yield %b, %x : f32, f32
  }
  linalg.reduce {arith.muli} ins(%buffer : memref<?xi32>) outs(%total : memref<i32>) dimensions = [0]
  linalg.reduce ins(%buffer : memref<?xi32>) outs(%total : memref<i32>) dimensions = [0] (%a: i32, %sum: i32) {
    %unused = arith.addi %sum, %a : i32
    linalg.yield %a : i32
  }
  return
}
#rows = affine_map<(i, j) -> (i)>
#all = affine_map<(i, j) -> (i, j)>
func.func @implied_bodies(%v: !v, %m: !m, %t: tensor<6x4xf32>, %w: tensor<6xf32>) {
  %0 = linalg.transpose ins(%m : !m) outs(%t : tensor<6x4xf32>) permutation = [1, 0]
  %1 = linalg.broadcast ins(%v : !v) outs(%m : !m) dimensions = [1] {note}
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<reciprocal> ins(%m : !m) outs(%m : !m) -> !m
  %3 = linalg.elementwise kind=#linalg.elementwise_kind<powf> indexing_maps = [#all, #rows, #all] ins(%m, %v : !m, !v) outs(%m : !m) -> !m
  %4 = linalg.contract indexing_maps = [#all, affine_map<(i, j) -> (j)>, #rows] ins(%m, %w : !m, tensor<6xf32>) outs(%v : !v) -> !v
  %5 = linalg.softmax dimension(1) ins(%m : !m) outs(%m : !m) -> !m
  return
}
func.func @tiles(%m: !m, %p: tensor<2x?x?x4xf32>, %n: index, %zero: f32) {
  %0 = linalg.pack %m padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [%n, 4] into %p : !m -> tensor<2x?x?x4xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [%n, 4] into %m {note} : tensor<2x?x?x4xf32> -> !m
  return
}
!filter = tensor<4x1x5x7xf32>
!tiles = tensor<4x1x3x9x2x5xf32>
func.func @winograd(%f: tensor<7x3x1x5xf32>, %g: !filter, %image: tensor<2x8x9x5xf32>, %t: !tiles, %o: tensor<2x6x9x5xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<7x3x1x5xf32>) outs(%g : !filter) -> !filter
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<2x8x9x5xf32>) outs(%t : !tiles) -> !tiles
  %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%t : !tiles) outs(%o : tensor<2x6x9x5xf32>) -> tensor<2x6x9x5xf32>
  return
}
