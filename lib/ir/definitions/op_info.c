// Finding ops by name, and compiling their definitions on first use.
#include "ir/definitions/op_info.h"

#include <assert.h>

#include "ir/context/context.h"

const TermDef *term_def_find(const TermDef *const *defs, Str mnemonic) {
  for (; defs && *defs; defs++)
    if (str_is(mnemonic, (*defs)->name + strlen((*defs)->dialect->name) + 1)) return *defs;
  return NULL;
}

bool term_def_is_type(const TermDef *def) {
  const TermDef *const *types = def->dialect->types;
  while (types && *types && *types != def) types++;
  return types && *types;
}

static const OpDef unregistered = {.traits = UNREGISTERED};

// An op that was named before its dialect was loaded no longer answers to that name.
static inline bool has_name(const void *item, const void *key) {
  const OpInfo *info = item;
  Str name = *(const Str *)key;
  return str_equal(attr_str(info->name), name) &&
         (LIKELY(info->dialect) || !context_find_dialect(info->context, op_name_dialect(name)));
}

static inline bool has_def(const void *item, const void *def) { return ((const OpInfo *)item)->def == def; }

static const OpDef *find_def(const Dialect *dialect, Str name) {
  for (const OpDef *const *def = dialect ? dialect->def->ops : NULL; def && *def; def++)
    if (str_is(name, (*def)->name)) return *def;
  return NULL;
}

static OpInfo *describe(Context *context, Arena *arena, Dialect *dialect, Str name, const OpDef *def) {
  OpInfo *info = ARENA_NEW(arena, OpInfo, 1);
  *info = (OpInfo){def, def->traits, context, attr_string(context, name), .dialect = dialect};
  info->operands.segment_slot = info->results.segment_slot = NO_SLOT;
  if (def == &unregistered) return info;
  atomic_init(&info->models, models_collect(context, def, arena));
  if (signature_compile(info, arena) && (!def->format || context->text->compile_format(info, arena))) return info;
  return describe(context, arena, dialect, name, &unregistered);
}

// Compiles without the lock, since that interns terms and may report. Of two threads that race, the first wins.
NOINLINE static const OpInfo *add(Context *context, Str name, uint32_t hash) {
  Dialect *dialect = context_find_dialect(context, op_name_dialect(name));
  const OpDef *def = find_def(dialect, name);
  Arena arena = {0};
  OpInfo *fresh = describe(context, &arena, dialect, name, def ? def : &unregistered);
  context_lock(context);
  OpInfo *info = shared_table_find(&context->ops_by_name, hash, has_name, &name);
  if (!info) {
    info = def ? fresh : arena_copy(&context->arena, fresh, sizeof *fresh);
    shared_table_add(&context->ops_by_name, hash, info, context->threaded);
  }
  if (info == fresh) {
    shared_table_add(&context->ops_by_def, (uint32_t)hash_pointer(0, def), info, context->threaded);
    vec_push(&context->adopted, arena);
  }
  context_unlock(context);
  if (info != fresh) arena_free(&arena);
  return info;
}

const OpInfo *op_info_named(Context *context, Str name) {
  uint32_t hash = (uint32_t)hash_str(name);
  const OpInfo *info = shared_table_find(&context->ops_by_name, hash, has_name, &name);
  return info ? info : add(context, name, hash);
}

const OpInfo *op_info_registered(Context *context, Str name) {
  uint32_t hash = (uint32_t)hash_str(name);
  const OpInfo *info = shared_table_find(&context->ops_by_name, hash, has_name, &name);
  if (!info && find_def(context_find_dialect(context, op_name_dialect(name)), name)) info = add(context, name, hash);
  return info && !(info->traits & UNREGISTERED) ? info : NULL;
}

const OpInfo *op_info_load(Context *context, Str name) {
  const OpInfo *info = op_info_registered(context, name);
  return info || !context_load_dialect(context, op_name_dialect(name)) ? info : op_info_registered(context, name);
}

