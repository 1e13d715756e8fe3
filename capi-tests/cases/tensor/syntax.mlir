// ARGS:
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
func.func @creation(%n: index, %x: i16) {
  %a = tensor.empty(%n) : tensor<3x?xi16, "tag">
  %b = tensor.splat %x[%n] : tensor<?x2xi16>
  %c = tensor.from_elements %x, %x : tensor<1x2xi16>
  %d = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i16
  } : tensor<?x2xi16>
  %e = tensor.concat dim(0) %b, %c : (tensor<?x2xi16>, tensor<1x2xi16>) -> tensor<?x2xi16>
  %f = tensor.pad %c nofold low[%n, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i16
  } : tensor<1x2xi16> to tensor<?x5xi16>
  return
}

func.func @parts(%t: tensor<6x10xf32>, %at: tensor<3x1xi32>, %i: index) {
  %a = tensor.extract %t[%i, %i] : tensor<6x10xf32>
  %b = tensor.insert %a into %t[%i, %i] : tensor<6x10xf32>
  %c = tensor.gather %t[%at] gather_dims([1]) : (tensor<6x10xf32>, tensor<3x1xi32>) -> tensor<3x6xf32>
  %d = tensor.scatter %c into %t[%at] scatter_dims([1]) unique : (tensor<3x6xf32>, tensor<6x10xf32>, tensor<3x1xi32>) -> tensor<6x10xf32>
  %e = tensor.extract_slice %t[%i, 1] [1, %i] [1, 2] : tensor<6x10xf32> to tensor<?xf32>
  %f = tensor.insert_slice %e into %t[0, %i] [%i, 1] [%i, 1] : tensor<?xf32> into tensor<6x10xf32>
  %g = scf.forall (%k) in (6) shared_outs(%out = %t) -> tensor<6x10xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %e into %out[%k, 0] [1, %i] [1, 1] : tensor<?xf32> into tensor<6x10xf32>
    }
  }
  return
}

func.func @shapes(%t: tensor<?x10xf32>, %shape: tensor<3xindex>, %i: index) {
  %a = tensor.cast %t : tensor<?x10xf32> to tensor<*xf32>
  %b = tensor.bitcast %t : tensor<?x10xf32> to tensor<?x10xui32>
  %c = tensor.reshape %t(%shape) : (tensor<?x10xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  %d = tensor.expand_shape %t [[0], [1, 2]] output_shape [%i, 5, 2] : tensor<?x10xf32> into tensor<?x5x2xf32>
  %e = tensor.collapse_shape %t [[0, 1]] : tensor<?x10xf32> into tensor<?xf32>
  %f = tensor.dim %a, %i : tensor<*xf32>
  %g = tensor.rank %a : tensor<*xf32>
  return
}
