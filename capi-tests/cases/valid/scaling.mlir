// ARGS: --arith-expand
// UPSTREAM: different, it makes invalid IR
// No one cast leads from a scale to a format of its width.
func.func @f(%x: f4E2M1FN, %scale: f8E8M0FNU) -> f8E4M3FN {
  %y = arith.scaling_extf %x, %scale : f4E2M1FN, f8E8M0FNU to f8E4M3FN
  return %y : f8E4M3FN
}

func.func @one_scale(%x: vector<2xf4E2M1FN>, %scale: f32) -> vector<2xf32> {
  %y = arith.scaling_extf %x, %scale : vector<2xf4E2M1FN>, f32 to vector<2xf32>
  return %y : vector<2xf32>
}