const OpInfo *op_info_of(Context *context, const OpDef *def) {
  const OpInfo *info = shared_table_find(&context->ops_by_def, (uint32_t)hash_pointer(0, def), has_def, def);
  if (LIKELY(info)) return info;
  context_load_dialect(context, str_before(str(def->name), '.'));
  return op_info_named(context, str(def->name));
}

const OpInfo *op_info_of_parameters(Context *context, const TermDef *def) {
  uint32_t hash = (uint32_t)hash_pointer(0, def->parameters);
  OpInfo *info = shared_table_find(&context->ops_by_def, hash, has_def, def->parameters);
  if (info) return info;
  Arena arena = {0};
  info = describe(context, &arena, context_load(context, def->dialect), str(def->name), def->parameters);
  context_lock(context);
  vec_push(&context->adopted, arena);
  if (!shared_table_find(&context->ops_by_def, hash, has_def, def->parameters))
    shared_table_add(&context->ops_by_def, hash, info, context->threaded);
  context_unlock(context);
  return info;
}

int op_info_slot(const OpInfo *info, Str name) {
  for (size_t slot = 0; slot < info->attrs.size; slot++)
    if (str_equal(attr_str(info->attrs.items[slot].name), name)) return (int)slot;
  if (str_is(name, "operand_segment_sizes")) return info->operands.segment_slot;
  return str_is(name, "result_segment_sizes") ? info->results.segment_slot : NO_SLOT;
}

static bool segments_fit(const ValueSpecs *specs, size_t total, Attr *segments) {
  if (!attr_is_int_array(segments, 32) || attr_array_size(segments) != specs->size) return false;
  size_t sum = 0;
  for (size_t i = 0; i < specs->size; i++) {
    int32_t size = attr_i32s(segments)[i];
    Arity arity = specs->items[i].arity;
    if (size < (arity == ARITY_ONE) || (size > 1 && arity != ARITY_VARIADIC)) return false;
    sum += (size_t)size;
  }
  return sum == total;
}

bool groups_fit(const ValueSpecs *specs, size_t total, Attr *const *slots) {
  if (!specs->variadic_count) return total == specs->size;
  if (specs->segment_slot != NO_SLOT) return segments_fit(specs, total, slots[specs->segment_slot]);
  size_t fixed = specs->size - specs->variadic_count;
  if (total < fixed || (specs->variadic_count > 1 && (total - fixed) % specs->variadic_count)) return false;
  for (size_t i = 0; i < specs->size; i++)
    if (specs->items[i].arity == ARITY_OPTIONAL && total - fixed > specs->variadic_count) return false;
  return true;
}

GroupRange group_range(const ValueSpecs *specs, size_t group, size_t total, Attr *const *slots) {
  assert(group < specs->size);
  size_t start = 0;
  for (size_t i = 0; i < group; i++) start += group_size(specs, i, total, slots);
  return (GroupRange){start, group_size(specs, group, total, slots)};
}

void op_info_explain_unknown(Context *context, Str name, Diagnostic *diagnostic) {
  Str prefix = op_name_dialect(name);
  Dialect *dialect = context_find_dialect(context, prefix);
  if (!dialect) {
    context_explain_missing_dialect(context, prefix, diagnostic);
    return;
  }
  if (find_def(dialect, name)) {
    diagnostic_append(diagnostic, "it was made before dialect '%S' was loaded, or its definition is faulty", prefix);
    return;
  }
  Nearest nearest = {.wanted = name};
  for (const OpDef *const *def = dialect->def->ops; def && *def; def++) nearest_offer(&nearest, str((*def)->name));
  diagnostic_append(diagnostic, "dialect '%S' has no such op", prefix);
  if (nearest.best.size) diagnostic_append(diagnostic, "; did you mean '%S'?", nearest.best);
}
