// Folds ops through their hooks and traits, and recognizes constants.
#include "ir/fold.h"

#include "ir/context/context.h"

bool op_is_foreign(const Op *op) { return op->info->dialect && op->info->dialect->def->is_foreign; }

// Nothing computes with such numbers.
static bool is_too_wide(Type *type) {
  type = type_element_or_self(type);
  return UNLIKELY(type_is_integer(type) && type_width(type) > WIDE_ARITHMETIC_LIMIT);
}

static bool is_constant(Value *value) { return op_has(value_op(value), CONSTANT_LIKE); }

// f(c, x) -> f(x, c). As in MLIR, the uses from the first constant on become the newest, even if none moves.
static FoldStatus move_constants_last(Op *op) {
  size_t first = 0;
  while (first < op->operand_count && !is_constant(op_operand(op, first))) first++;
  if (first + 1 == op->operand_count) op_set_operand(op, first, op_operand(op, first));
  if (first + 1 >= op->operand_count) return FOLD_FAILED;
  Values rest = values_skip(op_operands(op), first);
  LOCAL_VEC(ValueVec, sorted);
  for (int constants = 0; constants < 2; constants++) {
    FOR_VALUES(operand, rest) {
      if (is_constant(operand) == constants) vec_push(&sorted, operand);
    }
  }
  bool was_sorted = values_equal(values_of(sorted), rest);
  FOR_EACH(operand, sorted) op_set_operand(op, first + operand_index, operand);
  return was_sorted ? FOLD_FAILED : FOLD_IN_PLACE;
}

// f(f(x)) -> f(x);  f(x, x) -> x;  for an involution, f(f(x)) -> x
static Value *repeated(Op *op) {
  if (op->operand_count == 2 && op_has(op, IDEMPOTENT))
    return op_operand(op, 0) == op_operand(op, 1) ? op_operand(op, 0) : NULL;
  Op *inner = op->operand_count == 1 ? value_op_if(op_operand(op, 0), op_def(op)) : NULL;
  return inner ? op_operand(op_has(op, IDEMPOTENT) ? op : inner, 0) : NULL;
}

static FoldStatus fold_traits(Fold *fold) {
  Op *op = fold->op;
  if (op_has(op, CAST) && op->operand_count && values_types_equal(op_operands(op), op_results(op)))
    return fold_to_values(fold, op_operands(op));
  if (op_has(op, COMMUTATIVE) && move_constants_last(op)) return FOLD_IN_PLACE;
  return op_has(op, IDEMPOTENT | INVOLUTION) && op->result_count == 1 ? fold_to_value(fold, repeated(op)) : FOLD_FAILED;
}

// In a graph region, an op can fold to its own result, which is no progress.
static FoldStatus without_cycles(const Fold *fold, FoldStatus status) {
  for (size_t i = 0; status == FOLD_REPLACED && i < fold->op->result_count; i++)
    if (fold->results[i].value && value_op(fold->results[i].value) == fold->op) return FOLD_FAILED;
  return status;
}

static FoldStatus try_folds(Fold *fold) {
  const OpInfo *info = fold->op->info;
  FoldStatus own = info->def->fold                ? without_cycles(fold, info->def->fold(fold))
                   : info->traits & CONSTANT_LIKE ? fold_to_attr(fold, op_attr(fold->op, 0))
                                                  : FOLD_FAILED;
  if (own == FOLD_REPLACED) return own;
  FoldStatus by_traits = without_cycles(fold, fold_traits(fold));
  if (by_traits || own) return by_traits ? by_traits : own;
  return info->dialect && info->dialect->def->fold ? without_cycles(fold, info->dialect->def->fold(fold)) : FOLD_FAILED;
}

