// Affine expressions and index computations as arith ops.
#pragma once

#include "dialect/affine/affine.h"

// Whether no constant divisor or modulus in it is below one.
bool affine_can_expand(AffineExpr *expr);
Value *affine_expand(Rewriter *rewriter, AffineExpr *expr, unsigned dim_count, Values operands);
// Appends a value per result.
void affine_expand_map(Rewriter *rewriter, AffineMap *map, Values operands, ValueVec *results);

// Append the results of `affine.linearize_index` and `affine.delinearize_index`.
void affine_expand_linearize(Rewriter *rewriter, Op *op, ValueVec *results);
void affine_expand_delinearize(Rewriter *rewriter, Op *op, ValueVec *results);
