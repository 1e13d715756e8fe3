// ARGS: '--convert-vector-to-scf=lower-tensors lower-scalable'
// ARGS: '--convert-vector-to-scf=full-unroll lower-tensors'
// UPSTREAM: same
func.func @copy(%m: memref<?x?xf32>, %t: tensor<?x?xf32>, %i: index, %x: f32, %on: vector<2x3xi1>) -> tensor<?x?xf32> {
  %v = vector.transfer_read %m[%i, %i], %x, %on : memref<?x?xf32>, vector<2x3xf32>
  %r = vector.transfer_write %v, %t[%i, %i], %on : vector<2x3xf32>, tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @permuted(%m: memref<?x?x?xf32>, %i: index, %x: f32, %on: vector<2xi1>) {
  %v = vector.transfer_read %m[%i, %i, %i], %x {in_bounds = [true, true, true], permutation_map = affine_map<(a, b, c) -> (c, 0, b)>} : memref<?x?x?xf32>, vector<2x1x2xf32>
  vector.transfer_write %v, %m[%i, %i, %i] {in_bounds = [true, true, true], permutation_map = affine_map<(a, b, c) -> (b, a, c)>} : vector<2x1x2xf32>, memref<?x?x?xf32>
  %column = vector.transfer_read %m[%i, %i, %i], %x, %on {permutation_map = affine_map<(a, b, c) -> (a)>} : memref<?x?x?xf32>, vector<2xf32>
  vector.transfer_write %column, %m[%i, %i, %i], %on {permutation_map = affine_map<(a, b, c) -> (b)>} : vector<2xf32>, memref<?x?x?xf32>
  return
}
func.func @strided(%m: memref<?xf32, strided<[2]>>, %w: memref<?x?xf32>, %i: index, %v: vector<[2]xf32>, %rows: vector<2x[2]xf32>) {
  vector.transfer_write %v, %m[%i] : vector<[2]xf32>, memref<?xf32, strided<[2]>>
  %columns = vector.transpose %rows, [1, 0] : vector<2x[2]xf32> to vector<[2]x2xf32>
  %on = vector.create_mask %i, %i : vector<[2]x2xi1>
  vector.transfer_write %columns, %w[%i, %i], %on {in_bounds = [true, true]} : vector<[2]x2xf32>, memref<?x?xf32>
  return
}
func.func @print(%v: vector<2x2xui3>, %z: vector<f32>) {
  vector.print %v : vector<2x2xui3>
  vector.print %z : vector<f32> punctuation <comma>
  return
}
