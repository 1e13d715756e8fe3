// One intrinsic of each form.
// ARGS: --verify-roundtrip
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
!mask = vector<4xi1>
!ints = vector<4xi32>
!floats = vector<4xf32>

llvm.func @numbers(%x: f32, %v: !floats, %n: i32) {
  %0 = llvm.intr.sqrt(%v) {fastmathFlags = #llvm.fastmath<fast>} : (!floats) -> !floats
  %1 = llvm.intr.copysign(%x, %x) : (f32, f32) -> f32
  %2 = llvm.intr.fmuladd(%x, %x, %x) : (f32, f32, f32) -> f32
  %3 = llvm.intr.powi(%x, %n) : (f32, i32) -> f32
  %4 = llvm.intr.frexp(%x) : (f32) -> !llvm.struct<(f32, i32)>
  %5 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f32)>
  %6 = llvm.intr.lrint(%x) : (f32) -> i64
  %7 = "llvm.intr.is.fpclass"(%x) <{bit = 3 : i32}> : (f32) -> i1
  %8 = llvm.intr.experimental.constrained.fptrunc %x downward strict : f32 to f16
  %9 = llvm.intr.experimental.constrained.fpext %x ignore : f32 to f64
  %10 = llvm.intr.fshl(%n, %n, %n) : (i32, i32, i32) -> i32
  %11 = "llvm.intr.abs"(%n) <{is_int_min_poison = true}> : (i32) -> i32
  %12 = "llvm.intr.ctlz"(%n) <{is_zero_poison = false}> : (i32) -> i32
  %13 = llvm.intr.ucmp(%n, %n) : (i32, i32) -> i2
  %14 = "llvm.intr.smul.with.overflow"(%n, %n) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %15 = llvm.intr.expect.with.probability %n, %n, 0.75 : i32
  llvm.return
}

llvm.func @vectors(%p: !llvm.ptr, %ps: vector<4x!llvm.ptr>, %m: !mask, %i: !ints, %v: !floats, %s: vector<[4]xf32>, %x: f32, %n: i32) {
  %0 = "llvm.intr.vector.reduce.umax"(%i) : (!ints) -> i32
  %1 = "llvm.intr.vector.reduce.fadd"(%x, %v) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, !floats) -> f32
  %2 = llvm.intr.vector.reduce.fminimum(%v) : (!floats) -> f32
  %3 = llvm.intr.vector.insert %v, %s[0] : !floats into vector<[4]xf32>
  %4 = llvm.intr.vector.extract %s[0] : !floats from vector<[4]xf32>
  %5 = "llvm.intr.vector.interleave2"(%v, %v) : (!floats, !floats) -> vector<8xf32>
  %6 = "llvm.intr.vector.deinterleave2"(%5) : (vector<8xf32>) -> !llvm.struct<(!floats, !floats)>
  %7 = llvm.intr.get.active.lane.mask %n, %n : i32, i32 to !mask
  %8 = llvm.intr.stepvector : vector<[2]xi64>
  %9 = "llvm.intr.vscale"() : () -> i64
  %10 = llvm.shufflevector %s, %s [0, 0] : vector<[4]xf32>
  %11 = llvm.intr.masked.load %p, %m {alignment = 4 : i32, nontemporal} : (!llvm.ptr, !mask) -> !floats
  llvm.intr.masked.store %v, %p, %m {alignment = 16 : i32} : !floats, !mask into !llvm.ptr
  %12 = llvm.intr.masked.gather %ps, %m, %v {alignment = 4 : i32} : (vector<4x!llvm.ptr>, !mask, !floats) -> !floats
  llvm.intr.masked.scatter %v, %ps, %m {alignment = 4 : i32} : !floats, !mask into vector<4x!llvm.ptr>
  %13 = "llvm.intr.masked.expandload"(%p, %m, %v) <{arg_attrs = [{llvm.align = 8 : i32}, {}, {}]}> : (!llvm.ptr, !mask, !floats) -> !floats
  "llvm.intr.masked.compressstore"(%v, %p, %m) : (!floats, !llvm.ptr, !mask) -> ()
  %14 = llvm.intr.matrix.column.major.load %p, <stride = %n> {isVolatile = false, rows = 2 : i32, columns = 2 : i32} : !floats from !llvm.ptr stride i32
  %15 = llvm.intr.matrix.multiply %14, %v {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (!floats, !floats) -> !floats
  %16 = llvm.intr.matrix.transpose %15 {rows = 2 : i32, columns = 2 : i32} : !floats into !floats
  llvm.intr.matrix.column.major.store %16, %p, <stride = %n> {isVolatile = true, rows = 2 : i32, columns = 2 : i32} : !floats to !llvm.ptr stride i32
  %17 = "llvm.intr.vp.add"(%i, %i, %m, %n) : (!ints, !ints, !mask, i32) -> !ints
  %18 = "llvm.intr.vp.sitofp"(%i, %m, %n) : (!ints, !mask, i32) -> !floats
  %19 = "llvm.intr.vp.reduce.fmax"(%x, %v, %m, %n) : (f32, !floats, !mask, i32) -> f32
  %20 = "llvm.intr.vp.merge"(%m, %v, %v, %n) : (!mask, !floats, !floats, i32) -> !floats
  %21 = "llvm.intr.experimental.vp.strided.load"(%p, %n, %m, %n) : (!llvm.ptr, i32, !mask, i32) -> !ints
  "llvm.intr.vp.store"(%i, %p, %m, %n) : (!ints, !llvm.ptr, !mask, i32) -> ()
  llvm.return
}

llvm.func @memory(%p: !llvm.ptr, %byte: i8, %n: i64, %c: i1, ...) {
  %slot = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  "llvm.intr.memcpy"(%slot, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memset.inline"(%p, %byte) <{len = 8 : i32, isVolatile = true}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.prefetch"(%p) <{rw = 0 : i32, hint = 3 : i32, cache = 1 : i32}> : (!llvm.ptr) -> ()
  %0 = llvm.intr.stacksave : !llvm.ptr
  llvm.intr.stackrestore %0 : !llvm.ptr
  llvm.intr.vastart %slot : !llvm.ptr
  llvm.intr.vacopy %slot to %p : !llvm.ptr, !llvm.ptr
  %1 = llvm.intr.invariant.start 4, %p : !llvm.ptr
  llvm.intr.invariant.end %1, 4, %p : !llvm.ptr
  %2 = llvm.intr.launder.invariant.group %p : !llvm.ptr
  %3 = llvm.intr.ptrmask %p, %n : (!llvm.ptr, i64) -> !llvm.ptr
  llvm.intr.assume %c : i1
  %true = llvm.mlir.constant(true) : i1
  llvm.intr.assume %true ["align"(%p, %n : !llvm.ptr, i64)] : i1
  %4 = llvm.mlir.undef : !llvm.struct<(array<2 x i8>, struct<"named", (i8)>, target<"spirv.Event", i8, 1>)>
  %5 = llvm.intr.ssa.copy %4 : !llvm.struct<(array<2 x i8>, struct<"named", (i8)>, target<"spirv.Event", i8, 1>)>
  %none = llvm.mlir.none : !llvm.token
  %6 = llvm.intr.coro.suspend %none, %true : i8
  llvm.intr.ubsantrap <{failureKind = 2 : i8}>
  llvm.intr.trap
  llvm.return
}
