// ARGS: --canonicalize
// UPSTREAM: same

func.func @expand_of_cast(%m: memref<12x5xf32>, %n: index) -> (memref<?x?x5xf32>, memref<3x4x5xf32>, memref<?x?x5xf32>) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %0 = memref.cast %m : memref<12x5xf32> to memref<?x5xf32>
  %constant = memref.expand_shape %0 [[0, 1], [2]] output_shape [%c3, %c4, 5] : memref<?x5xf32> into memref<?x?x5xf32>
  %1 = memref.cast %constant : memref<?x?x5xf32> to memref<3x4x5xf32>
  %unknown = memref.expand_shape %0 [[0, 1], [2]] output_shape [%n, %c4, 5] : memref<?x5xf32> into memref<?x?x5xf32>
  return %constant, %1, %unknown : memref<?x?x5xf32>, memref<3x4x5xf32>, memref<?x?x5xf32>
}

func.func @subview_repeats_sizes(%m: memref<?xf32>, %at: index, %n: index, %k: index)
    -> (memref<?xf32, strided<[1], offset: ?>>, memref<?xf32, strided<[1], offset: ?>>) {
  %0 = memref.subview %m[%at] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %same = memref.subview %0[0] [%n] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  %other = memref.subview %0[0] [%k] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  return %same, %other : memref<?xf32, strided<[1], offset: ?>>, memref<?xf32, strided<[1], offset: ?>>
}

func.func @reinterpret_with_constants(%m: memref<?xf32>, %n: index) -> memref<?x?xf32, strided<[?, ?], offset: ?>> {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = memref.reinterpret_cast %m to offset: [%c1], sizes: [%n, %c4], strides: [%c4, %c1]
      : memref<?xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  return %0 : memref<?x?xf32, strided<[?, ?], offset: ?>>
}
