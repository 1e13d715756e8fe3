// ARGS: --one-shot-bufferize=bufferize-function-boundaries
// ARGS: '--one-shot-bufferize=copy-before-write unknown-type-conversion=identity-layout-map buffer-alignment=0'
// ARGS: '--one-shot-bufferize=dialect-filter=tensor,bufferization allow-unknown-ops'
// UPSTREAM: same
func.func @read_after_write(%t: tensor<?xf32>, %x: f32, %i: index) -> (tensor<?xf32>, f32, index, index) {
  %0 = tensor.insert %x into %t[%i] : tensor<?xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<?xf32>
  %old = tensor.extract %t[%i] : tensor<?xf32>
  %size = tensor.dim %t, %i : tensor<?xf32>
  %rank = tensor.rank %t : tensor<?xf32>
  return %1, %old, %size, %rank : tensor<?xf32>, f32, index, index
}
func.func @slices(%t: tensor<8x?xf32>, %u: tensor<4xf32>, %x: f32, %i: index) -> (tensor<8x?xf32>, tensor<4xf32>) {
  %part = tensor.extract_slice %t[%i, 0] [1, 4] [1, 2] : tensor<8x?xf32> to tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%part : tensor<4xf32>) -> tensor<4xf32>
  %0 = tensor.insert_slice %filled into %t[%i, 0] [1, 4] [1, 2] : tensor<4xf32> into tensor<8x?xf32>
  %1 = tensor.insert_slice %u into %u[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return %0, %1 : tensor<8x?xf32>, tensor<4xf32>
}
func.func @reshapes(%t: tensor<4x6xf32>, %shape: tensor<1xindex>) -> (tensor<24xf32>, tensor<2x2x6xf32>, tensor<?xf32>, tensor<*xf32>, tensor<4xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %1 = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 2, 6] : tensor<4x6xf32> into tensor<2x2x6xf32>
  %2 = tensor.reshape %t(%shape) : (tensor<4x6xf32>, tensor<1xindex>) -> tensor<?xf32>
  %3 = tensor.cast %t : tensor<4x6xf32> to tensor<*xf32>
  %e = tensor.empty() : tensor<4x6xf32>
  %corner = tensor.extract_slice %e[0, 0] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2x2xf32>
  %4 = tensor.collapse_shape %corner [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %0, %1, %2, %3, %4 : tensor<24xf32>, tensor<2x2x6xf32>, tensor<?xf32>, tensor<*xf32>, tensor<4xf32>
}
func.func @new_tensors(%t: tensor<?x2xindex>, %n: index) -> (tensor<?x2xindex>, tensor<?x4xindex>, tensor<?xindex>) {
  %0 = tensor.from_elements %n, %n, %n, %n : tensor<2x2xindex>
  %1 = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    %sum = arith.addi %i, %j : index
    tensor.yield %sum : index
  } : tensor<?x2xindex>
  %2 = tensor.concat dim(0) %0, %1, %t : (tensor<2x2xindex>, tensor<?x2xindex>, tensor<?x2xindex>) -> tensor<?x2xindex>
  %3 = tensor.pad %t low[%n, 1] high[3, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<?x2xindex> to tensor<?x4xindex>
  %4 = tensor.splat %n[%n] : tensor<?xindex>
  %unused = tensor.empty() : tensor<3xf32>
  return %2, %3, %4 : tensor<?x2xindex>, tensor<?x4xindex>, tensor<?xindex>
}
func.func @arithmetic(%t: tensor<2xi32>, %c: i1, %x: i32, %i: index) -> (tensor<2xi32>, tensor<2xindex>, tensor<2xi32>) {
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %b = arith.constant dense<[3, 4]> : tensor<2xi32>
  %again = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = tensor.insert %x into %a[%i] : tensor<2xi32>
  %1 = arith.select %c, %0, %t : tensor<2xi32>
  %2 = arith.index_cast %b : tensor<2xi32> to tensor<2xindex>
  return %1, %2, %again : tensor<2xi32>, tensor<2xindex>, tensor<2xi32>
}
func.func @structured(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = linalg.add ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.matmul ins(%0, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%0 : tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.transpose ins(%1 : tensor<4x4xf32>) outs(%1 : tensor<4x4xf32>) permutation = [1, 0]
  %3 = linalg.softmax dimension(1) ins(%2 : tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %3 : tensor<4x4xf32>
}
func.func @vectors(%t: tensor<4xf32>, %u: tensor<4xf32>, %w: tensor<?xf32>, %m: vector<4xi1>, %at: vector<4xi32>, %x: f32) -> (tensor<4xf32>, tensor<?xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %u[%c0], %x : tensor<4xf32>, vector<4xf32>
  %0 = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %g = vector.gather %t[%c0] [%at], %m, %v : tensor<4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.scatter %w[%c0] [%at], %m, %g : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  return %0, %1, %g : tensor<4xf32>, tensor<?xf32>, vector<4xf32>
}
func.func @places(%m: memref<4xf32>, %n: memref<4xf32>, %t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %0 = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<4xf32>
  bufferization.materialize_in_destination %1 in writable %n : (tensor<4xf32>, memref<4xf32>) -> ()
  %2 = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xf32>
  %3 = bufferization.materialize_in_destination %t in %2 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %4 = bufferization.alloc_tensor() copy(%1) : tensor<4xf32>
  %b = bufferization.to_buffer %4 read_only : tensor<4xf32> to memref<4xf32>
  memref.copy %b, %n : memref<4xf32> to memref<4xf32>
  bufferization.dealloc_tensor %3 : tensor<4xf32>
  return %4 : tensor<4xf32>
}
