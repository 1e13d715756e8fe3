// Each of these needs a copy that MLIR leaves out.
// ARGS: --one-shot-bufferize=bufferize-function-boundaries
// ARGS: '--one-shot-bufferize=bufferize-function-boundaries test-analysis-only print-conflicts dump-alias-sets'
// ARGS: '--one-shot-bufferize=bufferize-function-boundaries analysis-heuristic=fuzzer analysis-fuzzer-seed=7'
// UPSTREAM: different, it leaves out copies, and refuses one for a masked write
func.func @write_in_later_block(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, f32) {
  cf.br ^next
^next:
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
  %old = tensor.extract %t[%i] : tensor<4xf32>
  return %0, %old : tensor<4xf32>, f32
}
func.func @switch_result(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, f32) {
  %0 = scf.index_switch %i -> tensor<4xf32>
  default {
    scf.yield %t : tensor<4xf32>
  }
  %1 = tensor.insert %x into %0[%i] : tensor<4xf32>
  %old = tensor.extract %t[%i] : tensor<4xf32>
  return %1, %old : tensor<4xf32>, f32
}
func.func @affine_loop(%t: tensor<4xf32>, %m: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    %c0 = arith.constant 0 : index
    %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
    %e = tensor.extract %0[%c0] : tensor<4xf32>
    affine.store %e, %m[%i] : memref<4xf32>
  }
  return
}
func.func @diagonal(%t: tensor<4x4xf32> {bufferization.writable = false}, %x: f32) -> tensor<4x4xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%t : tensor<4x4xf32>) {
  ^bb0(%old: f32):
    linalg.yield %x : f32
  } -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}
func.func @masked_operand(%t: tensor<4xf32> {bufferization.writable = false}, %v: vector<4xf32>, %m: vector<4xi1>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0], %m : vector<4xf32>, tensor<4xf32>
  return %0 : tensor<4xf32>
}
// MLIR refuses to copy for a masked op.
func.func @masked(%t: tensor<?xf32> {bufferization.writable = false}, %v: vector<4xf32>, %m: vector<4xi1>, %i: index) -> tensor<?xf32> {
  %0 = vector.mask %m { vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func private @twins() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c = arith.constant dense<1.0> : tensor<4xf32>
  %0 = bufferization.alloc_tensor() copy(%c) : tensor<4xf32>
  return %0, %0, %c : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}
func.func @writes_results(%x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %a, %b, %c = call @twins() : () -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>)
  %0 = tensor.insert %x into %a[%i] : tensor<4xf32>
  %1 = tensor.insert %x into %c[%i] : tensor<4xf32>
  return %0, %b, %1 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}
