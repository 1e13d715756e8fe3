// ARGS: --split-input-file --verify-diagnostics
// UPSTREAM: same
func.func @f() {
  // expected-error @+1 {{needs 1 dynamic sizes}}
  %a = memref.alloc() : memref<?xf32>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{needs 1 symbols}}
  %a = memref.alloc() : memref<2xf32, strided<[?]>>
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{alignment}}
  %a = memref.alloca() {alignment = 12} : memref<2xf32>
  return
}
// -----
func.func @f(%m: memref<6x10xf32>, %i: index) {
  // expected-error @+1 {{needs 2 indices}}
  %a = memref.load %m[%i] : memref<6x10xf32>
  return
}
// -----
func.func @f(%m: memref<6x10xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{cannot apply 'addi' to f32}}
  %a = memref.atomic_rmw addi %x, %m[%i, %i] : (f32, memref<6x10xf32>) -> f32
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{which is no 'memref.global'}}
  %a = memref.get_global @f : memref<2xf32>
  return
}
// -----
func.func @f(%s: memref<6x10xf32, strided<[20, 1]>>) {
  // expected-error @+1 {{cannot cast}}
  %a = memref.cast %s : memref<6x10xf32, strided<[20, 1]>> to memref<6x10xf32>
  return
}
// -----
func.func @f(%m: memref<6x10xf32>) {
  // expected-error @+1 {{memory space only}}
  %a = memref.memory_space_cast %m : memref<6x10xf32> to memref<?x10xf32, 1>
  return
}
// -----
func.func @f(%m: memref<6x10xf32>) {
  // expected-error @+1 {{past the end of dimension 1}}
  %a = memref.subview %m[0, 2] [1, 5] [1, 2] : memref<6x10xf32> to memref<5xf32, strided<[2], offset: 2>>
  return
}
// -----
func.func @f(%m: memref<6x10xf32>) {
  // expected-error @+1 {{gives memref<2x2xf32, strided<[10, 1], offset: 11>>}}
  %a = memref.subview %m[1, 1] [2, 2] [1, 1] : memref<6x10xf32> to memref<2x2xf32>
  return
}
// -----
func.func @f(%m: memref<6x10xf32>) {
  // expected-error @+1 {{has 1 as stride #0}}
  %a = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : memref<6x10xf32> to memref<4xf32>
  return
}
// -----
func.func @f(%m: memref<6x10xf32>) {
  // expected-error @+1 {{permuted sizes and strides}}
  %a = memref.transpose %m (i, j) -> (j, i) : memref<6x10xf32> to memref<10x6xf32>
  return
}
// -----
func.func @f(%s: memref<6x10xf32, strided<[20, 1]>>) {
  // expected-error @+1 {{not contiguous}}
  %a = memref.collapse_shape %s [[0, 1]] : memref<6x10xf32, strided<[20, 1]>> into memref<60xf32, strided<[1]>>
  return
}
// -----
func.func @f(%m: memref<6x10xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{operand #1 must be an index}}
  "memref.dma_start"(%m, %x, %i, %i) : (memref<6x10xf32>, f32, index, index) -> ()
  return
}
// -----
func.func @f(%m: memref<6x10xf32>) {
  // expected-error @+1 {{must give memref<f32>}}
  %a:2 = memref.extract_strided_metadata %m : memref<6x10xf32> -> memref<f32>, index
  return
}
