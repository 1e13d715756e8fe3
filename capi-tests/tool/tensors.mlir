// Prints the elements in which Winograd convolutions differ from direct ones, then a bit cast and a collapsed view.
func.func @f_2_3() {
  %x_height = index.constant 6
  %x_width = index.constant 4
  %k_height = index.constant 3
  %k_width = index.constant 3
  %x0 = call @numbers(%x_height, %x_width) : (index, index) -> tensor<1x?x?x1xf32>
  %x = tensor.cast %x0 : tensor<1x?x?x1xf32> to tensor<1x6x4x1xf32>
  %k0 = call @numbers(%k_height, %k_width) : (index, index) -> tensor<1x?x?x1xf32>
  %k = tensor.cast %k0 : tensor<1x?x?x1xf32> to tensor<1x3x3x1xf32>
  %bias = arith.constant dense<1.0> : tensor<1x4x2x1xf32>
  %for_k = arith.constant dense<7.0> : tensor<4x4x1x1xf32>
  %tiles = arith.constant dense<7.0> : tensor<4x4x2x1x1x1xf32>
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%k : tensor<1x3x3x1xf32>) outs(%for_k : tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%x : tensor<1x6x4x1xf32>) outs(%tiles : tensor<4x4x2x1x1x1xf32>) -> tensor<4x4x2x1x1x1xf32>
  %2 = linalg.broadcast ins(%0 : tensor<4x4x1x1xf32>) outs(%tiles : tensor<4x4x2x1x1x1xf32>) dimensions = [2, 3]
  %3 = arith.mulf %1, %2 : tensor<4x4x2x1x1x1xf32>
  %4 = linalg.winograd_output_transform fmr(F_2_3) ins(%3 : tensor<4x4x2x1x1x1xf32>) outs(%bias : tensor<1x4x2x1xf32>) -> tensor<1x4x2x1xf32>
  %5 = linalg.conv_2d_nhwc_fhwc ins(%x, %k : tensor<1x6x4x1xf32>, tensor<1x3x3x1xf32>) outs(%bias : tensor<1x4x2x1xf32>) -> tensor<1x4x2x1xf32>
  %6 = arith.subf %4, %5 : tensor<1x4x2x1xf32>
  %7 = tensor.cast %6 : tensor<1x4x2x1xf32> to tensor<1x?x?x1xf32>
  call @count_nonzero(%7) : (tensor<1x?x?x1xf32>) -> ()
  return
}

func.func @f_4_3() {
  %x_height = index.constant 10
  %x_width = index.constant 6
  %k_height = index.constant 3
  %k_width = index.constant 3
  %x0 = call @numbers(%x_height, %x_width) : (index, index) -> tensor<1x?x?x1xf32>
  %x = tensor.cast %x0 : tensor<1x?x?x1xf32> to tensor<1x10x6x1xf32>
  %k0 = call @numbers(%k_height, %k_width) : (index, index) -> tensor<1x?x?x1xf32>
  %k = tensor.cast %k0 : tensor<1x?x?x1xf32> to tensor<1x3x3x1xf32>
  %bias = arith.constant dense<1.0> : tensor<1x8x4x1xf32>
  %for_k = arith.constant dense<7.0> : tensor<6x6x1x1xf32>
  %tiles = arith.constant dense<7.0> : tensor<6x6x2x1x1x1xf32>
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%k : tensor<1x3x3x1xf32>) outs(%for_k : tensor<6x6x1x1xf32>) -> tensor<6x6x1x1xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%x : tensor<1x10x6x1xf32>) outs(%tiles : tensor<6x6x2x1x1x1xf32>) -> tensor<6x6x2x1x1x1xf32>
  %2 = linalg.broadcast ins(%0 : tensor<6x6x1x1xf32>) outs(%tiles : tensor<6x6x2x1x1x1xf32>) dimensions = [2, 3]
  %3 = arith.mulf %1, %2 : tensor<6x6x2x1x1x1xf32>
  %4 = linalg.winograd_output_transform fmr(F_4_3) ins(%3 : tensor<6x6x2x1x1x1xf32>) outs(%bias : tensor<1x8x4x1xf32>) -> tensor<1x8x4x1xf32>
  %5 = linalg.conv_2d_nhwc_fhwc ins(%x, %k : tensor<1x10x6x1xf32>, tensor<1x3x3x1xf32>) outs(%bias : tensor<1x8x4x1xf32>) -> tensor<1x8x4x1xf32>
  %6 = arith.subf %4, %5 : tensor<1x8x4x1xf32>
  %7 = tensor.cast %6 : tensor<1x8x4x1xf32> to tensor<1x?x?x1xf32>
  call @count_nonzero(%7) : (tensor<1x?x?x1xf32>) -> ()
  return
}

