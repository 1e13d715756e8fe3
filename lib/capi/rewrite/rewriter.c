// mlir-c/Rewrite.h: rewriters.
#include "capi/ir/block.h"
#include "capi/ir/mapping.h"
#include "capi/ir/placement.h"
#include "capi/rewrite/rewrite.h"

// Creating a rewriter

static MlirRewriterBase create_rewriter(Context *context, InsertionPoint at) {
  OwnRewriter *own = NEW(OwnRewriter);
  own->rewriter = (Rewriter){.context = context, .at = at, .listener = &own->head, .loc = loc_unknown(context)};
  return (MlirRewriterBase){own};
}

MlirRewriterBase mlirIRRewriterCreate(MlirContext context) {
  return VALID(context) ? create_rewriter(unwrap(context), (InsertionPoint){0}) : (MlirRewriterBase){NULL};
}

MlirRewriterBase mlirIRRewriterCreateFromOp(MlirOperation op) {
  if (!VALID(op)) return (MlirRewriterBase){NULL};
  return create_rewriter(context_of(op), unwrap(op)->block ? point_before(unwrap(op)) : (InsertionPoint){0});
}

void mlirIRRewriterDestroy(MlirRewriterBase rewriter) {
  if (!rewriter.ptr || !IS_OWN_REWRITER(rewriter)) return;
  destroy_foreign_listeners(unwrap(rewriter)->listener->next);
  free(rewriter.ptr);
}

MlirRewriterBase mlirPatternRewriterAsBase(MlirPatternRewriter rewriter) { return (MlirRewriterBase){rewriter.ptr}; }

MlirContext mlirRewriterBaseGetContext(MlirRewriterBase rewriter) {
  return wrap(VALID(rewriter) ? context_of(rewriter) : NULL);
}

// The insertion point

void mlirRewriterBaseClearInsertionPoint(MlirRewriterBase rewriter) {
  if (VALID(rewriter)) unwrap(rewriter)->at = (InsertionPoint){0};
}

void mlirRewriterBaseSetInsertionPointBefore(MlirRewriterBase rewriter, MlirOperation op) {
  if (VALID(rewriter, op) && ATTACHED(op)) unwrap(rewriter)->at = point_before(unwrap(op));
}

void mlirRewriterBaseSetInsertionPointAfter(MlirRewriterBase rewriter, MlirOperation op) {
  if (VALID(rewriter, op) && ATTACHED(op)) unwrap(rewriter)->at = point_after(unwrap(op));
}

void mlirRewriterBaseSetInsertionPointAfterValue(MlirRewriterBase rewriter, MlirValue value) {
  if (VALID(rewriter, value) && ENSURE(value_block(unwrap(value)), value, "'value' is in no block"))
    unwrap(rewriter)->at = point_after_value(unwrap(value));
}

void mlirRewriterBaseSetInsertionPointToStart(MlirRewriterBase rewriter, MlirBlock block) {
  if (VALID(rewriter, block)) unwrap(rewriter)->at = point_at_start(unwrap(block));
}

void mlirRewriterBaseSetInsertionPointToEnd(MlirRewriterBase rewriter, MlirBlock block) {
  if (VALID(rewriter, block)) unwrap(rewriter)->at = point_at_end(unwrap(block));
}

MlirBlock mlirRewriterBaseGetInsertionBlock(MlirRewriterBase rewriter) {
  return wrap(VALID(rewriter) ? unwrap(rewriter)->at.block : NULL);
}

MlirBlock mlirRewriterBaseGetBlock(MlirRewriterBase rewriter) {
  return wrap(VALID(rewriter) ? unwrap(rewriter)->at.block : NULL);
}

MlirOperation mlirRewriterBaseGetOperationAfterInsertion(MlirRewriterBase rewriter) {
  return wrap(VALID(rewriter) ? unwrap(rewriter)->at.before : NULL);
}

// Adding IR

