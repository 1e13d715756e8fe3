// ARGS: --canonicalize
// UPSTREAM: different, it makes invalid IR
// Where MLIR 22 gives wrong or invalid IR: see docs/compatibility.md.
func.func @contradicting_casts(%m: memref<4xi8>) -> memref<5xi8> {
  %a = memref.cast %m : memref<4xi8> to memref<?xi8>
  %b = memref.cast %a : memref<?xi8> to memref<5xi8>
  return %b : memref<5xi8>
}

func.func @another_stride(%m: memref<4xi8, strided<[?]>>, %s: index) -> memref<4xi8, strided<[?]>> {
  %a = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%s] : memref<4xi8, strided<[?]>> to memref<4xi8, strided<[?]>>
  return %a : memref<4xi8, strided<[?]>>
}

func.func @negative_offset(%m: memref<4xi8>) -> memref<i8, strided<[], offset: ?>> {
  %minus = arith.constant -1 : index
  %a = memref.reinterpret_cast %m to offset: [%minus], sizes: [], strides: [] : memref<4xi8> to memref<i8, strided<[], offset: ?>>
  return %a : memref<i8, strided<[], offset: ?>>
}