func.func @f_2_5() {
  %x_height = index.constant 8
  %x_width = index.constant 6
  %k_height = index.constant 5
  %k_width = index.constant 5
  %x0 = call @numbers(%x_height, %x_width) : (index, index) -> tensor<1x?x?x1xf32>
  %x = tensor.cast %x0 : tensor<1x?x?x1xf32> to tensor<1x8x6x1xf32>
  %k0 = call @numbers(%k_height, %k_width) : (index, index) -> tensor<1x?x?x1xf32>
  %k = tensor.cast %k0 : tensor<1x?x?x1xf32> to tensor<1x5x5x1xf32>
  %bias = arith.constant dense<1.0> : tensor<1x4x2x1xf32>
  %for_k = arith.constant dense<7.0> : tensor<6x6x1x1xf32>
  %tiles = arith.constant dense<7.0> : tensor<6x6x2x1x1x1xf32>
  %0 = linalg.winograd_filter_transform fmr(F_2_5) ins(%k : tensor<1x5x5x1xf32>) outs(%for_k : tensor<6x6x1x1xf32>) -> tensor<6x6x1x1xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_5) ins(%x : tensor<1x8x6x1xf32>) outs(%tiles : tensor<6x6x2x1x1x1xf32>) -> tensor<6x6x2x1x1x1xf32>
  %2 = linalg.broadcast ins(%0 : tensor<6x6x1x1xf32>) outs(%tiles : tensor<6x6x2x1x1x1xf32>) dimensions = [2, 3]
  %3 = arith.mulf %1, %2 : tensor<6x6x2x1x1x1xf32>
  %4 = linalg.winograd_output_transform fmr(F_2_5) ins(%3 : tensor<6x6x2x1x1x1xf32>) outs(%bias : tensor<1x4x2x1xf32>) -> tensor<1x4x2x1xf32>
  %5 = linalg.conv_2d_nhwc_fhwc ins(%x, %k : tensor<1x8x6x1xf32>, tensor<1x5x5x1xf32>) outs(%bias : tensor<1x4x2x1xf32>) -> tensor<1x4x2x1xf32>
  %6 = arith.subf %4, %5 : tensor<1x4x2x1xf32>
  %7 = tensor.cast %6 : tensor<1x4x2x1xf32> to tensor<1x?x?x1xf32>
  call @count_nonzero(%7) : (tensor<1x?x?x1xf32>) -> ()
  return
}

