// ARGS: --canonicalize --mlir-print-value-users
// UPSTREAM: same

// Trying to fold a commutative operation renews its uses of constants, which later passes can tell from the order.
func.func @f(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %c = arith.constant 5 : i32
  %0 = arith.xori %a, %c : i32
  %1 = arith.shli %a, %c : i32
  %2 = arith.muli %c, %b : i32
  %3 = arith.shli %b, %c : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}
