// Types and attributes that need not mean anything to LLVM.
// ARGS: --verify-roundtrip
// UPSTREAM: same
func.func private @plain(!llvm.void, !llvm.token, !llvm.label, !llvm.metadata, !llvm.x86_amx, !llvm.ptr<0>, !llvm<ptr<7>>)
func.func private @nested(!llvm.array<0 x !llvm.array<18446744073709551615 x ptr>>, !llvm.func<void ()>, !llvm.func<ptr (...)>)
func.func private @recursive(!llvm.struct<"a", (struct<"b", packed (struct<"a">, struct<"b">)>)>, !llvm.struct<"b", packed (struct<"a", (struct<"b">)>, struct<"b">)>)
func.func private @foreign(!llvm.struct<(index, array<2 x memref<?xf32>>, ptr)>)
func.func private @attributes() attributes {
  a = [#llvm.undef, #llvm.poison, #llvm.zero, #llvm.overflow<nuw>, #llvm<comdat samesize>, #llvm.address_space<3>],
  b = [#llvm.tbaa_root, #llvm.dependent_libraries<"c", "m">, #llvm.target<triple = "t", chip = "c", features = <[]>>],
  c = [#llvm.mlir.workgroup_attribution<4 : i64, f32>, #llvm<dso_local_equivalent @plain>, #llvm.di_expression<[DW_OP_breg31(8), DW_OP_reg7]>],
  d = [#llvm.di_composite_type<flags = Zero>, #llvm.di_composite_type<flags = "Protected|Virtual|SingleInheritance|LittleEndian">]}
