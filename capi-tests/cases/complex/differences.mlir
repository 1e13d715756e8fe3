// Where MLIR 22.1 changes what a program computes, or makes invalid IR.
// ARGS: --canonicalize
// A large w absorbs z; -0 + 0 is +0; and the logarithm keeps the imaginary part within pi.
func.func @not_identities(%z: complex<f32>, %w: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %0 = complex.sub %z, %w : complex<f32>
  %1 = complex.add %0, %w : complex<f32>
  %2 = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %3 = complex.add %z, %2 : complex<f32>
  %4 = complex.exp %z : complex<f32>
  %5 = complex.log %4 : complex<f32>
  return %1, %3, %5 : complex<f32>, complex<f32>, complex<f32>
}

func.func @no_single_bitcast(%z: complex<f16>) -> (complex<bf16>) {
  %0 = complex.bitcast %z : complex<f16> to i32
  %1 = complex.bitcast %0 : i32 to complex<bf16>
  return %1 : complex<bf16>
}
