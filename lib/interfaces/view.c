// Views.
#include "interfaces/view.h"

DEFINE_INTERFACE(ViewInterface);
DEFINE_INTERFACE(ShapeQueryInterface);

static Value *first_operand(Op *op, size_t result) { return result ? NULL : op_operand(op, 0); }

const ViewInterface view_inside_first_operand = {first_operand, .stays_inside = true};
const ViewInterface view_of_first_operand = {first_operand, .stays_inside = false};

Value *view_source(Value *value) {
  Op *op = value_op(value);
  const ViewInterface *view = op ? op_model(op, ViewInterface) : NULL;
  return view ? view->source(op, value_index(value)) : NULL;
}
