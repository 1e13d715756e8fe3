// ARGS: --canonicalize
// ARGS: --sccp
// UPSTREAM: different, it crashes
// A constant has the width of its result, whatever its attribute's is.
func.func @one_trip(%x: i128) -> i128 {
  %low = llvm.mlir.constant(-1 : index) : i128
  %high = llvm.mlir.constant(0 : i128) : i128
  %step = llvm.mlir.constant(1 : i8) : i128
  %last = scf.for %i = %low to %high step %step iter_args(%unused = %x) -> i128 : i128 {
    scf.yield %i : i128
  }
  return %last : i128
}

func.func @sums() -> (i128, i1, vector<2xi128>) {
  %a = llvm.mlir.constant(-2 : i8) : i128
  %b = llvm.mlir.constant(255 : ui8) : i128
  %sum = arith.addi %a, %b : i128
  %wrapped = llvm.mlir.constant(256 : i32) : i8
  %zero = arith.constant 0 : i8
  %is_zero = arith.cmpi eq, %wrapped, %zero : i8
  %v = llvm.mlir.constant(dense<-3> : vector<2xi8>) : vector<2xi128>
  %w = arith.constant dense<5> : vector<2xi128>
  %both = arith.addi %v, %w : vector<2xi128>
  return %sum, %is_zero, %both : i128, i1, vector<2xi128>
}
