// ARGS: --convert-bufferization-to-memref --expand-realloc
// UPSTREAM: same
func.func @one(%a: memref<2xf32>, %c: i1, %r: memref<1xf32>, %s: memref<2xf32>) -> (i1, i1) {
  %0:2 = bufferization.dealloc (%a : memref<2xf32>) if (%c) retain (%r, %s : memref<1xf32>, memref<2xf32>)
  bufferization.dealloc (%a : memref<2xf32>) if (%c)
  return %0#0, %0#1 : i1, i1
}
func.func @resize(%a: memref<?xf32>, %n: index, %b: memref<2xf32>) -> (memref<?xf32>, memref<4xf32>) {
 %0 = memref.realloc %a(%n) {alignment = 8} : memref<?xf32> to memref<?xf32>
 %1 = memref.realloc %b : memref<2xf32> to memref<4xf32>
 return %0, %1 : memref<?xf32>, memref<4xf32>
}
func.func @clone_unranked(%a: memref<*xf32>) -> memref<*xf32> { %0 = bufferization.clone %a : memref<*xf32> to memref<*xf32>
return %0 : memref<*xf32> }
