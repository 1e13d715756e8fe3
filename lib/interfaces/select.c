// Selections.
#include "interfaces/select.h"

DEFINE_INTERFACE(SelectInterface);

static Values after_condition(Op *op) { return values_skip(op_operands(op), 1); }

const SelectInterface select_after_condition = {after_condition};

Values select_choices(Op *op) {
  const SelectInterface *select = op ? op_model(op, SelectInterface) : NULL;
  return select ? select->choices(op) : (Values){0};
}
