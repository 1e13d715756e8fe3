// Rewrites ops on tensors to ops on buffers, from first to last. In between, `to_tensor` and `to_buffer` join the two.
#include "dialect/bufferization/transforms/analysis.h"
#include "dialect/bufferization/transforms/functions.h"
#include "interfaces/effects.h"
#include "ir/control_flow.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// Helpers for models

Attr *buffer_alignment(const Bufferizer *b) {
  return b->options->alignment ? attr_i64(b->rewriter.context, b->options->alignment) : NULL;
}

void build_copy(Rewriter *rewriter, Value *from, Value *to) {
  build(rewriter, &memref_copy, .operands = VALUES(from, to));
}

Value *build_to_buffer(Rewriter *rewriter, Value *tensor, Type *type) {
  return build_as(rewriter, &bufferization_to_buffer, type, tensor);
}

static Value *build_to_tensor(Bufferizer *b, InsertionPoint at, Value *buffer, Type *type) {
  Rewriter rewriter = rewriter_at(WITH_LOC(&b->rewriter, value_loc(buffer)), at);
  return build_as(&rewriter, &bufferization_to_tensor, type, buffer);
}

static Type *required_type(Bufferizer *b, Value *tensor) {
  Type *type = buffer_type_of(b, tensor);
  if (!type && !b->has_failed) op_error(value_owner(tensor), "has a block argument that no tensor reaches");
  return type;
}

Value *buffer_of(Bufferizer *b, Value *value) {
  if (!is_tensor(value)) return value;
  if (value_op_if(value, &bufferization_to_tensor)) return op_operand(value_op(value), 0);
  Type *type = required_type(b, value);
  if (!type) return NULL;
  Rewriter after = rewriter_at(WITH_LOC(&b->rewriter, value_loc(value)), point_after_value(value));
  return build_to_buffer(&after, value, type);
}

bool use_buffer(Bufferizer *b, Use *operand, Type *type) {
  Value *buffer = buffer_of(b, operand->value);
  if (!buffer) return false;
  if (type && type != value_type(buffer) && !memref_can_cast(value_type(buffer), type))
    return op_error(use_owner(operand), "passes a buffer of type %T where %T is needed", value_type(buffer), type);
  use_set(operand, type ? shaped_build_cast(WITH_LOC(&b->rewriter, value_loc(buffer)), buffer, type) : buffer);
  return true;
}

void retype_value(Bufferizer *b, Value *value, Type *type, InsertionPoint at) {
  Type *tensor_type = value_type(value);
  value_set_type(value, type);
  map_remove(&b->argument_types, value);
  Value *tensor = build_to_tensor(b, at, value, tensor_type);
  rewriter_replace_uses_except(&b->rewriter, value, tensor, value_op(tensor));
}

static bool pass_along_edge(Bufferizer *b, Use *edge) {
  const BranchInterface *branch = op_as_branch(use_owner(edge));
  if (!branch) return op_error(use_owner(edge), "leads to a block that takes tensors, in a way that is not known");
  Values operands = branch->operands(use_owner(edge), use_successor_index(edge));
  FOR_VALUES(operand, operands) {
    if (!is_tensor(operand)) continue;
    Type *type = required_type(b, operand);
    if (!type) return false;
    b->rewriter.at = point_after_value(operand);
    use_set(values_use(operands, operand_index),
            build_to_buffer(WITH_LOC(&b->rewriter, value_loc(operand)), operand, type));
    if (!use_buffer(b, values_use(operands, operand_index), value_type(block_arg(edge->block, operand_index))))
      return false;
  }
  return true;
}

bool retype_blocks(Bufferizer *b, Region *region) {
  FOR_BLOCKS(block, region) {
    bool has_tensor = false;
    FOR_VALUES(argument, block_args(block)) {
      if (!is_tensor(argument)) continue;
      Type *type = required_type(b, argument);
      if (!type) return false;
      retype_value(b, argument, type, point_at_start(block));
      has_tensor = true;
    }
    FOR_USES(edge, block)
      if (has_tensor && !pass_along_edge(b, edge)) return false;
  }
  return true;
}

// Appends the buffer type of each tensor, and NULL for each other value.
static bool find_types(Bufferizer *b, Values values, TypeVec *types) {
  FOR_VALUES(value, values) {
    vec_push(types, is_tensor(value) ? buffer_type_of(b, value) : NULL);
    if (is_tensor(value) && !vec_last(types)) return false;
  }
  return true;
}

bool pass_buffers(Bufferizer *b, Values operands, Values receivers) {
  LOCAL_VEC(TypeVec, types);
  if (!find_types(b, receivers, &types)) return false;
  FOR_VALUES(operand, operands) {
    Type *type = types.items[operand_index] ? types.items[operand_index] : values_type(receivers, operand_index);
    if (is_tensor(operand) && !use_buffer(b, values_use(operands, operand_index), type)) return false;
  }
  return true;
}

bool retype_op(Bufferizer *b, Op *op) {
  LOCAL_VEC(ValueVec, values);
  LOCAL_VEC(TypeVec, types);
  values_append(&values, op_results(op));
  FOR_REGIONS(region, op) {
    for (size_t i = region_args(region).size; i--;) vec_push(&values, values_at(region_args(region), i));
  }
  if (!find_types(b, values_of(values), &types)) return false;
  FOR_EACH(value, values)
    if (is_tensor(value)) retype_value(b, value, types.items[value_index], point_after_value(value));
  return true;
}

