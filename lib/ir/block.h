// Blocks and regions. Nothing here tells a rewriter: patterns use rewrite/rewriter.h.
#pragma once

#include "ir/value.h"

struct Block {
  Block *prev, *next;
  Region *region;
  Op *first, *last;
  Use *first_use; // the terminators that branch here
  Value **args;
  uint32_t arg_count;
  uint8_t journal : 2;     // as that of an op
  bool order_is_stale : 1; // whether the `order` of its ops must be renewed before use
  // Its allocation may have seats for a few arguments, and then their pointers. It lasts while one is taken.
  uint8_t seat_count, seats_given, holders;
};

struct Region {
  Block *first, *last;
  Op *op; // NULL for one that stands alone
};

// The _SAFE forms let the body move or erase the current item.
#define FOR_BLOCKS(block, region) for (Block *block = (region)->first; block; block = block->next)
#define FOR_BLOCKS_SAFE(block, region)                                                                                 \
  for (Block *block = (region)->first, *block##_next; block && ((void)(block##_next = block->next), true);             \
       block = block##_next)
#define FOR_OPS(op, block) for (Op *op = (block)->first; op; op = op->next)
#define FOR_OPS_SAFE(op, block)                                                                                        \
  for (Op *op = (block)->first, *op##_next; op && ((void)(op##_next = op->next), true); op = op##_next)
#define FOR_OPS_REVERSE_SAFE(op, block)                                                                                \
  for (Op *op = (block)->last, *op##_prev; op && ((void)(op##_prev = op->prev), true); op = op##_prev)

// An empty block in no region.
Block *block_create(void);
// The same, in one allocation with the arguments that it is about to get, if they are few.
Block *block_create_for(size_t arg_count);
// For ir/weak.c: where it keeps its weak cell, which is NULL at first.
struct WeakCell **block_weak_cell(Block *block);
// For ir/op_memory.c: frees a block that has no ops.
void block_free(Block *block);
// Takes the block out of its region, if any, and frees it with all that it holds. Remaining uses become uses of
// nothing.
void block_erase(Block *block);
void block_detach(Block *block);

static inline Op *block_parent_op(const Block *block) { return block->region ? block->region->op : NULL; }
static inline bool block_is_entry(const Block *block) { return block->region && !block->prev; }
// The last op if it is a terminator, else NULL.
Op *block_terminator(const Block *block);
// The block with the only edge into this one, or NULL.
Block *block_single_predecessor(const Block *block);
// The block that all edges into this one come from, or NULL.
Block *block_unique_predecessor(const Block *block);
// Those of its last op.
size_t block_successor_count(const Block *block);
Block *block_successor(const Block *block, size_t index);

static inline Value *block_arg(const Block *block, size_t index) {
  assert(index < block->arg_count);
  return block->args[index];
}
static inline Values block_args(const Block *block) { return values_array(block->args, block->arg_count); }
Value *block_insert_arg(Block *block, size_t index, Type *type, Loc loc);
static inline Value *block_add_arg(Block *block, Type *type, Loc loc) {
  return block_insert_arg(block, block->arg_count, type, loc);
}
// Appends the arguments of `from`, from the one at `start` on, to those of `to`. They keep their uses.
void block_move_args(Block *from, size_t start, Block *to);
// Makes the edges into a block lead to another.
void block_move_edges(Block *from, Block *to);
// For ir/journal.c: takes an argument out of its list, puts one in, and frees one that is in none.
Value *block_take_arg(Block *block, size_t index);
void block_put_arg(Block *block, size_t index, Value *argument);
void argument_free(Value *argument);
// The arguments are unused.
void block_erase_args(Block *block, size_t start, size_t count);
// `erased` has a flag per argument.
void block_erase_args_if(Block *block, const bool *erased);

// Inserts a detached op before `before`, or at the end if that is NULL.
void block_insert(Block *block, Op *before, Op *op);
static inline void block_append(Block *block, Op *op) { block_insert(block, NULL, op); }
// Moves `first` and the ops after it, none if it is NULL, into a new block that follows this one.
Block *block_split(Block *block, Op *first);
// The same, in time proportional to the smaller part: `*block` becomes the first part, which may be a new block.
Block *block_split_quickly(Block **block, Op *first);
// The op directly in `block` that is or holds `op`, or NULL.
Op *block_ancestor_of(const Block *block, Op *op);

// An empty region that belongs to no op. Destroying it destroys its blocks.
Region *region_create(void);
void region_destroy(Region *region);
// Destroys the blocks of any region.
void region_clear(Region *region);
// Inserts a detached block before `before`, or at the end if that is NULL.
void region_insert(Region *region, Block *before, Block *block);
// Appends a new block with arguments of these types, all at `loc`.
Block *region_add_block(Region *region, Types types, Loc loc);
// Moves all blocks of `from` before `before` in `region`, or to its end.
void region_splice(Region *region, Block *before, Region *from);

static inline bool region_is_empty(const Region *region) { return !region->first; }
static inline bool region_has_one_block(const Region *region) { return region->first && region->first == region->last; }
// The arguments of the entry block, if there is one.
static inline Values region_args(const Region *region) {
  return region->first ? block_args(region->first) : (Values){0};
}
// The region that its op stands in, or NULL.
Region *region_parent(const Region *region);
// Its position in its op.
size_t region_index(const Region *region);
// Whether `inner`, which may be NULL, is `region` or lies inside it.
bool region_contains(const Region *region, const Region *inner);
// Whether a definition must come before its uses, as in all but graph regions.
bool region_has_dominance(const Region *region);
// Whether its op, which is valid, lets it have more than one block.
bool region_takes_many_blocks(const Region *region);
// Appends the blocks that the entry reaches, each after its successors.
void region_post_order(const Region *region, BlockVec *blocks);
