// Contexts, registries, and the loading of dialects.
#include "ir/context/context.h"

#include "ir/context/weak.h"
#include "ir/op.h"
#include "ir/terms/elements.h"

const DialectDef *registry_find(const Registry *registry, Str name) {
  FOR_EACH(def, *registry) {
    if (str_is(name, def->name)) return def;
  }
  return NULL;
}

void registry_add(Registry *registry, const DialectDef *def) {
  if (!registry_find(registry, str(def->name))) vec_push(registry, def);
}

Context *context_create(const TextHooks *text, const ExternalModel *const *external_models, bool threaded) {
  Context *context = NEW(Context);
  context->text = text;
  context->external_models = external_models;
  context->notes_op_on_error = true;
  pthread_mutex_init(&context->lock, NULL);
  context->unit = TERM(context, .kind = ATTR_UNIT);
  context->unknown = TERM(context, .kind = LOC_UNKNOWN);
  for (int value = 0; value < 2; value++) context->booleans[value] = attr_int(type_bool(context), value);
  context_load(context, &builtin_dialect);
  context->threaded = threaded;
  return context;
}

void context_destroy(Context *context) {
  FOR_EACH(possession, context->possessions) possession.release(possession.object);
  vec_free(&context->possessions);
  while (context->handlers.size) diagnostic_detach(context, vec_last(&context->handlers).id);
  MAP_FOR(entry, &context->resources) resource_set_blob(entry->value, (Blob){0});
  FOR_EACH(arena, context->adopted) arena_free(&arena);
  vec_free(&context->adopted);
  vec_free(&context->handlers);
  vec_free(&context->registry);
  str_map_free(&context->resources);
  map_free(&context->external_resources);
  MAP_FOR(entry, &context->weak_cells) weak_expire_cell(entry->value);
  map_free(&context->weak_cells);
  shared_table_free(&context->terms);
  shared_table_free(&context->patches);
  shared_table_free(&context->ops_by_name);
  shared_table_free(&context->ops_by_def);
  slabs_release(&context->slabs);
  arena_free(&context->arena);
  pthread_mutex_destroy(&context->lock);
  free(context);
}

void *context_alloc(Context *context, size_t size) {
  context_lock(context);
  void *memory = arena_zeroed(&context->arena, size);
  context_unlock(context);
  return memory;
}

void context_possess(Context *context, Possession possession) {
  context_lock(context);
  vec_push(&context->possessions, possession);
  context_unlock(context);
}

void context_register(Context *context, const DialectDef *def) {
  context_lock(context);
  registry_add(&context->registry, def);
  context_unlock(context);
}

Dialect *context_find_dialect(Context *context, Str name) {
  FOR_DIALECTS(dialect, context) {
    if (str_equal(dialect->name, name)) return dialect;
  }
  return NULL;
}

// A dialect counts as loaded before its dependencies do.
static Dialect *load_locked(Context *context, const DialectDef *def) {
  Dialect *dialect = context_find_dialect(context, str(def->name));
  if (dialect) return dialect;
  dialect = ARENA_NEW(&context->arena, Dialect, 1);
  *dialect = (Dialect){def, context, str(def->name), atomic_load(&context->dialects)};
  atomic_store(&context->dialects, dialect);
  if (def == &builtin_dialect) registry_add(&context->registry, def);
  for (const DialectDef *const *needed = def->dependencies; needed && *needed; needed++) load_locked(context, *needed);
  return dialect;
}

// Returns the dialect that was loaded last.
static Dialect *start_loading(Context *context) {
  context_lock(context);
  return atomic_load(&context->dialects);
}

// Attaching models takes the lock, so it comes afterwards.
static void finish_loading(Context *context, const Dialect *last_before) {
  Dialect *newest = atomic_load(&context->dialects);
  context_unlock(context);
  for (Dialect *dialect = newest; dialect != last_before; dialect = dialect->next) {
    const ExtensionInterface *extension = model_find(dialect->def->models, INTERFACE(ExtensionInterface));
    if (extension) extension->attach_models(dialect);
  }
}

Dialect *context_load(Context *context, const DialectDef *def) {
  FOR_DIALECTS(dialect, context) {
    if (dialect->def == def) return dialect;
  }
  Dialect *last = start_loading(context);
  Dialect *dialect = load_locked(context, def);
  finish_loading(context, last);
  return dialect;
}

Dialect *context_load_dialect(Context *context, Str name) {
  Dialect *dialect = context_find_dialect(context, name);
  if (dialect) return dialect;
  Dialect *last = start_loading(context);
  const DialectDef *def = registry_find(&context->registry, name);
  if (def) dialect = load_locked(context, def);
  finish_loading(context, last);
  return dialect;
}

void context_load_all(Context *context) {
  Dialect *last = start_loading(context);
  FOR_EACH(def, context->registry) load_locked(context, def);
  finish_loading(context, last);
}

static bool is_upstream_dialect(Str name) {
  static const char names[][14] = {
      "acc",    "affine",   "amdgpu",        "amx",    "arith",      "arm_neon", "arm_sme",       "arm_sve", "async",
      "cf",     "complex",  "bufferization", "dlti",   "emitc",      "func",     "gpu",           "index",   "irdl",
      "linalg", "llvm",     "math",          "memref", "ml_program", "mpi",      "nvgpu",         "nvvm",    "omp",
      "pdl",    "ptr",      "pdl_interp",    "quant",  "rocdl",      "scf",      "sparse_tensor", "shape",   "shard",
      "smt",    "spirv",    "tensor",        "tosa",   "transform",  "ub",       "vector",        "wasmssa", "xegpu",
      "xevm",   "x86vector"};
  for (size_t i = 0; i < COUNT(names); i++)
    if (str_is(name, names[i])) return true;
  return false;
}

void context_explain_missing_dialect(Context *context, Str name, Diagnostic *diagnostic) {
  Nearest nearest = {.wanted = name};
  context_lock(context);
  FOR_EACH(def, context->registry) nearest_offer(&nearest, str(def->name));
  context_unlock(context);
  if (str_equal(nearest.best, name) && name.size) {
    diagnostic_append(diagnostic, "dialect '%S' is registered but not loaded", name);
  } else if (is_upstream_dialect(name)) {
    diagnostic_append(diagnostic, "'%S' is an upstream MLIR dialect that mlirc lacks, or that is not registered", name);
  } else {
    diagnostic_append(diagnostic, "dialect '%S' is not registered", name);
    if (nearest.best.size) diagnostic_append(diagnostic, " (did you mean '%S'?)", nearest.best);
  }
  if (!context->allows_unregistered)
    diagnostic_append(diagnostic, "; its generic form passes through with --allow-unregistered-dialect, or "
                                  "mlirContextSetAllowUnregisteredDialects");
}

Attr *context_external_resources(Op *op) {
  Context *context = op_context(op);
  context_lock(context);
  Attr *groups = map_get(&context->external_resources, op);
  context_unlock(context);
  return groups;
}

void context_set_external_resources(Op *op, Attr *groups) {
  Context *context = op_context(op);
  context_lock(context);
  if (groups)
    map_put(&context->external_resources, op, groups);
  else
    map_remove(&context->external_resources, op);
  context_unlock(context);
}
