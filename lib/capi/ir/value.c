// mlir-c/IR.h: values and their uses.
#include "capi/wrap.h"

#define IS_ARGUMENT(value) ENSURE(value_is_argument(unwrap(value)), value, "'value' is not a block argument")
#define IS_RESULT(value) ENSURE(!value_is_argument(unwrap(value)), value, "'value' is not the result of an operation")

bool mlirValueEqual(MlirValue value, MlirValue other) { return value.ptr == other.ptr; }
bool mlirValueIsABlockArgument(MlirValue value) { return VALID(value) && value_is_argument(unwrap(value)); }
bool mlirValueIsAOpResult(MlirValue value) { return VALID(value) && !value_is_argument(unwrap(value)); }
MlirContext mlirValueGetContext(MlirValue value) { return wrap(VALID(value) ? context_of(value) : NULL); }
MlirType mlirValueGetType(MlirValue value) { return wrap(VALID(value) ? value_type(unwrap(value)) : NULL); }

void mlirValueSetType(MlirValue value, MlirType type) {
  if (VALID(value, type)) value_set_type(unwrap(value), unwrap(type));
}

MlirLocation mlirValueGetLocation(MlirValue value) {
  return wrap_location(VALID(value) ? loc_to_attr(value_loc(unwrap(value))) : NULL);
}

// Arguments and results

MlirBlock mlirBlockArgumentGetOwner(MlirValue value) {
  return wrap(VALID(value) && IS_ARGUMENT(value) ? value_block(unwrap(value)) : NULL);
}

intptr_t mlirBlockArgumentGetArgNumber(MlirValue value) {
  return VALID(value) && IS_ARGUMENT(value) ? (intptr_t)value_index(unwrap(value)) : 0;
}

void mlirBlockArgumentSetType(MlirValue value, MlirType type) {
  if (VALID(value, type) && IS_ARGUMENT(value)) value_set_type(unwrap(value), unwrap(type));
}

void mlirBlockArgumentSetLocation(MlirValue value, MlirLocation location) {
  if (VALID(value, location) && IS_ARGUMENT(value)) argument_set_loc(unwrap(value), unwrap_loc(location));
}

MlirOperation mlirOpResultGetOwner(MlirValue value) {
  return wrap(VALID(value) && IS_RESULT(value) ? value_op(unwrap(value)) : NULL);
}

intptr_t mlirOpResultGetResultNumber(MlirValue value) {
  return VALID(value) && IS_RESULT(value) ? (intptr_t)value_index(unwrap(value)) : 0;
}

// Uses

void mlirValueReplaceAllUsesOfWith(MlirValue of, MlirValue with) {
  if (VALID(of, with) && of.ptr != with.ptr) value_replace_uses(unwrap(of), unwrap(with));
}

void mlirValueReplaceAllUsesExcept(MlirValue of, MlirValue with, intptr_t nExceptions, MlirOperation *exceptions) {
  if (!VALID(of, with) || !VALID_HANDLES(of, nExceptions, exceptions) || of.ptr == with.ptr) return;
  LOCAL_MAP(spared);
  for (intptr_t i = 0; i < nExceptions; i++) map_add(&spared, exceptions[i].ptr);
  FOR_USES_SAFE(use, unwrap(of)) {
    if (!map_has(&spared, use_owner(use))) use_set(use, unwrap(with));
  }
}

MlirOpOperand mlirValueGetFirstUse(MlirValue value) { return wrap(value.ptr ? unwrap(value)->first_use : NULL); }
MlirOpOperand mlirOpOperandGetNextUse(MlirOpOperand use) { return wrap(use.ptr ? use_next(unwrap(use)) : NULL); }
bool mlirOpOperandIsNull(MlirOpOperand use) { return !use.ptr; }
MlirValue mlirOpOperandGetValue(MlirOpOperand use) { return wrap(VALID(use) ? unwrap(use)->value : NULL); }
MlirOperation mlirOpOperandGetOwner(MlirOpOperand use) { return wrap(VALID(use) ? use_owner(unwrap(use)) : NULL); }
unsigned mlirOpOperandGetOperandNumber(MlirOpOperand use) { return VALID(use) ? (unsigned)use_index(unwrap(use)) : 0; }
