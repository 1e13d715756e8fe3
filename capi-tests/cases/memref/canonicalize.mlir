// ARGS: --canonicalize
// UPSTREAM: same
func.func private @use(index)

func.func @allocations(%n: index, %x: f32) -> (memref<?x?xf32>, index) {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %unread = memref.alloc(%n) : memref<?xf32>
  memref.store %x, %unread[%c1] : memref<?xf32>
  memref.dealloc %unread : memref<?xf32>
  %m = memref.alloc(%c7, %n) {alignment = 8} : memref<?x?xf32>
  %d = memref.dim %m, %c1 : memref<?x?xf32>
  return %m, %d : memref<?x?xf32>, index
}

func.func @scopes(%c: i1, %n: index) {
  memref.alloca_scope {
    %twice = arith.addi %n, %n : index
  }
  scf.if %c {
    memref.alloca_scope {
      %m = memref.alloca(%n) : memref<?xindex>
      %v = memref.load %m[%n] : memref<?xindex>
      func.call @use(%v) : (index) -> ()
    }
  }
  return
}

func.func @casts(%a: memref<5xi8>, %b: memref<5xi8>, %none: memref<0xi8>, %i: index) -> (i8, memref<5xi8, 2>) {
  %x = memref.cast %a : memref<5xi8> to memref<?xi8>
  memref.copy %x, %b : memref<?xi8> to memref<5xi8>
  memref.copy %b, %b : memref<5xi8> to memref<5xi8>
  memref.copy %none, %x : memref<0xi8> to memref<?xi8>
  %v = memref.load %x[%i] : memref<?xi8>
  %y = memref.memory_space_cast %a : memref<5xi8> to memref<5xi8, 1>
  %z = memref.memory_space_cast %y : memref<5xi8, 1> to memref<5xi8, 2>
  return %v, %z : i8, memref<5xi8, 2>
}

func.func @subviews(%m: memref<6x10xf32>) -> (memref<?xf32, strided<[?], offset: ?>>, memref<6x10xf32, strided<[10, 1]>>) {
  %c3 = arith.constant 3 : index
  %x = memref.cast %m : memref<6x10xf32> to memref<?x?xf32>
  %a = memref.subview %x[%c3, 1] [1, %c3] [1, %c3] : memref<?x?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %b = memref.subview %m[0, 0] [6, 10] [1, 1] : memref<6x10xf32> to memref<6x10xf32, strided<[10, 1]>>
  return %a, %b : memref<?xf32, strided<[?], offset: ?>>, memref<6x10xf32, strided<[10, 1]>>
}

func.func @metadata(%m: memref<?x3xf32>) -> (memref<?x3xf32>, index, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x3xf32> -> memref<f32>, index, index, index, index, index
  %again = memref.reinterpret_cast %base to offset: [0], sizes: [%sizes#0, 3], strides: [3, 1] : memref<f32> to memref<?x3xf32>
  return %again, %sizes#1, %strides#1 : memref<?x3xf32>, index, index
}

func.func @views(%m: memref<2x3x5xi8>, %bytes: memref<64xi8>, %shape: memref<2xi32>, %i: index) -> (memref<5x2x3xi8, strided<[1, 15, 5]>>, memref<?xi32>, memref<30xi8>, index) {
  %c4 = arith.constant 4 : index
  %a = memref.transpose %m (i, j, k) -> (j, i, k) : memref<2x3x5xi8> to memref<3x2x5xi8, strided<[5, 15, 1]>>
  %b = memref.transpose %a (i, j, k) -> (k, j, i) : memref<3x2x5xi8, strided<[5, 15, 1]>> to memref<5x2x3xi8, strided<[1, 15, 5]>>
  %c = memref.view %bytes[%i][%c4] : memref<64xi8> to memref<?xi32>
  %d = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x5xi8> into memref<6x5xi8>
  %e = memref.collapse_shape %d [[0, 1]] : memref<6x5xi8> into memref<30xi8>
  %f = memref.reshape %bytes(%shape) : (memref<64xi8>, memref<2xi32>) -> memref<?x?xi8>
  %g = memref.dim %f, %i : memref<?x?xi8>
  return %b, %c, %e, %g : memref<5x2x3xi8, strided<[1, 15, 5]>>, memref<?xi32>, memref<30xi8>, index
}
