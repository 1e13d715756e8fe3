// Dialect/LLVM.h and Dialect/DLTI.h.
#include "support/fixture.h"

#include <mlir-c/Dialect/DLTI.h>
#include <mlir-c/Dialect/LLVM.h>

static void start(void) {
  fixture_start();
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__llvm__(), context);
}

TestSuite(llvm, .init = start, .fini = fixture_end);

Test(llvm, dialects_and_kinds_have_names) {
  CHECK_TEXT(mlirDialectHandleGetNamespace(mlirGetDialectHandle__dlti__()), "dlti");
  const struct {
    MlirStringRef (*get)(void);
    const char *name;
  } names[] = {
      {mlirLLVMPointerTypeGetName, "ptr"},
      {mlirLLVMVoidTypeGetName, "void"},
      {mlirLLVMArrayTypeGetName, "array"},
      {mlirLLVMFunctionTypeGetName, "func"},
      {mlirLLVMStructTypeGetName, "struct"},
      {mlirLLVMCConvAttrGetName, "cconv"},
      {mlirLLVMComdatAttrGetName, "comdat"},
      {mlirLLVMLinkageAttrGetName, "linkage"},
      {mlirLLVMDIAnnotationAttrGetName, "di_annotation"},
      {mlirLLVMDIBasicTypeAttrGetName, "di_basic_type"},
      {mlirLLVMDICompileUnitAttrGetName, "di_compile_unit"},
      {mlirLLVMDICompositeTypeAttrGetName, "di_composite_type"},
      {mlirLLVMDIDerivedTypeAttrGetName, "di_derived_type"},
      {mlirLLVMDIExpressionAttrGetName, "di_expression"},
      {mlirLLVMDIExpressionElemAttrGetName, "di_expression_elem"},
      {mlirLLVMDIFileAttrGetName, "di_file"},
      {mlirLLVMDIImportedEntityAttrGetName, "di_imported_entity"},
      {mlirLLVMDILexicalBlockAttrGetName, "di_lexical_block"},
      {mlirLLVMDILexicalBlockFileAttrGetName, "di_lexical_block_file"},
      {mlirLLVMDILocalVariableAttrGetName, "di_local_variable"},
      {mlirLLVMDIModuleAttrGetName, "di_module"},
      {mlirLLVMDINullTypeAttrGetName, "di_null_type"},
      {mlirLLVMDIStringTypeAttrGetName, "di_string_type"},
      {mlirLLVMDISubprogramAttrGetName, "di_subprogram"},
      {mlirLLVMDISubroutineTypeAttrGetName, "di_subroutine_type"},
  };
  FOR_ROWS(row, names) CHECK_TEXT(row->get(), format("llvm.%s", row->name));
}

Test(llvm, pointers_arrays_and_functions) {
  MlirType pointer = mlirLLVMPointerTypeGet(context, 3), array = mlirLLVMArrayTypeGet(pointer, 4);
  CHECK_SAME(array, type("!llvm.array<4 x ptr<3>>"));
  CHECK_SAME(mlirLLVMArrayTypeGetElementType(array), pointer);
  CHECK(mlirTypeIsALLVMPointerType(pointer) && !mlirTypeIsALLVMPointerType(array));
  CHECK(mlirTypeIDEqual(mlirTypeGetTypeID(pointer), mlirLLVMPointerTypeGetTypeID()));
  CHECK_INT(mlirLLVMPointerTypeGetAddressSpace(pointer), 3);

  MlirType function = mlirLLVMFunctionTypeGet(mlirLLVMVoidTypeGet(context), LIST(MlirType, type("i8"), pointer), true);
  CHECK_TEXT(function, "!llvm.func<void (i8, ptr<3>, ...)>");
  CHECK_INT(mlirLLVMFunctionTypeGetNumInputs(function), 2);
  CHECK_SAME(mlirLLVMFunctionTypeGetInput(function, 1), pointer);
  CHECK_TEXT(mlirLLVMFunctionTypeGetReturnType(function), "!llvm.void");
}

