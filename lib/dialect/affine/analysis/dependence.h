// Dependences between the affine loads and stores of loop nests.
#pragma once

#include "analysis/facts.h"
#include "dialect/affine/affine.h"
#include "dialect/memref/overlap.h"

static inline bool affine_is_load(const Op *op) { return op_is(op, &affine_load) || op_is(op, &affine_vector_load); }
static inline bool affine_is_store(const Op *op) { return op_is(op, &affine_store) || op_is(op, &affine_vector_store); }
static inline bool affine_is_access(const Op *op) { return affine_is_load(op) || affine_is_store(op); }
static inline bool affine_is_control(const Op *op) {
  return op_is(op, &affine_for) || op_is(op, &affine_if) || op_is(op, &affine_parallel);
}
// The memref of an access, and the value that it reads or writes.
static inline Value *affine_accessed(const Op *access) { return op_operand(access, affine_is_store(access)); }
static inline Value *affine_moved(const Op *access) {
  return affine_is_store(access) ? op_operand(access, AFFINE_STORED) : op_result(access, 0);
}

// Adds that two accesses to one memref run, each at its moment, and touch the same element.
void facts_add_meeting(Facts *facts, Op *earlier, Op *later);
// Adds that the induction variable of an `affine.for` is, at the moment `ahead`, past its value at the other.
void facts_add_lead(Facts *facts, Op *loop, Moment ahead);
// Adds that it is the same at both.
void facts_add_same_iteration(Facts *facts, Op *loop);

// Whether an access is known to stay inside its memref, so that it can run where it did not.
bool affine_is_in_bounds(Op *access);

// Whether `a` and `b` are one store that writes the same value throughout `loop`, so that its runs may change order.
bool affine_repeats_itself(const Op *loop, const Op *a, const Op *b);

typedef enum Conflicts {
  CONFLICTS_ALLOWED,
  CONFLICTS_REFUSED,
  CONFLICTS_UNKNOWN, // order could matter to effects that cannot be compared, or there are too many pairs
} Conflicts;

// Asks `allows` about each ordered pair of accesses inside `loop` to one memref, of which one at least is a store.
// The answer holds where `test` passes, to which it adds the different memrefs that may overlap.
Conflicts affine_conflicts(Op *loop, OverlapTest *test, bool (*allows)(Op *earlier, Op *later, void *user), void *user);

// The bytes of the boxes around what the accesses inside `loop` touch of each memref. Fails if that is not bounded.
// As in MLIR, a memref with a layout does not count.
bool affine_footprint(Op *loop, int64_t *bytes);
