// Fuzzes the parser of pipelines and their options, and runs what it accepts on a small program.
#include "fuzz.h"

#include <mlir-c/Pass.h>

static const char program[] =
    "func.func private @square(%x: f32) -> f32 { %y = arith.mulf %x, %x : f32  return %y : f32 }\n"
    "func.func @main(%m: memref<6x4xf32>, %t: tensor<4x4xf32>, %n: index) -> tensor<4x4xf32> {\n"
    "  affine.for %i = 0 to 6 { affine.for %j = 0 to 4 {\n"
    "    %v = affine.load %m[%i, %j] : memref<6x4xf32>  %w = func.call @square(%v) : (f32) -> f32\n"
    "    affine.store %w, %m[%i, %j] : memref<6x4xf32> } }\n"
    "  %c0 = arith.constant 0 : index  %c2 = arith.constant 2 : index  %pad = arith.constant 0.0 : f32\n"
    "  scf.parallel (%i) = (%c0) to (%n) step (%c2) {\n"
    "    %v = vector.transfer_read %m[%i, %c0], %pad : memref<6x4xf32>, vector<2x4xf32>\n"
    "    vector.transfer_write %v, %m[%i, %c0] : vector<2x4xf32>, memref<6x4xf32> }\n"
    "  %r = scf.for %i = %c0 to %n step %c2 iter_args(%a = %t) -> tensor<4x4xf32> {\n"
    "    %b = linalg.matmul ins(%t, %t : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>\n"
    "    scf.yield %b : tensor<4x4xf32> }\n"
    "  return %r : tensor<4x4xf32>\n"
    "}";

// Passes that each multiply the program would make a long pipeline slow for good reason.
enum { MOST_STEPS_TO_RUN = 4 };

static bool is_short(const uint8_t *data, size_t size) {
  size_t steps = 1;
  for (size_t i = 0; i < size; i++) steps += data[i] == ',';
  return steps <= MOST_STEPS_TO_RUN;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mlirRegisterAllPasses();
  MlirContext context = quiet_context();
  MlirPassManager passes = mlirPassManagerCreate(context);
  MlirOpPassManager root = mlirPassManagerGetAsOpPassManager(passes);
  if (mlirLogicalResultIsSuccess(mlirParsePassPipeline(root, bytes_of(data, size), discard, NULL))) {
    mlirPrintPassPipeline(root, discard, NULL);
    MlirOperation op = parse(context, ref(program));
    if (is_short(data, size)) mlirPassManagerRunOnOp(passes, op);
    mlirOperationDestroy(op);
  }
  mlirPassManagerDestroy(passes);
  mlirContextDestroy(context);
  return 0;
}
