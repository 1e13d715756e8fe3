// ARGS: '--arith-expand=include-bf16 include-f8e8m0 include-f4e2m1'
func.func @from_bf16(%a: bf16) -> f32 {
 %0 = arith.extf %a : bf16 to f32
 return %0 : f32 }
func.func @to_bf16(%b: f32) -> bf16 { %0 = arith.truncf %b : f32 to bf16
 return %0 : bf16 }
func.func @from_f8(%b: f8E8M0FNU) -> f16 { %0 = arith.extf %b fastmath<nnan> : f8E8M0FNU to f16
 return %0 : f16 }
func.func @to_f8(%b: f16) -> f8E8M0FNU { %0 = arith.truncf %b fastmath<nnan> : f16 to f8E8M0FNU
 return %0 : f8E8M0FNU }
func.func @from_f4(%b: f4E2M1FN) -> f16 { %0 = arith.extf %b : f4E2M1FN to f16
 return %0 : f16 }
func.func @to_f4(%b: f16) -> f4E2M1FN { %0 = arith.truncf %b : f16 to f4E2M1FN
 return %0 : f4E2M1FN }
func.func @scaled(%b: f32, %s: f16, %q: f4E2M1FN, %e: f8E8M0FNU) -> (f4E2M1FN, f32,f4E2M1FN, f32) { %0 = arith.scaling_truncf %b, %s fastmath<nnan> : f32, f16 to f4E2M1FN
 %1 = arith.scaling_extf %q, %s fastmath<nnan> : f4E2M1FN, f16 to f32
 %2 = arith.scaling_truncf %b, %e : f32, f8E8M0FNU to f4E2M1FN
 %3 = arith.scaling_extf %q, %e : f4E2M1FN, f8E8M0FNU to f32
 return %0, %1, %2, %3 : f4E2M1FN, f32,f4E2M1FN, f32 }
func.func @extremes(%a: f32, %b: f32, %i: i32, %j: i32) -> (f32, f32, f32, f32, i32, i32, i32, i32) {
 %0 = arith.maximumf %a, %b : f32
 %1 = arith.minimumf %a, %b : f32
 %2 = arith.maxnumf %a, %b : f32
 %3 = arith.minnumf %a, %b : f32
 %4 = arith.maxsi %i, %j : i32
 %5 = arith.maxui %i, %j : i32
 %6 = arith.minsi %i, %j : i32
 %7 = arith.minui %i, %j : i32
 return %0, %1, %2, %3, %4, %5, %6, %7 : f32, f32, f32, f32, i32, i32, i32, i32 }
