// ARGS: --load-dialect-plugin=%lib/toy-plugin.so --verify-roundtrip
// ARGS: --load-dialect-plugin=%lib/toy-plugin.so --canonicalize
// ARGS: --canonicalize --toy-shape-inference --canonicalize --load-pass-plugin=%lib/toy-plugin.so
// UPSTREAM: different, it cannot load a plugin for mlirc
toy.func private @identity(%x: tensor<*xf64>) -> tensor<*xf64> {
  %once = toy.transpose(%x : tensor<*xf64>) to tensor<*xf64>
  %twice = toy.transpose(%once : tensor<*xf64>) to tensor<*xf64>
  toy.return %twice : tensor<*xf64>
}

toy.func @shapes(%x: tensor<2x3xf64>) {
  %any = toy.cast %x : tensor<2x3xf64> to tensor<*xf64>
  %turned = toy.transpose(%any : tensor<*xf64>) to tensor<*xf64>
  %flat = toy.reshape(%x : tensor<2x3xf64>) to tensor<6xf64>
  %tall = toy.reshape(%flat : tensor<6xf64>) to tensor<3x2xf64>
  %sum = toy.add %turned, %tall : (tensor<*xf64>, tensor<3x2xf64>) -> tensor<*xf64>
  toy.print %sum : tensor<*xf64>
  toy.return
}

toy.func @constants() {
  %row = toy.constant dense<[1.0, 2.0]> : tensor<2xf64>
  %column = toy.reshape(%row : tensor<2xf64>) to tensor<2x1xf64>
  %scalar = toy.constant dense<5.5> : tensor<f64>
  %filled = toy.reshape(%scalar : tensor<f64>) to tensor<2x1xf64>
  %product = toy.mul %column, %filled : tensor<2x1xf64>
  %same = toy.generic_call @identity(%product) : (tensor<2x1xf64>) -> tensor<2x1xf64>
  toy.print %same : tensor<2x1xf64>
  toy.return
}

!inner = !toy.struct<tensor<*xf64>>
toy.func @structs() {
  %outer = toy.struct_constant [[dense<[4.0, 2.0]> : tensor<2xf64>], dense<1.0> : tensor<f64>] : !toy.struct<!inner, tensor<f64>>
  %inner = toy.struct_access %outer[0] : !toy.struct<!inner, tensor<f64>> -> !inner
  %member = toy.struct_access %inner[0] : !inner -> tensor<*xf64>
  toy.print %member : tensor<*xf64>
  toy.return
}
