// ARGS: --load-dialect-plugin=%lib/toy-plugin.so --load-pass-plugin=%lib/toy-plugin.so --inline --toy-shape-inference --canonicalize --cse
// ARGS: --load-dialect-plugin=%lib/toy-plugin.so --load-pass-plugin=%lib/toy-plugin.so --inline --toy-shape-inference --canonicalize --toy-lower
// UPSTREAM: different, it cannot load a plugin for mlirc
toy.func private @multiply_transposed(%a: tensor<*xf64>, %b: tensor<*xf64>) -> tensor<*xf64> {
  %x = toy.transpose(%a : tensor<*xf64>) to tensor<*xf64>
  %y = toy.transpose(%b : tensor<*xf64>) to tensor<*xf64>
  %product = toy.mul %x, %y : tensor<*xf64>
  toy.return %product : tensor<*xf64>
}

toy.func @main() {
  %wide = toy.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf64>
  %tall = toy.generic_call @multiply_transposed(%wide, %wide) : (tensor<2x3xf64>, tensor<2x3xf64>) -> tensor<*xf64>
  %again = toy.generic_call @multiply_transposed(%tall, %tall) : (tensor<*xf64>, tensor<*xf64>) -> tensor<2x3xf64>
  toy.print %again : tensor<2x3xf64>
  toy.return
}
