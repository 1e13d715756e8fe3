// mlir-c/DefineSlots.h.
#include "foreign/slots.h"
#include "capi/define/define.h"

void mlircOpDefSetSlotAllocation(MlircOpDef def, MlircSlotTypeCallback type, MlircSlotInitialCallback buildInitial,
                                 void *userData, MlircDestructor deleteUserData) {
  if (!OPEN_OP(def) || !NOT_NULL(def, type) || !NOT_NULL(def, buildInitial)) return;
  ForeignSlotAllocation *model = foreign_slot_allocation(op_def_of(def));
  SET_CLOSURE(op_def_of(def)->dialect, model->promotable_type, type);
  SHARE_CLOSURE(model->build_initial, buildInitial);
}

void mlircOpDefSetSlotSplitting(MlircOpDef def, MlircSlotTypeCallback type, MlircSlotPartCallback buildPart,
                                void *userData, MlircDestructor deleteUserData) {
  if (!OPEN_OP(def) || !NOT_NULL(def, type) || !NOT_NULL(def, buildPart)) return;
  ForeignSlotAllocation *model = foreign_slot_allocation(op_def_of(def));
  SET_CLOSURE(op_def_of(def)->dialect, model->splittable_type, type);
  SHARE_CLOSURE(model->build_part, buildPart);
}

void mlircOpDefSetSlotLoad(MlircOpDef def, MlirStringRef pointer) {
  if (OPEN_OP(def) && VALID_TEXT(pointer)) foreign_set_slot_load(op_def_of(def), unwrap_str(pointer));
}

void mlircOpDefSetSlotStore(MlircOpDef def, MlirStringRef pointer, MlirStringRef value) {
  if (OPEN_OP(def) && VALID_TEXT(pointer) && VALID_TEXT(value))
    foreign_set_slot_store(op_def_of(def), unwrap_str(pointer), unwrap_str(value));
}

void mlircOpDefSetSlotUser(MlircOpDef def, MlircSlotUseCallback classify, MlircSlotValueCallback buildWritten,
                           MlircSlotValueCallback buildResult, void *userData, MlircDestructor deleteUserData) {
  if (!OPEN_OP(def) || !NOT_NULL(def, classify) || !NOT_NULL(def, buildWritten) || !NOT_NULL(def, buildResult)) return;
  ForeignSlotUser *model = foreign_slot_user(op_def_of(def));
  SET_CLOSURE(op_def_of(def)->dialect, model->classify, classify);
  SHARE_CLOSURE(model->build_written, buildWritten);
  SHARE_CLOSURE(model->build_result, buildResult);
}

void mlircOpDefSetSlotProjection(MlircOpDef def, MlirStringRef pointer, MlircSlotProjectionCallback project,
                                 void *userData, MlircDestructor deleteUserData) {
  if (!OPEN_OP(def) || !VALID_TEXT(pointer) || !NOT_NULL(def, project)) return;
  ForeignSlotUser *model = foreign_slot_projection(op_def_of(def), unwrap_str(pointer));
  SET_CLOSURE(op_def_of(def)->dialect, model->project, project);
}
