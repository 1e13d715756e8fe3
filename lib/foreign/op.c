// The hooks of a foreign op, and finishing it.
#include "dialect/common/function.h"
#include "foreign/foreign.h"
#include "interfaces/effects.h"
#include "rewrite/rewriter.h"

ForeignOp *foreign_add_op(ForeignDialect *dialect, Str mnemonic, OpDef def) {
  ForeignOp *op = ARENA_NEW(&dialect->arena, ForeignOp, 1);
  *op = (ForeignOp){def, .dialect = dialect};
  op->def.name = arena_format(&dialect->arena, "%s.%S", dialect->def.name, mnemonic);
  vec_push(&dialect->ops, op);
  return op;
}

void foreign_op_set_model(ForeignOp *op, Model model) {
  size_t place = 0;
  while (place < op->models.size && op->models.items[place].interface != model.interface) place++;
  if (place == op->models.size) vec_resize(&op->models, place + 1);
  op->models.items[place] = model;
}

void foreign_op_free(ForeignOp *op) {
  void *lists[] = {&op->parents,      &op->models,   &op->own_models,      &op->needed_parts, &op->finishers,
                   &op->model_checks, &op->patterns, &op->branch_operands, &op->edges};
  for (size_t i = 0; i < COUNT(lists); i++) vec_free(lists[i]);
}

static bool verify(Op *op) {
  const ForeignOp *def = foreign(op);
  if (def->is_function && !function_verify(op)) return false;
  FOR_EACH(check, def->model_checks)
    if (!check(op)) return false;
  return !def->verify.call || CHECKED(CALL(def->verify, wrap(op)), op_loc(op), op_def(op)->name);
}

static bool verify_regions(Op *op) {
  return CHECKED(CALL(foreign(op)->verify_regions, wrap(op)), op_loc(op), op_def(op)->name);
}

static bool verify_symbol_uses(Op *op, SymbolTables *tables) {
  return CHECKED(CALL(foreign(op)->verify_symbol_uses, wrap(op), (MlircSymbolTables){tables}), op_loc(op),
                 op_def(op)->name);
}

static void add_types(intptr_t count, MlirType *types, void *inferred) {
  if (count > 0 && types) vec_append((TypeVec *)inferred, unwrap_span(Types, count, types));
}

Attr *foreign_state_attrs(const OpState *state) {
  LOCAL_VEC(NamedAttrVec, attrs);
  vec_append(&attrs, state->named);
  FOR_EACH(attr, state->attrs) {
    if (attr) vec_push(&attrs, (NamedAttr){state->info->attrs.items[attr_index].name, attr});
  }
  return attr_dictionary(state->info->context, attrs.span);
}

static bool infer(const OpState *state, TypeVec *types) {
  const OpInfo *info = state->info;
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, state->operands);
  if (!CHECKED(CALL(((const ForeignOp *)info->def)->infer, wrap_location(loc_to_attr(state->loc)),
                    (intptr_t)operands.size, (const MlirValue *)operands.items, wrap(foreign_state_attrs(state)),
                    add_types, types),
               state->loc, info->def->name))
    return false;
  FOR_EACH(type, *types) {
    if (!type || type->context != info->context)
      return error_at(state->loc, "'%s' inferred a null type, or one of another context", info->def->name);
  }
  return true;
}

static FoldStatus fold_op(Fold *fold) { return call_fold(&foreign(fold->op)->fold, fold); }

static bool call_pattern(const PatternCallback *self, Rewriter *rewriter, Op *op) {
  return CALL(((const ForeignPattern *)self)->rewrite, (MlirRewriterBase){rewriter}, wrap(op));
}

ForeignPattern *foreign_add_pattern(ForeignOp *op) {
  ForeignPattern *pattern = ARENA_NEW(&op->dialect->arena, ForeignPattern, 1);
  pattern->callback.call = call_pattern;
  const char *name = arena_format(&op->dialect->arena, "%zu", op->patterns.size);
  vec_push(&op->patterns, (PatternDef){.name = name, .callback = &pattern->callback});
  return pattern;
}

static void append_piece(MlirStringRef piece, void *name) { buffer_str(name, unwrap_str(piece)); }

static void name_values(Namer *namer, const ForeignOp *def, Values values) {
  FOR_VALUES(value, values) {
    LOCAL_BUFFER(name);
    CALL(def->name, wrap(value), append_piece, &name);
    if (name.size) namer_set(namer, value, buffer_view(&name));
  }
}

static void name_results(Namer *namer, Op *op) { name_values(namer, foreign(op), op_results(op)); }
static void name_arguments(Namer *namer, Region *region) {
  name_values(namer, foreign(region->op), region_args(region));
}

