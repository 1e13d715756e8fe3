// What the IR says of index values, as linear constraints: how they are computed, and the bounds of their loops.
#pragma once

#include "dialect/affine/affine.h"
#include "dialect/affine/analysis/constraints.h"
#include "support/map.h"

// Speaks of two moments of a run. A value that is defined inside `boundary` may differ between them; others do not.
typedef enum Moment { EARLIER, LATER } Moment;

typedef struct Facts {
  Constraints system;
  Op *boundary;   // may be NULL
  bool is_opaque; // values other than constants are just variables
  Map sums[2];    // per moment: value -> Linear
  size_t depth;
} Facts;

#define LOCAL_FACTS(name, ...) CLEANUP(facts_free) Facts name = {.depth = 0, __VA_ARGS__}
void facts_free(Facts *facts);

// The sum that stands for a value, and for a result of a map that is applied to `operands`.
Linear facts_value(Facts *facts, Moment moment, Value *value);
Linear facts_expr(Facts *facts, Moment moment, AffineExpr *expr, unsigned dim_count, Values operands);
static inline Linear facts_result(Facts *facts, Moment moment, AffineMap *map, size_t result, Values operands) {
  return facts_expr(facts, moment, affine_map_results(map).items[result], affine_dim_count(map), operands);
}
// Adds the conditions of the `affine.if` ops in whose first region `op` lies.
void facts_add_conditions(Facts *facts, Moment moment, Op *op);
