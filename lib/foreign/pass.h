// Passes that users define through mlir-c/DefinePass.h.
#pragma once

#include "foreign/foreign.h"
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

// The state of a pass is an array of these, one per option.
typedef union OptionValue {
  bool flag;
  int choice;
  int64_t integer;
  Strings strings;
} OptionValue;

// Checks the definition, and that its name is free. On a fault, appends it to `error`, destroys it and returns false.
bool foreign_pass_finish(ForeignPass *pass, Buffer *error);

void foreign_pass_destroy(ForeignPass *pass);
