// ARGS: --expand-strided-metadata
// UPSTREAM: same
func.func @views(%m: memref<?x?x4xf32, strided<[?, 4, 1], offset: ?>>, %i: index) -> (memref<?x2xf32, strided<[?, 2], offset: ?>>, memref<?x?xf32, strided<[?, 1], offset: ?>>, memref<2x?x3x?x4xf32, strided<[?, ?, ?, 4, 1], offset: ?>>) {
  %0 = memref.subview %m[%i, 3, 1] [%i, 1, 2] [%i, 1, 2] : memref<?x?x4xf32, strided<[?, 4, 1], offset: ?>> to memref<?x2xf32, strided<[?, 2], offset: ?>>
  %1 = memref.collapse_shape %m [[0], [1, 2]] : memref<?x?x4xf32, strided<[?, 4, 1], offset: ?>> into memref<?x?xf32, strided<[?, 1], offset: ?>>
  %2 = memref.expand_shape %m [[0, 1, 2], [3], [4]] output_shape [2, %i, 3, %i, 4] : memref<?x?x4xf32, strided<[?, 4, 1], offset: ?>> into memref<2x?x3x?x4xf32, strided<[?, ?, ?, 4, 1], offset: ?>>
  return %0, %1, %2 : memref<?x2xf32, strided<[?, 2], offset: ?>>, memref<?x?xf32, strided<[?, 1], offset: ?>>, memref<2x?x3x?x4xf32, strided<[?, ?, ?, 4, 1], offset: ?>>
}
func.func @of_allocation(%n: index) -> (memref<f32>, index, index, index, index) {
  %m = memref.alloc(%n, %n) : memref<?x3x?xf32>
  %a = memref.assume_alignment %m, 16 : memref<?x3x?xf32>
  %base, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %a : memref<?x3x?xf32> -> memref<f32>, index, index, index, index, index, index, index
  %address = memref.extract_aligned_pointer_as_index %base : memref<f32> -> index
  return %base, %offset, %sizes#2, %strides#0, %address : memref<f32>, index, index, index, index
}
func.func @of_casts(%m: memref<?xf32>, %n: index) -> (memref<f32, 1>, index, index, memref<f32>) {
  %r = memref.reinterpret_cast %m to offset: [%n], sizes: [%n], strides: [2] : memref<?xf32> to memref<?xf32, strided<[2], offset: ?>>
  %s = memref.memory_space_cast %r : memref<?xf32, strided<[2], offset: ?>> to memref<?xf32, strided<[2], offset: ?>, 1>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %s : memref<?xf32, strided<[2], offset: ?>, 1> -> memref<f32, 1>, index, index, index
  %b, %o, %z, %t = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index
  %again, %zero = memref.extract_strided_metadata %b : memref<f32> -> memref<f32>, index
  return %base, %offset, %stride, %again : memref<f32, 1>, index, index, memref<f32>
}
