toy.func @main() {
  %flat = toy.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]> : tensor<6xf64>
  %matrix = toy.reshape(%flat : tensor<6xf64>) to tensor<2x3xf64>
  %once = toy.transpose(%matrix : tensor<2x3xf64>) to tensor<*xf64>
  %twice = toy.transpose(%once : tensor<*xf64>) to tensor<*xf64>
  %squares = toy.mul %twice, %twice : tensor<*xf64>
  toy.print %squares : tensor<*xf64>
  toy.return
}
