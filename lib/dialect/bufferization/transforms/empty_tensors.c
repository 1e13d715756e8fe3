// The passes that decide what becomes of `tensor.empty`.
#include "dialect/bufferization/bufferization.h"
#include "dialect/bufferization/transforms/passes.h"
#include "dialect/common/pattern_pass.h"
#include "interfaces/subset.h"
#include "ir/control_flow.h"
#include "ir/verify/dominance.h"
#include "ir/walk.h"
#include "rewrite/build.h"
#include "rewrite/hoist.h"

// empty -> alloc_tensor
static bool allocate_empty(Rewriter *rewriter, Op *op) {
  return replace_with_new(rewriter, op, &bufferization_alloc_tensor, .operands = op_operands(op),
                          .types = TYPES(op_result_type(op, 0)), .segments = INTS(op->operand_count, 0, 0));
}

static PassResult run_allocation(UNUSED const Pass *pass, Op *op) {
  return run_patterns(op, PATTERN_LIST(PATTERN(&tensor_empty, allocate_empty)), NULL);
}

const PassDef empty_to_alloc_tensor_pass = {
    "empty-tensor-to-alloc-tensor",
    "EmptyTensorToAllocTensorPass",
    "Replace tensor.empty by bufferization.alloc_tensor, which is not merged with others",
    .family = "Bufferization",
    .dialects = DIALECTS(&bufferization_dialect),
    .run = run_allocation,
};

// Appends what the branches of a conditional yield for a result.
static void find_yielded(Op *op, size_t result, UseVec *uses) {
  LOCAL_VEC(OpVec, exits);
  flow_exits(op, &exits);
  FOR_EACH(exit, exits) {
    Values passed = flow_passed(op, exit, NULL);
    if (result < passed.size) vec_push(uses, values_use(passed, result));
  }
}

// Appends the operands in whose place an op computes a result.
static void find_inits(Op *op, size_t result, UseVec *uses) {
  const DestinationInterface *methods = op_model(op, DestinationInterface);
  if (op_is(op, &tensor_cast)) vec_push(uses, op_uses(op));
  if (methods) vec_push(uses, values_use(methods->inits(op), result));
  if (op_as_flow(op) && !op_as_loop(op)) find_yielded(op, result, uses);
}

// Appends the uses of `tensor.empty` in which, through such operands, the value of `start` is computed.
static void find_empty_uses(Use *start, UseVec *found) {
  LOCAL_VEC(UseVec, pending);
  LOCAL_MAP(seen);
  for (vec_push(&pending, start); pending.size;) {
    Use *use = vec_pop(&pending);
    Op *op = value_op(use->value);
    if (!op || !map_add(&seen, use->value)) continue;
    if (op_is(op, &tensor_empty)) vec_push(found, use);
    find_inits(op, value_index(use->value), &pending);
  }
}

// Whether the destination of the insertion, and its slice, are known before `point`, which comes before `user`.
static bool is_fit_place(Dominance *dominance, Op *point, const Op *insertion, Op *user) {
  FOR_VALUES(needed, values_skip(op_operands(insertion), INSERTION_DESTINATION))
    if (!point || !value_properly_dominates(dominance, needed, point)) return false;
  return dominates_op(dominance, point, user);
}

static Op *find_place(Dominance *dominance, const Op *insertion, const Use *use) {
  if (is_fit_place(dominance, value_op(use->value), insertion, use_owner(use))) return value_op(use->value);
  FOR_VALUES(needed, values_skip(op_operands(insertion), INSERTION_DESTINATION)) {
    Op *point = point_after_value(needed).before;
    if (is_fit_place(dominance, point, insertion, use_owner(use))) return point;
  }
  Rewriter rewriter = {.context = op_context(insertion)};
  return hoist_definitions(&rewriter, values_skip(op_operands(insertion), INSERTION_DESTINATION), use_owner(use))
             ? use_owner(use)
             : NULL;
}

// insert_slice(f(empty)) into t -> insert_slice(f(extract_slice(t))) into t
static bool compute_in_destination(Dominance *dominance, Op *insertion, Use *use) {
  Type *type = value_type(use->value);
  Type *part_type = subset_part_type(insertion);
  if (op_operand(insertion, INSERTION_DESTINATION) == use->value) return false;
  if (!part_type || !type_has_rank(part_type) || !tensor_can_cast(part_type, type)) return false;
  Op *place = find_place(dominance, insertion, use);
  if (!place) return false;
  Rewriter rewriter = rewriter_new(point_before(place), op_loc(insertion));
  Value *part = subset_build_part(&rewriter, insertion);
  use_set(use, shaped_build_cast(WITH_LOC(&rewriter, value_loc(use->value)), part, type));
  return true;
}

typedef struct Elimination {
  Dominance dominance;
  bool has_changed;
} Elimination;

static WalkResult visit(Op *op, void *user) {
  Elimination *self = user;
  LOCAL_VEC(UseVec, uses);
  if (op_model(op, SubsetInsertionInterface)) find_empty_uses(op_use(op, INSERTION_SOURCE), &uses);
  FOR_EACH(use, uses) self->has_changed |= compute_in_destination(&self->dominance, op, use);
  return WALK_ADVANCE;
}

static PassResult run_elimination(UNUSED const Pass *pass, Op *root) {
  Elimination self = {0};
  op_walk(root, POST_ORDER, visit, &self);
  dominance_clear(&self.dominance);
  return self.has_changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef eliminate_empty_tensors_pass = {
    "eliminate-empty-tensors",
    "EmptyTensorEliminationPass",
    "Compute a tensor in the place that it is later inserted into, and not in a tensor.empty",
    .family = "Bufferization",
    .dialects = DIALECTS(&bufferization_dialect),
    .run = run_elimination,
};
