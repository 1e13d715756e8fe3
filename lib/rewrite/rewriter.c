// The rewriter.
#include "rewrite/rewriter.h"

#include "ir/context/context.h"
#include "ir/walk.h"

static void tell_inserted(Rewriter *rewriter, Op *op) { NOTIFY(rewriter->listener, inserted, op); }
void rewriter_moved(Rewriter *rewriter, Op *op) { NOTIFY(rewriter->listener, moved, op); }

Op *rewriter_insert(Rewriter *rewriter, Op *op) {
  if (!rewriter->at.block) return op;
  block_insert(rewriter->at.block, rewriter->at.before, op);
  tell_inserted(rewriter, op);
  return op;
}

// The op is in place while it folds, so that its hook can look around, but the listener hears of it only if it stays.
void rewriter_insert_or_fold(Rewriter *rewriter, Op *op, ValueVec *results) {
  if (rewriter->at.block) block_insert(rewriter->at.block, rewriter->at.before, op);
  LOCAL_VEC(ValueOrAttrVec, folded);
  vec_resize(&folded, op->result_count);
  FoldStatus status = op_has(op, CONSTANT_LIKE) ? FOLD_FAILED : op_fold_repeatedly(op, folded.items);
  if (status == FOLD_REPLACED && rewriter_materialize_fold(rewriter, op, folded.items, results)) {
    op_erase(op);
    return;
  }
  values_append(results, op_results(op));
  if (op->block) tell_inserted(rewriter, op);
}

Op *rewriter_materialize(Rewriter *rewriter, Dialect *dialect, Attr *value, Type *type) {
  if (dialect && dialect->def->materialize_for)
    return dialect->def->materialize_for(dialect->def, rewriter, value, type);
  return dialect && dialect->def->materialize ? dialect->def->materialize(rewriter, value, type) : NULL;
}

bool rewriter_materialize_fold(Rewriter *rewriter, Op *op, const ValueOrAttr *folded, ValueVec *values) {
  size_t first = values->size;
  LOCAL_VEC(OpVec, built);
  for (size_t i = 0; i < op->result_count; i++) {
    Op *constant = folded[i].value ? NULL
                                   : rewriter_materialize(WITH_LOC(rewriter, op_loc(op)), op->info->dialect,
                                                          folded[i].attr, op_result_type(op, i));
    if (!folded[i].value && !constant) {
      while (built.size) rewriter_erase(rewriter, vec_pop(&built));
      values->size = first;
      return false;
    }
    if (constant) vec_push(&built, constant);
    vec_push(values, constant ? op_result(constant, 0) : folded[i].value);
  }
  return true;
}

Op *rewriter_clone(Rewriter *rewriter, Op *op, Mapping *mapping) {
  Op *clone = rewriter_insert(rewriter, op_clone(op, mapping));
  if (rewriter->listener)
    FOR_NESTED(nested, clone) tell_inserted(rewriter, nested);
  return clone;
}

void rewriter_clone_region(Rewriter *rewriter, Region *from, Region *into, Block *before, Mapping *mapping) {
  Block *after = before ? before->prev : into->last;
  region_clone(from, into, before, mapping);
  for (Block *block = after ? after->next : into->first; rewriter->listener && block != before; block = block->next) {
    NOTIFY(rewriter->listener, block_inserted, block);
    FOR_OPS(top, block) {
      for (Op *op = top; op; op = walk_next(top, op)) tell_inserted(rewriter, op);
    }
  }
}

Block *rewriter_create_block(Rewriter *rewriter, Region *region, Block *before, Types types) {
  Block *block = block_create_for(types.size);
  FOR_EACH(type, types) block_add_arg(block, type, rewriter->loc);
  region_insert(region, before, block);
  NOTIFY(rewriter->listener, block_inserted, block);
  rewriter->at = point_at_end(block);
  return block;
}

bool rewriter_set_use(Rewriter *rewriter, Use *use, Value *value) {
  use_set(use, value);
  return rewriter_modified(rewriter, use_owner(use));
}

void rewriter_replace_uses(Rewriter *rewriter, Value *from, Value *to) {
  while (from != to && from->first_use) rewriter_set_use(rewriter, from->first_use, to);
}

void rewriter_replace_all_uses(Rewriter *rewriter, Values from, Values to) {
  FOR_VALUES(each, from) rewriter_replace_uses(rewriter, each, values_at(to, each_index));
}

bool rewriter_replace_uses_if(Rewriter *rewriter, Value *from, Value *to, bool (*accepts)(Use *, void *), void *user) {
  bool replaced = false;
  FOR_USES_SAFE(use, from) {
    if (accepts(use, user)) replaced = rewriter_set_use(rewriter, use, to);
  }
  return replaced;
}

