// ARGS: --convert-math-to-libm
// UPSTREAM: same
func.func @m(%a: f32, %b: f16, %v: vector<2x1xf64>) -> (f32, f16, vector<2x1xf64>, f32, f32) {
 %0 = math.atan2 %a, %a fastmath<fast> : f32
 %1 = math.erf %b fastmath<fast> : f16
 %2 = math.tanh %v fastmath<fast> : vector<2x1xf64>
 %3 = math.powf %a, %a : f32
 %4 = math.rsqrt %a : f32
 return %0, %1, %2, %3, %4 : f32, f16, vector<2x1xf64>, f32, f32
}
