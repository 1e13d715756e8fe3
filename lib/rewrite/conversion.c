// The conversion driver: which ops are converted, in which order, and by what means.
//
// Ops are legalized in pre-order. An op that is not legal is folded or else offered to the patterns, and what that
// builds is legalized in turn, depth first, on an explicit stack of attempts. If that fails, the journal rolls the
// attempt back and the next pattern is tried. A replaced op stays in place, with its uses, for as long as only the
// library's own code runs, so that folds still see the original constants and casts land where MLIR's do. Before a
// callback of the user's runs, and while it does, replacements take effect.
#include "ir/context/pin.h"
#include "ir/verify/verifier.h"
#include "ir/walk.h"
#include "rewrite/conversion_state.h"

// How many patterns may be at work on each other's ops, besides one for each op of the input.
enum { DEEPEST_REWRITE = 1 << 14 };

Conversion *conversion_of(const Rewriter *rewriter) {
  return rewriter->listener && rewriter->listener->retire == conversion_retire ? (Conversion *)rewriter->listener
                                                                               : NULL;
}

const ConversionConfig *conversion_config(const Rewriter *rewriter) { return &conversion_of(rewriter)->config; }

bool type_converter_apply(const TypeConverter *converter, Type *type, TypeVec *types) {
  if (converter) return converter->convert(converter, type, types);
  vec_push(types, type);
  return true;
}

static bool apply_lowering(Rewriter *rewriter, Op *op, void *row) {
  const Lowering *lowering = row;
  LOCAL_VEC(ValueVec, operands);
  return conversion_of(rewriter) && converted_values(rewriter, op_operands(op), &operands) &&
         operands.size == op->operand_count && lowering->lower(rewriter, op, values_of(operands), lowering->data);
}

void pattern_set_add_lowerings(PatternSet *set, Context *context, const Lowering *table) {
  for (; table->lower; table++) {
    Attr *root = attr_string(context, str(table->root->name));
    pattern_set_add(set, (Pattern){root, 1, .closure = apply_lowering, .user = (void *)table, .name = "lower"});
  }
}

static void on_touched(Listener *listener, Op *op) { vec_push(&((Conversion *)listener)->touched, op); }

static Legality legality_of(const Conversion *self, Op *op) { return self->config.legality(op, self->config.user); }
static bool is_legal(Legality legality) { return legality == LEGAL || legality == RECURSIVELY_LEGAL; }
static bool is_done(const Conversion *self, Op *op) {
  return conversion_is_gone(self, op) || is_legal(legality_of(self, op));
}
static bool must_go(const Conversion *self, Op *op) { return self->config.is_full || legality_of(self, op) == ILLEGAL; }

// Folds and patterns

// Folds and canonicalization patterns count on a valid op, which one between a callback's rewrites need not be.
static bool can_simplify(const Conversion *self, Op *op) {
  if (!self->supervisor.has_changes) return !self->supervisor.has_stopped;
  SILENCE_DIAGNOSTICS();
  return supervisor_is_content(&self->supervisor) && op_verify_alone(op) && op_verify_regions(op);
}

// In a graph region, folds can lead in a circle.
static bool leads_back(Conversion *self, const Op *op, const ValueOrAttrVec *folded) {
  LOCAL_VEC(ValueVec, latest);
  FOR_EACH(result, *folded)
    if (result.value) conversion_latest(self, result.value, &latest);
  FOR_EACH(value, latest)
    if (value_op(value) == op) return true;
  return false;
}

// One way to convert an op, whose new ops are being legalized.
typedef struct Attempt {
  Op *op;
  Checkpoint start;
  size_t next, end; // among the touched ops
  bool is_fold;
  Values folded; // what is to replace the op once the constants among them are legal
  Candidates patterns;
} Attempt;

