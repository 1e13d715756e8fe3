// mlir-c/RegisterEverything.h, but for the passes.
#include "capi/wrap.h"
#include "dialect/all.h"
#include "mlir-c/RegisterEverything.h"

void mlirRegisterAllDialects(MlirDialectRegistry registry) {
  if (!VALID(registry)) return;
  for (const DialectDef *const *def = all_dialects; *def; def++) registry_add(unwrap(registry), *def);
}

void mlirRegisterAllLLVMTranslations(MlirContext context) { (void)VALID(context); }
