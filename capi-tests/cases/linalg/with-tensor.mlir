// ARGS: --canonicalize
// UPSTREAM: same
!d = tensor<?x?xf32>
!m = tensor<4x6xf32>
!t = tensor<6x4xf32>
!p = tensor<4x3x2xf32>
func.func @shapes_spread(%a: !m, %b: !d, %c: !d) -> !d {
  %r = linalg.matmul ins(%a, %b : !m, !d) outs(%c : !d) -> !d
  return %r : !d
}
func.func @cast_of_result(%a: !d, %b: !d) -> !m {
  %r = linalg.exp ins(%a : !d) outs(%b : !d) -> !d
  %c = tensor.cast %r : !d to !m
  return %c : !m
}
func.func @memref_cast(%a: memref<4xf32>, %x: f32) {
  %c = memref.cast %a : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%c : memref<?xf32>)
  return
}
func.func @uses_of_fill(%x: f32, %m: !m, %t: !t, %p: !p, %i: index) -> (f32, tensor<24xf32>, !p, tensor<8x6xf32>, !t, !p, tensor<?x7xf32>) {
  %f = linalg.fill ins(%x : f32) outs(%m : !m) -> !m
  %0 = tensor.extract %f[%i, %i] : !m
  %1 = tensor.collapse_shape %f [[0, 1]] : !m into tensor<24xf32>
  %2 = tensor.expand_shape %f [[0], [1, 2]] output_shape [4, 3, 2] : !m into !p
  %3 = tensor.concat dim(0) %f, %f : (!m, !m) -> tensor<8x6xf32>
  %4 = linalg.transpose ins(%f : !m) outs(%t : !t) permutation = [1, 0]
  %5 = linalg.pack %f inner_dims_pos = [1] inner_tiles = [2] into %p : !m -> !p
  %6 = tensor.pad %f low[%i, 0] high[2, 1] { ^bb0(%j: index, %k: index): tensor.yield %x : f32 } : !m to tensor<?x7xf32>
  return %0, %1, %2, %3, %4, %5, %6 : f32, tensor<24xf32>, !p, tensor<8x6xf32>, !t, !p, tensor<?x7xf32>
}
func.func @padded_into_fill(%x: f32, %s: tensor<?xf32>, %other: tensor<4xf32>, %all: tensor<16xf32>, %low: index) -> tensor<16xf32> {
  %f = linalg.fill ins(%x : f32) outs(%all : tensor<16xf32>) -> tensor<16xf32>
  %a = tensor.insert_slice %other into %f[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %p = tensor.pad %s low[%low] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<8xf32>
  %b = tensor.insert_slice %p into %a[4] [8] [1] : tensor<8xf32> into tensor<16xf32>
  return %b : tensor<16xf32>
}
func.func @moves(%m: !m, %t: !t, %n: !m, %v: tensor<4xf32>, %b: tensor<4x5x6xf32>, %c: tensor<6x4x5xf32>) -> (!m, tensor<6x4x5xf32>, tensor<4x5x6xf32>, !m) {
  %0 = linalg.transpose ins(%m : !m) outs(%t : !t) permutation = [1, 0]
  %1 = linalg.transpose ins(%0 : !t) outs(%n : !m) permutation = [1, 0]
  %2 = linalg.broadcast ins(%m : !m) outs(%b : tensor<4x5x6xf32>) dimensions = [1]
  %3 = linalg.transpose ins(%2 : tensor<4x5x6xf32>) outs(%c : tensor<6x4x5xf32>) permutation = [2, 0, 1]
  %4 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%n : !m) dimensions = [1]
  %5 = linalg.broadcast ins(%4 : !m) outs(%b : tensor<4x5x6xf32>) dimensions = [1]
  %6 = linalg.broadcast ins(%m : !m) outs(%n : !m) dimensions = []
  return %1, %3, %5, %6 : !m, tensor<6x4x5xf32>, tensor<4x5x6xf32>, !m
}
func.func @packs(%m: !m, %n: !m, %p: !p, %x: f32, %d: tensor<?x6xf32>, %q: tensor<?x3x2xf32>) -> (!m, !p, !p, tensor<?x3x2xf32>, tensor<?x6xf32>) {
  %0 = linalg.pack %m padding_value(%x : f32) inner_dims_pos = [1] inner_tiles = [2] into %p : !m -> !p
  %1 = linalg.unpack %0 outer_dims_perm = [0, 1] inner_dims_pos = [1] inner_tiles = [2] into %n : !p -> !m
  %ones = arith.constant dense<1.0> : !m
  %2 = linalg.pack %ones inner_dims_pos = [1] inner_tiles = [2] into %p : !m -> !p
  %3 = linalg.pack %d inner_dims_pos = [1] inner_tiles = [2] into %p : tensor<?x6xf32> -> !p
  %4 = linalg.pack %m inner_dims_pos = [1] inner_tiles = [2] into %q : !m -> tensor<?x3x2xf32>
  %5 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %d : !p -> tensor<?x6xf32>
  return %1, %2, %3, %4, %5 : !m, !p, !p, tensor<?x3x2xf32>, tensor<?x6xf32>
}
func.func @unpacks(%m: !m, %p: !p, %x: f32, %n: index) -> (tensor<4x5xf32>, !m) {
  %f = linalg.fill ins(%x : f32) outs(%m : !m) -> !m
  %0 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %f : !p -> !m
  %1 = tensor.extract_slice %0[0, 0] [4, 5] [1, 1] : !m to tensor<4x5xf32>
  %c = tensor.cast %p : !p to tensor<4x3x?xf32>
  %2 = linalg.unpack %c inner_dims_pos = [1] inner_tiles = [%n] into %m {note} : tensor<4x3x?xf32> -> !m
  return %1, %2 : tensor<4x5xf32>, !m
}
