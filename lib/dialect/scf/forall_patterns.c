// Canonicalization of `scf.forall`.
#include "dialect/common/mixed.h"
#include "dialect/common/unwrapping.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/internal.h"
#include "ir/control_flow.h"

static Values outputs(Op *op) { return op_group(op, LOOP_INITS); }
static Values shared_args(Op *op) { return op_as_loop(op)->carried(op); }
static Block *combining_ops(const Op *op) { return op_body(op_body(op, 0)->last, 0); }
static const CombiningInterface *combining(const Op *op) { return op_model(op, CombiningInterface); }

// Which output of the loop a combining op inserts into.
static size_t output_of(Op *loop, Op *op) {
  return value_index(op_operand(op, combining(op)->destination)) - value_index(values_at(shared_args(loop), 0));
}

// forall (i) in (%c4) -> forall (i) in (4)
static bool fold_constant_bounds(Rewriter *rewriter, Op *op) {
  for (size_t which = LOOP_LOWER; which <= LOOP_STEP; which++) {
    LOCAL_VEC(ValueOrAttrVec, bounds);
    mixed_read(op, which, which, &bounds);
    if (!mixed_fold_constants(&bounds, which == LOOP_STEP ? 1 : INT64_MIN)) continue;
    mixed_write(op, which, which, &bounds);
    return rewriter_modified(rewriter, op);
  }
  return false;
}

// Flags the outputs whose result is unused or into which nothing is inserted. Returns whether there is one.
static bool find_idle_outputs(Op *op, BoolVec *idle) {
  while (idle->size < op->result_count) vec_push(idle, true);
  FOR_OPS(inner, combining_ops(op)) {
    size_t output = output_of(op, inner);
    idle->items[output] = !value_is_used(op_result(op, output));
  }
  return op->result_count && memchr(idle->items, true, idle->size);
}

// r = forall shared_outs(o = x), where r is unused or nothing is inserted into o -> r and o become x
static bool remove_idle_outputs(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(BoolVec, idle);
  if (!find_idle_outputs(op, &idle)) return false;
  FOR_OPS_SAFE(inner, combining_ops(op))
    if (idle.items[output_of(op, inner)]) rewriter_erase(rewriter, inner);
  LOCAL_VEC(ValueVec, kept);
  FOR_VALUES(output, outputs(op)) {
    if (idle.items[output_index]) {
      rewriter_replace_uses(rewriter, values_at(shared_args(op), output_index), output);
      rewriter_replace_uses(rewriter, op_result(op, output_index), output);
    } else {
      vec_push(&kept, output);
    }
  }
  LOCAL_VEC(BoolVec, erased_args);
  vec_resize(&erased_args, op_body(op, 0)->arg_count - idle.size);
  vec_append(&erased_args, idle);
  block_erase_args_if(op_body(op, 0), erased_args.items);
  op_set_group(rewriter_erase_results(rewriter, op, idle.items), LOOP_INITS, values_of(kept));
  return true;
}

// Replaces a loop by its one iteration, whose insertions then happen in turn.
static bool replace_with_iteration(Rewriter *rewriter, Op *op, const LoopBoundsVec *dimensions) {
  LOCAL_VEC(ValueVec, args);
  FOR_EACH(bounds, *dimensions) vec_push(&args, mixed_to_value(rewriter, bounds.lower));
  values_append(&args, outputs(op));
  LOCAL_VEC(IntVec, targets);
  FOR_OPS(inner, combining_ops(op)) vec_push(&targets, output_of(op, inner));
  memref_keep_scope(rewriter, op);
  Op *terminator = op_body(op, 0)->last, *inner = combining_ops(op)->first;
  rewriter_inline_block(rewriter, op_body(op, 0), point_before(op), values_of(args));

  LOCAL_VEC(ValueVec, results);
  values_append(&results, outputs(op));
  FOR_EACH(target, targets) {
    results.items[target] =
        combining(inner)->build_sequential(WITH_LOC(rewriter, op_loc(inner)), inner, results.items[target]);
    inner = inner->next;
  }
  rewriter_replace_all_uses(rewriter, op_results(op), values_of(results));
  rewriter_erase(rewriter, terminator);
  return rewriter_erase(rewriter, op);
}

static void write_bounds(Op *op, const LoopBoundsVec *dimensions) {
  for (size_t which = LOOP_LOWER; which <= LOOP_STEP; which++) {
    LOCAL_VEC(ValueOrAttrVec, list);
    FOR_EACH(bounds, *dimensions)
      vec_push(&list, which == LOOP_LOWER ? bounds.lower : which == LOOP_UPPER ? bounds.upper : bounds.step);
    mixed_write(op, which, which, &list);
  }
}

// A loop with a dimension that never runs -> its outputs. A dimension that runs once -> its lower bound.
// Dimensions that are mapped to hardware stay.
static bool remove_trivial_dimensions(Rewriter *rewriter, Op *op) {
  if (op_attr(op, SCF_FORALL_MAPPING) && attr_items(op_attr(op, SCF_FORALL_MAPPING)).size) return false;
  LOCAL_DIMENSIONS(dimensions, op);
  if (dimensions.has_empty) return rewriter_replace(rewriter, op, outputs(op));
  if (dimensions.others.size && !dimensions.once.size) return false;
  if (!dimensions.others.size && unwrapping_defines_symbols(op)) return false;
  LOCAL_MAP(mapping);
  FOR_EACH(bounds, dimensions.once) map_put(&mapping, bounds.induction, mixed_to_value(rewriter, bounds.lower));
  if (!dimensions.others.size) return replace_with_iteration(rewriter, op, &dimensions.once);
  Op *loop = op_clone_without_regions(op, NULL);
  write_bounds(loop, &dimensions.others);
  rewriter_insert(rewriter, loop);
  rewriter_clone_region(rewriter, op_region(op, 0), op_region(loop, 0), NULL, &mapping);
  return rewriter_replace_with_op(rewriter, op, loop);
}

// The induction variable of a dimension that runs once -> its lower bound
static bool replace_constant_inductions(Rewriter *rewriter, Op *op) {
  LOCAL_DIMENSIONS(dimensions, op);
  bool changed = false;
  FOR_EACH(bounds, dimensions.once) {
    if (!value_is_used(bounds.induction)) continue;
    rewriter_replace_uses(rewriter, bounds.induction, mixed_to_value(rewriter, bounds.lower));
    changed = true;
  }
  return changed;
}

const PatternDef scf_forall_patterns[] =
    PATTERN_ROWS(scf_sink_casts_into_forall, fold_constant_bounds, remove_idle_outputs, remove_trivial_dimensions,
                 replace_constant_inductions);
