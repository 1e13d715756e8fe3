// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: different, it accepts this, since the end of the slice wraps around
func.func @f(%t: tensor<6x10xf32>) {
  // expected-error @+1 {{past the end of dimension 0}}
  %a = tensor.extract_slice %t[0, 0] [3, 1] [9223372036854775807, 1] : tensor<6x10xf32> to tensor<3xf32>
  return
}
