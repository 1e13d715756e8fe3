// The sccp pass: finds the values that are constant on every path that can run, by trial folds, and replaces them.
#include "analysis/dataflow.h"
#include "interfaces/effects.h"
#include "rewrite/constant_pool.h"
#include "transforms/passes.h"

// A fact is a constant attribute.
typedef struct Sccp {
  Map dialects; // constant -> the dialect of the op that first gave it
  Solver *solver;
  ConstantPool pool;
  BlockVec pending;
} Sccp;

static Fact join(UNUSED Solver *solver, UNUSED Fact a, UNUSED Fact b, UNUSED void *user) { return NULL; }
static Attr *constant(Fact fact, UNUSED void *user) { return (Attr *)fact; }

// A fold may change its op, and here it is given constants that may not hold. So all that it changes is put back.
static FoldStatus try_fold(Op *op, Attr *const *constants, ValueOrAttr *results) {
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(AttrVec, slots);
  LOCAL_VEC(TypeVec, types);
  values_append(&operands, op_operands(op));
  vec_append(&slots, op_slots(op));
  values_append_types(&types, op_results(op));
  Attr *discardable = op_discardables(op);
  FoldStatus status = op_fold(op, constants, results);
  if (!values_equal(op_operands(op), values_of(operands))) op_set_operands(op, values_of(operands));
  FOR_EACH(attr, slots) op_set_attr(op, attr_index, attr);
  FOR_EACH(type, types) value_set_type(op_result(op, type_index), type);
  op_set_discardables(op, discardable);
  return status;
}

static void transfer(Solver *solver, Op *op, void *user) {
  Sccp *self = user;
  LOCAL_VEC(AttrVec, constants);
  LOCAL_VEC(ValueOrAttrVec, folded);
  FOR_VALUES(operand, op_operands(op)) vec_push(&constants, (Attr *)solver_fact(solver, operand));
  vec_resize(&folded, op->result_count);
  bool has_folded = try_fold(op, constants.items, folded.items) == FOLD_REPLACED;
  if (has_folded && op_has(op, CONSTANT_LIKE)) folded.items[0].attr = op_constant(op); // It has the result's width.
  FOR_EACH(result, folded) {
    if (has_folded && result.attr && op->info->dialect && !map_has(&self->dialects, result.attr))
      map_put(&self->dialects, result.attr, op->info->dialect);
    if (has_folded && result.value)
      solver_learn_same(solver, op_result(op, result_index), result.value);
    else
      solver_learn(solver, op_result(op, result_index), has_folded ? result.attr : NULL);
  }
}

// A result is built by its own op's dialect where that has constants.
static Op *build_constant(Sccp *self, Value *value, Attr *attr) {
  Op *op = value_op(value), *built = NULL;
  if (op && !op_region_count(op))
    built = constant_pool_get(&self->pool, op->block, op->info->dialect, attr, value_type(value));
  if (built) return built;
  return constant_pool_get(&self->pool, value_block(value), map_get(&self->dialects, attr), attr, value_type(value));
}

// Returns whether all were replaced.
static bool replace_constants(Sccp *self, Values values) {
  bool all = true;
  FOR_VALUES(value, values) {
    Attr *attr = (Attr *)solver_fact(self->solver, value);
    Op *built = attr ? build_constant(self, value, attr) : NULL;
    if (built) value_replace_uses(value, op_result(built, 0));
    all &= built != NULL;
  }
  return all;
}

static void push_blocks(Sccp *self, Op *op) {
  FOR_REGIONS(region, op) {
    for (Block *block = region->last; block; block = block->prev) vec_push(&self->pending, block);
  }
}

// Nothing is freed until the end, since a new op could take the address, and so the fact, of an erased one.
static void rewrite(Sccp *self, Op *root) {
  LOCAL_VEC(OpVec, doomed);
  for (push_blocks(self, root); self->pending.size;) {
    Block *block = vec_pop(&self->pending);
    FOR_OPS(op, block) {
      if (op->result_count && replace_constants(self, op_results(op)) && op_is_removable(op))
        vec_push(&doomed, op);
      else
        push_blocks(self, op);
    }
    replace_constants(self, block_args(block));
  }
  FOR_EACH(op, doomed) op_erase(op);
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  Sccp self = {0};
  const Domain domain = {.join = join, .transfer = transfer, .constant = constant, .user = &self};
  self.solver = solver_run(&domain, root);
  rewrite(&self, root);
  solver_destroy(self.solver);
  map_free(&self.dialects);
  constant_pool_clear(&self.pool);
  vec_free(&self.pending);
  return PASS_CHANGED;
}

const PassDef sccp_pass = {
    "sccp",
    "SCCP",
    "Propagate constants through branches, regions and calls, along the paths that can run",
    .family = "Transforms",
    .run = run,
};
