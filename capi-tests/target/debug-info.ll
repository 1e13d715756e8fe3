source_filename = "LLVMDialectModule"
@g = external global i64, !dbg !0, !dbg !1

declare !dbg !2 void @declared()

define void @f(i32 %0, ptr %1) !dbg !3 {
    #dbg_value(i32 %0, !5, !DIExpression(DW_OP_LLVM_convert, 32, 5, DW_OP_stack_value), !4)
    #dbg_declare(ptr %1, !8, !DIExpression(), !7)
  br label %3, !dbg !9

3:
    #dbg_label(!11, !10)
  store i32 %0, ptr %1, align 4, !dbg !14, !llvm.access.group !15
  call void @declared(), !dbg !16
  br label %3, !llvm.loop !17
}

!4 = !DILocation(line: 10, column: 2, scope: !3)
!7 = !DILocation(line: 14, column: 3, scope: !6)
!9 = !DILocation(line: 15, column: 0, scope: !3)
!10 = !DILocation(line: 11, column: 1, scope: !3)
!12 = !DILocation(line: 16, column: 4, scope: !3)
!14 = !DILocation(line: 1, column: 2, scope: !13, inlinedAt: !12)
!16 = !DILocation(line: 17, column: 4, scope: !3)
!0 = !DIGlobalVariableExpression(var: !18, expr: !DIExpression())
!1 = !DIGlobalVariableExpression(var: !19, expr: !DIExpression(DW_OP_plus_uconst, 4))
!2 = !DISubprogram(scope: !20, name: "declared", file: !20, spFlags: 0, type: !21)
!24 = !{!23}
!3 = distinct !DISubprogram(unit: !22, scope: !20, name: "f", linkageName: "_f", file: !20, line: 6, scopeLine: 7, spFlags: DISPFlagDefinition | DISPFlagOptimized, type: !21, annotations: !24)
!5 = !DILocalVariable(scope: !3, name: "x", file: !20, line: 10, arg: 1, align: 32, type: !25, flags: DIFlagArtificial)
!6 = distinct !DILexicalBlockFile(scope: !26, file: !20, discriminator: 1)
!8 = !DILocalVariable(scope: !6, name: "y", type: !25)
!11 = !DILabel(scope: !3, name: "again", file: !20, line: 11)
!13 = distinct !DISubprogram(unit: !22, scope: !20, name: "inlined", file: !20, spFlags: DISPFlagDefinition, type: !21)
!15 = distinct !{}
!27 = !DILocation(line: 20, column: 1, scope: !3)
!28 = !{!"llvm.loop.vectorize.enable", i1 true}
!29 = !{!"llvm.loop.vectorize.predicate.enable", i1 true}
!30 = !{!"llvm.loop.vectorize.scalable.enable", i1 false}
!31 = !{!"llvm.loop.vectorize.width", i32 8}
!33 = !{!"llvm.loop.vectorize.followup_vectorized", !32}
!34 = !{!"llvm.loop.vectorize.followup_epilogue", !32}
!35 = !{!"llvm.loop.vectorize.followup_all", !32}
!36 = !{!"llvm.loop.interleave.count", i32 2}
!37 = !{!"llvm.loop.unroll.disable"}
!38 = !{!"llvm.loop.unroll.count", i32 4}
!39 = !{!"llvm.loop.unroll.runtime.disable"}
!40 = !{!"llvm.loop.unroll.followup_unrolled", !32}
!41 = !{!"llvm.loop.unroll_and_jam.enable"}
!42 = !{!"llvm.loop.unroll_and_jam.count", i32 2}
!43 = !{!"llvm.loop.unroll_and_jam.followup_remainder_inner", !32}
!44 = !{!"llvm.licm.disable"}
!45 = !{!"llvm.loop.licm_versioning.disable"}
!46 = !{!"llvm.loop.distribute.enable", i1 false}
!47 = !{!"llvm.loop.distribute.followup_fallback", !32}
!48 = !{!"llvm.loop.pipeline.disable", i1 true}
!49 = !{!"llvm.loop.pipeline.initiationinterval", i32 3}
!50 = !{!"llvm.loop.peeled.count", i32 1}
!51 = !{!"llvm.loop.unswitch.partial.disable"}
!52 = !{!"llvm.loop.mustprogress"}
!53 = !{!"llvm.loop.isvectorized", i32 1}
!54 = !{!"llvm.loop.parallel_accesses", !15}
!17 = distinct !{!17, !27, !28, !29, !30, !31, !33, !34, !35, !36, !37, !38, !39, !40, !41, !42, !43, !44, !45, !46, !47, !48, !49, !50, !51, !52, !53, !54}
!18 = distinct !DIGlobalVariable(scope: !55, name: "g", linkageName: "_g", file: !20, line: 4, type: !56, isLocal: true, isDefinition: true, align: 8)
!19 = distinct !DIGlobalVariable(scope: !57, name: "shared", file: !20, line: 13, type: !25, isDefinition: false)
!20 = !DIFile(filename: "a.c", directory: "/src")
!60 = !{null, !58, !59}
!21 = !DISubroutineType(cc: DW_CC_normal, types: !60)
!61 = !{!0, !1}
!22 = distinct !DICompileUnit(language: DW_LANG_C11, file: !20, producer: "cc", isOptimized: true, emissionKind: FullDebug, nameTableKind: GNU, globals: !61)
!llvm.dbg.cu = !{!22}
!23 = !{!"k", !"v"}
!25 = !DIBasicType(tag: DW_TAG_base_type, name: "int", size: 32, encoding: DW_ATE_signed)
!26 = distinct !DILexicalBlock(scope: !3, file: !20, line: 8, column: 9)
!62 = !{!"llvm.loop.disable_nonforced"}
!32 = distinct !{!32, !62}
!55 = !DIModule(file: !20, scope: !22, name: "m", configMacros: "-DX", includePath: "/i", apinotes: "notes", line: 2, isDecl: true)
!65 = !{!64}
!56 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "list", file: !20, line: 3, scope: !63, flags: DIFlagPublic | DIFlagTypePassByValue, size: 128, align: 64, elements: !65)
!57 = !DICommonBlock(scope: !3, declaration: !18, name: "c", file: !20, line: 12)
!68 = !{!66, !67}
!58 = !DICompositeType(tag: DW_TAG_array_type, baseType: !25, flags: DIFlagPrivate, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref), rank: !DIExpression(DW_OP_lit0), allocated: !DIExpression(DW_OP_push_object_address, DW_OP_deref), associated: !DIExpression(DW_OP_push_object_address, DW_OP_deref), elements: !68)
!59 = !DIStringType(tag: DW_TAG_string_type, name: "s", size: 8, stringLength: !18, stringLocationExpression: !DIExpression(DW_OP_push_object_address, DW_OP_deref), encoding: DW_ATE_UTF)
!63 = !DINamespace(name: "n", scope: !22, exportSymbols: false)
!64 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !69, offset: 64)
!66 = !DISubrange(count: 4, lowerBound: !18, stride: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
!67 = !DIGenericSubrange(lowerBound: !DIExpression(DW_OP_push_object_address, DW_OP_deref), upperBound: !DIExpression(DW_OP_push_object_address, DW_OP_deref), stride: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
!69 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !56, size: 64, align: 64, dwarfAddressSpace: 0)
!70 = !{i32 2, !"Debug Info Version", i32 3}
!llvm.module.flags = !{!70}
