// The index dialect: its list of ops, its constants and its casts.
#include "dialect/index/index.h"

#include "dialect/arith/arith.h"
#include "dialect/arith/constant_fold.h"
#include "dialect/index/inference.h"
#include "rewrite/build.h"
#include "text/printer.h"

static void name_constant(Namer *namer, Op *op) {
  Attr *value = op_attr(op, INDEX_VALUE);
  LOCAL_BUFFER(name);
  if (op_is(op, &index_bool_constant))
    buffer_text(&name, attr_bool_value(value) ? "true" : "false");
  else
    buffer_format(&name, "idx%ld", attr_int_value(value));
  namer_set(namer, op_result(op, 0), buffer_view(&name));
}

const OpDef index_constant = {
    .name = "index.constant",
    .signature = "() -> (result: index) {value: Index}",
    .format = "attr-dict $value",
    .traits = PURE | CONSTANT_LIKE,
    .name_results = name_constant,
};

const OpDef index_bool_constant = {
    .name = "index.bool.constant",
    .signature = "() -> (result: i1) {value: Bool}",
    .format = "attr-dict $value",
    .traits = PURE | CONSTANT_LIKE,
    .name_results = name_constant,
};

Op *index_materialize(Rewriter *rewriter, Attr *value, Type *type) {
  if (!attr_is(value, ATTR_INTEGER) || attr_type(value) != type) return NULL;
  const OpDef *def = type_is_index(type) ? &index_constant : type_is_bool(type) ? &index_bool_constant : NULL;
  return def ? build(rewriter, def, .types = TYPES(type), .attrs = ATTRS(value)) : NULL;
}

const OpDef index_sizeof = {
    .name = "index.sizeof",
    .signature = "() -> (result: index)",
    .format = "attr-dict",
    .traits = PURE,
    .models = index_sizeof_models,
};

static bool verify_cast(Op *op) {
  Type *from = op_operand_type(op, 0), *to = op_result_type(op, 0);
  return type_is_index(from) != type_is_index(to) ||
         op_error(op, "must cast between index and an integer, not from %T to %T", from, to);
}

// A cast from `index` must give the same at either width of it.
static bool resize(Calculator *c) {
  bool is_signed = op_is(c->op, &index_casts);
  Wide result = wide_resize(c->arena, c->a.integer, type_width(c->type), is_signed);
  if (type_is_index(c->type)) return calculated_int(c, result);
  return wide_equal(result, wide_resize(c->arena, index_narrowed(c->a.integer), result.width, is_signed)) &&
         calculated_int(c, result);
}

static FoldStatus fold_cast(Fold *fold) {
  return attr_is(fold->constants[0], ATTR_INTEGER) ? fold_elements(fold, resize) : FOLD_FAILED;
}

#define INDEX_CAST                                                                                                     \
  .signature = "(input: Integer | index) -> (output: Integer | index)",                                                \
  .format = "$input attr-dict `:` type($input) `to` type($output)", .traits = PURE | CAST, .verify = verify_cast,      \
  .fold = fold_cast

const OpDef index_casts = {.name = "index.casts", INDEX_CAST, .models = index_cast_models};
const OpDef index_castu = {.name = "index.castu", INDEX_CAST, .models = index_cast_models};

const TermDef index_predicate_attr = {
    .name = "index.cmp_predicate", .dialect = &index_dialect, .enumeration = &arith_int_predicates, .bare = true};

const DialectDef index_dialect = {
    .name = "index",
    .can_inline = inline_freely,
    .ops = INDEX_OPS,
    .needs = DIALECTS(&arith_dialect),
    .attrs = TERM_DEFS(&index_predicate_attr),
    .attr_rules = (const AttrRule[]){{.name = "Predicate", .def = &index_predicate_attr}, {0}},
    .materialize = index_materialize,
};
