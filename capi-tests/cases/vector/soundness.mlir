// ARGS: --canonicalize
// UPSTREAM: different, its folds change the results
// MLIR 22.1 gets each of these wrong: see docs/compatibility.md.
func.func @masked_unit_reductions(%v: vector<1xi8>, %acc: i8, %mask: vector<1xi1>) -> (i8, i8) {
  %0 = vector.mask %mask { vector.multi_reduction <add>, %v, %acc [0] : vector<1xi8> to i8 } : vector<1xi1> -> i8
  %1 = vector.mask %mask { vector.reduction <add>, %v : vector<1xi8> into i8 } : vector<1xi1> -> i8
  return %0, %1 : i8, i8
}
func.func @reduction_over_nothing(%v: vector<2xi8>, %acc: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.multi_reduction <add>, %v, %acc [] : vector<2xi8> to vector<2xi8>
  return %0 : vector<2xi8>
}
func.func @unknown_scale(%m: memref<4xi8>, %pad: i8) -> vector<[4]xi8> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %m[%c0], %pad : memref<4xi8>, vector<[4]xi8>
  return %0 : vector<[4]xi8>
}
func.func @reordering_cast(%v: vector<2x1xi8>) -> vector<4x2x1xi8> {
  %wide = vector.broadcast %v : vector<2x1xi8> to vector<2x4xi8>
  %0 = vector.shape_cast %wide : vector<2x4xi8> to vector<4x2x1xi8>
  return %0 : vector<4x2x1xi8>
}
func.func @slice_reaches_into_insertion(%v: vector<8xi8>, %a: vector<4xi8>, %b: vector<2xi8>) -> vector<2xi8> {
  %first = vector.insert_strided_slice %a, %v {offsets = [0], strides = [1]} : vector<4xi8> into vector<8xi8>
  %second = vector.insert_strided_slice %b, %first {offsets = [2], strides = [1]} : vector<2xi8> into vector<8xi8>
  %0 = vector.extract_strided_slice %second {offsets = [1], sizes = [2], strides = [1]} : vector<8xi8> to vector<2xi8>
  return %0 : vector<2xi8>
}
func.func @sum_of_maximum(%v: vector<4xi8>, %x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %max = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
                          iterator_types = ["reduction"], kind = #vector.kind<maxsi>}
      %v, %v, %zero : vector<4xi8>, vector<4xi8> into i8
  %0 = arith.addi %max, %x : i8
  return %0 : i8
}
func.func @masked_copy(%t: tensor<4xi8>, %u: tensor<4xi8>, %pad: i8, %mask: vector<4xi1>) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %pad : tensor<4xi8>, vector<4xi8>
  %0 = vector.transfer_write %v, %u[%c0], %mask : vector<4xi8>, tensor<4xi8>
  return %0 : tensor<4xi8>
}
