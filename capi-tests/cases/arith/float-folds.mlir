// Folds and patterns of the ops on floats.
// ARGS: --canonicalize
// UPSTREAM: same
func.func @identities(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %one = arith.constant 1.0 : f32
  %0 = arith.addf %x, %minus_zero : f32
  %1 = arith.addf %x, %zero : f32
  %2 = arith.subf %x, %zero : f32
  %3 = arith.subf %x, %minus_zero : f32
  %4 = arith.mulf %one, %x : f32
  %5 = arith.divf %x, %one : f32
  %6 = arith.mulf %x, %zero : f32
  %7 = arith.mulf %x, %zero fastmath<nnan, nsz> : f32
  return %0, %1, %2, %3, %4, %5, %6, %7 : f32, f32, f32, f32, f32, f32, f32, f32
}

func.func @negations(%x: f32, %y: f32) -> (f32, f32, f32) {
  %0 = arith.negf %x : f32
  %1 = arith.negf %0 : f32
  %2 = arith.negf %x : f32
  %3 = arith.negf %y : f32
  %4 = arith.mulf %2, %3 fastmath<afn> : f32
  %5 = arith.negf %x : f32
  %6 = arith.negf %y : f32
  %7 = arith.divf %5, %6 : f32
  return %1, %4, %7 : f32, f32, f32
}

func.func @extrema(%x: f32) -> (f32, f32, f32, f32, f32) {
  %low = arith.constant 0xFF800000 : f32
  %high = arith.constant 0x7F800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.maximumf %x, %low : f32
  %1 = arith.minimumf %x, %high : f32
  %2 = arith.maxnumf %x, %low : f32
  %3 = arith.minnumf %x, %nan : f32
  %4 = arith.maxnumf %x, %x : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

func.func @formats() -> (f4E2M1FN, f8E4M3FN, bf16, f80, vector<2xf128>) {
  %0 = arith.constant 1.5 : f4E2M1FN
  %1 = arith.addf %0, %0 : f4E2M1FN
  %2 = arith.constant 448.0 : f8E4M3FN
  %3 = arith.mulf %2, %2 : f8E4M3FN
  %4 = arith.constant 3.0 : bf16
  %5 = arith.constant 7.0 : bf16
  %6 = arith.divf %4, %5 : bf16
  %7 = arith.constant 3.0 : f80
  %8 = arith.constant 7.0 : f80
  %9 = arith.divf %7, %8 : f80
  %10 = arith.constant dense<[5.5, -5.5]> : vector<2xf128>
  %11 = arith.constant dense<2.0> : vector<2xf128>
  %12 = arith.remf %10, %11 : vector<2xf128>
  return %1, %3, %6, %9, %12 : f4E2M1FN, f8E4M3FN, bf16, f80, vector<2xf128>
}
