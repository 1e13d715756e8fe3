// ARGS: --split-input-file --verify-diagnostics --allow-unregistered-dialect --lower-to-llvm
// UPSTREAM: different, it has no pass lower-to-llvm
func.func private @on_tensors(tensor<2xf32>)
func.func @f() -> ((tensor<2xf32>) -> ()) {
  // expected-error @below {{a function on tensors}}
  %t = constant @on_tensors : (tensor<2xf32>) -> ()
  return %t : (tensor<2xf32>) -> ()
}
// -----
func.func @f(%m: memref<8xf32, strided<[2]>>) -> vector<4xf32> {
  // expected-error @below {{does not lie in contiguous rows}}
  %v = affine.vector_load %m[0] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return %v : vector<4xf32>
}
// -----
func.func @f() {
  "t.region"() ({
    // expected-error @below {{needs a global}}
    %t = arith.constant dense<[1, 2]> : tensor<2xi8>
    %m = bufferization.to_buffer %t read_only : tensor<2xi8> to memref<2xi8>
    "t.end"(%m) : (memref<2xi8>) -> ()
  }) : () -> ()
  return
}
