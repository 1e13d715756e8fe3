// A product of two matrices, on tensors. `mlirc-run` lowers it, compiles it and prints the result.
func.func @main() {
  %a = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %b = arith.constant dense<[[7.0, 8.0], [9.0, 10.0], [11.0, 12.0]]> : tensor<3x2xf32>
  %zero = arith.constant dense<0.0> : tensor<2x2xf32>
  %c = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x2xf32>) outs(%zero : tensor<2x2xf32>) -> tensor<2x2xf32>

  %start = arith.constant 0 : index
  %padding = arith.constant 0.0 : f32
  %shown = vector.transfer_read %c[%start, %start], %padding : tensor<2x2xf32>, vector<2x2xf32>
  vector.print %shown : vector<2x2xf32>
  return
}
