// How a conversion keeps track of replaced values, and bridges their types with casts.
#include "ir/walk.h"
#include "rewrite/conversion_state.h"
#include "rewrite/reconcile.h"

Type *converted_type(Rewriter *rewriter, Type *type) {
  Conversion *self = conversion_of(rewriter);
  if (!self->config.types) return type;
  const MapEntry *known = map_find(&self->types, type);
  if (known) return known->value;
  Type *converted = self->config.types->convert(self->config.types, type);
  map_put(&self->types, type, converted);
  return converted;
}

bool converted_types(Rewriter *rewriter, Values values, TypeVec *types) {
  FOR_VALUES(value, values) {
    vec_push(types, converted_type(rewriter, value_type(value)));
    if (!vec_last(types)) return false;
  }
  return true;
}

// Looking up

typedef struct Lookup {
  Value *match;  // the last value of the wanted type on the way
  Values latest; // the last replacement
  Op *cast;      // the last cast of that, or NULL
} Lookup;

static Op *cast_of(const Conversion *self, Values values) {
  Op *cast = values.size ? map_get(&self->latest_casts, values_at(values, 0)) : NULL;
  return cast && values_equal(op_operands(cast), values) ? cast : NULL;
}

static bool step_to_replacement(const Conversion *self, Values *values, bool through_casts) {
  if (values->size != 1) return false;
  Value *value = values_at(*values, 0);
  const Values *replacement = map_get(&self->replacements, value);
  if (replacement)
    *values = *replacement;
  else if (through_casts && value_op(value) && map_has(&self->is_cast, value_op(value)))
    *values = op_operands(value_op(value));
  else
    return false;
  return true;
}

// `*value` outlives the result. An eager conversion has handed uses to casts, whose inputs are the real replacements.
static Lookup look_up(const Conversion *self, Value *const *value, Type *wanted) {
  bool through_casts = self->config.is_eager && !map_has(&self->replacements, *value);
  Lookup found = {.latest = values_array(value, 1)};
  do {
    Value *one = found.latest.size == 1 ? values_at(found.latest, 0) : NULL;
    if (one && value_type(one) == wanted && !map_has(&self->replacements, one)) found.match = one;
  } while (step_to_replacement(self, &found.latest, through_casts));
  for (Op *cast = cast_of(self, found.latest); cast; cast = cast_of(self, op_results(cast))) {
    if (op_result_type(cast, 0) == wanted) found.match = op_result(cast, 0);
    found.cast = cast;
  }
  return found;
}

Value *conversion_latest(Conversion *self, Value *value) {
  Values latest = look_up(self, &value, NULL).latest;
  return latest.size == 1 ? values_at(latest, 0) : NULL;
}

// Right after the inputs, which are one value or arguments of one block; without any, after `of`.
static Value *build_cast(Conversion *self, Value *of, Values inputs, Type *type, Loc loc) {
  Rewriter builder = {self->rewriter.context, .at = point_after_value(inputs.size ? values_at(inputs, 0) : of)};
  Op *neighbour = builder.at.before;
  if (neighbour && !self->config.repeats_casts && map_has(&self->is_cast, neighbour) &&
      op_result_type(neighbour, 0) == type && values_equal(op_operands(neighbour), inputs))
    return op_result(neighbour, 0);
  Op *op = BUILD(&builder, &builtin_unrealized_conversion_cast, loc, .operands = inputs, .types = TYPES(type));
  Cast cast = {op, .original = value_type(of), .is_source = type == value_type(of)};
  if (self->config.is_eager) {
    map_add(&self->is_cast, op);
  } else if (inputs.size) {
    MapEntry *entry = map_entry(&self->latest_casts, values_at(inputs, 0));
    cast.shadowed = entry->value;
    entry->value = op;
  }
  vec_push(&self->casts, cast);
  return op_result(op, 0);
}

Value *converted_value(Rewriter *rewriter, Value *value) {
  Conversion *self = conversion_of(rewriter);
  Type *type = converted_type(rewriter, value_type(value));
  if (!type) return NULL;
  Lookup found = look_up(self, &value, type);
  return found.match ? found.match : build_cast(self, value, found.latest, type, value_loc(value));
}

bool converted_values(Rewriter *rewriter, Values values, ValueVec *converted) {
  FOR_VALUES(value, values) {
    vec_push(converted, converted_value(rewriter, value));
    if (!vec_last(converted)) return false;
  }
  return true;
}

// Retiring

static void record_replacement(Conversion *self, Value *value, Values by) {
  Value **items = ARENA_NEW(&self->arena, Value *, by.size);
  FOR_VALUES(each, by) items[each_index] = each;
  Values kept = values_array(items, by.size);
  map_put(&self->replacements, value, arena_copy(&self->arena, &kept, sizeof kept));
}

static void hand_over_uses(Conversion *self, Value *value) {
  if (!value_is_used(value)) return;
  Lookup found = look_up(self, &value, value_type(value));
  Values inputs = found.cast ? op_results(found.cast) : found.latest;
  value_replace_uses(value,
                     found.match ? found.match : build_cast(self, value, inputs, value_type(value), value_loc(value)));
}

