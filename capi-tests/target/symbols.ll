source_filename = "LLVMDialectModule"
target datalayout = "e-m:e-p270:32:32-i64:64-n8:16-Fi8-S128"
target triple = "x86_64-unknown-linux-gnu"
module asm "nop"
module asm "nop"
%list = type { i32, %hidden }
%0 = type { i1 }
%hidden = type opaque
$one = comdat any
$"the other" = comdat largest
@text = private unnamed_addr constant [6 x i8] c"a\22b\\\0A\00"
@"odd name\22" = weak_odr dso_local hidden thread_local global i8 -1, section ".a\22b", comdat($one), align 2
@declared = external addrspace(1) externally_initialized global i32
@maybe = extern_weak global i32
@tentative = common global [2 x float] zeroinitializer
@unset = internal global double undef "flag" "key"="value"
@truth = internal global i1 true
@matrix = internal global [2 x [2 x i16]] [[2 x i16] [i16 1, i16 2], [2 x i16] [i16 3, i16 -4]]
@rows = internal global [2 x <2 x float>] [<2 x float> splat (float 1.500000e+00), <2 x float> splat (float 1.500000e+00)]
@few = internal global [3 x i32] [i32 0, i32 7, i32 0]
@blob = internal global [2 x i32] [i32 1, i32 2]
@complex = internal global [2 x { float, float }] [{ float, float } { float 1.000000e+00, float 2.000000e+00 }, { float, float } { float 3.000000e+00, float 4.000000e+00 }]
@floats = internal global <{ float, float, double, half, bfloat, x86_fp80, fp128, i8 }> <{ float 0x3FB99999A0000000, float 0x7FF4000020000000, double 0x3FB999999999999A, half 0xH3C00, bfloat 0xR3F80, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000, i8 60 }>
@built = internal global { ptr, i64, [2 x i32], <2 x float> } { ptr getelementptr inbounds ([2 x [2 x i16]], ptr @matrix, i32 0, i32 1), i64 add (i64 ptrtoint (ptr @matrix to i64), i64 1), [2 x i32] [i32 poison, i32 49], <2 x float> <float zeroinitializer, float -1.400000e+01> }
@second_row = internal unnamed_addr alias i16, getelementptr (i16, ptr @matrix, i32 2)
@chooser = dso_local protected alias ptr (), ptr @choose
@chosen = weak dso_local hidden ifunc void (), ptr @chooser
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @start, ptr null }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 8, ptr @start, ptr @truth }]

define ptr @choose() {
  ret ptr dso_local_equivalent @start
}

define linkonce_odr protected coldcc void @start() local_unnamed_addr vscale_range(1, 4) noinline optnone willreturn cold alignstack(8) "a\22b"="c" memory(read, argmem: readwrite, errnomem: none) "frame-pointer"="non-leaf" uwtable(sync) "target-cpu"="x86-64" "target-features"="+sse2,-avx" "no-nans-fp-math"="true" section "code" comdat($"the other") align 16 gc "shadow-stack" !prof !0 !vec_type_hint !1 !reqd_work_group_size !2 !intel_reqd_sub_group_size !3 {
  call void @chosen()
  ret void
}

declare void @parameters(ptr align 8 sret(i32), ptr dereferenceable(4) captures(none), i8 range(i8 -1, 5) signext)

declare noalias ptr @allocate(i64) allocsize(0) memory(none, inaccessiblemem: readwrite)

declare void @types(%list, target("spirv.Image", float, 1, 2), ppc_fp128, <vscale x 2 x ptr addrspace(1)>, {}, %0)

!0 = !{!"function_entry_count", i64 3}
!1 = !{i32 undef, i32 1}
!2 = !{i32 1, i32 2, i32 3}
!3 = !{i32 8}
!4 = !{!"-l", !"m"}
!llvm.linker.options = !{!4}
!5 = !{i32 1, !"wchar_size", i32 4}
!llvm.module.flags = !{!5}
!6 = !{i32 4, !"abi", !"lp64"}
!llvm.module.flags = !{!6}
!7 = !{i32 5, !"CG Profile", !{!{ptr @start, null, i64 2}}}
!llvm.module.flags = !{!7}
!8 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 9}, !{!"MaxCount", i64 8}, !{!"MaxInternalCount", i64 7}, !{!"MaxFunctionCount", i64 6}, !{!"NumCounts", i64 5}, !{!"NumFunctions", i64 4}, !{!"IsPartialProfile", i64 0}, !{!"PartialProfileRatio", double 5.000000e-01}, !{!"DetailedSummary", !{!{i64 1, i64 2, i64 3}, !{i64 4, i64 5, i64 6}}}}}
!llvm.module.flags = !{!8}
!9 = !{!"-x"}
!llvm.commandline = !{!9}
!10 = !{!"m"}
!llvm.dependent-libraries = !{!10}
!11 = !{!"a \22compiler\22"}
!llvm.ident = !{!11}
