// mlir-c/RegisterEverything.h.
#include "capi/wrap.h"
#include "conversion/passes.h"
#include "dialect/all.h"
#include "dialect/vector/transforms/lowering.h"
#include "mlir-c/Conversion.h"
#include "mlir-c/Dialect/Affine.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/Bufferization.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/LLVM.h"
#include "mlir-c/Dialect/Linalg.h"
#include "mlir-c/Dialect/MemRef.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/Dialect/Vector.h"
#include "mlir-c/RegisterEverything.h"
#include "mlir-c/Transforms.h"
#include "pass/registry.h"

void mlirRegisterAllDialects(MlirDialectRegistry registry) {
  if (!VALID(registry)) return;
  for (const DialectDef *const *def = all_dialects; *def; def++) registry_add(unwrap(registry), *def);
}

void mlirRegisterAllLLVMTranslations(MlirContext context) { (void)VALID(context); }

void mlirRegisterAllPasses(void) {
  // A line for each family.
  mlirRegisterAffinePasses();
  mlirRegisterSCFPasses();
  mlirRegisterConversionPasses();
  mlirRegisterLinalgPasses();
  mlirRegisterBufferizationPasses();
  mlirRegisterMemRefPasses();
  mlirRegisterArithPasses();
  mlirRegisterVectorPasses();
  mlirRegisterTransformsPasses();
  mlirRegisterFuncPasses();
  mlirRegisterLLVMPasses();
  pass_register(&emulate_arithmetic_pass);
  pass_register(&lower_alloca_scopes_pass);
  pass_register(&vector_expand_pass);
  pass_register(&lower_to_llvm_pipeline);
}
