// ARGS: --expand-strided-metadata --expand-realloc
// UPSTREAM: different, it makes invalid IR
func.func @before_the_start() -> memref<2xi8, strided<[1], offset: ?>> {
  %m = memref.alloc() : memref<4xi8>
  %start = arith.constant -1 : index
  %v = memref.subview %m[%start] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
  return %v : memref<2xi8, strided<[1], offset: ?>>
}

func.func @shrink(%m: memref<2xi8>) -> memref<1xi8> {
  %r = memref.realloc %m : memref<2xi8> to memref<1xi8>
  return %r : memref<1xi8>
}
