// ARGS: --lower-vector-multi-reduction --lower-vector-mask
// ARGS: --lower-vector-multi-reduction=lowering-strategy=inner-reduction
// UPSTREAM: same
func.func @middle(%v: vector<2x2x3xf32>, %acc: vector<2x3xf32>, %on: vector<2x2x3xi1>) -> vector<2x3xf32> {
  %r = vector.mask %on { vector.multi_reduction <maximumf>, %v, %acc [1] : vector<2x2x3xf32> to vector<2x3xf32> } : vector<2x2x3xi1> -> vector<2x3xf32>
  return %r : vector<2x3xf32>
}
func.func @all(%v: vector<2x2xi32>, %acc: i32) -> i32 {
  %r = vector.multi_reduction <add>, %v, %acc [0, 1] : vector<2x2xi32> to i32
  return %r : i32
}
func.func @masked(%t: tensor<?xf32>, %i: index, %x: f32, %on: vector<4xi1>, %at: vector<4xindex>) -> tensor<?xf32> {
  %all = arith.constant dense<true> : vector<4xi1>
  %v = vector.mask %on { vector.transfer_read %t[%i], %x : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %g = vector.mask %on { vector.gather %t[%i][%at], %all, %v : tensor<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %s = arith.addf %v, %g : vector<4xf32>
  %r = vector.mask %on { vector.transfer_write %s, %t[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