FoldStatus op_fold(Op *op, Attr *const *constants, ValueOrAttr *results) {
  if (op->result_count && is_too_wide(op_result_type(op, 0))) return FOLD_FAILED;
  LOCAL_VEC(AttrVec, found);
  for (size_t i = 0; !constants && i < op->operand_count; i++) vec_push(&found, value_constant(op_operand(op, i)));
  Fold fold = {op, constants ? constants : found.items, .results = results};
  FoldStatus status = try_folds(&fold);
  arena_free(&fold.scratch);
  return status;
}

// The limit stops a user's fold that goes back and forth.
FoldStatus op_fold_repeatedly(Op *op, ValueOrAttr *results) {
  enum { MOST_USER_FOLDS = 1024 };
  FoldStatus status = FOLD_IN_PLACE;
  for (size_t count = 0; status == FOLD_IN_PLACE; count++)
    status = count == MOST_USER_FOLDS && op_is_foreign(op) ? FOLD_FAILED : op_fold(op, NULL, results);
  return status;
}

// An op may give integers another width than its attribute does, as `llvm.mlir.constant(1 : index) : i32`.
static Attr *with_width_of(Type *type, Attr *constant) {
  if (!attr_is(constant, ATTR_INTEGER) && !attr_is_dense(constant)) return constant;
  if (attr_type(constant) == type) return constant;
  Type *given = type_element_or_self(attr_type(constant)), *wanted = type_element_or_self(type);
  if (!type_is_int_or_index(given) || !type_is_int_or_index(wanted) || type_width(given) == type_width(wanted))
    return constant;
  Wide number;
  if (!match_int(constant, &number)) return NULL;
  LOCAL_ARENA(arena);
  bool is_signed = number.width > 1 && type_signedness(given) != UNSIGNED;
  return constant_like(type, attr_wide(wanted, wide_resize(&arena, number, type_width(wanted), is_signed)));
}

Attr *op_constant(Op *op) {
  Type *type = op_result_type(op, 0);
  if (!op_def(op)->fold) return is_too_wide(type) ? NULL : with_width_of(type, op_attr(op, 0));
  ValueOrAttr result = {0};
  return op_fold(op, NULL, &result) == FOLD_REPLACED ? result.attr : NULL;
}

Attr *constant_scalar(Attr *constant) { return attr_is_splat(constant) ? elements_at(constant, 0) : constant; }

bool match_int(Attr *constant, Wide *value) {
  constant = constant_scalar(constant);
  if (attr_is(constant, ATTR_INTEGER)) *value = attr_wide_value(constant);
  return attr_is(constant, ATTR_INTEGER);
}

bool match_float(Attr *constant, Float *value) {
  constant = constant_scalar(constant);
  if (attr_is(constant, ATTR_FLOAT)) *value = attr_float_value(constant);
  return attr_is(constant, ATTR_FLOAT);
}

bool match_int64(Attr *constant, int64_t *value) {
  Wide wide;
  if (!match_int(constant, &wide) || !wide_fits(wide, 64, true)) return false;
  *value = wide_to_int(wide);
  return true;
}

bool match_zero(Attr *constant) {
  Wide value;
  return match_int(constant, &value) && wide_is_zero(value);
}

bool match_one(Attr *constant) {
  Wide value;
  return match_int(constant, &value) && wide_is_one(value);
}

bool match_all_ones(Attr *constant) {
  Wide value;
  return match_int(constant, &value) && wide_is_all_ones(value);
}

bool match_double(Attr *constant, double number) {
  Float value;
  return match_float(constant, &value) && float_is(value, number);
}

Attr *constant_like(Type *type, Attr *scalar) {
  if (!scalar || !type_is_shaped(type)) return scalar;
  return elements_type_problem(type) ? NULL : dense_splat(type, scalar);
}

Attr *constant_of(Type *type, int64_t value) {
  Type *element = type_element_or_self(type);
  if (!type_is_number(element)) return NULL;
  return constant_like(type, type_is_float(element) ? attr_double(element, (double)value) : attr_int(element, value));
}
