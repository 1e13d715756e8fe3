// Reaches every formula of lib/conversion/formulas/. What they build must verify, and a debug build checks how many
// values each gives. The property tests check what they compute.
// ARGS: --convert-complex-to-standard --emulate-arithmetic --convert-to-llvm --verify-diagnostics -o /dev/null
// UPSTREAM: different, it has no pass emulate-arithmetic

func.func @complex(%z: complex<f32>, %w: complex<f32>, %n: i32, %narrow: complex<f16>) {
  %0 = complex.eq %z, %w : complex<f32>
  %1 = complex.neq %z, %w : complex<f32>
  %2 = complex.add %z, %w : complex<f32>
  %3 = complex.sub %z, %w : complex<f32>
  %4 = complex.mul %z, %w : complex<f32>
  %5 = complex.div %z, %w : complex<f32>
  %6 = complex.pow %z, %w : complex<f32>
  %7 = complex.atan2 %z, %w : complex<f32>
  %8 = complex.div %z, %w fastmath<afn> : complex<f32>
  %9 = complex.powi %z, %n : complex<f32>, i32
  %10 = complex.neg %z : complex<f32>
  %11 = complex.conj %z : complex<f32>
  %12 = complex.angle %z : complex<f32>
  %13 = complex.abs %z : complex<f32>
  %14 = complex.sign %z : complex<f32>
  %15 = complex.sqrt %z : complex<f32>
  %16 = complex.rsqrt %z : complex<f32>
  %17 = complex.exp %z : complex<f32>
  %18 = complex.expm1 %z : complex<f32>
  %19 = complex.log %z : complex<f32>
  %20 = complex.log1p %z : complex<f32>
  %21 = complex.sin %z : complex<f32>
  %22 = complex.cos %z : complex<f32>
  %23 = complex.tan %z : complex<f32>
  %24 = complex.tanh %z : complex<f32>
  %25 = complex.abs %narrow : complex<f16>
  return
}

func.func @real(%x: f32, %n: i32, %i: index, %j: index) {
  %0 = math.log1p %x : f32
  %1 = math.expm1 %x : f32
  %2 = math.fpowi %x, %n : f32, i32
  %3 = math.ipowi %n, %n : i32
  %4 = index.ceildivs %i, %j
  %5 = index.floordivs %i, %j
  return
}

func.func @directed_rounding(%x: f64, %wide: f128) {
  %0 = arith.truncf %x downward : f64 to f32
  %1 = arith.truncf %x upward : f64 to f32
  %2 = arith.truncf %x toward_zero : f64 to f32
  %3 = arith.truncf %x to_nearest_away : f64 to f32
  %4 = arith.truncf %wide upward : f128 to f80
  return
}

func.func @small_floats(%ieee: f8E5M2, %fn: f8E4M3FN, %fnuz: f8E4M3FNUZ, %finite: f4E2M1FN, %x: f32, %wide: f128) {
  %0 = arith.addf %ieee, %ieee : f8E5M2
  %1 = arith.addf %fn, %fn : f8E4M3FN
  %2 = arith.addf %fnuz, %fnuz : f8E4M3FNUZ
  %3 = arith.addf %finite, %finite : f4E2M1FN
  %4 = arith.truncf %x downward : f32 to f8E5M2
  %5 = arith.truncf %x upward : f32 to f8E5M2
  %6 = arith.truncf %x toward_zero : f32 to f8E5M2
  %7 = arith.truncf %x to_nearest_away : f32 to f8E5M2
  %8 = arith.truncf %wide : f128 to f8E5M2
  %9 = math.isnormal %ieee : f8E5M2
  return
}

func.func @exponents(%scale: f8E8M0FNU, %small: f4E2M1FN, %x: f32, %n: i64) {
  %0 = arith.truncf %x : f32 to f8E8M0FNU
  %1 = arith.truncf %x downward : f32 to f8E8M0FNU
  %2 = arith.truncf %x upward : f32 to f8E8M0FNU
  %3 = arith.uitofp %n : i64 to f8E8M0FNU
  %4 = arith.scaling_extf %small, %scale : f4E2M1FN, f8E8M0FNU to f32
  %5 = arith.scaling_truncf %x, %scale : f32, f8E8M0FNU to f4E2M1FN
  return
}
