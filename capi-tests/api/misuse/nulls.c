// The hooks, and every exported function called with nothing but nulls.
#include "misuse.h"

#include <criterion/redirect.h>
#include <dlfcn.h>
#include <fnmatch.h>
#include <mlir-c/Dialect/Linalg.h>
#include <mlir-c/Hooks.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

SUITE(nulls);

// The functions that take no handle, or for which null means something.
// clang-format off
static const char *const content_with_nulls[] = {
    "*Equal", "*IsNull", "*HashValue", "*TypeID", "*TypeGetName", "*AttrGetName", "*AttributeName", "*Destroy", "*Dump",
    "mlirGetDialectHandle*", "mlircSet*Hook", "mlirCreate*", "mlircPassRegistryGetNumPasses", "mlircPassRegistryLookup",
    "mlircTimingCreate", "mlirRegister[B-Z]*", "mlirRegisterA[fr]*", "mlirRegisterAllPasses", "mlirShapedType*Dynamic[SO]*",
    "mlirShapedTypeIsStaticS*", "*GlobalDebug", "*GlobalDebugEnabled", "*GlobalDebugTypes", "mlirContextCreate",
    "mlirContextCreateWithThreading", "mlirDialectRegistryCreate", "mlirLlvmThreadPoolCreate", "mlirTypeIDCreate",
    "mlirTypeIDAllocatorCreate", "mlirOpPrintingFlagsCreate", "mlirRegionCreate", "mlirBlockCreate",
    "mlirIRMappingCreate", "mlircParseOptionsCreate", "mlirGreedyRewriteDriverConfigCreate", "mlirOperationStateGet",
    "mlircErrorScopeBegin", "mlircLookupDialectHandle",
    "mlirAttributeGetNull", "mlirNamedAttributeGet", "mlirLocationGetAttribute", "mlirModuleGetOperation",
    "mlirValueGetFirstUse", "mlirOpOperandGetNextUse", "mlirPatternRewriterAsBase",
    "mlircCreate*Pass", "mlircRegister*Pass", "mlirRegisterLinalg*", "mlirRegisterBufferization*", "mlirRegisterMemRef*",
    "mlirRegisterArith*",
    "mlirLinalgInfer*", // these return through a hidden pointer
    "mlirAffineMapCompressUnusedSymbols", "mlircGetVersion", "mlircGetAbiLevel",
    "mlirBytecodeWriterConfigCreate",
};
// clang-format on

static bool is_content_with_nulls(const char *name) {
  FOR_ROWS(pattern, content_with_nulls) {
    if (!fnmatch(*pattern, name, 0)) return true;
  }
  return false;
}

// On the 64-bit ABIs, this fills the registers and stack slots of any of our prototypes with zeros.
static __attribute__((no_sanitize("undefined"))) void call_with_zeros(const char *name) {
  typedef void *Word;
  void (*function)(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word) =
      dlsym(RTLD_DEFAULT, name);
  cr_assert(function != NULL, "%s is not exported", name);
  function(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

Test(nulls, every_function_reports_them_under_its_name) {
  FILE *exports = fopen(MLIRC_SOURCE_DIR "/cmake/mlirc.map", "r");
  cr_assert(exports != NULL);
  mlircSetMisuseHook(collect, NULL, NULL);
  int calls = 0;
  for (char name[128]; fscanf(exports, " %127[^ ;\n]%*[;]", name) == 1;) {
    if (strncmp(name, "mlir", 4) != 0 || is_content_with_nulls(name)) continue;
    call_with_zeros(name);
    CHECK_CONTAINS(take_text(), format("%s: ", name));
    calls++;
  }
  fclose(exports);
  CHECK(calls > 500);
}

Test(nulls, functions_that_return_large_structs_report_them) {
  mlircSetMisuseHook(collect, NULL, NULL);
  CHECK_NULL(mlirLinalgInferContractionDimensions((MlirOperation){NULL}).batch);
  CHECK_CONTAINS(take_text(), "mlirLinalgInferContractionDimensions: ");
  CHECK_NULL(mlirLinalgInferContractionDimensionsFromMaps(NULL, 3).batch);
  CHECK_CONTAINS(take_text(), "mlirLinalgInferContractionDimensionsFromMaps: ");
  CHECK_NULL(mlirLinalgInferConvolutionDimensions((MlirOperation){NULL}).batch);
  CHECK_CONTAINS(take_text(), "mlirLinalgInferConvolutionDimensions: ");
}

Test(nulls, destroying_them_is_harmless) {
  const char *owners[] = {"Context",
                          "DialectRegistry",
                          "Module",
                          "Region",
                          "Block",
                          "SymbolTable",
                          "IRMapping",
                          "AsmState",
                          "OpPrintingFlags",
                          "LlvmThreadPool",
                          "TypeIDAllocator",
                          "cParseOptions",
                          "DominanceInfo",
                          "PostDominanceInfo",
                          "IRRewriter",
                          "RewritePatternSet",
                          "FrozenRewritePatternSet",
                          "GreedyRewriteDriverConfig"};
  mlircSetMisuseHook(collect, NULL, NULL);
  FOR_ROWS(owner, owners) call_with_zeros(format("mlir%sDestroy", *owner));
  CHECK_TEXT(take_text(), "");
}

Test(nulls, go_to_a_context_that_another_argument_leads_to) {
  MlirOperation op = keep(create_op("t.a"));
  CHECK_REFUSED(mlirBlockAppendOwnedOperation((MlirBlock){NULL}, op), "'block' is null");
  CHECK_REFUSED(mlirOperationPrint(op, NULL, NULL), "'callback' is null");
  CHECK_REFUSED_ZERO(mlirTupleTypeGet(context, 2, NULL), "'elements' is null");
  CHECK_REFUSED_ZERO(mlirBlockCreate(2, ((MlirType[]){{NULL}, type("i1")}), NULL), "'types[0]' is null");
  CHECK_REFUSED_ZERO(mlirIdentifierGet(context, mlirStringRefCreate(NULL, 3)), "'text' has no data");
}

SUITE(hooks);

static void count_deletion(void *count) { ++*(int *)count; }

Test(hooks, misuse) {
  int deletions = 0;
  mlircSetMisuseHook(collect, &deletions, count_deletion);
  CHECK_INT(mlirOperationGetNumOperands((MlirOperation){NULL}), 0);
  CHECK_TEXT(take_text(), "mlirOperationGetNumOperands: 'op' is null");
  mlircSetMisuseHook(NULL, NULL, NULL);
  CHECK_INT(deletions, 1);
  cr_redirect_stderr();
  mlirOperationDestroy((MlirOperation){NULL});
  cr_expect_stderr_eq_str("error: mlirOperationDestroy: 'op' is null\n");
}

// Sanitizers need their address space, and end the process themselves when memory runs out.
#ifndef MLIRC_PLAIN_MALLOC
static void exit_with(size_t size, void *status) { _exit(size ? *(int *)status : 0); }

Test(hooks, out_of_memory, .exit_code = 7) {
  mlircSetOutOfMemoryHook(exit_with, &(int){7}, NULL);
  MlirType huge = type("i16000000");
  setrlimit(RLIMIT_AS, &(struct rlimit){1 << 20, 1 << 20});
  for (int i = 0; i < 1000; i++) mlirIntegerAttrGet(huge, i);
}
#endif
