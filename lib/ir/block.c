// Blocks and regions, and the place of ops in them.
#include "ir/op.h"

#include "ir/context/weak.h"
#include "support/map.h"

static Argument *seats_of(Block *block) { return (Argument *)(block + 1); }
static Value **seated_pointers(Block *block) { return (Value **)(seats_of(block) + block->seat_count); }

Block *block_create_for(size_t arg_count) {
  enum { MOST_SEATS = 15 };
  uint8_t seats = (uint8_t)(arg_count <= MOST_SEATS ? arg_count : 0);
  Block *block = mem_alloc(sizeof *block + seats * (sizeof(Argument) + sizeof(Value *)));
  *block = (Block){.seat_count = seats, .holders = 1};
  block->args = seated_pointers(block);
  return block;
}

Block *block_create(void) { return block_create_for(0); }

// What few blocks need.
typedef struct BlockExtra {
  WeakCell *weak;
  size_t room;
  Value *args[];
} BlockExtra;

static BlockExtra *extra_of(Block *block) {
  return block->args == seated_pointers(block) ? NULL : (BlockExtra *)block->args - 1;
}

static BlockExtra *grow_extra(Block *block) {
  BlockExtra *old = extra_of(block);
  size_t room = 2 * block->arg_count + 3;
  BlockExtra *extra = mem_alloc(sizeof *extra + room * sizeof(Value *));
  *extra = (BlockExtra){old ? old->weak : NULL, room};
  mem_copy((void *)extra->args, (void *)block->args, block->arg_count * sizeof(Value *));
  free(old);
  block->args = extra->args;
  return extra;
}

WeakCell **block_weak_cell(Block *block) { return &(extra_of(block) ? extra_of(block) : grow_extra(block))->weak; }

static void release_allocation(Block *block) {
  if (!--block->holders) free(block);
}

void block_free(Block *block) {
  block_erase_args(block, 0, block->arg_count);
  while (block->first_use) use_drop(block->first_use);
  BlockExtra *extra = extra_of(block);
  if (extra) {
    weak_expire_cell(extra->weak);
    free(extra);
  }
  release_allocation(block);
}

void block_detach(Block *block) {
  Region *region = block->region;
  if (!region) return;
  if (UNLIKELY(region_is_watched(region)))
    journal_note(region->op->journal, (Change){BLOCK_LEFT, 0, block, .old = block->next, .place = region});
  *(block->prev ? &block->prev->next : &region->first) = block->next;
  *(block->next ? &block->next->prev : &region->last) = block->prev;
  block->prev = block->next = NULL;
  block->region = NULL;
}

void block_erase(Block *block) {
  if (UNLIKELY(block->journal)) {
    journal_destroy_block(block);
    return;
  }
  Region holder = {0};
  block_detach(block);
  region_insert(&holder, NULL, block);
  region_clear(&holder);
}

Op *block_terminator(const Block *block) { return op_has(block->last, TERMINATOR) ? block->last : NULL; }

Block *block_single_predecessor(const Block *block) {
  return block->first_use && !use_next(block->first_use) ? use_owner(block->first_use)->block : NULL;
}

Block *block_unique_predecessor(const Block *block) {
  FOR_USES(edge, block) {
    if (use_owner(edge)->block != use_owner(block->first_use)->block) return NULL;
  }
  return block->first_use ? use_owner(block->first_use)->block : NULL;
}

size_t block_successor_count(const Block *block) { return block->last ? op_successor_count(block->last) : 0; }
Block *block_successor(const Block *block, size_t index) { return op_successor(block->last, index); }

static void renumber_args(Block *block, size_t from) {
  for (size_t i = from; i < block->arg_count; i++) value_as_argument(block->args[i])->index = (uint32_t)i;
}

static void make_room_for_arg(Block *block) {
  if (block->arg_count == (extra_of(block) ? extra_of(block)->room : block->seat_count)) grow_extra(block);
}

void block_put_arg(Block *block, size_t index, Value *argument) {
  make_room_for_arg(block);
  value_as_argument(argument)->owner = block;
  for (size_t i = block->arg_count++; i > index; i--) block->args[i] = block->args[i - 1];
  block->args[index] = argument;
  renumber_args(block, index);
}

static void remove_args(Block *block, size_t start, size_t count) {
  for (size_t i = start + count; i < block->arg_count; i++) block->args[i - count] = block->args[i];
  block->arg_count -= (uint32_t)count;
  renumber_args(block, start);
}

Value *block_take_arg(Block *block, size_t index) {
  Value *argument = block_arg(block, index);
  remove_args(block, index, 1);
  return argument;
}