Test(llvm, literal_structs) {
  MlirType pair = mlirLLVMStructTypeLiteralGet(context, LIST(MlirType, type("i8"), type("f32")), true);
  CHECK_TEXT(pair, "!llvm.struct<packed (i8, f32)>");
  CHECK(mlirTypeIsALLVMStructType(pair) && mlirLLVMStructTypeIsLiteral(pair) && mlirLLVMStructTypeIsPacked(pair));
  CHECK(mlirTypeIDEqual(mlirTypeGetTypeID(pair), mlirLLVMStructTypeGetTypeID()));
  CHECK_INT(mlirLLVMStructTypeGetNumElementTypes(pair), 2);
  CHECK_TEXT(mlirLLVMStructTypeGetElementType(pair, 1), "f32");
  CHECK_TEXT(mlirLLVMStructTypeLiteralGetChecked(nowhere, 0, NULL, false), "!llvm.struct<()>");
  CHECK_NULL(mlirLLVMStructTypeLiteralGetChecked(nowhere, LIST(MlirType, type("!llvm.void")), false));
  CHECK_ERROR();
}

Test(llvm, a_named_struct_gets_its_body_once) {
  MlirType list = mlirLLVMStructTypeIdentifiedGet(context, str("list"));
  CHECK(mlirLLVMStructTypeIsOpaque(list) && !mlirLLVMStructTypeIsLiteral(list));
  CHECK_TEXT(list, "!llvm.struct<\"list\", opaque>");
  CHECK(mlirLogicalResultIsSuccess(mlirLLVMStructTypeSetBody(list, LIST(MlirType, type("i8"), list), false)));
  CHECK_TEXT(list, "!llvm.struct<\"list\", (i8, struct<\"list\">)>");
  CHECK(mlirLogicalResultIsSuccess(mlirLLVMStructTypeSetBody(list, LIST(MlirType, type("i8"), list), false)));
  CHECK(mlirLogicalResultIsFailure(mlirLLVMStructTypeSetBody(list, LIST(MlirType, type("i8"), list), true)));
  CHECK_TEXT(mlirLLVMStructTypeGetIdentifier(mlirLLVMStructTypeIdentifiedNewGet(context, str("list"), 0, NULL, false)),
             "list.1");
  MlirType hidden = mlirLLVMStructTypeOpaqueGet(context, str("hidden"));
  CHECK(mlirLogicalResultIsFailure(mlirLLVMStructTypeSetBody(hidden, 0, NULL, false)));
}

Test(llvm, enums) {
  CHECK_TEXT(mlirLLVMCConvAttrGet(context, MlirLLVMCConvAMDGPU_Gfx), "#llvm.cconv<amdgpu_gfxcc>");
  CHECK_TEXT(mlirLLVMLinkageAttrGet(context, MlirLLVMLinkageWeakODR), "#llvm.linkage<weak_odr>");
  CHECK_TEXT(mlirLLVMComdatAttrGet(context, MlirLLVMComdatLargest), "#llvm<comdat largest>");
  CHECK_TEXT(mlirLLVMDIFlagsAttrGet(context, 6), "6 : i32");
}

#define FILE_TEXT "#llvm.di_file<\"a\" in \"b\">"
#define NAME attr("\"n\"")

Test(llvm, debug_types) {
  MlirAttribute file = mlirLLVMDIFileAttrGet(context, attr("\"a\""), attr("\"b\""));
  MlirAttribute basic = mlirLLVMDIBasicTypeAttrGet(context, 0x24, NAME, 8, MlirLLVMTypeEncodingSigned);
  CHECK_SAME(
      basic,
      attr("#llvm.di_basic_type<tag = DW_TAG_base_type, name = \"n\", sizeInBits = 8, encoding = DW_ATE_signed>"));
  MlirAttribute operation = mlirLLVMDIExpressionElemAttrGet(context, 0x10, LIST(uint64_t, 7));
  MlirAttribute expression = mlirLLVMDIExpressionAttrGet(context, 1, &operation);
  CHECK_TEXT(expression, "#llvm.di_expression<[DW_OP_constu(7)]>");

  MlirAttribute null = mlirLLVMDINullTypeAttrGet(context);
  MlirAttribute derived =
      mlirLLVMDIDerivedTypeAttrGet(context, 0xF, NAME, null, 1, 2, 3, MLIR_CAPI_DWARF_ADDRESS_SPACE_NULL, file);
  CHECK_TEXT(derived, "#llvm.di_derived_type<tag = DW_TAG_pointer_type, name = \"n\", baseType = #llvm.di_null_type, "
                      "sizeInBits = 1, alignInBits = 2, offsetInBits = 3, extraData = " FILE_TEXT ">");
  CHECK_SAME(mlirLLVMDIDerivedTypeAttrGetBaseType(derived), null);

  MlirAttribute id = mlirDisctinctAttrCreate(attr("unit"));
  CHECK_TEXT(mlirLLVMDICompositeTypeAttrGetRecSelf(id),
             "#llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>");
  CHECK_TEXT(
      mlirLLVMDICompositeTypeAttrGet(context, id, false, 1, NAME, file, 2, file, null, 4, 5, 6, 1, &null, expression,
                                     expression, expression, expression),
      "#llvm.di_composite_type<recId = distinct[0]<>, tag = DW_TAG_array_type, name = \"n\", file = <\"a\" in \"b\">, line = 2, scope = " FILE_TEXT
      ", baseType = #llvm.di_null_type, flags = FwdDecl, sizeInBits = 5, alignInBits = 6, dataLocation = <[DW_OP_constu(7)]>, "
      "rank = <[DW_OP_constu(7)]>, allocated = <[DW_OP_constu(7)]>, associated = <[DW_OP_constu(7)]>, elements = #llvm.di_null_type>");
  MlirAttribute variable = mlirLLVMDILocalVariableAttrGet(context, file, NAME, file, 1, 2, 3, null, 64);
  CHECK_CONTAINS(variable, "line = 1, arg = 2, alignInBits = 3, type = #llvm.di_null_type, flags = Artificial>");
  CHECK_CONTAINS(mlirLLVMDIStringTypeAttrGet(context, 0x12, NAME, 8, 16, variable, expression, expression,
                                             MlirLLVMTypeEncodingUTF),
                 "name = \"n\", sizeInBits = 8, alignInBits = 16, stringLength = #llvm.di_local_variable<");
}

