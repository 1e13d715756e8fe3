// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
// The size of a memref that is made in a loop is a symbol if what it was made with is one.

func.func @sizes_from_outside(%m: memref<?xf32>, %bytes: memref<?xi8>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 4 {
    %a = memref.alloc(%n) : memref<4x?xf32>
    %b = memref.subview %m[%i] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
    %c = memref.view %bytes[%i][%n] : memref<?xi8> to memref<?xf32>
    %cast = memref.cast %a : memref<4x?xf32> to memref<?x?xf32>
    %0 = memref.dim %cast, %c0 : memref<?x?xf32>
    %1 = memref.dim %a, %c1 : memref<4x?xf32>
    %2 = memref.dim %b, %c0 : memref<?xf32, strided<[1], offset: ?>>
    %3 = memref.dim %c, %c0 : memref<?xf32>
    %4 = affine.load %m[symbol(%0) + symbol(%1) + symbol(%2) + symbol(%3)] : memref<?xf32>
  }
  return
}

// -----

func.func @size_from_the_loop(%m: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %a = memref.alloc(%i) : memref<?xf32>
    %0 = memref.dim %a, %c0 : memref<?xf32>
    // expected-error @+1 {{symbol}}
    %1 = affine.load %m[symbol(%0)] : memref<?xf32>
  }
  return
}
