// Calls what foreign ops say about their buffers.
#include "foreign/lowering/bufferization.h"

#include "dialect/bufferization/transforms/bufferizer.h"
#include "dialect/common/function.h"
#include "interfaces/destination.h"
#include "ir/verify/verifier.h"

static const ForeignBufferizable *model_of(const Op *op) {
  return (const ForeignBufferizable *)op_model(op, Bufferizable);
}

static unsigned stated_access(Use *operand) {
  Op *op = use_owner(operand);
  PIN_OP(op);
  unsigned flags = CALL(model_of(op)->access, wrap(op), (intptr_t)use_index(operand));
  if (flags <= (MlircBufferRead | MlircBufferWrite | MlircBufferElementwise)) return flags;
  foreign_fault(op, "gave no MlircBufferAccess");
  return MlircBufferRead;
}

static unsigned access_of(UNUSED Bufferizer *b, Use *operand) {
  unsigned flags = stated_access(operand);
  return (flags & MlircBufferRead ? READS : 0) | (flags & MlircBufferWrite ? WRITES : 0);
}

static bool is_elementwise(Use *read, Use *written) {
  return stated_access(read) & stated_access(written) & MlircBufferElementwise;
}

static void aliases_of(UNUSED Bufferizer *b, Use *operand, AliasVec *aliases) {
  static const Relation relations[] = {
      [MlircBufferMayOverlap] = MAY_OVERLAP, [MlircBufferMayBeEqual] = MAY_BE_EQUAL, [MlircBufferEqual] = EQUAL};
  Op *op = use_owner(operand);
  PIN_OP(op);
  FOR_VALUES(result, op_results(op)) {
    if (!is_tensor(result)) continue;
    unsigned relation = CALL(model_of(op)->relate, wrap(op), (intptr_t)use_index(operand), (intptr_t)result_index);
    if (relation > MlircBufferEqual)
      foreign_fault(op, "gave no MlircBufferRelation");
    else if (relation != MlircBufferUnrelated)
      vec_push(aliases, (Alias){operand, result, relations[relation]});
  }
}

static bool is_writable(UNUSED Bufferizer *b, Value *value) {
  Op *op = value_op(value);
  if (!op) return false;
  PIN_OP(op);
  return CALL(model_of(op)->is_writable, wrap(op), (intptr_t)value_index(value));
}

static bool can_hold(Type *buffer, Type *tensor) {
  return buffer && buffer->context == tensor->context && type_is_memref(buffer) &&
         type_element(buffer) == type_element(tensor) && type_has_rank(buffer) == type_has_rank(tensor) &&
         span_equal(type_shape(buffer), type_shape(tensor));
}

static Type *buffer_type(Bufferizer *b, Value *value) {
  Op *op = value_op(value);
  if (!op) return memref_type_for(value_type(value), LAYOUT_DYNAMIC, NULL);
  LOCAL_VEC(TypeVec, types);
  FOR_VALUES(operand, op_operands(op)) {
    vec_push(&types, is_tensor(operand) ? buffer_type_of(b, operand) : value_type(operand));
    if (!vec_last(&types)) return NULL;
  }
  PIN_OP(op);
  Type *type = unwrap(CALL(model_of(op)->type, wrap(op), (intptr_t)value_index(value), (const MlirType *)types.items));
  if (can_hold(type, value_type(value))) return type;
  b->has_failed = true;
  foreign_fault(op, "gave no memref type with the shape and the elements of its result");
  return NULL;
}

// Others have counted on the type of a result's buffer, so it is cast to that.
static Value *fitted_result(Bufferizer *b, Value *result, Value *given) {
  if (!given || !value_is_in_scope(given, value_op(result))) return NULL;
  if (!is_tensor(result)) return value_type(given) == value_type(result) ? given : NULL;
  Type *type = can_hold(value_type(given), value_type(result)) ? buffer_type_of(b, result) : NULL;
  return type && memref_can_cast(value_type(given), type) ? shaped_build_cast(&b->rewriter, given, type) : NULL;
}

