// ARGS: --cse
// UPSTREAM: same
func.func @loads(%m: memref<4xi32>, %i: index) -> (i32, i32, i32) {
  %first = memref.load %m[%i] : memref<4xi32>
  %repeated = memref.load %m[%i] : memref<4xi32>
  memref.store %first, %m[%i] : memref<4xi32>
  %after_store = memref.load %m[%i] : memref<4xi32>
  return %first, %repeated, %after_store : i32, i32, i32
}

func.func @allocations_stay_apart() -> (memref<i8>, memref<i8>) {
  %a = memref.alloc() : memref<i8>
  %b = memref.alloc() : memref<i8>
  return %a, %b : memref<i8>, memref<i8>
}
