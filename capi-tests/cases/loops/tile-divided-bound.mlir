// ARGS: '--affine-loop-tile=tile-size=8 separate' --mlir-print-local-scope
// UPSTREAM: different, it does not separate the full tiles

// A tile is full if it ends at the quotient or before it.
func.func @third(%a: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to affine_map<()[s0] -> (s0 floordiv 3)>()[%n] {
    affine.store %x, %a[%i] : memref<?xf32>
  }
  return
}
