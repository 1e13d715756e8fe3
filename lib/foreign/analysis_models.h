// The models behind mlir-c/DefineAnalysis.h. Each starts with its methods, which find the rest through the op's model.
#pragma once

#include "foreign/models.h"
#include "interfaces/allocation.h"
#include "interfaces/int_range.h"
#include "interfaces/select.h"
#include "interfaces/value_bounds.h"
#include "interfaces/view.h"
#include "mlir-c/DefineAnalysis.h"

typedef struct ForeignView {
  ViewInterface methods;
  CLOSURE(MlircViewSourceCallback) closure;
} ForeignView;

typedef struct ForeignSelection {
  SelectInterface methods;
  size_t first_choice;
} ForeignSelection;

typedef struct ForeignStackAllocation {
  StackAllocationInterface methods;
  CLOSURE(MlircStackBytesCallback) closure;
} ForeignStackAllocation;

typedef struct ForeignIntRange {
  IntRangeInterface methods;
  CLOSURE(MlircIntRangeCallback) closure;
} ForeignIntRange;

typedef struct ForeignValueBounds {
  ValueBoundsInterface methods;
  CLOSURE(MlircValueBoundsCallback) closure;
} ForeignValueBounds;

ForeignView *foreign_view(ForeignOp *op);
ForeignSelection *foreign_selection(ForeignOp *op);
ForeignStackAllocation *foreign_stack_allocation(ForeignOp *op);
ForeignIntRange *foreign_int_range(ForeignOp *op);
ForeignValueBounds *foreign_value_bounds(ForeignOp *op);

static inline bool has_public_range(Value *value) {
  return type_has_range(value_type(value)) && type_width(value_type(value)) <= WIDEST_RANGE;
}
MlircIntRange wrap_range(ValueRange range);
// Whether a value is an integer, for a `dim` of -1, or else has that dimension.
bool is_quantity(Value *value, intptr_t dim);
