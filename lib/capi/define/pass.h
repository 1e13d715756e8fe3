// What stands behind the definitions of mlir-c/DefinePass.h.
#pragma once

#include "capi/define/define.h"
#include "mlir-c/DefinePass.h"
#include "pass/registry.h"

typedef struct ForeignPass {
  PassDef def;
  Arena arena;
  VEC(Option) options;
  VEC(const DialectDef *) dialects;
  CLOSURE(MlircPassCallback) run;
  MlircDestructor release;
  bool is_finished;
} ForeignPass;

#define OPEN_PASS(def) (VALID(def) && ENSURE(!((ForeignPass *)(def).ptr)->is_finished, def, "the pass is registered"))

// Checks the definition, and that its name is free. On a fault, appends it to `error`, destroys it and returns false.
bool foreign_pass_finish(ForeignPass *pass, Buffer *error);
void foreign_pass_destroy(ForeignPass *pass);
