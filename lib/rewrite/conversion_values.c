// How a conversion keeps track of replaced values, and bridges their types with casts.
#include "ir/verify/dominance.h"
#include "ir/walk.h"
#include "rewrite/build.h"
#include "rewrite/conversion_state.h"
#include "rewrite/reconcile.h"

// Types

// NULL if it cannot be converted.
static const Types *types_for(Conversion *self, Type *type) {
  const MapEntry *known = map_find(&self->types, type);
  if (known) return known->value;
  LOCAL_VEC(TypeVec, types);
  Types *kept = NULL;
  if (type_converter_apply(self->config.types, type, &types)) {
    Types copy = {arena_copy(&self->arena, (void *)types.items, types.size * sizeof(Type *)), types.size};
    kept = arena_copy(&self->arena, &copy, sizeof copy);
  }
  map_put(&self->types, type, kept);
  return kept;
}

bool append_converted_types(Rewriter *rewriter, Type *type, TypeVec *types) {
  const Types *converted = types_for(conversion_of(rewriter), type);
  if (converted) vec_append(types, *converted);
  return converted;
}

Type *converted_type(Rewriter *rewriter, Type *type) {
  const Types *converted = types_for(conversion_of(rewriter), type);
  return converted && converted->size == 1 ? converted->items[0] : NULL;
}

bool converted_types(Rewriter *rewriter, Values values, TypeVec *types) {
  FOR_VALUES(value, values)
    if (!append_converted_types(rewriter, value_type(value), types)) return false;
  return true;
}

void converted_counts(Rewriter *rewriter, Values values, IntVec *counts) {
  FOR_VALUES(value, values) vec_push(counts, (int64_t)types_for(conversion_of(rewriter), value_type(value))->size);
}

// Looking up

void conversion_latest(const Conversion *self, Value *value, ValueVec *latest) {
  const Values *by = map_get(&self->replacements, value);
  for (; by && by->size == 1; by = map_get(&self->replacements, value)) value = values_at(*by, 0);
  if (!by) {
    vec_push(latest, value);
    return;
  }
  FOR_VALUES(part, *by) conversion_latest(self, part, latest);
}

static Op *cast_of(const Conversion *self, Values values) {
  Op *cast = values.size ? map_get(&self->latest_casts, values_at(values, 0)) : NULL;
  return cast && cast->block && values_equal(op_operands(cast), values) ? cast : NULL;
}

// Follows the casts of `*values`. Sets them to the last that have the wanted types or, failing, to the last of all.
static bool find_among_casts(const Conversion *self, Values *values, Types wanted) {
  Values last = *values;
  bool is_found = values_have_types(last, wanted);
  for (Op *cast = cast_of(self, last); cast; cast = cast_of(self, last)) {
    last = op_results(cast);
    if (!values_have_types(last, wanted)) continue;
    *values = last;
    is_found = true;
  }
  if (!is_found) *values = last;
  return is_found;
}

// One of the two dominates the other.
static bool is_defined_later(Value *a, Value *b) {
  if (value_block(a) == value_block(b)) return value_op(a) && (!value_op(b) || op_is_before(value_op(b), value_op(a)));
  if (value_region(a) != value_region(b)) return region_contains(value_region(b), value_region(a));
  LOCAL_DOMINANCE(dominance);
  return dominates_block(&dominance, value_block(b), value_block(a));
}

// Right after the last of the inputs; without any, where `of` was defined.
static InsertionPoint point_for_cast(const Conversion *self, Value *of, Values inputs) {
  if (!inputs.size && map_has(&self->homes, of)) return point_at_start(map_get(&self->homes, of));
  Value *last = inputs.size ? values_at(inputs, 0) : of;
  FOR_VALUES(input, inputs)
    if (input_index && is_defined_later(input, last)) last = input;
  return point_after_value(last);
}

static Op *build_cast(Conversion *self, Value *of, Values inputs, Types types) {
  Rewriter builder = rewriter_new(point_for_cast(self, of, inputs), value_loc(of));
  Op *op = build(&builder, &builtin_unrealized_conversion_cast, .operands = inputs, .types = types);
  Cast cast = {op, .original = value_type(of), .is_source = types.size == 1 && types.items[0] == value_type(of)};
  if (inputs.size && !self->config.is_immediate) {
    cast.key = values_at(inputs, 0);
    cast.shadowed = map_get(&self->latest_casts, cast.key);
    map_put(&self->latest_casts, cast.key, op);
  }
  vec_push(&self->casts, cast);
  return op;
}

