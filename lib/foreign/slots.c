// Calls what foreign ops say about memory slots.
#include "foreign/slots.h"

#include "rewrite/build.h"

static Type *own_type(Op *op, MlirType given) {
  if (!given.ptr || unwrap(given)->context == op_context(op)) return unwrap(given);
  foreign_fault(op, "gave a type of another context");
  return NULL;
}

// Allocations

static const ForeignSlotAllocation *allocation_of(const Op *op) {
  return (const ForeignSlotAllocation *)op_model(op, SlotAllocation);
}

static Type *promotable_type(Op *op) {
  PIN_OP(op);
  if (!allocation_of(op)->promotable_type.call) return NULL;
  return own_type(op, CALL(allocation_of(op)->promotable_type, wrap(op)));
}

static Type *splittable_type(Op *op) {
  PIN_OP(op);
  if (!allocation_of(op)->splittable_type.call) return NULL;
  return own_type(op, CALL(allocation_of(op)->splittable_type, wrap(op)));
}

static Value *build_initial(Rewriter *rewriter, Op *op, Type *type) {
  LOCAL_CALLOUT(callout, rewriter, op);
  MlirValue initial = CALL(allocation_of(op)->build_initial, callout_rewriter(&callout), wrap(op), wrap(type));
  return callout_value(&callout, initial, type);
}

static Slot build_part(Rewriter *rewriter, Op *op, int64_t index) {
  LOCAL_CALLOUT(callout, rewriter, op);
  MlirValue given = CALL(allocation_of(op)->build_part, callout_rewriter(&callout), wrap(op), index);
  if (given.ptr && callout_has_built(&callout, value_op(unwrap(given))))
    return (Slot){.pointer = callout_value(&callout, given, value_type(unwrap(given)))};
  callout_erase_built(&callout);
  foreign_fault(op, "gave no pointer to a part that it has allocated");
  return (Slot){.pointer =
                    build_value(rewriter, &builtin_unrealized_conversion_cast, .types = TYPES(op_result_type(op, 0)))};
}

ForeignSlotAllocation *foreign_slot_allocation(ForeignOp *op) {
  static const SlotAllocation methods = {promotable_type, build_initial, .splittable_type = splittable_type,
                                         .build_part = build_part};
  foreign_need_one_result(op);
  return FOREIGN_MODEL(op, ForeignSlotAllocation, SlotAllocation, &methods);
}

// Loads and stores

static const ForeignSlotUser *user_of(const Op *op) { return (const ForeignSlotUser *)op_model(op, SlotUser); }

static ForeignSlotUser *set_user(ForeignOp *op, SlotUser methods) {
  ForeignSlotUser *model = FOREIGN_MODEL(op, ForeignSlotUser, SlotUser, &methods);
  model->methods = methods;
  return model;
}

// Whether the slot's pointer is the op's pointer, and no other operand.
static bool only_points_to(Op *op, Slot slot) {
  size_t count = 0;
  FOR_VALUES(operand, op_operands(op)) count += operand == slot.pointer;
  return slot.type && count == 1 && op_group_value(op, user_of(op)->pointer.index) == slot.pointer;
}

static unsigned classify_load(Op *op, Slot slot) {
  return only_points_to(op, slot) && values_have_types(op_results(op), TYPES(slot.type)) ? SLOT_READS : SLOT_ESCAPES;
}

static void replace_load(Rewriter *rewriter, Op *op, UNUSED Slot slot, Value *before) {
  rewriter_replace_uses(rewriter, op_result(op, 0), before);
}

static Value *stored_value(UNUSED Rewriter *rewriter, Op *op, UNUSED Slot slot, UNUSED Value *before) {
  return op_group_value(op, user_of(op)->value.index);
}

static unsigned classify_store(Op *op, Slot slot) {
  bool is_plain = only_points_to(op, slot) && !op->result_count &&
                  value_type(op_group_value(op, user_of(op)->value.index)) == slot.type;
  return is_plain ? SLOT_WRITES : SLOT_ESCAPES;
}

static bool stays_inside(Op *op, Slot slot, UNUSED SlotVec *inner) {
  return user_of(op)->methods.classify(op, slot) & (SLOT_READS | SLOT_WRITES);
}

