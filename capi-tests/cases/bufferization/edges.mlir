// ARGS: --canonicalize
// UPSTREAM: different, it loses the memory space of an alloc_tensor
func.func @keeps_memory_space() -> tensor<?xf32> {
  %four = arith.constant 4 : index
  %t = bufferization.alloc_tensor(%four) {memory_space = 1} : tensor<?xf32>
  return %t : tensor<?xf32>
}
