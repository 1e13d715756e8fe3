// Where MLIR 22.1 changes what a program computes, or makes invalid IR.
// ARGS: --canonicalize
// UPSTREAM: different, it folds what can change the value, and merges bitcasts into an invalid one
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

// Each of these can differ from z, but for the last.
func.func @near_identities(%z: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %large = complex.constant [100.0 : f32, 0.0 : f32] : complex<f32>
  %0 = complex.log %z : complex<f32>
  %1 = complex.exp %0 : complex<f32>
  %2 = complex.exp %large : complex<f32>
  %3 = complex.log %2 : complex<f32>
  %4 = complex.mul %z, %one fastmath<nnan,nsz> : complex<f32>
  return %1, %3, %4 : complex<f32>, complex<f32>, complex<f32>
}

// An infinite part would make the other NaN.
func.func @times_one(%z: complex<f32>) -> complex<f32> {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %0 = complex.mul %z, %one : complex<f32>
  return %0 : complex<f32>
}
