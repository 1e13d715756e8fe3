// ARGS: --canonicalize
// UPSTREAM: same
func.func private @step(tensor<?xf32>) -> tensor<?xf32>

func.func @elements(%x: i32, %y: i32, %n: index, %t: tensor<3xi32>) -> (i32, i32, index, index, tensor<2xi32>, tensor<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %table = arith.constant dense<[[2, 3], [5, 7]]> : tensor<2x2xi32>
  %a = tensor.extract %table[%c1, %c0] : tensor<2x2xi32>
  %pair = tensor.from_elements %x, %y : tensor<2xi32>
  %b = tensor.extract %pair[%c1] : tensor<2xi32>
  %squares = tensor.generate %n {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %c = tensor.extract %squares[%n] : tensor<?xindex>
  %wide = arith.index_cast %t : tensor<3xi32> to tensor<3xindex>
  %d = tensor.extract %wide[%n] : tensor<3xindex>
  %e = tensor.from_elements %a, %nine : tensor<2xi32>
  %f = tensor.splat %nine : tensor<2x2xi32>
  return %a, %b, %c, %d, %e, %f : i32, i32, index, index, tensor<2xi32>, tensor<2x2xi32>
}

func.func @sizes(%n: index, %x: f32, %t: tensor<?x?xf32>, %u: tensor<2x3xf32>) -> (tensor<?x?xf32>, index, index, tensor<?x?xf32>) {
  %c1 = arith.constant 1 : index
  %e = tensor.empty(%c1, %n) : tensor<?x?xf32>
  %a = tensor.dim %e, %c1 : tensor<?x?xf32>
  %i = tensor.insert %x into %t[%n, %n] : tensor<?x?xf32>
  %b = tensor.dim %i, %c1 : tensor<?x?xf32>
  %c = tensor.concat dim(0) %t, %u : (tensor<?x?xf32>, tensor<2x3xf32>) -> tensor<?x?xf32>
  return %e, %a, %b, %c : tensor<?x?xf32>, index, index, tensor<?x?xf32>
}

func.func @casts(%t: tensor<?x?xi8>) -> (tensor<2x3xi8>, tensor<?x3xi8>) {
  %checked = tensor.cast %t : tensor<?x?xi8> to tensor<2x?xi8>
  %merged = tensor.cast %checked : tensor<2x?xi8> to tensor<2x3xi8>
  %kept = tensor.cast %checked : tensor<2x?xi8> to tensor<?x3xi8>
  return %merged, %kept : tensor<2x3xi8>, tensor<?x3xi8>
}

func.func @slices(%t: tensor<6x10xf32>, %row: tensor<?xf32>, %i: index) -> (tensor<?xf32>, tensor<?xf32>, tensor<6x10xf32>, tensor<6x10xf32>) {
  %c3 = arith.constant 3 : index
  %a = tensor.extract_slice %t[%c3, 1] [1, %c3] [1, %c3] : tensor<6x10xf32> to tensor<?xf32>
  %put = tensor.insert_slice %row into %t[%i, 0] [1, %i] [1, 1] : tensor<?xf32> into tensor<6x10xf32>
  %b = tensor.extract_slice %put[%i, 0] [1, %i] [1, 1] : tensor<6x10xf32> to tensor<?xf32>
  %own = tensor.extract_slice %t[%i, 0] [2, 2] [1, 1] : tensor<6x10xf32> to tensor<2x2xf32>
  %c = tensor.insert_slice %own into %t[%i, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<6x10xf32>
  %d = tensor.insert_slice %row into %t[%i, 0] [1, %c3] [1, 1] : tensor<?xf32> into tensor<6x10xf32>
  return %a, %b, %c, %d : tensor<?xf32>, tensor<?xf32>, tensor<6x10xf32>, tensor<6x10xf32>
}

func.func @reshapes(%t: tensor<2x3x?xi8>, %n: index) -> (tensor<6x?xi8>, tensor<2x3x?x7xi8>) {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x?xi8> into tensor<?xi8>
  %a = tensor.expand_shape %flat [[0, 1]] output_shape [6, %n] : tensor<?xi8> into tensor<6x?xi8>
  %wide = tensor.expand_shape %t [[0], [1], [2, 3, 4]] output_shape [2, 3, %n, 5, 7] : tensor<2x3x?xi8> into tensor<2x3x?x5x7xi8>
  %b = tensor.collapse_shape %wide [[0], [1], [2, 3], [4]] : tensor<2x3x?x5x7xi8> into tensor<2x3x?x7xi8>
  return %a, %b : tensor<6x?xi8>, tensor<2x3x?x7xi8>
}

func.func @pads(%t: tensor<5xf32>, %x: f32) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = tensor.pad %t low[%c0] high[%c0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<5xf32> to tensor<?xf32>
  %vague = tensor.cast %t : tensor<5xf32> to tensor<?xf32>
  %b = tensor.pad %vague low[%c2] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %a, %b : tensor<?xf32>, tensor<?xf32>
}

func.func @loops(%t: tensor<8xf32>, %one: tensor<1xf32>, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %c1 = arith.constant 1 : index
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %a = scf.for %i = %c1 to %n step %c1 iter_args(%now = %vague) -> tensor<?xf32> {
    %next = func.call @step(%now) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %b = scf.forall (%i) in (8) shared_outs(%out = %vague) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %a, %b : tensor<?xf32>, tensor<?xf32>
}

func.func @two_pads(%t: tensor<5x3xf32>, %x: f32, %n: index) -> tensor<?x9xf32> {
  %a = tensor.pad %t low[%n, 1] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<5x3xf32> to tensor<?x4xf32>
  %b = tensor.pad %a low[3, 1] high[0, 4] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x4xf32> to tensor<?x9xf32>
  return %b : tensor<?x9xf32>
}
