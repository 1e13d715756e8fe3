source_filename = "LLVMDialectModule"
%pair = type { i32, [2 x float] }
@type_info = external constant ptr

define i1 @integers(i32 %0, i32 %1, <2 x i32> %2) {
  %4 = add nuw nsw i32 %0, %1
  %5 = sub nsw i32 %4, %1
  %6 = mul <2 x i32> %2, %2
  %7 = udiv exact i32 %5, %1
  %8 = sdiv i32 %7, %1
  %9 = urem i32 %8, %1
  %10 = srem i32 %9, %1
  %11 = and i32 %10, %1
  %12 = or disjoint i32 %11, %1
  %13 = xor i32 %12, %1
  %14 = shl nuw i32 %13, %1
  %15 = lshr exact i32 %14, %1
  %16 = ashr i32 %15, %1
  %17 = freeze i32 %16
  %18 = icmp ule i32 %17, %0
  %19 = select i1 %18, i32 %0, i32 %1
  ret i1 %18
}

define <2 x i1> @floats(float %0, <2 x double> %1) {
  %3 = fadd fast float %0, %0
  %4 = fsub nnan contract float %3, %0
  %5 = fmul float %4, %0
  %6 = fdiv float %5, %0
  %7 = frem float %6, %0
  %8 = fneg float %7
  %9 = fcmp ninf true float %8, %0
  %10 = fcmp uno <2 x double> %1, %1
  ret <2 x i1> %10
}

define void @casts(i32 %0, float %1, ptr %2) {
  %4 = trunc nuw i32 %0 to i8
  %5 = zext nneg i32 %0 to i64
  %6 = sext i32 %0 to i128
  %7 = fptrunc float %1 to bfloat
  %8 = fpext float %1 to x86_fp80
  %9 = fptoui float %1 to i8
  %10 = fptosi float %1 to i8
  %11 = uitofp nneg i32 %0 to half
  %12 = sitofp i32 %0 to fp128
  %13 = ptrtoint ptr %2 to i64
  %14 = inttoptr i64 %13 to ptr, !dereferenceable_or_null !0
  %15 = bitcast i32 %0 to <2 x i16>
  %16 = addrspacecast ptr %2 to ptr addrspace(3)
  %17 = bitcast i32 %0 to i32
  store i32 %0, ptr %2, align 4
  ret void
}

define %pair @aggregates(%pair %0, <4 x float> %1, i64 %2) {
  %4 = extractvalue %pair %0, 1, 0
  %5 = insertvalue %pair %0, float %4, 1, 1
  %6 = extractelement <4 x float> %1, i64 %2
  %7 = insertelement <4 x float> %1, float %6, i64 %2
  %8 = shufflevector <4 x float> %1, <4 x float> %7, <3 x i32> <i32 7, i32 poison, i32 0>
  ret %pair %5
}

define void @memory(ptr %0, i32 %1, float %2) {
  %4 = alloca %pair, i32 %1, align 16
  %5 = alloca inalloca i8, i32 %1, align 1, addrspace(5)
  %6 = getelementptr inbounds nuw %pair, ptr %4, i32 0, i32 1, i32 %1
  %7 = getelementptr nusw i8, ptr %0, i32 -1
  %8 = load atomic volatile float, ptr %6 syncscope("singlethread") acquire, align 4
  %9 = load ptr, ptr %0, align 8, !nontemporal !1, !invariant.group !2, !invariant.load !2, !dereferenceable !3
  store atomic float %2, ptr %6 release, align 4, !llvm.access.group !4
  store volatile i32 %1, ptr %7, align 4, !llvm.access.group !6, !alias.scope !8, !noalias !8, !tbaa !9
  %10 = atomicrmw volatile and ptr %0, i32 %1 seq_cst, !mmra !10
  %11 = atomicrmw fmax ptr %0, float %2 syncscope("agent") monotonic, align 8
  %12 = atomicrmw xchg ptr %0, ptr %9 acq_rel
  %13 = cmpxchg weak volatile ptr %0, i32 %1, i32 %10 acq_rel acquire
  fence syncscope("agent") release
  %14 = va_arg ptr %0, i32
  call void @llvm.experimental.noalias.scope.decl(metadata !8)
  ret void
}

define i32 @branches(i1 %0, i32 %1) {
  br i1 %0, label %4, label %3, !prof !11

3:
  br label %4

4:
  %5 = phi i32 [ 0, %3 ], [ %1, %2 ]
  switch i32 %5, label %6 [
    i32 -1, label %tag7
    i32 5, label %tag7
    i32 6, label %7
  ], !prof !12

6:
  indirectbr ptr blockaddress(@branches, %tag7), [label %tag7, label %7]

7:
  unreachable

8:
  %9 = freeze i32 poison
  br label %tag7

tag7:
  %10 = phi i32 [ %9, %8 ], [ %5, %6 ], [ %1, %4 ], [ %1, %4 ]
  ret i32 %10
}

declare i32 @printf(ptr, ...)

declare fastcc float @quick(float)

declare i32 @personality(...)

define void @calls(ptr %0, i32 %1, float %2) {
  %4 = call noundef i32 (ptr, ...) @printf(ptr nonnull %0, i32 %1)
  %5 = tail call afn fastcc float @quick(float %2) nounwind noinline
  call cc 14 void %0(i32 %1) [ "deopt"(i32 %1, float %2), "empty"() ]
  %6 = call i32 @llvm.smax(i32 %1, i32 %4)
  %7 = call i32 asm sideeffect alignstack inteldialect "mov $0, $1", "=r,r"(i32 %1)
  tail call void asm "", "*m"(ptr elementtype(i32) %0)
  ret void
}

define float @exceptions(float %0) personality ptr @personality {
  %2 = invoke fastcc float @quick(float %0) to label %3 unwind label %5, !prof !13

3:
  %4 = phi float [ %0, %1 ]
  ret float %2

5:
  %6 = landingpad { ptr, i32 } cleanup catch ptr @type_info filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %6
}

declare void @llvm.experimental.noalias.scope.decl(metadata)

!0 = !{i64 4}
!1 = !{i32 1}
!2 = !{}
!3 = !{i64 8}
!6 = !{!4, !5}
!8 = !{!7}
!11 = !{!"branch_weights", i32 9, i32 1}
!12 = !{!"branch_weights", i32 1, i32 2, i32 3, i32 4}
!13 = !{!"branch_weights", i32 99, i32 1}
!4 = distinct !{}
!5 = distinct !{}
!7 = !{!"scope", !14}
!9 = !{!15, !15, i64 0, i64 1}
!10 = !{!"a", !"b"}
!14 = !{!"domain", !"all of it"}
!15 = !{!"int", !16, i64 0}
!16 = !{!"types"}
