// mlir-c/Fold.h.
#include "mlir-c/Fold.h"
#include "capi/ir/state.h"
#include "capi/rewrite/rewrite.h"
#include "ir/nesting.h"
#include "ir/verify/verifier.h"

// A fold trusts its op, and looks into the ops that define its operands.
static bool can_be_folded(const char *caller, Op *op) {
  FOR_VALUES(operand, op_operands(op)) {
    Op *source = value_op(operand);
    if (source &&
        !ENSURE(op_verify_signature(source), wrap(op), "the op that defines operand %zu is not valid", operand_index))
      return false;
  }
  return ENSURE(op_region_count(op) ? op_verify_unplaced(op) : op_verify_alone(op), wrap(op),
                "the operation is not valid");
}

// Folds check what kind a constant is, but trust its type. A complex constant is an array of its parts.
static bool constant_fits_type(Attr *constant, Type *type) {
  if (constant->kind != ATTR_ARRAY || type->kind != TYPE_COMPLEX)
    return !attr_type(constant) || attr_type(constant) == type || attr_type(constant)->kind == TYPE_NONE;
  Attrs parts = attr_items(constant);
  FOR_EACH(part, parts) {
    if (part->kind != ATTR_INTEGER && part->kind != ATTR_FLOAT) return false;
    if (attr_type(part) != type_element(type)) return false;
  }
  return parts.size == 2;
}

static bool constants_fit(const char *caller, MlirOperation op, intptr_t nOperands, const MlirAttribute *operands) {
  if (!nOperands && !operands) return true;
  if (!ENSURE(nOperands == unwrap(op)->operand_count, op, "'nOperands' is %ld, but 'op' has %u", (int64_t)nOperands,
              unwrap(op)->operand_count) ||
      !VALID_ARRAY(op, nOperands, operands))
    return false;
  FOR_VALUES(operand, op_operands(unwrap(op))) {
    MlirAttribute constant = operands[operand_index];
    if (!OPTIONAL(op, constant) ||
        !ENSURE(!constant.ptr || constant_fits_type(unwrap(constant), value_type(operand)), op,
                "'operands[%zu]' is not a constant of type %T", operand_index, value_type(operand)))
      return false;
  }
  return true;
}

MlirFoldStatus mlirOperationFold(MlirOperation op, intptr_t nOperands, MlirAttribute const *operands, intptr_t nResults,
                                 MlirValueOrAttr *results) {
  if (!VALID(op) || !constants_fit(__func__, op, nOperands, operands) ||
      !ENSURE(nResults >= unwrap(op)->result_count, op, "'nResults' is %ld, but 'op' has %u", (int64_t)nResults,
              unwrap(op)->result_count) ||
      !VALID_ARRAY(op, nResults, results) || !can_be_folded(__func__, unwrap(op)))
    return MlirFoldFailed;
  LOCAL_VEC(ValueOrAttrVec, folded);
  vec_resize(&folded, unwrap(op)->result_count);
  FoldStatus status = op_fold(unwrap(op), (Attr *const *)operands, folded.items);
  if (status != FOLD_REPLACED) return (MlirFoldStatus)status;
  FOR_EACH(result, folded) results[result_index] = (MlirValueOrAttr){wrap(result.value), wrap(result.attr)};
  return MlirFoldReplaced;
}

// Checks a new op in the place where it is to go, since some are valid only under the right parent.
static bool suits_place(const char *caller, Op *op, InsertionPoint at, intptr_t nResults) {
  if (!ENSURE(!op_contains_block(op, at.block), wrap(op), "the insertion point is inside the new operation") ||
      !ENSURE(nResults == op->result_count, wrap(op), "'nResults' is %ld, but the operation has %u", (int64_t)nResults,
              op->result_count))
    return false;
  block_insert(at.block, at.before, op);
  bool suits = can_be_folded(caller, op);
  op_detach(op);
  return suits;
}

MlirLogicalResult mlircRewriterBaseCreateOrFold(MlirRewriterBase rewriter, MlirOperationState *state, intptr_t nResults,
                                                MlirValue *results) {
  if (!NOT_NULL(rewriter, state)) return mlirLogicalResultFailure();
  if (!VALID(rewriter, state->location) || !HAS_SOUND_POINT(rewriter) || !VALID_ARRAY(rewriter, nResults, results) ||
      !ENSURE(unwrap(rewriter)->at.block, rewriter, "'rewriter' has no insertion point")) {
    release_state(state);
    return mlirLogicalResultFailure();
  }
  Op *op = create_from_state(__func__, state);
  if (!op) return mlirLogicalResultFailure();
  if (!suits_place(__func__, op, unwrap(rewriter)->at, nResults)) {
    op_erase(op);
    return mlirLogicalResultFailure();
  }
  LOCAL_VEC(ValueVec, values);
  rewriter_insert_or_fold(unwrap(rewriter), op, &values);
  FOR_EACH(value, values) results[value_index] = wrap(value);
  return mlirLogicalResultSuccess();
}

MlirOperation mlircRewriterBaseMaterializeConstant(MlirRewriterBase rewriter, MlirDialect dialect, MlirAttribute value,
                                                   MlirType type, MlirLocation location) {
  if (!VALID(rewriter, dialect, value, type, location) || !HAS_SOUND_POINT(rewriter)) return (MlirOperation){NULL};
  return wrap(rewriter_materialize(WITH_LOC(unwrap(rewriter), unwrap_loc(location)), unwrap(dialect), unwrap(value),
                                   unwrap(type)));
}

void mlircRewritePatternSetAddCanonicalizations(MlirRewritePatternSet set) {
  if (VALID(set)) pattern_set_add_canonicalization(PATTERNS_OF(set), context_of(set));
}
