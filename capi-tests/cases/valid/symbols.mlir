// ARGS: --pass-pipeline='builtin.module(func.func(convert-to-llvm))'
// ARGS: --convert-func-to-llvm --convert-complex-to-llvm
// UPSTREAM: different, it makes invalid IR
// A reference to a symbol is lowered only along with that symbol.
func.func private @scalar() -> complex<f8E4M3FN> {
  %z = complex.constant [1.0 : f8E4M3FN, 0.0 : f8E4M3FN] : complex<f8E4M3FN>
  return %z : complex<f8E4M3FN>
}
func.func private @tensor(tensor<2xf32>)
func.func @f() {
  %z = call @scalar() : () -> complex<f8E4M3FN>
  %t = constant @tensor : (tensor<2xf32>) -> ()
  return
}
