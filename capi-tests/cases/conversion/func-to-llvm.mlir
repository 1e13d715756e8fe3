// ARGS: --convert-func-to-llvm --convert-cf-to-llvm
// UPSTREAM: same
func.func private @ext(%m: memref<?xf32> {test.x}, %i: index {llvm.noundef}) -> (memref<*xf32>, i32) attributes {llvm.emit_c_interface, llvm.readnone, foo = 1}
func.func @def(%m: memref<f32> {llvm.noalias}, %u: memref<*xf32>, %c: i1) -> (memref<*xf32> {a.b}) attributes {llvm.emit_c_interface, llvm.linkage = #llvm.linkage<weak>, no_inline} {
  cf.assert %c, "oops"
  %f = func.constant @g : (i32) -> (i32, i32)
  return %u : memref<*xf32>
}
func.func @g(%a: i32) -> (i32, i32) {
  return %a, %a : i32, i32
}
func.func @c(%m: memref<?xf32>, %i: index) {
  %r:2 = call @ext(%m, %i) {x = 1} : (memref<?xf32>, index) -> (memref<*xf32>, i32)
  return
}
func.func private @v(i32) attributes {func.varargs = true}

func.func private @bare(%m: memref<2x3xf32>, %k: i32) -> memref<2x3xf32> attributes {llvm.bareptr} {
  %same = call @bare(%m, %k) : (memref<2x3xf32>, i32) -> memref<2x3xf32>
  cf.switch %k : i32, [default: ^done(%m : memref<2x3xf32>), 4: ^done(%same : memref<2x3xf32>)]
^done(%r: memref<2x3xf32>):
  return %r : memref<2x3xf32>
}
func.func private @recursive(!llvm.struct<"list", (struct<"list">, index)>, !llvm.array<2 x index>, vector<2x[4]xindex>)
func.func private @stays(tensor<2xf32>)
