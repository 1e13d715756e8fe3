// What the files of the affine dialect share.
#pragma once

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/common/check.h"
#include "dialect/memref/memref.h"
#include "interfaces/int_range.h"
#include "interfaces/value_bounds.h"
#include "ir/control_flow.h"

// Syntax and checks

// `(%dim, ...)`, then an optional `[%symbol, ...]`, for a map or set with so many of each.
bool affine_parse_inputs(Parser *p, size_t dim_count, size_t symbol_count, ValueVec *operands);
void affine_print_inputs(Printer *p, size_t dim_count, Values operands);
// An attribute of this kind, which `noun` names.
Attr *affine_parse_attr(Parser *p, TermKind kind, const char *noun);
// Adds a region to the op and parses it. It gets an `affine.yield` if it lacks a terminator.
bool affine_parse_body(Parser *p, ParsedOp *op, ParsedArguments arguments);

bool affine_check_input_count(Op *op, size_t wanted, Values operands);
// Checks that the first `dim_count` operands can be dimensions, and the others symbols.
bool affine_check_variables(Op *op, size_t dim_count, Values operands);
static inline bool affine_check_inputs(Op *op, AffineMap *map, Values operands) {
  return affine_check_input_count(op, affine_input_count(map), operands) &&
         affine_check_variables(op, affine_dim_count(map), operands);
}

// The `affine.for` whose induction variable `value` is, or NULL.
static inline Op *affine_loop_of(const Value *value) {
  Op *loop = value_is_argument(value) && !value_index(value) ? block_parent_op(value_block(value)) : NULL;
  return op_is(loop, &affine_for) ? loop : NULL;
}
// Whether the bound on a side, AFFINE_FOR_LOWER_BOUND_OPERANDS or AFFINE_FOR_UPPER_BOUND_OPERANDS, is one constant.
bool affine_loop_constant(const Op *loop, size_t side, int64_t *value);

// Applied maps

// The dimension or symbol that stands for the operand at `position`, and the reverse.
AffineExpr *affine_input(AffineMap *map, size_t position);
static inline size_t affine_input_position(AffineMap *map, AffineExpr *variable) {
  return affine_position(variable) + (variable->kind == AFFINE_DIM ? 0 : affine_dim_count(map));
}
static inline bool applied_map_is(const AppliedMap *applied, AffineMap *map, Values operands) {
  return applied->map == map && values_equal(values_of(applied->operands), operands);
}
// Whether the map still multiplies and divides only by symbols and constants if this symbol is a dimension.
bool affine_symbol_may_be_dim(AffineMap *map, AffineExpr *symbol);
// Gives all the dimensions that have one value one position, and likewise the symbols.
void applied_map_merge_operands(AppliedMap *applied);
// Simplifies divisions by what is known of the induction variables among the operands.
void applied_map_use_ranges(AppliedMap *applied);
// Drops the results that, by the same knowledge, cannot be the greatest or else the least.
void applied_map_prune(AppliedMap *applied, bool keeps_greatest);
AffineMap *affine_map_without_repeats(AffineMap *map);

// Whether all that the expressions divide by is known to be positive. Any other divisor may trap.
bool affine_divisors_are_positive(AffineExprs exprs, unsigned dim_count, Values operands);
static inline bool affine_map_is_speculatable(AffineMap *map, Values operands) {
  return affine_divisors_are_positive(affine_map_results(map), affine_dim_count(map), operands);
}
// Whether the bounds or the condition of an `affine.for`, `affine.parallel` or `affine.if` can be computed anywhere.
bool affine_control_cannot_trap(Op *op);

// The pattern of the ops that have an affine_op_map.
bool affine_simplify_op(Rewriter *rewriter, Op *op);

typedef enum Evaluation { EVALUATED, NOT_CONSTANT, UNDEFINED } Evaluation;
// Computes one of the results of `map`, given a constant or NULL per input. What overflows is NOT_CONSTANT.
Evaluation affine_evaluate(AffineMap *map, AffineExpr *expr, Attr *const *constants, int64_t *value);
// The greatest or the least of all results.
bool affine_evaluate_extreme(AffineMap *map, Attr *const *constants, bool greatest, int64_t *value);

// Linearization

// The operands of a linearization, or the results of a delinearization, that make up the index.
static inline Values affine_digits(const Op *op) {
  return op_is(op, &affine_linearize_index) ? op_group(op, BASIS_INDICES) : op_results(op);
}
extern const PatternDef affine_linearize_patterns[], affine_delinearize_patterns[];

// inference.c
extern const Model affine_map_op_models[];
extern const IntRangeInterface affine_induction_range;
extern const ValueBoundsInterface affine_loop_value_bounds, affine_if_value_bounds;
