// What mem2reg and sroa share.
#pragma once

#include "interfaces/slot.h"
#include "rewrite/rewriter.h"

static inline const SlotUser *slot_user_of(const Op *op) { return op_model(op, SlotUser); }
// Appends the ops that use the pointer, each once, in the order of its uses.
void slot_append_users(Value *pointer, OpVec *users);
// Appends the op's use of the slot to `marks`, and then those of its results, transitively. Fails unless all only mark.
bool slot_collect_marks(Op *first, Slot slot, UseVec *marks);
void slot_remove_marks(const UseVec *marks);
// Appends the allocations under `root`, but those in graph regions.
void slot_find_allocations(Op *root, OpVec *allocations);
