// ARGS: --canonicalize
// UPSTREAM: same
!nest = !llvm.struct<(i32, array<2 x i32>)>

llvm.func @numbers() -> !llvm.struct<(i32, i32, i32, i64)> {
  %one = llvm.mlir.constant(1 : i32) : i32
  %six = llvm.mlir.constant(6 : i32) : i32
  %wide = llvm.mlir.constant(32 : i32) : i32
  %zero = llvm.mlir.zero : i32
  %0 = llvm.shl %one, %six : i32
  %1 = llvm.shl %one, %wide : i32
  %2 = llvm.or %one, %six : i32
  %3 = llvm.zext %zero : i32 to i64
  %4 = llvm.mlir.poison : !llvm.struct<(i32, i32, i32, i64)>
  %5 = llvm.insertvalue %0, %4[0] : !llvm.struct<(i32, i32, i32, i64)>
  %6 = llvm.insertvalue %1, %5[1] : !llvm.struct<(i32, i32, i32, i64)>
  %7 = llvm.insertvalue %2, %6[2] : !llvm.struct<(i32, i32, i32, i64)>
  %8 = llvm.insertvalue %3, %7[3] : !llvm.struct<(i32, i32, i32, i64)>
  llvm.return %8 : !llvm.struct<(i32, i32, i32, i64)>
}

func.func @comparisons(%n: i32, %v: vector<2xi8>) -> (vector<2xi1>, i1, i1) {
  %null = llvm.mlir.zero : !llvm.ptr
  %slot = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  %0 = llvm.icmp "ne" %v, %v : vector<2xi8>
  %1 = llvm.icmp "ne" %null, %slot : !llvm.ptr
  %2 = llvm.icmp "slt" %n, %n : i32
  return %0, %1, %2 : vector<2xi1>, i1, i1
}

func.func @members(%whole: !nest, %part: !llvm.array<2 x i32>, %n: i32) -> (i32, i32, i32, !llvm.array<2 x i32>, i32, i32, i32, i32) {
  %0 = llvm.insertvalue %n, %whole[1, 0] : !nest
  %1 = llvm.insertvalue %part, %0[1] : !nest
  %hit = llvm.extractvalue %0[1, 0] : !nest
  %missed = llvm.extractvalue %1[0] : !nest
  %inside = llvm.extractvalue %1[1, 1] : !nest
  %changed = llvm.extractvalue %0[1] : !nest
  %2 = llvm.extractvalue %whole[1] : !nest
  %joined = llvm.extractvalue %2[1] : !llvm.array<2 x i32>
  %3 = llvm.mlir.constant(dense<[4, 5]> : tensor<2xi32>) : !llvm.array<2 x i32>
  %known = llvm.extractvalue %3[1] : !llvm.array<2 x i32>
  %4 = llvm.mlir.undef : !nest
  %unknown = llvm.extractvalue %4[1, 1] : !nest
  %5 = llvm.mlir.constant([8 : i32, 9 : i32]) : !llvm.struct<(i32, i32)>
  %listed = llvm.extractvalue %5[0] : !llvm.struct<(i32, i32)>
  return %hit, %missed, %inside, %changed, %joined, %known, %unknown, %listed : i32, i32, i32, !llvm.array<2 x i32>, i32, i32, i32, i32
}

func.func @inserted_constant(%whole: !nest) -> i32 {
  %0 = llvm.mlir.zero : !llvm.array<2 x i32>
  %1 = llvm.insertvalue %0, %whole[1] : !nest
  %2 = llvm.extractvalue %1[1, 0] : !nest
  return %2 : i32
}

func.func @addresses(%p: !llvm.ptr, %n: i64, %v: vector<1xi64>) -> (!llvm.ptr, !llvm.ptr, !llvm.ptr, f64, vector<1xi64>, vector<1xi64>) {
  %zero = llvm.mlir.constant(0 : index) : i64
  %large = llvm.mlir.constant(1073741824 : i64) : i64
  %0 = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %1 = llvm.getelementptr %p[%large, %zero, %n] : (!llvm.ptr, i64, i64, i64) -> !llvm.ptr, !llvm.array<1 x array<1 x i8>>
  %2 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %3 = llvm.addrspacecast %2 : !llvm.ptr<1> to !llvm.ptr
  %4 = llvm.bitcast %n : i64 to vector<2xi32>
  %5 = llvm.bitcast %4 : vector<2xi32> to f64
  %6 = llvm.shufflevector %v, %v [0] : vector<1xi64>
  %7 = llvm.shufflevector %6, %v [1] : vector<1xi64>
  return %0, %1, %3, %5, %6, %7 : !llvm.ptr, !llvm.ptr, !llvm.ptr, f64, vector<1xi64>, vector<1xi64>
}

func.func @effects(%p: !llvm.ptr, %n: i32) {
  %0 = llvm.load %p : !llvm.ptr -> i32
  %1 = llvm.load volatile %p : !llvm.ptr -> i32
  %2 = llvm.inline_asm "", "=r" : () -> i32
  %3 = llvm.inline_asm has_side_effects "", "=r" : () -> i32
  memref.alloca_scope {
    %4 = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
    llvm.store %4, %p : !llvm.ptr, !llvm.ptr
  }
  llvm.store %n, %p : i32, !llvm.ptr
  return
}

// The type of an LLVM constant need not be that of its attribute.
func.func @other_dialects() -> vector<2xi16> {
  %0 = llvm.mlir.constant(1.0 : f16) : i16
  %1 = llvm.mlir.constant(3 : index) : i16
  %2 = vector.from_elements %0, %1 : vector<2xi16>
  return %2 : vector<2xi16>
}
