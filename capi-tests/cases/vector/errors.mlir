// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
func.func @f(%v: vector<2x4xf32>) {
  // expected-error @below {{outside dimension 0}}
  vector.extract %v[2] : vector<4xf32> from vector<2x4xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{too many for}}
  vector.extract %row[0, 0] : f32 from vector<4xf32>
  return
}
// -----
func.func @f(%x: f32, %v: vector<2x4xf32>) {
  // expected-error @below {{holds vector<4xf32>, not f32}}
  vector.insert %x, %v[0] : f32 into vector<2x4xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{leaves dimension 0}}
  vector.extract_strided_slice %row {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}
// -----
func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{scalable dimension only whole}}
  vector.extract_strided_slice %s {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>, %v: vector<2x4xf32>) {
  // expected-error @below {{has the stride 2}}
  vector.insert_strided_slice %row, %v {offsets = [0, 0], strides = [2]} : vector<4xf32> into vector<2x4xf32>
  return
}
// -----
func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{no multiple of the length}}
  vector.scalable.extract %s[3] : vector<2xf32> from vector<[4]xf32>
  return
}
// -----
func.func @f(%x: f32) {
  // expected-error @below {{has 1 elements}}
  vector.from_elements %x : vector<2xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{cannot stretch}}
  vector.broadcast %row : vector<4xf32> to vector<[4]xf32>
  return
}
// -----
func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{equally many elements}}
  vector.shape_cast %s : vector<[4]xf32> to vector<2x2xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{equally many bits}}
  vector.bitcast %row : vector<4xf32> to vector<4xi16>
  return
}
// -----
func.func @f(%v: vector<2x4xf32>) {
  // expected-error @below {{names dimension 0 twice}}
  vector.transpose %v, [0, 0] : vector<2x4xf32> to vector<2x2xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{index 8 outside}}
  vector.shuffle %row, %row [8] : vector<4xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  // expected-error @below {{cannot combine f32 by 'xor'}}
  vector.reduction <xor>, %row : vector<4xf32> into f32
  return
}
// -----
func.func @f(%v: vector<2x4xf32>, %row: vector<4xf32>) {
  // expected-error @below {{gives vector<2xf32>, not vector<4xf32>}}
  vector.multi_reduction <add>, %v, %row [1] : vector<2x4xf32> to vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<2x4xf32>, %row: vector<4xf32>) {
  // expected-error @below {{scans dimension 2}}
  vector.scan <add>, %v, %row {inclusive = true, reduction_dim = 2} : vector<2x4xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>, %x: f32) {
  // expected-error @below {{needs a reduction loop}}
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["parallel"]} %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}
// -----
func.func @f(%row: vector<4xf32>, %x: f32) {
  // expected-error @below {{needs a map for each operand}}
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}
// -----
func.func @f(%row: vector<4xf32>, %x: f32) {
  // expected-error @below {{found "window"}}
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["window"]} %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}
// -----
func.func @f(%s: vector<[4]xf32>, %row: vector<4xf32>) {
  // expected-error @below {{second factor to be scalable}}
  vector.outerproduct %s, %row : vector<[4]xf32>, vector<4xf32>
  return
}
// -----
func.func @f() {
  // expected-error @below {{all or none of a scalable}}
  vector.constant_mask [2] : vector<[4]xi1>
  return
}
// -----
func.func @f(%i: index) {
  // expected-error @below {{needs 2 bounds}}
  vector.create_mask %i : vector<2x2xi1>
  return
}
// -----
func.func @f(%mask: vector<4xi1>, %row: vector<4xf32>) {
  // expected-error @below {{cannot mask 'arith.negf'}}
  vector.mask %mask { arith.negf %row : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
// -----
func.func @f(%mask: vector<4xi1>, %s: vector<[4]xf32>) {
  // expected-error @below {{needs a mask of type vector<[4]xi1>}}
  vector.mask %mask { vector.reduction <add>, %s : vector<[4]xf32> into f32 } : vector<4xi1> -> f32
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  // expected-error @below {{needs 1 indices}}
  vector.load %m[] : memref<8xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{'alignment' to be PowerOfTwo}}
  vector.load %m[%i] {alignment = 6} : memref<8xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %mask: vector<4xi1>, %v: vector<2x4xf32>) {
  // expected-error @below {{needs a mask in the shape}}
  vector.maskedstore %m[%i], %mask, %v : memref<8xf32>, vector<4xi1>, vector<2x4xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @below {{expected a 'permutation_map'}}
  vector.transfer_read %m[%i], %x : memref<8xf32>, vector<2x4xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>, %m: memref<8xf32>, %i: index) {
  // expected-error @below {{gives distinct dimensions}}
  vector.transfer_write %row, %m[%i] {permutation_map = affine_map<(a) -> (0)>} : vector<4xf32>, memref<8xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @below {{flag per result}}
  vector.transfer_read %m[%i], %x {in_bounds = []} : memref<8xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8xf32>) {
  // expected-error @below {{only move dimensions}}
  vector.type_cast %m : memref<8xf32> to memref<2xvector<4xf32>>
  return
}
// -----
func.func @f(%x: f32) {
  // expected-error @below {{neither a value nor punctuation}}
  vector.print %x : f32 str "x"
  return
}
