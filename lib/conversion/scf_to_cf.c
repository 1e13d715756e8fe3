// The pass convert-scf-to-cf: structured control flow becomes blocks and branches.
#include "analysis/ranges.h"
#include "conversion/llvm/alloca_scopes.h"
#include "conversion/passes.h"
#include "dialect/arith/arith.h"
#include "dialect/cf/cf.h"
#include "dialect/llvm/llvm.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/scf/transforms/passes.h"
#include "dialect/scf/transforms/transforms.h"
#include "ir/control_flow.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// An op to lower, and what was known of its operands while the loops around it still had their structure.
typedef struct Job {
  Op *op;
  // Of a loop: a bit per dimension whose last step may wrap around. Of a switch: whether it needs 64 bits.
  uint64_t overflows;
} Job;

typedef VEC(Job) JobVec;

// Dimensions past the last bit share it.
static uint64_t dimension_bit(size_t dim) { return 1ULL << MIN(dim, 63); }

// A block that was cut in two at an op. The op starts `after`, and the rewriter inserts at the end of the first part.
typedef struct Gap {
  Rewriter rewriter;
  Block *after;
} Gap;

static Gap open_gap(Op *op) {
  Block *before = op->block, *after = block_split_quickly(&before, op);
  return (Gap){rewriter_new(point_at_end(before), op_loc(op)), after};
}

// Moves the blocks of a region of `op` before `next`, and returns the first.
static Block *unfold(Op *op, size_t region, Block *next) {
  Block *entry = op_body(op, region);
  region_splice(next->region, next, op_region(op, region));
  return entry;
}

static Op *replace_with_jump(Op *terminator, Loc loc, Jump jump) {
  Rewriter rewriter = rewriter_new(point_before(terminator), loc);
  Op *branch = cf_build_br(&rewriter, jump);
  op_erase(terminator);
  return branch;
}

// The same as unfold, with each `scf.yield` a branch to `next`.
static Block *unfold_yielding(Op *op, size_t region, Block *next) {
  FOR_BLOCKS(block, op_region(op, region))
    if (op_is(block->last, &scf_yield))
      replace_with_jump(block->last, op_loc(op), (Jump){next, op_operands(block->last)});
  return unfold(op, region, next);
}

static void finish(Op *op, Values results) { rewriter_replace(&(Rewriter){.context = op_context(op)}, op, results); }

static void finish_with_arguments(Op *op, Block *join) {
  FOR_VALUES(result, op_results(op)) block_add_arg(join, value_type(result), op_loc(op));
  finish(op, block_args(join));
}

// Hints to LLVM belong on the branch back to the start of a loop.
static void pass_on_hints(Op *loop, Op *latch) {
  FOR_EACH(entry, attr_entries(op_discardables(loop))) {
    Dialect *dialect = entry.value->kind == ATTR_DIALECT ? term_dialect(entry.value) : NULL;
    if (dialect && str_is(dialect->name, "llvm")) op_set_discardable(latch, entry.name, entry.value);
  }
}

// The header compares the induction variable with the upper bound. If the last step may wrap around, its predecessors
// pass it the answer instead.
static void lower_for(Job job) {
  Op *op = job.op;
  Gap gap = open_gap(op);
  Loc loc = op_loc(op);
  Block *header = op_body(op, 0), *body = block_split(header, header->first);
  Value *induction = block_arg(header, 0), *lower = op_operand(op, LOOP_LOWER);
  Op *yield = op_region(op, 0)->last->last;
  unfold(op, 0, gap.after);
  Rewriter rewriter = rewriter_new(point_before(yield), loc);
  LOCAL_VEC(ValueVec, values);
  vec_push(&values, build_from(&rewriter, &arith_addi, induction, op_operand(op, LOOP_STEP)));
  values_append(&values, op_operands(yield));
  if (job.overflows) vec_push(&values, scf_build_has_next(&rewriter, op, induction));
  pass_on_hints(op, replace_with_jump(yield, loc, (Jump){header, values_of(values)}));

  values.size = 0;
  vec_push(&values, lower);
  values_append(&values, op_group(op, LOOP_INITS));
  if (job.overflows) vec_push(&values, scf_build_in_range(&gap.rewriter, op, lower));
  cf_build_br(&gap.rewriter, (Jump){header, values_of(values)});
  rewriter.at = point_at_end(header);
  Value *goes_on = job.overflows ? block_add_arg(header, type_bool(rewriter.context), loc)
                                 : scf_build_in_range(&rewriter, op, induction);
  cf_build_cond_br(&rewriter, goes_on, (Jump){.block = body}, (Jump){.block = gap.after});
  finish(op, values_slice(block_args(header), 1, op->result_count));
}

