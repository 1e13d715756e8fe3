// Integer ranges, computed on demand from the definitions of a value.
#include "analysis/ranges.h"

#include "analysis/definition.h"
#include "ir/context/context.h"
#include "ir/fold.h"

enum { ASSUMED_WIDTH = 32 };

// Past 64 bits, the greatest number stands for any greater one.
static IntRange as_unsigned(IntRange range, unsigned width) {
  IntRange all = range_of_width(width, false);
  if (range.greatest < 0) return range_add(range, range_single(all.greatest + 1));
  return range.least >= 0 && (width <= WIDEST_RANGE || range.greatest < INT64_MAX) ? range : all;
}

static IntRange of_binary(TermKind kind, IntRange lhs, IntRange rhs) {
  if (kind == AFFINE_ADD) return range_add(lhs, rhs);
  if (kind == AFFINE_MUL) return range_mul(lhs, rhs);
  if (rhs.least < 1) return range_of_width(INDEX_WIDTH, true);
  if (kind == AFFINE_MOD) return (IntRange){0, rhs.greatest - 1};
  return range_div(lhs, rhs, kind == AFFINE_CEIL_DIV ? QUOTIENT_CEILING : QUOTIENT_FLOOR);
}

IntRange range_query_expr(RangeQuery *query, AffineExpr *expr, unsigned dim_count, Values operands) {
  if (affine_is_constant(expr)) return range_single(affine_value(expr));
  if (!affine_is_binary(expr)) {
    size_t position = affine_position(expr) + (expr->kind == AFFINE_SYMBOL ? dim_count : 0);
    return query->of(query, values_at(operands, position)).as_signed;
  }
  IntRange all = range_of_width(INDEX_WIDTH, true);
  if (!range_query_step(query)) return all;
  IntRange lhs = range_query_expr(query, affine_lhs(expr), dim_count, operands);
  IntRange exact = of_binary(expr->kind, lhs, range_query_expr(query, affine_rhs(expr), dim_count, operands));
  return range_within(exact, all) ? exact : all;
}

ValueRange range_query_definition(RangeQuery *query, Value *value) {
  unsigned width = type_width(value_type(value));
  int64_t number;
  if (match_int64(value_constant(value), &number)) return ranges_wrapping(range_single(number), width);
  Op *op = width <= WIDEST_RANGE ? value_definer(value) : NULL;
  const IntRangeInterface *model = op ? op_model(op, IntRangeInterface) : NULL;
  return model && range_query_step(query) ? model->infer(query, op, value) : ranges_any(width);
}

static ValueRange of_value(RangeQuery *query, Value *value) {
  ValueRange range = range_query_definition(query, value);
  Type *type = value_type(value);
  if (!type_is_index(type) || !type->context->assumes_like_mlir) return range;
  IntRange assumed = range_of_width(ASSUMED_WIDTH, true);
  if (value_is_parameter(value)) assumed.least = 0;
  return ranges_meet(range, ranges_wrapping(assumed, INDEX_WIDTH));
}

IntRange range_of_value(Value *value) { return of_value(&(RangeQuery){.of = of_value}, value).as_signed; }

IntRange range_of_entry(ValueOrAttr entry) {
  return entry.value ? range_of_value(entry.value) : range_single(attr_int_value(entry.attr));
}

IntRange range_of_expr(AffineExpr *expr, unsigned dim_count, Values operands) {
  return range_query_expr(&(RangeQuery){.of = of_value}, expr, dim_count, operands);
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
  bool is_beyond_reach = width > WIDEST_RANGE && step.greatest >= INT64_MAX;
  return is_beyond_reach || upper.greatest - 1 + step.greatest > range_of_width(width, is_signed).greatest;
}
