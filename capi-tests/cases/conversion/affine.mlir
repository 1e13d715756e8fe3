// ARGS: --lower-affine
// UPSTREAM: same
func.func @indices(%i: index, %n: index) -> (index, index, index, index, index, index) {
  %c2 = index.constant 2
  %c4 = index.add %c2, %c2
  %same = affine.apply affine_map<(d0) -> (d0)>(%i)
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 3 + d0 mod 4 + s0 floordiv 2)>(%same)[%n]
  %1 = affine.min affine_map<(d0)[s0] -> (d0, s0, 7)>(%0)[%n]
  %2 = affine.max affine_map<()[s0] -> (s0, 7)>()[%c4]
  %3:4 = affine.delinearize_index %i into (%n, 3, %n) : index, index, index, index
  %4 = affine.linearize_index disjoint [%3#1, %3#2, %3#0] by (2, %n, 5) : index
  return %0, %1, %2, %3#3, %4, %same : index, index, index, index, index, index
}
func.func @control(%a: memref<?x8xf32>, %n: index, %x: f32) -> (f32, f32, i32) {
  %sum = affine.for %i = max affine_map<()[s0] -> (0, s0 - 8)>()[%n] to %n step 2 iter_args(%s = %x) -> f32 {
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%next) {
      %flat = affine.linearize_index [%j, %i, %n] by (4, 4) : index
      affine.prefetch %a[%flat, 0], read, locality<3>, data : memref<?x8xf32>
      %v = affine.vector_load %a[%i, %j] : memref<?x8xf32>, vector<2xf32>
      affine.vector_store %v, %a[%next, %j] : memref<?x8xf32>, vector<2xf32>
    }
    %t = affine.if affine_set<(d0)[s0] : (d0 - 2 >= 0, s0 - d0 == 0)>(%next)[%n] -> f32 {
      %v = affine.load %a[%i, 1] : memref<?x8xf32>
      affine.yield %v : f32
    } else {
      affine.store %s, %a[%i, 1] : memref<?x8xf32>
      affine.yield %s : f32
    }
    affine.yield %t : f32
  }
  %r:2 = affine.parallel (%i, %j) = (0, max(1, symbol(%n))) to (symbol(%n), 8) step (1, 2) reduce ("maximumf", "muli") -> (f32, i32) {
    %v = affine.load %a[%i, %j] : memref<?x8xf32>
    %w = arith.fptosi %v : f32 to i32
    affine.yield %v, %w : f32, i32
  }
  return %sum, %r#0, %r#1 : f32, f32, i32
}
func.func @transfer(%a: memref<8xf32>, %b: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index) {
  affine.dma_start %a[%i + 1], %b[%i], %tag[0], %i, %i, %i : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %i : memref<1xi32>
  return
}
