// ARGS: --split-input-file --mlir-print-local-scope --linalg-tile=tile-sizes=2,2 --cse
// UPSTREAM: different, it has no pass linalg-tile
// Tiles of buffers that may overlap stand under a run-time test.

func.func @arguments(%a: memref<4x4xf32>, %b: memref<4x4xf32>) {
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%b : memref<4x4xf32>) permutation = [1, 0]
  return
}

// -----

// No test is needed for a fresh buffer, for an update in place, or where the tiles keep the order.
func.func @proved(%a: memref<4x4xf32>, %row: memref<4xf32>, %other: memref<4xf32>) {
  %new = memref.alloca() : memref<4x4xf32>
  linalg.add ins(%a, %new : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  linalg.copy ins(%row : memref<4xf32>) outs(%other : memref<4xf32>)
  return
}

// -----

// Tiles would change the order of what it prints.
func.func @prints(%a: memref<4x4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<4x4xf32>) {
  ^bb0(%in: f32):
    vector.print %in : f32
    linalg.yield
  }
  return
}