void block_move_args(Block *from, size_t start, Block *to) {
  if (from->journal) journal_note(from->journal, (Change){ARGUMENTS_MOVED, from->arg_count - start, from, .place = to});
  FOR_VALUES(argument, values_skip(block_args(from), start)) block_put_arg(to, to->arg_count, argument);
  from->arg_count = (uint32_t)start;
}

Value *block_insert_arg(Block *block, size_t index, Type *type, Loc loc) {
  unsigned seat = block->seats_given < block->seat_count ? ++block->seats_given : 0;
  block->holders += seat != 0;
  Argument *argument = seat ? &seats_of(block)[seat - 1] : mem_alloc(sizeof *argument);
  *argument = (Argument){{NULL, (uintptr_t)type | PLACE_ARGUMENT}, .seat = seat};
  argument_set_loc(&argument->value, loc);
  block_put_arg(block, index, &argument->value);
  if (UNLIKELY(block->journal))
    journal_note(block->journal, (Change){ARGUMENT_ADDED, (uint32_t)index, .subject = block});
  return &argument->value;
}

void argument_free(Value *argument) {
  while (argument->first_use) use_drop(argument->first_use);
  if (value_as_argument(argument)->has_weak_cell) weak_expire(value_context(argument), argument);
  Argument *memory = value_as_argument(argument);
  if (memory->seat)
    release_allocation((Block *)(memory - (memory->seat - 1)) - 1);
  else
    free(memory);
}

static void destroy_arg(Block *block, size_t index) {
  (block->journal ? journal_destroy_argument : argument_free)(block_arg(block, index));
}

// These go backward, so that a journal has the index of each at its time.
void block_erase_args(Block *block, size_t start, size_t count) {
  for (size_t i = start + count; i-- > start;) destroy_arg(block, i);
  remove_args(block, start, count);
}

void block_erase_args_if(Block *block, const bool *erased) {
  for (size_t i = block->arg_count; i-- > 0;)
    if (erased[i]) destroy_arg(block, i);
  uint32_t kept = 0;
  for (size_t i = 0; i < block->arg_count; i++)
    if (!erased[i]) block->args[kept++] = block->args[i];
  block->arg_count = kept;
  renumber_args(block, 0);
}

// The gap between the orders of neighbours, which lets a few ops be inserted before all must be renumbered.
enum { ORDER_STEP = 8 };

void block_renew_order(Block *block) {
  uint32_t order = 0;
  FOR_OPS(op, block) op->order = order += order < 1 << 24 ? ORDER_STEP : 1;
  block->order_is_stale = false;
}

void block_insert(Block *block, Op *before, Op *op) {
  Op *after = before ? before->prev : block->last;
  op->block = block;
  op->prev = after;
  op->next = before;
  *(after ? &after->next : &block->first) = op;
  *(before ? &before->prev : &block->last) = op;
  uint32_t low = after ? after->order : 0;
  op->order = before ? low + ((uint32_t)before->order - low) / 2 : low + ORDER_STEP;
  if (op->order <= low) block->order_is_stale = true;
  if (UNLIKELY(block->journal)) journal_note_op_arrival(op);
}

void op_detach(Op *op) {
  Block *block = op->block;
  if (!block) return;
  if (UNLIKELY(block->journal)) journal_note(block->journal, (Change){OP_LEFT, 0, op, .old = op->next, .place = block});
  *(op->prev ? &op->prev->next : &block->first) = op->next;
  *(op->next ? &op->next->prev : &block->last) = op->prev;
  op->prev = op->next = NULL;
  op->block = NULL;
}

void op_move(Op *op, Block *block, Op *before) {
  if (op == before) return;
  op_detach(op);
  block_insert(block, before, op);
}

Block *block_split(Block *block, Op *first) {
  Block *rest = block_create();
  if (block->region) region_insert(block->region, block->next, rest);
  for (Op *op = first, *next; op; op = next) {
    next = op->next;
    op_move(op, rest, NULL);
  }
  return rest;
}

static bool has_fewer_before(const Block *block, const Op *op) {
  const Op *early = block->first;
  for (const Op *late = op; late && early != op; late = late->next) early = early->next;
  return early == op;
}

void block_move_edges(Block *from, Block *to) {
  if (from->journal) journal_note(from->journal, (Change){EDGES_MOVED, 0, from, .place = to});
  while (to->first_use && from->first_use) {
    Use *edge = from->first_use;
    use_drop(edge);
    edge->block = to;
    use_link(edge, &to->first_use);
  }
  if (!from->first_use) return;
  SWAP(from->first_use, to->first_use);
  FOR_USES(edge, to) edge->block = to;
  set_marked_address(&to->first_use->marked_link, (void *)&to->first_use);
}

