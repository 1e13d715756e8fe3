// ARGS: --canonicalize --allow-unregistered-dialect
// UPSTREAM: same
func.func @round_trips(%m: memref<?xf32, strided<[1], offset: 3>>, %i: index)
    -> (memref<?xf32, strided<[1], offset: ?>>, memref<?xf32>, index) {
  %t = bufferization.to_tensor %m : memref<?xf32, strided<[1], offset: 3>> to tensor<?xf32>
  %cast = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %copied = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %size = tensor.dim %t, %i : tensor<?xf32>
  return %cast, %copied, %size : memref<?xf32, strided<[1], offset: ?>>, memref<?xf32>, index
}

func.func @sizes(%n: index) -> (tensor<?x?xf32>, index, f32) {
  %one = arith.constant 1 : index
  %t = bufferization.alloc_tensor(%one, %n) : tensor<?x?xf32>
  %size = tensor.dim %t, %one : tensor<?x?xf32>
  %m = bufferization.to_buffer %t read_only : tensor<?x?xf32> to memref<?x?xf32>
  %x = memref.load %m[%n, %one] : memref<?x?xf32>
  return %t, %size, %x : tensor<?x?xf32>, index, f32
}

func.func @clone(%m: memref<4xf32>) {
  %own = bufferization.clone %m : memref<4xf32> to memref<?xf32>
  "test.use"(%own) : (memref<?xf32>) -> ()
  memref.dealloc %own : memref<?xf32>
  return
}

func.func @dealloc(%m: memref<4xf32>, %n: memref<4xf32>, %a: i1, %b: i1) -> (i1, i1, i1) {
  %false = arith.constant false
  %unused = memref.alloc() : memref<4xf32>
  %r:2 = bufferization.dealloc (%m, %m, %unused : memref<4xf32>, memref<4xf32>, memref<4xf32>) if (%a, %b, %a)
      retain (%n, %n : memref<4xf32>, memref<4xf32>)
  %none = bufferization.dealloc (%n : memref<4xf32>) if (%false) retain (%m : memref<4xf32>)
  return %r#0, %r#1, %none : i1, i1, i1
}
