// Without a data layout, the second member of this struct may start at byte 4 or at byte 8.
// ARGS: --sroa
// ARGS: --inline
// UPSTREAM: different, it takes sizes and offsets from the default layout
!pair = !llvm.struct<(i32, i64)>

llvm.func @by_member(%x: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %pair = llvm.alloca %one x !pair : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  llvm.store %x, %second : i64, !llvm.ptr
  %y = llvm.load %second : !llvm.ptr -> i64
  llvm.return %y : i64
}

llvm.func @by_byte(%x: i64) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %pair = llvm.alloca %one x !pair : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  llvm.store %x, %second : i64, !llvm.ptr
  %eighth = llvm.getelementptr %pair[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %y = llvm.load %eighth : !llvm.ptr -> i32
  llvm.return %y : i32
}

llvm.func @use(!llvm.ptr)

llvm.func @takes_copy(%pair: !llvm.ptr {llvm.byval = !pair}) {
  llvm.call @use(%pair) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @passes_copy(%pair: !llvm.ptr) {
  llvm.call @takes_copy(%pair) : (!llvm.ptr) -> ()
  llvm.return
}
