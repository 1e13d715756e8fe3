// Valid arguments of each type, and the IR that they come from. Nearly every list in them has two items.
#include "sweep.h"

#include "support/fixture.h"

#include <dlfcn.h>
#include <mlir-c/Analysis.h>
#include <mlir-c/DefineDialect.h>
#include <mlir-c/DefinePass.h>
#include <mlir-c/Diagnostics.h>
#include <mlir-c/Dialect/Func.h>
#include <mlir-c/DialectConversion.h>
#include <mlir-c/Dominance.h>
#include <mlir-c/ErrorScope.h>
#include <mlir-c/ExecutionEngine.h>
#include <mlir-c/Introspection.h>
#include <mlir-c/PassRegistry.h>
#include <mlir-c/Source.h>
#include <mlir-c/Target/LLVMIR.h>
#include <mlir-c/Timing.h>
#include <mlir-c/Transforms.h>
#include <mlir-c/WeakRef.h>
#include <stdlib.h>

// clang-format off
static const char source[] =
    "func.func @f(%a: i32, %b: i32) -> (i32, i32) {\n"
    "  %sum = arith.addi %a, %b : i32\n"
    "  %p:2 = \"t.pair\"(%a, %b)[^join, ^join] ({ ^bb0(%x: i32, %y: i32): \"t.inner\"() : () -> () }, { \"t.other\"() : () -> () }) {a, b} : (i32, i32) -> (i32, i32)\n"
    "^join:\n"
    "  %q:2 = \"t.twin\"() : () -> (i32, i32)\n"
    "  %r:2 = call @g(%a, %b) : (i32, i32) -> (i32, i32)\n"
    "  %true = arith.constant true\n"
    "  cf.cond_br %true, ^end, ^end\n"
    "^end:\n"
    "  return %a, %b : i32, i32\n"
    "}\n"
    "func.func @g(%t0: i32, %t1: i32) -> (i32, i32) {\n"
    "  %c0 = arith.constant 0 : index\n"
    "  %c2 = arith.constant 2 : index\n"
    "  %t = tensor.empty() : tensor<2x2xf32>\n"
    "  %m = linalg.matmul ins(%t, %t : tensor<2x2xf32>, tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>\n"
    "  %s = tensor.extract_slice %t[0, 0] [1, 1] [1, 1] : tensor<2x2xf32> to tensor<1x1xf32>\n"
    "  scf.for %i = %c0 to %c2 step %c2 {}\n"
    "  return %t0, %t1 : i32, i32\n"
    "}\n";

static const char *const ops[] = {"t.pair", "t.twin", "loose", "func.func", "builtin.module", "cf.cond_br", "func.call", "linalg.matmul", "scf.for", "tensor.extract_slice", "arith.addi", "unfilled", NULL};
// Blocks, regions and values are named by an op: what holds it, and its result.
static const char *const blocks[] = {"t.pair", "t.twin", "t.inner", "t.other", "loose", NULL};
static const char *const regions[] = {"t.inner", "t.other", "loose", NULL};
static const char *const values[] = {"t.pair", "argument", "t.twin", NULL};

#define OF_EACH_ELEMENT(before, after) \
  before "i32" after, before "i8" after, before "i16" after, before "i64" after, \
  before "ui8" after, before "ui16" after, before "ui32" after, before "ui64" after
#define OF_EACH_FLOAT(before, after) before "f32" after, before "f64" after, before "f16" after, before "bf16" after
static const char *const types[] = {
    "i32", "f32", "complex<f32>", "vector<2x2xi32>", "memref<2x2xi32>", "memref<*xi32>", "tuple<i32, i32>",
    "(i32, i32) -> (i32, i32)", "!t.opaque", OF_EACH_ELEMENT("tensor<2x", ">"), OF_EACH_FLOAT("tensor<2x", ">"),
    "tensor<2xi1>", "tensor<2x!t.string>", "!sample.pair<1, 2>", "!llvm.ptr", "!llvm.array<2 x i32>", "!llvm.func<i32 (i32, i32)>",
    "!llvm.struct<\"a\", (i32, i32)>", NULL};

