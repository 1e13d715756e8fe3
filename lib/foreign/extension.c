// The models that a foreign dialect gives to the ops of others.
#include "foreign/foreign.h"

ForeignOp *foreign_add_extension(ForeignDialect *dialect, Str name) {
  ForeignOp *extension = ARENA_NEW(&dialect->arena, ForeignOp, 1);
  extension->def.name = arena_str(&dialect->arena, name).data;
  extension->dialect = dialect;
  vec_push(&dialect->extensions, extension);
  return extension;
}

// Whether it has nothing that only an op's definition can have: hooks, and models that the verifier must see to.
static bool only_adds_models(const ForeignOp *extension) {
  const Interface *verified[] = {INTERFACE(BranchInterface), INTERFACE(RegionFlowInterface), INTERFACE(CallInterface),
                                 INTERFACE(CallableInterface), INTERFACE(LoopInterface)};
  const OpDef *def = &extension->def;
  for (size_t i = 0; i < COUNT(verified); i++)
    if (model_find(def->models, verified[i])) return false;
  return !(def->verify || def->verify_regions || def->verify_symbol_uses || def->infer || def->fold || def->effects ||
           def->is_speculatable || def->name_results || def->parse || def->patterns || def->default_dialect ||
           extension->parents.size || extension->terminator.size || extension->can_take.call);
}

bool foreign_extension_finish(ForeignOp *extension, Context *context) {
  foreign_op_seal(extension);
  const char *name = extension->def.name;
  if (!foreign_find_op(extension, context, str(name))) return false;
  if (!only_adds_models(extension))
    return error_at(loc_unknown(context), "'%s' is extended by something that only its own dialect can set", name);
  const OpInfo *info = op_info_named(context, str(name));
  for (const Model *model = extension->def.models; model->interface; model++) op_info_attach(info, *model);
  return foreign_models_finish(extension, info);
}

// While the dialect is being finished, its extensions have no models yet.
static void attach_models(Dialect *dialect) {
  FOR_EACH(extension, ((const ForeignDialect *)dialect->def)->extensions) {
    for (const Model *model = extension->def.models; model && model->interface; model++)
      op_info_attach(op_info_named(dialect->context, str(extension->def.name)), *model);
  }
}

const ExtensionInterface foreign_extensions = {attach_models};
