// Debug information and loop annotations, with every field.
// ARGS: --mlir-print-debuginfo
// UPSTREAM: same
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = GNU>
#int = #llvm.di_basic_type<name = "int", tag = DW_TAG_base_type, sizeInBits = 32, encoding = DW_ATE_signed>
#space = #llvm.di_namespace<name = "n", scope = #unit, exportSymbols = false>
#module = #llvm.di_module<file = #file, scope = #unit, name = "m", configMacros = "-DX", includePath = "/i", apinotes = "notes", line = 2, isDecl = true>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#next = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64, alignInBits = 64, dwarfAddressSpace = 0>
#member = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #next, offsetInBits = 64>
#list = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "list", file = #file, line = 3, scope = #space,
                                flags = "Public|TypePassByValue", sizeInBits = 128, alignInBits = 64, elements = #member>
#global = #llvm.di_global_variable<scope = #module, name = "g", linkageName = "_g", file = #file, line = 4, type = #list, isLocalToUnit = true, isDefined = true, alignInBits = 8>
#address = #llvm.di_expression<[DW_OP_push_object_address, DW_OP_deref]>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, flags = Private, dataLocation = #address, rank = <[DW_OP_lit0]>, allocated = #address, associated = #address,
    elements = #llvm.di_subrange<count = 4 : i64, lowerBound = #global, stride = #address>, #llvm.di_generic_subrange<lowerBound = #address, upperBound = #address, stride = #address>>
#string = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", sizeInBits = 8, stringLength = #global, stringLocationExp = #address, encoding = DW_ATE_UTF>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #unit, entity = #module, file = #file, line = 5, name = "i">
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #array, #string>
#f = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "f", linkageName = "_f", file = #file, line = 6, scopeLine = 7,
                         subprogramFlags = "Definition|Optimized", type = #type, annotations = #llvm.di_annotation<name = "k", value = "v">>
#inlined = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #unit, scope = #file, name = "inlined", file = #file, subprogramFlags = Definition, type = #type>
#declared = #llvm.di_subprogram<scope = #file, name = "declared", file = #file, type = #type>
#block = #llvm.di_lexical_block<scope = #f, file = #file, line = 8, column = 9>
#included = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 1>
#variable = #llvm.di_local_variable<scope = #f, name = "x", file = #file, line = 10, arg = 1, alignInBits = 32, type = #int, flags = Artificial>
#local = #llvm.di_local_variable<scope = #included, name = "y", type = #int>
#label = #llvm.di_label<scope = #f, name = "again", file = #file, line = 11>
#common = #llvm.di_common_block<scope = #f, decl = #global, name = "c", file = #file, line = 12>
#shared = #llvm.di_global_variable<scope = #common, name = "shared", file = #file, line = 13, type = #int>

#then = #llvm.loop_annotation<disableNonforced = true>
#group = #llvm.access_group<id = distinct[4]<>>
#start = loc(fused<#f>["a.c":20:1])
#loop = #llvm.loop_annotation<
    vectorize = <disable = false, predicateEnable = true, scalableEnable = false, width = 8 : i32, followupVectorized = #then, followupEpilogue = #then, followupAll = #then>,
    interleave = <count = 2 : i32>, unroll = <disable = true, count = 4 : i32, runtimeDisable = true, full = false, followupUnrolled = #then>,
    unrollAndJam = <disable = false, count = 2 : i32, followupRemainderInner = #then>, licm = <disable = true, versioningDisable = true>,
    distribute = <disable = true, followupFallback = #then>, pipeline = <disable = true, initiationinterval = 3 : i32>, peeled = <count = 1 : i32>,
    unswitch = <partialDisable = true>, mustProgress = true, isVectorized = true, startLoc = #start, parallelAccesses = #group>

module {
  llvm.mlir.global external @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = #global>,
      #llvm.di_global_variable_expression<var = #shared, expr = <[DW_OP_plus_uconst(4)]>>], note = #import} : i64 loc("a.c":4:1)
  llvm.func @declared() loc(fused<#declared>["a.c":1:1])
  llvm.func @f(%x: i32 loc(unknown), %p: !llvm.ptr loc(unknown)) {
    llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_LLVM_convert(32, DW_ATE_signed), DW_OP_stack_value]> = %x : i32 loc("a.c":10:2)
    llvm.intr.dbg.declare #local = %p : !llvm.ptr loc(fused<#included>["a.c":14:3])
    llvm.intr.dbg.label #label loc(unknown)
    llvm.br ^again loc("named"("a.c":15:70000))
  ^again:
    llvm.intr.dbg.label #label loc("a.c":11:1)
    llvm.store %x, %p {access_groups = [#group]} : i32, !llvm.ptr loc(callsite(fused<#inlined>["b.c":1:2] at "a.c":16:4))
    llvm.call @declared() : () -> () loc(callsite("b.c":3:4 at fused[unknown, "a.c":17:4, "a.c":18:4]))
    llvm.br ^again {loop_annotation = #loop} loc(unknown)
  } loc(fused<#f>["a.c":6:1])
} loc(unknown)
