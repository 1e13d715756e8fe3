// The rewriter: builds and changes IR, and tells a listener about each change.
#pragma once

#include "ir/clone.h"
#include "ir/fold.h"
#include "rewrite/listener.h"

// New ops go before `before` in `block`, or at its end; with no block, they stay detached.
typedef struct InsertionPoint {
  Block *block;
  Op *before;
} InsertionPoint;

// Knows where new ops go, and the location that they get (rewrite/build.h). It needs no clean-up. A driver hands a
// pattern one that stands before the op, with the op's location. A function may move the insertion point of a rewriter
// that it is given, but leaves its location as it is: for another, it takes a copy.
struct Rewriter {
  Context *context;
  InsertionPoint at;
  Listener *listener; // the first of a chain, or NULL
  Loc loc;
};

static inline InsertionPoint point_before(Op *op) { return (InsertionPoint){op->block, op}; }
static inline InsertionPoint point_after(Op *op) { return (InsertionPoint){op->block, op->next}; }
static inline InsertionPoint point_at_start(Block *block) { return (InsertionPoint){block, block->first}; }
static inline InsertionPoint point_at_end(Block *block) { return (InsertionPoint){block, NULL}; }
static inline InsertionPoint point_after_value(Value *value) {
  return value_op(value) ? point_after(value_op(value)) : point_at_start(value_block(value));
}

// Rewriters without a listener. What the last one builds stays detached.
static inline Rewriter rewriter_new(InsertionPoint at, Loc loc) {
  return (Rewriter){.context = loc.attr->context, .at = at, .loc = loc};
}
static inline Rewriter rewriter_before(Op *op) { return rewriter_new(point_before(op), op_loc(op)); }
static inline Rewriter rewriter_after(Op *op) { return rewriter_new(point_after(op), op_loc(op)); }
static inline Rewriter rewriter_detached(Loc loc) { return rewriter_new((InsertionPoint){0}, loc); }

// Copies, which keep the listener.
static inline Rewriter rewriter_at(const Rewriter *rewriter, InsertionPoint at) {
  Rewriter copy = *rewriter;
  copy.at = at;
  return copy;
}
static inline Rewriter rewriter_with_loc(const Rewriter *rewriter, Loc loc) {
  Rewriter copy = *rewriter;
  copy.loc = loc;
  return copy;
}
// Pointers to such rewriters, good until the end of the block: `arith_build_index(WITH_LOC(rewriter, loc), 0)`.
#define AT_POINT(rewriter, at) ((Rewriter[]){rewriter_at(rewriter, at)})
#define WITH_LOC(rewriter, loc) ((Rewriter[]){rewriter_with_loc(rewriter, loc)})
#define UNPLACED(loc) ((Rewriter[]){rewriter_detached(loc)})

// For a driver: moves its rewriter before `op`, and gives it the op's location.
static inline void rewriter_visit(Rewriter *rewriter, Op *op) {
  rewriter->at = point_before(op);
  rewriter->loc = op_loc(op);
}

// Building

// Inserts a detached op, and returns it.
Op *rewriter_insert(Rewriter *rewriter, Op *op);
// Inserts a detached, valid op, or erases it if it folds. Appends the values that stand for its results.
void rewriter_insert_or_fold(Rewriter *rewriter, Op *op, ValueVec *results);
// Builds a constant through the dialect's materializer. NULL if it has none for this value.
Op *rewriter_materialize(Rewriter *rewriter, Dialect *dialect, Attr *value, Type *type);
// Appends a value for each of the fold results of `op`, building constants. On failure it leaves nothing behind.
bool rewriter_materialize_fold(Rewriter *rewriter, Op *op, const ValueOrAttr *folded, ValueVec *values);
// `mapping` may be NULL.
Op *rewriter_clone(Rewriter *rewriter, Op *op, Mapping *mapping);
void rewriter_clone_region(Rewriter *rewriter, Region *from, Region *into, Block *before, Mapping *mapping);
// Adds a block before `before` in `region`, or at its end, and moves the insertion point into it.
Block *rewriter_create_block(Rewriter *rewriter, Region *region, Block *before, Types types);

// Changing. The functions that return true do so for a pattern to return.

// To be called after changing an op directly.
static inline bool rewriter_modified(Rewriter *rewriter, Op *op) {
  NOTIFY(rewriter->listener, modified, op);
  return true;
}
// To be called after moving an op directly.
void rewriter_moved(Rewriter *rewriter, Op *op);
bool rewriter_set_use(Rewriter *rewriter, Use *use, Value *value);
void rewriter_replace_uses(Rewriter *rewriter, Value *from, Value *to);
void rewriter_replace_all_uses(Rewriter *rewriter, Values from, Values to);
// Only the uses that `accepts` takes. Returns whether there was one.
bool rewriter_replace_uses_if(Rewriter *rewriter, Value *from, Value *to, bool (*accepts)(Use *use, void *user),
                              void *user);
void rewriter_replace_uses_except(Rewriter *rewriter, Value *from, Value *to, Op *except);

// Replace the results of `op`, and erase it. `values` may be operands of `op` or of an op inside it.
bool rewriter_replace(Rewriter *rewriter, Op *op, Values values);
static inline bool rewriter_replace_with_value(Rewriter *rewriter, Op *op, Value *value) {
  return rewriter_replace(rewriter, op, VALUES(value));
}
static inline bool rewriter_replace_with_op(Rewriter *rewriter, Op *op, Op *replacement) {
  return rewriter_replace(rewriter, op, op_results(replacement));
}
// Its results are unused.
bool rewriter_erase(Rewriter *rewriter, Op *op);
void rewriter_erase_block(Rewriter *rewriter, Block *block);
// Replaces `op` by a copy that takes its regions and lacks the results, all unused, whose flags are set.
Op *rewriter_erase_results(Rewriter *rewriter, Op *op, const bool *erased);

void rewriter_move(Rewriter *rewriter, Op *op, InsertionPoint to);
// Moves the ops of `block` to `to`, replaces its arguments by `args` unless that is empty, and erases it.
void rewriter_inline_block(Rewriter *rewriter, Block *block, InsertionPoint to, Values args);
static inline void rewriter_merge_blocks(Rewriter *rewriter, Block *block, Block *into, Values args) {
  rewriter_inline_block(rewriter, block, point_at_end(into), args);
}
// Moves a block, or all blocks of a region, before `before` in `into`, or to its end.
void rewriter_move_block(Rewriter *rewriter, Block *block, Region *into, Block *before);
void rewriter_inline_region(Rewriter *rewriter, Region *from, Region *into, Block *before);
// As block_split.
Block *rewriter_split_block(Rewriter *rewriter, Block *block, Op *first);
