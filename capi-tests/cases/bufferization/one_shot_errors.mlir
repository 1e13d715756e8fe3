// ARGS: --one-shot-bufferize=bufferize-function-boundaries --split-input-file --verify-diagnostics -o /dev/null
// UPSTREAM: same
func.func @new_buffer(%t: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<4xf32> {
    %e = tensor.empty() : tensor<4xf32>
    // expected-error @+1 {{needs 'allow-return-allocs-from-loops'}}
    scf.yield %e : tensor<4xf32>
  }
  return %0 : tensor<4xf32>
}
// -----
func.func @not_restrict(%m: memref<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{cannot be analyzed without 'restrict'}}
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}
// -----
func.func @unknown(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{cannot be bufferized}}
  %0 = math.exp %t : tensor<4xf32>
  return %0 : tensor<4xf32>
}
// -----
func.func @read_only(%t: tensor<4xf32>, %u: tensor<4xf32> {bufferization.writable = false}) -> tensor<4xf32> {
  // expected-error @+1 {{a buffer that is read-only would be written}}
  %0 = bufferization.materialize_in_destination %t in %u : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
// -----
func.func @spaces(%c: i1) -> tensor<4xf32> {
  %a = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xf32>
  %b = bufferization.alloc_tensor() : tensor<4xf32>
  // expected-error @+1 {{joins buffers in different memory spaces}}
  %0 = arith.select %c, %a, %b : tensor<4xf32>
  return %0 : tensor<4xf32>
}
// -----
func.func @by_element(%c: tensor<4xi1>, %t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{needs 'convert-elementwise-to-linalg' first}}
  %0 = arith.select %c, %t, %t : tensor<4xi1>, tensor<4xf32>
  return %0 : tensor<4xf32>
}
