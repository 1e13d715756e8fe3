// The interfaces through which mem2reg and sroa understand memory.
#pragma once

#include "ir/op.h"

// Memory that holds one value of a type.
typedef struct Slot {
  Value *pointer;
  Type *type;
} Slot;

typedef VEC(Slot) SlotVec;

// An op whose one result points to new memory.
typedef struct SlotAllocation {
  // The type that it holds, if a value can stand for it; else NULL.
  Type *(*promotable_type)(Op *op);
  // Builds what is read before anything is written.
  Value *(*build_initial)(Rewriter *rewriter, Op *op, Type *type);
  // Optional: builds the debug record that `value`, a new block argument, is now in the slot.
  void (*note_argument)(Rewriter *rewriter, Op *op, Value *value);

  // The type that it holds, if it may be split into an allocation per part; else NULL.
  Type *(*splittable_type)(Op *op);
  // Builds the allocation of one part.
  Slot (*build_part)(Rewriter *rewriter, Op *op, int64_t index);
} SlotAllocation;

// What an op does with a pointer. Reading and writing combine.
typedef enum SlotUse {
  SLOT_ESCAPES = 0,
  SLOT_READS = 1 << 0,
  SLOT_WRITES = 1 << 1,
  SLOT_MARKS = 1 << 2, // it can go with the memory, as can every op that uses its results, if that marks too
} SlotUse;

// The allocations that replace a slot, by index.
typedef struct SlotParts {
  Ints indices;
  const Slot *slots;
} SlotParts;

// All zero for a part that nothing needs.
Slot slot_part(const SlotParts *parts, int64_t index);

// An op that uses a pointer. Methods for which `classify` and `can_rewire` give no cause are optional. Each that builds
// is given a rewriter that inserts after the op.
typedef struct SlotUser {
  // SlotUse bits. The slot's type is NULL if only SLOT_MARKS would do. A write to a part of the slot also reads it.
  unsigned (*classify)(Op *op, Slot slot);
  // Builds what the slot holds after the op, from what it held before.
  Value *(*build_written)(Rewriter *rewriter, Op *op, Slot slot, Value *before);
  // Makes the op unneeded: replaces its results, or builds what does its job, given what the slot held before it.
  void (*replace_read)(Rewriter *rewriter, Op *op, Slot slot, Value *before);
  // For a mark, optional: builds the debug record that the slot holds `value`, after each write.
  void (*note_value)(Rewriter *rewriter, Op *op, Value *value);
  // For a mark, optional: makes the op do without the pointer, in place of being erased.
  void (*drop_pointer)(Rewriter *rewriter, Op *op, Value *pointer);

  // Whether it can work on the slot's parts. Appends those that it needs, and its results that point into one of them.
  bool (*can_rewire)(Op *op, Slot slot, IntVec *indices, SlotVec *inner);
  // Changes it to do so. Returns whether it is then to be erased.
  bool (*rewire)(Rewriter *rewriter, Op *op, Slot slot, const SlotParts *parts);
  // Whether it touches nothing outside the slot. Appends its results that point into it.
  bool (*stays_inside)(Op *op, Slot slot, SlotVec *inner);

  // Whether a result that has the slot's type may be something else than what the slot holds.
  bool computes_result;
} SlotUser;

DECLARE_INTERFACE(SlotAllocation);
DECLARE_INTERFACE(SlotUser);
