// ARGS: --split-input-file --verify-diagnostics --convert-vector-to-llvm --convert-func-to-llvm
// UPSTREAM: different, it gives no error
func.func @f(%a: vector<[4]x4xi32>, %b: vector<4xi32>, %c: vector<4xi32>) -> vector<4xi32> {
  // expected-error @below {{loop d0 has both a fixed and a scalable size}}
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>],
                        iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<[4]x4xi32>, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}
// -----
// expected-error @below {{gives an index 2147483647 bits}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 2147483647>} {
  func.func private @f(index)
}
