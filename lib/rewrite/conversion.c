// The conversion driver: which ops are converted, in which order, and by what means.
#include "ir/walk.h"
#include "rewrite/conversion_state.h"
#include "support/stack.h"

// How many patterns may be at work on each other's ops.
enum { DEEPEST_REWRITE = 256 };

Conversion *conversion_of(const Rewriter *rewriter) {
  return rewriter->listener && rewriter->listener->retire == conversion_retire ? (Conversion *)rewriter->listener
                                                                               : NULL;
}

const ConversionConfig *conversion_config(const Rewriter *rewriter) { return &conversion_of(rewriter)->config; }

static bool apply_lowering(Rewriter *rewriter, Op *op, void *row) {
  const Lowering *lowering = row;
  LOCAL_VEC(ValueVec, operands);
  return conversion_of(rewriter) && converted_values(rewriter, op_operands(op), &operands) &&
         lowering->lower(rewriter, op, values_of(operands), lowering->data);
}

void pattern_set_add_lowerings(PatternSet *set, Context *context, const Lowering *table) {
  for (; table->lower; table++) {
    Attr *root = attr_string(context, str(table->root->name));
    pattern_set_add(set, (Pattern){root, 1, .closure = apply_lowering, .user = (void *)table});
  }
}

// A new op with regions may have taken them from an old one.
static void on_inserted(Listener *listener, Op *op) {
  Conversion *self = (Conversion *)listener;
  self->lasting += op_region_count(op) != 0;
  vec_push(&self->touched, op);
}

static void on_modified(Listener *listener, Op *op) {
  ((Conversion *)listener)->lasting++;
  on_inserted(listener, op);
}

static void on_moved(Listener *listener, UNUSED Op *op) { ((Conversion *)listener)->lasting++; }

static Checkpoint checkpoint_of(const Conversion *self) {
  return (Checkpoint){self->casts.size, self->retired.size, self->touched.size, self->lasting};
}

static Legality legality_of(const Conversion *self, Op *op) { return self->config.legality(op, self->config.user); }
static bool is_legal(Legality legality) { return legality == LEGAL || legality == RECURSIVELY_LEGAL; }

static bool legalize(Conversion *self, Op *op);

// Reports if the op may not stay.
static void give_up_on(Conversion *self, Op *op) {
  if (self->has_failed || (!self->config.is_full && legality_of(self, op) != ILLEGAL)) return;
  self->has_failed = true;
  op_error(op, "is illegal for the conversion's target, and no pattern converts it");
}

// Converts what a pattern has built. If that fails, undoes the pattern where that is possible.
static bool follow_up(Conversion *self, Checkpoint start) {
  for (size_t i = start.touched, end = self->touched.size; i < end && !self->has_failed; i++) {
    Op *op = self->touched.items[i];
    if (legalize(self, op)) continue;
    if (self->lasting == start.lasting && !self->has_failed) {
      conversion_undo(self, start);
      return false;
    }
    give_up_on(self, op);
  }
  return true;
}

// In a graph region, folds can lead in a circle.
static bool leads_back(Conversion *self, const Op *op, const ValueOrAttrVec *folded) {
  FOR_EACH(result, *folded) {
    Value *latest = result.value ? conversion_latest(self, result.value) : NULL;
    if (latest && value_op(latest) == op) return true;
  }
  return false;
}

static bool try_fold(Conversion *self, Op *op) {
  LOCAL_VEC(ValueOrAttrVec, folded);
  LOCAL_VEC(ValueVec, values);
  vec_resize(&folded, op->result_count);
  FoldStatus status = op_has(op, CONSTANT_LIKE) ? FOLD_FAILED : FOLD_IN_PLACE;
  while (status == FOLD_IN_PLACE) status = op_fold(op, NULL, folded.items);
  if (status != FOLD_REPLACED || leads_back(self, op, &folded)) return false;
  Checkpoint start = checkpoint_of(self);
  self->rewriter.at = point_before(op);
  return rewriter_materialize_fold(&self->rewriter, op, folded.items, &values) && follow_up(self, start) &&
         rewriter_replace(&self->rewriter, op, values_of(values));
}

