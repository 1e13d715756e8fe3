// What a pattern builds fuses the locations of ops that it matched.
// ARGS: --canonicalize --mlir-print-debuginfo --mlir-print-local-scope
// UPSTREAM: same
func.func @fused(%a: i8, %b: i8) -> (i8, i8, i16) {
  %three = arith.constant 3 : i8
  %five = arith.constant 5 : i8
  %0 = arith.addi %a, %three : i8
  %1 = arith.addi %0, %five : i8
  %2 = arith.subi %three, %a : i8
  %3 = arith.subi %five, %2 : i8
  %4 = arith.extui %a : i8 to i16
  %5 = arith.extui %b : i8 to i16
  %6 = arith.ori %4, %5 : i16
  return %1, %3, %6 : i8, i8, i16
}
