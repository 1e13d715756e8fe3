// ARGS: --assume-like-mlir --convert-vector-to-llvm
// UPSTREAM: same
func.func @stretch(%a: vector<2x1xf32>) -> vector<2x2x3xf32> {
  %r = vector.broadcast %a : vector<2x1xf32> to vector<2x2x3xf32>
  return %r : vector<2x2x3xf32>
}
func.func @stretch_first(%a: vector<1x2xf32>) -> vector<2x2xf32> {
  %r = vector.broadcast %a : vector<1x2xf32> to vector<2x2xf32>
  return %r : vector<2x2xf32>
}
func.func @flatten(%a: vector<2x2xf32>) -> vector<4xf32> {
  %r = vector.shape_cast %a : vector<2x2xf32> to vector<4xf32>
  return %r : vector<4xf32>
}
func.func @regroup(%a: vector<3x4xf32>) -> vector<2x6xf32> {
  %r = vector.shape_cast %a : vector<3x4xf32> to vector<2x6xf32>
  return %r : vector<2x6xf32>
}
func.func @units(%a: vector<1x1x2xf32>) -> vector<2xf32> {
  %r = vector.shape_cast %a : vector<1x1x2xf32> to vector<2xf32>
  return %r : vector<2xf32>
}
func.func @coprime(%a: vector<2x3x2xf32>) -> vector<3x2x2xf32> {
  %r = vector.shape_cast %a : vector<2x3x2xf32> to vector<3x2x2xf32>
  return %r : vector<3x2x2xf32>
}
func.func @join_scalable(%a: vector<2x[2]xf32>) -> vector<[4]xf32> {
  %r = vector.shape_cast %a : vector<2x[2]xf32> to vector<[4]xf32>
  return %r : vector<[4]xf32>
}
func.func @split_scalable(%a: vector<[4]xf32>) -> vector<2x[2]xf32> {
  %r = vector.shape_cast %a : vector<[4]xf32> to vector<2x[2]xf32>
  return %r : vector<2x[2]xf32>
}
func.func @bits(%a: vector<2x2xf32>) -> vector<2x4xi16> {
  %r = vector.bitcast %a : vector<2x2xf32> to vector<2x4xi16>
  return %r : vector<2x4xi16>
}
func.func @slice(%a: vector<3x4xf32>) -> vector<2x2xf32> {
  %r = vector.extract_strided_slice %a {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<3x4xf32> to vector<2x2xf32>
  return %r : vector<2x2xf32>
}
func.func @insert_slice(%a: vector<2x2xf32>, %b: vector<2x3x3xf32>) -> vector<2x3x3xf32> {
  %r = vector.insert_strided_slice %a, %b {offsets = [1, 1, 1], strides = [1, 1]} : vector<2x2xf32> into vector<2x3x3xf32>
  return %r : vector<2x3x3xf32>
}
func.func @fma(%a: vector<2x2xf32>) -> vector<2x2xf32> {
  %r = vector.fma %a, %a, %a : vector<2x2xf32>
  return %r : vector<2x2xf32>
}
func.func @interleave(%a: vector<2x2xf32>) -> vector<2x4xf32> {
  %r = vector.interleave %a, %a : vector<2x2xf32> -> vector<2x4xf32>
  return %r : vector<2x4xf32>
}
func.func @elements(%a: vector<2x2xf32>) -> (vector<2x1xf32>, vector<2x2xf32>) {
  %even, %odd = vector.deinterleave %a : vector<2x2xf32> -> vector<2x1xf32>
  %e:4 = vector.to_elements %a : vector<2x2xf32>
  %r = vector.from_elements %e#3, %e#0, %e#0, %e#1 : vector<2x2xf32>
  return %odd, %r : vector<2x1xf32>, vector<2x2xf32>
}
func.func @masks(%i: index, %c: i1) -> (vector<2x2xi1>, vector<3x2xi1>, vector<3xindex>, vector<1xi1>) {
  %0 = vector.create_mask %i, %i : vector<2x2xi1>
  %1 = vector.constant_mask [2, 1] : vector<3x2xi1>
  %2 = vector.step : vector<3xindex>
  %true = arith.constant dense<true> : vector<1xi1>
  %false = arith.constant dense<false> : vector<1xi1>
  %3 = arith.select %c, %true, %false : vector<1xi1>
  return %0, %1, %2, %3 : vector<2x2xi1>, vector<3x2xi1>, vector<3xindex>, vector<1xi1>
}
func.func @memory(%m: memref<?xf32>, %i: index, %x: f32, %at: vector<2x2xi32>, %on: vector<2x2xi1>, %v: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = vector.transfer_read %m[%i], %x : memref<?xf32>, vector<4xf32>
  vector.transfer_write %0, %m[%i] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  %1 = vector.transfer_read %m[%i], %x {in_bounds = [true], permutation_map = affine_map<(d0) -> (0)>} : memref<?xf32>, vector<4xf32>
  vector.transfer_write %1, %m[%i] : vector<4xf32>, memref<?xf32>
  %2 = vector.gather %m[%i][%at], %on, %v : memref<?xf32>, vector<2x2xi32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  return %2 : vector<2x2xf32>
}
func.func @scalable_rows(%a: vector<3x[2]xf32>, %x: f8E5M2) -> vector<2x[2]xf32> {
  vector.print %x : f8E5M2
  %r = vector.extract_strided_slice %a {offsets = [1], sizes = [2], strides = [1]} : vector<3x[2]xf32> to vector<2x[2]xf32>
  return %r : vector<2x[2]xf32>
}
