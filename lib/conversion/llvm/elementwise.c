// The lowering of elementwise ops, whose vectors of several dimensions have become arrays.
#include "conversion/llvm/lowering.h"
#include "dialect/arith/arith.h"

// The most innermost vectors that one op is unrolled into.
enum { UNROLL_LIMIT = 1 << 20 };

static bool has_stored_float(Values values) {
  FOR_VALUES(value, values) {
    Type *element = type_element_or_self(value_type(value));
    if (type_is_float(element) && !llvm_is_float(element)) return true;
  }
  return false;
}

bool uses_stored_float(const Op *op) { return has_stored_float(op_operands(op)) || has_stored_float(op_results(op)); }

// Steps to the next position in row-major order. Returns false after the last.
static bool advance(IntVec *position, const IntVec *sizes) {
  for (size_t dim = sizes->size; dim-- > 0; position->items[dim] = 0)
    if (++position->items[dim] < sizes->items[dim]) return true;
  return false;
}

bool lower_elementwise(Rewriter *rewriter, Op *op, Values operands, ElementwiseFn emit, const void *data) {
  Type *type = converted_type(rewriter, op_result_type(op, 0)), *inner = type;
  if (!type || !llvm_is_array(values_type(operands, 0)) || !type_is_vector(op_result_type(op, 0)))
    return type && rewriter_replace_with_value(rewriter, op, emit(rewriter, op, type, operands, data));
  LOCAL_VEC(IntVec, sizes);
  LOCAL_VEC(IntVec, position);
  LOCAL_VEC(ValueVec, parts);
  uint64_t count = 1;
  for (; llvm_is_array(inner); inner = type_element(inner)) {
    if (__builtin_mul_overflow(count, llvm_array_size(inner), &count) || count > UNROLL_LIMIT) return false;
    vec_push(&sizes, (int64_t)llvm_array_size(inner));
  }
  vec_resize(&position, sizes.size);
  Value *result = llvm_build_poison(rewriter, type);
  do {
    parts.size = 0;
    FOR_VALUES(operand, operands) vec_push(&parts, llvm_build_extractvalue(rewriter, operand, position.span));
    result = llvm_build_insertvalue(rewriter, result, emit(rewriter, op, inner, values_of(parts), data), position.span);
  } while (advance(&position, &sizes));
  return rewriter_replace_with_value(rewriter, op, result);
}

static Value *build_counterpart(Rewriter *rewriter, Op *op, Type *type, Values operands, const void *def) {
  Op *built = build(rewriter, def, .operands = operands, .types = TYPES(type));
  FOR_EACH(attr, attr_entries(op_discardables(op))) op_set_attr_named(built, attr.name, attr.value);
  FOR_EACH(attr, op_slots(op)) {
    if (attr_is_def(attr, &arith_overflow_attr))
      op_set_attr(built, LLVM_FLAGS, attr_int(type_int(rewriter->context, 32), attr_enum_value(attr)));
    else if (attr_is_def(attr, &arith_fastmath_attr) && built->slot_count &&
             attr_is_def(op_attr(built, LLVM_FLAGS), &llvm_fastmath_attr))
      op_set_attr(built, LLVM_FLAGS, lowered_fastmath(rewriter->context, attr));
    else if (attr)
      op_set_attr_named(built, op->info->attrs.items[attr_index].name, attr);
  }
  return op_result(built, 0);
}

// Selecting and reinterpreting work on the bits of any float.
bool lower_one_to_one(Rewriter *rewriter, Op *op, Values operands, const void *def) {
  return (def == &llvm_select || def == &llvm_bitcast || !uses_stored_float(op)) &&
         lower_elementwise(rewriter, op, operands, build_counterpart, def);
}
