// The hooks of a foreign dialect, and finishing it.
#include "dialect/all.h"
#include "foreign/foreign.h"
#include "ir/verify/verifier.h"
#include "rewrite/rewriter.h"
#include "text/text.h"

void *keep_user_data(ForeignDialect *dialect, void *user, MlircDestructor release) {
  if (release) vec_push(&dialect->user_data, (Possession){user, release});
  return user;
}

void foreign_dialect_destroy(ForeignDialect *dialect) {
  FOR_EACH(data, dialect->user_data) data.release(data.object);
  FOR_EACH(op, dialect->ops) foreign_op_free(op);
  FOR_EACH(extension, dialect->extensions) foreign_op_free(extension);
  void *lists[] = {&dialect->extensions, &dialect->directives, &dialect->user_data,    &dialect->ops,
                   &dialect->types,      &dialect->attrs,      &dialect->dependencies, &dialect->type_rules,
                   &dialect->attr_rules, &dialect->models};
  for (size_t i = 0; i < COUNT(lists); i++) vec_free(lists[i]);
  arena_free(&dialect->arena);
  free(dialect);
}

static bool passes_test(const TermTest *test, void *term) {
  const ForeignTest *self = (const ForeignTest *)test;
  return self->type.call ? CALL(self->type, (MlirType){term}) : CALL(self->attr, (MlirAttribute){term});
}

ForeignTest *foreign_new_test(ForeignDialect *dialect) {
  return arena_copy(&dialect->arena, &(ForeignTest){.test = {passes_test}}, sizeof(ForeignTest));
}

static const ForeignDialect *dialect_of(const Op *op) { return (const ForeignDialect *)op->info->dialect->def; }

static Op *materialize(const DialectDef *def, Rewriter *rewriter, Attr *value, Type *type) {
  Op *op = unwrap(CALL(((const ForeignDialect *)def)->materialize, (MlirRewriterBase){rewriter}, wrap(value),
                       wrap(type), wrap_location(loc_to_attr(rewriter->loc))));
  if (!op || (op_has(op, CONSTANT_LIKE) && values_have_types(op_results(op), TYPES(type)) &&
              (op->block || !rewriter->at.block) && op_verify_alone(op)))
    return op;
  diagnostic_count_misuse();
  op_error(op, "is no valid, inserted constant of type '%T', which the materializer of '%s' was asked for", type,
           def->name);
  if (!op_is_used(op)) rewriter_erase(rewriter, op);
  return NULL;
}

static FoldStatus fold_any(Fold *fold) { return call_fold(&dialect_of(fold->op)->fold, fold); }
static bool can_inline(Op *op, Region *into) { return CALL(dialect_of(op)->can_inline, wrap(op), wrap(into)); }

static bool verify_attr(Op *op, NamedAttr attr) {
  const DialectDef *owner = context_find_dialect(op_context(op), str_before(attr_str(attr.name), '.'))->def;
  return CHECKED(CALL(((const ForeignDialect *)owner)->verify_attr, wrap(op), wrap_named(attr)), op_loc(op),
                 attr_str(attr.name).data);
}

static Value *build_call_cast(Rewriter *rewriter, Op *call, Value *value, Type *type) {
  return unwrap(CALL(dialect_of(call)->call_cast, (MlirRewriterBase){rewriter}, wrap(value), wrap(type),
                     wrap_location(loc_to_attr(op_loc(call)))));
}

static const OpInfo *return_branch(Op *callee) {
  const OpInfo *info = op_info_load(op_context(callee), dialect_of(callee)->return_branch);
  return info && op_info_find_model(info, INTERFACE(BranchInterface)) ? info : NULL;
}

