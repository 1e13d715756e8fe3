// ARGS: --canonicalize
// UPSTREAM: same
func.func @extract_through_chains(%v: vector<2x3xi8>, %row: vector<3xi8>) -> (i8, i8, vector<3xi8>) {
  %c1 = arith.constant 1 : index
  %w = vector.insert %row, %v[%c1] : vector<3xi8> into vector<2x3xi8>
  %t = vector.transpose %w, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %column = vector.extract %t[2] : vector<2xi8> from vector<3x2xi8>
  %0 = vector.extract %column[0] : i8 from vector<2xi8>
  %1 = vector.extract %column[1] : i8 from vector<2xi8>
  %2 = vector.extract %w[1] : vector<3xi8> from vector<2x3xi8>
  return %0, %1, %2 : i8, i8, vector<3xi8>
}
func.func @extract_through_others(%a: vector<6xi8>, %b: vector<2xi8>, %i: index) -> (i8, i8, i8, i8, i8) {
  %cast = vector.shape_cast %a : vector<6xi8> to vector<2x3xi8>
  %0 = vector.extract %cast[1, 1] : i8 from vector<2x3xi8>
  %wide = vector.broadcast %b : vector<2xi8> to vector<5x2xi8>
  %1 = vector.extract %wide[3, %i] : i8 from vector<5x2xi8>
  %mixed = vector.shuffle %a, %b [7, -1] : vector<6xi8>, vector<2xi8>
  %2 = vector.extract %mixed[0] : i8 from vector<2xi8>
  %3 = vector.extract %mixed[1] : i8 from vector<2xi8>
  %patched = vector.insert_strided_slice %b, %a {offsets = [3], strides = [1]} : vector<2xi8> into vector<6xi8>
  %4 = vector.extract %patched[4] : i8 from vector<6xi8>
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}
func.func @constants() -> (vector<2x1xi8>, vector<3xi8>, vector<2xi32>) {
  %c = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %nine = arith.constant 9 : i8
  %d = vector.insert %nine, %c[1, 2] : i8 into vector<2x3xi8>
  %0 = vector.extract_strided_slice %d {offsets = [0, 2], sizes = [2, 1], strides = [1, 1]} : vector<2x3xi8> to vector<2x1xi8>
  %row = vector.extract %d[1] : vector<3xi8> from vector<2x3xi8>
  %pair = vector.from_elements %nine, %nine : vector<2xi8>
  %e = vector.insert_strided_slice %pair, %row {offsets = [0], strides = [1]} : vector<2xi8> into vector<3xi8>
  %1 = vector.shuffle %e, %row [4, -1, 3] : vector<3xi8>, vector<3xi8>
  %bytes = vector.broadcast %nine : i8 to vector<8xi8>
  %2 = vector.bitcast %bytes : vector<8xi8> to vector<2xi32>
  return %0, %1, %2 : vector<2x1xi8>, vector<3xi8>, vector<2xi32>
}
func.func @elements(%v: vector<2x2xi8>, %row: vector<2xi8>, %x: i8) -> (vector<2x2xi8>, vector<1x2xi8>, vector<4xi8>) {
  %a = vector.insert %row, %v[0] : vector<2xi8> into vector<2x2xi8>
  %b = vector.insert %x, %a[1, 0] : i8 into vector<2x2xi8>
  %c = vector.insert %x, %b[1, 1] : i8 into vector<2x2xi8>
  %0 = vector.transpose %c, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %left = vector.extract %v[1, 0] : i8 from vector<2x2xi8>
  %right = vector.extract %v[1, 1] : i8 from vector<2x2xi8>
  %1 = vector.from_elements %left, %right : vector<1x2xi8>
  %2 = vector.shuffle %row, %row [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  return %0, %1, %2 : vector<2x2xi8>, vector<1x2xi8>, vector<4xi8>
}
func.func @masks(%n: index) -> (vector<2x4xi1>, vector<3xi1>, vector<[4]xi1>, vector<2xi1>, vector<3xi1>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %known = vector.create_mask %c2, %c4 : vector<4x2xi1>
  %0 = vector.transpose %known, [1, 0] : vector<4x2xi1> to vector<2x4xi1>
  %partly = vector.create_mask %c2, %n : vector<4x3xi1>
  %1 = vector.extract %partly[1] : vector<3xi1> from vector<4x3xi1>
  %scale = vector.vscale
  %length = arith.muli %scale, %c4 : index
  %2 = vector.create_mask %length : vector<[4]xi1>
  %3 = vector.extract_strided_slice %1 {offsets = [1], sizes = [2], strides = [1]} : vector<3xi1> to vector<2xi1>
  %steps = vector.step : vector<3xindex>
  %bound = arith.constant dense<3> : vector<3xindex>
  %4 = arith.cmpi ult, %steps, %bound : vector<3xindex>
  return %0, %1, %2, %3, %4 : vector<2x4xi1>, vector<3xi1>, vector<[4]xi1>, vector<2xi1>, vector<3xi1>
}
func.func @reductions(%one: vector<1xf32>, %v: vector<1x4xf32>, %row: vector<4xf32>, %x: f32) -> (f32, vector<4xf32>, f32) {
  %0 = vector.reduction <maxnumf>, %one, %x fastmath<nsz> : vector<1xf32> into f32
  %1 = vector.multi_reduction <mul>, %v, %row [0] : vector<1x4xf32> to vector<4xf32>
  %zero = arith.constant 0.0 : f32
  %dot = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
                          iterator_types = ["reduction"]} %row, %row, %zero : vector<4xf32>, vector<4xf32> into f32
  %2 = arith.addf %x, %dot : f32
  return %0, %1, %2 : f32, vector<4xf32>, f32
}
