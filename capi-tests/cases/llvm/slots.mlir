// ARGS: --mem2reg
// ARGS: --sroa
// UPSTREAM: same
#file = #llvm.di_file<"a.c" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#scope = #llvm.di_subprogram<compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = Definition>
#variable = #llvm.di_local_variable<scope = #scope, name = "v">
llvm.func @described(%c: i1, %x: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #variable = %slot : !llvm.ptr
  llvm.intr.dbg.value #variable = %slot : !llvm.ptr
  %start = llvm.getelementptr %slot[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.intr.lifetime.start %start : !llvm.ptr
  %token = llvm.intr.invariant.start 8, %slot : !llvm.ptr
  llvm.intr.invariant.end %token, 8, %slot : !llvm.ptr
  llvm.cond_br %c, ^set, ^done
^set:
  llvm.store %x, %slot : i64, !llvm.ptr
  llvm.br ^done
^done:
  %v = llvm.load %slot : !llvm.ptr -> i64
  llvm.return %v : i64
}

llvm.func @reinterpreted(%p: !llvm.ptr, %half: f16) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x f64 : (i32) -> !llvm.ptr
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
  llvm.store %half, %slot : f16, !llvm.ptr
  %v = llvm.load %slot : !llvm.ptr -> f32
  llvm.return %v : f32
}

llvm.func @filled_and_copied(%byte: i8, %in: !llvm.ptr, %out: !llvm.ptr) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %seven = llvm.mlir.constant(7 : i8) : i8
  %slot = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%slot, %byte, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memcpy"(%out, %slot, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memset.inline"(%slot, %seven) <{isVolatile = false, len = 4 : i32}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.memmove"(%slot, %in, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %v = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %v : i32
}

llvm.func @members(%in: !llvm.ptr, %byte: i8) -> i16 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %all = llvm.mlir.constant(16 : i32) : i32
  %some = llvm.mlir.constant(10 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i8, i32, i64)> : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  "llvm.intr.memcpy"(%slot, %in, %all) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memset"(%slot, %byte, %some) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  llvm.store %byte, %slot : i8, !llvm.ptr
  %inside = llvm.getelementptr inbounds %slot[10] : (!llvm.ptr) -> !llvm.ptr, i8
  %further = llvm.getelementptr %inside[1] : (!llvm.ptr) -> !llvm.ptr, i16
  %v = llvm.load %further : !llvm.ptr -> i16
  llvm.return %v : i16
}

llvm.func @straddles() -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.array<4 x i32> : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %slot[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<4 x i32>
  %v = llvm.load %second : !llvm.ptr -> i64
  llvm.return %v : i64
}
