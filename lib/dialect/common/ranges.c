// Integer ranges, computed on demand from the definitions of a value.
#include "dialect/common/ranges.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/control_flow.h"

enum { STEP_LIMIT = 96, WIDEST = 64, ASSUMED_WIDTH = 32 };

typedef struct Query {
  size_t steps; // values and expressions that it has looked at
} Query;

IntRange range_of_width(unsigned width, bool is_signed) {
  __int128 count = (__int128)1 << MIN(width, WIDEST);
  __int128 least = is_signed ? -count / 2 : 0;
  return (IntRange){least, least + count - 1};
}

IntRange range_add(IntRange a, IntRange b) { return (IntRange){a.least + b.least, a.greatest + b.greatest}; }
IntRange range_sub(IntRange a, IntRange b) { return (IntRange){a.least - b.greatest, a.greatest - b.least}; }

IntRange range_min(IntRange a, IntRange b) { return (IntRange){MIN(a.least, b.least), MIN(a.greatest, b.greatest)}; }

IntRange range_max(IntRange a, IntRange b) { return (IntRange){MAX(a.least, b.least), MAX(a.greatest, b.greatest)}; }

static IntRange range_union(IntRange a, IntRange b) {
  return (IntRange){MIN(a.least, b.least), MAX(a.greatest, b.greatest)};
}

static IntRange scaled(IntRange range, __int128 factor) {
  return range_union(range_single(range.least * factor), range_single(range.greatest * factor));
}

IntRange range_mul(IntRange a, IntRange b) { return range_union(scaled(a, b.least), scaled(a, b.greatest)); }

// What is left of an exact range in a type that wraps around.
static IntRange wrapped(IntRange exact, unsigned width) {
  IntRange all = range_of_width(width, true);
  return range_within(exact, all) ? exact : all;
}

static IntRange as_unsigned(IntRange range, unsigned width) {
  IntRange all = range_of_width(width, false);
  if (range.greatest < 0) return range_add(range, range_single(all.greatest + 1));
  return range.least >= 0 && (width <= WIDEST || range.greatest < INT64_MAX) ? range : all;
}

static IntRange of_value(Query *query, Value *value);

static IntRange of_entry(Query *query, ValueOrAttr entry) {
  return entry.value ? of_value(query, entry.value) : range_single(attr_int_value(entry.attr));
}

// Affine expressions

// Rounding in either direction stays within the result.
static IntRange of_division(TermKind kind, IntRange dividend, IntRange divisor) {
  if (divisor.least < 1) return range_of_width(INDEX_WIDTH, true);
  if (kind == AFFINE_MOD) return (IntRange){0, divisor.greatest - 1};
  __int128 slack = divisor.least - 1;
  return (IntRange){(MIN(dividend.least, 0) - slack) / divisor.least,
                    (MAX(dividend.greatest, 0) + slack) / divisor.least};
}

static IntRange of_expr(Query *query, AffineExpr *expr, unsigned dim_count, Values operands) {
  if (affine_is_constant(expr)) return range_single(affine_value(expr));
  if (!affine_is_binary(expr))
    return of_value(query, values_at(operands, affine_position(expr) + (expr->kind == AFFINE_SYMBOL ? dim_count : 0)));
  if (++query->steps > STEP_LIMIT) return range_of_width(INDEX_WIDTH, true);
  IntRange lhs = of_expr(query, affine_lhs(expr), dim_count, operands);
  IntRange rhs = of_expr(query, affine_rhs(expr), dim_count, operands);
  if (expr->kind == AFFINE_ADD) return wrapped(range_add(lhs, rhs), INDEX_WIDTH);
  return wrapped(expr->kind == AFFINE_MUL ? range_mul(lhs, rhs) : of_division(expr->kind, lhs, rhs), INDEX_WIDTH);
}

typedef IntRange (*Combine)(IntRange a, IntRange b);

static IntRange of_map(Query *query, AffineMap *map, Values operands, Combine combine) {
  IntRange all = range_of_width(INDEX_WIDTH, true);
  FOR_EACH(result, affine_map_results(map)) {
    IntRange range = of_expr(query, result, affine_dim_count(map), operands);
    all = result_index ? combine(all, range) : range;
  }
  return all;
}

// Block arguments

static IntRange between_bounds(IntRange lower, IntRange upper) {
  return (IntRange){lower.least, MAX(lower.least, upper.greatest - 1)};
}

static IntRange of_affine_induction(Query *query, Op *loop) {
  AffineMap *lower = attr_map_value(op_attr(loop, AFFINE_FOR_LOWER_MAP));
  AffineMap *upper = attr_map_value(op_attr(loop, AFFINE_FOR_UPPER_MAP));
  IntRange start = of_map(query, lower, op_group(loop, AFFINE_FOR_LOWER), range_max);
  return between_bounds(start, of_map(query, upper, op_group(loop, AFFINE_FOR_UPPER), range_min));
}

