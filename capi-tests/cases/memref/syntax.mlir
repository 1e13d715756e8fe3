// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
memref.global "private" constant @table : memref<2xi16> = dense<[3, 5]> {alignment = 16}
memref.global @scratch : memref<3x3xf64> = uninitialized
memref.global "private" @elsewhere : memref<i8>

func.func @allocation(%n: index) {
  %a = memref.alloc(%n)[%n] {alignment = 32} : memref<?x3xi8, strided<[3, 1], offset: ?>>
  %b = memref.alloca() : memref<5xf16, 2>
  %c = memref.alloc() : memref<5xi8>
  %d = memref.realloc %c(%n) : memref<5xi8> to memref<?xi8>
  memref.dealloc %d : memref<?xi8>
  %e = memref.get_global @table : memref<2xi16>
  %f = memref.alloca_scope -> (index) {
    memref.alloca_scope {
    }
    memref.alloca_scope.return %n : index
  }
  return
}

func.func @access(%m: memref<?x3xi32>, %fast: memref<9xi32, 1>, %tag: memref<1xi32>, %i: index) {
  %a = memref.load %m[%i, %i] {nontemporal = true} : memref<?x3xi32>
  memref.store %a, %m[%i, %i] {alignment = 4} : memref<?x3xi32>
  memref.copy %m, %m : memref<?x3xi32> to memref<?x3xi32>
  memref.prefetch %m[%i, %i], write, locality<2>, instr : memref<?x3xi32>
  memref.dma_start %m[%i, %i], %fast[%i], %i, %tag[%i] : memref<?x3xi32>, memref<9xi32, 1>, memref<1xi32>
  memref.dma_start %fast[%i], %m[%i, %i], %i, %tag[%i], %i, %i : memref<9xi32, 1>, memref<?x3xi32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  %b = memref.atomic_rmw xori %a, %tag[%i] : (i32, memref<1xi32>) -> i32
  %c = memref.generic_atomic_rmw %tag[%i] : memref<1xi32> {
  ^bb0(%old: i32):
    %new = arith.muli %old, %b : i32
    memref.atomic_yield %new : i32
  }
  return
}

func.func @views(%m: memref<6x10xf32>, %bytes: memref<?xi8>, %shape: memref<3xi32>, %i: index) {
  %a = memref.cast %m : memref<6x10xf32> to memref<*xf32>
  %b = memref.memory_space_cast %m : memref<6x10xf32> to memref<6x10xf32, 3>
  %c = memref.reinterpret_cast %a to offset: [%i], sizes: [7, %i], strides: [%i, 2] : memref<*xf32> to memref<7x?xf32, strided<[?, 2], offset: ?>>
  %d = memref.assume_alignment %m, 64 : memref<6x10xf32>
  %e:2 = memref.distinct_objects %m, %bytes : memref<6x10xf32>, memref<?xi8>
  %f = memref.subview %m[2, 1] [1, %i] [1, 3] : memref<6x10xf32> to memref<?xf32, strided<[3], offset: 21>>
  %g = memref.view %bytes[%i][%i] : memref<?xi8> to memref<?x2xf64>
  %h = memref.transpose %m (i, j) -> (j, i) : memref<6x10xf32> to memref<10x6xf32, strided<[1, 10]>>
  %j = memref.reshape %m(%shape) : (memref<6x10xf32>, memref<3xi32>) -> memref<?x?x?xf32>
  %k = memref.expand_shape %f [[0, 1]] output_shape [%i, 2] : memref<?xf32, strided<[3], offset: 21>> into memref<?x2xf32, strided<[6, 3], offset: 21>>
  %l = memref.collapse_shape %m [[0, 1]] : memref<6x10xf32> into memref<60xf32>
  %n = memref.dim %a, %i : memref<*xf32>
  %o = memref.rank %a : memref<*xf32>
  %p = memref.extract_aligned_pointer_as_index %m : memref<6x10xf32> -> index
  %q:6 = memref.extract_strided_metadata %m : memref<6x10xf32> -> memref<f32>, index, index, index, index, index
  return
}
