// ARGS: --split-input-file --verify-diagnostics --allow-unregistered-dialect --convert-to-llvm
// UPSTREAM: different, it crashes
func.func @f(%x: f32) -> vector<[4294967296]xf32> {
  // expected-error @below {{more than 1048576 elements}}
  %v = vector.broadcast %x : f32 to vector<[4294967296]xf32>
  return %v : vector<[4294967296]xf32>
}
// -----
func.func private @free(f32)
func.func @f(%m: memref<2xf32>) {
  // expected-error @below {{a call of @free, but that name is taken}}
  memref.dealloc %m : memref<2xf32>
  return
}
// -----
func.func @f(%m: memref<2xf32>) {
  "t.region"() ({
    // expected-error @below {{no known op around it holds symbols}}
    memref.dealloc %m : memref<2xf32>
    "t.end"() : () -> ()
  }) : () -> ()
  return
}
// -----
// expected-error @below {{holds an 'llvm.return' of something else}}
func.func @f(%x: i32) -> index {
  llvm.return %x : i32
}
// -----
func.func private @_mlir_ciface_f()
// expected-error @below {{the name "_mlir_ciface_f" is taken}}
func.func private @f() attributes {llvm.emit_c_interface}
