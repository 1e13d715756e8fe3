// Try: tools/dev run examples/fold.mlir --canonicalize --cse
func.func @sum_of_squares(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %six = arith.constant 6 : i32
  %seven = arith.constant 7 : i32
  %start = arith.muli %six, %seven : i32 // Folds to 42.
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%total = %start) -> i32 {
    %value = arith.index_cast %i : index to i32
    %left = arith.addi %value, %x : i32
    %right = arith.addi %x, %value : i32 // The same as %left.
    %square = arith.muli %left, %right : i32
    %next = arith.addi %total, %square : i32
    scf.yield %next : i32
  }
  %always = arith.cmpi slt, %six, %seven : i32
  %result = scf.if %always -> i32 { // Only this branch stays.
    scf.yield %sum : i32
  } else {
    scf.yield %x : i32
  }
  return %result : i32
}
