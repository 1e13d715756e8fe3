// Finds and moves allocations of stack memory.
#include "rewrite/stack.h"

#include "ir/control_flow.h"
#include "ir/walk.h"

static bool ends_lifetimes(const Op *op) { return op_has(op, ALLOCATION_SCOPE | ISOLATED); }

void stack_allocations_in(Region *region, OpVec *allocations) {
  FOR_BLOCKS(block, region) {
    FOR_OPS(top, block) {
      for (Op *op = top; op; op = ends_lifetimes(op) ? walk_skip(top, op) : walk_next(top, op))
        if (op_model(op, StackAllocationInterface)) vec_push(allocations, op);
    }
  }
}

// Any block but the entry and the exits is taken to lie on a cycle, since callers are changing the edges.
static bool block_may_repeat(const Block *block) { return block->prev && block_successor_count(block); }

bool op_repeats_in_scope(const Op *op) {
  for (const Op *parent = op_parent(op); op->block; parent = op_parent(op)) {
    if (block_may_repeat(op->block)) return true;
    if (!parent || ends_lifetimes(parent)) return false;
    if (op_as_loop(parent) || !op_as_flow(parent)) return true;
    op = parent;
  }
  return false;
}

Region *op_stack_region(const Op *op) {
  while (op_parent(op) && !ends_lifetimes(op_parent(op)) && op_parent_region(op_parent(op))) op = op_parent(op);
  return op_parent_region(op);
}

bool stack_can_hoist(Op *allocation) {
  return stack_bytes(allocation) <= SMALL_STACK_BYTES && !op_repeats_in_scope(allocation);
}

void stack_hoist(Rewriter *rewriter, Op *allocation, Region *into) {
  Rewriter at_start = rewriter_at(rewriter, point_at_start(into->first));
  FOR_VALUES(operand, op_operands(allocation))
    op_set_operand(allocation, operand_index, op_result(rewriter_clone(&at_start, value_op(operand), NULL), 0));
  rewriter_move(rewriter, allocation, at_start.at);
}
