// ARGS: --cse --mlir-print-debuginfo --mlir-print-local-scope
// UPSTREAM: same

// The operation that stays takes the location of the one that goes only if it has none.
func.func @f() -> (i8, i8, i8, i8) {
  %0 = arith.constant 1 : i8 loc(unknown)
  %1 = arith.constant 1 : i8 loc("taken")
  %2 = arith.constant 2 : i8 loc("kept")
  %3 = arith.constant 2 : i8 loc("dropped")
  return %0, %1, %2, %3 : i8, i8, i8, i8
}
