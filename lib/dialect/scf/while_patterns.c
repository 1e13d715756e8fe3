// Canonicalization of `scf.while`.
#include "dialect/scf/internal.h"
#include "ir/walk.h"
#include "rewrite/build.h"
#include "rewrite/flow_patterns.h"

static Op *condition_of(const Op *op) { return op_body(op, SCF_WHILE_BEFORE)->last; }
static Value *after_arg(const Op *op, size_t index) { return block_arg(op_body(op, SCF_WHILE_AFTER), index); }

// condition(c) c do { ^(x): use(x) } -> use(true)
static bool propagate_truth(Rewriter *rewriter, Op *op) {
  Value *truth = NULL;
  FOR_VALUES(passed, scf_condition_args(condition_of(op))) {
    if (passed != scf_tested(condition_of(op)) || !value_is_used(after_arg(op, passed_index))) continue;
    if (!truth) truth = arith_build_bool(rewriter, true);
    rewriter_replace_uses(rewriter, after_arg(op, passed_index), truth);
  }
  return truth != NULL;
}

// `argument` holds the operand of `known`, a true comparison, on that side.
static bool fold_comparisons_of(Rewriter *rewriter, Value *argument, Op *known, size_t side) {
  bool changed = false;
  FOR_USES_SAFE(use, argument) {
    Op *user = use_owner(use);
    if (!op_is(user, &arith_cmpi) || op_operand(user, 1 - side) != op_operand(known, 1 - side)) continue;
    bool is_same = arith_cmpi_predicate(user) == arith_cmpi_predicate(known);
    if (!is_same && arith_cmpi_predicate(user) != int_predicate_inverse(arith_cmpi_predicate(known))) continue;
    changed = rewriter_replace_with_value(rewriter, user, arith_build_bool(WITH_LOC(rewriter, op_loc(user)), is_same));
  }
  return changed;
}

// condition(a < b) a do { ^(x): x < b } -> true, and x >= b -> false
static bool propagate_comparison(Rewriter *rewriter, Op *op) {
  Op *known = value_op_if(scf_tested(condition_of(op)), &arith_cmpi);
  if (!known) return false;
  bool changed = false;
  FOR_VALUES(passed, scf_condition_args(condition_of(op))) {
    FOR_VALUES(compared, op_operands(known))
      if (passed == compared)
        changed |= fold_comparisons_of(rewriter, after_arg(op, passed_index), known, compared_index);
  }
  return changed;
}

// Whether `values` are the arguments of `block`, each once.
static bool is_permutation_of_args(Values values, const Block *block) {
  if (values.size != block->arg_count) return false;
  LOCAL_VEC(BoolVec, seen);
  vec_resize(&seen, values.size);
  FOR_VALUES(passed, values) {
    if (!value_is_argument(passed) || value_block(passed) != block || seen.items[value_index(passed)]) return false;
    seen.items[value_index(passed)] = true;
  }
  return true;
}

// while (a, b) { condition(c) b, a } -> while (a, b) { condition(c) a, b }, with the receivers reordered
static bool align_arguments(Rewriter *rewriter, Op *op) {
  Block *before = op_body(op, SCF_WHILE_BEFORE);
  Values passed = scf_condition_args(condition_of(op));
  if (values_equal(passed, block_args(before)) || !is_permutation_of_args(passed, before)) return false;
  LOCAL_VEC(IntVec, positions);
  FOR_VALUES(argument, passed) vec_push(&positions, value_index(argument));
  LOCAL_VEC(ValueVec, values);
  vec_push(&values, scf_tested(condition_of(op)));
  values_append(&values, block_args(before));
  scf_replace_terminator(rewriter, before, values_of(values));

  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, block_args(before));
  Op *loop = build(rewriter, &scf_while, .operands = op_operands(op), .types = types.span);
  Block *new_before = region_add_block(op_region(loop, SCF_WHILE_BEFORE), (Types){0}, op_loc(op));
  FOR_VALUES(init, op_operands(op)) block_add_arg(new_before, value_type(init), value_loc(init));
  Block *new_after = region_add_block(op_region(loop, SCF_WHILE_AFTER), types.span, op_loc(op));
  rewriter_merge_blocks(rewriter, before, new_before, block_args(new_before));
  values.size = 0;
  FOR_EACH(position, positions) vec_push(&values, block_arg(new_after, position));
  rewriter_merge_blocks(rewriter, op_body(op, SCF_WHILE_AFTER), new_after, values_of(values));
  values.size = 0;
  FOR_EACH(position, positions) vec_push(&values, op_result(loop, position));
  return rewriter_replace(rewriter, op, values_of(values));
}

