// Builds ops at a rewriter's insertion point, with its location.
//
//   Op *branch = build(rewriter, &cf_br, .operands = values, .successors = BLOCKS(target));
//   Value *sum = build_from(rewriter, &arith_addi, a, b);
//   Value *wide = build_as(rewriter, &arith_extsi, i64, sum);
//
// C leaves the order of arguments open, so at most one argument of a call may itself build an op.
#pragma once

#include "rewrite/rewriter.h"

// Creates and inserts an op from fields of OpState. Result types that are left out are inferred if the op can do that,
// and the regions that its signature requires are added empty.
#define build(rewriter, def, ...) build_state(rewriter, def, &(OpState){.info = NULL, __VA_ARGS__})
// The same, giving the first result.
#define build_value(...) op_result(build(__VA_ARGS__), 0)
// The same for an op with one result, giving what it folds to if it does.
#define build_or_fold(rewriter, def, ...) build_state_or_fold(rewriter, def, &(OpState){.info = NULL, __VA_ARGS__})
// The result of an op that needs only its operands; and of one that also needs the type of that result.
#define build_from(rewriter, def, ...) build_value(rewriter, def, .operands = VALUES(__VA_ARGS__))
#define build_as(rewriter, def, type, ...)                                                                             \
  build_value(rewriter, def, .operands = VALUES(__VA_ARGS__), .types = TYPES(type))
// As build_from, giving what the op folds to if it does.
#define build_or_fold_from(rewriter, def, ...) build_or_fold(rewriter, def, .operands = VALUES(__VA_ARGS__))
// Builds an op, and replaces `op` by it. Returns true.
#define replace_with_new(rewriter, op, def, ...)                                                                       \
  replace_with_state(rewriter, op, def, &(OpState){.info = NULL, __VA_ARGS__})

// For a state that is filled step by step. These set its `info` and `loc`.
Op *build_state(Rewriter *rewriter, const OpDef *def, OpState *state);
Value *build_state_or_fold(Rewriter *rewriter, const OpDef *def, OpState *state);
bool replace_with_state(Rewriter *rewriter, Op *op, const OpDef *def, OpState *state);
