// Finds and changes the operands that a branch passes to each successor.
#include "dialect/common/branch.h"
#include "ir/context/context.h"

enum { FEW_SEGMENTS = 64 };

static void release_starts(void *starts) {
  map_free(starts);
  free(starts);
}

// The context's map from an array of segment sizes to where each segment starts. The context is locked.
static Map *known_starts(Context *context) {
  FOR_EACH(possession, context->possessions)
    if (possession.release == release_starts) return possession.object;
  Map *starts = NEW(Map);
  vec_push(&context->possessions, (Possession){starts, release_starts});
  return starts;
}

// Where each segment starts. That is worked out once for an array, and lives as long as it does.
static const uint32_t *segment_starts(Attr *sizes) {
  Context *context = sizes->context;
  context_lock(context);
  MapEntry *entry = map_entry(known_starts(context), sizes);
  uint32_t *starts = entry->value;
  if (!starts) {
    starts = ARENA_NEW(&context->arena, uint32_t, attr_array_size(sizes));
    for (size_t i = 1; i < attr_array_size(sizes); i++) starts[i] = starts[i - 1] + (uint32_t)attr_i32s(sizes)[i - 1];
    entry->value = starts;
  }
  context_unlock(context);
  return starts;
}

static size_t segment_start(Attr *sizes, size_t position) {
  if (position > FEW_SEGMENTS) return segment_starts(sizes)[position];
  size_t start = 0;
  for (size_t i = 0; i < position; i++) start += (size_t)attr_i32s(sizes)[i];
  return start;
}

// Where the operands of a successor lie: in which group, and where in that.
static size_t locate(Op *op, size_t successor, GroupRange *range) {
  const BranchShape *shape = op_def(op)->data;
  size_t group = shape->first_group + MIN(successor, shape->plain_count);
  *range = (GroupRange){0, op_group(op, group).size};
  if (successor < shape->plain_count) return group;
  Attr *sizes = op_attr(op, shape->segments_slot);
  size_t position = successor - shape->plain_count;
  *range = (GroupRange){range->size ? segment_start(sizes, position) : 0, (size_t)attr_i32s(sizes)[position]};
  return group;
}

Values branch_operands(Op *op, size_t successor) {
  GroupRange range;
  size_t group = locate(op, successor, &range);
  return values_slice(op_group(op, group), range.start, range.size);
}

static void read_sizes(const Op *op, size_t slot, IntVec *sizes) {
  Attr *array = op_attr(op, slot);
  for (size_t i = 0; i < attr_array_size(array); i++) vec_push(sizes, attr_i32s(array)[i]);
}

static void set_size(Op *op, size_t slot, size_t position, size_t size) {
  LOCAL_VEC(IntVec, sizes);
  read_sizes(op, slot, &sizes);
  sizes.items[position] = (int64_t)size;
  op_set_attr(op, slot, attr_i32_array(op_context(op), sizes.span));
}

// The shared group is the last. The operands of its other successors keep their places among the uses of their values.
void branch_set_operands(Op *op, size_t successor, Values values) {
  const BranchShape *shape = op_def(op)->data;
  GroupRange range;
  size_t group = locate(op, successor, &range);
  if (successor < shape->plain_count) return op_set_group(op, group, values);
  size_t group_start = op->operand_count - op_group(op, group).size;
  op_splice_operands(op, group_start + range.start, range.size, values);
  set_size(op, shape->segments_slot, successor - shape->plain_count, values.size);
  if (op->info->operands.segment_slot != NO_SLOT)
    set_size(op, op->info->operands.segment_slot, group, op->operand_count - group_start);
}

// Appends the operands that are not flagged, and returns their number.
static int64_t append_kept(ValueVec *kept, Values operands, const bool *is_dropped) {
  size_t before = kept->size;
  FOR_VALUES(operand, operands)
    if (!is_dropped[use_index(values_use(operands, operand_index))]) vec_push(kept, operand);
  return (int64_t)(kept->size - before);
}

static void drop_operands(Op *op, const bool *is_dropped) {
  const BranchShape *shape = op_def(op)->data;
  size_t shared_group = (size_t)shape->first_group + shape->plain_count;
  LOCAL_VEC(IntVec, sizes);
  LOCAL_VEC(ValueVec, kept);
  read_sizes(op, shape->segments_slot, &sizes);
  Values rest = op_group(op, shared_group);
  FOR_EACH(size, sizes) {
    sizes.items[size_index] = append_kept(&kept, values_slice(rest, 0, (size_t)size), is_dropped);
    rest = values_skip(rest, (size_t)size);
  }
  op_set_attr(op, shape->segments_slot, attr_i32_array(op_context(op), sizes.span));
  op_set_group(op, shared_group, values_of(kept));
  for (size_t group = shared_group; group-- > shape->first_group;) {
    kept.size = 0;
    append_kept(&kept, op_group(op, group), is_dropped);
    op_set_group(op, group, values_of(kept));
  }
}

static void set_all_operands(Op *op, const Values *passed) {
  const BranchShape *shape = op_def(op)->data;
  LOCAL_VEC(ValueVec, operands); // a copy, since `passed` may lie in the op
  LOCAL_VEC(IntVec, sizes);
  for (size_t i = 0; i < op_successor_count(op); i++) {
    values_append(&operands, passed[i]);
    if (i >= shape->plain_count) vec_push(&sizes, passed[i].size);
  }
  Values rest = values_of(operands);
  for (size_t i = 0; i < shape->plain_count; i++) {
    op_set_group(op, shape->first_group + i, values_slice(rest, 0, passed[i].size));
    rest = values_skip(rest, passed[i].size);
  }
  op_set_attr(op, shape->segments_slot, attr_i32_array(op_context(op), sizes.span));
  op_set_group(op, (size_t)shape->first_group + shape->plain_count, rest);
}

const WideBranch branch_sharing = {drop_operands, set_all_operands};
