// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
func.func @loops(%n: index, %zero: f32, %m: memref<?xf32>) -> (f32, f32) {
  %sum = affine.for %i = max affine_map<()[s0] -> (0, s0 - 8)>()[%n] to %n step 2 iter_args(%a = %zero) -> f32 {
    %x = affine.if affine_set<(d0)[s0] : (s0 - d0 >= 0)>(%i)[%n] -> f32 {
      %v = affine.load %m[%i floordiv 2 + symbol(%n)] : memref<?xf32>
      affine.yield %v : f32
    } else {
      affine.yield %a : f32
    }
    affine.yield %x : f32
  } {unroll}
  %all = affine.parallel (%i, %j) = (max(0, %n), symbol(%n)) to (64, min(%n * 2, 9)) step (4, 1) reduce ("addf") -> f32 {
    affine.yield %sum : f32
  }
  return %sum, %all : f32, f32
}

func.func @memory(%n: index, %m: memref<64xf32>, %near: memref<8xf32, 1>, %tag: memref<1xi32>) {
  affine.for %i = 0 to 8 {
    affine.prefetch %m[%i + 8], write, locality<2>, data : memref<64xf32>
    %v = affine.vector_load %m[%i * 8] : memref<64xf32>, vector<8xf32>
    affine.vector_store %v, %near[0] : memref<8xf32, 1>, vector<8xf32>
    affine.dma_start %m[%i], %near[0], %tag[0], %n, %n, %n : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
  }
  return
}

func.func @indices(%x: index, %n: index) -> index {
  %d:3 = affine.delinearize_index %x into (%n, 4) : index, index, index
  %a = affine.linearize_index disjoint [%d#2, %d#1] by (4, %n) : index
  %b = affine.linearize_index [%d#0, %a] by (7) : index
  %c = affine.max affine_map<(d0)[s0] -> (d0, s0 mod 3)>(%a)[%b]
  return %c : index
}
