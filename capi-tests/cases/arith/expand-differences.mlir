// ARGS: '--arith-expand=include-bf16 include-f8e8m0 include-f4e2m1'
// UPSTREAM: different, it rounds some ties away from zero, reads the least f8E8M0FNU as 0, and does not order -0 and +0
func.func @to_f4(%b: f16) -> f4E2M1FN { %0 = arith.truncf %b : f16 to f4E2M1FN
 return %0 : f4E2M1FN }
func.func @scaled(%b: f32, %s: f16, %q: f4E2M1FN, %e: f8E8M0FNU) -> (f4E2M1FN, f32,f4E2M1FN, f32) { %0 = arith.scaling_truncf %b, %s fastmath<nnan> : f32, f16 to f4E2M1FN
 %1 = arith.scaling_extf %q, %s fastmath<nnan> : f4E2M1FN, f16 to f32
 %2 = arith.scaling_truncf %b, %e : f32, f8E8M0FNU to f4E2M1FN
 %3 = arith.scaling_extf %q, %e : f4E2M1FN, f8E8M0FNU to f32
 return %0, %1, %2, %3 : f4E2M1FN, f32,f4E2M1FN, f32 }

func.func @extremes(%a: f32, %b: f32) -> (f32, f32) {
 %0 = arith.maximumf %a, %b : f32
 %1 = arith.minimumf %a, %b : f32
 return %0, %1 : f32, f32 }