// The pass would come to the new op in turn, and never end.
static bool makes_progress(const Callout *callout) {
  FOR_EACH(op, callout->built)
    if (op->info == callout->op->info && has_tensors(op))
      return foreign_fault(callout->op, "has built the same op on tensors again");
  return true;
}

static bool call_rewrite(Bufferizer *b, Op *op, const ValueVec *operands, ValueVec *results) {
  LOCAL_CALLOUT(callout, &b->rewriter, op);
  return CHECKED(CALL(model_of(op)->rewrite, callout_rewriter(&callout), wrap(op), (const MlirValue *)operands->items,
                      (MlirValue *)results->items),
                 op_loc(op), op_def(op)->name) &&
         callout_check(&callout) && makes_progress(&callout);
}

static bool rewrite(Bufferizer *b, Op *op) {
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(ValueVec, results);
  FOR_VALUES(operand, op_operands(op)) {
    vec_push(&operands, buffer_of(b, operand));
    if (!vec_last(&operands)) return false;
  }
  vec_resize(&results, op->result_count);
  if (!call_rewrite(b, op, &operands, &results)) return false;
  FOR_EACH(given, results) {
    results.items[given_index] = fitted_result(b, op_result(op, given_index), given);
    if (!results.items[given_index]) return foreign_fault(op, "gave a result no value that fits its buffer's type");
  }
  return replace_with_buffers(b, op, values_of(results));
}

static bool has(const OpInfo *info, const Interface *interface) { return op_info_find_model(info, interface); }

// Whether control enters each region from the op with no values, and leaves it for the op with all that is yielded.
static bool only_yields_results(const OpInfo *info) {
  LOCAL_MAP(left);
  FOR_EACH(edge, ((const ForeignOp *)info->def)->edges) {
    if (edge.passed.size || (edge.from.name.size && edge.to.name.size)) return false;
    if (edge.from.name.size) map_add(&left, &info->regions.items[edge.from.index]);
  }
  return left.size && left.size == info->regions.size && !has(info, INTERFACE(LoopInterface));
}

static Bufferizable destination_methods(const OpInfo *info) {
  Bufferizable methods = destination_bufferizable;
  if (info->results.size != 1 || !info->results.variadic_count) methods.rewrite = NULL; // it cannot lose its results
  return methods;
}

// What follows from the op's other models.
static Bufferizable default_methods(const OpInfo *info) {
  if (has(info, INTERFACE(DestinationInterface))) return destination_methods(info);
  if (op_info_find_model(info, INTERFACE(CallableInterface)) == &function_callable) return function_bufferizable;
  if (has(info, INTERFACE(CallInterface))) return call_bufferizable;
  if (has(info, INTERFACE(BranchInterface))) return branch_bufferizable;
  if (info->traits & RETURN_LIKE) return exit_bufferizable;
  if (op_info_find_model(info, INTERFACE(RegionFlowInterface)) == &foreign_region_flow && only_yields_results(info))
    return yielding_bufferizable;
  return (Bufferizable){.accesses = READS};
}

static bool choose_methods(const OpInfo *info, void *model) {
  ForeignBufferizable *self = model;
  Bufferizable *methods = &self->methods;
  *methods = default_methods(info);
  if (self->access.call) methods->access = access_of;
  if (self->access.call) methods->is_elementwise = is_elementwise;
  if (self->relate.call) methods->aliases = aliases_of;
  if (self->is_writable.call) methods->is_writable = is_writable;
  if (self->type.call) methods->buffer_type = buffer_type;
  if (self->rewrite.call) methods->rewrite = rewrite;
  return methods->rewrite ||
         error_at(loc_unknown(info->context), "'%s' is bufferizable, and needs a rewrite for that", info->def->name);
}

ForeignBufferizable *foreign_bufferizable(ForeignOp *op) {
  ForeignBufferizable *model = FOREIGN_MODEL(op, ForeignBufferizable, Bufferizable, &(Bufferizable){.accesses = 0});
  vec_push(&op->finishers, (ModelFinisher){choose_methods, model});
  return model;
}
