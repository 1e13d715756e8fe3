// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{whose shape differs}}
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @below {{must be marked 'writable'}}
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
// -----
func.func @f(%m: memref<4xf32>, %c: i1) {
  // expected-error @below {{has 2 conditions for 1 memrefs}}
  bufferization.dealloc (%m : memref<4xf32>) if (%c, %c)
  return
}
// -----
func.func @f() {
  // expected-error @below {{neither allocates nor frees}}
  %c = arith.constant {bufferization.manual_deallocation} 0 : index
  return
}
// -----
// expected-error @below {{needs true or false}}
func.func @f(%t: tensor<4xf32> {bufferization.writable = 1}) { return }
