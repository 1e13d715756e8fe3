// ARGS: --canonicalize
// UPSTREAM: same
// Reshapes, and casts that meet other ops.

func.func @reshape_of_splat(%shape: tensor<2xindex>) -> tensor<2x3xi32> {
  %splat = arith.constant dense<7> : tensor<6xi32>
  %0 = tensor.reshape %splat(%shape) : (tensor<6xi32>, tensor<2xindex>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

func.func @reshape_of_reshape(%x: tensor<?xf32>, %a: tensor<2xindex>, %b: tensor<3xindex>) -> tensor<?x?x?xf32> {
  %0 = tensor.reshape %x(%a) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %1 = tensor.reshape %0(%b) : (tensor<?x?xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  return %1 : tensor<?x?x?xf32>
}

func.func @reshape_to_own_shape(%row: tensor<?xf32>, %length: tensor<1xindex>, %x: tensor<4x?xf32>, %any: tensor<2xindex>)
    -> (tensor<?xf32>, tensor<4x?xf32>, tensor<4x?xf32>, tensor<4x?xf32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %width = tensor.dim %x, %c1 : tensor<4x?xf32>
  %other = tensor.dim %row, %c0 : tensor<?xf32>
  %own = tensor.from_elements %c4, %width : tensor<2xindex>
  %foreign = tensor.from_elements %c4, %other : tensor<2xindex>
  %0 = tensor.reshape %row(%length) : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
  %1 = tensor.reshape %x(%own) : (tensor<4x?xf32>, tensor<2xindex>) -> tensor<4x?xf32>
  %2 = tensor.reshape %x(%foreign) : (tensor<4x?xf32>, tensor<2xindex>) -> tensor<4x?xf32>
  %3 = tensor.reshape %x(%any) : (tensor<4x?xf32>, tensor<2xindex>) -> tensor<4x?xf32>
  return %0, %1, %2, %3 : tensor<?xf32>, tensor<4x?xf32>, tensor<4x?xf32>, tensor<4x?xf32>
}

func.func @expand_of_cast(%x: tensor<12x?xf32>, %n: index) -> tensor<?x?x?xf32> {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %0 = tensor.cast %x : tensor<12x?xf32> to tensor<?x?xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%c3, %c4, %n] : tensor<?x?xf32> into tensor<?x?x?xf32>
  return %1 : tensor<?x?x?xf32>
}

func.func @cast_of_empty(%a: index, %b: index) -> tensor<4x?xf32> {
  %0 = tensor.empty(%a, %b) : tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<4x?xf32>
  return %1 : tensor<4x?xf32>
}

func.func @cast_of_slice(%x: tensor<8x8x8xf32>, %a: index, %b: index) -> tensor<?x4xf32> {
  %0 = tensor.extract_slice %x[0, 1, 2] [1, %a, %b] [1, 1, 1] : tensor<8x8x8xf32> to tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

func.func @insert_of_casts(%part: tensor<2x?xf32>, %whole: tensor<8x8xf32>, %a: index, %b: index)
    -> (tensor<?x?xf32>, tensor<8x8xf32>) {
  %0 = tensor.cast %part : tensor<2x?xf32> to tensor<?x?xf32>
  %1 = tensor.cast %whole : tensor<8x8xf32> to tensor<?x?xf32>
  %2 = tensor.insert_slice %0 into %1[1, 1] [%a, %b] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  %3 = tensor.insert_slice %0 into %whole[0, 0] [%a, %b] [1, 1] : tensor<?x?xf32> into tensor<8x8xf32>
  return %2, %3 : tensor<?x?xf32>, tensor<8x8xf32>
}

func.func @insert_into_cast(%x: tensor<4xf32>, %v: f32, %i: index) -> tensor<?xf32> {
  %0 = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.insert %v into %0[%i] : tensor<?xf32>
  return %1 : tensor<?xf32>
}

func.func @cast_of_pad(%x: tensor<?xf32>, %n: index, %v: f32) -> tensor<16xf32> {
  %0 = tensor.pad %x low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<16xf32>
  return %1 : tensor<16xf32>
}

func.func @pads_of_different_dimensions(%x: tensor<32x32xf32>, %rows: index, %columns: index, %below: index, %right: index)
    -> (tensor<6x5xf32>, tensor<6x5xf32>) {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %x[3, 0] [%rows, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x32xf32> to tensor<6x32xf32>
  %2 = tensor.extract_slice %1[0, 7] [6, %columns] [1, 1] : tensor<6x32xf32> to tensor<6x?xf32>
  %merged = tensor.pad %2 low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x?xf32> to tensor<6x5xf32>
  %3 = tensor.extract_slice %1[0, 7] [%rows, 5] [1, 1] : tensor<6x32xf32> to tensor<?x5xf32>
  %same_dimension = tensor.pad %3 low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x5xf32> to tensor<6x5xf32>
  return %merged, %same_dimension : tensor<6x5xf32>, tensor<6x5xf32>
}

func.func @size_of_structured_result(%a: tensor<?x4xf32>, %b: tensor<4x?xf32>, %c: tensor<?x?xf32>) -> index {
  %c1 = arith.constant 1 : index
  %0 = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1 : index
}
