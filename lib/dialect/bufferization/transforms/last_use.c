// Frees the buffers of a block after their last uses.
//
// A view, an address or the result of an unknown op only borrows from its operands, and so keeps them alive. A value
// that may be one of several buffers, as the result of an `scf.if` is, can own instead: when a buffer dies, it is
// compared with the live values of its family, and one that turns out to be the same takes it over.
#include "dialect/arith/arith.h"
#include "dialect/bufferization/transforms/deallocation.h"
#include "dialect/bufferization/transforms/families.h"
#include "interfaces/select.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// A buffer with more relatives than this waits for the end of its block, which bounds the comparisons.
enum { MOST_RELATIVES = 8 };
#define TO_THE_END SIZE_MAX

// The whole allocation that a buffer is a view of.
static Value *build_base(Rewriter *rewriter, Value *buffer) {
  Type *type = value_type(buffer);
  if (value_op(buffer) && bufferization_has_effect(value_op(buffer), EFFECT_ALLOCATE, buffer)) return buffer;
  if (!type_has_rank(type)) {
    LOCAL_SLICE(lists, NULL);
    vec_push(&lists.offsets, mixed_index(rewriter->context, 0));
    Type *scalar = type_memref((Ints){0}, type_element(type), NULL, type_memory_space(type));
    return op_result(slice_build(rewriter, &memref_reinterpret_cast, VALUES(buffer), &lists, scalar), 0);
  }
  LOCAL_LAYOUT(layout, type);
  return layout.is_strided ? build_from(rewriter, &memref_extract_strided_metadata, buffer) : buffer;
}

void build_release(Rewriter *rewriter, const Owned *owned, Values kept, ValueVec *flags) {
  if (!owned->buffers.size) {
    FOR_VALUES(buffer, kept) vec_push(flags, arith_build_bool(rewriter, false));
    return;
  }
  LOCAL_VEC(ValueVec, operands);
  FOR_EACH(buffer, owned->buffers) vec_push(&operands, build_base(rewriter, buffer));
  vec_append(&operands, owned->flags);
  values_append(&operands, kept);
  Op *release = build(rewriter, &bufferization_dealloc, .operands = values_of(operands),
                      .segments = INTS(owned->buffers.size, owned->flags.size, kept.size));
  values_append(flags, op_results(release));
}

// A value that may own a buffer.
typedef struct Holder {
  Value *buffer;
  Value *flag; // NULL for false
  bool is_released;
  struct Holder *next_dying, *next_relative;
} Holder;

typedef struct Schedule {
  Deallocator *deallocator;
  Arena arena;
  OpVec ops;             // of the block; the position of one is its index plus one
  Map ends;              // value -> the position of its last use, or TO_THE_END
  Map flags;             // the buffers that the block owns at first -> their flags
  Map relatives;         // the head of a family -> its live holders
  Holder **dying;        // by position
  VEC(Holder *) holders; // in the order of their definitions
} Schedule;

static bool can_own_results(Deallocator *self, Op *op) { return op_is_selection(op) || returns_flags(self, op); }

static bool refers_to_buffer(const Schedule *schedule, Value *value) {
  return is_buffer(value) || map_has(&schedule->deallocator->addresses, value);
}

static size_t end_of(const Schedule *schedule, Value *value) {
  const MapEntry *entry = map_find(&schedule->ends, value);
  return entry ? entry->number : 0;
}

static void extend(Schedule *schedule, Value *value, size_t end) {
  MapEntry *entry = map_entry(&schedule->ends, value);
  entry->number = MAX(entry->number, end);
}

// The position up to which an op needs what it uses.
static size_t end_of_need(Schedule *schedule, Op *op, size_t position) {
  if (!op->next) return TO_THE_END;
  bool can_own = count_buffers(op_results(op)) && can_own_results(schedule->deallocator, op);
  FOR_VALUES(result, op_results(op)) {
    bool is_new = bufferization_has_effect(op, EFFECT_ALLOCATE, result);
    if (refers_to_buffer(schedule, result) && !is_new && !(can_own && is_buffer(result)))
      position = MAX(position, end_of(schedule, result));
  }
  return position;
}

static void find_ends(Schedule *schedule, Values live_out) {
  FOR_VALUES(buffer, live_out) extend(schedule, buffer, TO_THE_END);
  for (size_t position = schedule->ops.size; position; position--) {
    Op *top = schedule->ops.items[position - 1];
    size_t end = end_of_need(schedule, top, position);
    for (Op *op = top; op; op = walk_next(top, op)) {
      FOR_VALUES(operand, op_operands(op))
        if (refers_to_buffer(schedule, operand)) extend(schedule, operand, end);
    }
  }
}

