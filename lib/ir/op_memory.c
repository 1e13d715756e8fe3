// The memory of ops: allocating them, growing their operands, and freeing them.
#include "ir/op_memory.h"

#include "ir/context/context.h"
#include "ir/context/weak.h"

#include <sched.h>

// Slabs that several threads share

enum { CACHE_BATCH = 32 };

static _Thread_local OpCache *own_cache;

static void lock_slabs(Context *context) {
  while (atomic_flag_test_and_set_explicit(&context->slabs_busy, memory_order_acquire)) sched_yield();
}

static void unlock_slabs(Context *context) { atomic_flag_clear_explicit(&context->slabs_busy, memory_order_release); }

static void cache_flush(OpCache *cache, size_t size) {
  lock_slabs(cache->context);
  for (uint8_t *count = &cache->counts[size / 8]; *count; --*count) {
    void **memory = cache->first[size / 8];
    cache->first[size / 8] = *memory;
    slab_free(&cache->context->slabs, (void *)memory, size);
  }
  unlock_slabs(cache->context);
}

// The blocks keep the order of their addresses.
static void cache_fill(OpCache *cache, size_t size) {
  void **link = &cache->first[size / 8];
  lock_slabs(cache->context);
  for (size_t i = 0; i < CACHE_BATCH; i++) link = *link = slab_alloc(&cache->context->slabs, size);
  unlock_slabs(cache->context);
  cache->counts[size / 8] = CACHE_BATCH;
}

void op_cache_begin(OpCache *cache, Context *context) {
  if (!context->threaded) return;
  *cache = (OpCache){.context = context, .outer = own_cache};
  own_cache = cache;
}

void op_cache_end(OpCache *cache) {
  if (own_cache != cache) return;
  own_cache = cache->outer;
  for (size_t i = 0; i < SLAB_SIZES; i++)
    if (cache->counts[i]) cache_flush(cache, 8 * i);
}

static OpCache *cache_for(const Context *context, size_t size) {
  OpCache *cache = own_cache;
  return size <= SLAB_LARGEST && cache && cache->context == context ? cache : NULL;
}

NOINLINE static void *allocate_shared(Context *context, size_t size) {
  OpCache *cache = cache_for(context, size);
  void **memory;
  if (cache) {
    if (!cache->counts[size / 8]) cache_fill(cache, size);
    cache->counts[size / 8]--;
    memory = cache->first[size / 8];
    cache->first[size / 8] = *memory;
  } else {
    lock_slabs(context);
    memory = slab_alloc(&context->slabs, size);
    unlock_slabs(context);
  }
  return (void *)memory;
}

NOINLINE static void free_shared(Context *context, void *memory, size_t size) {
  OpCache *cache = cache_for(context, size);
  if (cache) {
    *(void **)memory = cache->first[size / 8];
    cache->first[size / 8] = memory;
    if (++cache->counts[size / 8] > 4 * CACHE_BATCH) cache_flush(cache, size);
  } else {
    lock_slabs(context);
    slab_free(&context->slabs, memory, size);
    unlock_slabs(context);
  }
}

static inline void *allocate(Context *context, size_t size) {
  return context->threaded ? allocate_shared(context, size) : slab_alloc(&context->slabs, size);
}

static inline void deallocate(Context *context, void *memory, size_t size) {
  if (context->threaded)
    free_shared(context, memory, size);
  else
    slab_free(&context->slabs, memory, size);
}

// Runs of uses

// The way to the owner takes a step for each bit that is set in the index.
static unsigned distant_mark(size_t index) {
  return index ? MIN(MARK_BACK + (unsigned)__builtin_ctzll(index), MARK_INSIDE - 1) : MARK_FIRST;
}

static inline unsigned inside_mark(size_t slot_count, size_t index) {
  size_t mark = MARK_INSIDE + slot_count + index * (sizeof(Use) / sizeof(Attr *));
  return LIKELY(mark < MARK_END) ? (unsigned)mark : distant_mark(index);
}

Op *use_distant_owner(const Use *use) {
  for (unsigned mark = use_mark(use); mark != MARK_FIRST; mark = use_mark(use)) {
    if (mark >= MARK_INSIDE) return use_owner(use);
    use -= (size_t)1 << (mark - MARK_BACK);
  }
  return ((Op *const *)use)[-1];
}

// There is a word before `uses`.
static void init_distant_uses(Op *op, Use *uses, size_t count) {
  ((Op **)uses)[-1] = op;
  for (size_t i = 0; i < count; i++) use_prepare(&uses[i], distant_mark(i));
}

// Moves a use in memory, keeping its place in its list.
static void relocate(Use *to, Use *from) {
  to->value = from->value;
  if (!to->value) return;
  Use *next = use_next(from);
  uintptr_t *link = marked_address(from->marked_link);
  set_marked_address(&to->marked_next, next);
  set_marked_address(&to->marked_link, link);
  set_marked_address(link, to);
  if (next) set_marked_address(&next->marked_link, &to->marked_next);
}

