// ARGS: --canonicalize
// UPSTREAM: same
// Indices that are taken apart and put together again.

func.func @apply_undoes_delinearize(%x: index, %y: index) -> (index, index, index) {
  %d:3 = affine.delinearize_index %x into (2, 3, 5) : index, index, index
  %whole = affine.apply affine_map<()[a, b, c] -> (a * 15 + b * 5 + c)>()[%d#0, %d#1, %d#2]
  %inside = affine.apply affine_map<()[a, b, c, y] -> ((a * 15 + y + b * 5 + c) floordiv 4)>()[%d#0, %d#1, %d#2, %y]
  %wrong_stride = affine.apply affine_map<()[a, b, c] -> (a * 16 + b * 5 + c)>()[%d#0, %d#1, %d#2]
  return %whole, %inside, %wrong_stride : index, index, index
}

func.func @apply_lacks_a_digit(%x: index, %n: index) -> (index, index) {
  %d:3 = affine.delinearize_index %x into (3, 5) : index, index, index
  %0 = affine.apply affine_map<()[b, c] -> (b * 5 + c)>()[%d#1, %d#2]
  %e:2 = affine.delinearize_index %x into (%n) : index, index
  %1 = affine.apply affine_map<()[a, b] -> (a * 5 + b)>()[%e#0, %e#1]
  return %0, %1 : index, index
}

func.func @digits_of_an_induction_variable(%m: memref<24xf32>, %v: f32) {
  affine.for %i = 0 to 24 {
    %d:2 = affine.delinearize_index %i into (4, 6) : index, index
    %0 = affine.apply affine_map<(a, b) -> (a * 6 + b)>(%d#0, %d#1)
    memref.store %v, %m[%0] : memref<24xf32>
  }
  return
}

func.func @common_tail(%a: index, %b: index, %c: index, %n: index) -> (index, index, index) {
  %0 = affine.linearize_index disjoint [%a, %b, %c] by (4, 6, %n) : index
  %d:3 = affine.delinearize_index %0 into (8, 3, %n) : index, index, index
  return %d#0, %d#1, %d#2 : index, index, index
}

func.func @leading_zero(%a: index, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = affine.linearize_index [%c0, %a, %b] by (2, 3, 5) : index
  return %0 : index
}

func.func @part_with_dynamic_sizes(%x: index, %y: index, %m: index, %n: index) -> index {
  %d:2 = affine.delinearize_index %x into (%m, %n) : index, index
  %0 = affine.linearize_index [%y, %d#0, %d#1] by (7, %m, %n) : index
  return %0 : index
}

func.func @empty_loops(%a: i32, %b: i32, %n: index) -> (i32, i32, i32, i32) {
  %kept = affine.for %i = 0 to %n iter_args(%x = %a) -> i32 {
    affine.yield %x : i32
  }
  %outer = affine.for %i = 0 to 9 iter_args(%x = %a) -> i32 {
    affine.yield %b : i32
  }
  %swapped:2 = affine.for %i = 0 to 1 iter_args(%x = %a, %y = %b) -> (i32, i32) {
    affine.yield %y, %x : i32, i32
  }
  return %kept, %outer, %swapped#0, %swapped#1 : i32, i32, i32, i32
}

func.func @constant_sizes(%x: index) -> (index, index, index) {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %d:2 = affine.delinearize_index %x into (%c2, %c5) : index, index
  %0 = affine.linearize_index [%c2, %c2] by (3, %c5) : index
  return %d#0, %d#1, %0 : index, index, index
}
