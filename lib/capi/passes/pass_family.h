// The public functions of a family of passes.
#pragma once

#include "mlir-c/Pass.h"
#include "pass/registry.h"

// `PASSES(X, Family)` expands to `X(Family, Name, def)` for each pass. This defines mlirCreateFamilyName and
// mlirRegisterFamilyName for each, and mlirRegisterFamilyPasses for all.
#define DEFINE_PASS_FAMILY(Family, PASSES)                                                                             \
  PASSES(DEFINE_PASS_FUNCTIONS, Family)                                                                                \
  void mlirRegister##Family##Passes(void) { PASSES(REGISTER_PASS, Family) }

#define DEFINE_PASS_FUNCTIONS(Family, Name, def)                                                                       \
  MlirPass mlirCreate##Family##Name(void) { return (MlirPass){pass_create(&def)}; }                                    \
  void mlirRegister##Family##Name(void) { pass_register(&def); }
#define REGISTER_PASS(Family, Name, def) pass_register(&def);
// The same for a pass that upstream lacks, whose functions start with `mlirc`.
#define DEFINE_OWN_PASS_FUNCTIONS(Family, Name, def)                                                                   \
  MlirPass mlircCreate##Family##Name(void) { return (MlirPass){pass_create(&def)}; }                                   \
  void mlircRegister##Family##Name(void) { pass_register(&def); }