static void lower_if(Job job) {
  Op *op = job.op;
  op_fold(op, NULL, NULL);
  Gap gap = open_gap(op);
  Block *join = gap.after;
  if (op->result_count) {
    Rewriter rewriter = rewriter_detached(op_loc(op));
    join = rewriter_create_block(&rewriter, join->region, join, (Types){0});
    cf_build_br(&rewriter, (Jump){.block = gap.after});
  }
  Block *then = unfold_yielding(op, SCF_IF_THEN_REGION, join);
  Block *otherwise = op_body(op, SCF_IF_ELSE_REGION) ? unfold_yielding(op, SCF_IF_ELSE_REGION, join) : join;
  cf_build_cond_br(&gap.rewriter, scf_tested(op), (Jump){.block = then}, (Jump){.block = otherwise});
  finish_with_arguments(op, join);
}

static void lower_execute_region(Job job) {
  Op *op = job.op;
  Gap gap = open_gap(op);
  cf_build_br(&gap.rewriter, (Jump){.block = unfold_yielding(op, 0, gap.after)});
  finish_with_arguments(op, gap.after);
}

static void lower_index_switch(Job job) {
  Op *op = job.op;
  Gap gap = open_gap(op);
  Ints values = attr_i64s(op_attr(op, SCF_INDEX_SWITCH_CASES));
  Type *type = type_int(op_context(op), job.overflows ? 64 : 32);
  LOCAL_VEC(SwitchCaseVec, cases);
  vec_resize(&cases, 1);
  FOR_EACH(value, values)
    vec_push(&cases, (SwitchCase){attr_int(type, value), {.block = unfold_yielding(op, value_index + 1, gap.after)}});
  cases.items[CF_SWITCH_DEFAULT_DESTINATION].jump.block =
      unfold_yielding(op, SCF_INDEX_SWITCH_DEFAULT_REGION, gap.after);
  Value *flag = build_value(&gap.rewriter, &arith_index_cast, .operands = op_operands(op), .types = TYPES(type));
  cf_build_switch(&gap.rewriter, flag, &cases);
  finish_with_arguments(op, gap.after);
}

// A second region that only passes its arguments on gets no block.
static void lower_while(Job job) {
  Op *op = job.op;
  Gap gap = open_gap(op);
  Op *condition = op_region(op, SCF_WHILE_BEFORE)->last->last, *yield = op_region(op, SCF_WHILE_AFTER)->last->last;
  Block *body = op_body(op, SCF_WHILE_AFTER), *start = unfold(op, SCF_WHILE_BEFORE, gap.after);
  bool only_forwards = body->first == yield && values_equal(op_operands(yield), block_args(body));
  if (!only_forwards) unfold(op, SCF_WHILE_AFTER, gap.after);
  cf_build_br(&gap.rewriter, (Jump){start, op_operands(op)});
  Rewriter rewriter = rewriter_before(condition);
  Op *latch =
      cf_build_cond_br(&rewriter, scf_tested(condition),
                       (Jump){only_forwards ? start : body, scf_condition_args(condition)}, (Jump){.block = gap.after});
  if (!only_forwards) latch = replace_with_jump(yield, op_loc(yield), (Jump){start, op_operands(yield)});
  pass_on_hints(op, latch);
  finish(op, scf_condition_args(condition));
  op_erase(condition);
}

// Replaces `scf.reduce` by its regions, which fold its operands into the `carried` values.
static void inline_reductions(Op *reduce, ValueVec *carried) {
  Rewriter rewriter = rewriter_before(reduce);
  FOR_VALUES(operand, op_operands(reduce)) {
    Block *block = op_body(reduce, operand_index);
    Op *end = block->last;
    rewriter_inline_block(&rewriter, block, rewriter.at, VALUES(carried->items[operand_index], operand));
    carried->items[operand_index] = op_operand(end, 0);
    op_erase(end);
  }
  replace_with_new(&rewriter, reduce, &scf_yield, .operands = values_of(*carried));
}

static void lower_parallel(Job job) {
  Op *op = job.op;
  Rewriter rewriter = rewriter_before(op);
  LOCAL_VEC(ValueVec, carried);
  LOCAL_VEC(ValueVec, inductions);
  LOCAL_VEC(OpVec, loops);
  values_append(&carried, op_group(op, LOOP_INITS));
  FOR_VALUES(lower, op_group(op, LOOP_LOWER)) {
    Op *loop = scf_build_for(&rewriter, lower, values_at(op_group(op, LOOP_UPPER), lower_index),
                             values_at(op_group(op, LOOP_STEP), lower_index), values_of(carried));
    if (lower_index) scf_build_yield(&rewriter, loop->block, op_results(loop));
    vec_push(&loops, loop);
    vec_push(&inductions, block_arg(op_body(loop, 0), 0));
    carried.size = 0;
    values_append(&carried, op_as_loop(loop)->carried(loop));
    rewriter.at = point_at_end(op_body(loop, 0));
  }
  Op *reduce = op_region(op, 0)->last->last;
  rewriter_inline_block(&rewriter, op_body(op, 0), rewriter.at, values_of(inductions));
  inline_reductions(reduce, &carried);
  finish(op, op_results(loops.items[0]));
  FOR_EACH(loop, loops) lower_for((Job){loop, job.overflows & dimension_bit(loop_index)});
}

