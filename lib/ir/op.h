// Operations. Nothing here tells a rewriter: patterns use rewrite/rewriter.h. Debug builds check every index.
#pragma once

#include "ir/block.h"
#include "ir/change.h"
#include "ir/context/diagnostic.h"
#include "ir/definitions/op_info.h"

enum {
  OP_HAS_TAIL = 1 << 0, // it has successors or regions
  OP_HAS_EXTRA = 1 << 1,
  OP_MARKED = 1 << 2, // scratch for one algorithm at a time, which leaves it clear
  OP_ERASED = 1 << 3, // only a worklist still holds its memory
  OP_FIRST_WORKLIST = 1 << 4,
  OP_WORKLISTS = 0xF0, // a bit for each of the nested worklists that holds it
};

// The most operands, and the most results, of one op. Whoever takes their number from input checks it.
enum { OP_VALUE_LIMIT = (1 << 24) - 1 };

enum { JOURNAL_BITS = 2 };

// What few ops need.
typedef struct OpExtra {
  Attr *loc_attr;
  Attr *discardable; // a dictionary; NULL when empty
  Use *uses;         // the operands, which may have outgrown their place
} OpExtra;

// One allocation holds the results, this header, the attribute slots, the operands, and then the tail if there is one.
struct Op {
  Op *prev, *next;
  Block *block;
  const OpInfo *info;
  union {
    Attr *own_loc_attr; // with `line` and `column`, a Loc
    OpExtra *extra;     // in its place, with OP_HAS_EXTRA
  };
  uint32_t line : LINE_BITS, column : COLUMN_BITS;
  uint32_t order : 26;             // increases along the block
  uint32_t journal : JOURNAL_BITS; // the level of the one that watches it, or zero
  uint32_t operand_room : 4;       // how many operands fit in the allocation
  uint32_t flags : 8, operand_count : 24;
  uint32_t slot_count : 8, result_count : 24;
  Attr *slots[]; // the inherent attributes; of an unregistered op, its properties
};

typedef struct OpTail {
  uint32_t region_count, successor_count;
  Region regions[]; // if there are successors, a pointer to the op and their uses follow
} OpTail;

_Static_assert(sizeof(Op) == 56 && sizeof(Use) == 24 && sizeof(Value) == 16 && sizeof(Block) == 64,
               "these sizes decide the memory that IR takes");

// All that makes an op. It borrows everything; leave out what does not apply.
struct OpState {
  const OpInfo *info;
  Loc loc;
  Values operands;
  Types types;      // of the results
  Attrs attrs;      // the first slots; NULL or missing ones get their defaults
  NamedAttrs named; // more attributes, inherent or discardable
  Blocks successors;
  Regions regions; // the op takes their blocks and leaves them empty; NULL stands for an empty one
  Ints segments;   // the size of each operand group, for an op with `operandSegmentSizes`
};

// Makes a detached op. It need not be valid.
Op *op_create(const OpState *state);
// The same, inferring result types that are left out if the op can, and adding the regions that it requires.
Op *op_create_complete(OpState state);
// Appends the result types that the state implies, or reports why it implies none.
bool op_infer_types(const OpState *state, TypeVec *types);
// Takes the op out of its block, if any, and frees it with all that it holds. Remaining uses become uses of nothing.
void op_erase(Op *op);
// The same unless it is used outside, in which case it returns false.
bool op_erase_if_unused(Op *op);
// For worklists: clears a bit of OP_WORKLISTS. Returns false if the op was erased, and must not be touched again.
bool op_release(Op *op, unsigned worklist);
// A detached `builtin.module` with an empty body.
Op *module_create(Loc loc);

// Both take NULL, which is no op.
static inline bool op_is(const Op *op, const OpDef *def) { return op && op->info->def == def; }
// Whether it has any of these traits.
static inline bool op_has(const Op *op, Traits traits) { return op && (op->info->traits & traits); }
// The same, but true for an unregistered op.
static inline bool op_may_have(const Op *op, Traits traits) { return op_has(op, traits | UNREGISTERED); }
static inline const OpDef *op_def(const Op *op) { return op->info->def; }
static inline Context *op_context(const Op *op) { return op->info->context; }
static inline Str op_name(const Op *op) { return attr_str(op->info->name); }
// The methods that the op has for an interface, or NULL.
#define op_model(op, Methods) ((const Methods *)op_info_find_model((op)->info, INTERFACE(Methods)))
static inline Loc op_loc(const Op *op) {
  return (Loc){op->flags & OP_HAS_EXTRA ? op->extra->loc_attr : op->own_loc_attr, op->line, op->column};
}
void op_set_loc(Op *op, Loc loc);