static IntRange of_argument(Query *query, Value *argument) {
  Type *type = value_type(argument);
  Op *owner = block_is_entry(value_block(argument)) ? block_parent_op(value_block(argument)) : NULL;
  if (!owner) return range_of_type(type);
  if (op_as_callable(owner) && type_is_index(type) && type->context->assumes_like_mlir) return (IntRange){0, INT64_MAX};
  if (op_is(owner, &affine_for) && argument == affine_induction(owner)) return of_affine_induction(query, owner);
  if (!op_is(owner, &scf_for) && !op_is(owner, &scf_parallel) && !op_is(owner, &scf_forall)) return range_of_type(type);
  LOCAL_VEC(LoopBoundsVec, dimensions);
  op_as_loop(owner)->bounds(owner, &dimensions);
  if (value_index(argument) >= dimensions.size) return range_of_type(type);
  IntRange lower = of_entry(query, dimensions.items[value_index(argument)].lower);
  IntRange upper = of_entry(query, dimensions.items[value_index(argument)].upper);
  bool is_unsigned = op_is(owner, &scf_for) && op_attr(owner, FOR_UNSIGNED);
  return is_unsigned && MIN(lower.least, upper.least) < 0 ? range_of_type(type) : between_bounds(lower, upper);
}

// Results

static Combine arithmetic_of(const Op *op) {
  static const struct {
    const OpDef *def;
    Combine combine;
  } rules[] = {{&arith_addi, range_add},
               {&arith_subi, range_sub},
               {&arith_muli, range_mul},
               {&arith_minsi, range_min},
               {&arith_maxsi, range_max}};
  for (size_t i = 0; i < COUNT(rules); i++)
    if (op_is(op, rules[i].def)) return rules[i].combine;
  return NULL;
}

static IntRange of_result(Query *query, Value *result) {
  Op *op = value_op(result);
  if (arithmetic_of(op)) {
    IntRange lhs = of_value(query, arith_lhs(op));
    return arithmetic_of(op)(lhs, of_value(query, arith_rhs(op)));
  }
  if (op_is(op, &affine_apply) || op_is(op, &affine_min) || op_is(op, &affine_max))
    return of_map(query, affine_op_map(op), op_operands(op), op_is(op, &affine_max) ? range_max : range_min);
  if (op_is(op, &arith_index_cast) || op_is(op, &arith_extsi)) return of_value(query, op_operand(op, ARITH_IN));
  if (op_is(op, &arith_index_castui) || op_is(op, &arith_extui))
    return as_unsigned(of_value(query, op_operand(op, ARITH_IN)), type_width(op_operand_type(op, ARITH_IN)));
  if (op_is(op, &memref_dim) || op_is(op, &tensor_dim)) return (IntRange){0, INT64_MAX};
  return range_of_type(value_type(result));
}

static IntRange of_value(Query *query, Value *value) {
  Type *type = value_type(value);
  int64_t number;
  if (match_int64(value_constant(value), &number)) return range_single(number);
  IntRange range = range_of_type(type);
  if (type_width(type) <= WIDEST && ++query->steps <= STEP_LIMIT)
    range = wrapped(value_op(value) ? of_result(query, value) : of_argument(query, value), type_width(type));
  if (!type_is_index(type) || !type->context->assumes_like_mlir) return range;
  IntRange assumed = range_of_width(ASSUMED_WIDTH, true);
  IntRange both = {MAX(range.least, assumed.least), MIN(range.greatest, assumed.greatest)};
  return both.least <= both.greatest ? both : range;
}

IntRange range_of_value(Value *value) { return of_value(&(Query){0}, value); }
IntRange range_of_entry(ValueOrAttr entry) { return of_entry(&(Query){0}, entry); }

IntRange range_of_expr(AffineExpr *expr, unsigned dim_count, Values operands) {
  return of_expr(&(Query){0}, expr, dim_count, operands);
}

// Without a layout, strides are products of sizes. Others reach a function as index arguments do.
bool range_stride_may_be_negative(Type *memref, int64_t stride) {
  return stride == DYNAMIC ? type_layout(memref) && !memref->context->assumes_like_mlir : stride < 0;
}

bool range_is_in_bounds(IntRange index, int64_t extent, int64_t size) {
  return size != DYNAMIC && index.least >= 0 && index.greatest + extent <= size;
}

bool range_step_may_wrap(LoopBounds bounds, bool is_signed) {
  unsigned width = type_width(value_type(bounds.induction));
  IntRange step = range_of_entry(bounds.step);
  if (step.least == 1 && step.greatest == 1) return false;
  IntRange upper = range_of_entry(bounds.upper);
  if (!is_signed) {
    step = as_unsigned(step, width);
    upper = as_unsigned(upper, width);
  }
  bool is_beyond_reach = width > WIDEST && step.greatest >= INT64_MAX;
  return is_beyond_reach || upper.greatest - 1 + step.greatest > range_of_width(width, is_signed).greatest;
}
