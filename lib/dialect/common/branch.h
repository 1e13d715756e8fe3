// Branches whose successors have a group of operands each, or share one that an array attribute divides.
#pragma once

#include "analysis/wide_branch.h"
#include "ir/control_flow.h"

// The `data` of such an op.
typedef struct BranchShape {
  uint8_t first_group;   // that of successor 0
  uint8_t plain_count;   // of the successors that have a group each; those after them share the next group
  uint8_t segments_slot; // which says how they divide it
} BranchShape;

// Its methods of BranchInterface.
Values branch_operands(Op *op, size_t successor);
void branch_set_operands(Op *op, size_t successor, Values values);

// The model of one whose successors share a group.
extern const WideBranch branch_sharing;