bool replace_with_buffers(Bufferizer *b, Op *op, Values values) {
  LOCAL_VEC(ValueVec, replacements);
  FOR_VALUES(value, values) {
    if (!value) return false;
    Type *type = op_result_type(op, value_index);
    vec_push(&replacements, type_is_tensor(type) ? build_to_tensor(b, point_after(op), value, type) : value);
  }
  return rewriter_replace(&b->rewriter, op, values_of(replacements));
}

bool rewrite_on_buffers(Bufferizer *b, Op *op) {
  FOR_TENSOR_USES(operand, op)
  if (!use_buffer(b, operand, NULL)) return false;
  if (!op->result_count || !is_tensor(op_result(op, 0))) return true;
  LOCAL_VEC(RegionVec, regions);
  FOR_REGIONS(region, op) vec_push(&regions, region);
  Op *copy =
      op_create(&(OpState){op->info, op_loc(op), op_operands(op), .attrs = op_slots(op), .regions = regions.span});
  op_set_discardables(copy, op_discardables(op));
  rewriter_insert(&b->rewriter, copy);
  const DestinationInterface *methods = op_model(copy, DestinationInterface);
  return replace_with_buffers(b, op, methods->inits(copy));
}

// The driver

typedef struct Worklist {
  Listener listener;
  Bufferizer *b;
  OpVec ops;     // NULL for those that were erased
  Map positions; // op -> where it stands in that
} Worklist;

static bool is_conversion(const Op *op) {
  return op_is(op, &bufferization_to_tensor) || op_is(op, &bufferization_to_buffer);
}

static WalkResult enqueue(Op *op, void *user) {
  Worklist *self = user;
  if (!bufferizer_selects(self->b, op) || !has_tensors(op) || map_has(&self->positions, op)) return WALK_ADVANCE;
  map_entry(&self->positions, op)->number = self->ops.size;
  vec_push(&self->ops, op);
  return WALK_ADVANCE;
}

static void on_inserted(Listener *listener, Op *op) {
  Worklist *self = (Worklist *)listener;
  self->b->allocation_count += op_is(op, &memref_alloc);
  if (!is_conversion(op)) enqueue(op, self);
}

static void on_erasing(Listener *listener, Op *op) {
  Worklist *self = (Worklist *)listener;
  const MapEntry *entry = map_find(&self->positions, op);
  if (entry) self->ops.items[entry->number] = NULL;
  map_remove(&self->positions, op);
}

static bool rewrite_op(Bufferizer *b, Op *op) {
  const Bufferizable *methods = bufferizer_methods(b, op);
  if (!methods || !has_tensors(op)) return true;
  FOR_REGIONS(region, op)
    if (region->first != region->last && !methods->allows_branches)
      return op_error(op, "cannot be bufferized with several blocks in a region");
  rewriter_visit(&b->rewriter, op);
  return methods->rewrite(b, op);
}

static WalkResult cancel_conversions(Op *op, void *user) {
  Bufferizer *b = user;
  rewriter_visit(&b->rewriter, op);
  if (op_is(op, &bufferization_to_buffer)) bufferization_reuse_buffer(&b->rewriter, op, buffer_alignment(b));
  return WALK_ADVANCE;
}

static WalkResult erase_unused_tensor(Op *op, void *user) {
  if (op_is(op, &bufferization_to_tensor) && !op_is_used(op)) rewriter_erase(user, op);
  return WALK_ADVANCE;
}

static bool drain(Worklist *self, Op *root) {
  Bufferizer *b = self->b;

  FOR_EACH(op, self->ops)
    if (op && !rewrite_op(b, op)) return false;
  op_walk(root, POST_ORDER, cancel_conversions, b);
  op_walk(root, POST_ORDER, erase_unused_tensor, &b->rewriter);
  FOR_EACH(op, self->ops) {
    if (!op || b->options->allows_unknown_ops || !has_tensors(op) || is_conversion(op)) continue;
    if (op_is_used(op) || !op_is_effect_free(op))
      return op_error(op, "cannot be bufferized; with 'allow-unknown-ops', it would keep its tensors");
  }
  return true;
}

// Whether it is a function without a model that passes tensors to one whose type changes.
static bool is_foreign_caller(Op *function) {
  if (is_bufferizable_function(function)) return false;
  FOR_NESTED(op, function)
    if (is_bufferizable_call(op) && has_tensors(op)) return true;
  return false;
}

bool rewrite_to_buffers(Bufferizer *b, Op *root, bool skips_nested) {
  Worklist self = {.listener = {.inserted = on_inserted, .moved = on_inserted, .erasing = on_erasing}, .b = b};
  b->rewriter.listener = &self.listener;
  if (!skips_nested) op_walk(root, POST_ORDER, enqueue, &self);
  for (Op *op = skips_nested ? op_first_child(root) : NULL; op; op = op->next)
    if (!op_has(op, SYMBOL_TABLE) && (!op_as_callable(op) || is_foreign_caller(op)))
      op_walk(op, POST_ORDER, enqueue, &self);
  bool ok = drain(&self, root);
  b->rewriter = (Rewriter){.context = b->rewriter.context};
  vec_free(&self.ops);
  map_free(&self.positions);
  return ok;
}
