// mlir-c/Transforms.h.
#include "mlir-c/Transforms.h"
#include "pass/registry.h"
#include "transforms/passes.h"

// Each pass, by its name in the C API and its definition.
#define PASSES(X)                                                                                                      \
  X(Canonicalizer, canonicalize_pass)                                                                                  \
  X(CSE, cse_pass)

#define DEFINE_FUNCTIONS(Name, def)                                                                                    \
  MlirPass mlirCreateTransforms##Name(void) { return (MlirPass){pass_create(&def)}; }                                  \
  void mlirRegisterTransforms##Name(void) { pass_register(&def); }
PASSES(DEFINE_FUNCTIONS)

#define REGISTER(Name, def) pass_register(&def);
void mlirRegisterTransformsPasses(void) { PASSES(REGISTER) }
