// Loop passes go ahead where nothing can tell the difference.
// ARGS: --assume-like-mlir --affine-loop-tile=tile-size=8
// ARGS: --assume-like-mlir --affine-loop-tile=cache-size=0
// ARGS: --assume-like-mlir --affine-loop-invariant-code-motion
// ARGS: --assume-like-mlir --scf-for-to-while
// UPSTREAM: same
func.func private @log(index, index)

func.func @rows_fit_in_one_tile() {
  affine.for %i = 0 to 20 {
    affine.for %j = 0 to 6 {
      func.call @log(%i, %j) : (index, index) -> ()
    }
  }
  return
}

func.func @plain_accesses_and_a_hint(%m: memref<32x32xi32>) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      affine.prefetch %m[%i, 0], write, locality<1>, data : memref<32x32xi32>
      %old = memref.load %m[%i, %j] : memref<32x32xi32>
      %new = arith.addi %old, %old : i32
      memref.store %new, %m[%i, %j] : memref<32x32xi32>
    }
  }
  return
}

// MLIR refuses a distance that is negative and varies, whatever the tiles.
func.func @one_value_everywhere(%m: memref<64xi32>, %value: i32) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      affine.store %value, %m[%i + %j] : memref<64xi32>
    }
  }
  return
}

func.func @one_value_again(%m: memref<32xi32>, %value: i32) {
  affine.for %i = 0 to 32 {
    affine.for %j = 0 to 32 {
      affine.store %value, %m[0] : memref<32xi32>
    }
  }
  return
}

func.func @load_in_bounds(%from: memref<4xi32>, %to: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %last = affine.load %from[3] : memref<4xi32>
    affine.store %last, %to[%i] : memref<?xi32>
  }
  return
}

func.func @unsigned_loop(%low: index, %high: index, %step: index) {
  scf.for unsigned %i = %low to %high step %step {
    func.call @log(%i, %i) : (index, index) -> ()
  }
  return
}