Test(llvm, debug_scopes) {
  MlirAttribute file = attr(FILE_TEXT), id = mlirDisctinctAttrCreate(attr("unit"));
  MlirAttribute unit = mlirLLVMDICompileUnitAttrGet(context, id, 0x1C, file, NAME, true, MlirLLVMDIEmissionKindFull,
                                                    MlirLLVMDINameTableKindApple, attr("\"s\""));
  CHECK_CONTAINS(
      unit,
      "producer = \"n\", isOptimized = true, emissionKind = Full, nameTableKind = Apple, splitDebugFilename = \"s\">");
  MlirAttribute module =
      mlirLLVMDIModuleAttrGet(context, file, unit, NAME, attr("\"c\""), attr("\"i\""), attr("\"a\""), 4, true);
  CHECK_CONTAINS(module,
                 "name = \"n\", configMacros = \"c\", includePath = \"i\", apinotes = \"a\", line = 4, isDecl = true>");
  CHECK_SAME(mlirLLVMDIModuleAttrGetScope(module), unit);
  MlirAttribute import = mlirLLVMDIImportedEntityAttrGet(context, 0x3A, file, file, file, 5, NAME, 0, NULL);
  CHECK_CONTAINS(import, "line = 5, name = \"n\">");
  CHECK_CONTAINS(mlirLLVMDILexicalBlockAttrGet(context, file, file, 6, 7), "line = 6, column = 7>");
  CHECK_CONTAINS(mlirLLVMDILexicalBlockFileAttrGet(context, file, file, 8), "discriminator = 8>");

  MlirAttribute signature = mlirLLVMDISubroutineTypeAttrGet(context, 1, 0, NULL),
                note = mlirLLVMDIAnnotationAttrGet(context, NAME, NAME);
  MlirAttribute function = mlirLLVMDISubprogramAttrGet(context, id, false, id, unit, module, NAME, NAME, file, 9, 10, 8,
                                                       signature, 1, &import, 1, &note);
  CHECK_CONTAINS(
      function,
      "subprogramFlags = Definition, type = <callingConvention = DW_CC_normal>, retainedNodes = #llvm.di_imported_entity<");
  CHECK_CONTAINS(function, ">, annotations = #llvm.di_annotation<name = \"n\", value = \"n\">>");
  CHECK_SAME(attr(format("[%s]", TEXT(signature))),
             mlirArrayAttrGet(context, LIST(MlirAttribute, mlirLLVMDISubprogramAttrGetType(function))));
  CHECK_SAME(mlirLLVMDISubprogramAttrGetScope(function), module);
  CHECK_SAME(mlirLLVMDISubprogramAttrGetCompileUnit(function), unit);
  CHECK_SAME(mlirLLVMDISubprogramAttrGetFile(function), file);
  CHECK_INT(mlirLLVMDISubprogramAttrGetLine(function), 9);
  CHECK_INT(mlirLLVMDISubprogramAttrGetScopeLine(function), 10);
  CHECK_CONTAINS(mlirLLVMDISubprogramAttrGetRecSelf(id), "isRecSelf = true>");
}
