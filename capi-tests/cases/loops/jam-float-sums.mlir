// ARGS: '--pass-pipeline=builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))'
// UPSTREAM: different, it reorders a float sum that does not allow that
func.func @in_order(%x: f32) -> f32 {
  %sum = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {
    %row = affine.for %j = 0 to 8 iter_args(%b = %x) -> f32 {
      %product = arith.mulf %b, %x : f32
      affine.yield %product : f32
    }
    %next = arith.addf %a, %row : f32
    affine.yield %next : f32
  }
  return %sum : f32
}

func.func @in_any_order(%x: f32) -> f32 {
  %sum = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {
    %row = affine.for %j = 0 to 8 iter_args(%b = %x) -> f32 {
      %product = arith.mulf %b, %x : f32
      affine.yield %product : f32
    }
    %next = arith.addf %a, %row fastmath<reassoc> : f32
    affine.yield %next : f32
  }
  return %sum : f32
}