static bool parse_op(Parser *p, ParsedOp *op) {
  ParsedArgument storage[4];
  CLEANUP(vec_free) ParsedArgumentVec names = {.items = storage, .capacity = COUNT(storage), .borrowed = true};
  return mlirLogicalResultIsSuccess(
      CALL(((const ForeignOp *)op->info->def)->parse, (MlircParser){&(PublicParser){p, op, .names = &names}}));
}

static void print_op(Printer *p, Op *op) { CALL(foreign(op)->print, (MlircPrinter){p}, wrap(op)); }

static void add_effect(MlircEffect kinds, MlirValue value, void *effects) {
  for (unsigned kind = EFFECT_READ; kind <= EFFECT_FREE; kind <<= 1)
    if (kinds & kind) vec_push((EffectVec *)effects, (Effect){(EffectKind)kind, unwrap(value)});
}

static void list_effects(Op *op, EffectVec *effects) { CALL(foreign(op)->effects, wrap(op), add_effect, effects); }
static bool is_speculatable(Op *op) { return CALL(foreign(op)->is_speculatable, wrap(op)); }

static void set_hooks(ForeignOp *op) {
  OpDef *def = &op->def;
  if (op->verify.call || op->model_checks.size) def->verify = verify;
  if (op->verify_regions.call) def->verify_regions = verify_regions;
  if (op->verify_symbol_uses.call) def->verify_symbol_uses = verify_symbol_uses;
  if (op->infer.call) def->infer = infer;
  if (op->fold.call) def->fold = fold_op;
  if (op->effects.call) def->effects = list_effects;
  if (op->is_speculatable.call) def->is_speculatable = is_speculatable;
  if (op->name.call) {
    def->name_results = name_results;
    def->name_arguments = name_arguments;
  }
  if (op->parse.call) {
    def->format = NULL;
    def->parse = parse_op;
    def->print = print_op;
  }
}

// The scratch context has only this dialect and its dependencies.
const OpDef *foreign_find_op(const ForeignOp *op, Context *context, Str name) {
  Dialect *dialect = context_find_dialect(context, op_name_dialect(name));
  for (const OpDef *const *def = dialect ? dialect->def->ops : NULL; def && *def; def++)
    if (str_is(name, (*def)->name)) return *def;
  error_at(loc_unknown(context), "'%s' names '%S', which is no op of its dialect or of a dependency", op->def.name,
           name);
  return NULL;
}

static bool resolve_names(ForeignOp *op, Context *context) {
  const OpDef **parents = ARENA_NEW(&op->dialect->arena, const OpDef *, op->parents.size + 1);
  FOR_EACH(name, op->parents) {
    parents[name_index] = foreign_find_op(op, context, name);
    if (!parents[name_index]) return false;
  }
  if (op->parents.size) op->def.parents = parents;
  if (!op->terminator.size) return true;
  op->def.terminator = foreign_find_op(op, context, op->terminator);
  return op->def.terminator != NULL;
}

// What the engine takes for granted about these traits.
static const char *trait_problem(const OpInfo *info) {
  bool has_one_result = info->results.size == 1 && !info->results.variadic_count;
  bool has_value = info->def->fold || (info->attrs.size && !info->attrs.items[0].is_optional);
  if (info->traits & CONSTANT_LIKE && (info->operands.size || !has_one_result || !has_value))
    return "is constant-like, and so needs no operands, one result, and a fold or a first attribute";
  if (info->traits & RETURN_LIKE && !(info->traits & TERMINATOR)) return "is return-like, and so must be a terminator";
  if (info->successors.size && !(info->traits & TERMINATOR)) return "has successors, and so must be a terminator";
  if (info->def->terminator && !(info->def->terminator->traits & TERMINATOR))
    return "has an implicit terminator that is no terminator";
  return NULL;
}

void foreign_op_seal(ForeignOp *op) {
  set_hooks(op);
  vec_push(&op->models, (Model){0});
  op->def.models = op->models.items;
  if (!op->patterns.size) return;
  vec_push(&op->patterns, (PatternDef){0});
  op->def.patterns = op->patterns.items;
}

bool foreign_op_finish(ForeignOp *op, Context *context) {
  foreign_op_seal(op);
  if (!resolve_names(op, context)) return false;
  const OpInfo *info = op_info_named(context, str(op->def.name));
  if (info->traits & UNREGISTERED || (op->check && !op->check(info))) return false;
  const char *problem = trait_problem(info);
  if (problem) return error_at(loc_unknown(context), "'%s' %s", op->def.name, problem);
  return foreign_interfaces_finish(op, info) && foreign_models_finish(op, info);
}
