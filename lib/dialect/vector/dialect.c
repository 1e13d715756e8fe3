// The vector dialect: its attributes, its list of ops, the ops that fit no other file, and shared checks.
#include "dialect/tensor/tensor.h"
#include "dialect/vector/internal.h"
#include "rewrite/build.h"

bool vector_replace_with_unary(Rewriter *rewriter, Op *op, const OpDef *def, Value *source) {
  return replace_with_new(rewriter, op, def, .operands = VALUES(source), .types = TYPES(result_type(op)));
}

bool vector_verify_same_element(Op *op) {
  Type *from = type_element_or_self(source_type(op)), *to = type_element_or_self(result_type(op));
  return from == to || op_error(op, "takes elements of type %T, and cannot give %T", from, to);
}

bool vector_verify_result(Op *op, Type *expected) {
  return result_type(op) == expected || op_error(op, "gives %T, not %T", expected, result_type(op));
}

static bool verify_print(Op *op) {
  if (!op_attr(op, VECTOR_PRINT_STRING_LITERAL)) return true;
  if (!op->operand_count && attr_enum_value(op_attr(op, VECTOR_PRINT_PUNCTUATION)) == PUNCTUATION_NEWLINE) return true;
  return op_error(op, "prints a string, and then takes neither a value nor punctuation");
}

static void writes_output(UNUSED Op *op, EffectVec *effects) { vec_push(effects, (Effect){EFFECT_WRITE, NULL}); }

const OpDef vector_print = {
    .name = "vector.print",
    .signature =
        "(source: Vector | Integer | index | Float?) {punctuation: Punctuation = newline, stringLiteral: String?}",
    .format = "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
    .verify = verify_print,
    .effects = writes_output,
};

const OpDef vector_vscale = {
    .name = "vector.vscale",
    .signature = "() -> (res: index)",
    .format = "attr-dict",
    .traits = PURE,
    .result_name = "vscale",
};

// What comparing each of 0 ... `last` with `bound` gives, if that is the same for all.
static bool compare_steps(IntPredicate predicate, int64_t last, int64_t bound, bool *result) {
  *result = predicate == CMPI_NE || predicate == CMPI_ULT || predicate == CMPI_ULE;
  if (int_predicate_is_signed(predicate)) return false;
  return predicate == CMPI_ULE || predicate == CMPI_UGT ? last <= bound : last < bound;
}

// cmpi(step, splat(c)) -> a constant, where c lies past the steps
static bool decide_step_comparison(Rewriter *rewriter, Op *op) {
  if (type_is_scalable(result_type(op))) return false;
  FOR_USES(use, op_result(op, 0)) {
    Op *compare = use_owner(use);
    int64_t bound;
    bool result;
    if (!op_is(compare, &arith_cmpi) || use_index(use) != ARITH_LHS ||
        !match_int64(value_constant(arith_rhs(compare)), &bound) ||
        !compare_steps(arith_cmpi_predicate(compare), type_dim(result_type(op), 0) - 1, bound, &result))
      continue;
    Value *constant = arith_build_int(WITH_LOC(rewriter, op_loc(compare)), result_type(compare), result);
    return rewriter_replace_with_value(rewriter, compare, constant);
  }
  return false;
}

const OpDef vector_step = {
    .name = "vector.step",
    .signature = "() -> (result: Vector1D<index>)",
    .format = "attr-dict `:` type($result)",
    .traits = PURE,
    .patterns = PATTERNS(decide_step_comparison),
};

static const EnumDef kinds = {
    .cases = ENUM_CASES({"add", COMBINE_ADD}, {"mul", COMBINE_MUL}, {"minui", COMBINE_MINUI}, {"minsi", COMBINE_MINSI},
                        {"minnumf", COMBINE_MINNUMF}, {"maxui", COMBINE_MAXUI}, {"maxsi", COMBINE_MAXSI},
                        {"maxnumf", COMBINE_MAXNUMF}, {"and", COMBINE_AND}, {"or", COMBINE_OR}, {"xor", COMBINE_XOR},
                        {"minimumf", COMBINE_MINIMUMF}, {"maximumf", COMBINE_MAXIMUMF}),
};

static const EnumDef iterators = {.cases = ENUM_CASES({"parallel", VECTOR_PARALLEL}, {"reduction", VECTOR_REDUCTION})};

static const EnumDef punctuations = {
    .cases = ENUM_CASES({"no_punctuation", PUNCTUATION_NONE}, {"newline", PUNCTUATION_NEWLINE},
                        {"comma", PUNCTUATION_COMMA}, {"open", PUNCTUATION_OPEN}, {"close", PUNCTUATION_CLOSE}),
};

const TermDef vector_kind_attr = {.name = "vector.kind", .dialect = &vector_dialect, .enumeration = &kinds};
const TermDef vector_iterator_attr = {
    .name = "vector.iterator_type", .dialect = &vector_dialect, .enumeration = &iterators};
const TermDef vector_punctuation_attr = {
    .name = "vector.punctuation", .dialect = &vector_dialect, .enumeration = &punctuations};

static bool has_dims(Type *type) { return rank_of(type) > 0; }
static bool has_fixed_dims(Type *type) { return has_dims(type) && !type_is_scalable(type); }
static bool has_one_dim(Type *type) { return rank_of(type) == 1; }
static bool has_one_scalable_dim(Type *type) { return has_one_dim(type) && dim_is_scalable(type, 0); }

static const TypeRule type_rules[] = {
    {.name = "VectorND", .accepts = has_dims},
    {.name = "FixedVectorND", .accepts = has_fixed_dims},
    {.name = "Vector1D", .accepts = has_one_dim},
    {.name = "ScalableVector1D", .accepts = has_one_scalable_dim},
    {.name = "Doubled", .derive = vector_doubled_type},
    {.name = "Halved", .derive = vector_halved_type},
    {0},
};

static bool is_power_of_two(Attr *attr) {
  if (!attr_is(attr, ATTR_INTEGER)) return false;
  int64_t value = attr_int_value(attr);
  return value > 0 && !(value & (value - 1));
}

static const AttrRule attr_rules[] = {
    {.name = "CombiningKind", .def = &vector_kind_attr},
    {.name = "IteratorType", .def = &vector_iterator_attr},
    {.name = "Punctuation", .def = &vector_punctuation_attr},
    {.name = "PowerOfTwo", .accepts = is_power_of_two, .type = type_i64, .kind = ATTR_INTEGER},
    {0},
};

const DialectDef vector_dialect = {
    .name = "vector",
    .can_inline = inline_freely,
    .ops = VECTOR_OPS,
    .attrs = TERM_DEFS(&vector_iterator_attr, &vector_kind_attr, &vector_punctuation_attr),
    .dependencies = DIALECTS(&arith_dialect, &ub_dialect),
    .needs = DIALECTS(&tensor_dialect),
    .type_rules = type_rules,
    .attr_rules = attr_rules,
    .directives = (const Directive[]){MIXED_LIST_DIRECTIVES, {0}},
    .materialize = arith_materialize,
    .patterns = (const PatternDef[]){PATTERN(&arith_addi, vector_add_into_contraction),
                                     PATTERN(&arith_addf, vector_add_into_contraction),
                                     PATTERN(&tensor_insert_slice, vector_write_into_slice),
                                     {0}},
};
