// mlir-c/Introspection.h.
#include "mlir-c/Introspection.h"
#include "capi/wrap.h"
#include "dialect/all.h"

MlirDialectHandle mlircLookupDialectHandle(MlirStringRef name) {
  if (!VALID_STRING(NOTHING, name)) return (MlirDialectHandle){NULL};
  const DialectDef *const *def = all_dialects;
  while (*def && !str_is(unwrap_str(name), (*def)->name)) def++;
  return (MlirDialectHandle){*def};
}

// Lists a copy, so that the callback may add dialects. `context`, if given, guards the registry.
static void list_dialects(const Registry *registry, Context *context, MlirStringCallback callback, void *user) {
  LOCAL_VEC(Registry, copy);
  if (context) context_lock(context);
  vec_append(&copy, *registry);
  if (context) context_unlock(context);
  FOR_EACH(def, copy) callback(wrap_str(str(def->name)), user);
}

void mlircDialectRegistryListDialects(MlirDialectRegistry registry, MlirStringCallback callback, void *userData) {
  if (VALID(registry) && NOT_NULL(registry, callback)) list_dialects(unwrap(registry), NULL, callback, userData);
}

void mlircContextListDialects(MlirContext context, MlirStringCallback callback, void *userData) {
  if (VALID(context) && NOT_NULL(context, callback))
    list_dialects(&unwrap(context)->registry, unwrap(context), callback, userData);
}

void mlircDialectListOperations(MlirDialect dialect, MlirStringCallback callback, void *userData) {
  if (!VALID(dialect) || !NOT_NULL(dialect, callback)) return;
  for (const OpDef *const *op = unwrap(dialect)->def->ops; op && *op; op++)
    callback(wrap_str(str((*op)->name)), userData);
}

void mlircContextSetPrintOpOnDiagnostic(MlirContext context, bool enable) {
  if (VALID(context)) unwrap(context)->notes_op_on_error = enable;
}

bool mlircContextGetPrintOpOnDiagnostic(MlirContext context) {
  return VALID(context) && unwrap(context)->notes_op_on_error;
}

void mlircContextSetAssumeLikeMlir(MlirContext context, bool assume) {
  if (VALID(context)) unwrap(context)->assumes_like_mlir = assume;
}

bool mlircContextGetAssumeLikeMlir(MlirContext context) { return VALID(context) && unwrap(context)->assumes_like_mlir; }
