// ARGS: --mlir-print-local-scope --mlir-print-op-generic
// UPSTREAM: same
// Each op of the table, in the generic form, which shows its maps and its body.
!in1 = memref<?xi8>
!in2 = memref<?x?xi8>
!in3 = memref<?x?x?xi8>
!in4 = memref<?x?x?x?xi8>
!in5 = memref<?x?x?x?x?xi8>
!in6 = memref<?x?x?x?x?x?xi8>
!out0 = memref<i32>
!out1 = memref<?xi32>
!out2 = memref<?x?xi32>
!out3 = memref<?x?x?xi32>
!out4 = memref<?x?x?x?xi32>
!out5 = memref<?x?x?x?x?xi32>
!out6 = memref<?x?x?x?x?x?xi32>
!real = memref<?xf32>
!flags = memref<?xi1>
func.func @f(%in1: !in1, %in2: !in2, %in3: !in3, %in4: !in4, %in5: !in5, %in6: !in6,
    %out0: !out0, %out1: !out1, %out2: !out2, %out3: !out3, %out4: !out4, %out5: !out5, %out6: !out6,
    %real: !real, %flags: !flags, %byte: i8, %seed: i32, %bound: f64) {
  linalg.abs ins(%real : !real) outs(%real : !real)
  linalg.ceil ins(%real : !real) outs(%real : !real)
  linalg.erf ins(%real : !real) outs(%real : !real)
  linalg.exp ins(%real : !real) outs(%real : !real)
  linalg.floor ins(%real : !real) outs(%real : !real)
  linalg.log ins(%real : !real) outs(%real : !real)
  linalg.negf ins(%real : !real) outs(%real : !real)
  linalg.reciprocal ins(%real : !real) outs(%real : !real)
  linalg.round ins(%real : !real) outs(%real : !real)
  linalg.rsqrt ins(%real : !real) outs(%real : !real)
  linalg.sqrt ins(%real : !real) outs(%real : !real)
  linalg.square ins(%real : !real) outs(%real : !real)
  linalg.tanh ins(%real : !real) outs(%real : !real)
  linalg.add ins(%real, %real : !real, !real) outs(%real : !real)
  linalg.sub ins(%real, %real : !real, !real) outs(%real : !real)
  linalg.mul ins(%real, %real : !real, !real) outs(%real : !real)
  linalg.div ins(%real, %real : !real, !real) outs(%real : !real)
  linalg.div_unsigned ins(%out1, %out1 : !out1, !out1) outs(%out1 : !out1)
  linalg.max ins(%real, %real : !real, !real) outs(%real : !real)
  linalg.min ins(%real, %real : !real, !real) outs(%real : !real)
  linalg.powf ins(%real, %real : !real, !real) outs(%real : !real)
  linalg.select ins(%flags, %real, %real : !flags, !real, !real) outs(%real : !real)
  linalg.fill_rng_2d ins(%bound, %bound, %seed : f64, f64, i32) outs(%out2 : !out2)
  linalg.dot ins(%in1, %in1 : !in1, !in1) outs(%out0 : !out0)
  linalg.matmul ins(%in2, %in2 : !in2, !in2) outs(%out2 : !out2)
  linalg.batch_matmul ins(%in3, %in3 : !in3, !in3) outs(%out3 : !out3)
  linalg.batch_reduce_matmul ins(%in3, %in3 : !in3, !in3) outs(%out2 : !out2)
  linalg.quantized_matmul ins(%in2, %in2, %byte, %seed : !in2, !in2, i8, i32) outs(%out2 : !out2)
  linalg.quantized_batch_matmul ins(%in3, %in3, %byte, %seed : !in3, !in3, i8, i32) outs(%out3 : !out3)
  linalg.matvec ins(%in2, %in1 : !in2, !in1) outs(%out1 : !out1)
  linalg.vecmat ins(%in1, %in2 : !in1, !in2) outs(%out1 : !out1)
  linalg.batch_matvec ins(%in3, %in2 : !in3, !in2) outs(%out2 : !out2)
  linalg.batch_vecmat ins(%in2, %in3 : !in2, !in3) outs(%out2 : !out2)
  linalg.mmt4d ins(%in4, %in4 : !in4, !in4) outs(%out4 : !out4)
  linalg.batch_mmt4d ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.conv_1d ins(%in1, %in1 : !in1, !in1) outs(%out1 : !out1)
  linalg.conv_2d ins(%in2, %in2 : !in2, !in2) outs(%out2 : !out2)
  linalg.conv_3d ins(%in3, %in3 : !in3, !in3) outs(%out3 : !out3)
  linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in3 : !in3, !in3) outs(%out3 : !out3)
  linalg.conv_1d_ncw_fcw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in3 : !in3, !in3) outs(%out3 : !out3)
  linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4 : !in4, !in4) outs(%out4 : !out4)
  linalg.conv_2d_nhwc_hwcf_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4, %byte, %seed : !in4, !in4, i8, i32) outs(%out4 : !out4)
  linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4 : !in4, !in4) outs(%out4 : !out4)
  linalg.conv_2d_nhwc_fhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4, %byte, %seed : !in4, !in4, i8, i32) outs(%out4 : !out4)
  linalg.conv_2d_nchw_fchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4 : !in4, !in4) outs(%out4 : !out4)
  linalg.conv_2d_nchw_fchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4, %byte, %seed : !in4, !in4, i8, i32) outs(%out4 : !out4)
  linalg.conv_2d_ngchw_fgchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.conv_2d_ngchw_gfchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.conv_2d_ngchw_gfchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in5, %in5, %byte, %seed : !in5, !in5, i8, i32) outs(%out5 : !out5)
  linalg.conv_2d_nhwgc_gfhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.conv_2d_nhwgc_gfhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in5, %in5, %byte, %seed : !in5, !in5, i8, i32) outs(%out5 : !out5)
  linalg.conv_3d_ndhwc_dhwcf {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.conv_3d_ndhwc_dhwcf_q {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%in5, %in5, %byte, %seed : !in5, !in5, i8, i32) outs(%out5 : !out5)
  linalg.conv_3d_ncdhw_fcdhw {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.depthwise_conv_1d_nwc_wc {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in2 : !in3, !in2) outs(%out3 : !out3)
  linalg.depthwise_conv_1d_ncw_cw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in2 : !in3, !in2) outs(%out3 : !out3)
  linalg.depthwise_conv_1d_nwc_wcm {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in3 : !in3, !in3) outs(%out4 : !out4)
  linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in3 : !in4, !in3) outs(%out4 : !out4)
  linalg.depthwise_conv_2d_nhwc_hwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in3, %byte, %seed : !in4, !in3, i8, i32) outs(%out4 : !out4)
  linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4 : !in4, !in4) outs(%out5 : !out5)
  linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4, %byte, %seed : !in4, !in4, i8, i32) outs(%out5 : !out5)
  linalg.depthwise_conv_2d_nchw_chw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in3 : !in4, !in3) outs(%out4 : !out4)
  linalg.depthwise_conv_3d_ndhwc_dhwc {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%in5, %in4 : !in5, !in4) outs(%out5 : !out5)
  linalg.depthwise_conv_3d_ncdhw_cdhw {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%in5, %in4 : !in5, !in4) outs(%out5 : !out5)
  linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%in5, %in5 : !in5, !in5) outs(%out6 : !out6)
  linalg.pooling_nwc_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_nwc_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_nwc_min {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_nwc_max_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_nwc_min_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_ncw_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_ncw_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_nhwc_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nhwc_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nhwc_min {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nhwc_max_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nhwc_min_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nchw_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nchw_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_ndhwc_sum {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%in5, %in3 : !in5, !in3) outs(%out5 : !out5)
  linalg.pooling_ndhwc_max {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%in5, %in3 : !in5, !in3) outs(%out5 : !out5)
  linalg.pooling_ndhwc_min {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>}
      ins(%in5, %in3 : !in5, !in3) outs(%out5 : !out5)
  return
}
