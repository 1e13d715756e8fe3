// Every complex op, in custom and in generic form.
// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
func.func @f(%z: complex<f32>, %x: f32, %a: i8) attributes {number = #complex.number<:f16 1.5, -2.0>} {
  %0 = complex.abs %z : complex<f32>
  %1 = complex.angle %z : complex<f32>
  %2 = complex.conj %z : complex<f32>
  %3 = complex.cos %z : complex<f32>
  %4 = complex.exp %z : complex<f32>
  %5 = complex.expm1 %z : complex<f32>
  %6 = complex.im %z : complex<f32>
  %7 = complex.log %z : complex<f32>
  %8 = complex.log1p %z : complex<f32>
  %9 = complex.neg %z : complex<f32>
  %10 = complex.re %z : complex<f32>
  %11 = complex.rsqrt %z : complex<f32>
  %12 = complex.sign %z : complex<f32>
  %13 = complex.sin %z : complex<f32>
  %14 = complex.sqrt %z : complex<f32>
  %15 = complex.tan %z : complex<f32>
  %16 = complex.tanh %z : complex<f32>
  %17 = complex.add %z, %z fastmath<nnan> : complex<f32>
  %18 = complex.sub %z, %z fastmath<nnan> : complex<f32>
  %19 = complex.mul %z, %z fastmath<nnan> : complex<f32>
  %20 = complex.div %z, %z fastmath<nnan> : complex<f32>
  %21 = complex.pow %z, %z fastmath<nnan> : complex<f32>
  %22 = complex.atan2 %z, %z fastmath<nnan> : complex<f32>
  %23 = complex.eq %z, %z : complex<f32>
  %24 = complex.neq %z, %z : complex<f32>
  %25 = complex.powi %z, %a : complex<f32>, i8
  %26 = complex.create %x, %x : complex<f32>
  %27 = complex.bitcast %z : complex<f32> to i64
  %28 = complex.constant [1.0, -2.0] : complex<f64>
  %29 = complex.constant [1 : i8, 2 : i8] : complex<i8>
  return
}