bool converted_values(Rewriter *rewriter, Values values, ValueVec *converted) {
  Conversion *self = conversion_of(rewriter);
  LOCAL_VEC(ValueVec, latest);
  FOR_VALUES(value, values) {
    const Types *types = types_for(self, value_type(value));
    if (!types) return false;
    if (!types->size) continue;
    latest.size = 0;
    conversion_latest(self, value, &latest);
    Values found = values_of(latest);
    if (!find_among_casts(self, &found, *types)) found = op_results(build_cast(self, value, values_of(latest), *types));
    values_append(converted, found);
  }
  return true;
}

Value *converted_value(Rewriter *rewriter, Value *value) {
  LOCAL_VEC(ValueVec, converted);
  return converted_values(rewriter, VALUES(value), &converted) && converted.size == 1 ? converted.items[0] : NULL;
}

// Retiring

static void record_replacement(Conversion *self, Value *value, Values by) {
  LOCAL_VEC(ValueVec, latest);
  FOR_VALUES(each, by) conversion_latest(self, each, &latest);
  if (values_find(values_of(latest), value) >= 0) latest.size = 0; // A cast of itself stands for nothing.
  Values kept =
      values_array(arena_copy(&self->arena, (void *)latest.items, latest.size * sizeof(Value *)), latest.size);
  map_put(&self->replacements, value, arena_copy(&self->arena, &kept, sizeof kept));
}

static void note_retired(Conversion *self, Retired retired) {
  vec_push(&self->retired, retired);
  if (self->config.is_immediate || self->is_in_callback) conversion_flush(self);
}

static void retire(Conversion *self, Op *op, Values values, const int64_t *counts) {
  FOR_VALUES(result, op_results(op)) {
    size_t count = counts ? (size_t)counts[result_index] : values.size != 0;
    record_replacement(self, result, values_slice(values, 0, count));
    values = values_skip(values, count);
  }
  for (Op *inner = op; inner; inner = walk_next(op, inner)) map_add(&self->gone, inner);
  note_retired(self, (Retired){.op = op});
}

// A user's pattern may also replace an op outside the root, which has no journal. That happens at once, and is not
// undone.
void conversion_retire(Listener *listener, Op *op, Values values) {
  Conversion *self = (Conversion *)listener;
  if (!self->is_in_callback || op->journal) {
    retire(self, op, values, NULL);
    return;
  }
  Rewriter plain = self->rewriter;
  plain.listener = NULL;
  rewriter_replace(&plain, op, values);
  self->rewriter.at = plain.at;
}

void conversion_replace(Rewriter *rewriter, Op *op, Values values, const int64_t *counts) {
  if (op->result_count) NOTIFY(rewriter->listener, replacing, op, values);
  NOTIFY(rewriter->listener, erasing, op);
  retire(conversion_of(rewriter), op, values, counts);
}

// The old arguments keep their uses, and wait in the graveyard.
void convert_block_signature(Rewriter *rewriter, Block *block, Types types, const int64_t *counts) {
  if (!counts && values_have_types(block_args(block), types)) return;
  Conversion *self = conversion_of(rewriter);
  size_t first_old = self->graveyard->arg_count;
  block_move_args(block, 0, self->graveyard);
  FOR_VALUES(argument, values_skip(block_args(self->graveyard), first_old)) {
    size_t first = block->arg_count;
    size_t count = counts ? (size_t)counts[argument_index] : 1;
    for (size_t i = 0; i < count; i++) block_add_arg(block, types.items[first + i], value_loc(argument));
    record_replacement(self, argument, values_skip(block_args(block), first));
    if (!count) map_put(&self->homes, argument, block);
    note_retired(self, (Retired){.argument = argument});
  }
}

bool convert_block_types(Rewriter *rewriter, Block *block) {
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(IntVec, counts);
  if (!converted_types(rewriter, block_args(block), &types)) return false;
  if (values_have_types(block_args(block), types.span)) return true;
  converted_counts(rewriter, block_args(block), &counts);
  convert_block_signature(rewriter, block, types.span, counts.items);
  return true;
}

bool convert_region_types(Rewriter *rewriter, Region *region) {
  LOCAL_VEC(TypeVec, types);
  FOR_BLOCKS(block, region)
    if (!converted_types(rewriter, block_args(block), &types)) return false;
  FOR_BLOCKS(block, region) convert_block_types(rewriter, block);
  return true;
}

// Flushing

// A later pattern that meets the cast gets what it was cast from.
static void hand_over_uses(Conversion *self, Value *value) {
  if (!value_is_used(value)) return;
  LOCAL_VEC(ValueVec, latest);
  conversion_latest(self, value, &latest);
  Values found = values_of(latest);
  if (!find_among_casts(self, &found, TYPES(value_type(value))))
    found = op_results(build_cast(self, value, found, TYPES(value_type(value))));
  Value *stand_in = values_at(found, 0);
  if (latest.size != 1 || latest.items[0] != stand_in)
    map_put(&self->replacements, stand_in, map_get(&self->replacements, value));
  value_replace_uses(value, stand_in);
}

