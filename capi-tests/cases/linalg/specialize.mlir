// ARGS: --linalg-generalize-named-ops
// ARGS: --linalg-generalize-named-ops --linalg-specialize-generic-ops
// UPSTREAM: same
#i = affine_map<(d0,d1)->(d0,d1)>
func.func @on_tensors(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<4x4xf32>, %s: f32, %i: tensor<4x4xi32>, %v: tensor<4xf32>, %h: tensor<4x4xf16>) -> (tensor<4x4xf32>) {
  %0 = linalg.add {foo} ins(%a, %b: tensor<4x4xf32>,tensor<4x4xf32>) outs(%c: tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.log ins(%0: tensor<4x4xf32>) outs(%c: tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.exp ins(%1: tensor<4x4xf32>) outs(%c: tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = linalg.max ins(%2, %b: tensor<4x4xf32>,tensor<4x4xf32>) outs(%c: tensor<4x4xf32>) -> tensor<4x4xf32>
  %4 = linalg.fill ins(%s: f32) outs(%3: tensor<4x4xf32>) -> tensor<4x4xf32>
  %5 = linalg.copy ins(%4: tensor<4x4xf32>) outs(%c: tensor<4x4xf32>) -> tensor<4x4xf32>
  %6 = linalg.transpose ins(%5: tensor<4x4xf32>) outs(%c: tensor<4x4xf32>) permutation = [1,0]
  %7 = linalg.broadcast ins(%v: tensor<4xf32>) outs(%6: tensor<4x4xf32>) dimensions = [1]
  %8 = linalg.map {arith.addf} ins(%7,%a: tensor<4x4xf32>,tensor<4x4xf32>) outs(%c: tensor<4x4xf32>)
  %9 = linalg.matmul ins(%h, %h: tensor<4x4xf16>,tensor<4x4xf16>) outs(%8: tensor<4x4xf32>) -> tensor<4x4xf32>
  %10 = linalg.generic {indexing_maps=[#i,#i,#i], iterator_types=["parallel","parallel"]} ins(%9,%a: tensor<4x4xf32>,tensor<4x4xf32>) outs(%c: tensor<4x4xf32>) {
  ^bb0(%x:f32,%y:f32,%z:f32): %r = arith.subf %y, %x fastmath<fast> : f32
  linalg.yield %r : f32 } -> tensor<4x4xf32>
  %11 = linalg.generic {indexing_maps=[#i], iterator_types=["parallel","parallel"]} outs(%10: tensor<4x4xf32>) {
  ^bb0(%z:f32): %r = arith.constant 1.0 : f32
  linalg.yield %r : f32 } -> tensor<4x4xf32>
  %12 = linalg.generic {indexing_maps=[#i], iterator_types=["parallel","parallel"]} outs(%11: tensor<4x4xf32>) {
  ^bb0(%z:f32):
  linalg.yield %s : f32 } -> tensor<4x4xf32>
  %13 = linalg.matmul ins(%h, %h: tensor<4x4xf16>,tensor<4x4xf16>) outs(%12: tensor<4x4xf32>) -> tensor<4x4xf32>
  %14 = linalg.generic {indexing_maps=[affine_map<(a,b,c)->(c,b)>,affine_map<(a,b,c)->(b,a)>,affine_map<(a,b,c)->(c,a)>], iterator_types=["parallel","reduction","parallel"]} ins(%13,%a: tensor<4x4xf32>,tensor<4x4xf32>) outs(%c: tensor<4x4xf32>) {
  ^bb0(%x:f32,%y:f32,%z:f32): %r = arith.mulf %y, %x : f32
  %q = arith.addf %r, %z : f32
  linalg.yield %q : f32 } -> tensor<4x4xf32>
  %15 = linalg.reduce {arith.addf} ins(%14: tensor<4x4xf32>) outs(%v: tensor<4xf32>) dimensions=[1]
  %16 = linalg.generic {indexing_maps=[affine_map<(a,b)->(b)>,affine_map<(a,b)->(b,a)>,#i], iterator_types=["parallel","parallel"]} ins(%15,%a: tensor<4xf32>,tensor<4x4xf32>) outs(%c: tensor<4x4xf32>) {
  ^bb0(%x:f32,%y:f32,%z:f32): %r = arith.subf %y, %x : f32
  linalg.yield %r : f32 } -> tensor<4x4xf32>
  %ii = linalg.add ins(%i, %i: tensor<4x4xi32>,tensor<4x4xi32>) outs(%i: tensor<4x4xi32>) -> tensor<4x4xi32>
  %17 = linalg.copy ins(%ii: tensor<4x4xi32>) outs(%16: tensor<4x4xf32>) -> tensor<4x4xf32>
  return %17 : tensor<4x4xf32>
}
func.func @on_buffers(%a: memref<1x9x9x3xf32>, %b: memref<2x2x3x4xf32>, %c: memref<1x4x4x4xf32>, %w: memref<2x2xf32>, %p: memref<1x4x4x3xf32>, %x: memref<4xf32>, %y: memref<f32>, %k: memref<1xf32>, %t: memref<2x4x4xf32>, %m: memref<4x4xf32>) {
 linalg.conv_2d_nhwc_hwcf {strides=dense<2>:vector<2xi64>} ins(%a,%b: memref<1x9x9x3xf32>, memref<2x2x3x4xf32>) outs(%c: memref<1x4x4x4xf32>)
 linalg.pooling_nhwc_max {dilations=dense<[2,3]>:vector<2xi64>} ins(%a,%w: memref<1x9x9x3xf32>, memref<2x2xf32>) outs(%p: memref<1x4x4x3xf32>)
 linalg.conv_1d ins(%x,%k: memref<4xf32>,memref<1xf32>) outs(%x: memref<4xf32>)
 linalg.batch_matmul ins(%t,%t: memref<2x4x4xf32>,memref<2x4x4xf32>) outs(%t: memref<2x4x4xf32>)
 linalg.dot ins(%x,%x: memref<4xf32>,memref<4xf32>) outs(%y: memref<f32>)
 linalg.matvec ins(%m,%x: memref<4x4xf32>,memref<4xf32>) outs(%x: memref<4xf32>)
 linalg.matmul ins(%m,%m: memref<4x4xf32>,memref<4x4xf32>) outs(%m: memref<4x4xf32>)
 linalg.add ins(%m,%m: memref<4x4xf32>,memref<4x4xf32>) outs(%m: memref<4x4xf32>)
 return
}