MlirBlock mlirRewriterBaseCreateBlockBefore(MlirRewriterBase rewriter, MlirBlock before, intptr_t nArgs,
                                            MlirType const *types, MlirLocation const *locations) {
  if (!VALID(rewriter, before) || !ATTACHED(before) ||
      !block_signature_is_valid(__func__, wrap(context_of(rewriter)), nArgs, types, locations))
    return (MlirBlock){NULL};
  Block *block = rewriter_create_block(unwrap(rewriter), unwrap(before)->region, unwrap(before), (Types){0});
  add_block_arguments(block, nArgs, types, locations);
  return wrap(block);
}

MlirOperation mlirRewriterBaseInsert(MlirRewriterBase rewriter, MlirOperation op) {
  if (!VALID(rewriter, op) || !HAS_SOUND_POINT(rewriter) || !DETACHED(op) ||
      (unwrap(rewriter)->at.block && !OP_FITS_IN(op, unwrap(rewriter)->at.block)))
    return (MlirOperation){NULL};
  return wrap(rewriter_insert(unwrap(rewriter), unwrap(op)));
}

MlirOperation mlirRewriterBaseClone(MlirRewriterBase rewriter, MlirOperation op) {
  if (!VALID(rewriter, op) || !HAS_SOUND_POINT(rewriter)) return (MlirOperation){NULL};
  return wrap(rewriter_clone(unwrap(rewriter), unwrap(op), NULL));
}

MlirOperation mlirRewriterBaseCloneWithMapping(MlirRewriterBase rewriter, MlirOperation op, MlirIRMapping mapping) {
  if (!VALID(rewriter, op, mapping) || !HAS_SOUND_POINT(rewriter)) return (MlirOperation){NULL};
  return wrap(rewriter_clone(unwrap(rewriter), unwrap(op), mapping_to_fill(mapping, context_of(op))));
}

MlirOperation mlirRewriterBaseCloneWithoutRegions(MlirRewriterBase rewriter, MlirOperation op) {
  if (!VALID(rewriter, op) || !HAS_SOUND_POINT(rewriter)) return (MlirOperation){NULL};
  return wrap(rewriter_insert(unwrap(rewriter), op_clone_without_regions(unwrap(op), NULL)));
}

static bool can_place_region(const char *caller, MlirRewriterBase rewriter, MlirRegion region, MlirBlock before) {
  return VALID(rewriter, region, before) && ATTACHED(before) && REGION_FITS_IN(region, unwrap(before)->region);
}

void mlirRewriterBaseCloneRegionBefore(MlirRewriterBase rewriter, MlirRegion region, MlirBlock before) {
  if (can_place_region(__func__, rewriter, region, before))
    rewriter_clone_region(unwrap(rewriter), unwrap(region), unwrap(before)->region, unwrap(before), NULL);
}

// Moving IR

void mlirRewriterBaseInlineRegionBefore(MlirRewriterBase rewriter, MlirRegion region, MlirBlock before) {
  if (can_place_region(__func__, rewriter, region, before))
    rewriter_inline_region(unwrap(rewriter), unwrap(region), unwrap(before)->region, unwrap(before));
}

static bool has_count(const char *caller, MlirRewriterBase rewriter, intptr_t count, size_t wanted, const char *what) {
  return ENSURE((size_t)count == wanted, rewriter, "%ld values cannot replace %zu %s", (int64_t)count, wanted, what);
}

static void inline_block(const char *caller, MlirRewriterBase rewriter, MlirBlock source, InsertionPoint to,
                         intptr_t nArgValues, const MlirValue *argValues) {
  Block *block = unwrap(source);
  if (!has_count(caller, rewriter, nArgValues, block->arg_count, "arguments") ||
      !VALID_HANDLES(rewriter, nArgValues, argValues) ||
      !ENSURE(!block->first_use, rewriter, "'source' still has a predecessor") ||
      !ENSURE(to.block != block && !block_contains_op(block, block_parent_op(to.block)), rewriter, INSIDE_ITSELF,
              "source"))
    return;
  Values args = unwrap_values(nArgValues, argValues);
  FOR_VALUES(arg, args) {
    if (!ENSURE(!value_is_argument(arg) || value_block(arg) != block, rewriter,
                "'argValues[%zu]' is an argument of 'source'", arg_index))
      return;
  }
  rewriter_inline_block(unwrap(rewriter), block, to, args);
}