static void drop_uses(Op *root) {
  for (Op *op = root; op; op = walk_next(root, op)) {
    for (size_t i = 0; i < op->operand_count; i++) use_drop(&op_uses(op)[i]);
    for (size_t i = 0; i < op_successor_count(op); i++) use_drop(&op_successor_uses(op)[i]);
  }
}

static void bury(Conversion *self, Op *op) {
  Rewriter *rewriter = &self->rewriter;
  FOR_VALUES(result, op_results(op)) hand_over_uses(self, result);
  drop_uses(op);
  if (rewriter->at.before == op || (rewriter->at.block && op_contains(op, block_parent_op(rewriter->at.block))))
    rewriter->at = point_after(op);
  op_move(op, self->graveyard, NULL);
  self->lasting++;
}

void conversion_retire(Listener *listener, Op *op, Values values) {
  Conversion *self = (Conversion *)listener;
  FOR_VALUES(result, op_results(op))
    record_replacement(self, result, values.size ? values_slice(values, result_index, 1) : values);
  for (Op *inner = op; inner; inner = walk_next(op, inner)) map_add(&self->gone, inner);
  vec_push(&self->retired, (Retired){.op = op});
  if (self->config.is_eager) bury(self, op);
}

// The old arguments keep their uses, and wait in the graveyard.
void convert_block_signature(Rewriter *rewriter, Block *block, Types types, const int64_t *counts) {
  if (!counts && values_have_types(block_args(block), types)) return;
  Conversion *self = conversion_of(rewriter);
  LOCAL_VEC(ValueVec, old);
  values_append(&old, block_args(block));
  block->arg_count = 0;
  FOR_EACH(argument, old) {
    size_t first = block->arg_count, count = counts ? (size_t)counts[argument_index] : 1;
    for (size_t i = 0; i < count; i++) block_add_arg(block, types.items[first + i], value_loc(argument));
    record_replacement(self, argument, values_skip(block_args(block), first));
    vec_push(&self->retired, (Retired){.argument = argument});
    if (self->config.is_eager) hand_over_uses(self, argument);
    block_adopt_arg(self->graveyard, argument);
  }
  self->lasting++;
}

bool convert_block_types(Rewriter *rewriter, Block *block) {
  LOCAL_VEC(TypeVec, types);
  if (!converted_types(rewriter, block_args(block), &types)) return false;
  convert_block_signature(rewriter, block, types.span, NULL);
  return true;
}

bool convert_region_types(Rewriter *rewriter, Region *region) {
  LOCAL_VEC(TypeVec, types);
  FOR_BLOCKS(block, region)
    if (!converted_types(rewriter, block_args(block), &types)) return false;
  FOR_BLOCKS(block, region) convert_block_types(rewriter, block);
  return true;
}

// Undoing

static void forget_retired(Conversion *self, Op *op) {
  FOR_VALUES(result, op_results(op)) map_remove(&self->replacements, result);
  for (Op *inner = op; inner; inner = walk_next(op, inner)) map_remove(&self->gone, inner);
}

void conversion_undo(Conversion *self, Checkpoint checkpoint) {
  while (self->retired.size > checkpoint.retired) forget_retired(self, vec_pop(&self->retired).op);
  while (self->casts.size > checkpoint.casts) {
    Cast cast = vec_pop(&self->casts);
    if (cast.op->operand_count && !self->config.is_eager)
      map_put(&self->latest_casts, op_operand(cast.op, 0), cast.shadowed);
    map_remove(&self->is_cast, cast.op);
    op_erase(cast.op);
  }
  while (self->touched.size > checkpoint.touched) op_erase(vec_pop(&self->touched));
}

// Committing

static void materialize(Conversion *self, const Cast *cast) {
  const TypeConverter *types = self->config.types;
  Op *op = cast->op;
  Rewriter builder = {self->rewriter.context, .at = point_before(op)};
  Materialization wanted = {cast->is_source, op_operands(op), op_result_type(op, 0), cast->original, op_loc(op)};
  Value *value = types->materialize(types, &builder, &wanted);
  if (value) rewriter_replace_with_value(&builder, op, value);
}

// Casts inside retired ops go with those.
static void settle_casts(Conversion *self) {
  LOCAL_VEC(OpVec, left);
  FOR_EACH(cast, self->casts)
    if (!map_has(&self->gone, cast.op) && op_parent(cast.op)) vec_push(&left, cast.op);
  reconcile_casts(&left);
  if (!self->config.types || !self->config.types->materialize) return;
  for (size_t i = 0, next = 0; next < left.size; i++) {
    if (self->casts.items[i].op != left.items[next]) continue;
    materialize(self, &self->casts.items[i]);
    next++;
  }
}

static void mark_inner_ops_gone(Conversion *self, Op *op) {
  FOR_NESTED(inner, op) map_add(&self->gone, inner);
}

void conversion_commit(Conversion *self) {
  FOR_EACH(retired, self->retired)
    if (retired.op) drop_uses(retired.op);
  FOR_EACH(retired, self->retired) {
    if (retired.argument) hand_over_uses(self, retired.argument);
    if (retired.op)
      FOR_VALUES(result, op_results(retired.op)) hand_over_uses(self, result);
  }
  FOR_EACH(retired, self->retired) {
    if (!retired.op) continue;
    mark_inner_ops_gone(self, retired.op);
    op_move(retired.op, self->graveyard, NULL);
  }
  settle_casts(self);
}
