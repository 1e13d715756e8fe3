// What MLIR 22.1 lowers wrongly, or not at all.
// ARGS: --lower-vector-mask --lower-vector-multi-reduction --convert-vector-to-llvm
// UPSTREAM: different, it fills masked lanes with a finite number, and leaves some contractions
func.func @masked_maximum(%v: vector<2xf32>, %on: vector<2xi1>) -> f32 {
  %r = vector.mask %on { vector.reduction <maximumf>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %r : f32
}
func.func @widening(%a: vector<1x2xi8>, %b: vector<2xi8>, %c: vector<i32>) -> vector<i32> {
  %r = vector.contract {indexing_maps = [affine_map<(j, k) -> (j, k)>, affine_map<(j, k) -> (k)>, affine_map<(j, k) -> ()>], iterator_types = ["reduction", "reduction"]}
      %a, %b, %c : vector<1x2xi8>, vector<2xi8> into vector<i32>
  return %r : vector<i32>
}
func.func @scalable(%v: vector<[4]xf32>, %x: f32) -> f32 {
  %r = vector.multi_reduction <add>, %v, %x [0] : vector<[4]xf32> to f32
  return %r : f32
}
func.func @passes_through(%m: memref<?xf32>, %i: index, %x: f32, %on: vector<2xi1>, %old: vector<2xf32>) -> vector<2xf32> {
  %r = vector.mask %on, %old { vector.transfer_read %m[%i], %x {in_bounds = [true]} : memref<?xf32>, vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}
