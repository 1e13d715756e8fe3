// mlir-c/IR.h: operations, apart from their creation, attributes and printing.
#include "capi/ir/placement.h"
#include "ir/clone.h"
#include "ir/equivalence.h"
#include "ir/verify/verifier.h"
#include "ir/walk.h"

// Life and identity

MlirOperation mlirOperationClone(MlirOperation op) { return wrap(VALID(op) ? op_clone(unwrap(op), NULL) : NULL); }

void mlirOperationDestroy(MlirOperation op) {
  if (VALID(op) && OP_IS_IDLE(op) && !op_erase_if_unused(unwrap(op)))
    (void)MISUSE(op, "what 'op' defines is still used");
}

bool mlirOperationEqual(MlirOperation op, MlirOperation other) { return op.ptr == other.ptr; }
size_t mlirOperationHashValue(MlirOperation op) { return hash_pointer(0, op.ptr); }
MlirContext mlirOperationGetContext(MlirOperation op) { return wrap(VALID(op) ? context_of(op) : NULL); }
bool mlirOperationVerify(MlirOperation op) { return VALID(op) && op_verify(unwrap(op)); }

MlirIdentifier mlirOperationGetName(MlirOperation op) {
  return wrap_identifier(VALID(op) ? unwrap(op)->info->name : NULL);
}

MlirTypeID mlirOperationGetTypeID(MlirOperation op) {
  return (MlirTypeID){VALID(op) && !op_has(unwrap(op), UNREGISTERED) ? op_def(unwrap(op)) : NULL};
}

MlirLocation mlirOperationGetLocation(MlirOperation op) {
  return wrap_location(VALID(op) ? loc_to_attr(op_loc(unwrap(op))) : NULL);
}

void mlirOperationSetLocation(MlirOperation op, MlirLocation location) {
  if (VALID(op, location)) op_set_loc(unwrap(op), unwrap_loc(location));
}

// Place

MlirBlock mlirOperationGetBlock(MlirOperation op) { return wrap(VALID(op) ? unwrap(op)->block : NULL); }
MlirOperation mlirOperationGetParentOperation(MlirOperation op) {
  return wrap(VALID(op) ? op_parent(unwrap(op)) : NULL);
}
MlirOperation mlirOperationGetNextInBlock(MlirOperation op) {
  op_prefetch_following(unwrap(op));
  return wrap(VALID(op) ? unwrap(op)->next : NULL);
}

void mlirOperationRemoveFromParent(MlirOperation op) {
  if (VALID(op) && unwrap(op)->block) op_detach(unwrap(op));
}

void mlirOperationMoveAfter(MlirOperation op, MlirOperation other) {
  if (VALID(op, other) && CAN_MOVE_NEXT_TO(op, other) && op.ptr != other.ptr && op.ptr != unwrap(other)->next)
    op_move(unwrap(op), unwrap(other)->block, unwrap(other)->next);
}

void mlirOperationMoveBefore(MlirOperation op, MlirOperation other) {
  if (VALID(op, other) && CAN_MOVE_NEXT_TO(op, other) && op.ptr != other.ptr)
    op_move(unwrap(op), unwrap(other)->block, unwrap(other));
}

bool mlirOperationIsBeforeInBlock(MlirOperation op, MlirOperation other) {
  return VALID(op, other) && ATTACHED(op) &&
         ENSURE(unwrap(op)->block == unwrap(other)->block, op, "'op' and 'other' are in different blocks") &&
         op_is_before(unwrap(op), unwrap(other));
}

// Operands

#define HAS_OPERAND(op, pos) IN_RANGE(op, pos, unwrap(op)->operand_count)

intptr_t mlirOperationGetNumOperands(MlirOperation op) { return VALID(op) ? unwrap(op)->operand_count : 0; }

MlirValue mlirOperationGetOperand(MlirOperation op, intptr_t pos) {
  return wrap(VALID(op) && HAS_OPERAND(op, pos) ? op_operand(unwrap(op), pos) : NULL);
}

MlirOpOperand mlirOperationGetOpOperand(MlirOperation op, intptr_t pos) {
  return wrap(VALID(op) && HAS_OPERAND(op, pos) ? op_use(unwrap(op), pos) : NULL);
}

