// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
func.func @parts(%v: vector<2x4xf32>, %row: vector<4xf32>, %x: f32, %i: index, %s: vector<[8]xf32>) {
  %0 = vector.extract %v[%i, -1] : f32 from vector<2x4xf32>
  %1 = vector.insert %row, %v[1] {note} : vector<4xf32> into vector<2x4xf32>
  %2 = vector.extract_strided_slice %v {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
  %3 = vector.insert_strided_slice %row, %v {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  %4 = vector.scalable.extract %s[4] : vector<4xf32> from vector<[8]xf32>
  %5 = vector.scalable.insert %row, %s[0] : vector<4xf32> into vector<[8]xf32>
  %6:4 = vector.to_elements %row : vector<4xf32>
  %7 = vector.from_elements %x, %6#3 : vector<1x2xf32>
  return
}
func.func @rearrangements(%v: vector<2x4xf32>, %z: vector<f32>, %s: vector<[8]xi8>) {
  %0 = vector.broadcast %z : vector<f32> to vector<3x[2]xf32>
  %1 = vector.shape_cast %v : vector<2x4xf32> to vector<8xf32>
  %2 = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %3 = vector.bitcast %s : vector<[8]xi8> to vector<[2]xf32>
  %4 = vector.shuffle %v, %v [3, -1, 0] : vector<2x4xf32>, vector<2x4xf32>
  %5 = vector.interleave %z, %z : vector<f32> -> vector<2xf32>
  %6:2 = vector.deinterleave %s : vector<[8]xi8> -> vector<[4]xi8>
  return
}
func.func @arithmetic(%v: vector<2x4xf32>, %row: vector<4xf32>, %column: vector<2xf32>, %x: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
                        iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxnumf>}
      %v, %row, %column {note} : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  %1 = vector.outerproduct %column, %row, %v : vector<2xf32>, vector<4xf32>
  %2 = vector.outerproduct %row, %x : vector<4xf32>, f32
  %3 = vector.fma %v, %v, %v : vector<2x4xf32>
  %4 = vector.reduction <minimumf>, %row, %x fastmath<nnan> : vector<4xf32> into f32
  %5 = vector.multi_reduction <mul>, %v, %row [0] : vector<2x4xf32> to vector<4xf32>
  %6:2 = vector.scan <add>, %v, %column {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<2xf32>
  return
}
func.func @memory(%m: memref<8xf32>, %t: tensor<8xf32>, %v: vector<4xf32>, %mask: vector<4xi1>, %at: vector<4xi32>, %i: index) {
  %0 = vector.load %m[%i] {alignment = 16, nontemporal = false} : memref<8xf32>, vector<4xf32>
  vector.store %v, %m[%i] {nontemporal = true} : memref<8xf32>, vector<4xf32>
  %1 = vector.maskedload %m[%i], %mask, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %mask, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %m[%i], %mask, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %mask, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %t[%i][%at], %mask, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %4 = vector.scatter %t[%i][%at], %mask, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
  %5 = vector.type_cast %m : memref<8xf32> to memref<vector<8xf32>>
  return
}
func.func @transfers(%m: memref<?x?xf32>, %t: tensor<?x?xf32>, %mask: vector<4x2xi1>, %i: index, %x: f32) {
  %0 = vector.transfer_read %m[%i, %i], %x, %mask {permutation_map = affine_map<(a, b) -> (b, 0, a)>}
      : memref<?x?xf32>, vector<2x3x4xf32>
  %1 = vector.mask %mask { vector.transfer_read %t[%i, %i], %x : tensor<?x?xf32>, vector<4x2xf32> }
      : vector<4x2xi1> -> vector<4x2xf32>
  %2 = vector.transfer_write %1, %t[%i, %i] {in_bounds = [true, false]} : vector<4x2xf32>, tensor<?x?xf32>
  vector.mask %mask { vector.transfer_write %1, %m[%i, %i] : vector<4x2xf32>, memref<?x?xf32> } : vector<4x2xi1>
  %3 = vector.mask %mask, %1 { vector.yield %1 : vector<4x2xf32> } : vector<4x2xi1> -> vector<4x2xf32>
  return
}
func.func @others() {
  %0 = vector.vscale
  %1 = vector.step : vector<[4]xindex>
  %2 = vector.create_mask %0 : vector<i1>
  %3 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  vector.print %1 : vector<[4]xindex> punctuation <comma>
  vector.print str "done\n"
  vector.print
  return
}
