// The models of foreign ops for mem2reg and sroa.
#pragma once

#include "foreign/models.h"
#include "interfaces/slot.h"
#include "mlir-c/DefineSlots.h"

typedef struct ForeignSlotAllocation {
  SlotAllocation methods;
  CLOSURE(MlircSlotTypeCallback) promotable_type, splittable_type;
  CLOSURE(MlircSlotInitialCallback) build_initial;
  CLOSURE(MlircSlotPartCallback) build_part;
} ForeignSlotAllocation;

typedef struct ForeignSlotUser {
  SlotUser methods;
  PartName pointer, value;
  CLOSURE(MlircSlotUseCallback) classify;
  CLOSURE(MlircSlotValueCallback) build_written, build_result;
  CLOSURE(MlircSlotProjectionCallback) project;
} ForeignSlotUser;

ForeignSlotAllocation *foreign_slot_allocation(ForeignOp *op);
void foreign_set_slot_load(ForeignOp *op, Str pointer);
void foreign_set_slot_store(ForeignOp *op, Str pointer, Str value);
ForeignSlotUser *foreign_slot_user(ForeignOp *op);
ForeignSlotUser *foreign_slot_projection(ForeignOp *op, Str pointer);
