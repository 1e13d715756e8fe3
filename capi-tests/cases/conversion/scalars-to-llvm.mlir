// ARGS: --convert-arith-to-llvm --convert-math-to-llvm --convert-index-to-llvm --convert-ub-to-llvm --convert-complex-to-llvm
// ARGS: --convert-to-llvm
// ARGS: --convert-to-llvm=allow-pattern-rollback=0 --reconcile-unrealized-casts
// UPSTREAM: same
func.func @f(%b: i32, %a: i32, %v: vector<2x4xf32>, %x: f32, %w: vector<4xf32>, %i: index, %z: complex<f32>, %h: f8E4M3FN, %vi: vector<2x4xi32>) {
  %0:2 = arith.addui_extended %a, %a : i32, i1
  %1:2 = arith.mulsi_extended %a, %b : i32
  %2 = arith.ceildivsi %a, %b : i32
  %3 = arith.addf %v, %v fastmath<fast> {k} : vector<2x4xf32>
  %4 = arith.truncf %x to_nearest_even : f32 to f16
  %7 = math.rsqrt %v : vector<2x4xf32>
  %8 = math.isnan %x : f32
  %9 = math.isfinite %x : f32
  %10:2 = math.sincos %x : f32
  %11 = math.ctlz %a : i32
  %12 = math.absi %a : i32
  %14 = index.ceildivu %i, %i
  %16 = index.sizeof
  %19 = complex.mul %z, %z fastmath<nnan> : complex<f32>
  %20 = arith.negf %h : f8E4M3FN
  %21 = arith.constant 1.0 : f8E4M3FN
  %22 = arith.cmpi slt, %vi, %vi {k} : vector<2x4xi32>
  %23 = math.tan %x : f32
  %24 = math.atan2 %x, %x : f32
  %25 = math.erf %x : f32
  %26 = math.fpowi %x, %a : f32, i32
  %27 = math.cbrt %x : f32
  %28 = math.asinh %x : f32
  %30 = arith.constant dense<1> : vector<2xindex>
  %31 = arith.divsi %a, %a exact {k} : i32
  %32 = arith.constant dense<1> : tensor<2xi32>
  %33 = math.cosh %x : f32
  %34 = math.acos %x : f32
  %35 = arith.constant dense<1> : vector<i32>
  %36 = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %37 = arith.truncf %x fastmath<fast> : f32 to f16
  %38 = arith.extf %x fastmath<fast> : f32 to f64
  %39 = math.roundeven %x : f32
  %40 = arith.constant 1 : index
  %41 = arith.floordivsi %a, %b : i32
  %42 = arith.ceildivui %a, %b : i32
  %43 = arith.index_cast %vi : vector<2x4xi32> to vector<2x4xindex>
  %44 = arith.cmpf ule, %x, %23 fastmath<nnan> : f32
  %45 = arith.bitcast %h : f8E4M3FN to i8
  %46 = index.casts %i : index to i16
  %47 = index.cmp ult(%i, %14)
  %48 = complex.create %x, %23 : complex<f32>
  %49 = complex.sub %48, %z : complex<f32>
  %50 = complex.im %49 : complex<f32>
  %51 = ub.poison : vector<2xindex>
  %52 = arith.muli %a, %b overflow<nsw> : i32
  return
}
