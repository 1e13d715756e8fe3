// The passes that decide what becomes of `tensor.empty`.
#include "dialect/bufferization/bufferization.h"
#include "dialect/bufferization/transforms/passes.h"
#include "dialect/common/pattern_pass.h"
#include "dialect/linalg/linalg.h"
#include "dialect/scf/scf.h"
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

enum { INSERTED, DESTINATION }; // the operands of an insertion

static bool inserts_slice(const Op *op) {
  return op_is(op, &tensor_insert_slice) || op_is(op, &tensor_parallel_insert_slice);
}

static bool is_insertion(const Op *op) {
  return inserts_slice(op) || op_is(op, &bufferization_materialize_in_destination) ||
         (op_is(op, &linalg_copy) && op->result_count);
}

// Appends the operands in whose place an op computes a result.
static void find_inits(Op *op, size_t result, UseVec *uses) {
  const DestinationInterface *methods = op_model(op, DestinationInterface);
  if (op_is(op, &tensor_cast)) vec_push(uses, op_uses(op));
  if (methods) vec_push(uses, values_use(methods->inits(op), result));
  if (!op_is(op, &scf_if) && !op_is(op, &scf_index_switch)) return;
  FOR_REGIONS(region, op) vec_push(uses, op_use(region->first->last, result));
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
  FOR_VALUES(needed, values_skip(op_operands(insertion), DESTINATION))
    if (!point || !value_properly_dominates(dominance, needed, point)) return false;
  return dominates_op(dominance, point, user);
}

static Op *find_place(Dominance *dominance, const Op *insertion, const Use *use) {
  if (is_fit_place(dominance, value_op(use->value), insertion, use_owner(use))) return value_op(use->value);
  FOR_VALUES(needed, values_skip(op_operands(insertion), DESTINATION)) {
    Op *point = point_after_value(needed).before;
    if (is_fit_place(dominance, point, insertion, use_owner(use))) return point;
  }
  Rewriter rewriter = {.context = op_context(insertion)};
  return hoist_definitions(&rewriter, values_skip(op_operands(insertion), DESTINATION), use_owner(use)) ? use_owner(use)
                                                                                                        : NULL;
}

// The part of its destination that an insertion overwrites.
static Value *build_overwritten_part(Rewriter *rewriter, Op *insertion) {
  Value *destination = op_operand(insertion, DESTINATION);
  Type *type = op_operand_type(insertion, INSERTED);
  if (inserts_slice(insertion)) {
    LOCAL_SLICE(slice, insertion);
    return tensor_build_extract_slice(WITH_LOC(rewriter, op_loc(insertion)), destination, &slice, type);
  }
  if (type_is_tensor(value_type(destination))) return destination;

  op_set_attr(insertion, BUFFER_RESTRICT, NULL); // only one tensor may stand for the buffer
  Attr *unit = attr_unit(rewriter->context);
  type = type_tensor(type_shape(value_type(destination)), type_element(type), NULL);
  return build_value(WITH_LOC(rewriter, op_loc(insertion)), &bufferization_to_tensor, .operands = VALUES(destination),
                     .types = TYPES(type), .attrs = ATTRS(unit, unit));
}

// insert_slice(f(empty)) into t -> insert_slice(f(extract_slice(t))) into t
static bool compute_in_destination(Dominance *dominance, Op *insertion, Use *use) {
  Value *destination = op_operand(insertion, DESTINATION);
  Type *type = value_type(use->value),
       *part_type = value_type(inserts_slice(insertion) ? op_operand(insertion, INSERTED) : destination);
  if (destination == use->value || !type_has_rank(part_type) || !tensor_can_cast(part_type, type)) return false;
  if (type_is_memref(part_type) && !op_attr(insertion, BUFFER_RESTRICT)) return false;
  Op *place = find_place(dominance, insertion, use);
  if (!place) return false;
  Rewriter rewriter = rewriter_before(place);
  use_set(use, shaped_build_cast(WITH_LOC(&rewriter, value_loc(use->value)),
                                 build_overwritten_part(&rewriter, insertion), type));
  return true;
}

typedef struct Elimination {
  Dominance dominance;
  bool has_changed;
} Elimination;

static WalkResult visit(Op *op, void *user) {
  Elimination *self = user;
  LOCAL_VEC(UseVec, uses);
  if (is_insertion(op)) find_empty_uses(op_use(op, INSERTED), &uses);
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
