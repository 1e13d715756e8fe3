// The affine dialect: loops, conditions and memory accesses whose indices are affine maps of values.
#pragma once

#include "dialect/affine/ops.h"
#include "dialect/common/shaped.h"
#include "ir/terms/affine.h"
#include "support/map.h"

extern const DialectDef affine_dialect;

extern const struct InliningInterface affine_inlining;

COMMON_POSITION(BASIS_INDICES, AFFINE_LINEARIZE_INDEX_MULTI_INDEX, AFFINE_DELINEARIZE_INDEX_LINEAR_INDEX);
COMMON_POSITION(BASIS_DYNAMIC, AFFINE_LINEARIZE_INDEX_DYNAMIC_BASIS, AFFINE_DELINEARIZE_INDEX_DYNAMIC_BASIS);
COMMON_POSITION(BASIS_STATIC, AFFINE_LINEARIZE_INDEX_STATIC_BASIS, AFFINE_DELINEARIZE_INDEX_STATIC_BASIS);
SAME_POSITION(AFFINE_FOR_LOWER_BOUND_OPERANDS, AFFINE_FOR_LOWER_BOUND_MAP);
SAME_POSITION(AFFINE_FOR_UPPER_BOUND_OPERANDS, AFFINE_FOR_UPPER_BOUND_MAP);
COMMON_POSITION(AFFINE_STORED, AFFINE_STORE_VALUE, AFFINE_VECTOR_STORE_VALUE);
SAME_POSITION(AFFINE_APPLY_MAP, AFFINE_MIN_MAP, AFFINE_MAX_MAP);

// The map of an apply, min, max, load, store or prefetch, which is in its last slot, and the operands that it takes.
static inline AffineMap *affine_op_map(const Op *op) { return attr_map_value(op_attr(op, op->slot_count - 1)); }
static inline Values affine_op_inputs(const Op *op) { return op_group(op, op->info->operands.size - 1); }

// The map of the memref at a position among those of a DMA op, which its operands follow; NULL past the last.
AffineMap *affine_dma_map(const Op *op, size_t position);

static inline Value *affine_induction(const Op *loop) { return block_arg(op_body(loop, 0), 0); }

// Of an `affine.parallel`: a dimension's part of the map in a slot, the operands of that map, and a dimension's step.
AffineMap *affine_parallel_bound(const Op *op, size_t side, size_t dim);
Values affine_parallel_operands(const Op *op, size_t side);
static inline int64_t affine_parallel_step(const Op *op, size_t dim) {
  return attr_int_value(attr_items(op_attr(op, AFFINE_PARALLEL_STEPS)).items[dim]);
}

// Dimensions and symbols

// The nearest region around `op` that belongs to an AFFINE_SCOPE op, or NULL.
Region *affine_scope(const Op *op);
// Whether a value may stand for a symbol, which is fixed while `scope` runs, or for a dimension. `scope` may be NULL.
bool affine_is_symbol(Value *value, Region *scope);
bool affine_is_dim(Value *value, Region *scope);
// Adds the ops that make the operands of `user` dimensions and symbols, if its verifier insists on those.
void affine_find_relied_on(Op *user, Map *ops);

// A map with a value for each of its dimensions, and then for each of its symbols.
typedef struct AppliedMap {
  ValueVec operands;
  AffineMap *map;
  Value *storage[8];
} AppliedMap;

#define LOCAL_APPLIED_MAP(name, map, operands)                                                                         \
  CLEANUP(vec_free) AppliedMap name;                                                                                   \
  applied_map_init(&name, map, operands)
void applied_map_init(AppliedMap *applied, AffineMap *map, Values operands);
// Appends the results of another map, and its operands.
void applied_map_append(AppliedMap *applied, AffineMap *map, Values operands);
// Drops unused, repeated and constant operands, and makes each of the others a symbol if it can be one.
void applied_map_canonicalize(AppliedMap *applied);
// Takes in the `affine.apply` ops that define operands, transitively, and simplifies the results.
void applied_map_compose(AppliedMap *applied);

// Compose `map` with what defines its operands, one per input, and give what that folds to, or else a new op.
// MIXED(a, b) makes such a list.
ValueOrAttr affine_build_apply(Rewriter *rewriter, AffineMap *map, const ValueOrAttr *operands);
ValueOrAttr affine_build_min(Rewriter *rewriter, AffineMap *map, const ValueOrAttr *operands);
// `lhs kind rhs` in that way, over two symbols.
ValueOrAttr affine_build_binary(Rewriter *rewriter, TermKind kind, ValueOrAttr lhs, ValueOrAttr rhs);
#define MIXED(...) ((const ValueOrAttr[]){__VA_ARGS__})

// Of an `affine.for`. The side is AFFINE_FOR_LOWER_BOUND_OPERANDS or AFFINE_FOR_UPPER_BOUND_OPERANDS.
static inline AffineMap *affine_loop_bound(const Op *loop, size_t side) { return attr_map_value(op_attr(loop, side)); }
static inline int64_t affine_loop_step(const Op *loop) { return attr_int_value(op_attr(loop, AFFINE_FOR_STEP)); }

// Whether an `affine.linearize_index` promises that its indices lie within its basis.
static inline bool affine_is_disjoint(const Op *linearize) {
  Attr *flag = op_attr(linearize, AFFINE_LINEARIZE_INDEX_DISJOINT);
  return flag && (flag->kind == ATTR_UNIT || attr_bool_value(flag));
}