// Ops

static inline size_t allocation_size(size_t slot_count, OpShape shape) {
  size_t size = results_size(shape.results) + sizeof(Op) + slot_count * sizeof(Attr *) + shape.operands * sizeof(Use);
  if (shape.regions || shape.successors) size += sizeof(OpTail) + shape.regions * sizeof(Region);
  return shape.successors ? size + sizeof(Op *) + shape.successors * sizeof(Use) : size;
}

static OpExtra *ensure_extra(Op *op) {
  if (op->flags & OP_HAS_EXTRA) return op->extra;
  OpExtra *extra = allocate(op_context(op), sizeof *extra);
  *extra = (OpExtra){.loc_attr = op->own_loc_attr, .uses = op_uses(op)};
  op->flags |= OP_HAS_EXTRA;
  op->extra = extra;
  return op->extra;
}

void op_set_discardables(Op *op, Attr *dictionary) {
  if (dictionary == op_discardables(op)) return;
  if (op->journal) journal_note(op->journal, (Change){DISCARDABLES_SET, 0, op, .old = op_discardables(op)});
  ensure_extra(op)->discardable = dictionary;
}

void op_set_loc(Op *op, Loc loc) {
  if (op->journal) journal_note(op->journal, (Change){OP_LOC_SET, 0, op, .old_loc = op_loc(op)});
  loc = loc_packable(loc);
  *(op->flags & OP_HAS_EXTRA ? &op->extra->loc_attr : &op->own_loc_attr) = loc.attr;
  op->line = loc.line;
  op->column = loc.column;
}

NOINLINE static void init_tail(Op *op, uint32_t regions, uint32_t successors) {
  *op_tail(op) = (OpTail){regions, successors};
  for (size_t i = 0; i < regions; i++) *op_region(op, i) = (Region){.op = op};
  if (successors) init_distant_uses(op, op_successor_uses(op), successors);
}

// Operands that do not fit in their op.
typedef struct Spill {
  size_t room;
  Op *owner;
  Use uses[];
} Spill;

static Spill *spill_of(const Op *op) {
  bool is_inside = op_uses(op) == (Use *)(op->slots + op->slot_count);
  return is_inside ? NULL : (Spill *)op_uses(op) - 1;
}

static void make_room(Op *op, size_t count) {
  Spill *old = spill_of(op);
  size_t room = old ? old->room : op->operand_room;
  if (count <= room) return;
  room = MAX(count, 2 * room);
  Spill *spill = mem_alloc(sizeof *spill + room * sizeof(Use));
  spill->room = room;
  init_distant_uses(op, spill->uses, room);
  for (size_t i = 0; i < op->operand_count; i++) relocate(&spill->uses[i], &op_uses(op)[i]);
  free(old);
  ensure_extra(op)->uses = spill->uses;
}

// The header is written whole: to read it back in parts, the processor would first wait for its memory.
static ALWAYS_INLINE Op *allocate_inside(const OpInfo *info, Loc loc, size_t slot_count, OpShape shape) {
  char *memory = allocate(info->context, allocation_size(slot_count, shape));
  Op *op = (Op *)(memory + results_size(shape.results));
  *op = (Op){.info = info,
             .own_loc_attr = loc.attr,
             .line = loc.line,
             .column = loc.column,
             .operand_room = (uint32_t)shape.operands,
             .flags = shape.regions || shape.successors ? OP_HAS_TAIL : 0,
             .operand_count = (uint32_t)shape.operands,
             .slot_count = (uint8_t)slot_count,
             .result_count = (uint32_t)shape.results};
  Use *uses = (Use *)(op->slots + slot_count);
  for (size_t i = 0; i < shape.operands; i++) use_prepare(&uses[i], inside_mark(slot_count, i));
  if (shape.regions || shape.successors) init_tail(op, shape.regions, shape.successors);
  return op;
}

NOINLINE static Op *allocate_spilled(const OpInfo *info, Loc loc, size_t slot_count, OpShape shape) {
  Op *op = allocate_inside(info, loc, slot_count, (OpShape){0, shape.results, shape.regions, shape.successors});
  make_room(op, shape.operands);
  op->operand_count = shape.operands;
  return op;
}

Op *op_allocate(const OpInfo *info, Loc loc, OpShape shape) {
  enum { LARGEST_ROOM = 15 };
  size_t slot_count = info->traits & UNREGISTERED ? 1 : info->attrs.size;
  bool spills = shape.operands > LARGEST_ROOM || MARK_INSIDE + slot_count >= MARK_END;
  loc = loc_packable(loc);
  return UNLIKELY(spills) ? allocate_spilled(info, loc, slot_count, shape)
                          : allocate_inside(info, loc, slot_count, shape);
}

