// mlir-c/DefineAnalysis.h.
#include "foreign/analysis_models.h"
#include "capi/define/define.h"

static void set_model(MlircOpDef def, const Interface *interface, const void *model, size_t size) {
  ForeignOp *op = op_def_of(def);
  foreign_op_set_model(op, (Model){interface, arena_copy(&op->dialect->arena, model, size)});
}

// Defines a function that gives an op a model with one closure.
#define MODEL_SETTER(function, Callback, Methods, Foreign, adapter)                                                    \
  void function(MlircOpDef def, Callback callback, void *userData, MlircDestructor deleteUserData) {                   \
    if (!OPEN_OP(def) || !NOT_NULL(def, callback)) return;                                                             \
    Foreign model = {.methods = (adapter)};                                                                            \
    SET_CLOSURE(op_def_of(def)->dialect, model.closure, callback);                                                     \
    set_model(def, INTERFACE(Methods), &model, sizeof model);                                                          \
  }

MODEL_SETTER(mlircOpDefSetView, MlircViewSourceCallback, ViewInterface, ForeignView, foreign_view)
MODEL_SETTER(mlircOpDefSetStackAllocation, MlircStackBytesCallback, StackAllocationInterface, ForeignStackAllocation,
             foreign_stack_allocation)
MODEL_SETTER(mlircOpDefSetIntRange, MlircIntRangeCallback, IntRangeInterface, ForeignIntRange, foreign_int_range)
MODEL_SETTER(mlircOpDefSetValueBounds, MlircValueBoundsCallback, ValueBoundsInterface, ForeignValueBounds,
             foreign_value_bounds)

void mlircOpDefSetSelection(MlircOpDef def, intptr_t firstChoice) {
  if (!OPEN_OP(def) || !IN_RANGE(def, firstChoice, COUNT_LIMIT)) return;
  ForeignSelection model = {foreign_selection, (size_t)firstChoice};
  set_model(def, INTERFACE(SelectInterface), &model, sizeof model);
}

void mlircOpDefSetHeapAllocation(MlircOpDef def) {
  HeapAllocationInterface model = {0};
  if (OPEN_OP(def)) set_model(def, INTERFACE(HeapAllocationInterface), &model, sizeof model);
}