static bool begin_fold(Conversion *self, Attempt *attempt) {
  Op *op = attempt->op;
  if (op_has(op, CONSTANT_LIKE) || !can_simplify(self, op)) return false;
  LOCAL_VEC(ValueOrAttrVec, folded);
  LOCAL_VEC(ValueVec, values);
  vec_resize(&folded, op->result_count);
  size_t misuse_count = op_is_foreign(op) ? diagnostic_misuse_count() : 0;
  FoldStatus status = op_fold_repeatedly(op, folded.items);
  if (op_is_foreign(op)) self->supervisor.has_stopped |= diagnostic_misuse_count() != misuse_count;
  if (status != FOLD_REPLACED || leads_back(self, op, &folded)) return false;
  attempt->start = conversion_checkpoint(self);
  rewriter_visit(&self->rewriter, op);
  if (!rewriter_materialize_fold(&self->rewriter, op, folded.items, &values)) return false;
  attempt->folded =
      values_array(arena_copy(&self->arena, (void *)values.items, values.size * sizeof(Value *)), values.size);
  return true;
}

static bool try_pattern(Conversion *self, Attempt *attempt) {
  const Pattern *pattern = &attempt->patterns.current;
  if (pattern->function && !can_simplify(self, attempt->op)) return false;
  if (pattern->is_foreign) conversion_flush(self);
  attempt->start = conversion_checkpoint(self);
  self->is_in_callback = pattern->is_foreign;
  bool has_matched = pattern_apply(pattern, &self->rewriter, attempt->op, &self->supervisor);
  self->is_in_callback = false;
  if (!has_matched) conversion_undo(self, attempt->start);
  return has_matched;
}

static bool begin_next_pattern(Conversion *self, Attempt *attempt) {
  while (!self->supervisor.has_stopped && candidates_next(&attempt->patterns))
    if (try_pattern(self, attempt)) return true;
  return false;
}

// The stack of attempts

typedef struct Legalizer {
  Conversion *conversion;
  VEC(Attempt) attempts;
  size_t depth_limit;
  Attr *culprit; // the name of the first new op that could not be converted
} Legalizer;

static void await_new_ops(const Conversion *self, Attempt *attempt) {
  attempt->next = attempt->start.touched;
  attempt->end = self->touched.size;
}

// Pushes an attempt, unless nothing applies to the op.
static bool begin(Legalizer *legalizer, Op *op) {
  Conversion *self = legalizer->conversion;
  if (legalizer->attempts.size == legalizer->depth_limit) {
    self->supervisor.has_stopped = true;
    return op_error(op, "stays illegal after %zu patterns have rewritten each other's results", legalizer->depth_limit);
  }
  vec_reserve(&legalizer->attempts, legalizer->attempts.size + 1);
  Attempt *attempt = &legalizer->attempts.items[legalizer->attempts.size];
  attempt->op = op;
  candidates_start(&attempt->patterns, self->config.patterns, op);
  attempt->is_fold = begin_fold(self, attempt);
  if (!attempt->is_fold && !begin_next_pattern(self, attempt)) return false;
  await_new_ops(self, attempt);
  legalizer->attempts.size++;
  return true;
}

// Rolls the last attempt back, and goes on with the next pattern. If there is none, pops it and returns false.
static bool retry(Legalizer *legalizer) {
  Conversion *self = legalizer->conversion;
  Attempt *attempt = &vec_last(&legalizer->attempts);
  const char *name = attempt->is_fold ? "fold" : attempt->patterns.current.name;
  conversion_undo(self, attempt->start);
  PatternEvent event = {name, attempt->op->info->name, op_loc(attempt->op), self->supervisor.root};
  pattern_trace("undid", &event);
  NOTIFY(self->listener.next, pattern_undone, &event);
  attempt->is_fold = false;
  bool has_begun = begin_next_pattern(self, attempt);
  if (has_begun)
    await_new_ops(self, attempt);
  else
    legalizer->attempts.size--;
  return has_begun;
}

// All its new ops are dealt with. Returns whether that has rid us of its own op.
static bool conclude(Conversion *self, const Attempt *attempt) {
  if (attempt->is_fold) return rewriter_replace(&self->rewriter, attempt->op, attempt->folded);
  for (size_t i = attempt->start.touched; i < attempt->end; i++)
    if (self->touched.items[i] == attempt->op) return true;
  return is_done(self, attempt->op);
}

