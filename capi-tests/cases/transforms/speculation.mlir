// ARGS: --loop-invariant-code-motion
// UPSTREAM: same
// A division leaves a loop only if its divisor is known to be safe.

func.func @vectors(%x: vector<2xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  %safe = arith.constant dense<[2, 3]> : vector<2xi32>
  %zero = arith.constant dense<[2, 0]> : vector<2xi32>
  %minus_one = arith.constant dense<[2, -1]> : vector<2xi32>
  scf.for %i = %c1 to %n step %c1 {
    %0 = arith.divsi %x, %safe : vector<2xi32>
    %1 = arith.divui %x, %zero : vector<2xi32>
    %2 = arith.divsi %x, %minus_one : vector<2xi32>
    %3 = arith.divui %x, %minus_one : vector<2xi32>
  }
  return
}

func.func @llvm_dialect(%x: i32, %n: index) {
  %c1 = arith.constant 1 : index
  %two = llvm.mlir.constant(2 : i32) : i32
  %zero = llvm.mlir.constant(0 : i32) : i32
  %minus_one = llvm.mlir.constant(-1 : i32) : i32
  scf.for %i = %c1 to %n step %c1 {
    %0 = llvm.sdiv %x, %two : i32
    %1 = llvm.udiv %x, %zero : i32
    %2 = llvm.sdiv %x, %minus_one : i32
    %3 = llvm.udiv %x, %minus_one : i32
    %4 = llvm.udiv %x, %x : i32
  }
  return
}
