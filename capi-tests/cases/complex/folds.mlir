// Folds and patterns of the complex ops.
// ARGS: --canonicalize
// UPSTREAM: same
func.func @parts(%z: complex<f32>, %x: f32, %y: f32) -> (complex<f32>, f32, f32, f32) {
  %0 = complex.re %z : complex<f32>
  %1 = complex.im %z : complex<f32>
  %2 = complex.create %0, %1 : complex<f32>
  %3 = complex.create %x, %y : complex<f32>
  %4 = complex.im %3 : complex<f32>
  %5 = complex.create %x, %y : complex<f32>
  %6 = complex.neg %5 : complex<f32>
  %7 = complex.re %6 : complex<f32>
  %8 = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %9 = complex.im %8 : complex<f32>
  return %2, %4, %7, %9 : complex<f32>, f32, f32, f32
}

func.func @inverses(%z: complex<f32>, %w: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %0 = complex.neg %z : complex<f32>
  %1 = complex.neg %0 : complex<f32>
  %2 = complex.conj %z : complex<f32>
  %3 = complex.conj %2 : complex<f32>
  %4 = complex.log %z : complex<f32>
  %5 = complex.exp %4 fastmath<reassoc> : complex<f32>
  %6 = complex.exp %z : complex<f32>
  %7 = complex.log %6 fastmath<fast> : complex<f32>
  %8 = complex.sub %z, %w fastmath<fast> : complex<f32>
  %9 = complex.add %w, %8 fastmath<fast> : complex<f32>
  %10 = complex.add %z, %w fastmath<fast> : complex<f32>
  %11 = complex.sub %10, %w fastmath<fast> : complex<f32>
  return %1, %3, %5, %7, %9, %11 : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>
}

func.func @identities(%z: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %0 = complex.sub %z, %zero : complex<f32>
  %1 = complex.add %z, %zero fastmath<nsz> : complex<f32>
  %2 = complex.add %one, %zero : complex<f32>
  %3 = complex.div %z, %one : complex<f32>
  return %0, %1, %2, %3 : complex<f32>, complex<f32>, complex<f32>, complex<f32>
}

func.func @bitcasts(%z: complex<f32>, %a: i64) -> (complex<f32>, f64, complex<f32>, f64) {
  %0 = complex.bitcast %z : complex<f32> to i64
  %1 = complex.bitcast %0 : i64 to complex<f32>
  %2 = complex.bitcast %a : i64 to complex<f32>
  %3 = complex.bitcast %2 : complex<f32> to f64
  %4 = arith.bitcast %a : i64 to f64
  %5 = complex.bitcast %4 : f64 to complex<f32>
  %6 = complex.bitcast %z : complex<f32> to i64
  %7 = arith.bitcast %6 : i64 to f64
  return %1, %3, %5, %7 : complex<f32>, f64, complex<f32>, f64
}
