// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
func.func @f(%x: i32, %m: memref<4xf32>) {
  // expected-error @below {{has output elements of type f32, but computes i32}}
  linalg.fill ins(%x : i32) outs(%m : memref<4xf32>)
}
// -----
func.func @f(%x: tensor<f32>, %t: tensor<4xf32>) {
  // expected-error @below {{fills with a scalar, not with tensor<f32>}}
  %r = linalg.fill ins(%x : tensor<f32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xindex>) {
  // expected-error @below {{cannot apply 'mul' to elements of type index}}
  linalg.matmul ins(%m, %m : memref<4x4xindex>, memref<4x4xindex>) outs(%m : memref<4x4xindex>)
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  linalg.matmul ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  // expected-error @below {{takes 3 operands, but has 2}}
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{needs its attribute 'cast' to be a #linalg.type_fn}}
  linalg.copy {cast = 1} ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
}
// -----
func.func @f(%a: memref<4x3xf32>, %m: memref<4x4xf32>) {
  // expected-error @below {{dimension 0 of operand #1 has size 4, but its loop has 3 iterations}}
  linalg.matmul ins(%a, %m : memref<4x3xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{input #0 cannot be indexed by d1}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @below {{must work either on tensors or on memrefs}}
  linalg.copy ins(%t : tensor<4xf32>) outs(%m : memref<4xf32>)
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  // expected-error @below {{has 0 results, but its list of output tensors calls for 1}}
  linalg.copy ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{dimension 0 of operand #0 has size 4, but is indexed at 4}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) {
  ^body(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{loop 1 has no range}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      outs(%m : memref<4xf32>) {
  ^body(%a: f32):
    linalg.yield %a : f32
  }
  return
}
// -----
func.func @f(%m: memref<4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4xindex>) {
  ^body(%a: index):
    // expected-error @below {{asks for loop 1, but there are 1 loops}}
    %j = linalg.index 1 : index
    linalg.yield %j : index
  }
  return
}
// -----
func.func @f() {
  // expected-error @below {{an iterator type is "parallel" or "reduction", not "window"}}
  linalg.generic {indexing_maps = [], iterator_types = ["window"]} {}
}
// -----
func.func @f() {
  // expected-error @below {{must stand directly in a structured op}}
  linalg.yield
}
// -----
// expected-error @below {{which the linalg dialect does not define}}
func.func private @f() attributes {linalg.tiled}
// -----
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>) {
  // expected-error @below {{to have the same shape}}
  %r = linalg.map {arith.negf} ins(%v : tensor<4xf32>) outs(%m : tensor<4x5xf32>)
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %t: tensor<4x3x2xf32>) {
  // expected-error @below {{in increasing order}}
  %r = linalg.reduce {arith.addf} ins(%t : tensor<4x3x2xf32>) outs(%v : tensor<4xf32>) dimensions = [2, 1]
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>) {
  // expected-error @below {{to another shape}}
  %r = linalg.reduce {arith.addf} ins(%m : tensor<4x5xf32>) outs(%v : tensor<4xf32>) dimensions = [0]
  return
}
// -----
func.func @f(%m: tensor<4x5xf32>) {
  // expected-error @below {{'permutation' lists dimension 0 twice}}
  %r = linalg.transpose ins(%m : tensor<4x5xf32>) outs(%m : tensor<4x5xf32>) permutation = [0, 0]
  return
}
// -----
func.func @f() {
  // expected-error @below {{takes one input and one output}}
  linalg.transpose permutation = []
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>) {
  // expected-error @below {{'dimensions' lists dimension 2, but there are 2}}
  %r = linalg.broadcast ins(%v : tensor<4xf32>) outs(%m : tensor<4x5xf32>) dimensions = [2]
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %m: tensor<4x5xf32>) {
  // expected-error @below {{must index the output, or both inputs}}
  %r = linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>] ins(%m, %v : tensor<4x5xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  // expected-error @below {{'dimension' lists dimension -1}}
  %r = linalg.softmax dimension(-1) ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%m: tensor<4x5xf32>, %t: tensor<4x3x2xf32>) {
  // expected-error @below {{needs a padding value}}
  linalg.pack %m inner_dims_pos = [1] inner_tiles = [2] into %t : tensor<4x5xf32> -> tensor<4x3x2xf32>
  return
}
// -----
func.func @f(%m: tensor<4x5xf32>, %t: tensor<4x3x2xf32>, %i: i32) {
  // expected-error @below {{but pads with i32}}
  linalg.pack %m padding_value(%i : i32) inner_dims_pos = [1] inner_tiles = [2] into %t : tensor<4x5xf32> -> tensor<4x3x2xf32>
  return
}
// -----
func.func @f(%m: tensor<4x5xf32>, %t: tensor<4x3x2xf32>) {
  // expected-error @below {{to have a positive size}}
  linalg.pack %m inner_dims_pos = [1] inner_tiles = [0] into %t : tensor<4x5xf32> -> tensor<4x3x2xf32>
  return
}
// -----
func.func @f(%m: tensor<4x5xf32>, %t: tensor<4x3x2xf32>) {
  // expected-error @below {{to count the tiles}}
  linalg.pack %m inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<4x5xf32> -> tensor<4x3x2xf32>
  return
}
// -----
func.func @f(%m: tensor<4x5xf32>) {
  // expected-error @below {{needs an input of rank 4}}
  %r = linalg.winograd_filter_transform fmr(F_2_5) ins(%m : tensor<4x5xf32>) outs(%m : tensor<4x5xf32>) -> tensor<4x5xf32>
  return
}
