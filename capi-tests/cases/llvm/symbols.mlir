// Globals with every kind of value, functions with their attributes, and notes on the module.
// ARGS: --verify-roundtrip
// ARGS: --mlir-print-op-generic
// UPSTREAM: same
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu", llvm.data_layout = "e-m:e-p270:32:32-i64:64-n8:16-Fi8-S128",
                   llvm.ident = "a \"compiler\"", llvm.commandline = "-x", llvm.module_asm = ["nop", "nop"],
                   llvm.dependent_libraries = ["m"]} {
  llvm.comdat @groups {
    llvm.comdat_selector @one any
    llvm.comdat_selector @"the other" largest
  }
  llvm.mlir.global private unnamed_addr constant @text("a\22b\\\0A\00")
  llvm.mlir.global weak_odr hidden thread_local @"odd name\22"(-1 : i8) comdat(@groups::@one) {alignment = 2 : i64, section = ".a\22b", dso_local} : i8
  llvm.mlir.global external @declared() {addr_space = 1 : i32, externally_initialized} : i32
  llvm.mlir.global extern_weak @maybe() : i32
  llvm.mlir.global common @tentative(dense<0.0> : tensor<2xf32>) : !llvm.array<2 x f32>
  llvm.mlir.global internal @unset() {target_specific_attrs = ["flag", ["key", "value"]]} : f64
  llvm.mlir.global internal @truth(true) : i1
  llvm.mlir.global internal @matrix(dense<[[1, 2], [3, -4]]> : tensor<2x2xi16>) : !llvm.array<2 x array<2 x i16>>
  llvm.mlir.global internal @rows(dense<1.5> : vector<2x2xf32>) : !llvm.array<2 x vector<2xf32>>
  llvm.mlir.global internal @few(sparse<[[1]], [7]> : tensor<3xi32>) : !llvm.array<3 x i32>
  llvm.mlir.global internal @blob(dense_resource<blob> : tensor<2xi32>) : !llvm.array<2 x i32>
  llvm.mlir.global internal @complex(dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>) : !llvm.array<2 x struct<(f32, f32)>>
  llvm.mlir.global internal @floats([0.1 : f32, 0x7FA00001 : f32, 0.1 : f64, 1.0 : f16, 1.0 : bf16, 1.0 : f80, 1.0 : f128, 1.0 : f8E5M2])
      : !llvm.struct<packed (f32, f32, f64, f16, bf16, f80, f128, i8)>
  llvm.mlir.global internal @built() : !llvm.struct<(ptr, i64, array<2 x i32>, vector<2xf32>)> {
    %0 = llvm.mlir.poison : !llvm.struct<(ptr, i64, array<2 x i32>, vector<2xf32>)>
    %1 = llvm.mlir.addressof @matrix : !llvm.ptr
    %one = llvm.mlir.constant(1 : i32) : i32
    %2 = llvm.getelementptr inbounds %1[0, %one] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x array<2 x i16>>
    %3 = llvm.insertvalue %2, %0[0] : !llvm.struct<(ptr, i64, array<2 x i32>, vector<2xf32>)>
    %4 = llvm.ptrtoint %1 : !llvm.ptr to i64
    %5 = llvm.sext %one : i32 to i64
    %6 = llvm.add %4, %5 : i64
    %7 = llvm.insertvalue %6, %3[1] : !llvm.struct<(ptr, i64, array<2 x i32>, vector<2xf32>)>
    %8 = llvm.mlir.constant(dense<[6, 7]> : tensor<2xi32>) : !llvm.array<2 x i32>
    %9 = llvm.extractvalue %8[1] : !llvm.array<2 x i32>
    %10 = llvm.mul %9, %9 : i32
    %11 = llvm.insertvalue %10, %7[2, 1] : !llvm.struct<(ptr, i64, array<2 x i32>, vector<2xf32>)>
    %12 = llvm.sitofp %9 : i32 to f64
    %13 = llvm.fadd %12, %12 : f64
    %14 = llvm.fptrunc %13 : f64 to f32
    %15 = llvm.fneg %14 : f32
    %16 = llvm.mlir.zero : vector<2xf32>
    %17 = llvm.insertelement %15, %16[%one : i32] : vector<2xf32>
    %18 = llvm.insertvalue %17, %11[3] : !llvm.struct<(ptr, i64, array<2 x i32>, vector<2xf32>)>
    llvm.return %18 : !llvm.struct<(ptr, i64, array<2 x i32>, vector<2xf32>)>
  }
  llvm.mlir.alias internal unnamed_addr @second_row : i16 {
    %0 = llvm.mlir.addressof @matrix : !llvm.ptr
    %1 = llvm.getelementptr %0[2] : (!llvm.ptr) -> !llvm.ptr, i16
    llvm.return %1 : !llvm.ptr
  }
  llvm.mlir.alias external protected @chooser {dso_local} : !llvm.func<ptr ()> {
    %0 = llvm.mlir.addressof @choose : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc weak hidden @chosen : !llvm.func<void ()>, !llvm.ptr @chooser {dso_local}
  llvm.func @choose() -> !llvm.ptr {
    %0 = llvm.dso_local_equivalent @start : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.func linkonce_odr protected local_unnamed_addr coldcc @start() vscale_range(1, 4) comdat(@groups::@"the other") attributes {
      alignment = 16 : i64, section = "code", garbageCollector = "shadow-stack", no_inline, optimize_none, will_return,
      frame_pointer = #llvm.framePointerKind<"non-leaf">, uwtable_kind = #llvm.uwtableKind<sync>, target_cpu = "x86-64",
      target_features = #llvm.target_features<["+sse2", "-avx"]>, no_nans_fp_math = true, function_entry_count = 3 : i64,
      memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = read, errnoMem = none, targetMem0 = read, targetMem1 = read>,
      passthrough = ["cold", ["alignstack", "8"], ["a\22b", "c"]], vec_type_hint = #llvm.vec_type_hint<hint = i32, is_signed = true>,
      reqd_work_group_size = array<i32: 1, 2, 3>, intel_reqd_sub_group_size = 8 : i32} {
    llvm.call @chosen() : () -> ()
    llvm.return
  }
  llvm.func @parameters(!llvm.ptr {llvm.sret = i32, llvm.align = 8}, !llvm.ptr {llvm.nocapture, llvm.dereferenceable = 4},
                        i8 {llvm.signext, llvm.range = #llvm.constant_range<i8, -1, 5>, other.note})
  llvm.func @allocate(i64) -> (!llvm.ptr {llvm.noalias}) attributes {passthrough = [["allocsize", "4294967295"], ["memory", "12"]]}
  llvm.func @types(!llvm.struct<"list", (i32, struct<"hidden", opaque>)>, !llvm.target<"spirv.Image", f32, 1, 2>, !llvm.ppc_fp128,
                   vector<[2]x!llvm.ptr<1>>, !llvm.struct<()>, !llvm.struct<"", (i1)>)
  llvm.mlir.global_ctors ctors = [@start], priorities = [7 : i32], data = [#llvm.zero]
  llvm.mlir.global_dtors dtors = [@start], priorities = [8 : i32], data = [@truth]
  llvm.linker_options ["-l", "m"]
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>, #llvm.mlir.module_flag<override, "abi", "lp64">,
      #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @start, count = 2>]>,
      #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 9, max_count = 8,
          max_internal_count = 7, max_function_count = 6, num_counts = 5, num_functions = 4, is_partial_profile = 0,
          partial_profile_ratio = 0.5 : f64, detailed_summary = <cut_off = 1, min_count = 2, num_counts = 3>, <cut_off = 4, min_count = 5, num_counts = 6>>>]
}
{-# dialect_resources: { builtin: { blob: "0x040000000100000002000000" } } #-}
