// ARGS: --assume-like-mlir '--affine-loop-tile=tile-sizes=8 separate'
// ARGS: --assume-like-mlir --affine-loop-tile=cache-size=1
// ARGS: --assume-like-mlir --affine-loop-tile=tile-size=16 --affine-loop-normalize=promote-single-iter
// UPSTREAM: same
func.func @forward_dependence(%a: memref<64x64xf32>) {
  affine.for %i = 1 to 61 {
    affine.for %j = 1 to 13 {
      %x = affine.load %a[%i - 1, %j - 1] : memref<64x64xf32>
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}
func.func @even_and_odd(%a: memref<?x?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 40 step 2 {
      %x = affine.load %a[%i * 2 + 1, %j floordiv 2] : memref<?x?xf32>
      affine.store %x, %a[%i * 4, %j] : memref<?x?xf32>
    }
  }
  return
}
func.func @triangle(%a: memref<8x8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to 8 {
      affine.store %x, %a[%i, %j] : memref<8x8xf32>
    }
  }
  affine.parallel (%i, %j) = (1, 0) to (8, 8) step (2, 3) {
    affine.store %x, %a[%i, %j] : memref<8x8xf32>
  }
  return
}
