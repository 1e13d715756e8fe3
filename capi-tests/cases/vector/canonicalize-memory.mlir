// ARGS: --canonicalize
// UPSTREAM: same
func.func @known_masks(%m: memref<8xi8>, %v: vector<4xi8>, %mask: vector<4xi1>, %i: index) -> (vector<4xi8>, vector<4xi8>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.constant_mask [0] : vector<4xi1>
  %any = memref.cast %m : memref<8xi8> to memref<?xi8>
  %0 = vector.maskedload %any[%i], %all, %v : memref<?xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  vector.compressstore %m[%i], %none, %v : memref<8xi8>, vector<4xi1>, vector<4xi8>
  vector.mask %all { vector.transfer_write %v, %m[%i] : vector<4xi8>, memref<8xi8> } : vector<4xi1>
  %steps = vector.step : vector<4xindex>
  vector.scatter %m[%i][%steps], %mask, %v : memref<8xi8>, vector<4xindex>, vector<4xi1>, vector<4xi8>
  %1 = vector.mask %mask, %v { vector.yield %0 : vector<4xi8> } : vector<4xi1> -> vector<4xi8>
  return %0, %1 : vector<4xi8>, vector<4xi8>
}
func.func @forwarding(%t: tensor<8xi8>, %a: vector<4xi8>, %b: vector<4xi8>, %pad: i8) -> (tensor<8xi8>, vector<4xi8>, vector<4x2xi8>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %first = vector.transfer_write %b, %t[%c0] : vector<4xi8>, tensor<8xi8>
  %second = vector.transfer_write %b, %first[%c4] : vector<4xi8>, tensor<8xi8>
  %0 = vector.transfer_write %a, %second[%c0] : vector<4xi8>, tensor<8xi8>
  %1 = vector.transfer_read %0[%c4], %pad : tensor<8xi8>, vector<4xi8>
  %2 = vector.transfer_read %0[%c0], %pad {permutation_map = affine_map<(a) -> (a, 0)>} : tensor<8xi8>, vector<4x2xi8>
  return %0, %1, %2 : tensor<8xi8>, vector<4xi8>, vector<4x2xi8>
}
func.func @whole_copy(%t: tensor<4xi8>, %u: tensor<4xi8>, %pad: i8) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %pad : tensor<4xi8>, vector<4xi8>
  %0 = vector.transfer_write %v, %u[%c0] : vector<4xi8>, tensor<4xi8>
  return %0 : tensor<4xi8>
}
func.func @write_in_place(%t: tensor<4xi8>, %u: tensor<32xi8>, %v: vector<4xi8>, %i: index, %n: index) -> tensor<32xi8> {
  %c0 = arith.constant 0 : index
  %written = vector.transfer_write %v, %t[%c0] : vector<4xi8>, tensor<4xi8>
  %part = tensor.extract_slice %written[0] [%n] [1] : tensor<4xi8> to tensor<?xi8>
  %0 = tensor.insert_slice %part into %u[%i] [%n] [1] : tensor<?xi8> into tensor<32xi8>
  return %0 : tensor<32xi8>
}