// The op that defines `value` if it is of this kind, else NULL.
static inline Op *value_op_if(const Value *value, const OpDef *def) {
  Op *op = value_op(value);
  return op_is(op, def) ? op : NULL;
}
// Where a value is defined; NULL if its op is detached.
static inline Block *value_block(const Value *value) {
  return value_is_argument(value) ? ((const Argument *)value)->owner : value_op(value)->block;
}
static inline Region *value_region(const Value *value) {
  return value_block(value) ? value_block(value)->region : NULL;
}

// Operands

static inline Use *op_uses(const Op *op) {
  return UNLIKELY(op->flags & OP_HAS_EXTRA) ? op->extra->uses : (Use *)(op->slots + op->slot_count);
}
Op *use_distant_owner(const Use *use);
static inline Op *use_owner(const Use *use) {
  unsigned mark = use_mark(use);
  return LIKELY(mark >= MARK_INSIDE) ? (Op *)((Attr **)use - (mark - MARK_INSIDE)) - 1 : use_distant_owner(use);
}
static inline Use *op_use(const Op *op, size_t index) {
  assert(index < op->operand_count);
  return &op_uses(op)[index];
}
static inline Value *op_operand(const Op *op, size_t index) { return op_use(op, index)->value; }
static inline Type *op_operand_type(const Op *op, size_t index) { return value_type(op_operand(op, index)); }
static inline Values op_operands(const Op *op) { return (Values){op_uses(op), op->operand_count, VALUES_USES}; }
static inline size_t use_index(const Use *operand) { return (size_t)(operand - op_uses(use_owner(operand))); }
// The operands that the signature's `group`th name stands for. The op matches its signature.
Values op_group(const Op *op, size_t group);
// The value of a single or optional group; NULL if it is absent.
Value *op_group_value(const Op *op, size_t group);

// Makes it a use of nothing.
static inline void use_clear(Use *use) {
  if (UNLIKELY(use_owner(use)->journal)) journal_note_use(use_owner(use), use);
  use_drop(use);
}
static inline void use_set(Use *use, Value *value) {
  use_clear(use);
  use_init(use, value);
}
static inline void op_set_operand(Op *op, size_t index, Value *value) { use_set(op_use(op, index), value); }
// Replaces `count` operands from `start` on by `values`, which may be the op's own. Segment sizes stay as they are.
void op_splice_operands(Op *op, size_t start, size_t count, Values values);
static inline void op_set_operands(Op *op, Values values) { op_splice_operands(op, 0, op->operand_count, values); }
// Replaces a group, and updates the segment sizes.
void op_set_group(Op *op, size_t group, Values values);

// Results

static inline Value *op_result(const Op *op, size_t index) {
  assert(index < op->result_count);
  return result_address(op, index);
}
static inline Type *op_result_type(const Op *op, size_t index) { return value_type(op_result(op, index)); }
static inline Values op_results(const Op *op) { return (Values){op, op->result_count, VALUES_RESULTS}; }
Values op_result_group(const Op *op, size_t group);
bool op_is_used(const Op *op);

// Attributes

// The inherent attribute in a slot, which is its position in the signature. NULL if absent.
static inline Attr *op_attr(const Op *op, size_t slot) {
  assert(slot < op->slot_count);
  return op->slots[slot];
}
static inline Attr *op_attr_or_default(const Op *op, size_t slot) {
  return op_attr(op, slot) ? op_attr(op, slot) : op->info->attrs.items[slot].default_value;
}
static inline void op_set_attr(Op *op, size_t slot, Attr *value) {
  assert(slot < op->slot_count);
  if (UNLIKELY(op->journal)) journal_note(op->journal, (Change){SLOT_SET, (uint32_t)slot, op, .old = op->slots[slot]});
  op->slots[slot] = value;
}
static inline Attrs op_slots(const Op *op) { return (Attrs){op->slots, op->slot_count}; }
// The dictionary of the discardable attributes; NULL stands for an empty one.
static inline Attr *op_discardables(const Op *op) { return op->flags & OP_HAS_EXTRA ? op->extra->discardable : NULL; }
void op_set_discardables(Op *op, Attr *dictionary);
// By name: inherent if the op has such a slot, else discardable. Setting NULL removes.
Attr *op_attr_named(const Op *op, Str name);
void op_set_attr_named(Op *op, Attr *name, Attr *value);
void op_set_discardable(Op *op, Attr *name, Attr *value);
// Append the inherent attributes that are present, or those and the discardable ones, sorted by name.
void op_inherent_attrs(const Op *op, NamedAttrVec *attrs);
void op_all_attrs(const Op *op, NamedAttrVec *attrs);

