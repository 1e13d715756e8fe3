// ARGS: --one-shot-bufferize --split-input-file --verify-diagnostics
// UPSTREAM: different, it makes a memref type that is not valid
func.func @of_pointers() -> tensor<1x!llvm.ptr> {
  // expected-error @below {{which no buffer can hold}}
  %t = bufferization.alloc_tensor() {memory_space = 1} : tensor<1x!llvm.ptr>
  return %t : tensor<1x!llvm.ptr>
}

// -----

func.func @in_no_space() -> tensor<1xf32> {
  // expected-error @below {{which no buffer can hold}}
  %t = bufferization.alloc_tensor() {memory_space = [1]} : tensor<1xf32>
  return %t : tensor<1xf32>
}
