// ARGS: --canonicalize
// UPSTREAM: different, it makes invalid IR

// The casts hide sizes that disagree, which is an error only if the op runs.
func.func @hidden_sizes(%a: tensor<2xf32>, %b: tensor<3xf32>, %m: memref<2xf32>, %n: memref<3xf32>) -> tensor<?xf32> {
  %x = memref.cast %m : memref<2xf32> to memref<?xf32>
  %y = memref.cast %n : memref<3xf32> to memref<?xf32>
  linalg.exp ins(%x : memref<?xf32>) outs(%y : memref<?xf32>)
  %c = tensor.cast %a : tensor<2xf32> to tensor<?xf32>
  %d = tensor.cast %b : tensor<3xf32> to tensor<?xf32>
  %r = linalg.exp ins(%c : tensor<?xf32>) outs(%d : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @zero_tile(%a: tensor<?x?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %one = arith.constant 1 : index
  %zero = arith.subi %one, %one : index
  scf.parallel (%i) = (%zero) to (%one) step (%zero) { vector.print %i : index }
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [%zero] into %b : tensor<?x?xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// No map multiplies two dimensions.
func.func @square(%n: index, %k: index) {
  scf.forall (%i) in (%n) {
    %a = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%k]
    %b = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%a]
    vector.print %b : index
  }
  affine.for %i = 1 to 9 {
    %c = affine.min affine_map<()[s0, s1] -> (s0 * s1, 7 floordiv s0)>()[%i, %i]
    %d = affine.min affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%i]
    vector.print %c : index
    vector.print %d : index
  }
  return
}

func.func @hidden_overflow(%a: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = tensor.pad %c low[9223372036854775807] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @negative_size(%x: index, %y: index) -> index {
  %d:3 = affine.delinearize_index %x into (3, 4, 8) : index, index, index
  %r = affine.linearize_index [%d#0, %d#1, %y] by (-1, 4, 16) : index
  return %r : index
}