// Regions and successors

static inline OpTail *op_tail(const Op *op) {
  return (OpTail *)((Use *)(op->slots + op->slot_count) + op->operand_room);
}
static inline size_t op_region_count(const Op *op) { return op->flags & OP_HAS_TAIL ? op_tail(op)->region_count : 0; }
static inline Region *op_region(const Op *op, size_t index) {
  assert(index < op_region_count(op));
  return &op_tail(op)->regions[index];
}
// The entry block of a region, or NULL.
static inline Block *op_body(const Op *op, size_t region) { return op_region(op, region)->first; }
#define FOR_REGIONS(region, op)                                                                                        \
  for (Region *region = op_region_count(op) ? op_region(op, 0) : NULL,                                                 \
              *region##_end = region ? region + op_region_count(op) : NULL;                                            \
       region != region##_end; region++)
static inline bool region_is_watched(const Region *region) { return region->op && region->op->journal; }
// Gives the region a block if it has none, and the last block a terminator of this kind if it has none.
void region_ensure_terminator(Region *region, const OpDef *terminator, Loc loc);

static inline size_t op_successor_count(const Op *op) {
  return op->flags & OP_HAS_TAIL ? op_tail(op)->successor_count : 0;
}
static inline Use *op_successor_uses(const Op *op) {
  return (Use *)((Op **)(op_tail(op)->regions + op_tail(op)->region_count) + 1);
}
static inline Block *op_successor(const Op *op, size_t index) {
  assert(index < op_successor_count(op));
  return op_successor_uses(op)[index].block;
}
static inline size_t use_successor_index(const Use *edge) {
  return (size_t)(edge - op_successor_uses(use_owner(edge)));
}
// NULL leaves it unset.
void op_set_successor(Op *op, size_t index, Block *block);

// Place

static inline Region *op_parent_region(const Op *op) { return op->block ? op->block->region : NULL; }
static inline Op *op_parent(const Op *op) { return op->block ? block_parent_op(op->block) : NULL; }
// The nearest op around it that is of this kind, or has one of these traits; or NULL.
Op *op_enclosing(const Op *op, const OpDef *def);
Op *op_enclosing_with(const Op *op, Traits traits);
// Whether `inner`, which may be NULL, is `op` or lies inside it.
bool op_contains(const Op *op, const Op *inner);
enum { PREFETCH_DISTANCE = 2048 };
// Ops of one size that were made in order lie in that order in memory. A loop over many of them calls this to stay
// ahead of the cache.
static inline void op_prefetch_following(const Op *op) {
  for (uintptr_t ahead = PREFETCH_DISTANCE; ahead < PREFETCH_DISTANCE + 3 * 64; ahead += 64)
    __builtin_prefetch((const void *)((uintptr_t)op + ahead));
}
static inline void op_prefetch_preceding(const Op *op) {
  op_prefetch_following((const Op *)((uintptr_t)op - 2 * PREFETCH_DISTANCE));
}
void block_renew_order(Block *block);
// Both are in one block.
static inline bool op_is_before(const Op *a, const Op *b) {
  if (UNLIKELY(a->block->order_is_stale)) block_renew_order(a->block);
  return a->order < b->order;
}
void op_detach(Op *op);
// Moves an op, attached or not, before `before` in `block`, or to its end.
void op_move(Op *op, Block *block, Op *before);
// Whether an op outside it uses one of its results, or a value or block inside it; else whether it may use one outside.
typedef enum OpTies { TIES_NONE, TIES_USES_OTHERS, TIES_IS_USED } OpTies;
OpTies op_ties(Op *op);
static inline bool op_is_used_outside(Op *op) { return op_ties(op) == TIES_IS_USED; }