void mlirOperationSetOperand(MlirOperation op, intptr_t pos, MlirValue value) {
  if (VALID(op, value) && HAS_OPERAND(op, pos)) op_set_operand(unwrap(op), pos, unwrap(value));
}

void mlirOperationSetOperands(MlirOperation op, intptr_t nOperands, MlirValue const *operands) {
  if (VALID(op) && ENSURE(nOperands <= OP_VALUE_LIMIT, op, "an operation has at most %d operands", OP_VALUE_LIMIT) &&
      VALID_HANDLES(op, nOperands, operands))
    op_set_operands(unwrap(op), unwrap_values(nOperands, operands));
}

void mlirOperationReplaceUsesOfWith(MlirOperation op, MlirValue of, MlirValue with) {
  if (!VALID(op, of, with) || of.ptr == with.ptr) return;
  FOR_VALUES(operand, op_operands(unwrap(op))) {
    if (operand == of.ptr) op_set_operand(unwrap(op), operand_index, unwrap(with));
  }
}

// Results, regions and successors

intptr_t mlirOperationGetNumResults(MlirOperation op) { return VALID(op) ? unwrap(op)->result_count : 0; }

MlirValue mlirOperationGetResult(MlirOperation op, intptr_t pos) {
  return wrap(VALID(op) && IN_RANGE(op, pos, unwrap(op)->result_count) ? op_result(unwrap(op), pos) : NULL);
}

intptr_t mlirOperationGetNumRegions(MlirOperation op) { return VALID(op) ? (intptr_t)op_region_count(unwrap(op)) : 0; }

MlirRegion mlirOperationGetRegion(MlirOperation op, intptr_t pos) {
  return wrap(VALID(op) && IN_RANGE(op, pos, op_region_count(unwrap(op))) ? op_region(unwrap(op), pos) : NULL);
}

MlirRegion mlirOperationGetFirstRegion(MlirOperation op) {
  return wrap(VALID(op) && op_region_count(unwrap(op)) ? op_region(unwrap(op), 0) : NULL);
}

intptr_t mlirOperationGetNumSuccessors(MlirOperation op) {
  return VALID(op) ? (intptr_t)op_successor_count(unwrap(op)) : 0;
}

MlirBlock mlirOperationGetSuccessor(MlirOperation op, intptr_t pos) {
  return wrap(VALID(op) && IN_RANGE(op, pos, op_successor_count(unwrap(op))) ? op_successor(unwrap(op), pos) : NULL);
}

void mlirOperationSetSuccessor(MlirOperation op, intptr_t pos, MlirBlock block) {
  if (VALID(op, block) && IN_RANGE(op, pos, op_successor_count(unwrap(op))))
    op_set_successor(unwrap(op), pos, unwrap(block));
}

// Walking and comparing

typedef struct WalkCallback {
  MlirOperationWalkCallback function;
  void *user;
} WalkCallback;

static WalkResult call_walk_callback(Op *op, void *walk_callback) {
  const WalkCallback *callback = walk_callback;
  return (WalkResult)callback->function(wrap(op), callback->user);
}

void mlirOperationWalk(MlirOperation op, MlirOperationWalkCallback callback, void *userData, MlirWalkOrder walkOrder) {
  if (!VALID(op) || !NOT_NULL(op, callback) || !IN_RANGE(op, walkOrder, MlirWalkPostOrder + 1)) return;
  PIN(context_of(op));
  op_walk(unwrap(op), (WalkOrder)walkOrder, call_walk_callback, &(WalkCallback){callback, userData});
}

#define KNOWN_FLAGS(op, flags) IN_RANGE(op, flags, 2 * IGNORE_COMMUTED_OPERANDS)

bool mlirOperationIsStructurallyEquivalent(MlirOperation op, MlirOperation other, uint32_t flags) {
  return VALID(op, other) && KNOWN_FLAGS(op, flags) && op_equivalent(unwrap(op), unwrap(other), flags);
}

size_t mlirOperationStructuralHashValue(MlirOperation op, uint32_t flags) {
  return VALID(op) && KNOWN_FLAGS(op, flags) ? op_hash(unwrap(op), flags) : 0;
}
