// Where MLIR 22.1 changes what a program computes.
// ARGS: --canonicalize
// UPSTREAM: different, it ignores that a difference or a negation can wrap around
// 1 - 2 is above zero as an unsigned number, but 1 is not above 2.
func.func @unsigned_difference(%i: index, %j: index) -> (i1) {
  %0 = index.sub %i, %j
  %1 = index.constant 0
  %2 = index.cmp ugt(%0, %1)
  return %2 : i1
}

func.func @least_number() -> (index) {
  %0 = index.constant -9223372036854775808
  %1 = index.constant 2
  %2 = index.ceildivs %0, %1
  return %2 : index
}

func.func @zero_below_difference(%i: index, %j: index) -> i1 {
  %zero = index.constant 0
  %0 = index.sub %i, %j
  %1 = index.cmp slt(%zero, %0)
  return %1 : i1
}