#define FILE_ATTR "#llvm.di_file<\"a\" in \"b\">"
#define RECURSION "distinct[0]<>"
static const char *const attributes[] = {
    "\"a\"", "1 : i32", "1 : si32", "1 : ui32", "true", "1.0 : f32", "i32", "@f", "@f::@a::@b", "[1, 2]", "{a, b}", "#t.opaque",
    "loc(unknown)", "affine_map<(a, b) -> (b, a)>", "affine_set<(a) : (a >= 0)>", "strided<[2, 1]>",
    "array<i1: true, false>", "array<i8: 1, 2>", "array<i16: 1, 2>", "array<i32: 1, 2>", "array<i64: 1, 2>",
    "array<f32: 1.0, 2.0>", "array<f64: 1.0, 2.0>", OF_EACH_ELEMENT("dense<1> : tensor<2x", ">"),
    OF_EACH_FLOAT("dense<1.0> : tensor<2x", ">"), "dense<true> : tensor<2xi1>", "dense<1> : tensor<2xindex>", "dense<\"a\"> : tensor<2x!t.string>",
    "dense<1> : tensor<2x2xi32>", "dense<[[0], [1]]> : tensor<2x1xi64>", "sparse<[[0]], [1]> : tensor<2xi32>",
    OF_EACH_ELEMENT("!", ""), "!i1", "!f32", "!f64",
    "#complex.number<:f32 1.0, 2.0>", "#sample.pair<1, 2>", "#arith.overflow<nsw>", "#irdl<variadicity single>", RECURSION, FILE_ATTR,
    "#llvm.di_null_type", "#llvm.di_expression<[]>", "#llvm<di_expression_elem DW_OP_deref>", "#llvm.di_subroutine_type<>", "#llvm.di_annotation<name = \"a\", value = \"b\">",
    "#llvm.di_derived_type<tag = DW_TAG_pointer_type>", "#llvm.di_module<name = \"a\">", "#llvm.di_subprogram<name = \"a\">",
    "#llvm.di_compile_unit<id = " RECURSION ", sourceLanguage = DW_LANG_C, file = " FILE_ATTR ", isOptimized = false, emissionKind = Full>",
    NULL};

static const char *const locations[] = {"fused[\"a\", \"b\"]", "\"a\":1:2", "\"a\"(\"b\")", "callsite(\"a\" at \"b\")", NULL};
static const char *const maps[] = {"(a, b) -> (b, a)", "() -> (1)", NULL};
static const char *const exprs[] = {"a", "s", "2", "a + s", NULL};
static const char *const strings[] = {"a", "func.func", "func", "cse", "static_sizes", "sizes", "lhs", "", NULL};
static const char *const numbers[] = {"2", "1", NULL};
static const char *const enum_cases[] = {"0", "1", NULL};
static const char *const number_lists[] = {"2 2", "1 0", NULL};
static const char *const whatever[] = {"", NULL};
// clang-format on

static MlirOperation scene;

static MlirDialectHandle define_dialect(void) {
  MlircDialectDef def = mlircDialectDefCreate(str("sample"));
  mlircDialectDefAddType(def, str("pair"), str("Pair"), str("first: I32, second: I32"));
  mlircDialectDefAddAttribute(def, str("pair"), str("PairAttr"), str("first: I32, second: I32"));
  return mlircDialectDefFinish(def, collect, NULL);
}

void scene_start(void) {
  static MlirDialectHandle dialect;
  if (!dialect.ptr) dialect = define_dialect();
  fixture_start();
  mlirDialectHandleLoadDialect(dialect, context);
  scene = (MlirOperation){NULL};
}

// Most functions need no IR, so it is parsed on demand.
static MlirOperation root(void) {
  if (!scene.ptr) scene = parse(source);
  return scene;
}

const char *scene_text(void) {
  if (!scene.ptr) return "";
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
  mlirOperationPrintWithFlags(scene, flags, collect, NULL);
  mlirOpPrintingFlagsDestroy(flags);
  return take_text();
}

static bool is(const char *text, const char *other) { return !strcmp(text, other); }
static intptr_t do_nothing(void) { return 0; }
static void *const any_callback = (void *)do_nothing; // Zero is a valid answer from every callback.

static MlirOperation op(const char *name) {
  if (is(name, "loose")) return mlirOperationCreateParse(context, str("func.func private @loose()"), str(""));
  if (is(name, "unfilled"))
    return mlirRewriterBaseCloneWithoutRegions(mlirIRRewriterCreate(context), op("linalg.matmul"));
  return is(name, "builtin.module") ? root() : find(root(), name);
}

static MlirBlock block(const char *name) {
  return is(name, "loose") ? mlirBlockCreate(0, NULL, NULL) : mlirOperationGetBlock(op(name));
}

static MlirRegion region(const char *name) {
  return is(name, "loose") ? mlirRegionCreate() : mlirBlockGetParentRegion(block(name));
}