void foreign_set_slot_load(ForeignOp *op, Str pointer) {
  ForeignSlotUser *model =
      set_user(op, (SlotUser){classify_load, .replace_read = replace_load, .stays_inside = stays_inside});
  foreign_need_part(op, &model->pointer, pointer, ONE_OPERAND, "a pointer");
}

void foreign_set_slot_store(ForeignOp *op, Str pointer, Str value) {
  ForeignSlotUser *model = set_user(op, (SlotUser){classify_store, stored_value, .stays_inside = stays_inside});
  foreign_need_part(op, &model->pointer, pointer, ONE_OPERAND, "a pointer");
  foreign_need_part(op, &model->value, value, ONE_OPERAND, "a stored value");
}

// Other users

static unsigned classify(Op *op, Slot slot) {
  if (!slot.type || op->result_count > 1) return SLOT_ESCAPES;
  PIN_OP(op);
  unsigned use = CALL(user_of(op)->classify, wrap(op), wrap(slot.pointer), wrap(slot.type));
  if (use > SLOT_MARKS) return foreign_fault(op, "gave no MlircSlotUse");
  return use == SLOT_WRITES && op->result_count ? SLOT_READS | SLOT_WRITES : use;
}

static Value *build_written(Rewriter *rewriter, Op *op, Slot slot, Value *before) {
  LOCAL_CALLOUT(callout, rewriter, op);
  callout.withheld = slot.pointer;
  MlirValue after = CALL(user_of(op)->build_written, callout_rewriter(&callout), wrap(op), wrap(before));
  return callout_value(&callout, after, slot.type);
}

static void replace_read(Rewriter *rewriter, Op *op, Slot slot, Value *before) {
  LOCAL_CALLOUT(callout, rewriter, op);
  callout.withheld = slot.pointer;
  MlirValue result = CALL(user_of(op)->build_result, callout_rewriter(&callout), wrap(op), wrap(before));
  if (op->result_count)
    rewriter_replace_uses(rewriter, op_result(op, 0), callout_value(&callout, result, op_result_type(op, 0)));
  else
    callout_check(&callout);
}

ForeignSlotUser *foreign_slot_user(ForeignOp *op) {
  return set_user(
      op, (SlotUser){classify, build_written, replace_read, .computes_result = true, .stays_inside = stays_inside});
}

// Projections

static unsigned escapes(UNUSED Op *op, UNUSED Slot slot) { return SLOT_ESCAPES; }

// Appends the part that the result points to.
static bool project(Op *op, Slot slot, int64_t *index, SlotVec *inner) {
  if (!only_points_to(op, slot)) return false;
  PIN_OP(op);
  Type *type = own_type(op, CALL(user_of(op)->project, wrap(op), wrap(slot.type), index));
  if (type) vec_push(inner, (Slot){op_result(op, 0), type});
  return type && *index >= 0;
}

static bool can_rewire(Op *op, Slot slot, IntVec *indices, SlotVec *inner) {
  vec_push(indices, 0);
  return project(op, slot, &vec_last(indices), inner);
}

static bool projection_stays_inside(Op *op, Slot slot, SlotVec *inner) {
  return project(op, slot, &(int64_t){0}, inner);
}

static bool rewire(Rewriter *rewriter, Op *op, Slot slot, const SlotParts *parts) {
  LOCAL_VEC(SlotVec, inner);
  int64_t index = 0;
  Value *part = project(op, slot, &index, &inner) ? slot_part(parts, index).pointer : NULL;
  if (!part || value_type(part) != op_result_type(op, 0)) {
    foreign_fault(op, "names a part that was not allocated with the type of its result");
    part = build_value(rewriter, &builtin_unrealized_conversion_cast, .types = TYPES(op_result_type(op, 0)));
  }
  rewriter_replace_uses(rewriter, op_result(op, 0), part);
  return true;
}

ForeignSlotUser *foreign_slot_projection(ForeignOp *op, Str pointer) {
  ForeignSlotUser *model = set_user(
      op, (SlotUser){escapes, .can_rewire = can_rewire, .rewire = rewire, .stays_inside = projection_stays_inside});
  foreign_need_one_result(op);
  foreign_need_part(op, &model->pointer, pointer, ONE_OPERAND, "a pointer");
  return model;
}