static void lower_forall(Job job) { lower_parallel((Job){scf_forall_to_parallel(job.op), job.overflows}); }

typedef void (*Lowering)(Job job);

static Lowering lowering_of(const Op *op) {
  static const struct {
    const OpDef *def;
    Lowering lower;
  } lowerings[] = {{&scf_for, lower_for},
                   {&scf_if, lower_if},
                   {&scf_while, lower_while},
                   {&scf_parallel, lower_parallel},
                   {&scf_forall, lower_forall},
                   {&scf_index_switch, lower_index_switch},
                   {&scf_execute_region, lower_execute_region}};
  for (size_t i = 0; op_region_count(op) && i < COUNT(lowerings); i++)
    if (op_is(op, lowerings[i].def)) return lowerings[i].lower;
  return NULL;
}

// Inner ops go first, so that small allocations move all the way out. A scope of one block cannot hold branches.
static void lower_stack_scopes(const JobVec *jobs) {
  for (size_t i = jobs->size; i-- > 0;) {
    Op *op = jobs->items[i].op;
    if (op_has(op, ALLOCATION_SCOPE)) lower_loop_scope(op);
    while (op_is(op_parent(op), &memref_alloca_scope)) lower_alloca_scope(op_parent(op));
  }
}

static bool needs_wide_switch(Op *op) {
  FOR_EACH(value, attr_i64s(op_attr(op, SCF_INDEX_SWITCH_CASES)))
    if (value != (int32_t)value) return true;
  return !range_within(range_of_value(scf_tested(op)), range_of_width(32, true));
}

static uint64_t find_overflows(Op *op) {
  if (op_is(op, &scf_index_switch)) return needs_wide_switch(op);
  if (op_is(op, &scf_for)) return scf_step_may_wrap(op);
  if (!op_is(op, &scf_parallel) && !op_is(op, &scf_forall)) return 0;
  LOCAL_VEC(LoopBoundsVec, dimensions);
  op_as_loop(op)->bounds(op, &dimensions);
  uint64_t overflows = 0;
  FOR_EACH(bounds, dimensions)
    if (range_step_may_wrap(bounds, true)) overflows |= dimension_bit(bounds_index);
  return overflows;
}

// Whether the blocks that stand for `op` fit where it is, once the ops around it that are in `lowered` have gone.
// `answers` keeps what is known about regions.
static bool has_room(const Op *op, const Map *lowered, Map *answers) {
  while (op_is(op_parent(op), &memref_alloca_scope)) op = op_parent(op);
  Op *parent = op_parent(op);
  if (op_is(parent, &scf_reduce)) return map_has(lowered, op_parent(parent));
  if (map_has(lowered, parent)) return true;
  Region *region = op_parent_region(op);
  if (map_add(answers, region)) map_find(answers, region)->number = region_takes_many_blocks(region);
  return map_find(answers, region)->number;
}

// An op stays if its region can have only one block, as that of an `affine.for` can.
static PassResult run(UNUSED const Pass *pass, Op *root) {
  LOCAL_VEC(JobVec, jobs);
  LOCAL_MAP(lowered);
  LOCAL_MAP(answers);
  FOR_NESTED(op, root) {
    if (!lowering_of(op) || !has_room(op, &lowered, &answers)) continue;
    map_add(&lowered, op);
    if (op_is(op, &scf_forall) && !scf_forall_can_be_parallel(op)) return PASS_FAILED;
    vec_push(&jobs, (Job){op, find_overflows(op)});
  }
  lower_stack_scopes(&jobs);
  FOR_EACH(job, jobs) lowering_of(job.op)(job);
  return jobs.size ? PASS_CHANGED : PASS_UNCHANGED;
}

typedef struct Options {
  bool allows_rollback;
} Options;

const PassDef scf_to_cf_pass = {
    "convert-scf-to-cf",
    "SCFToControlFlowPass",
    "Lower structured loops and conditionals to blocks and branches",
    .family = "Conversion",
    .dialects = DIALECTS(&cf_dialect, &llvm_dialect),
    .options = OPTIONS(OPTION("allow-pattern-rollback", OPTION_BOOL, Options, allows_rollback, "true",
                              "Makes no difference: this lowering never needs to undo a step")),
    .state_size = sizeof(Options),
    .run = run,
};
