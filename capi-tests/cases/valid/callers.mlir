// ARGS: --one-shot-bufferize=bufferize-function-boundaries
// ARGS: --strip-debuginfo --ensure-debug-info-scope-on-llvm-func
// UPSTREAM: different, it makes invalid IR
// A call keeps up with what a pass does to its callee.
func.func private @on_tensors(tensor<2xi8>)
llvm.func @main() {
  %t = tensor.empty() : tensor<2xi8>
  func.call @on_tensors(%t) : (tensor<2xi8>) -> ()
  llvm.call @main() : () -> ()
  llvm.return
}
