// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
func.func @all(%t: tensor<?xf32> {bufferization.buffer_layout = affine_map<(d0) -> (d0)>}, %n: index, %c: i1) -> i1 {
  %new = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 1} : tensor<?xf32>
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %full = bufferization.materialize_in_destination %copy in %new : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %m = bufferization.to_buffer %full read_only : tensor<?xf32> to memref<?xf32>
  %own = bufferization.clone %m {bufferization.manual_deallocation} : memref<?xf32> to memref<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %own : (tensor<?xf32>, memref<?xf32>) -> ()
  %back = bufferization.to_tensor %own restrict writable : memref<?xf32> to tensor<?xf32>
  bufferization.dealloc_tensor %back : tensor<?xf32>
  %kept = bufferization.dealloc (%own : memref<?xf32>) if (%c) retain (%m : memref<?xf32>)
  return %kept : i1
}
