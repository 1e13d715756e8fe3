// Patterns that rewrite vector ops as simpler ones, for the greedy driver, and the passes that are made of them.
#pragma once

#include "dialect/vector/transforms/passes.h"
#include "pass/pass.h"
#include "rewrite/driver.h"

// Lowering takes vectors apart, so it is refused for an op on more elements than this. The check reports the first.
enum { VECTOR_LOWERING_LIMIT = 1 << 20 };
bool vector_check_sizes(Op *root);

// Broadcasts, shape casts, slices, and ops on several dimensions -> ops on rows.
extern const PatternDef vector_row_patterns[], vector_shape_cast_patterns[], vector_slice_patterns[];
// Masks -> constants and comparisons. The second pattern is for masks of one dimension, with indices of this width.
extern const PatternDef vector_mask_patterns[];
bool vector_mask_to_comparison(Rewriter *rewriter, Op *op, unsigned index_width);
// Builds the one bound of a `vector.create_mask` as an integer, clamped unless it is known to fit.
Value *vector_build_mask_bound(Rewriter *rewriter, Op *mask, Type *integer);

// Transfers with a permutation -> ones without, and transpositions.
extern const PatternDef vector_permutation_patterns[];
// A transfer of one dimension that may leave its bounds -> a masked one that does not.
bool vector_mask_transfer(Rewriter *rewriter, Op *op);
// A contiguous transfer within bounds -> a load or a store.
bool vector_transfer_to_access(Rewriter *rewriter, Op *op);
// `memref.load` or `memref.store` through a `vector.type_cast` that repacks -> accesses to the source of that cast
bool vector_bypass_type_cast(Rewriter *rewriter, Op *op);
// Turns the accesses to buffers of vectors into those of memref, past such casts, and with the alignment of a scalar.
// Returns whether there was one.
bool vector_rewrite_buffers(Op *root);

// Transpositions, of which the first two take only some.
bool vector_transpose_to_shape_cast(Rewriter *rewriter, Op *op);
bool vector_transpose_to_shuffle(Rewriter *rewriter, Op *op);
bool vector_transpose_to_elements(Rewriter *rewriter, Op *op);

// Contractions. The first four take only some forms; the last unrolls one dimension of any.
bool vector_contract_to_dots(Rewriter *rewriter, Op *op);
bool vector_contract_to_outer_products(Rewriter *rewriter, Op *op);
bool vector_contract_to_elementwise(Rewriter *rewriter, Op *op);
typedef Value *(*MultiplyFn)(Rewriter *rewriter, Value *lhs, Value *rhs,
                             Ints sizes); // flat; rows, depth, columns
bool vector_contract_to_product(Rewriter *rewriter, Op *op, MultiplyFn multiply);
bool vector_unroll_contract(Rewriter *rewriter, Op *op);
bool vector_unroll_outer_product(Rewriter *rewriter, Op *op);