func.func @f_4_3_of_a_row() {
  %x_height = index.constant 1
  %x_width = index.constant 6
  %k_height = index.constant 1
  %k_width = index.constant 3
  %x0 = call @numbers(%x_height, %x_width) : (index, index) -> tensor<1x?x?x1xf32>
  %x = tensor.cast %x0 : tensor<1x?x?x1xf32> to tensor<1x1x6x1xf32>
  %k0 = call @numbers(%k_height, %k_width) : (index, index) -> tensor<1x?x?x1xf32>
  %k = tensor.cast %k0 : tensor<1x?x?x1xf32> to tensor<1x1x3x1xf32>
  %bias = arith.constant dense<1.0> : tensor<1x1x4x1xf32>
  %for_k = arith.constant dense<7.0> : tensor<1x6x1x1xf32>
  %tiles = arith.constant dense<7.0> : tensor<1x6x1x1x1x1xf32>
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%k : tensor<1x1x3x1xf32>) outs(%for_k : tensor<1x6x1x1xf32>) -> tensor<1x6x1x1xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%x : tensor<1x1x6x1xf32>) outs(%tiles : tensor<1x6x1x1x1x1xf32>) -> tensor<1x6x1x1x1x1xf32>
  %2 = linalg.broadcast ins(%0 : tensor<1x6x1x1xf32>) outs(%tiles : tensor<1x6x1x1x1x1xf32>) dimensions = [2, 3]
  %3 = arith.mulf %1, %2 : tensor<1x6x1x1x1x1xf32>
  %4 = linalg.winograd_output_transform fmr(F_4_3) ins(%3 : tensor<1x6x1x1x1x1xf32>) outs(%bias : tensor<1x1x4x1xf32>) -> tensor<1x1x4x1xf32>
  %5 = linalg.conv_2d_nhwc_fhwc ins(%x, %k : tensor<1x1x6x1xf32>, tensor<1x1x3x1xf32>) outs(%bias : tensor<1x1x4x1xf32>) -> tensor<1x1x4x1xf32>
  %6 = arith.subf %4, %5 : tensor<1x1x4x1xf32>
  %7 = tensor.cast %6 : tensor<1x1x4x1xf32> to tensor<1x?x?x1xf32>
  call @count_nonzero(%7) : (tensor<1x?x?x1xf32>) -> ()
  return
}

func.func private @numbers(%height: index, %width: index) -> tensor<1x?x?x1xf32> {
  %0 = tensor.generate %height, %width {
  ^bb0(%n: index, %y: index, %x: index, %c: index):
    %1 = affine.apply affine_map<(y, x) -> ((y * 5 + x * 3) mod 7)>(%y, %x)
    %2 = arith.index_cast %1 : index to i32
    %3 = arith.sitofp %2 : i32 to f32
    tensor.yield %3 : f32
  } : tensor<1x?x?x1xf32>
  return %0 : tensor<1x?x?x1xf32>
}

func.func @count_nonzero(%x: tensor<1x?x?x1xf32>) {
  %zero = arith.constant dense<0> : tensor<i32>
  %0 = linalg.reduce ins(%x : tensor<1x?x?x1xf32>) outs(%zero : tensor<i32>) dimensions = [0, 1, 2, 3] (%e: f32, %sum: i32) {
    %tolerance = arith.constant 0.01 : f32
    %size = math.absf %e : f32
    %differs = arith.cmpf ugt, %size, %tolerance : f32
    %one = arith.extui %differs : i1 to i32
    %more = arith.addi %sum, %one : i32
    linalg.yield %more : i32
  }
  %1 = tensor.extract %0[] : tensor<i32>
  vector.print %1 : i32
  return
}

func.func @column(%x: tensor<1x?x?xi32>, %height: index) {
  %0 = tensor.extract_slice %x[0, 0, 1] [1, %height, 1] [1, 1, 1] : tensor<1x?x?xi32> to tensor<1x?xi32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<1x?xi32> into tensor<?xi32>
  %c0 = index.constant 0
  %pad = arith.constant 0 : i32
  %2 = vector.transfer_read %1[%c0], %pad : tensor<?xi32>, vector<2xi32>
  vector.print %2 : vector<2xi32>
  return
}

func.func @main() {
  call @f_2_3() : () -> ()
  call @f_4_3() : () -> ()
  call @f_2_5() : () -> ()
  call @f_4_3_of_a_row() : () -> ()
  %c0 = index.constant 0
  %c2 = index.constant 2
  %floats = arith.constant dense<[1.0, -2.0]> : tensor<2xf32>
  %bits = tensor.bitcast %floats : tensor<2xf32> to tensor<2xui32>
  %pad = ub.poison : ui32
  %read = vector.transfer_read %bits[%c0], %pad : tensor<2xui32>, vector<2xui32>
  vector.print %read : vector<2xui32>
  %table = arith.constant dense<[[[1, 2, 3], [4, 5, 6]]]> : tensor<1x2x3xi32>
  %any = tensor.cast %table : tensor<1x2x3xi32> to tensor<1x?x?xi32>
  call @column(%any, %c2) : (tensor<1x?x?xi32>, index) -> ()
  return
}