// `op` could not be converted. Rolls back the attempts that depend on that. Returns false if none is left.
static bool back_out(Legalizer *legalizer, Op *op) {
  Conversion *self = legalizer->conversion;
  while (legalizer->attempts.size && !self->supervisor.has_stopped) {
    const Attempt *attempt = &vec_last(&legalizer->attempts);
    if (self->config.keeps_unknown_ops && !attempt->is_fold && !must_go(self, op)) return true;
    if (!legalizer->culprit && !attempt->is_fold) legalizer->culprit = op->info->name;
    op = attempt->op;
    if (retry(legalizer)) return true;
  }
  return false;
}

static bool legalize(Legalizer *legalizer, Op *root) {
  Conversion *self = legalizer->conversion;
  if (is_done(self, root)) return true;
  if (!begin(legalizer, root)) return false;
  while (legalizer->attempts.size) {
    Attempt *attempt = &vec_last(&legalizer->attempts);
    Op *op = attempt->op;
    if (attempt->next < attempt->end) {
      op = self->touched.items[attempt->next++];
      if (is_done(self, op) || begin(legalizer, op)) continue;
    } else if (conclude(self, attempt)) {
      legalizer->attempts.size--;
      continue;
    } else if (retry(legalizer)) {
      continue;
    }
    if (!back_out(legalizer, op)) return false;
  }
  return true;
}

// The order of the ops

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

// The whole

static void report_illegal(const Legalizer *legalizer, Op *op) {
  Diagnostic *error =
      diagnostic_begin_op_error(op, "is illegal for the conversion's target, and no pattern converts it");
  if (legalizer->culprit)
    diagnostic_append(error, ": one makes '%S', which is illegal and stays so", attr_str(legalizer->culprit));
  diagnostic_emit(error);
}

static bool legalize_all(Conversion *self, Op *root) {
  LOCAL_VEC(OpVec, ops);
  list_ops(self, root, &ops);
  Legalizer legalizer = {self, .depth_limit = DEEPEST_REWRITE + ops.size};
  for (size_t i = 1; i < ops.size && !self->supervisor.has_stopped; i++) {
    self->touched.size = 0;
    legalizer.culprit = NULL;
    if (legalize(&legalizer, ops.items[i]) || self->supervisor.has_stopped || !must_go(self, ops.items[i])) continue;
    report_illegal(&legalizer, ops.items[i]);
    self->supervisor.has_stopped = true;
  }
  vec_free(&legalizer.attempts);
  return !self->supervisor.has_stopped;
}

static void conversion_free(Conversion *self) {
  block_erase(self->graveyard);
  supervisor_release(&self->supervisor);
  Map *maps[] = {&self->types, &self->replacements, &self->latest_casts, &self->homes, &self->gone};
  for (size_t i = 0; i < COUNT(maps); i++) map_free(maps[i]);
  vec_free(&self->casts);
  vec_free(&self->retired);
  vec_free(&self->touched);
  arena_free(&self->arena);
}

bool apply_conversion(Op *root, ConversionConfig config, bool *changed) {
  PIN_OP(root);
  PIN(config.patterns);
  CLEANUP(conversion_free)
  Conversion self = {.listener = {.inserted = on_touched,
                                  .modified = on_touched,
                                  .retire = conversion_retire,
                                  .next = config.patterns->listener},
                     .rewriter = {op_context(root), .listener = &self.listener},
                     .config = config,
                     .supervisor = {root, .allows_mismatches = true},
                     .graveyard = block_create()};
  if (!supervisor_watch(&self.supervisor)) return false;
  journal_hold_block(self.supervisor.journal, self.graveyard);
  Checkpoint start = conversion_checkpoint(&self);
  bool is_converted = legalize_all(&self, root);
  if (changed) *changed = self.retired.size || journal_mark(self.supervisor.journal) != start.changes;
  if (is_converted && supervisor_is_content(&self.supervisor)) conversion_finish(&self);
  self.supervisor.has_changes |= config.types && config.types->is_foreign;
  if (is_converted && supervisor_verdict(&self.supervisor)) return true;
  if (self.supervisor.journal) journal_undo(self.supervisor.journal, start.changes);
  return false;
}
