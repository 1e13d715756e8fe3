// ARGS: --linalg-fuse-elementwise-ops
// UPSTREAM: different, it makes invalid IR
// Only the dynamic size between them keeps the two sizes from contradicting each other.
#same = affine_map<(i) -> (i)>
#shifted = affine_map<(i) -> (i + 4)>
func.func @f(%a: tensor<4xf32>, %b: tensor<?xf32>, %c: tensor<8xf32>) -> tensor<8xf32> {
  %p = linalg.generic {indexing_maps = [#shifted, #same], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<?xf32>) {
  ^bb0(%x: f32, %unused: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  %r = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%p : tensor<?xf32>) outs(%c : tensor<8xf32>) {
  ^bb0(%x: f32, %old: f32):
    %sum = arith.addf %x, %old : f32
    linalg.yield %sum : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}