// The values of one block that the ops of a region use, each once.
typedef struct Captures {
  Block *block;
  ValueVec values;
  Map seen;
} Captures;

static void captures_free(Captures *captures) {
  vec_free(&captures->values);
  map_free(&captures->seen);
}

static WalkResult add_captures(Op *op, void *user) {
  Captures *captures = user;
  FOR_VALUES(operand, op_operands(op))
    if (value_block(operand) == captures->block && map_add(&captures->seen, operand))
      vec_push(&captures->values, operand);
  return WALK_ADVANCE;
}

static bool is_inside(Use *use, void *region) { return region_contains(region, op_parent_region(use_owner(use))); }

// The loop goes on exactly when `branch` takes its first side. So the body sees what that yields, and the results are
// what the other side yields.
static void split_results(Rewriter *rewriter, Op *op, Op *branch) {
  FOR_VALUES(passed, scf_condition_args(condition_of(op))) {
    if (value_op(passed) == branch)
      rewriter_replace_uses(rewriter, after_arg(op, passed_index),
                            values_at(scf_yielded(branch, SCF_IF_THEN_REGION), value_index(passed)));
  }
  rewriter_replace_all_uses(rewriter, op_results(branch), scf_yielded(branch, SCF_IF_ELSE_REGION));
}

// while { if c { a }; condition(c) } do { b } -> while { condition(c) } do { a; b }
static bool move_if_into_body(Rewriter *rewriter, Op *op) {
  Op *condition = condition_of(op), *branch = condition->prev;
  if (!op_is(branch, &scf_if) || scf_tested(branch) != scf_tested(condition) ||
      !scf_only_yields(op_body(branch, SCF_IF_ELSE_REGION)))
    return false;
  split_results(rewriter, op, branch);
  Block *then = op_body(branch, SCF_IF_THEN_REGION), *after = op_body(op, SCF_WHILE_AFTER);
  CLEANUP(captures_free) Captures captures = {.block = condition->block};
  region_walk(then->region, POST_ORDER, add_captures, &captures);

  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, op_results(op));
  values_append_types(&types, values_of(captures.values));
  Op *loop = build(rewriter, &scf_while, .operands = op_operands(op), .types = types.span,
                   .regions = REGIONS(op_region(op, SCF_WHILE_BEFORE), op_region(op, SCF_WHILE_AFTER)));
  op_splice_operands(condition, condition->operand_count, 0, values_of(captures.values));
  rewriter_modified(rewriter, condition);
  FOR_EACH(captured, captures.values) {
    Value *argument = block_add_arg(after, value_type(captured), op_loc(op));
    rewriter_replace_uses_if(rewriter, captured, argument, is_inside, then->region);
    rewriter_replace_uses_if(rewriter, captured, argument, is_inside, after->region);
  }
  rewriter_erase(rewriter, then->last);
  rewriter_inline_block(rewriter, then, point_at_start(after), (Values){0});
  rewriter_erase(rewriter, branch);
  return rewriter_replace(rewriter, op, values_slice(op_results(loop), 0, op->result_count));
}

const PatternDef scf_while_patterns[] =
    PATTERN_ROWS(propagate_truth, propagate_comparison, align_arguments, move_if_into_body, flow_simplify);
