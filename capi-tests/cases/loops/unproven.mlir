// ARGS: --split-input-file --allow-unregistered-dialect --mlir-print-local-scope --affine-loop-invariant-code-motion --affine-loop-tile=tile-size=4 --scf-for-loop-range-folding --cse
// UPSTREAM: different, it takes these facts for granted
// Without --assume-like-mlir, passes prove what they need, test it at run time, or do without.

// Only the written buffer is compared with the others. The range of the second runs backward from its offset.
func.func @guarded(%a: memref<8x8xf32>, %b: memref<?x8xf32, strided<[-8, ?], offset: ?>>, %c: memref<8x8xf32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%j, %i] : memref<8x8xf32>
      %y = affine.load %b[%i, %j] : memref<?x8xf32, strided<[-8, ?], offset: ?>>
      %z = arith.addf %x, %y : f32
      affine.store %z, %c[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

// -----

// Each load leaves its loop, but for those from %c.
memref.global @g : memref<i32>
memref.global @h : memref<i32>
func.func @proofs(%a: memref<i32>, %b: memref<i32>, %alone: memref<i32> {llvm.noalias}, %c: memref<i32>) {
  %g = memref.get_global @g : memref<i32>
  %h = memref.get_global @h : memref<i32>
  %new = memref.alloca() : memref<i32>
  %first, %second = memref.distinct_objects %a, %b : memref<i32>, memref<i32>
  affine.for %i = 0 to 4 {
    %from_second = affine.load %second[] : memref<i32>
    %from_alone = affine.load %alone[] : memref<i32>
    %from_new = affine.load %new[] : memref<i32>
    %from_other = affine.load %c[] : memref<i32>
    %0 = arith.addi %from_second, %from_alone : i32
    %1 = arith.addi %from_new, %from_other : i32
    %2 = arith.addi %0, %1 : i32
    affine.store %2, %first[] : memref<i32>
  }
  affine.for %i = 0 to 4 {
    %from_global = affine.load %h[] : memref<i32>
    %from_argument = affine.load %c[] : memref<i32>
    %0 = arith.addi %from_global, %from_argument : i32
    affine.store %0, %g[] : memref<i32>
  }
  return
}

// -----

// An unregistered op may write, and may end the program before the division.
func.func @unknown(%a: memref<i32>, %x: i32) {
  affine.for %i = 0 to 4 {
    "my.op"() : () -> ()
    %0 = affine.load %a[] : memref<i32>
    %1 = arith.divsi %x, %x : i32
    "my.use"(%0, %1) : (i32, i32) -> ()
  }
  return
}

// -----

// Addresses in different memory spaces cannot be compared, so the nest stays.
func.func @spaces(%a: memref<8x8xf32, 1>, %b: memref<8x8xf32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %a[%j, %i] : memref<8x8xf32, 1>
      affine.store %x, %b[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

// -----

// The bound of the first loop can be scaled, since it comes from 32 bits. That of the second could wrap around.
func.func @ranges(%narrow: i32, %wide: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = arith.index_cast %narrow : i32 to index
  scf.for %i = %c0 to %n step %c1 {
    %0 = arith.muli %i, %c4 : index
    vector.print %0 : index
  }
  scf.for %i = %c0 to %wide step %c1 {
    %0 = arith.muli %i, %c4 : index
    vector.print %0 : index
  }
  return
}
