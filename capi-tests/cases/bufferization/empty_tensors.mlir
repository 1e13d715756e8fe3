// ARGS: --eliminate-empty-tensors
// ARGS: --empty-tensor-to-alloc-tensor
// UPSTREAM: same
func.func @into_slice(%t: tensor<?xf32>, %x: f32, %n: index, %c: i1) -> tensor<?xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %0 = linalg.fill ins(%x : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %1 = scf.if %c -> tensor<4xf32> {
    scf.yield %0 : tensor<4xf32>
  } else {
    %f = tensor.empty(%n) : tensor<?xf32>
    %2 = linalg.fill ins(%x : f32) outs(%f : tensor<?xf32>) -> tensor<?xf32>
    %3 = tensor.cast %2 : tensor<?xf32> to tensor<4xf32>
    scf.yield %3 : tensor<4xf32>
  }
  %offset = arith.addi %n, %n : index
  %r = tensor.insert_slice %1 into %t[%offset] [4] [1] : tensor<4xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @into_buffer(%m: memref<4xf32>, %x: f32) {
  %e = tensor.empty() : tensor<4xf32>
  %0 = linalg.fill ins(%x : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %0 in restrict writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