static MlirValue value(const char *name) {
  return is(name, "argument") ? mlirBlockGetArgument(block("t.pair"), 0) : result_of(op(name));
}

static MlirModule module(void) { return mlirModuleFromOperation(parse("llvm.func @main() { llvm.return }")); }
static MlircDialectDef dialect_def(void) { return mlircDialectDefCreate(str("draft")); }
static MlircPassDef pass_def(void) {
  return mlircPassDefCreate(str("sample"), str(""), str(""), any_callback, NULL, NULL);
}

static MlircPassInfo pass_info(void) {
  MlircPassDef def = pass_def();
  for (int i = 0; i < 2; i++)
    mlircPassDefAddOption(def, str(i ? "b" : "a"), MlircOptionInteger, str("0"), str(""), str(""));
  mlircPassDefRegister(def, collect, NULL);
  return mlircPassRegistryLookup(str("sample"));
}

static MlirOperationState state(void) {
  MlirOperationState made = mlirOperationStateGet(str("t.new"), nowhere);
  mlirOperationStateAddResults(&made, LIST(MlirType, type("i32"), type("i32")));
  return made;
}

static MlirRewriterBase rewriter(void) {
  MlirRewriterBase made = mlirIRRewriterCreateFromOp(op("t.twin"));
  mlirRewriterBaseStartOpModification(made, op("t.pair"));
  return made;
}

static MlirIRMapping mapping(void) {
  MlirIRMapping made = mlirIRMappingCreate();
  mlirIRMappingMapValue(made, value("t.pair"), value("t.twin"));
  return made;
}

static MlircErrors errors(void) {
  mlircErrorScopeBegin();
  mlirOperationDestroy((MlirOperation){NULL});
  return mlircErrorScopeEnd();
}

static MlircTiming timing(void) {
  MlircTiming made = mlircTimingCreate();
  mlircTimingStart(made, str("a"));
  return made;
}

// Calls a function of LLVM that takes one pointer or none.
static void *call_llvm(const char *name, void *argument) {
  void *(*function)(void *) = dlsym(dlopen("libLLVM.so.22.1", RTLD_NOW), name);
  cr_assert(function != NULL, "libLLVM 22 is not installed");
  return function(argument);
}

static void *llvm_context(void) { return call_llvm("LLVMContextCreate", NULL); }

static bool match_nothing(MlirRewriterBase rewriter, MlirOperation op, void *data) {
  return !rewriter.ptr && !op.ptr && data;
}

static MlircOpDef op_def(void) {
  MlircOpDef def = mlircDialectDefAddOp(dialect_def(), str("a"), str("() -> ()"), str(""), 0);
  mlircOpDefAddPattern(def, match_nothing, NULL, NULL);
  return def;
}

static MlirRewritePatternSet pattern_set(void) {
  MlirRewritePatternSet set = mlirRewritePatternSetCreate(context);
  mlircRewritePatternSetAddSignatureConversion(set, str("t.a"));
  return set;
}

