// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: different, it accepts most of these
// Ops without a meaning, which would lead a pass astray.

// expected-error @below {{fewer than 2^63 elements}}
func.func private @f(vector<4294967296x4294967296xi8>)
// -----
// expected-error @below {{needs a positive step, not -1}}
"affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (9)>, step = -1 : index,
                 operandSegmentSizes = array<i32: 0, 0, 0>}> ({
^bb0(%i: index):
  affine.yield
}) : () -> ()
// -----
// expected-error @below {{needs a positive step, not 0}}
affine.parallel (%i) = (0) to (4) step (0) {}
// -----
// expected-error @below {{has type i1, but must be an index}}
"affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>, steps = [1],
                      upperBoundsMap = affine_map<() -> (2)>, upperBoundsGroups = dense<1> : tensor<1xi32>, reductions = []}> ({
^bb0(%i: i1):
  affine.yield
}) : () -> ()
// -----
func.func @f(%tag: memref<i32>, %size: f32) {
  // expected-error @below {{needs an index as a size}}
  "affine.dma_wait"(%tag, %size) {tag_map = affine_map<() -> ()>} : (memref<i32>, f32) -> ()
  return
}
// -----
func.func @f(%a: tensor<9223372036854775807xf32>, %b: tensor<5xf32>) {
  // expected-error @below {{sum does not fit}}
  tensor.concat dim(0) %a, %b : (tensor<9223372036854775807xf32>, tensor<5xf32>) -> tensor<9xf32>
  return
}
// -----
func.func @f(%a: tensor<7xf32>, %x: f32) {
  // expected-error @below {{past what fits in 64 bits}}
  tensor.pad %a low[9223372036854775807] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<7xf32> to tensor<9xf32>
  return
}
// -----
func.func @f(%a: tensor<7xf16>, %x: f32) {
  // expected-error @below {{same element type}}
  tensor.pad %a low[1] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<7xf16> to tensor<9xf32>
  return
}
// -----
func.func @f(%a: tensor<?xf32>) {
  // expected-error @below {{negative size -2}}
  tensor.expand_shape %a [[0, 1]] output_shape [-2, 4] : tensor<?xf32> into tensor<?x4xf32>
  return
}
// -----
func.func @f(%a: tensor<2x4xf16>, %b: tensor<8xf32>) {
  // expected-error @below {{same element type}}
  linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<2x4xf16> -> tensor<8xf32>
  return
}
// -----
func.func @f(%a: memref<2xf32>) {
  // expected-error @below {{to have the same shape}}
  bufferization.clone %a : memref<2xf32> to memref<3xf32>
  return
}
// -----
func.func @f(%v: vector<2x4xf32>, %a: vector<2xf32>) {
  // expected-error @below {{cannot combine f32 by 'xor'}}
  vector.multi_reduction <xor>, %v, %a [1] : vector<2x4xf32> to vector<2xf32>
  return
}
// -----
func.func @f(%v: vector<2x4xf32>, %a: vector<2xf16>) {
  // expected-error @below {{needs initial values like}}
  %r:2 = vector.scan <add>, %v, %a {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<2xf16>
  return
}
// -----
// expected-error @below {{which LLVM cannot express}}
"llvm.func"() <{sym_name = "f", function_type = !llvm.func<void (index)>}> ({}) : () -> ()
// -----
llvm.func @f(%v: vector<1xf32>) {
  // expected-error @below {{gives vector<2xf32>, not vector<1xf32>}}
  "llvm.shufflevector"(%v, %v) <{mask = array<i32: 0, 0>}> : (vector<1xf32>, vector<1xf32>) -> vector<1xf32>
  llvm.return
}
// -----
// expected-error @below {{its shape must be static}}
arith.constant dense_resource<blob> : tensor<?xi64>
// -----
func.func @f(%t: tensor<4xf32>, %i: index, %v: vector<2xi32>, %mask: vector<2xi1>, %x: vector<2xf32>) {
  // expected-error @below {{has a result exactly if it writes to a tensor}}
  vector.scatter %t[%i] [%v], %mask, %x : tensor<4xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  return
}
// -----
func.func @f(%part: tensor<3xf32>, %whole: tensor<6xf32>, %at: tensor<3x1xi32>) {
  // expected-error @below {{cannot give tensor<6xi8>}}
  tensor.scatter %part into %whole[%at] scatter_dims([0]) unique : (tensor<3xf32>, tensor<6xf32>, tensor<3x1xi32>) -> tensor<6xi8>
  return
}
// -----
func.func @f(%m: memref<?xf32, 1>, %shape: memref<1xindex>) {
  // expected-error @below {{memory space}}
  memref.reshape %m(%shape) : (memref<?xf32, 1>, memref<1xindex>) -> memref<?xf32>
  return
}
