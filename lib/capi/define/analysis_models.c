// mlir-c/DefineAnalysis.h.
#include "foreign/analysis_models.h"
#include "capi/define/define.h"

MODEL_SETTER(mlircOpDefSetView, MlircViewSourceCallback, foreign_view, closure)
MODEL_SETTER(mlircOpDefSetStackAllocation, MlircStackBytesCallback, foreign_stack_allocation, closure)
MODEL_SETTER(mlircOpDefSetIntRange, MlircIntRangeCallback, foreign_int_range, closure)
MODEL_SETTER(mlircOpDefSetValueBounds, MlircValueBoundsCallback, foreign_value_bounds, closure)

void mlircOpDefSetSelection(MlircOpDef def, intptr_t firstChoice) {
  if (OPEN_OP(def) && IN_RANGE(def, firstChoice, COUNT_LIMIT))
    foreign_selection(op_def_of(def))->first_choice = (size_t)firstChoice;
}

void mlircOpDefSetHeapAllocation(MlircOpDef def) {
  static const HeapAllocationInterface methods = {0};
  if (OPEN_OP(def)) foreign_op_set_model(op_def_of(def), (Model)SHARED_MODEL(HeapAllocationInterface, &methods));
}