void mlirRewriterBaseInlineBlockBefore(MlirRewriterBase rewriter, MlirBlock source, MlirOperation op,
                                       intptr_t nArgValues, MlirValue const *argValues) {
  if (VALID(rewriter, source, op) && ATTACHED(op))
    inline_block(__func__, rewriter, source, point_before(unwrap(op)), nArgValues, argValues);
}

void mlirRewriterBaseMergeBlocks(MlirRewriterBase rewriter, MlirBlock source, MlirBlock dest, intptr_t nArgValues,
                                 MlirValue const *argValues) {
  if (VALID(rewriter, source, dest))
    inline_block(__func__, rewriter, source, point_at_end(unwrap(dest)), nArgValues, argValues);
}

void mlirRewriterBaseMoveOpBefore(MlirRewriterBase rewriter, MlirOperation op, MlirOperation existingOp) {
  if (VALID(rewriter, op, existingOp) && CAN_MOVE_NEXT_TO(op, existingOp) && op.ptr != existingOp.ptr)
    rewriter_move(unwrap(rewriter), unwrap(op), point_before(unwrap(existingOp)));
}

void mlirRewriterBaseMoveOpAfter(MlirRewriterBase rewriter, MlirOperation op, MlirOperation existingOp) {
  if (VALID(rewriter, op, existingOp) && CAN_MOVE_NEXT_TO(op, existingOp) && op.ptr != existingOp.ptr &&
      op.ptr != unwrap(existingOp)->next)
    rewriter_move(unwrap(rewriter), unwrap(op), point_after(unwrap(existingOp)));
}

void mlirRewriterBaseMoveBlockBefore(MlirRewriterBase rewriter, MlirBlock block, MlirBlock existingBlock) {
  if (!VALID(rewriter, block, existingBlock) || !ATTACHED(existingBlock) ||
      !BLOCK_FITS_IN(block, unwrap(existingBlock)->region) || block.ptr == existingBlock.ptr)
    return;
  rewriter_move_block(unwrap(rewriter), unwrap(block), unwrap(existingBlock)->region, unwrap(existingBlock));
}

// Replacing and erasing

bool can_replace(const char *caller, MlirOperation op, Values values) {
  FOR_VALUES(value, values) {
    if (!ENSURE(!op_contains_value(unwrap(op), value), op, "replacement %zu would be destroyed with 'op'", value_index))
      return false;
  }
  FOR_REGIONS(region, unwrap(op)) {
    if (!ENSURE(!region_is_used_outside(region), op, "a value inside 'op' is still used")) return false;
  }
  return OP_IS_IDLE(op);
}

static void replace_op(const char *caller, MlirRewriterBase rewriter, MlirOperation op, Values values) {
  if (has_count(caller, rewriter, values.size, unwrap(op)->result_count, "results") && can_replace(caller, op, values))
    rewriter_replace(unwrap(rewriter), unwrap(op), values);
}

void mlirRewriterBaseReplaceOpWithValues(MlirRewriterBase rewriter, MlirOperation op, intptr_t nValues,
                                         MlirValue const *values) {
  if (VALID(rewriter, op) && VALID_HANDLES(op, nValues, values))
    replace_op(__func__, rewriter, op, unwrap_values(nValues, values));
}

void mlirRewriterBaseReplaceOpWithOperation(MlirRewriterBase rewriter, MlirOperation op, MlirOperation newOp) {
  if (VALID(rewriter, op, newOp) && ENSURE(op.ptr != newOp.ptr, op, "'op' cannot replace itself"))
    replace_op(__func__, rewriter, op, op_results(unwrap(newOp)));
}

