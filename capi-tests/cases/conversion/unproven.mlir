// ARGS: --finalize-memref-to-llvm --canonicalize
// UPSTREAM: different, it promises LLVM separate storage and addresses that do not wrap
// LLVM hears of separate storage only where the memrefs cannot be parts of one allocation.

func.func @arguments(%a: memref<f32>, %b: memref<f32>) -> (memref<f32>, memref<f32>) {
  %0:2 = memref.distinct_objects %a, %b : memref<f32>, memref<f32>
  return %0#0, %0#1 : memref<f32>, memref<f32>
}

func.func @noalias(%a: memref<f32> {llvm.noalias}, %b: memref<f32>) -> (memref<f32>, memref<f32>) {
  %0:2 = memref.distinct_objects %a, %b : memref<f32>, memref<f32>
  return %0#0, %0#1 : memref<f32>, memref<f32>
}

// Nor does it hear that an address rises with its index, where the stride may be negative.
func.func @backward(%a: memref<4xf32, strided<[?]>>, %i: index) -> f32 {
  %0 = memref.load %a[%i] : memref<4xf32, strided<[?]>>
  return %0 : f32
}
