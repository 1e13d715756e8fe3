// Builds vector ops.
#include "dialect/vector/transforms/make.h"
#include "ir/walk.h"
#include "rewrite/build.h"

Value *make_zero(Rewriter *rewriter, Type *type) {
  Attr *zero = type_is_number(type_element_or_self(type)) ? constant_of(type, 0) : NULL;
  return zero && arith_is_constant(zero, type) ? arith_build_constant(rewriter, zero) : make_poison(rewriter, type);
}

static Attr *numbers(Rewriter *rewriter, Ints list) { return attr_i64_array(rewriter->context, list); }

Value *make_insert(Rewriter *rewriter, Value *part, Value *whole, Ints position) {
  return build_value(rewriter, &vector_insert, .operands = VALUES(part, whole),
                     .attrs = ATTRS(numbers(rewriter, position)));
}

Value *make_transpose(Rewriter *rewriter, Value *source, Ints permutation) {
  LOCAL_DIMS(dims);
  FOR_EACH(dim, permutation) dims_copy(dims, value_type(source), (size_t)dim);
  return build_value(rewriter, &vector_transpose, .operands = VALUES(source),
                     .attrs = ATTRS(numbers(rewriter, permutation)),
                     .types = TYPES(dims_vector(dims, type_element(value_type(source)))));
}

Value *make_shuffle(Rewriter *rewriter, Value *first, Value *second, Ints mask) {
  return build_value(rewriter, &vector_shuffle, .operands = VALUES(first, second),
                     .attrs = ATTRS(numbers(rewriter, mask)),
                     .types = TYPES(vector_with_size(value_type(first), 0, (int64_t)mask.size)));
}

Value *make_insert_slice(Rewriter *rewriter, Value *part, Value *whole, Ints offsets) {
  LOCAL_VEC(IntVec, strides);
  while (strides.size < type_rank(value_type(part))) vec_push(&strides, 1);
  Context *context = rewriter->context;
  return build_value(rewriter, &vector_insert_strided_slice, .operands = VALUES(part, whole),
                     .attrs = ATTRS(vector_int_attrs(context, offsets), vector_int_attrs(context, strides.span)));
}

Value *make_reduction(Rewriter *rewriter, CombiningKind kind, Value *source, Value *acc) {
  return build_value(rewriter, &vector_reduction, .operands = values_slice(VALUES(source, acc), 0, acc ? 2 : 1),
                     .types = TYPES(type_element(value_type(source))),
                     .attrs = ATTRS(attr_enum(rewriter->context, &vector_kind_attr, kind)));
}

Value *make_combination(Rewriter *rewriter, CombiningKind kind, Value *value, Value *acc, Value *mask) {
  Value *combined = vector_build_combination(rewriter, kind, value, acc, NULL);
  return mask ? build_from(rewriter, &arith_select, mask, combined, acc) : combined;
}

Value *make_masked(Rewriter *rewriter, Value *value, Value *mask) {
  if (!mask) return value;
  Op *masking = build(rewriter, &vector_mask, .operands = VALUES(mask), .types = TYPES(value_type(value)));
  Rewriter inside = *rewriter;
  op_move(value_op(value), rewriter_create_block(&inside, op_region(masking, 0), NULL, (Types){0}), NULL);
  build(&inside, &vector_yield, .operands = VALUES(value));
  return op_result(masking, 0);
}

// The operands are `before`, the indices, `after`, and the mask.
static Op *make_transfer(Rewriter *rewriter, const OpDef *def, const Transfer *transfer, Values before, Values after,
                         Types results) {
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, before);
  values_append(&operands, transfer->indices);
  values_append(&operands, after);
  if (transfer->mask) vec_push(&operands, transfer->mask);
  int64_t count = transfer->indices.size, has_mask = transfer->mask != NULL;
  return build(rewriter, def, .operands = values_of(operands), .types = results,
               .attrs = ATTRS(attr_affine_map(transfer->map), attr_array(rewriter->context, transfer->in_bounds)),
               .segments = INTS(1, after.size ? count : 1, after.size ? 1 : count, has_mask));
}

Op *make_read(Rewriter *rewriter, const Transfer *transfer, Value *padding) {
  return make_transfer(rewriter, &vector_transfer_read, transfer, VALUES(transfer->base), VALUES(padding),
                       TYPES(transfer->vector));
}

Op *make_write(Rewriter *rewriter, const Transfer *transfer, Value *value) {
  Type *base = value_type(transfer->base);
  return make_transfer(rewriter, &vector_transfer_write, transfer, VALUES(value, transfer->base), (Values){0},
                       (Types){&base, type_is_tensor(base)});
}

Type *vector_row_type(Type *vector) {
  return type_vector(ints_skip(type_shape(vector), 1), type_scalable_dims(vector) + 1, type_element(vector));
}

static bool is_too_large(Type *type) {
  int64_t count = type_is_vector(type) ? size_product(type_shape(type)) : 0;
  return count == DYNAMIC || count > VECTOR_LOWERING_LIMIT;
}

bool vector_check_sizes(Op *root) {
  FOR_NESTED(op, root) {
    if (!op->info->dialect || op->info->dialect->def != &vector_dialect) continue;
    bool fits = !op_is(op, &vector_contract) ||
                !is_too_large(((const Maskable *)op_model(op, Maskable))->mask_type(op) ?: result_type(op));
    FOR_VALUES(operand, op_operands(op)) fits &= !is_too_large(value_type(operand));
    FOR_VALUES(result, op_results(op)) fits &= !is_too_large(value_type(result));
    if (!fits) return op_error(op, "is not lowered: it works on more than %d elements", VECTOR_LOWERING_LIMIT);
  }
  return true;
}
