// Cloning. A region's blocks and ops are all made before any of them gets its operands, so that uses may come first.
#include "ir/clone.h"

#include "ir/op_memory.h"

// The op of a region that is being completed, with its clone.
typedef struct Frame {
  Op *source, *clone;
  size_t next_region; // of `source`
} Frame;

typedef struct Cloner {
  Mapping *outer; // the caller's, or one for what the root's regions define directly
  // Without a caller's mapping, what is defined deeper goes here, and is forgotten after each op directly in the root.
  // That keeps the map small enough for the cache, however large a module is.
  Mapping *inner;
  bool records_ops;
} Cloner;

void mapping_put_values(Mapping *mapping, Values from, Values to) {
  FOR_VALUES(each, from) map_put(mapping, each, values_at(to, each_index));
}

static inline void *lookup(const Cloner *cloner, void *key) {
  void *mapped = map_get(cloner->inner, key);
  if (!mapped && cloner->outer != cloner->inner) mapped = map_get(cloner->outer, key);
  return mapped ? mapped : key;
}

// A copy without operands or blocks.
static ALWAYS_INLINE Op *clone_shell(const Cloner *cloner, Op *op, Mapping *record) {
  OpShape shape = {op->operand_count, op->result_count, op_region_count(op), op_successor_count(op)};
  op_prefetch_following(op);
  Op *clone = op_allocate(op->info, op_loc(op), shape);
  if (op_discardables(op)) op_set_discardables(clone, op_discardables(op));
  for (size_t slot = 0; slot < op->slot_count; slot++) clone->slots[slot] = op->slots[slot];
  for (size_t i = 0; i < shape.successors; i++)
    if (op_successor(op, i)) op_set_successor(clone, i, lookup(cloner, op_successor(op, i)));
  for (size_t i = 0; i < shape.results; i++) {
    op_init_result(clone, i, op_result_type(op, i));
    if (record) map_put(record, op_result(op, i), op_result(clone, i));
  }
  if (record && cloner->records_ops) map_put(record, op, clone);
  return clone;
}

static void clone_operands(const Cloner *cloner, Op *op, Op *clone) {
  Use *from = op_uses(op), *to = op_uses(clone);
  for (size_t i = 0; i < op->operand_count; i++)
    if (from[i].value) use_init(&to[i], lookup(cloner, from[i].value));
}

// Appends copies of the blocks, with shells of their ops, to the empty region `into`.
static void clone_shells(const Cloner *cloner, Region *from, Region *into, Mapping *record) {
  FOR_BLOCKS(block, from) {
    Block *clone = block_create_for(block->arg_count);
    region_insert(into, NULL, clone);
    if (cloner->records_ops || block->first_use) map_put(record, block, clone);
    FOR_VALUES(argument, block_args(block)) {
      MapEntry *entry = map_entry(record, argument);
      if (!entry->value) entry->value = block_add_arg(clone, value_type(argument), value_loc(argument));
    }
  }
  for (Block *block = from->first, *clone = into->first; block; block = block->next, clone = clone->next)
    FOR_OPS(op, block) block_append(clone, clone_shell(cloner, op, record));
}

static Op *first_op_from(Block *block) {
  while (block && !block->first) block = block->next;
  return block ? block->first : NULL;
}

static Op *next_in_region(Op *op) { return op->next ? op->next : first_op_from(op->block->next); }

static Frame begin_region(const Cloner *cloner, Region *from, Region *into, Mapping *record) {
  clone_shells(cloner, from, into, record);
  return (Frame){.source = first_op_from(from->first), .clone = first_op_from(into->first)};
}

static void clone_body(const Cloner *cloner, Region *from, Region *into) {
  LOCAL_VEC(VEC(Frame), outer);
  for (Frame at = begin_region(cloner, from, into, cloner->outer); at.source || outer.size;) {
    if (!at.source) at = vec_pop(&outer);
    if (!at.next_region) clone_operands(cloner, at.source, at.clone);
    if (at.next_region < op_region_count(at.source)) {
      size_t index = at.next_region++;
      vec_push(&outer, at);
      at = begin_region(cloner, op_region(at.source, index), op_region(at.clone, index), cloner->inner);
      continue;
    }
    if (at.next_region && !outer.size && cloner->inner != cloner->outer) map_clear(cloner->inner);
    at = (Frame){.source = next_in_region(at.source), .clone = next_in_region(at.clone)};
  }
}

static Op *clone_op(Op *op, Mapping *mapping, bool with_regions) {
  LOCAL_MAP(outer);
  LOCAL_MAP(inner);
  Cloner cloner = {mapping ? mapping : &outer, mapping ? mapping : &inner, mapping != NULL};
  Op *clone = clone_shell(&cloner, op, NULL);
  clone_operands(&cloner, op, clone);
  if (mapping) map_put(mapping, op, clone);
  if (mapping || op_region_count(op)) mapping_put_values(cloner.outer, op_results(op), op_results(clone));
  for (size_t i = 0; with_regions && i < op_region_count(op); i++)
    clone_body(&cloner, op_region(op, i), op_region(clone, i));
  return clone;
}

Op *op_clone(Op *op, Mapping *mapping) { return clone_op(op, mapping, true); }
Op *op_clone_without_regions(Op *op, Mapping *mapping) { return clone_op(op, mapping, false); }

// The copy is made aside, since `into` may be `from` or lie inside it.
void region_clone(Region *from, Region *into, Block *before, Mapping *mapping) {
  LOCAL_MAP(outer);
  LOCAL_MAP(inner);
  Region copy = {0};
  clone_body(&(Cloner){mapping ? mapping : &outer, mapping ? mapping : &inner, mapping != NULL}, from, &copy);
  region_splice(into, before, &copy);
}