void mlirRewriterBaseEraseOp(MlirRewriterBase rewriter, MlirOperation op) {
  if (VALID(rewriter, op) && OP_IS_IDLE(op) && OP_IS_UNUSED(op)) rewriter_erase(unwrap(rewriter), unwrap(op));
}

void mlirRewriterBaseEraseBlock(MlirRewriterBase rewriter, MlirBlock block) {
  if (VALID(rewriter, block) && BLOCK_IS_UNUSED(block)) rewriter_erase_block(unwrap(rewriter), unwrap(block));
}

// Replacing uses

void mlirRewriterBaseReplaceAllUsesWith(MlirRewriterBase rewriter, MlirValue from, MlirValue to) {
  if (VALID(rewriter, from, to)) rewriter_replace_uses(unwrap(rewriter), unwrap(from), unwrap(to));
}

void mlirRewriterBaseReplaceAllUsesExcept(MlirRewriterBase rewriter, MlirValue from, MlirValue to,
                                          MlirOperation exceptedUser) {
  if (VALID(rewriter, from, to) && OPTIONAL(rewriter, exceptedUser))
    rewriter_replace_uses_except(unwrap(rewriter), unwrap(from), unwrap(to), unwrap(exceptedUser));
}

void mlirRewriterBaseReplaceAllValueRangeUsesWith(MlirRewriterBase rewriter, intptr_t nValues, MlirValue const *from,
                                                  MlirValue const *to) {
  if (VALID(rewriter) && VALID_HANDLES(rewriter, nValues, from) && VALID_HANDLES(rewriter, nValues, to))
    rewriter_replace_all_uses(unwrap(rewriter), unwrap_values(nValues, from), unwrap_values(nValues, to));
}

void mlirRewriterBaseReplaceAllOpUsesWithValueRange(MlirRewriterBase rewriter, MlirOperation from, intptr_t nTo,
                                                    MlirValue const *to) {
  if (VALID(rewriter, from) && has_count(__func__, rewriter, nTo, unwrap(from)->result_count, "results") &&
      VALID_HANDLES(rewriter, nTo, to))
    rewriter_replace_all_uses(unwrap(rewriter), op_results(unwrap(from)), unwrap_values(nTo, to));
}

void mlirRewriterBaseReplaceAllOpUsesWithOperation(MlirRewriterBase rewriter, MlirOperation from, MlirOperation to) {
  if (VALID(rewriter, from, to) &&
      has_count(__func__, rewriter, unwrap(to)->result_count, unwrap(from)->result_count, "results"))
    rewriter_replace_all_uses(unwrap(rewriter), op_results(unwrap(from)), op_results(unwrap(to)));
}

static bool is_inside_block(Use *use, void *block) { return block_contains_op(block, use_owner(use)); }

void mlirRewriterBaseReplaceOpUsesWithinBlock(MlirRewriterBase rewriter, MlirOperation op, intptr_t nNewValues,
                                              MlirValue const *newValues, MlirBlock block) {
  if (!VALID(rewriter, op, block) || !has_count(__func__, rewriter, nNewValues, unwrap(op)->result_count, "results") ||
      !VALID_HANDLES(rewriter, nNewValues, newValues))
    return;
  FOR_VALUES(result, op_results(unwrap(op))) {
    rewriter_replace_uses_if(unwrap(rewriter), result, unwrap(newValues[result_index]), is_inside_block, block.ptr);
  }
}

// Changing an op in place. Drivers learn of the change from their journal, so only its end matters.

void mlirRewriterBaseStartOpModification(MlirRewriterBase rewriter, MlirOperation op) { (void)VALID(rewriter, op); }
void mlirRewriterBaseCancelOpModification(MlirRewriterBase rewriter, MlirOperation op) { (void)VALID(rewriter, op); }

void mlirRewriterBaseFinalizeOpModification(MlirRewriterBase rewriter, MlirOperation op) {
  if (VALID(rewriter, op)) rewriter_modified(unwrap(rewriter), unwrap(op));
}