static Holder **relatives_of(Schedule *schedule, Value *buffer) {
  return (Holder **)&map_entry(&schedule->relatives, family_head(&schedule->deallocator->families, buffer))->value;
}

static void add_holder(Schedule *schedule, Value *buffer, size_t position) {
  Holder *holder = ARENA_NEW(&schedule->arena, Holder, 1);
  Holder **relatives = relatives_of(schedule, buffer);
  *holder = (Holder){buffer, map_get(&schedule->flags, buffer), .next_relative = *relatives};
  *relatives = holder;
  vec_push(&schedule->holders, holder);
  size_t end = MAX(position, end_of(schedule, buffer));
  if (end == TO_THE_END) return;
  holder->next_dying = schedule->dying[end];
  schedule->dying[end] = holder;
}

// Lists the other live holders of its family, and takes it out of that. Fails if they are too many.
static bool leave_family(Schedule *schedule, Holder *holder, Holder **others, size_t *count) {
  Holder **own_link = NULL;
  for (Holder **link = relatives_of(schedule, holder->buffer); *link; link = &(*link)->next_relative) {
    if (*link == holder)
      own_link = link;
    else if (*count == MOST_RELATIVES)
      return false;
    else
      others[(*count)++] = *link;
  }
  *own_link = holder->next_relative;
  return true;
}

static void release(Schedule *schedule, Rewriter *rewriter, Holder *holder) {
  Holder *others[MOST_RELATIVES];
  size_t count = 0;
  holder->is_released = leave_family(schedule, holder, others, &count);
  if (!holder->is_released || !holder->flag) return;
  LOCAL_VEC(ValueVec, kept);
  LOCAL_VEC(ValueVec, flags);
  for (size_t i = 0; i < count; i++) vec_push(&kept, others[i]->buffer);
  Owned one = {.buffers = {.items = &holder->buffer, .size = 1}, .flags = {.items = &holder->flag, .size = 1}};
  build_release(rewriter, &one, values_of(kept), &flags);
  FOR_EACH(flag, flags) {
    Value **earlier = &others[flag_index]->flag;
    *earlier = *earlier ? build_from(rewriter, &arith_ori, *earlier, flag) : flag;
  }
}

static void release_dying(Schedule *schedule, size_t position) {
  Op *next = schedule->ops.items[position];
  Rewriter rewriter = rewriter_before(next);
  Loc loc = op_loc(position ? schedule->ops.items[position - 1] : next);
  for (Holder *holder = schedule->dying[position]; holder; holder = holder->next_dying)
    release(schedule, WITH_LOC(&rewriter, loc), holder);
}

static void add_result_holders(Schedule *schedule, size_t position) {
  Op *op = schedule->ops.items[position - 1];
  bool can_own = count_buffers(op_results(op)) && can_own_results(schedule->deallocator, op);
  FOR_VALUES(result, op_results(op))
    if (is_buffer(result) && (can_own || map_has(&schedule->flags, result))) add_holder(schedule, result, position);
}

static void schedule_free(Schedule *schedule) {
  arena_free(&schedule->arena);
  vec_free(&schedule->ops);
  vec_free(&schedule->holders);
  map_free(&schedule->ends);
  map_free(&schedule->flags);
  map_free(&schedule->relatives);
}

void release_at_last_use(Deallocator *self, Block *block, Values live_out, Owned *owned) {
  if (!owned->buffers.size) return;
  CLEANUP(schedule_free) Schedule schedule = {.deallocator = self};
  FOR_OPS(op, block) vec_push(&schedule.ops, op);
  schedule.dying = ARENA_NEW(&schedule.arena, Holder *, schedule.ops.size);
  find_ends(&schedule, live_out);
  FOR_EACH(buffer, owned->buffers) map_put(&schedule.flags, buffer, owned->flags.items[buffer_index]);
  FOR_EACH(buffer, owned->buffers)
    if (value_is_argument(buffer) || value_block(buffer) != block) add_holder(&schedule, buffer, 0);
  for (size_t position = 0; position < schedule.ops.size; position++) {
    if (position) add_result_holders(&schedule, position);
    release_dying(&schedule, position);
  }
  owned->buffers.size = 0;
  owned->flags.size = 0;
  FOR_EACH(holder, schedule.holders) {
    if (holder->is_released || !holder->flag) continue;
    vec_push(&owned->buffers, holder->buffer);
    vec_push(&owned->flags, holder->flag);
  }
}
