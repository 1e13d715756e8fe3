// The nearest neighbours of the cases in legality.mlir that must stay as they are.
// ARGS: --affine-loop-tile=tile-size=8 --verify-diagnostics
// ARGS: --affine-loop-invariant-code-motion
// UPSTREAM: different, it tiles these nests against their dependences
func.func private @log(index, index)

func.func @rows_span_two_tiles() {
  // expected-remark @+1 {{not tiled}}
  affine.for %i = 0 to 20 {
    affine.for %j = 0 to 9 {
      func.call @log(%i, %j) : (index, index) -> ()
    }
  }
  return
}

func.func @plain_transposition(%m: memref<32x32xi32>) {
  // expected-remark @+1 {{not tiled}}
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      %old = memref.load %m[%i, %j] : memref<32x32xi32>
      memref.store %old, %m[%j, %i] : memref<32x32xi32>
    }
  }
  return
}

func.func @last_store_counts(%m: memref<64xindex>) {
  // expected-remark @+1 {{not tiled}}
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      affine.store %i, %m[%i + %j] : memref<64xindex>
    }
  }
  return
}

func.func @load_may_be_outside(%from: memref<?xi32>, %to: memref<?xi32>, %n: index) {
  %end = affine.for %i = 0 to %n iter_args(%k = %n) -> index {
    %last = affine.load %from[3] : memref<?xi32>
    affine.store %last, %to[%i] : memref<?xi32>
    affine.yield %k : index
  }
  return
}
