// Branches that may have many successors, for which `set_operands` takes time in proportion to all of them.
#pragma once

#include "ir/control_flow.h"
#include "support/arena.h"
#include "support/map.h"

// The operands of such a branch are in the order of its successors.
typedef struct WideBranch {
  void (*drop_operands)(Op *op, const bool *is_dropped);  // a flag per operand; only those for successors are set
  void (*set_all_operands)(Op *op, const Values *passed); // an entry per successor
} WideBranch;

DECLARE_INTERFACE(WideBranch);

// Changes to what branches pass. Those to a branch with many successors wait, and are then made together: until then,
// that branch has its old operands, and neither it nor the new ones may be erased or replaced.
typedef struct BranchEdits {
  OpVec branches;
  Map passed; // branch -> the Values for each successor
  Arena arena;
} BranchEdits;

#define LOCAL_BRANCH_EDITS(name) CLEANUP(branch_edits_apply) BranchEdits name = {0}

void branch_edits_set(BranchEdits *edits, Op *branch, size_t successor, Values values);
static inline bool branch_edits_wait_for(const BranchEdits *edits, const Op *op) { return map_has(&edits->passed, op); }
// Leaves `edits` empty, and ready for more.
void branch_edits_apply(BranchEdits *edits);
