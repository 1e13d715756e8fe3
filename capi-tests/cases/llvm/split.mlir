// Which allocations sroa takes.
// ARGS: --sroa
// UPSTREAM: same
!pair = !llvm.struct<(i32, i64)>

llvm.func @several_pairs() -> i64 {
  %three = llvm.mlir.constant(3 : i32) : i32
  %pairs = llvm.alloca %three x !pair : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %pairs[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  %value = llvm.load %second : !llvm.ptr -> i64
  llvm.return %value : i64
}

llvm.func @in_a_later_block() -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.br ^later
^later:
  %pair = llvm.alloca %one x !pair : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  %value = llvm.load %second : !llvm.ptr -> i64
  llvm.return %value : i64
}

llvm.func @index_is_an_operand() -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %row = llvm.alloca %one x !llvm.array<2 x i64> : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %row[0, %one] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i64>
  %value = llvm.load %second : !llvm.ptr -> i64
  llvm.return %value : i64
}

llvm.func @part_is_copied_out(%target: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %eight = llvm.mlir.constant(8 : i32) : i32
  %pair = llvm.alloca %one x !pair : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  "llvm.intr.memcpy"(%target, %second, %eight) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}