static bool try_patterns(Conversion *self, Op *op) {
  Checkpoint start = checkpoint_of(self);
  if (!pattern_set_apply(self->config.patterns, &self->rewriter, op)) {
    if (self->lasting == start.lasting) conversion_undo(self, start);
    return false;
  }
  bool was_modified = false;
  for (size_t i = start.touched; i < self->touched.size; i++) was_modified |= self->touched.items[i] == op;
  return follow_up(self, start) && (was_modified || map_has(&self->gone, op) || is_legal(legality_of(self, op)));
}

static bool legalize(Conversion *self, Op *op) {
  if (map_has(&self->gone, op) || is_legal(legality_of(self, op))) return true;
  if (!op->block) return false;
  if (self->depth == DEEPEST_REWRITE || !stack_allows(self->depth)) {
    self->has_failed = true;
    return op_error(op, "stays illegal after %zu patterns have rewritten each other's results", self->depth);
  }
  self->depth++;
  bool is_done = try_fold(self, op) || try_patterns(self, op);
  self->depth--;
  return is_done;
}

// Blocks in depth-first order from the entry, so that most definitions are converted before their uses; then the rest.
static void append_blocks(const Region *region, BlockVec *ordered) {
  LOCAL_MAP(seen);
  LOCAL_VEC(BlockVec, pending);
  FOR_BLOCKS(start, region) {
    for (vec_push(&pending, start); pending.size;) {
      Block *block = vec_pop(&pending);
      if (!region_has_one_block(region) && !map_add(&seen, block)) continue;
      vec_push(ordered, block);
      for (size_t i = region_has_one_block(region) ? 0 : block_successor_count(block); i-- > 0;)
        vec_push(&pending, block_successor(block, i));
    }
  }
}

// In pre-order.
static void list_ops(const Conversion *self, Op *root, OpVec *ops) {
  LOCAL_VEC(OpVec, pending); // the next op of each block that is begun or waits
  LOCAL_VEC(BlockVec, blocks);
  for (vec_push(&pending, root); pending.size;) {
    Op *op = vec_pop(&pending);
    vec_push(ops, op);
    if (op != root && op->next) vec_push(&pending, op->next);
    if (!op_region_count(op) || legality_of(self, op) == RECURSIVELY_LEGAL) continue;
    FOR_REGIONS(region, op) append_blocks(region, &blocks);
    for (; blocks.size; blocks.size--)
      if (vec_last(&blocks)->first) vec_push(&pending, vec_last(&blocks)->first);
  }
}

static void conversion_free(Conversion *self) {
  Map *maps[] = {&self->types, &self->replacements, &self->latest_casts, &self->is_cast, &self->gone};
  for (size_t i = 0; i < COUNT(maps); i++) map_free(maps[i]);
  vec_free(&self->casts);
  vec_free(&self->retired);
  vec_free(&self->touched);
  block_erase(self->graveyard);
  arena_free(&self->arena);
}

bool apply_conversion(Op *root, ConversionConfig config, bool *changed) {
  Conversion self = {{on_inserted, on_modified, on_moved, on_moved, conversion_retire},
                     {op_context(root), .listener = &self.listener},
                     config,
                     .graveyard = block_create()};
  LOCAL_VEC(OpVec, ops);
  list_ops(&self, root, &ops);

  for (size_t i = 1; i < ops.size && !self.has_failed; i++) {
    self.touched.size = 0;
    if (!legalize(&self, ops.items[i])) give_up_on(&self, ops.items[i]);
  }
  if (changed) *changed = self.retired.size || self.lasting;
  conversion_commit(&self);
  conversion_free(&self);
  return !self.has_failed;
}
