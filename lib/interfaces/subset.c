// The defaults of the subset interface.
#include "interfaces/subset.h"

DEFINE_INTERFACE(SubsetInsertionInterface);

static Value *destination_of(const Op *insertion) { return op_operand(insertion, INSERTION_DESTINATION); }

bool subset_is_part(Op *insertion, Value *candidate) {
  const SubsetInsertionInterface *methods = op_model(insertion, SubsetInsertionInterface);
  if (methods->is_part) return methods->is_part(insertion, candidate);
  return value_op(candidate) && candidate == destination_of(insertion);
}

Type *subset_part_type(Op *insertion) {
  const SubsetInsertionInterface *methods = op_model(insertion, SubsetInsertionInterface);
  if (methods->part_type) return methods->part_type(insertion);
  return type_is_tensor(value_type(destination_of(insertion))) ? value_type(destination_of(insertion)) : NULL;
}

Value *subset_build_part(Rewriter *rewriter, Op *insertion) {
  const SubsetInsertionInterface *methods = op_model(insertion, SubsetInsertionInterface);
  return methods->build_part ? methods->build_part(rewriter, insertion) : destination_of(insertion);
}

bool subset_inserts_in_parallel(const Op *op) {
  return !op->result_count && op_model(op, SubsetInsertionInterface) && type_is_tensor(value_type(destination_of(op)));
}
