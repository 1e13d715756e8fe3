// Checks that verifiers share.
#include "dialect/common/check.h"

#include "ir/verify/verifier.h"

bool check_types(Op *op, Values values, const char *noun, Types expected, const char *source) {
  if (values.size != expected.size)
    return op_error(op, "has %u %s%s, but %s calls for %zu", values.size, noun, values.size == 1 ? "" : "s", source,
                    expected.size);
  FOR_VALUES(value, values) {
    if (value_type(value) != expected.items[value_index])
      return op_error(op, "%s #%zu has type %T, but %s calls for %T", noun, value_index, value_type(value), source,
                      expected.items[value_index]);
  }
  return true;
}

bool check_same_types(Op *op, Values values, const char *noun, Values expected, const char *source) {
  if (LIKELY(values_types_equal(values, expected))) return true;
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, expected);
  return check_types(op, values, noun, types.span, source);
}

bool op_stays_valid(Op *op) {
  SILENCE_DIAGNOSTICS();
  return op_verify_alone(op) && (!op_def(op)->verify_regions || op_def(op)->verify_regions(op));
}
