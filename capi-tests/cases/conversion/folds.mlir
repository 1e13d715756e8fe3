// ARGS: --convert-math-to-libm
// ARGS: --arith-expand
// UPSTREAM: same

// The first pass folds math ops that the C library lacks. The second does not fold vector ops.
func.func @count() -> vector<2xi32> {
  %c6 = arith.constant 6 : i32
  %0 = math.ctpop %c6 : i32
  %1 = vector.broadcast %c6 : i32 to vector<2xi32>
  vector.print %0 : i32
  return %1 : vector<2xi32>
}
