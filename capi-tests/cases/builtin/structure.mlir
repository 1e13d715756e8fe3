// ARGS: --allow-unregistered-dialect
// ARGS: --allow-unregistered-dialect --mlir-print-op-generic
// ARGS: --allow-unregistered-dialect --mlir-print-value-users
// ARGS: --allow-unregistered-dialect --mlir-print-unique-ssa-ids --mlir-use-nameloc-as-prefix
// ARGS: --allow-unregistered-dialect --mlir-print-skip-regions
// ARGS: --allow-unregistered-dialect --canonicalize
// UPSTREAM: same
module @outer attributes {t.tag} {
  "t.use"(%later) : (i32) -> ()
  %later = "t.def"() <{kept = 1}> : () -> i32 loc("later on")
  module {}
  func.func @names(%x: i32 loc("x"), %flag: i1) -> i32 {
    %one = arith.constant 1 : i32
    %again = arith.constant 1 : i32
    %pair:2, %third = "t.three"(%x, %one) : (i32, i32) -> (i32, i32, i32)
    %wide = builtin.unrealized_conversion_cast %pair#1 : i32 to i64
    %back = builtin.unrealized_conversion_cast %wide : i64 to i32
    "t.regions"() ({
    ^entry(%inner: i32):
      %one_more = arith.constant 1 : i32
      "t.use"(%inner, %one_more, %back) : (i32, i32, i32) -> ()
    }, {}, {
    ^empty:
    }) : () -> ()
    cf.cond_br %flag, ^first, ^first
  ^second:
    return %defined_below : i32
  ^first:
    %defined_below = arith.addi %third, %again : i32
    cf.br ^second
  ^unreachable:
    return %x : i32
  }
}
