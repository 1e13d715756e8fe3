// mlir-c/IR.h: blocks.
#include "capi/ir/block.h"

#include "capi/ir/placement.h"

bool block_signature_is_valid(const char *caller, MlirContext context, intptr_t nArgs, const MlirType *types,
                              const MlirLocation *locations) {
  return VALID_HANDLES(context, nArgs, types) && (!nArgs || VALID_HANDLES(types[0], nArgs, locations));
}

void add_block_arguments(Block *block, intptr_t count, const MlirType *types, const MlirLocation *locations) {
  for (intptr_t i = 0; i < count; i++) block_add_arg(block, unwrap(types[i]), unwrap_loc(locations[i]));
}

MlirBlock mlirBlockCreate(intptr_t nArgs, MlirType const *types, MlirLocation const *locations) {
  if (!block_signature_is_valid(__func__, (MlirContext){NULL}, nArgs, types, locations)) return (MlirBlock){NULL};
  Block *block = block_create();
  add_block_arguments(block, nArgs, types, locations);
  return wrap(block);
}

void mlirBlockDestroy(MlirBlock block) {
  if (block.ptr && DETACHED(block) && BLOCK_IS_UNUSED(block)) block_erase(unwrap(block));
}

void mlirBlockDetach(MlirBlock block) {
  if (VALID(block) && ATTACHED(block)) block_detach(unwrap(block));
}

bool mlirBlockEqual(MlirBlock block, MlirBlock other) { return block.ptr == other.ptr; }
MlirRegion mlirBlockGetParentRegion(MlirBlock block) { return wrap(VALID(block) ? unwrap(block)->region : NULL); }
MlirBlock mlirBlockGetNextInRegion(MlirBlock block) { return wrap(VALID(block) ? unwrap(block)->next : NULL); }

MlirOperation mlirBlockGetParentOperation(MlirBlock block) {
  return wrap(VALID(block) ? block_parent_op(unwrap(block)) : NULL);
}

// Operations

MlirOperation mlirBlockGetFirstOperation(MlirBlock block) { return wrap(VALID(block) ? unwrap(block)->first : NULL); }

MlirOperation mlirBlockGetTerminator(MlirBlock block) {
  return wrap(VALID(block) ? block_terminator(unwrap(block)) : NULL);
}

static inline bool can_insert(const char *caller, MlirBlock block, MlirOperation op) {
  return VALID(block, op) && DETACHED(op) && OP_FITS_IN(op, unwrap(block));
}

void mlirBlockAppendOwnedOperation(MlirBlock block, MlirOperation op) {
  if (can_insert(__func__, block, op)) block_append(unwrap(block), unwrap(op));
}

void mlirBlockInsertOwnedOperation(MlirBlock block, intptr_t pos, MlirOperation op) {
  if (!can_insert(__func__, block, op)) return;
  Op *before = unwrap(block)->first;
  intptr_t passed = 0;
  for (; before && passed != pos; passed++) before = before->next;
  if (IN_RANGE(op, pos, passed + 1)) block_insert(unwrap(block), before, unwrap(op));
}

void mlirBlockInsertOwnedOperationAfter(MlirBlock block, MlirOperation reference, MlirOperation op) {
  if (can_insert(__func__, block, op) && NULL_OR_IN(reference, block))
    block_insert(unwrap(block), reference.ptr ? unwrap(reference)->next : unwrap(block)->first, unwrap(op));
}

void mlirBlockInsertOwnedOperationBefore(MlirBlock block, MlirOperation reference, MlirOperation op) {
  if (can_insert(__func__, block, op) && NULL_OR_IN(reference, block))
    block_insert(unwrap(block), unwrap(reference), unwrap(op));
}

// Arguments

intptr_t mlirBlockGetNumArguments(MlirBlock block) { return VALID(block) ? unwrap(block)->arg_count : 0; }

MlirValue mlirBlockGetArgument(MlirBlock block, intptr_t pos) {
  return wrap(VALID(block) && IN_RANGE(block, pos, unwrap(block)->arg_count) ? block_arg(unwrap(block), pos) : NULL);
}

MlirValue mlirBlockAddArgument(MlirBlock block, MlirType type, MlirLocation location) {
  return wrap(VALID(block, type, location) ? block_add_arg(unwrap(block), unwrap(type), unwrap_loc(location)) : NULL);
}

MlirValue mlirBlockInsertArgument(MlirBlock block, intptr_t pos, MlirType type, MlirLocation location) {
  if (!VALID(block, type, location) || !IN_RANGE(type, pos, unwrap(block)->arg_count + 1)) return (MlirValue){NULL};
  return wrap(block_insert_arg(unwrap(block), pos, unwrap(type), unwrap_loc(location)));
}

void mlirBlockEraseArgument(MlirBlock block, unsigned index) {
  if (VALID(block) && IN_RANGE(block, index, unwrap(block)->arg_count) &&
      ENSURE(!value_is_used(block_arg(unwrap(block), index)), block, "argument %u is still used", index))
    block_erase_args(unwrap(block), index, 1);
}

// Edges

intptr_t mlirBlockGetNumSuccessors(MlirBlock block) {
  return VALID(block) ? (intptr_t)block_successor_count(unwrap(block)) : 0;
}

MlirBlock mlirBlockGetSuccessor(MlirBlock block, intptr_t pos) {
  if (!VALID(block) || !IN_RANGE(block, pos, block_successor_count(unwrap(block)))) return (MlirBlock){NULL};
  return wrap(block_successor(unwrap(block), pos));
}

intptr_t mlirBlockGetNumPredecessors(MlirBlock block) {
  if (!VALID(block)) return 0;
  intptr_t count = 0;
  FOR_USES(edge, unwrap(block)) count++;
  return count;
}

MlirBlock mlirBlockGetPredecessor(MlirBlock block, intptr_t pos) {
  if (!VALID(block)) return (MlirBlock){NULL};
  intptr_t passed = 0;
  FOR_USES(edge, unwrap(block)) {
    if (passed++ == pos) return wrap(use_owner(edge)->block);
  }
  (void)IN_RANGE(block, pos, passed);
  return (MlirBlock){NULL};
}
