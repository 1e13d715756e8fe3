// Ownership-based buffer deallocation: inserts the ops that free buffers.
//
// Each buffer that is live in a block comes with an `i1` that says whether the block owns it. A block owns what it
// allocates and what calls return to it, but never the arguments of its function. At its end, a `bufferization.dealloc`
// frees what it owns but for the buffers that live on, and tells which of those the block owned: these flags travel
// with them along branches and through regions. Where it is not known which buffers are the same, that op compares
// them at run time.
//
// The cautious mode is for programs that also manage memory by themselves. It leaves them the buffers that they take
// charge of (escapes.c), frees the others at their last use (last_use.c), and never copies a result.
#include "analysis/liveness.h"
#include "analysis/wide_branch.h"
#include "dialect/arith/arith.h"
#include "dialect/bufferization/transforms/deallocation.h"
#include "dialect/bufferization/transforms/passes.h"
#include "dialect/cf/cf.h"
#include "dialect/common/function.h"
#include "dialect/scf/scf.h"
#include "interfaces/allocation.h"
#include "ir/control_flow.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// What can be handled

static const char *find_problem(const Deallocator *self, Op *op) {
  if (op_successor_count(op) && !op_as_branch(op)) return "branches in a way that is not known";
  if (self->options->is_cautious) return NULL;
  if (op_is(op, &bufferization_dealloc) ||
      (!bufferization_is_manual(op) && bufferization_has_effect(op, EFFECT_FREE, NULL)))
    return "frees a buffer, which must be left to this pass or be marked 'bufferization.manual_deallocation'";
  bool is_return = op_has(op, RETURN_LIKE) && op_is_function(op_parent(op));
  bool is_exit = op_has(op, TERMINATOR) && !op_successor_count(op) && !is_return;
  if (is_exit && count_buffers(op_operands(op)) && !hands_buffers_over(op_parent(op)))
    return "passes a buffer to an op whose control flow is not known";
  return NULL;
}

// The buffers that the block defines, and that another may come to own.
static void find_live_buffers(LiveIns *liveness, Block *block) {
  LOCAL_VEC(ValueVec, buffers);
  if (!block_is_entry(block) || !op_as_callable(block_parent_op(block))) append_buffers(&buffers, block_args(block));
  FOR_OPS(op, block)
    if (!op_is_stack_allocation(op) && !op_is_global_address(op)) append_buffers(&buffers, op_results(op));
  FOR_EACH(buffer, buffers) live_ins_add(liveness, buffer);
}

// Taking ownership

static void own(Owned *owned, Value *buffer, Value *flag) {
  vec_push(&owned->buffers, buffer);
  vec_push(&owned->flags, flag);
}

static void receive_arguments(Deallocator *self, LiveIns *liveness, Block *block, Owned *owned) {
  if (block_is_entry(block) && !hands_buffers_over(block_parent_op(block))) return;
  LOCAL_VEC(ValueVec, buffers);
  append_buffers(&buffers, block_args(block));
  values_append(&buffers, live_ins_of(liveness, block));
  FOR_EACH(buffer, buffers) own(owned, buffer, block_add_arg(block, type_bool(self->context), value_loc(buffer)));
}

static void receive_results(Deallocator *self, Op *op, Owned *owned) {
  size_t count = count_buffers(op_results(op));
  if (!count) return;
  Rewriter rewriter = rewriter_before(op);
  bool has_flags = returns_flags(self, op);
  size_t next_flag = op->result_count - count;
  FOR_VALUES(result, op_results(op)) {
    if (!is_buffer(result)) continue;
    Value *flag = has_flags ? op_result(op, next_flag++) : NULL;
    bool is_new = op_as_call(op) ? !self->options->is_cautious : is_managed_allocation(result);
    if (map_has(&self->handed_over, result) || !(flag || is_new)) continue;
    own(owned, result, flag ? flag : arith_build_bool(&rewriter, true));
  }
}

// Giving it up

// Frees, before `exit`, what the block owns but for `kept`, and appends a flag for each of those.
static void release(Op *exit, const Owned *owned, const ValueVec *kept, ValueVec *flags) {
  Rewriter rewriter = rewriter_before(exit);
  build_release(&rewriter, owned, values_of(*kept), flags);
}

// Each edge frees other buffers, so where there are several, each gets a block of its own.
static void leave_by_edge(LiveIns *liveness, BranchEdits *edits, Op *branch, size_t edge, const Owned *owned) {
  Block *target = op_successor(branch, edge);
  LOCAL_VEC(ValueVec, passed);
  LOCAL_VEC(ValueVec, kept);
  values_append(&passed, op_as_branch(branch)->operands(branch, edge));
  append_buffers(&kept, values_of(passed));
  values_append(&kept, live_ins_of(liveness, target));
  if (owned->buffers.size && op_successor_count(branch) > 1) {
    Rewriter rewriter = rewriter_detached(op_loc(branch));
    op_set_successor(branch, edge, rewriter_create_block(&rewriter, target->region, branch->block->next, (Types){0}));
    branch_edits_set(edits, branch, edge, (Values){0});
    branch = cf_build_br(&rewriter, (Jump){target, {0}});
    edge = 0;
  }
  release(branch, owned, &kept, &passed);
  branch_edits_set(edits, branch, edge, values_of(passed));
}

