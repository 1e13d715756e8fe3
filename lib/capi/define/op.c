// mlir-c/DefineDialect.h: operations and their hooks.
#include "capi/define/define.h"
#include "dialect/common/function.h"
#include "dialect/linalg/linalg.h"
#include "rewrite/rewriter.h"

#define SAME_BIT(public, internal) ((int)MlircTrait##public == (int)(internal))
_Static_assert(SAME_BIT(Terminator, TERMINATOR) && SAME_BIT(ReturnLike, RETURN_LIKE) &&
                   SAME_BIT(ConstantLike, CONSTANT_LIKE) && SAME_BIT(Commutative, COMMUTATIVE) &&
                   SAME_BIT(Idempotent, IDEMPOTENT) && SAME_BIT(Involution, INVOLUTION) && SAME_BIT(Cast, CAST) &&
                   SAME_BIT(Elementwise, ELEMENTWISE) && SAME_BIT(SameShape, SAME_SHAPE) &&
                   SAME_BIT(SameElementType, SAME_ELEMENT_TYPE) && SAME_BIT(NoEffects, NO_EFFECTS) &&
                   SAME_BIT(Pure, PURE) && SAME_BIT(RecursiveEffects, RECURSIVE_EFFECTS) &&
                   SAME_BIT(RecursivelySpeculatable, RECURSIVELY_SPECULATABLE) && SAME_BIT(Isolated, ISOLATED) &&
                   SAME_BIT(NoTerminator, NO_TERMINATOR) && SAME_BIT(GraphRegions, GRAPH_REGIONS) &&
                   SAME_BIT(NoRegionArguments, NO_REGION_ARGUMENTS) && SAME_BIT(ConstantScope, CONSTANT_SCOPE) &&
                   SAME_BIT(AffineScope, AFFINE_SCOPE) && SAME_BIT(AllocationScope, ALLOCATION_SCOPE) &&
                   SAME_BIT(Symbol, SYMBOL) && SAME_BIT(SymbolTable, SYMBOL_TABLE) &&
                   SAME_BIT(SameVariadicSizes, SAME_VARIADIC_SIZES),
               "the public traits are the internal ones");

static ForeignOp *add_op(ForeignDialect *dialect, MlirStringRef mnemonic, OpDef def) {
  ForeignOp *op = ARENA_NEW(&dialect->arena, ForeignOp, 1);
  *op = (ForeignOp){def, .dialect = dialect};
  op->def.name = arena_format(&dialect->arena, "%s.%S", dialect->def.name, unwrap_str(mnemonic));
  vec_push(&dialect->ops, op);
  return op;
}

MlircOpDef mlircDialectDefAddOp(MlircDialectDef def, MlirStringRef mnemonic, MlirStringRef signature,
                                MlirStringRef format, uint64_t traits) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(mnemonic) || !VALID_TEXT(signature) || !VALID_TEXT(format) ||
      !ENSURE(!(traits & ~(uint64_t)PUBLIC_TRAITS), def, "'traits' has bits that are no MlircTrait"))
    return (MlircOpDef){NULL};
  ForeignDialect *dialect = dialect_def(def);
  return (MlircOpDef){add_op(dialect, mnemonic,
                             (OpDef){.signature = keep_text(dialect, signature).data,
                                     .format = format.length ? keep_text(dialect, format).data : NULL,
                                     .traits = traits})};
}

void mlircDialectDefAddLinalgOp(MlircDialectDef def, MlirStringRef mnemonic, MlirStringRef attributes,
                                MlirStringRef notation) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(mnemonic) || !VALID_TEXT(attributes) || !VALID_TEXT(notation)) return;
  ForeignDialect *dialect = dialect_def(def);
  ForeignOp *op =
      add_op(dialect, mnemonic, linalg_define_named(&dialect->arena, unwrap_str(attributes), unwrap_str(notation)));
  op->check = linalg_check_notation;
  for (const Model *next = op->def.models; next->interface; next++) vec_push(&op->models, *next);
  bool has_linalg = false;
  FOR_EACH(dependency, dialect->dependencies) has_linalg |= dependency == &linalg_dialect;
  if (!has_linalg) vec_push(&dialect->dependencies, &linalg_dialect);
}

