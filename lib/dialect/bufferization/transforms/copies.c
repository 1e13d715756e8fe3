// Gives each operand that is not in place a tensor of its own, after which all operands are.
#include "dialect/bufferization/transforms/analysis.h"
#include "interfaces/subset.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// Appends the dynamic sizes of a tensor, from what defines it if that can tell.
static void build_dynamic_sizes(Rewriter *rewriter, Value *tensor, ValueVec *dynamic) {
  LOCAL_VEC(ValueOrAttrVec, sizes);
  bool is_reified = reify_sizes(WITH_LOC(rewriter, value_loc(tensor)), tensor, &sizes);
  FOR_EACH(size, type_shape(value_type(tensor)))
    if (size == DYNAMIC)
      vec_push(dynamic, is_reified ? mixed_to_value(rewriter, sizes.items[size_index])
                                   : shaped_build_dim(rewriter, tensor, size_index));
}

Value *build_tensor_like(Bufferizer *b, Value *tensor, bool copies) {
  if (!type_has_rank(value_type(tensor))) {
    error_at(b->rewriter.loc, "cannot copy %T, which has no rank", value_type(tensor));
    return NULL;
  }
  LOCAL_VEC(ValueVec, operands);
  Type *buffer = copies ? NULL : buffer_type_of(b, tensor);
  if (!copies && !buffer) return NULL;
  if (copies)
    vec_push(&operands, tensor);
  else
    build_dynamic_sizes(&b->rewriter, tensor, &operands);
  return build_value(&b->rewriter, &bufferization_alloc_tensor, .operands = values_of(operands),
                     .types = TYPES(value_type(tensor)), .attrs = ATTRS(copies ? NULL : type_memory_space(buffer)),
                     .segments = INTS(operands.size - copies, copies, 0));
}

static bool needs_contents(Bufferizer *b, Use *operand, const AliasVec *aliases) {
  unsigned access = operand_access(b, operand);
  if (map_has(&b->undefined, operand)) return false;
  if (access & (READS | WRITES)) return access & READS;
  FOR_EACH(alias, *aliases)
    if (value_is_read(b, alias.value)) return true;
  return false;
}

// The result of an op that only takes a view of the operand, or NULL. That is copied instead, since it may be smaller.
static Value *sole_view(Bufferizer *b, Use *operand, const AliasVec *aliases) {
  Value *view = aliases->size == 1 ? aliases->items[0].value : NULL;
  if (!view || !value_op(view) || !type_has_rank(value_type(view)) || operand_access(b, operand) & WRITES) return NULL;
  LOCAL_VEC(AliasVec, origins);
  value_origins(b, view, &origins);
  return origins.size == 1 ? view : NULL;
}

static bool is_not_size(Use *use, void *copy) { return use_owner(use) != copy && !op_is(use_owner(use), &tensor_dim); }

static InsertionPoint place_for_copies(Op *op) {
  const Bufferizable *parent = op_model(op_parent(op), Bufferizable);
  return point_before(parent && parent->wraps_one_op ? op_parent(op) : op);
}

static bool copy_operand(Bufferizer *b, Use *operand) {
  Op *op = use_owner(operand);
  LOCAL_VEC(AliasVec, aliases);
  operand_aliases(b, operand, &aliases);
  Value *view = sole_view(b, operand, &aliases);
  b->rewriter.at = view ? point_after(op) : place_for_copies(op);
  Value *copy = build_tensor_like(b, view ? view : operand->value, needs_contents(b, operand, &aliases));
  if (!copy) return false;
  if (view) facts_of(b, copy)->set = facts_of(b, view)->set;
  if (view)
    rewriter_replace_uses_if(&b->rewriter, view, copy, is_not_size, value_op(copy));
  else
    use_set(operand, copy);
  return true;
}

static WalkResult copy_operands(Op *op, void *user) {
  Bufferizer *b = user;
  const Bufferizable *methods = bufferizer_methods(b, op);
  if (!methods) return WALK_ADVANCE;
  b->rewriter.loc = op_loc(op);
  // What is inserted in parallel goes into the shared tensor itself.
  FOR_TENSOR_USES(operand, op)
  if (!subset_inserts_in_parallel(op) && !operand_is_in_place(b, operand) && !copy_operand(b, operand))
    return WALK_INTERRUPT;
  return b->is_unanalyzed || !methods->insert_copies || methods->insert_copies(b, op) ? WALK_ADVANCE : WALK_INTERRUPT;
}

bool insert_copies(Bufferizer *b, Op *root) { return op_walk(root, POST_ORDER, copy_operands, b); }