static void set_hooks(ForeignDialect *dialect) {
  if (dialect->materialize.call) dialect->def.materialize_for = materialize;
  if (dialect->fold.call) dialect->def.fold = fold_any;
  if (dialect->verify_attr.call) dialect->def.verify_attr = verify_attr;
  if (dialect->can_inline.call) dialect->def.can_inline = can_inline;
  if (dialect->call_cast.call) dialect->inlining.build_cast = build_call_cast;
  if (dialect->return_branch.data) dialect->inlining.return_branch = return_branch;
}

// Ends each list with a zero entry, and hands it to the engine.
static void seal_lists(ForeignDialect *dialect) {
#define SEAL(list)                                                                                                     \
  do {                                                                                                                 \
    vec_resize(&dialect->list, dialect->list.size + 1);                                                                \
    dialect->list.size--;                                                                                              \
    dialect->def.list = (void *)dialect->list.items;                                                                   \
  } while (0)
  SEAL(ops);
  SEAL(types);
  SEAL(attrs);
  SEAL(dependencies);
  SEAL(type_rules);
  SEAL(attr_rules);
  SEAL(directives);
  SEAL(models);
}

// `seen` holds the earlier names of the same kind.
static bool is_new_name(Context *context, StrMap *seen, const char *name, const char *kind) {
  if (!is_bare_identifier(str(name)) || name[strlen(name) - 1] == '.')
    return error_at(loc_unknown(context), "'%s' cannot be the name of %s", name, kind);
  return !str_map_entry(seen, str(name))->number++ ||
         error_at(loc_unknown(context), "'%s' is defined twice, as %s", name, kind);
}

static bool names_are_unique(const ForeignDialect *dialect, Context *context) {
  bool unique = true;
#define CHECK_NAMES(list, name, kind)                                                                                  \
  do {                                                                                                                 \
    LOCAL_STR_MAP(seen);                                                                                               \
    FOR_EACH(each, dialect->list) unique = unique && is_new_name(context, &seen, name, kind);                          \
  } while (0)
  CHECK_NAMES(ops, each->def.name, "an op");
  CHECK_NAMES(types, each->name, "a type");
  CHECK_NAMES(attrs, each->name, "an attribute");
  CHECK_NAMES(type_rules, each.name, "a type constraint");
  CHECK_NAMES(attr_rules, each.name, "an attribute constraint");
  CHECK_NAMES(directives, each.name, "a directive");
  return unique;
}

static bool compile_all(ForeignDialect *dialect, Context *context) {
  if (context_load(context, &dialect->def)->def != &dialect->def)
    return error_at(loc_unknown(context), "the name of dialect '%s' is taken", dialect->def.name);
  bool compiled = names_are_unique(dialect, context);
  FOR_EACH(def, dialect->types) compiled = compiled && foreign_term_finish(def, context);
  FOR_EACH(def, dialect->attrs) compiled = compiled && foreign_term_finish(def, context);
  FOR_EACH(op, dialect->ops) compiled = compiled && foreign_op_finish(op, context);
  FOR_EACH(extension, dialect->extensions) compiled = compiled && foreign_extension_finish(extension, context);
  return compiled;
}

static bool append_message(Diagnostic *diagnostic, void *error) {
  buffer_str(error, buffer_view(&diagnostic->message));
  return true;
}

// Contexts compile definitions on first use. A scratch one does it for all of them now, to find the faults.
bool foreign_dialect_finish(ForeignDialect *dialect, Buffer *error) {
  vec_push(&dialect->models, (Model){INTERFACE(InliningInterface), &dialect->inlining});
  vec_push(&dialect->models, (Model)SHARED_MODEL(ExtensionInterface, &foreign_extensions));
  set_hooks(dialect);
  seal_lists(dialect);
  Context *scratch = context_create(&text_hooks, all_external_models, false);
  diagnostic_attach(scratch, (DiagnosticHandler){append_message, .user = error});
  dialect->is_finished = true;
  bool compiled = compile_all(dialect, scratch);
  context_destroy(scratch);
  if (!compiled) foreign_dialect_destroy(dialect);
  return compiled;
}