static bool is_not_of(Use *use, void *op) { return use_owner(use) != op; }

void rewriter_replace_uses_except(Rewriter *rewriter, Value *from, Value *to, Op *except) {
  rewriter_replace_uses_if(rewriter, from, to, is_not_of, except);
}

// Keeps the insertion point out of what is about to go.
static void step_aside(Rewriter *rewriter, Op *op) {
  if (rewriter->at.before == op) rewriter->at.before = op->next;
}

// The listener sees each op go while those before it are still there.
static void erase_one_by_one(Listener *listener, Op *root) {
  for (Op *op = op_innermost_last(root), *next; op; op = next) {
    Op *sibling = op == root ? NULL : op_previous_sibling(op);
    next = sibling ? op_innermost_last(sibling) : op == root ? NULL : op_parent(op);
    FOR_REGIONS(region, op) {
      FOR_BLOCKS(block, region) NOTIFY(listener, block_erasing, block);
    }
    NOTIFY(listener, erasing, op);
    op_erase(op);
  }
}

bool rewriter_erase(Rewriter *rewriter, Op *op) { return rewriter_replace(rewriter, op, (Values){0}); }

bool rewriter_replace(Rewriter *rewriter, Op *op, Values values) {
  Listener *listener = rewriter->listener;
  if (values.size) NOTIFY(listener, replacing, op, values);
  if (listener && listener->retire) {
    NOTIFY(listener, erasing, op);
    listener->retire(listener, op, values);
    return true;
  }
  if (values.size) rewriter_replace_all_uses(rewriter, op_results(op), values);
  step_aside(rewriter, op);
  if (op_region_count(op) && rewriter->at.block && op_contains(op, block_parent_op(rewriter->at.block)))
    rewriter->at = point_after(op);
  if (listener)
    erase_one_by_one(listener, op);
  else
    op_erase(op);
  return true;
}

void rewriter_erase_block(Rewriter *rewriter, Block *block) {
  FOR_OPS_REVERSE_SAFE(op, block) rewriter_erase(rewriter, op);
  if (rewriter->at.block == block) rewriter->at = (InsertionPoint){0};
  NOTIFY(rewriter->listener, block_erasing, block);
  block_erase(block);
}

Op *rewriter_erase_results(Rewriter *rewriter, Op *op, const bool *erased) {
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(RegionVec, regions);
  FOR_VALUES(result, op_results(op)) {
    if (!erased[result_index]) vec_push(&types, value_type(result));
  }
  FOR_REGIONS(region, op) vec_push(&regions, region);
  Op *copy =
      op_create(&(OpState){op->info, op_loc(op), op_operands(op), types.span, op_slots(op), .regions = regions.span});
  op_set_discardables(copy, op_discardables(op));
  block_insert(op->block, op, copy);
  tell_inserted(rewriter, copy);
  for (size_t from = 0, to = 0; from < op->result_count; from++)
    if (!erased[from]) rewriter_replace_uses(rewriter, op_result(op, from), op_result(copy, to++));
  rewriter_erase(rewriter, op);
  return copy;
}

void rewriter_move(Rewriter *rewriter, Op *op, InsertionPoint to) {
  if (op != to.before) step_aside(rewriter, op);
  op_move(op, to.block, to.before);
  rewriter_moved(rewriter, op);
}

void rewriter_inline_block(Rewriter *rewriter, Block *block, InsertionPoint to, Values args) {
  if (args.size) rewriter_replace_all_uses(rewriter, block_args(block), args);
  if (rewriter->at.block == block)
    rewriter->at = (InsertionPoint){to.block, rewriter->at.before ? rewriter->at.before : to.before};
  FOR_OPS_SAFE(op, block) {
    op_move(op, to.block, to.before);
    rewriter_moved(rewriter, op);
  }
  NOTIFY(rewriter->listener, block_erasing, block);
  block_erase(block);
}

void rewriter_move_block(Rewriter *rewriter, Block *block, Region *into, Block *before) {
  block_detach(block);
  region_insert(into, before, block);
  NOTIFY(rewriter->listener, block_inserted, block);
}

void rewriter_inline_region(Rewriter *rewriter, Region *from, Region *into, Block *before) {
  while (from != into && from->first) rewriter_move_block(rewriter, from->first, into, before);
}

Block *rewriter_split_block(Rewriter *rewriter, Block *block, Op *first) {
  Block *rest = block_split(block, first);
  NOTIFY(rewriter->listener, block_inserted, rest);
  if (rewriter->at.before) rewriter->at.block = rewriter->at.before->block;
  FOR_OPS_REVERSE_SAFE(op, rest) rewriter_moved(rewriter, op);
  return rest;
}
