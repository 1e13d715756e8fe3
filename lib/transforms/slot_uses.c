// Finds the allocations of slots, their users and their marks.
#include "transforms/slot_uses.h"

#include "ir/walk.h"

void slot_append_users(Value *pointer, OpVec *users) {
  size_t first = users->size;
  FOR_USES(use, pointer) {
    if (!(use_owner(use)->flags & OP_MARKED)) vec_push(users, use_owner(use));
    use_owner(use)->flags |= OP_MARKED;
  }
  for (size_t i = first; i < users->size; i++) users->items[i]->flags &= (uint8_t)~OP_MARKED;
}

// A mark with results has one operand that leads to the slot, so each op is met once.
bool slot_collect_marks(Op *first, Slot slot, UseVec *marks) {
  vec_push(marks, op_use(first, values_find(op_operands(first), slot.pointer)));
  for (size_t i = marks->size - 1; i < marks->size; i++) {
    Op *op = use_owner(marks->items[i]);
    const SlotUser *user = slot_user_of(op);
    Slot marked = op == first ? slot : (Slot){marks->items[i]->value, NULL};
    if (!user || !user->classify || user->classify(op, marked) != SLOT_MARKS) return false;
    FOR_VALUES(result, op_results(op))
      FOR_USES(next, result) vec_push(marks, next);
  }
  return true;
}

void slot_remove_marks(const UseVec *marks) {
  LOCAL_VEC(OpVec, erased);
  FOR_EACH(mark, *marks) {
    Op *op = use_owner(mark);
    if (op->flags & OP_MARKED) continue;
    if (slot_user_of(op)->drop_pointer) {
      Rewriter rewriter = rewriter_before(op);
      slot_user_of(op)->drop_pointer(&rewriter, op, mark->value);
      continue;
    }
    op->flags |= OP_MARKED;
    vec_push(&erased, op);
  }
  FOR_EACH(op, erased) op_erase(op);
}

void slot_find_allocations(Op *root, OpVec *allocations) {
  FOR_NESTED(op, root)
    if (op_model(op, SlotAllocation) && region_has_dominance(op_parent_region(op))) vec_push(allocations, op);
}
