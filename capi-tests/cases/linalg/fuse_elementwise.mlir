// ARGS: --convert-elementwise-to-linalg --linalg-inline-scalar-operands
// ARGS: --convert-elementwise-to-linalg --linalg-fuse-elementwise-ops
// UPSTREAM: same
#id = affine_map<(i, j) -> (i, j)>
#swap = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (i)>
#one = affine_map<(i) -> (i)>
func.func @chain(%a: tensor<?x4xf32>, %b: tensor<?x4xf32>, %c: i1) -> (tensor<?x4xi1>, tensor<?x4xf32>) {
  %0 = arith.addf %a, %b : tensor<?x4xf32>
  %1 = math.exp %0 : tensor<?x4xf32>
  %2 = arith.select %c, %1, %a : tensor<?x4xf32>
  %3 = arith.mulf %2, %a fastmath<fast> : tensor<?x4xf32>
  %4 = arith.cmpf olt, %3, %b : tensor<?x4xf32>
  return %4, %2 : tensor<?x4xi1>, tensor<?x4xf32>
}
func.func @constants(%a: tensor<2x3xi32>, %s: i32, %t: tensor<2x2xi32>) -> (tensor<2x3xi32>, tensor<3x2xi32>, tensor<2x3xi32>) {
  %two = arith.constant dense<2> : tensor<2x3xi32>
  %four = arith.addi %two, %two : tensor<2x3xi32>
  %0 = arith.muli %a, %four : tensor<2x3xi32>
  %filled = linalg.fill ins(%s : i32) outs(%a : tensor<2x3xi32>) -> tensor<2x3xi32>
  %1 = arith.subi %0, %filled : tensor<2x3xi32>
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %e = tensor.empty() : tensor<3x2xi32>
  %2 = linalg.transpose ins(%table : tensor<2x3xi32>) outs(%e : tensor<3x2xi32>) permutation = [1, 0]
  %3 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (1, 0)>, #id], iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<2x2xi32>) outs(%a : tensor<2x3xi32>) {
  ^bb0(%x: i32, %y: i32):
    %r = arith.addi %x, %y : i32
    linalg.yield %r : i32
  } -> tensor<2x3xi32>
  return %1, %2, %3 : tensor<2x3xi32>, tensor<3x2xi32>, tensor<2x3xi32>
}
func.func @indices_into_reduction(%a: tensor<?x?xindex>, %sums: tensor<?xindex>) -> tensor<?xindex> {
  %0 = linalg.generic {indexing_maps = [#id, #swap], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x?xindex>) outs(%a : tensor<?x?xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    %r = arith.addi %x, %i : index
    linalg.yield %r : index
  } -> tensor<?x?xindex>
  %1 = linalg.generic {indexing_maps = [#id, #row], iterator_types = ["parallel", "reduction"]}
      ins(%0 : tensor<?x?xindex>) outs(%sums : tensor<?xindex>) {
  ^bb0(%x: index, %y: index):
    %r = arith.addi %x, %y : index
    linalg.yield %r : index
  } -> tensor<?xindex>
  return %1 : tensor<?xindex>
}
func.func @spare(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %0:4 = linalg.generic {indexing_maps = [#one, #one, #one, #one, #one, #one, #one], iterator_types = ["parallel"]}
      ins(%a, %b, %a : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) outs(%e, %e, %b, %e : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) attrs = {note} {
  ^bb0(%x: f32, %unused: f32, %y: f32, %o0: f32, %o1: f32, %o2: f32, %o3: f32):
    %r = arith.mulf %x, %y : f32
    %cycle = arith.addf %o2, %x : f32
    linalg.yield %r, %r, %cycle, %x : f32, f32, f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>)
  return %0#0, %0#1 : tensor<4xf32>, tensor<4xf32>
}
func.func @collapse_before(%a: tensor<?x4x?xindex>, %b: tensor<?x?xindex>) -> tensor<?x?xindex> {
  %0 = tensor.collapse_shape %a [[0, 1], [2]] : tensor<?x4x?xindex> into tensor<?x?xindex>
  %1 = linalg.generic {indexing_maps = [#id, #swap, #id], iterator_types = ["parallel", "parallel"]}
      ins(%0, %b : tensor<?x?xindex>, tensor<?x?xindex>) outs(%b : tensor<?x?xindex>) {
  ^bb0(%x: index, %y: index, %z: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %r = arith.addi %x, %i : index
    %s = arith.addi %y, %j : index
    %t = arith.muli %r, %s : index
    linalg.yield %t : index
  } -> tensor<?x?xindex>
  return %1 : tensor<?x?xindex>
}
func.func @expand_after(%a: tensor<?x6xf32>, %b: tensor<6x?xf32>, %n: index, %s: f32) -> (tensor<2x3x?x2xf32>, tensor<?x2x3xf32>) {
  %0 = linalg.transpose ins(%a : tensor<?x6xf32>) outs(%b : tensor<6x?xf32>) permutation = [1, 0]
  %m = arith.muli %n, %n : index
  %1 = tensor.expand_shape %0 [[0, 1], [2, 3]] output_shape [2, 3, %m, 2] : tensor<6x?xf32> into tensor<2x3x?x2xf32>
  %2 = linalg.copy ins(%a : tensor<?x6xf32>) outs(%a : tensor<?x6xf32>) -> tensor<?x6xf32>
  %3 = tensor.expand_shape %2 [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  return %1, %3 : tensor<2x3x?x2xf32>, tensor<?x2x3xf32>
}
func.func @pads(%a: tensor<2x3x4xf32>, %b: tensor<6x?xf32>, %s: f32, %n: index) -> (tensor<6x7xf32>, tensor<2x3x?xf32>) {
  %0 = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %1 = tensor.pad %0 low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %s : f32
  } : tensor<6x4xf32> to tensor<6x7xf32>
  %2 = tensor.pad %b low[0, %n] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %s : f32
  } : tensor<6x?xf32> to tensor<6x?xf32>
  %3 = tensor.expand_shape %2 [[0, 1], [2]] output_shape [2, 3, %n] : tensor<6x?xf32> into tensor<2x3x?xf32>
  return %1, %3 : tensor<6x7xf32>, tensor<2x3x?xf32>
}
func.func @reshapes(%a: tensor<?x?x?x?xf32>, %n: index, %m: index) -> tensor<?x?x?x?xf32> {
  %0 = tensor.collapse_shape %a [[0], [1, 2], [3]] : tensor<?x?x?x?xf32> into tensor<?x?x?xf32>
  %1 = tensor.expand_shape %0 [[0], [1], [2, 3]] output_shape [%n, %m, %n, %m] : tensor<?x?x?xf32> into tensor<?x?x?x?xf32>
  return %1 : tensor<?x?x?x?xf32>
}
