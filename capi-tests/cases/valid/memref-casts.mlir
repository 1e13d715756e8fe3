// ARGS: --convert-arith-to-llvm
// UPSTREAM: different, it makes invalid IR
// A cast of the elements does not move a buffer to another memory space.
func.func @f(%a: memref<?xi16, 1>, %b: memref<?xi64, 1>) -> (memref<?xbf16>, memref<?xindex>) {
  %floats = arith.bitcast %a : memref<?xi16, 1> to memref<?xbf16>
  %indices = arith.index_cast %b : memref<?xi64, 1> to memref<?xindex>
  return %floats, %indices : memref<?xbf16>, memref<?xindex>
}
