// The external passes of mlir-c/Pass.h: a definition of their own, whose hooks call the user's.
#include "capi/passes/pass.h"

typedef struct External {
  MlirExternalPassCallbacks callbacks;
  void *user;
} External;

static bool prepare(Pass *pass, Context *context) {
  const External *self = pass->state;
  return !self->callbacks.initialize ||
         mlirLogicalResultIsSuccess(self->callbacks.initialize(wrap(context), self->user));
}

static PassResult run(const Pass *pass, Op *op) {
  const External *self = pass->state;
  PassResult result = PASS_CHANGED;
  self->callbacks.run(wrap(op), (MlirExternalPass){&result}, self->user);
  return result;
}

static void release(Pass *pass) {
  const External *self = pass->state;
  if (self->callbacks.destruct) self->callbacks.destruct(self->user);
}

MlirPass mlirCreateExternalPass(UNUSED MlirTypeID passID, MlirStringRef name, MlirStringRef argument,
                                MlirStringRef description, MlirStringRef opName, intptr_t nDialects,
                                MlirDialectHandle *dialects, MlirExternalPassCallbacks callbacks, void *userData) {
  if (!VALID_STRING(NOTHING, name) || !VALID_STRING(NOTHING, argument) || !VALID_STRING(NOTHING, description) ||
      !VALID_STRING(NOTHING, opName) || !VALID_HANDLES(NOTHING, nDialects, dialects) ||
      !NOT_NULL(NOTHING, callbacks.run))
    return (MlirPass){NULL};
  Arena arena = {0};
  const DialectDef **needed = ARENA_NEW(&arena, const DialectDef *, nDialects + 1);
  for (intptr_t i = 0; i < nDialects; i++) needed[i] = unwrap(dialects[i]);
  PassDef *def = ARENA_NEW(&arena, PassDef, 1);
  *def = (PassDef){
      .dialects = needed,
      .state_size = sizeof(External),
      .accepts_invalid_ir = true,
      .runs_in_order = true,
      .prepare = prepare,
      .run = run,
      .release = release,
  };
  def->argument = arena_str(&arena, unwrap_str(argument)).data;
  def->name = arena_str(&arena, unwrap_str(name)).data;
  def->description = arena_str(&arena, unwrap_str(description)).data;
  def->anchor = opName.length ? arena_str(&arena, unwrap_str(opName)).data : NULL;

  Pass *pass = pass_create_in(arena, def);
  *(External *)pass->state = (External){callbacks, userData};
  if (callbacks.construct) callbacks.construct(userData);
  return (MlirPass){pass};
}

void mlirExternalPassSignalFailure(MlirExternalPass pass) {
  if (VALID(pass)) *(PassResult *)pass.ptr = PASS_FAILED;
}
