// ARGS: --canonicalize
// UPSTREAM: different, it makes invalid IR
// Where MLIR 22 gives wrong or invalid IR: see docs/compatibility.md.
func.func @same_dimension_is_dropped(%t: tensor<3x7x2xi8>, %n: index) -> (tensor<1x7xi8>, tensor<?x?xi8>) {
  %c1 = arith.constant 1 : index
  %a = tensor.extract_slice %t[%c1, 0, 0] [1, 7, 1] [1, 1, 1] : tensor<3x7x2xi8> to tensor<1x7xi8>
  %b = tensor.extract_slice %t[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<3x7x2xi8> to tensor<?x?xi8>
  return %a, %b : tensor<1x7xi8>, tensor<?x?xi8>
}

func.func @insertion_too(%row: tensor<1x7xi8>, %t: tensor<3x7x2xi8>) -> tensor<3x7x2xi8> {
  %c1 = arith.constant 1 : index
  %a = tensor.insert_slice %row into %t[%c1, 0, 0] [1, 7, 1] [1, 1, 1] : tensor<1x7xi8> into tensor<3x7x2xi8>
  return %a : tensor<3x7x2xi8>
}
