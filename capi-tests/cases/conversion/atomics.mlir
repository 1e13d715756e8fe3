// ARGS: --finalize-memref-to-llvm
// UPSTREAM: same

func.func @generic_update(%m: memref<8xi32>, %i: index, %by: i32) -> i32 {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<8xi32> {
  ^bb0(%old: i32):
    %new = llvm.mul %old, %by : i32
    memref.atomic_yield %new : i32
  }
  return %0 : i32
}
