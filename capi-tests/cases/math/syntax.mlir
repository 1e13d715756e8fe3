// Every math op, in custom and in generic form.
// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
func.func @f(%x: f32, %v: vector<2xf16>, %a: i9) {
  %0 = math.absf %x : f32
  %1 = math.acos %x : f32
  %2 = math.acosh %x : f32
  %3 = math.asin %x : f32
  %4 = math.asinh %x : f32
  %5 = math.atan %x : f32
  %6 = math.atanh %x : f32
  %7 = math.cbrt %x : f32
  %8 = math.ceil %x : f32
  %9 = math.cos %x : f32
  %10 = math.cosh %x : f32
  %11 = math.erf %x : f32
  %12 = math.erfc %x : f32
  %13 = math.exp %x : f32
  %14 = math.exp2 %x : f32
  %15 = math.expm1 %x : f32
  %16 = math.floor %x : f32
  %17 = math.log %x : f32
  %18 = math.log10 %x : f32
  %19 = math.log1p %x : f32
  %20 = math.log2 %x : f32
  %21 = math.round %x : f32
  %22 = math.roundeven %x : f32
  %23 = math.rsqrt %x : f32
  %24 = math.sin %x : f32
  %25 = math.sinh %x : f32
  %26 = math.sqrt %x : f32
  %27 = math.tan %x : f32
  %28 = math.tanh %x : f32
  %29 = math.trunc %x : f32
  %30 = math.isfinite %x : f32
  %31 = math.isinf %x : f32
  %32 = math.isnan %x : f32
  %33 = math.isnormal %x : f32
  %34 = math.absi %a : i9
  %35 = math.ctlz %a : i9
  %36 = math.cttz %a : i9
  %37 = math.ctpop %a : i9
  %38 = math.ipowi %a, %a : i9
  %39 = math.atan2 %v, %v fastmath<afn> : vector<2xf16>
  %40 = math.copysign %v, %v fastmath<afn> : vector<2xf16>
  %41 = math.powf %v, %v fastmath<afn> : vector<2xf16>
  %42 = math.fma %x, %x, %x fastmath<fast> : f32
  %43 = math.clampf %x to [%x, %x] : f32
  %44:2 = math.sincos %v fastmath<nnan> : vector<2xf16>
  %45 = math.fpowi %x, %a : f32, i9
  %46 = math.isnan %v {fastmath = #arith.fastmath<ninf>} : vector<2xf16>
  return
}
