// ARGS: --lower-vector-mask
// UPSTREAM: different, it crashes
// A transfer in a buffer of vectors takes no mask of its own.
func.func @f(%m: memref<?xvector<i32>>, %i: index, %mask: vector<4xi1>, %pad: vector<i32>) {
  %v = vector.mask %mask { vector.transfer_read %m[%i], %pad : memref<?xvector<i32>>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  vector.mask %mask { vector.transfer_write %v, %m[%i] : vector<4xi32>, memref<?xvector<i32>> } : vector<4xi1>
  return
}
