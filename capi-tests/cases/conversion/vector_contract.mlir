// ARGS: --convert-vector-to-llvm
// ARGS: '--convert-vector-to-llvm=vector-contract-lowering=outerproduct vector-transpose-lowering=shuffle1d'
// ARGS: '--convert-vector-to-llvm=vector-contract-lowering=llvmintr vector-transpose-lowering=llvmintr'
// ARGS: '--convert-vector-to-llvm=vector-contract-lowering=parallelarith vector-transpose-lowering=eltwise'
// UPSTREAM: same
func.func @matmul(%a: vector<2x2xf32>, %b: vector<2x2xf32>, %c: vector<2x2xf32>) -> vector<2x2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>], iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %b, %c : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  return %r : vector<2x2xf32>
}
func.func @masked_matvec(%a: vector<2x2xi32>, %b: vector<2xi32>, %c: vector<2xi32>, %on: vector<2x2xi1>) -> vector<2xi32> {
  %r = vector.mask %on { vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]}
      %a, %b, %c : vector<2x2xi32>, vector<2xi32> into vector<2xi32> } : vector<2x2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
func.func @unit_depth(%a: vector<2x1xf32>, %b: vector<1x1xf32>, %c: vector<2x1xf32>) -> vector<2x1xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %b, %c : vector<2x1xf32>, vector<1x1xf32> into vector<2x1xf32>
  return %r : vector<2x1xf32>
}
func.func @batch(%a: vector<1x2xf32>, %b: vector<2x1xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(k, b) -> (k, b)>, affine_map<(k, b) -> (b, k)>, affine_map<(k, b) -> (b)>], iterator_types = ["reduction", "parallel"]}
      %a, %b, %c : vector<1x2xf32>, vector<2x1xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
func.func @total(%a: vector<2x2xf32>, %b: vector<2x2xf32>, %c: f32) -> f32 {
  %r = vector.contract {indexing_maps = [affine_map<(j, k) -> (j, k)>, affine_map<(j, k) -> (j, k)>, affine_map<(j, k) -> ()>], iterator_types = ["reduction", "reduction"]}
      %a, %b, %c : vector<2x2xf32>, vector<2x2xf32> into f32
  return %r : f32
}
func.func @transpose(%a: vector<2x1x2xf32>) -> vector<1x2x2xf32> {
  %r = vector.transpose %a, [1, 2, 0] : vector<2x1x2xf32> to vector<1x2x2xf32>
  return %r : vector<1x2x2xf32>
}