// The caller is to own what it gets, so a buffer that the function does not own is copied.
static void return_owned(Op *exit, Values flags) {
  Rewriter rewriter = rewriter_before(exit);
  Loc loc = op_loc(exit);
  size_t next = 0;
  FOR_VALUES(buffer, op_operands(exit)) {
    if (!is_buffer(buffer)) continue;
    Op *choice = scf_build_if(&rewriter, values_at(flags, next++), TYPES(value_type(buffer)), true);
    Rewriter inside = rewriter_new(point_at_end(op_body(choice, SCF_IF_ELSE_REGION)), loc);
    Value *copy = build_as(&inside, &bufferization_clone, value_type(buffer), buffer);
    scf_build_yield(&rewriter, op_body(choice, SCF_IF_THEN_REGION), VALUES(buffer));
    scf_build_yield(&rewriter, op_body(choice, SCF_IF_ELSE_REGION), VALUES(copy));
    op_set_operand(exit, buffer_index, op_result(choice, 0));
  }
}

static void leave_region(Deallocator *self, Op *exit, const Owned *owned) {
  LOCAL_VEC(ValueVec, kept);
  LOCAL_VEC(ValueVec, flags);
  append_buffers(&kept, op_operands(exit));
  release(exit, owned, &kept, &flags);
  if (hands_buffers_over(op_parent(exit)) || map_has(&self->flagged, op_parent(exit)))
    op_splice_operands(exit, exit->operand_count, 0, values_of(flags));
  else if (!self->options->is_cautious)
    return_owned(exit, values_of(flags));
}

static void leave_block(Deallocator *self, LiveIns *liveness, Op *exit, Owned *owned) {
  LOCAL_VEC(ValueVec, live_out);
  for (size_t edge = 0; edge < op_successor_count(exit); edge++)
    values_append(&live_out, live_ins_of(liveness, op_successor(exit, edge)));
  if (self->options->is_cautious) release_at_last_use(self, exit->block, values_of(live_out), owned);
  LOCAL_BRANCH_EDITS(edits);
  for (size_t edge = 0; edge < op_successor_count(exit); edge++) leave_by_edge(liveness, &edits, exit, edge, owned);
  if (!op_successor_count(exit)) leave_region(self, exit, owned);
}

// The pass

static void process_region(Deallocator *self, Region *region) {
  CLEANUP(live_ins_free) LiveIns liveness = {0};
  LOCAL_VEC(BlockVec, blocks);
  LOCAL_VEC(VEC(Owned), all_owned);
  FOR_BLOCKS(block, region) vec_push(&blocks, block);
  vec_resize(&all_owned, blocks.size);
  FOR_EACH(block, blocks)
    if (blocks.size > 1) find_live_buffers(&liveness, block);
  FOR_EACH(block, blocks) {
    Owned *owned = &all_owned.items[block_index];
    FOR_OPS(op, block) receive_results(self, op, owned);
    receive_arguments(self, &liveness, block, owned);
  }
  FOR_EACH(block, blocks) {
    Owned *owned = &all_owned.items[block_index];
    if (block_terminator(block)) leave_block(self, &liveness, block->last, owned);
    vec_free(&owned->buffers);
    vec_free(&owned->flags);
  }
}

static WalkResult process_op(Op *op, void *user) {
  FOR_REGIONS(region, op) process_region(user, region);
  return WALK_ADVANCE;
}

static bool is_function(const Deallocator *self, const Op *op) {
  return op_is_function(op) || (self->options->is_cautious && op_as_callable(op));
}

static bool allocates(const Op *op) {
  FOR_VALUES(result, op_results(op))
    if (is_managed_allocation(result)) return true;
  return false;
}

static PassResult deallocate(Deallocator *self, Op *root) {
  for (Op *op = root; op; op = is_function(self, op) ? walk_skip(root, op) : walk_next(root, op))
    if (is_function(self, op) && op_as_callable(op)->body(op)) vec_push(&self->functions, op);
  bool has_work = !self->options->is_cautious;
  FOR_EACH(function, self->functions) {
    FOR_NESTED(op, function) has_work = has_work || allocates(op);
  }
  if (!has_work) return PASS_UNCHANGED;
  FOR_EACH(function, self->functions) {
    FOR_NESTED(op, function) {
      const char *problem = find_problem(self, op);
      if (!problem) continue;
      op_error(op, "%s", problem);
      return PASS_FAILED;
    }
  }
  add_ownership_flags(self, root);
  if (self->options->is_cautious) analyze_escapes(self);
  FOR_EACH(function, self->functions) op_walk(function, POST_ORDER, process_op, self);
  return PASS_CHANGED;
}

static PassResult run(const Pass *pass, Op *root) {
  Deallocator self = {pass->state, .context = op_context(root)};
  PassResult result = deallocate(&self, root);
  symbol_tables_free(&self.tables);
  vec_free(&self.functions);
  Map *maps[] = {&self.flagged, &self.exposed, &self.handed_over, &self.addresses, &self.families};
  for (size_t i = 0; i < COUNT(maps); i++) map_free(maps[i]);
  return result;
}

const PassDef ownership_deallocation_pass = {
    "ownership-based-buffer-deallocation",
    "OwnershipBasedBufferDeallocationPass",
    "Insert bufferization.dealloc, so that each buffer is freed by the block that owns it last",
    .family = "Bufferization",
    .dialects = DIALECTS(&bufferization_dialect, &cf_dialect, &scf_dialect),
    .options = OPTIONS(OPTION("cautious", OPTION_BOOL, OwnershipOptions, is_cautious, "false",
                              "Free buffers at their last use, copy no result, and leave to the program those that it "
                              "stores or may free together with its own. This implies the next option"),
                       DYNAMIC_OWNERSHIP_OPTION),
    .state_size = sizeof(OwnershipOptions),
    .run = run,
};
