// Stack memory that the lowerings need for themselves. In a loop it comes from the function's frame, so that the stack
// does not grow with the rounds.
#pragma once

#include "conversion/llvm/lowering.h"

typedef struct FramePlan {
  Map carriers; // an unranked memref that a loop defines -> the block arguments that may hold it from an earlier round
  Map repeated; // the ops in loops that may need scratch memory
  Arena arena;
} FramePlan;

// To be called before anything in `root` is converted.
void frame_plan_build(FramePlan *plan, Op *root);
void frame_plan_free(FramePlan *plan);

// These give NULL where the op runs at most once, or where each run needs memory of its own.

// Memory for a value of this type, which only the lowering of `op` uses.
Value *emit_frame_scratch(Rewriter *rewriter, const Op *op, Type *type);
// Memory for the descriptor behind an unranked result: one of this type, or of this many bytes.
Value *emit_frame_descriptor(Rewriter *rewriter, Value *unranked, Type *type);
Value *emit_frame_bytes(Rewriter *rewriter, Value *unranked, Value *size);
