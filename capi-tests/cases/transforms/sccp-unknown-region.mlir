// ARGS: --sccp --allow-unregistered-dialect
// ARGS: --pass-pipeline=builtin.module(func.func(sccp)) --allow-unregistered-dialect
// UPSTREAM: different, it gives up on symbols beside an unregistered op with a region
func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func @f() -> (i32, i32) {
  %five = arith.constant 5 : i32
  %a = call @twice(%five) : (i32) -> i32
  %w = "x.region"() ({
  ^entry(%z: i32):
    %sum = arith.addi %a, %a : i32
    "x.yield"(%sum, %z) : (i32, i32) -> ()
  }) : () -> i32
  return %a, %w : i32, i32
}
