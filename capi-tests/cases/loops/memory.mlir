// ARGS: --assume-like-mlir --affine-scalrep
// ARGS: --assume-like-mlir --affine-loop-invariant-code-motion
// UPSTREAM: same
func.func private @opaque()
func.func @through_a_buffer(%out: memref<8xf32>, %x: f32, %y: f32) {
  %t = memref.alloc() : memref<9xf32>
  affine.for %i = 0 to 8 {
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    affine.store %y, %t[%next] : memref<9xf32>
    affine.store %x, %t[%i + 1] : memref<9xf32>
    affine.store %y, %t[%i] : memref<9xf32>
    %v = affine.load %t[%next] : memref<9xf32>
    %w = arith.mulf %x, %y : f32
    %s = arith.addf %v, %w : f32
    affine.store %s, %out[%i] : memref<8xf32>
  }
  memref.dealloc %t : memref<9xf32>
  return
}
func.func @carried(%a: memref<16xf32>, %x: f32) {
  affine.store %x, %a[0] : memref<16xf32>
  affine.store %x, %a[15] : memref<16xf32>
  affine.for %i = 0 to 8 {
    %first = affine.load %a[0] : memref<16xf32>
    %last = affine.load %a[15] : memref<16xf32>
    %s = arith.addf %first, %last : f32
    affine.if affine_set<(d0) : (d0 mod 2 == 0)>(%i) {
      affine.store %s, %a[%i * 2] : memref<16xf32>
    }
  }
  return
}
func.func @repeated(%a: memref<16xf32>, %b: memref<16xf32>) -> (f32, f32, f32, f32) {
  %0 = affine.load %a[1] : memref<16xf32>
  %1 = affine.load %a[1] : memref<16xf32>
  affine.store %1, %b[2] : memref<16xf32>
  %2 = affine.load %a[1] : memref<16xf32>
  call @opaque() : () -> ()
  %3 = affine.load %a[1] : memref<16xf32>
  affine.parallel (%i) = (0) to (4) {
    affine.for %j = 0 to 4 {
      %v = affine.load %a[%i] : memref<16xf32>
      affine.store %v, %b[%i] : memref<16xf32>
    }
  }
  return %0, %1, %2, %3 : f32, f32, f32, f32
}
