// Where MLIR 22.1 changes what a program computes.
// ARGS: --canonicalize
// UPSTREAM: different, it rounds wrongly in formats of small range
func.func @rounding_in_formats_of_small_range() -> (f8E3M4, f6E2M3FN) {
  %0 = arith.constant 0.5 : f8E3M4
  %1 = math.floor %0 : f8E3M4
  %2 = arith.constant 2.5 : f6E2M3FN
  %3 = math.ceil %2 : f6E2M3FN
  return %1, %3 : f8E3M4, f6E2M3FN
}