// The type, its samples, and the handle for the sample `text`.
#define HANDLES(X)                                                                                                     \
  X(MlirContext, whatever, context)                                                                                    \
  X(MlirOperation, ops, op(text))                                                                                      \
  X(MlirBlock, blocks, block(text))                                                                                    \
  X(MlirRegion, regions, region(text))                                                                                 \
  X(MlirValue, values, value(text))                                                                                    \
  X(MlirType, types, type(text))                                                                                       \
  X(MlirAttribute, attributes, *text == '!' ? resource(text + 1) : attr(text))                                         \
  X(MlirLocation, locations, mlirLocationFromAttribute(attr(format("loc(%s)", text))))                                 \
  X(MlirAffineMap, maps, mlirAffineMapAttrGetValue(attr(format("affine_map<%s>", text))))                              \
  X(MlirAffineExpr, exprs,                                                                                             \
    mlirAffineMapGetResult(mlirAffineMapAttrGetValue(attr(format("affine_map<(a)[s] -> (%s)>", text))), 0))            \
  X(MlirIntegerSet, whatever, mlirIntegerSetAttrGetValue(attr("affine_set<(a)[s] : (a >= 0, s == 0)>")))               \
  X(MlirIdentifier, whatever, mlirIdentifierGet(context, str("a")))                                                    \
  X(MlirModule, whatever, module())                                                                                    \
  X(MlirOpOperand, whatever, mlirValueGetFirstUse(value("argument")))                                                  \
  X(MlirDialect, whatever, mlirContextGetOrLoadDialect(context, str("arith")))                                         \
  X(MlirDialectHandle, whatever, mlirGetDialectHandle__func__())                                                       \
  X(MlirDialectRegistry, whatever, mlirDialectRegistryCreate())                                                        \
  X(MlirLlvmThreadPool, whatever, mlirLlvmThreadPoolCreate())                                                          \
  X(MlirTypeID, whatever, mlirTypeIDCreate(&scene))                                                                    \
  X(MlirTypeIDAllocator, whatever, mlirTypeIDAllocatorCreate())                                                        \
  X(MlirOpPrintingFlags, whatever, mlirOpPrintingFlagsCreate())                                                        \
  X(MlirBytecodeWriterConfig, whatever, mlirBytecodeWriterConfigCreate())                                              \
  X(MlirAsmState, whatever, mlirAsmStateCreateForOperation(root(), mlirOpPrintingFlagsCreate()))                       \
  X(MlirSymbolTable, whatever, mlirSymbolTableCreate(root()))                                                          \
  X(MlirIRMapping, whatever, mapping())                                                                                \
  X(MlirPass, whatever, mlirCreateTransformsCSE())                                                                     \
  X(MlirPassManager, whatever, mlirPassManagerCreate(context))                                                         \
  X(MlirOpPassManager, whatever, mlirPassManagerGetAsOpPassManager(mlirPassManagerCreate(context)))                    \
  X(MlirRewriterBase, whatever, rewriter())                                                                            \
  X(MlirRewritePattern, whatever,                                                                                      \
    mlirOpRewritePatternCreate(str("t.a"), 1, context, (MlirRewritePatternCallbacks){.matchAndRewrite = any_callback}, \
                               NULL, 0, NULL))                                                                         \
  X(MlirRewritePatternSet, whatever, pattern_set())                                                                    \
  X(MlirFrozenRewritePatternSet, whatever, mlirFreezeRewritePattern(mlirRewritePatternSetCreate(context)))             \
  X(MlirGreedyRewriteDriverConfig, whatever, mlirGreedyRewriteDriverConfigCreate())                                    \
  X(MlirDominanceInfo, whatever, mlirDominanceInfoCreate(root()))                                                      \
  X(MlirPostDominanceInfo, whatever, mlirPostDominanceInfoCreate(root()))                                              \
  X(MlirExecutionEngine, whatever, mlirExecutionEngineCreate(module(), 0, 0, NULL, true, false))                       \
  X(MlirTypeFromLLVMIRTranslator, whatever, mlirTypeFromLLVMIRTranslatorCreate(context))                               \
  X(MlirTypeToLLVMIRTranslator, whatever, mlirTypeToLLVMIRTranslatorCreate(llvm_context()))                            \
  X(MlircOpInfo, whatever, mlircContextLookupOpInfo(context, str("arith.cmpf")))                                       \
  X(MlircDialectDef, whatever, dialect_def())                                                                          \
  X(MlircTermDef, whatever, mlircDialectDefAddType(dialect_def(), str("a"), str("A"), str("")))                        \
  X(MlircOpDef, whatever, op_def())                                                                                    \
  X(MlircPassDef, whatever, pass_def())                                                                                \
  X(MlircPassInfo, whatever, pass_info())                                                                              \
  X(MlircPassOptionInfo, whatever, mlircPassInfoGetOption(pass_info(), 0))                                             \
  X(MlircConversionTarget, whatever, mlircConversionTargetCreate(context))                                             \
  X(MlircTypeConverter, whatever, mlircTypeConverterCreate(context))                                                   \
  X(MlircErrors, whatever, errors())                                                                                   \
  X(MlircParseOptions, whatever, mlircParseOptionsCreate())                                                            \
  X(MlircAnalysis, whatever, mlircAnalysisCreate(root()))                                                              \
  X(MlircDataflow, whatever, mlircDataflowCreate(MlircDataflowSparseForward, any_callback, any_callback, NULL, NULL))  \
  X(MlircTiming, whatever, timing())                                                                                   \
  X(MlircWeakRef, whatever, mlircOperationGetWeakRef(root()))

// Two elements of this type, in a blob. As a sample, it is written `!type`.
static MlirAttribute resource(const char *element) {
  static uint64_t data[2];
  size_t size = is(element, "i1") ? 1 : strtoul(element + strcspn(element, "123456789"), NULL, 10) / 8;
  return mlirUnmanagedDenseResourceElementsAttrGet(type(format("tensor<2x%s>", element)), str("blob"), data, 2 * size,
                                                   size, false, NULL, NULL);
}

