// ARGS: --assume-like-mlir --finalize-memref-to-llvm --cse
// ARGS: --assume-like-mlir --finalize-memref-to-llvm=use-aligned-alloc --canonicalize
// UPSTREAM: same
memref.global "private" constant @g : memref<2x3xf32> = dense<1.0> {alignment = 64}
memref.global @h : memref<f32> = dense<1.0>
memref.global @u : memref<2xindex> = uninitialized
memref.global "private" @e : memref<2xi32, 3>
func.func @allocations(%n: index) {
  %a = memref.alloc(%n) : memref<?x4xf32>
  %b = memref.alloc() : memref<2xvector<4xf32>>
  memref.dealloc %a : memref<?x4xf32>
  %c = memref.alloca(%n) {alignment=16}: memref<?xf32>
  %g = memref.get_global @g : memref<2x3xf32>
  return
}
func.func @accesses(%uu: memref<*xf32>, %m: memref<?x4xf32, strided<[?,2], offset: ?>>, %i: index) {
  %v = memref.load %m[%i, %i] : memref<?x4xf32, strided<[?,2], offset: ?>>
  %d = memref.dim %m, %i : memref<?x4xf32, strided<[?,2], offset: ?>>
  %a = memref.assume_alignment %m, 16 : memref<?x4xf32, strided<[?,2], offset: ?>>
  %u = memref.cast %m : memref<?x4xf32, strided<[?,2], offset: ?>> to memref<*xf32>
  %w = memref.cast %uu : memref<*xf32> to memref<?xf32>
  %e = memref.dim %uu, %i : memref<*xf32>
  %s = memref.memory_space_cast %uu : memref<*xf32> to memref<*xf32, 1>
  %r = memref.reinterpret_cast %uu to offset: [%i], sizes: [4], strides: [1] : memref<*xf32> to memref<4xf32, strided<[1], offset: ?>>
  memref.copy %m, %m : memref<?x4xf32, strided<[?,2], offset: ?>> to memref<?x4xf32, strided<[?,2], offset: ?>>
  %t = memref.transpose %m (i, j) -> (j, i) : memref<?x4xf32, strided<[?,2], offset: ?>> to memref<4x?xf32, strided<[2,?], offset: ?>>
  %k = memref.rank %uu : memref<*xf32>
  %p = memref.extract_aligned_pointer_as_index %uu : memref<*xf32> -> index
  memref.store %v, %w[%i] {nontemporal = true} : memref<?xf32>
  memref.dealloc %uu : memref<*xf32>
  return
}
func.func @views(%m: memref<?xf32>, %n: memref<?xf32, 1>, %s: memref<2xi64>, %d: memref<?xindex>, %b: memref<64xi8>, %i: index, %f: f32) {
  memref.copy %m, %n : memref<?xf32> to memref<?xf32, 1>
  %a = memref.reshape %m(%s) : (memref<?xf32>, memref<2xi64>) -> memref<?x?xf32>
  %c = memref.reshape %m(%d) : (memref<?xf32>, memref<?xindex>) -> memref<*xf32>
  %v = memref.view %b[%i][%i] : memref<64xi8> to memref<3x?x4xf32>
  %x = memref.atomic_rmw maxnumf %f, %m[%i] : (f32, memref<?xf32>) -> f32
  %p, %o, %z, %t = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index
  memref.prefetch %m[%i], write, locality<2>, data : memref<?xf32>
  %q:2 = memref.distinct_objects %m, %s : memref<?xf32>, memref<2xi64>
  %k = memref.alloca_scope -> f32 { memref.alloca_scope.return %f : f32 }
  return
}
