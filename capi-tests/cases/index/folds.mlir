// Folds and patterns of the index ops.
// ARGS: --canonicalize
// UPSTREAM: same
func.func @identities(%i: index) -> (index, index, index, index) {
  %zero = index.constant 0
  %one = index.constant 1
  %0 = index.add %zero, %i
  %1 = index.sub %i, %zero
  %2 = index.mul %i, %one
  %3 = index.mul %i, %zero
  return %0, %1, %2, %3 : index, index, index, index
}

func.func @signed_divisions() -> (index, index, index, index) {
  %a = index.constant -7
  %b = index.constant 2
  %0 = index.divs %a, %b
  %1 = index.ceildivs %a, %b
  %2 = index.floordivs %a, %b
  %3 = index.constant 0
  %4 = index.divs %a, %3
  return %0, %1, %2, %4 : index, index, index, index
}

func.func @depends_on_target() -> (index, index, i1, index) {
  %big = index.constant 0x100000000
  %two = index.constant 2
  %0 = index.divs %big, %two
  %1 = index.maxs %big, %two
  %2 = index.cmp slt(%two, %big)
  %3 = index.constant 32
  %4 = index.shl %two, %3
  return %0, %1, %2, %4 : index, index, i1, index
}

func.func @reassociated(%i: index) -> (index, index, index) {
  %three = index.constant 3
  %five = index.constant 5
  %0 = index.add %i, %three
  %1 = index.add %0, %five
  %2 = index.minu %i, %three
  %3 = index.minu %2, %five
  %4 = index.xor %i, %three
  %5 = index.xor %4, %five
  return %1, %3, %5 : index, index, index
}

func.func @comparisons(%i: index, %j: index) -> (i1, i1, i1, i1, i1, i1) {
  %zero = index.constant 0
  %three = index.constant 3
  %0 = index.cmp uge(%three, %zero)
  %1 = index.cmp slt(%i, %i)
  %2 = index.maxs %i, %three
  %3 = index.cmp eq(%2, %zero)
  %4 = index.minu %i, %three
  %5 = index.cmp sle(%4, %three)
  %6 = index.mins %i, %three
  %7 = index.cmp ule(%6, %three)
  %8 = index.sub %i, %j
  %9 = index.cmp ne(%8, %zero)
  return %0, %1, %3, %5, %7, %9 : i1, i1, i1, i1, i1, i1
}

func.func @casts() -> (index, index, i1, i8) {
  %0 = arith.constant -3 : i8
  %1 = index.casts %0 : i8 to index
  %2 = arith.constant -3 : i8
  %3 = index.castu %2 : i8 to index
  %4 = index.constant 3
  %5 = index.casts %4 : index to i1
  %6 = index.constant 3
  %7 = index.casts %6 : index to i8
  return %1, %3, %5, %7 : index, index, i1, i8
}
