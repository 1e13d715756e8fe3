// Value bounds: what the IR says of integers and of the sizes of shaped values, as linear constraints. Ops state them
// through interfaces/value_bounds.h.
#pragma once

#include "analysis/constraints.h"
#include "analysis/definition.h"
#include "interfaces/int_range.h"
#include "interfaces/value_bounds.h"
#include "ir/terms/affine.h"
#include "support/map.h"

// Speaks of two moments of a run. A value that is defined inside `boundary` may differ between them; others do not.
struct Facts {
  Constraints system;
  Op *boundary;   // may be NULL
  bool is_opaque; // values other than constants are just variables
  Map sums[2];    // per moment: value -> its sum, or one per dimension
  size_t depth;
};

#define LOCAL_FACTS(name, ...) CLEANUP(facts_free) Facts name = {.depth = 0, __VA_ARGS__}
void facts_free(Facts *facts);

// The sum that stands for an integer, and for a dimension of a ranked value.
Linear facts_value(Facts *facts, Moment moment, Value *value);
Linear facts_dim(Facts *facts, Moment moment, Value *value, size_t dim);
Linear facts_entry(Facts *facts, Moment moment, ValueOrAttr entry);
// The first for a negative `dim`, else the second.
static inline Linear facts_quantity(Facts *facts, Moment moment, Value *value, intptr_t dim) {
  return dim < 0 ? facts_value(facts, moment, value) : facts_dim(facts, moment, value, (size_t)dim);
}

// What an affine expression is applied to.
typedef struct AffineInputs {
  Values values;
  unsigned dim_count;    // how many of them are its dimensions; the symbols follow
  const intptr_t *sizes; // optional: for each, the `dim` of facts_quantity
} AffineInputs;

Linear facts_apply(Facts *facts, Moment moment, AffineExpr *expr, AffineInputs inputs);
static inline Linear facts_expr(Facts *facts, Moment moment, AffineExpr *expr, unsigned dim_count, Values operands) {
  return facts_apply(facts, moment, expr, (AffineInputs){.values = operands, .dim_count = dim_count});
}
static inline Linear facts_result(Facts *facts, Moment moment, AffineMap *map, size_t result, Values operands) {
  return facts_expr(facts, moment, affine_map_results(map).items[result], affine_dim_count(map), operands);
}
// Adds the conditions of the regions in which `op` lies.
void facts_add_conditions(Facts *facts, Moment moment, Op *op);

// For models

// Two sums under a binary kind of affine expression.
Linear facts_combine(Facts *facts, TermKind kind, Linear lhs, Linear rhs);
// A new variable that lies in the range of an integer.
Linear facts_in_range(Facts *facts, Value *value);
// A dynamic dimension of a value that has an operand in `sizes` for each of those.
Linear facts_dynamic_size(Facts *facts, Moment moment, Value *value, size_t dim, Values sizes);
// The `of_dim` of a loop: a value that it carries keeps its shape if the body only updates it as a destination.
Linear facts_carried_dim(Facts *facts, Moment moment, Op *loop, Value *value, size_t dim);

// For an op that gives the size of its first operand in the dimension that the second names; for one whose result has
// the shape of its first operand; and for one whose last operands are its dynamic sizes.
extern const ValueBoundsInterface bounds_of_dim_op, bounds_like_first_operand, bounds_from_last_operands;
