// Folds of the math ops. The results here are exact, so that any C library gives them.
// ARGS: --canonicalize
// UPSTREAM: same
func.func @at_zero() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = math.sin %zero : f32
  %1 = math.cos %zero : f32
  %2 = math.tan %zero : f32
  %3 = math.asin %zero : f32
  %4 = math.atan %zero : f32
  %5 = math.sinh %zero : f32
  %6 = math.cosh %zero : f32
  %7 = math.tanh %zero : f32
  %8 = math.asinh %zero : f32
  %9 = math.atanh %zero : f32
  %10 = math.erf %zero : f32
  %11 = math.erfc %zero : f32
  %12 = math.exp %zero : f32
  %13 = math.expm1 %zero : f32
  %14 = math.log1p %zero : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}

func.func @powers() -> (f64, f64, f64, f64, f64, f64, f64, f64, f64) {
  %one = arith.constant 1.0 : f64
  %four = arith.constant 4.0 : f64
  %hundred = arith.constant 100.0 : f64
  %0 = math.acos %one : f64
  %1 = math.acosh %one : f64
  %2 = math.log %one : f64
  %3 = math.log2 %four : f64
  %4 = math.log10 %hundred : f64
  %5 = math.exp2 %four : f64
  %6 = math.sqrt %hundred : f64
  %7 = math.powf %hundred, %four : f64
  %8 = arith.constant 0.0 : f64
  %9 = math.atan2 %8, %one : f64
  return %0, %1, %2, %3, %4, %5, %6, %7, %9 : f64, f64, f64, f64, f64, f64, f64, f64, f64
}

func.func @unfolded() -> (f32, f32, f32, f16) {
  %negative = arith.constant -2.0 : f32
  %0 = math.sqrt %negative : f32
  %1 = math.log %negative : f32
  %2 = math.log1p %negative : f32
  %3 = arith.constant 1.0 : f16
  %4 = math.exp %3 : f16
  return %0, %1, %2, %4 : f32, f32, f32, f16
}

func.func @other_formats() -> (vector<2xbf16>, vector<2xbf16>, vector<2xbf16>, vector<2xbf16>, f16) {
  %x = arith.constant dense<[-2.5, 0.5]> : vector<2xbf16>
  %0 = math.ceil %x : vector<2xbf16>
  %1 = math.floor %x : vector<2xbf16>
  %2 = math.roundeven %x : vector<2xbf16>
  %3 = math.absf %x : vector<2xbf16>
  %4 = ub.poison : f16
  %5 = math.sin %4 : f16
  return %0, %1, %2, %3, %5 : vector<2xbf16>, vector<2xbf16>, vector<2xbf16>, vector<2xbf16>, f16
}

func.func @classes() -> (i1, i1, vector<2xi1>, vector<2xi1>) {
  %tiny = arith.constant 0x0001 : f16
  %infinite = arith.constant dense<0x7C00> : vector<2xf16>
  %0 = math.isfinite %tiny : f16
  %1 = math.isnormal %tiny : f16
  %2 = math.isinf %infinite : vector<2xf16>
  %3 = math.isnan %infinite : vector<2xf16>
  return %0, %1, %2, %3 : i1, i1, vector<2xi1>, vector<2xi1>
}