Block *block_split_quickly(Block **block, Op *first) {
  Block *rest = *block;
  if (!first || !rest->region || !has_fewer_before(rest, first)) return block_split(rest, first);
  *block = block_create();
  region_insert(rest->region, rest, *block);
  block_move_args(rest, 0, *block);
  block_move_edges(rest, *block);
  while (rest->first != first) op_move(rest->first, *block, NULL);
  return rest;
}

Op *block_ancestor_of(const Block *block, Op *op) {
  while (op && op->block != block) op = op_parent(op);
  return op;
}

Op *op_enclosing(const Op *op, const OpDef *def) {
  Op *parent = op_parent(op);
  while (parent && !op_is(parent, def)) parent = op_parent(parent);
  return parent;
}

Op *op_enclosing_with(const Op *op, Traits traits) {
  Op *parent = op_parent(op);
  while (parent && !op_has(parent, traits)) parent = op_parent(parent);
  return parent;
}

bool op_contains(const Op *op, const Op *inner) {
  while (inner && inner != op) inner = op_parent(inner);
  return inner != NULL;
}

Region *region_create(void) { return NEW(Region); }

void region_destroy(Region *region) {
  region_clear(region);
  free(region);
}

void region_insert(Region *region, Block *before, Block *block) {
  Block *after = before ? before->prev : region->last;
  block->region = region;
  block->prev = after;
  block->next = before;
  *(after ? &after->next : &region->first) = block;
  *(before ? &before->prev : &region->last) = block;
  if (UNLIKELY(region_is_watched(region))) journal_note_block_arrival(block);
}

Block *region_add_block(Region *region, Types types, Loc loc) {
  Block *block = block_create_for(types.size);
  FOR_EACH(type, types) block_add_arg(block, type, loc);
  region_insert(region, NULL, block);
  return block;
}

void region_splice(Region *region, Block *before, Region *from) {
  if (region == from) return;
  FOR_BLOCKS_SAFE(block, from) {
    block_detach(block);
    region_insert(region, before, block);
  }
}

void region_ensure_terminator(Region *region, const OpDef *terminator, Loc loc) {
  Block *block = region->last ? region->last : region_add_block(region, (Types){0}, loc);
  if (block_terminator(block)) return;
  const OpInfo *info = op_info_of(loc_context(loc), terminator);
  Op *op = op_create_complete((OpState){info, .loc = loc});
  FOR_REGIONS(body, op) region_add_block(body, (Types){0}, loc);
  block_append(block, op);
}

Region *region_parent(const Region *region) { return region->op ? op_parent_region(region->op) : NULL; }
size_t region_index(const Region *region) { return (size_t)(region - op_region(region->op, 0)); }

bool region_contains(const Region *region, const Region *inner) {
  while (inner && inner != region) inner = region_parent(inner);
  return inner != NULL;
}

bool region_has_dominance(const Region *region) {
  return region->first != region->last || !op_may_have(region->op, GRAPH_REGIONS);
}

void region_post_order(const Region *region, BlockVec *blocks) {
  typedef struct Visit {
    Block *block;
    size_t next_successor;
  } Visit;
  LOCAL_VEC(VEC(Visit), path);
  LOCAL_MAP(seen);
  if (!region->first) return;
  vec_push(&path, (Visit){region->first, 0});
  while (path.size) {
    Visit *visit = &vec_last(&path);
    if (visit->next_successor == block_successor_count(visit->block)) {
      vec_push(blocks, vec_pop(&path).block);
      continue;
    }
    Block *next = block_successor(visit->block, visit->next_successor++);
    if (next && next->region == region && next->prev && map_add(&seen, next)) vec_push(&path, (Visit){next, 0});
  }
}

static bool precedes_users(const Op *op) {
  FOR_VALUES(result, op_results(op)) {
    FOR_USES(use, result) {
      Op *user = block_ancestor_of(op->block, use_owner(use));
      if (user && !op_is_before(op, user)) return false;
    }
  }
  return true;
}

// The only block of an unregistered op may lack a terminator, and use values before it defines them.
static bool can_be_split(const Block *block) {
  FOR_OPS(op, block)
    if (!precedes_users(op)) return false;
  return op_may_have(block->last, TERMINATOR);
}

bool region_takes_many_blocks(const Region *region) {
  if (!region->op) return true;
  if (op_has(region->op, UNREGISTERED)) return !region_has_one_block(region) || can_be_split(region->first);
  const OpInfo *info = region->op->info;
  if (info->def->terminator || !region_has_dominance(region)) return false;
  return info->regions.items[MIN(region_index(region), info->regions.size - 1)].max_blocks > 1;
}