#define DEFINE_MAKER(Type, samples, handle)                                                                            \
  static void *make_##Type(__attribute__((unused)) const char *text) { return (void *)(handle).ptr; }
HANDLES(DEFINE_MAKER)

typedef struct Maker {
  const char *type;
  const char *const *samples;
  void *(*make)(const char *text);
} Maker;

#define MAKER_ROW(Type, samples, handle) {#Type, samples, make_##Type},
static const Maker makers[] = {HANDLES(MAKER_ROW)};

static const Maker *maker_of(const char *type) {
  FOR_ROWS(maker, makers) {
    if (is(maker->type, type)) return maker;
  }
  return NULL;
}

size_t size_of_handles(const char *type) {
  if (is(type, "MlirNamedAttribute") || is(type, "MlirValueOrAttr")) return 2 * sizeof(void *);
  return maker_of(type) ? sizeof(void *) : 0;
}

// One of the samples, or the one that a rule demands.
typedef struct Choice {
  unsigned number;
  const char *demanded;
} Choice;

static const char *choose(Choice choice, const char *const *samples) {
  unsigned count = 1;
  while (samples[count]) count++;
  return choice.demanded ? choice.demanded : samples[choice.number % count];
}

static void *handle(const char *type, Choice choice) {
  if (staged_handle(type)) return staged_handle(type);
  const Maker *maker = maker_of(type);
  cr_assert(maker != NULL, "there is no sample of %s", type);
  return maker->make(choose(choice, maker->samples));
}

// The numbers in `text`, as an array of this type.
static void write_numbers(char *array, const char *type, const char *text) {
  size_t size = strstr(type, "64") || is(type, "intptr_t") ? 8 : 4;
  for (char *rest = (char *)text; *rest; array += size) {
    int64_t number = strtol(rest, &rest, 10);
    memcpy(array, &number, size);
  }
}

// A struct, or an array with room for three elements.
static void *memory(const char *type, Choice choice) {
  void *made = calloc(1, 256);
  if (is(type, "MlirOperationState"))
    *(MlirOperationState *)made = state();
  else if (is(type, "MlirExternalPassCallbacks"))
    ((MlirExternalPassCallbacks *)made)->run = any_callback;
  else if (is(type, "MlirRewritePatternCallbacks"))
    ((MlirRewritePatternCallbacks *)made)->matchAndRewrite = any_callback;
  else if (is(type, "_Bool"))
    *(bool *)made = true;
  else if (!strstr(type, "Mlir") && !strchr(type, '*'))
    write_numbers(made, type, choose(choice, number_lists));
  for (int i = 0; i < 3; i++) {
    if (maker_of(type)) ((void **)made)[i] = handle(type, choice);
    if (is(type, "MlirNamedAttribute")) ((MlirNamedAttribute *)made)[i] = named(format("a%d", i), "1");
    if (is(type, "MlirValueOrAttr")) ((MlirValueOrAttr *)made)[i].attribute = attr("1 : index");
    if (is(type, "MlirStringRef")) ((MlirStringRef *)made)[i] = str(choose(choice, strings));
    if (is(type, "char *")) ((const char **)made)[i] = "a";
  }
  return made;
}

static void *pointer(const char *type, Choice choice) {
  if (is(type, "LLVMContextRef")) return llvm_context();
  if (is(type, "LLVMTypeRef")) return call_llvm("LLVMInt32TypeInContext", llvm_context());
  return choice.demanded && is(choice.demanded, "null") ? NULL : memory(type, choice);
}

Argument sample(const Function *function, const Parameter *parameter, unsigned choice) {
  Rule rule = rule_for(function, parameter);
  Choice chosen = {choice, rule.sample};
  if (is_index(parameter)) return (Argument){.integer = rule.count == UNBOUNDED ? 0 : rule.count - 1};
  if (rule.may_be_null && choice % 2) return (Argument){.string = {NULL, 0}};
  switch (parameter->form) {
  case FORM_HANDLE: return (Argument){.pointer = handle(parameter->type, chosen)};
  case FORM_INTEGER: return (Argument){.integer = strtol(choose(chosen, numbers), NULL, 10)};
  case FORM_ENUM: return (Argument){.integer = strtol(choose(chosen, enum_cases), NULL, 10)};
  case FORM_STRING: return (Argument){.string = str(choose(chosen, strings))};
  case FORM_CALLBACK: return (Argument){.pointer = any_callback};
  default: return (Argument){.pointer = pointer(parameter->type, chosen)};
  }
}
