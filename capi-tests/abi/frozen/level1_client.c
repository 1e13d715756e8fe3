// A client as it was built for ABI level 1. It loads the plugin that it is given, and builds, folds, clones and
// optimizes.
#include "level1.h"

#include <stdio.h>
#include <stdlib.h>

static char printed[1024];

static void append(Text piece, void *unused) {
  (void)unused;
  size_t used = strlen(printed);
  (void)snprintf(printed + used, sizeof printed - used, "%.*s", (int)piece.length, piece.data);
}

static void require(bool holds, const char *what) {
  if (holds) return;
  (void)fprintf(stderr, "failed: %s\n%s\n", what, printed);
  exit(1);
}

static Handle first_result(Handle module) {
  return mlirOperationGetResult(mlirBlockGetFirstOperation(mlirRegionGetFirstBlock(mlirOperationGetRegion(module, 0))),
                                0);
}

static void build_and_fold(Handle module) {
  OperationState state = mlirOperationStateGet(text("arith.muli"), mlirOperationGetLocation(module));
  mlirOperationStateAddOperands(&state, 2, (Handle[]){first_result(module), first_result(module)});
  mlirOperationStateEnableResultTypeInference(&state);
  require(state.nOperands == 2 && state.enableResultTypeInference, "the layout of the state");
  Handle square = mlirOperationCreate(&state);
  ValueOrAttr folded;
  require(mlirOperationFold(square, 0, NULL, 1, &folded) == FOLD_REPLACED &&
              mlirIntegerAttrGetValueInt(folded.attribute) == 36,
          "fold");
  mlirOperationDestroy(square);
}

static void clone_and_optimize(Handle context, Handle module) {
  Handle mapping = mlirIRMappingCreate(), clone = mlirOperationCloneWithMapping(module, mapping),
         passes = mlirPassManagerCreate(context);
  require(mlirIRMappingLookup(mapping, first_result(module)).ptr == first_result(clone).ptr, "mapping");
  Text pipeline = text("builtin.module(canonicalize, old-stamp{with=5})");
  require(mlirParsePassPipeline(mlirPassManagerGetAsOpPassManager(passes), pipeline, append, NULL).value &&
              mlirPassManagerRunOnOp(passes, clone).value,
          "passes");
  mlirOperationPrint(clone, append, NULL);
  require(
      !strcmp(
          printed,
          "module attributes {old.stamp = 5 : index} {\n  func.func @f(%arg0: i8) -> i8 {\n    return %arg0 : i8\n  }\n}\n"),
      "output");
  mlirPassManagerDestroy(passes);
  mlirIRMappingDestroy(mapping);
  mlirOperationDestroy(clone);
}

int main(int count, char **arguments) {
  Handle registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirRegisterAllPasses();
  require(count == 2 && mlircLoadPlugin(text(arguments[1]), registry, append, NULL).value, "plugin");
  Handle context = mlirContextCreateWithRegistry(registry, false);
  Text source = text(
      "module { %six = arith.constant 6 : i8 func.func @f(%x: i8) -> i8 { %y = old.copy %x because \"why\" : i8 return %y : i8 } }");
  Handle module = mlirOperationCreateParse(context, source, text("source"));
  require(module.ptr, "parse");
  build_and_fold(module);
  clone_and_optimize(context, module);
  mlirOperationDestroy(module);
  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
  return 0;
}