MlircOpDef mlircDialectDefAddFunctionOp(MlircDialectDef def, MlirStringRef mnemonic) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(mnemonic)) return (MlircOpDef){NULL};
  ForeignOp *op = add_op(dialect_def(def), mnemonic,
                         (OpDef){.signature = "() {" FUNCTION_ATTRS("Function") "} [body: Any]",
                                 .traits = SYMBOL | ISOLATED | AFFINE_SCOPE | ALLOCATION_SCOPE,
                                 .verify = function_verify,
                                 .parse = parse_function,
                                 .print = print_function});
  foreign_op_set_model(op, (Model)SHARED_MODEL(CallableInterface, &function_callable));
  op->is_function = true;
  return (MlircOpDef){op};
}

void foreign_op_set_model(ForeignOp *op, Model model) {
  size_t place = 0;
  while (place < op->models.size && op->models.items[place].interface != model.interface) place++;
  if (place == op->models.size) vec_resize(&op->models, place + 1);
  op->models.items[place] = model;
}

void foreign_op_free(ForeignOp *op) {
  void *lists[] = {&op->parents, &op->models, &op->patterns, &op->branch_operands, &op->edges};
  for (size_t i = 0; i < COUNT(lists); i++) vec_free(lists[i]);
}

void mlircOpDefAddParent(MlircOpDef def, MlirStringRef parent) {
  if (OPEN_OP(def) && VALID_TEXT(parent))
    vec_push(&op_def_of(def)->parents, keep_text(op_def_of(def)->dialect, parent));
}

void mlircOpDefSetImplicitTerminator(MlircOpDef def, MlirStringRef terminator) {
  if (OPEN_OP(def) && VALID_TEXT(terminator))
    op_def_of(def)->terminator = keep_text(op_def_of(def)->dialect, terminator);
}

void mlircOpDefSetDefaultDialect(MlircOpDef def, MlirStringRef dialect) {
  if (OPEN_OP(def) && VALID_NAMESPACE(def, dialect))
    op_def_of(def)->def.default_dialect = keep_text(op_def_of(def)->dialect, dialect).data;
}

static bool verify(Op *op) {
  return (!foreign(op)->is_function || function_verify(op)) &&
         CHECKED(CALL(foreign(op)->verify, wrap(op)), op_loc(op), op_def(op)->name);
}

static bool verify_regions(Op *op) {
  return CHECKED(CALL(foreign(op)->verify_regions, wrap(op)), op_loc(op), op_def(op)->name);
}

static bool verify_symbol_uses(Op *op, SymbolTables *tables) {
  return CHECKED(CALL(foreign(op)->verify_symbol_uses, wrap(op), (MlircSymbolTables){tables}), op_loc(op),
                 op_def(op)->name);
}

MlirOperation mlircSymbolTablesLookup(MlircSymbolTables tables, MlirOperation from, MlirAttribute reference) {
  bool is_valid = VALID(from, reference) && IS_KIND(reference, ATTR_SYMBOL_REF, "a symbol reference");
  return wrap(is_valid ? symbol_resolve(tables.ptr, unwrap(from), unwrap(reference)) : NULL);
}

static void add_types(intptr_t count, MlirType *types, void *inferred) {
  if (count > 0 && types) vec_append((TypeVec *)inferred, unwrap_span(Types, count, types));
}

static bool infer(const OpState *state, TypeVec *types) {
  const OpInfo *info = state->info;
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(NamedAttrVec, attrs);
  values_append(&operands, state->operands);
  vec_append(&attrs, state->named);
  FOR_EACH(attr, state->attrs) {
    if (attr) vec_push(&attrs, (NamedAttr){info->attrs.items[attr_index].name, attr});
  }
  if (!CHECKED(CALL(((const ForeignOp *)info->def)->infer, wrap_location(loc_to_attr(state->loc)),
                    (intptr_t)operands.size, (const MlirValue *)operands.items,
                    wrap(attr_dictionary(info->context, attrs.span)), add_types, types),
               state->loc, info->def->name))
    return false;
  FOR_EACH(type, *types) {
    if (!type || type->context != info->context)
      return error_at(state->loc, "'%s' inferred a null type, or one of another context", info->def->name);
  }
  return true;
}

