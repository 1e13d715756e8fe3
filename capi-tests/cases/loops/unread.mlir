// Unrolling needs no care for what nothing reads, or for bounds that cannot be negative.
// ARGS: --assume-like-mlir '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))'
// ARGS: --assume-like-mlir '--pass-pipeline=builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))'
// ARGS: --assume-like-mlir --affine-loop-tile=cache-size=1
// UPSTREAM: same
func.func private @log(index)

func.func @unread_sum(%start: index) {
  %sum = affine.for %i = 0 to 9 iter_args(%s = %start) -> index {
    %t = arith.addi %s, %i : index
    affine.yield %t : index
  }
  return
}

func.func @unchanged_value(%start: index) -> index {
  %same = affine.for %i = 0 to 8 iter_args(%s = %start) -> index {
    func.call @log(%s) : (index) -> ()
    affine.yield %s : index
  }
  return %same : index
}

func.func @unread_induction(%start: index) {
  func.call @log(%start) : (index) -> ()
  %last = affine.for %i = 0 to 8 iter_args(%s = %start) -> index {
    func.call @log(%i) : (index) -> ()
    affine.yield %i : index
  }
  return
}

func.func @quotient_of_sizes(%a: index, %b: index) {
  affine.for %i = 0 to affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%a, %b] {
    func.call @log(%i) : (index) -> ()
  }
  return
}

func.func @layout_has_no_footprint(%m: memref<4096xf32, strided<[2]>>, %x: f32) {
  affine.for %i = 0 to 4096 {
    affine.store %x, %m[%i] : memref<4096xf32, strided<[2]>>
  }
  return
}
