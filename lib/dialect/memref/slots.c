// What mem2reg and sroa can do with `memref.alloca`, and with loads and stores.
#include "dialect/memref/internal.h"
#include "dialect/ub/ub.h"
#include "interfaces/slot.h"

enum { MOST_PARTS = 16 };

// -1 unless it is static.
static int64_t element_count(Op *alloca) {
  Type *type = op_result_type(alloca, 0);
  return type_has_static_shape(type) ? type_element_count(type) : -1;
}

static Type *element_of(Op *alloca) { return type_element(op_result_type(alloca, 0)); }
static Type *promotable_type(Op *op) { return element_count(op) == 1 ? element_of(op) : NULL; }

static Value *build_initial(Rewriter *rewriter, UNUSED Op *op, Type *type) {
  return op_result(ub_materialize(rewriter, attr_poison(rewriter->context), type), 0);
}

static Type *splittable_type(Op *op) {
  return element_count(op) > 1 && element_count(op) <= MOST_PARTS ? op_result_type(op, 0) : NULL;
}

static Slot build_part(Rewriter *rewriter, Op *op, UNUSED int64_t index) {
  Type *type = type_memref((Ints){0}, element_of(op), NULL, type_memory_space(op_result_type(op, 0)));
  return (Slot){memref_build_alloc(rewriter, &memref_alloca, type, (Values){0}, NULL), element_of(op)};
}

const Model memref_alloca_models[] = {
    MODEL(SlotAllocation, promotable_type, build_initial, .splittable_type = splittable_type, .build_part = build_part),
    SHARED_MODEL(StackAllocationInterface, &memref_alloca_stack),
    SHARED_MODEL(ValueBoundsInterface, &memref_allocation_bounds),
    {0},
};

static size_t memref_position(const Op *access) { return op_is(access, &memref_load) ? LOAD_MEMREF : STORE_MEMREF; }

// Whether the op accesses the slot, and does not store its address.
static bool only_accesses(Op *op, Slot slot) {
  return slot.type && values_find(op_operands(op), slot.pointer) == (int64_t)memref_position(op);
}

static unsigned classify(Op *op, Slot slot) {
  return !only_accesses(op, slot) ? SLOT_ESCAPES : op_is(op, &memref_load) ? SLOT_READS : SLOT_WRITES;
}

static Value *build_written(UNUSED Rewriter *rewriter, Op *op, UNUSED Slot slot, UNUSED Value *before) {
  return op_operand(op, STORE_VALUE);
}

static void replace_read(Rewriter *rewriter, Op *op, UNUSED Slot slot, Value *before) {
  rewriter_replace_uses(rewriter, op_result(op, 0), before);
}

// The row-major position of the element, or -1 unless it is constant and in bounds.
static int64_t flat_index(Op *op, Type *memref) {
  int64_t flat = 0;
  FOR_VALUES(operand, values_skip(op_operands(op), memref_position(op) + 1)) {
    int64_t index, size = type_shape(memref).items[operand_index];
    if (!match_int64(value_constant(operand), &index) || index < 0 || index >= size) return -1;
    flat = flat * size + index;
  }
  return flat;
}

static bool can_rewire(Op *op, Slot slot, IntVec *indices, UNUSED SlotVec *inner) {
  if (!only_accesses(op, slot) || flat_index(op, slot.type) < 0) return false;
  vec_push(indices, flat_index(op, slot.type));
  return true;
}

static bool rewire(UNUSED Rewriter *rewriter, Op *op, Slot slot, const SlotParts *parts) {
  Value *part = slot_part(parts, flat_index(op, slot.type)).pointer;
  op_splice_operands(op, memref_position(op), op->operand_count - memref_position(op), VALUES(part));
  return false;
}

const Model memref_access_models[] = {
    MODEL(SlotUser, classify, build_written, replace_read, .can_rewire = can_rewire, .rewire = rewire),
    {0},
};
