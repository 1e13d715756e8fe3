// Calls the folds of foreign dialects, and checks what they give.
#include "foreign/foreign.h"
#include "ir/definitions/fold_hook.h"
#include "ir/nesting.h"
#include "ir/verify/verifier.h"

// What is wrong with one result, or NULL.
static const char *result_problem(Op *op, ValueOrAttr folded, Type *type) {
  if (folded.value ? folded.attr || value_type(folded.value) != type
                   : !folded.attr || folded.attr->context != type->context)
    return "neither a constant nor a value of its type";
  if (!folded.value || value_op(folded.value) == op || values_find(op_operands(op), folded.value) >= 0) return NULL;
  if (op_contains_value(op, folded.value)) return "a value from inside the op";
  return !op_parent(op) || value_is_in_scope(folded.value, op) ? NULL : "a value that is not in scope there";
}

static FoldStatus refuse(void) {
  diagnostic_count_misuse();
  return FOLD_FAILED;
}

// What a fold may change in place.
typedef struct OpSnapshot {
  ValueVec operands;
  AttrVec slots;
  TypeVec types;
  Attr *discardables;
} OpSnapshot;

static void restore(Op *op, const OpSnapshot *before) {
  op_set_operands(op, values_of(before->operands));
  FOR_EACH(attr, before->slots) op_set_attr(op, attr_index, attr);
  FOR_EACH(type, before->types) value_set_type(op_result(op, type_index), type);
  op_set_discardables(op, before->discardables);
}

static bool differs(Op *op, const OpSnapshot *before) {
  return !values_equal(op_operands(op), values_of(before->operands)) || !span_equal(op_slots(op), before->slots) ||
         !values_have_types(op_results(op), before->types.span) || op_discardables(op) != before->discardables;
}

static bool is_still_valid(Op *op) {
  FOR_VALUES(result, op_results(op)) {
    FOR_USES(use, result)
      if (!op_verify_signature(use_owner(use))) return false;
  }
  return op_verify_alone(op) && (!op_parent(op) || op_verify_place(op));
}

FoldStatus call_fold(const FoldClosure *closure, Fold *fold) {
  Op *op = fold->op;
  PIN_OP(op);
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(AttrVec, slots);
  LOCAL_VEC(TypeVec, types);
  values_append(&operands, op_operands(op));
  vec_append(&slots, op_slots(op));
  values_append_types(&types, op_results(op));
  OpSnapshot before = {operands, slots, types, op_discardables(op)};
  for (size_t i = 0; i < op->result_count; i++) fold->results[i] = (ValueOrAttr){0};
  MlirFoldStatus status =
      CALL(*closure, wrap(op), (const MlirAttribute *)fold->constants, (MlirValueOrAttr *)fold->results);
  if (differs(op, &before) && !is_still_valid(op)) {
    restore(op, &before);
    op_error(op, "has a fold that left it invalid");
    return refuse();
  }
  if (status != MlirFoldReplaced) return status == MlirFoldInPlace ? FOLD_IN_PLACE : FOLD_FAILED;
  for (size_t i = 0; i < op->result_count; i++) {
    const char *problem = result_problem(op, fold->results[i], op_result_type(op, i));
    if (!problem) continue;
    op_error(op, "has a fold that gave result #%zu %s", i, problem);
    return refuse();
  }
  return FOLD_REPLACED;
}