static void drop_uses(Op *root) {
  for (Op *op = root; op; op = walk_next(root, op)) {
    for (size_t i = 0; i < op->operand_count; i++) use_clear(op_use(op, i));
    for (size_t i = 0; i < op_successor_count(op); i++) use_clear(&op_successor_uses(op)[i]);
  }
}

static void step_out_of(Rewriter *rewriter, Op *op) {
  if (rewriter->at.before == op ||
      (op_region_count(op) && rewriter->at.block && op_contains(op, block_parent_op(rewriter->at.block))))
    rewriter->at = point_after(op);
}

// All uses by retired ops go first, so that only values with other users get casts.
static void hand_over_pending(Conversion *self) {
  for (size_t i = self->flushed; i < self->retired.size; i++)
    if (self->retired.items[i].op) drop_uses(self->retired.items[i].op);
  for (size_t i = self->flushed; i < self->retired.size; i++) {
    Retired retired = self->retired.items[i];
    FOR_VALUES(value, retired.op ? op_results(retired.op) : VALUES(retired.argument)) hand_over_uses(self, value);
  }
}

void conversion_flush(Conversion *self) {
  hand_over_pending(self);
  for (; self->flushed < self->retired.size; self->flushed++) {
    Op *op = self->retired.items[self->flushed].op;
    if (!op || !op->block) continue;
    step_out_of(&self->rewriter, op);
    op_erase(op);
  }
}

// Undoing

Checkpoint conversion_checkpoint(const Conversion *self) {
  return (Checkpoint){journal_mark(self->supervisor.journal), self->casts.size, self->retired.size, self->flushed,
                      self->touched.size};
}

static void forget_retired(Conversion *self, Retired retired) {
  Op *op = retired.op;
  FOR_VALUES(value, op ? op_results(op) : VALUES(retired.argument)) map_remove(&self->replacements, value);
  for (Op *inner = op; inner; inner = walk_next(op, inner)) map_remove(&self->gone, inner);
}

void conversion_undo(Conversion *self, Checkpoint checkpoint) {
  supervisor_undo(&self->supervisor, checkpoint.changes);
  while (self->retired.size > checkpoint.retired) forget_retired(self, vec_pop(&self->retired));
  while (self->casts.size > checkpoint.casts) {
    Cast cast = vec_pop(&self->casts);
    if (cast.key) map_put(&self->latest_casts, cast.key, cast.shadowed);
  }
  self->flushed = checkpoint.flushed;
  self->touched.size = checkpoint.touched;
}

// Finishing

static void materialize(Conversion *self, const Cast *cast) {
  const TypeConverter *types = self->config.types;
  Op *op = cast->op;
  Rewriter builder = rewriter_before(op);
  builder.listener = self->listener.next;
  LOCAL_VEC(TypeVec, wanted_types);
  LOCAL_VEC(ValueVec, built);
  values_append_types(&wanted_types, op_results(op));
  Materialization wanted = {cast->is_source, op_operands(op), wanted_types.span, cast->original};
  if (types->materialize(types, &builder, &wanted, &built) && op->block) {
    builder.listener = NULL;
    rewriter_replace(&builder, op, values_of(built));
  }
}

static void settle_casts(Conversion *self, OpVec *left) {
  reconcile_casts(left);
  if (!self->config.types || !self->config.types->materialize) return;
  for (size_t i = 0, next = 0; next < left->size; i++) {
    if (self->casts.items[i].op != left->items[next]) continue;
    if (self->casts.items[i].op->block) materialize(self, &self->casts.items[i]);
    next++;
  }
}

// Nothing that follows can fail unless it calls the user's code, so the journal need not record it.
static void stop_recording(Conversion *self) {
  const Journal *journal = self->supervisor.journal;
  bool calls_back = self->listener.next || (self->config.types && self->config.types->is_foreign);
  if (calls_back || self->supervisor.has_changes || journal->destroyed_count || journal->users > 1) return;
  supervisor_release(&self->supervisor);
}

// Without a journal, erasing frees at once: so inner ops and casts are sorted out before any op goes.
void conversion_finish(Conversion *self) {
  stop_recording(self);
  hand_over_pending(self);
  LOCAL_VEC(OpVec, doomed);
  LOCAL_VEC(OpVec, left);
  for (size_t i = self->flushed; i < self->retired.size; i++) {
    Op *op = self->retired.items[i].op;
    if (!op || !op->block) continue;
    FOR_NESTED(inner, op) map_add(&self->gone, inner);
    vec_push(&doomed, op);
  }
  FOR_EACH(cast, self->casts)
    if (!conversion_is_gone(self, cast.op) && op_parent(cast.op)) vec_push(&left, cast.op);
  FOR_EACH(op, doomed) op_detach(op);
  settle_casts(self, &left);
  FOR_EACH(op, doomed) op_erase(op);
}
