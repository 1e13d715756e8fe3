// Fuzzes the folds and patterns: valid IR stays valid when canonicalized, and its text parses again.
#include "fuzz.h"

#include <mlir-c/Transforms.h>

static void canonicalize(MlirContext context, MlirOperation op) {
  MlirPassManager passes = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(passes, mlirCreateTransformsCanonicalizer());
  mlirPassManagerAddOwnedPass(passes, mlirCreateTransformsCSE());
  require(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(passes, op)), "canonical IR is valid");
  mlirPassManagerDestroy(passes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  MlirContext context = quiet_context();
  MlirOperation op = parse(context, bytes_of(data, size));
  if (!mlirOperationIsNull(op)) {
    canonicalize(context, op);
    Output text = output_of(op, mlirOperationPrint);
    mlirOperationDestroy(op);
    MlirOperation again = parse(context, mlirStringRefCreate(text.data, text.size));
    require(!mlirOperationIsNull(again), "printed IR parses");
    mlirOperationDestroy(again);
    free(text.data);
  }
  mlirContextDestroy(context);
  return 0;
}
