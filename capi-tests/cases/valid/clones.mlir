// ARGS: --convert-bufferization-to-memref
// UPSTREAM: different, it asks for a dimension of a buffer of rank 0
func.func @f(%scalar: memref<f32>, %rows: memref<?x4xf32>) -> (memref<*xf32>, memref<*xf32>) {
  %a = bufferization.clone %scalar : memref<f32> to memref<*xf32>
  %b = bufferization.clone %rows : memref<?x4xf32> to memref<*xf32>
  return %a, %b : memref<*xf32>, memref<*xf32>
}