// Gives the run of `count` operands at `start` the size `size`. Those that stay keep their values.
static void resize_run(Op *op, size_t start, size_t count, size_t size) {
  size_t following = op->operand_count - start - count;
  make_room(op, start + size + following);
  Use *run = op_uses(op) + start;
  for (size_t i = size; i < count; i++) use_drop(&run[i]);
  for (size_t i = 0; size < count && i < following; i++) relocate(&run[size + i], &run[count + i]);
  for (size_t i = following; size > count && i--;) relocate(&run[size + i], &run[count + i]);
  for (size_t i = count; i < size; i++) run[i].value = NULL;
  op->operand_count = (uint32_t)(start + size + following);
}

void op_splice_operands(Op *op, size_t start, size_t count, Values values) {
  LOCAL_VEC(ValueVec, copy);
  values_append(&copy, values);
  if (op->journal) journal_note_operands(op);
  resize_run(op, start, count, copy.size);
  FOR_EACH(each, copy) {
    use_drop(&op_uses(op)[start + each_index]);
    if (each) use_init(&op_uses(op)[start + each_index], each);
  }
}

static ALWAYS_INLINE void free_memory(Op *op) {
  Context *context = op_context(op);
  OpShape shape = {op->operand_room, op->result_count, op_region_count(op), op_successor_count(op)};
  size_t size = allocation_size(op->slot_count, shape);
  if (UNLIKELY(op->flags & OP_HAS_EXTRA)) {
    free(spill_of(op));
    deallocate(context, op->extra, sizeof *op->extra);
  }
  deallocate(context, (char *)op - results_size(op->result_count), size);
}

static void drop_all(Use **list) {
  while (*list) use_drop(*list);
}

static void untie(Op *op) {
  Use *uses = op_uses(op);
  for (size_t i = op->operand_count; i--;) use_drop(&uses[i]);
  for (size_t i = op->result_count; i--;) drop_all(&op_result(op, i)->first_use);
  for (size_t i = op_successor_count(op); i--;) use_drop(&op_successor_uses(op)[i]);
}

// Frees an op whose regions are empty. IR that has no ties goes as a whole, so its lists of uses need no care.
static inline void destroy(Op *op, bool has_ties) {
  if (has_ties) untie(op);
  if (op_is(op, &builtin_module)) context_set_external_resources(op, NULL);
  weak_expire(op_context(op), op);
  if (op->flags & OP_WORKLISTS)
    op->flags |= OP_ERASED;
  else
    free_memory(op);
}

bool op_release(Op *op, unsigned worklist) {
  op->flags &= (uint8_t)~worklist;
  if (LIKELY(!(op->flags & OP_ERASED))) return true;
  if (!(op->flags & OP_WORKLISTS)) free_memory(op);
  return false;
}

static void destroy_last_block(Region *region, bool has_ties) {
  Block *block = region->last;
  if (!has_ties) {
    FOR_VALUES(argument, block_args(block)) argument->first_use = NULL;
    block->first_use = NULL;
  }
  region->last = block->prev;
  block_free(block);
}

static void destroy_last_op(Block *block, bool has_ties) {
  Op *op = block->last;
  op_prefetch_preceding(op);
  block->last = op->prev;
  destroy(op, has_ties);
}

// Hands the last block of a region, or the last op of that, to the journal that watches it.
COLD static void give_last_to_journal(Region *region) {
  Block *block = region->last;
  if (block->journal) {
    region->last = block->prev;
    block->prev = block->next = NULL;
    block->region = NULL;
    journal_destroy_block(block);
    return;
  }
  Op *op = block->last;
  block->last = op->prev;
  op->prev = op->next = NULL;
  op->block = NULL;
  journal_destroy_op(op);
}

// Works backward and from the inside out, so that most values are unused when their turn comes. Only the `last` links
// are kept up to date on the way.
static void clear(Region *top, bool has_ties) {
  for (Region *region = top; region != top || region->last;) {
    Op *op = region->last ? region->last->last : NULL;
    if (UNLIKELY(region->last && (region->last->journal || (op && op->journal)))) {
      give_last_to_journal(region);
    } else if (op && op_region_count(op)) {
      region = op_region(op, op_region_count(op) - 1);
    } else if (op) {
      destroy_last_op(region->last, has_ties);
    } else if (region->last) {
      destroy_last_block(region, has_ties);
    } else if (region_index(region)) {
      region--;
    } else {
      region = region_parent(region);
      destroy_last_op(region->last, has_ties);
    }
  }
  top->first = NULL;
}

void region_clear(Region *region) {
  while (region_is_watched(region) && region->last) block_erase(region->last);
  clear(region, true);
}

static void erase(Op *op, bool has_ties) {
  if (UNLIKELY(op->journal)) {
    journal_destroy_op(op);
    return;
  }
  op_detach(op);
  FOR_REGIONS(region, op) clear(region, has_ties);
  destroy(op, has_ties);
}

void op_erase(Op *op) { erase(op, true); }

bool op_erase_if_unused(Op *op) {
  OpTies ties = op_ties(op);
  if (ties != TIES_IS_USED) erase(op, ties != TIES_NONE || journal_is_any_open());
  return ties != TIES_IS_USED;
}
