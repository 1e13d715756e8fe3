// ARGS: '--arith-expand=include-bf16 include-f8e8m0 include-f4e2m1'
// UPSTREAM: same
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
func.func @extremes(%a: f32, %b: f32, %i: i32, %j: i32) -> (f32, f32, i32, i32, i32, i32) {
 %2 = arith.maxnumf %a, %b : f32
 %3 = arith.minnumf %a, %b : f32
 %4 = arith.maxsi %i, %j : i32
 %5 = arith.maxui %i, %j : i32
 %6 = arith.minsi %i, %j : i32
 %7 = arith.minui %i, %j : i32
 return %2, %3, %4, %5, %6, %7 : f32, f32, i32, i32, i32, i32 }
