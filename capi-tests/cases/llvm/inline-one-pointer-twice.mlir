// ARGS: --inline
// UPSTREAM: same
llvm.func @copy(%from: !llvm.ptr {llvm.noalias}, %to: !llvm.ptr {llvm.noalias}) {
  %value = llvm.load %from : !llvm.ptr -> i8
  %next = llvm.getelementptr %to[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %value, %next : i8, !llvm.ptr
  llvm.return
}

llvm.func @shift(%bytes: !llvm.ptr) {
  llvm.call @copy(%bytes, %bytes) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
