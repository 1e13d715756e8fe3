// The parameters that the sweep treats specially. Each is named as "function.parameter", in an extended glob.
#include "sweep.h"

#include "support/fixture.h"

#include <fnmatch.h>
#include <mlir-c/PassRegistry.h>

// clang-format off
// The sweep checks that these do accept null.
static const char *const may_be_null[] = {
    "*.@(userData|errorData|deleteUserData|deleteMethods|deleter|properties|result)",
    "*@(Equal|IsNull).*", "mlir@(TypeID|Module|Operation)HashValue.*", "!(mlirOperation)Destroy.*",
    // Printed as <<NULL ...>>.
    "mlir@(Location|Value|Type|Attribute|AffineExpr|AffineMap|IntegerSet)@(Print|Dump).!(callback)",
    // Null stays null.
    "mlir@(TypeIDCreate|LocationGetAttribute|ModuleGetOperation|NamedAttributeGet|PatternRewriterAsBase).*",
    "mlir@(ValueGetFirstUse|OpOperandGetNextUse).*",
    // Checked when the op is created.
    "mlirOperationStateGet.*",
    // An end of the list, or the start of the op.
    "mlir*InsertOwned*.reference", "mlircRegionCloneInto.before", "mlircOperationGetRegionEdges.from",
    // None, or the default.
    "mlir*TypeGet*.@(encoding|layout|memorySpace)", "mlirMemRefTypeContiguous*.memorySpace", "mlirOpaqueAttrGet.type",
    "mlirLocationFusedGet.metadata", "mlirLocationNameGet.child", "mlirOperationSetInherentAttributeByName.attr",
    "mlirOperationPrintWithState.state", "mlircParseMappedFile.options", "mlircParserParseAttribute.type",
    "mlirInfer*ReturnTypes.@(location|attributes)", "mlircOperationBuild.rewriter", "mlircRewriterInlineCall.callee",
    "mlirRewriterBaseReplaceAllUsesExcept.exceptedUser", "mlircApplyConversion.converter", "mlircSymbolTablesLookup.tables",
    "mlir@(cOpPassManagerAddPass|OpPassManagerAddPipeline|ParsePassPipeline).callback", "mlirCreateExternalPass.passID",
    "mlircTypeGet@(Size*|*Alignment).scope",
    "mlircLoadPlugin.registry", "mlircSet*Hook.hook", "mlirExecutionEngineInvokePacked.arguments",
    // The fields of debug information that text may leave out.
    "mlirLLVMDI@(Composite|Derived)TypeAttrGet.!(ctx|elements)", "mlirLLVMDIStringTypeAttrGet.string*",
    "mlirLLVMDI@(Subprogram|Module)AttrGet.!(ctx|retainedNodes|annotations)",
    "mlirLLVMDI@(LexicalBlock*|LocalVariable|ImportedEntity)AttrGet.@(file|diFile|name|diType)",
    "mlirLLVMDICompileUnitAttrGet.@(producer|splitDebugFilename)",
};

static const char *const holds_anything[] = {
    "mlirLocationFusedGetLocations.parts", "mlir*Fold.results", "mlirOperationFold.operands",
    "mlircOperationGetMixedList.entries", "mlircMixedListSplit.dynamic", "mlircOperationGetCall*.*",
    "mlircParametric*Get.parameters",
    "mlirOperationStateAdd*", // checked when the op is created
};

static const char *const may_be_anything[] = {
    "mlirOpPrintingFlagsElideLarge*.limit", "mlircParserGetBoundType.position",
    // A size that does not fit gives null.
    "mlirDenseElementsAttrRawBufferGet.rawBufferSize", "mlirLinalgInferContractionDimensionsFromMaps.numMaps",
};

static const struct { const char *pattern; int count; } counts[] = {
    {"mlirBlockInsert@(OwnedOperation|Argument).pos", 3},
    {"mlirDiagnosticGetNote.pos", 1},
    {"mlirAffine@(DimExprGet|SymbolExprGet|ExprIsFunctionOfDim).position", UNBOUNDED},
    {"mlirAffineMapGetM??orSubMap.numResults", UNBOUNDED},
    {"mlirUnmanagedDenseResourceElementsAttrGet.dataLength", UNBOUNDED},
};

static const struct { const char *pattern, *text; } samples[] = {
    {"mlirInfer*ReturnTypes.properties", "null"},
    {"mlircOperationBuild.name", "cf.cond_br"}, {"mlircOperationBuild.n@(Operands|Groups)", "3"}, {"mlircOperationBuild.groupSizes", "1 1 1"},
    {"mlircRewriterReplaceOpWithMultiple.n@(Values|Counts)", "1"}, {"mlircRewriterReplaceOpWithMultiple.counts", "1"},
    {"mlircAnalysis*Bound.@(value|other)", "tensor.empty"},
    {"mlircParser*Operand?(s).argument", "0"}, {"mlircParser*Type.argument", "1"}, {"mlircParser*Attribute.argument", "2"},
    {"mlircParser*Successor.argument", "3"}, {"mlircParser*Region.argument", "4"},
    {"mlircParametric*Get.name", "sample.pair"},
    {"mlircEnumAttrGet.name", "arith.overflow"},
    {"mlirLinalgInferContractionDimensionsFromMaps.numMaps", "3"},
    {"mlirExecutionEngineDumpToObjectFile.fileName", MLIRC_BINARY_DIR "/tests/sweep.o"},
    {"mlirExecutionEngine*.name", "main"},
    {"mlirExecutionEngineCreate.sharedLibPaths", "libm.so.6"},
};
// clang-format on

static bool matches(const char *pattern, const char *text) { return !fnmatch(pattern, text, FNM_EXTMATCH); }

static Rule find_rule(const Function *function, const Parameter *parameter) {
  const char *name = format("%s.%s", function->name, parameter->name);
  Rule rule = {.count = 2};
  FOR_ROWS(pattern, may_be_null) rule.may_be_null |= matches(*pattern, name);
  FOR_ROWS(pattern, holds_anything) rule.holds_anything |= matches(*pattern, name);
  FOR_ROWS(pattern, may_be_anything) rule.may_be_anything |= matches(*pattern, name);
  FOR_ROWS(row, counts) rule.count = matches(row->pattern, name) ? row->count : rule.count;
  FOR_ROWS(row, samples) rule.sample = matches(row->pattern, name) ? row->text : rule.sample;
  if (matches("mlircPassRegistryGetPass.pos", name)) rule.count = (int)mlircPassRegistryGetNumPasses();
  rule.may_be_null &= parameter->form != FORM_INTEGER && parameter->form != FORM_ENUM;
  return rule;
}

Rule rule_for(const Function *function, const Parameter *parameter) {
  static struct {
    const Parameter *parameter;
    Rule rule;
  } known[PARAMETER_LIMIT];
  ptrdiff_t i = parameter - function->parameters;
  if (known[i].parameter != parameter) known[i].rule = find_rule(function, parameter);
  known[i].parameter = parameter;
  return known[i].rule;
}

bool is_index(const Parameter *parameter) {
  return parameter->form == FORM_INTEGER &&
         matches("@(pos|position|index|dim|otherDim|successor|name)", parameter->name);
}

bool is_count(const Parameter *parameter) {
  return parameter->form == FORM_INTEGER && !is_index(parameter) &&
         (matches("@(intptr_t|size_t)", parameter->type) || matches("num@(Words|Paths)", parameter->name));
}
