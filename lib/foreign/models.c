// Makes the models of foreign ops, and checks what their callbacks build.
#include "foreign/models.h"

#include "ir/verify/verifier.h"
#include "ir/walk.h"
#include "pass/manager.h"
#include "rewrite/build.h"

void *foreign_model(ForeignOp *op, const Interface *interface, size_t size, const void *initial, size_t initial_size) {
  FOR_EACH(model, op->own_models)
    if (model.interface == interface) return (void *)model.methods;
  void *methods = memcpy(arena_zeroed(&op->dialect->arena, size), initial, initial_size);
  vec_push(&op->own_models, (Model){interface, methods});
  foreign_op_set_model(op, (Model){interface, methods});
  return methods;
}

static unsigned role_of(const OpInfo *info, const PartName *part) {
  switch (part->kind) {
  case MlircPartOperand: return info->operands.items[part->index].arity == ARITY_ONE ? ONE_OPERAND : OPERANDS;
  case MlircPartAttribute: return info->attrs.items[part->index].is_optional ? 0 : ONE_ATTRIBUTE;
  case MlircPartRegion: return info->regions.items[part->index].arity == ARITY_ONE ? ONE_REGION : 0;
  default: return 0;
  }
}

static bool can_serve(const OpInfo *info, PartName *part, unsigned roles) {
  if (!part->name.size) return roles & NOTHING_AT_ALL;
  if (!find_part(info, part->name, &part->kind, &part->index) || !(role_of(info, part) & roles)) return false;
  return !(roles & LAST_OPERANDS) || part->index == info->operands.size - 1;
}

bool foreign_resolve_part(const OpInfo *info, PartName *part, unsigned roles, const char *purpose) {
  return can_serve(info, part, roles) ||
         error_at(loc_unknown(info->context), "in the signature of '%s', '%S' cannot serve as %s", info->def->name,
                  part->name, purpose);
}

bool foreign_models_finish(ForeignOp *op, const OpInfo *info) {
  FOR_EACH(needed, op->needed_parts)
    if (!foreign_resolve_part(info, needed.part, needed.roles, needed.purpose)) return false;
  FOR_EACH(finisher, op->finishers)
    if (!finisher.finish(info, finisher.model)) return false;
  return true;
}

void foreign_need_part(ForeignOp *op, PartName *part, Str name, unsigned roles, const char *purpose) {
  part->name = arena_str(&op->dialect->arena, name);
  vec_push(&op->needed_parts, (NeededPart){part, roles, purpose});
}

static bool has_one_result(const OpInfo *info, UNUSED void *model) {
  return (info->results.size == 1 && !info->results.variadic_count) ||
         error_at(loc_unknown(info->context), "'%s' needs exactly one result for its interfaces", info->def->name);
}

void foreign_need_one_result(ForeignOp *op) { vec_push(&op->finishers, (ModelFinisher){has_one_result, NULL}); }

bool foreign_fault(Op *op, const char *what) {
  pass_note_fault();
  return op_error(op, "has a callback that %s", what);
}

static void on_inserted(Listener *listener, Op *op) { vec_push(&((Callout *)listener)->built, op); }

static void on_erasing(Listener *listener, Op *op) {
  OpVec *built = &((Callout *)listener)->built;
  for (size_t i = built->size; i-- > 0;)
    if (built->items[i] == op) vec_erase(built, i);
}

void callout_start(Callout *callout, const Rewriter *outer, Op *op) {
  *callout =
      (Callout){{.inserted = on_inserted, .erasing = on_erasing, .next = outer->listener}, *outer, *outer, .op = op};
  callout->rewriter.listener = &callout->listener;
}

void callout_free(Callout *callout) { vec_free(&callout->built); }

bool callout_has_built(const Callout *callout, const Op *op) {
  FOR_EACH(built, callout->built)
    if (built == op) return true;
  return false;
}

void callout_erase_built(Callout *callout) {
  while (callout->built.size) rewriter_erase(&callout->rewriter, vec_last(&callout->built));
}

static bool uses_within(Op *root, Value *value) {
  for (Op *op = root; op; op = walk_next(root, op))
    if (values_find(op_operands(op), value) >= 0) return true;
  return false;
}

static const char *problem_of(const Callout *callout) {
  FOR_EACH(op, callout->built) {
    if (!op_verify_unplaced(op) || !op_verify_place(op)) return "has built invalid IR";
    if (callout->withheld && uses_within(op, callout->withheld)) return "uses the pointer that is being removed";
  }
  return NULL;
}

bool callout_check(Callout *callout) {
  const char *problem = problem_of(callout);
  if (!problem) return true;
  callout_erase_built(callout);
  return foreign_fault(callout->op, problem);
}

static bool is_usable(const Callout *callout, Value *value, Type *type) {
  return value && value != callout->withheld && value_type(value) == type &&
         value_is_in_scope(value, callout->origin.at.before);
}

Value *callout_value(Callout *callout, MlirValue given, Type *type) {
  if (callout_check(callout)) {
    if (is_usable(callout, unwrap(given), type)) return unwrap(given);
    foreign_fault(callout->op, "gave no value of the right type that is in scope");
  }
  return build_value(&callout->origin, &builtin_unrealized_conversion_cast, .types = TYPES(type));
}