static FoldStatus fold_op(Fold *fold) { return call_fold(&foreign(fold->op)->fold, fold); }

typedef struct ForeignPattern {
  PatternCallback callback;
  CLOSURE(MlircPatternCallback) rewrite;
} ForeignPattern;

static bool call_pattern(const PatternCallback *self, Rewriter *rewriter, Op *op) {
  return CALL(((const ForeignPattern *)self)->rewrite, (MlirRewriterBase){rewriter}, wrap(op));
}

void mlircOpDefAddPattern(MlircOpDef def, MlircPatternCallback rewrite, void *userData,
                          MlircDestructor deleteUserData) {
  if (!OPEN_OP(def) || !NOT_NULL(def, rewrite)) return;
  ForeignOp *op = op_def_of(def);
  ForeignPattern *pattern = ARENA_NEW(&op->dialect->arena, ForeignPattern, 1);
  pattern->callback.call = call_pattern;
  SET_CLOSURE(op->dialect, pattern->rewrite, rewrite);
  const char *name = arena_format(&op->dialect->arena, "%zu", op->patterns.size);
  vec_push(&op->patterns, (PatternDef){.name = name, .callback = &pattern->callback});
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

void mlircOpDefSetSyntax(MlircOpDef def, MlircParseOpCallback parse, MlircPrintOpCallback print, void *userData,
                         MlircDestructor deleteUserData) {
  if (!OPEN_OP(def) || !NOT_NULL(def, parse) || !NOT_NULL(def, print)) return;
  ForeignOp *op = op_def_of(def);
  SET_CLOSURE(op->dialect, op->parse, parse);
  op->print = (__typeof__(op->print)){print, userData};
  op->def.format = NULL;
  op->def.parse = parse_op;
  op->def.print = print_op;
}

OP_SETTER(mlircOpDefSetVerifier, MlircVerifyCallback, verify, op->def.verify = verify)
OP_SETTER(mlircOpDefSetRegionVerifier, MlircVerifyCallback, verify_regions, op->def.verify_regions = verify_regions)
OP_SETTER(mlircOpDefSetSymbolUseVerifier, MlircVerifySymbolUsesCallback, verify_symbol_uses,
          op->def.verify_symbol_uses = verify_symbol_uses)
OP_SETTER(mlircOpDefSetTypeInference, MlircInferTypesCallback, infer, op->def.infer = infer)
OP_SETTER(mlircOpDefSetFold, MlircFoldCallback, fold, op->def.fold = fold_op)
OP_SETTER(mlircOpDefSetValueNames, MlircValueNameCallback, name, op->def.name_results = name_results,
          op->def.name_arguments = name_arguments)

// The definition of an op in the scratch context, which has this dialect and its dependencies.
static const OpDef *resolve(const ForeignOp *op, Context *context, Str name) {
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
    if (!(parents[name_index] = resolve(op, context, name))) return false;
  }
  if (op->parents.size) op->def.parents = parents;
  return !op->terminator.size || (op->def.terminator = resolve(op, context, op->terminator));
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

bool foreign_op_finish(ForeignOp *op, Context *context) {
  vec_push(&op->models, (Model){0});
  op->def.models = op->models.items;
  if (op->patterns.size) {
    vec_push(&op->patterns, (PatternDef){0});
    op->def.patterns = op->patterns.items;
  }
  if (!resolve_names(op, context)) return false;
  const OpInfo *info = op_info_named(context, str(op->def.name));
  if (info->traits & UNREGISTERED || (op->check && !op->check(info))) return false;
  const char *problem = trait_problem(info);
  return problem ? error_at(loc_unknown(context), "'%s' %s", op->def.name, problem)
                 : foreign_interfaces_finish(op, info);
}
