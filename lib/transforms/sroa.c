// The sroa pass: splits the allocation of an aggregate into one for each part that is used.
#include "transforms/passes.h"
#include "transforms/slot_uses.h"

typedef struct Split {
  Op *allocation;
  const SlotAllocation *methods;
  Slot slot;
  OpVec accesses;
  UseVec marks;
  IntVec indices; // in the order of the uses, with repeats
  SlotVec inner;
} Split;

static bool collect_accesses(Split *self) {
  LOCAL_VEC(OpVec, users);
  slot_append_users(self->slot.pointer, &users);
  FOR_EACH(op, users) {
    const SlotUser *user = slot_user_of(op);
    if (user && user->can_rewire && user->can_rewire(op, self->slot, &self->indices, &self->inner))
      vec_push(&self->accesses, op);
    else if (!slot_collect_marks(op, self->slot, &self->marks))
      return false;
  }
  return true;
}

// What uses a pointer into one part must not reach its neighbours.
static bool stays_in_parts(Split *self) {
  while (self->inner.size) {
    Slot part = vec_pop(&self->inner);
    LOCAL_VEC(OpVec, users);
    slot_append_users(part.pointer, &users);
    FOR_EACH(op, users) {
      const SlotUser *user = slot_user_of(op);
      if (!(user && user->stays_inside && user->stays_inside(op, part, &self->inner)) &&
          !slot_collect_marks(op, part, &self->marks))
        return false;
    }
  }
  return true;
}

static int compare_indices(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static void sort_without_repeats(IntVec *indices) {
  if (indices->size) qsort(indices->items, indices->size, sizeof(int64_t), compare_indices);
  size_t kept = 0;
  FOR_EACH(index, *indices)
    if (!kept || indices->items[kept - 1] != index) indices->items[kept++] = index;
  indices->size = kept;
}

// Appends the new allocations to `pending`.
static void split(Split *self, OpVec *pending) {
  LOCAL_VEC(IntVec, sorted);
  LOCAL_VEC(SlotVec, slots);
  vec_append(&sorted, self->indices);
  sort_without_repeats(&sorted);
  vec_resize(&slots, sorted.size);
  Rewriter rewriter = rewriter_after(self->allocation);
  FOR_EACH(index, self->indices) {
    Slot *part = &slots.items[(int64_t *)bsearch(&index, sorted.items, sorted.size, sizeof index, compare_indices) -
                              sorted.items];
    if (part->pointer) continue;
    *part = self->methods->build_part(&rewriter, self->allocation, index);
    Op *allocation = value_op(part->pointer);
    if (allocation && op_model(allocation, SlotAllocation)) vec_push(pending, allocation);
  }
  slot_remove_marks(&self->marks);
  FOR_EACH(op, self->accesses) {
    rewriter = rewriter_after(op);
    if (slot_user_of(op)->rewire(&rewriter, op, self->slot, &(SlotParts){sorted.span, slots.items})) op_erase(op);
  }
  op_erase(self->allocation);
}

static bool try_split(Op *allocation, OpVec *pending) {
  const SlotAllocation *methods = op_model(allocation, SlotAllocation);
  Split self = {allocation, methods, .slot = {op_result(allocation, 0), methods->splittable_type(allocation)}};
  bool can = self.slot.type && value_is_used(self.slot.pointer) && collect_accesses(&self) && stays_in_parts(&self);
  if (can) split(&self, pending);
  vec_free(&self.accesses);
  vec_free(&self.marks);
  vec_free(&self.indices);
  vec_free(&self.inner);
  return can;
}

static PassResult run(const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, current);
  LOCAL_VEC(OpVec, next);
  slot_find_allocations(root, &next);
  size_t total = 0;
  for (size_t count = 1; count; total += count) {
    count = current.size = 0;
    vec_append(&current, next);
    next.size = 0;
    FOR_EACH(allocation, current) {
      if (try_split(allocation, &next))
        count++;
      else
        vec_push(&next, allocation);
    }
  }
  pass_count(pass, 0, total);
  return total ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef sroa_pass = {
    "sroa",
    "SROA",
    "Split stack memory for an aggregate into an allocation for each part that is used",
    .family = "Transforms",
    .statistics = STATISTICS({"destructured slots", "Allocations split"}),
    .run = run,
};
