// Rewrites ops on several dimensions as ops on their rows.
#include "dialect/vector/transforms/make.h"
#include "rewrite/build.h"

// The leading dimensions that can be unrolled, but for the last.
static size_t unrolled_dims(Type *vector) {
  size_t count = 0;
  while (count + 1 < type_rank(vector) && !dim_is_scalable(vector, count)) count++;
  return count;
}

// Repeats the op for each position in `count` leading dimensions of its last `varying` operands, and inserts its
// results into `start`.
static bool unroll(Rewriter *rewriter, Op *op, size_t count, size_t varying, Value *start) {
  LOCAL_VEC(ValueVec, results);
  LOCAL_VEC(TypeVec, types);
  LOCAL_VEC(ValueVec, operands);
  FOR_VALUES(result, op_results(op)) {
    vec_push(&results, start);
    vec_push(&types, vector_part_type(value_type(result), count));
  }
  FOR_POSITIONS(position, type_shape(result_type(op)), count) {
    operands.size = 0;
    FOR_VALUES(operand, op_operands(op))
      vec_push(&operands, operand_index + varying < op->operand_count
                              ? operand
                              : vector_build_extract(rewriter, operand, position.span));
    Op *part = build(rewriter, op_def(op), .operands = values_of(operands), .types = types.span, .attrs = op_slots(op));
    FOR_EACH(whole, results)
      results.items[whole_index] = make_insert(rewriter, op_result(part, whole_index), whole, position.span);
  }
  return rewriter_replace(rewriter, op, values_of(results));
}

static bool unroll_bitcast(Rewriter *rewriter, Op *op) {
  move_before_mask(rewriter, op);
  return has_rows(result_type(op)) &&
         unroll(rewriter, op, unrolled_dims(result_type(op)), 1, make_poison(rewriter, result_type(op)));
}

// Also for `vector.deinterleave`.
static bool unroll_interleave(Rewriter *rewriter, Op *op) {
  move_before_mask(rewriter, op);
  return has_rows(result_type(op)) &&
         unroll(rewriter, op, unrolled_dims(result_type(op)), op->operand_count, make_zero(rewriter, result_type(op)));
}

static Value *broadcast_zero(Rewriter *rewriter, Type *type) {
  return build_as(rewriter, &vector_broadcast, type, make_zero(rewriter, type_element(type)));
}

static bool unroll_fma(Rewriter *rewriter, Op *op) {
  move_before_mask(rewriter, op);
  return has_rows(result_type(op)) &&
         unroll(rewriter, op, 1, op->operand_count, broadcast_zero(rewriter, result_type(op)));
}

static bool unroll_gather(Rewriter *rewriter, Op *op) {
  enum { VECTOR_OPERANDS = 3 };
  move_before_mask(rewriter, op);
  return !masking_op(op) && has_rows(result_type(op)) &&
         unroll(rewriter, op, 1, VECTOR_OPERANDS, make_poison(rewriter, result_type(op)));
}

static bool unroll_from_elements(Rewriter *rewriter, Op *op) {
  Type *type = result_type(op);
  if (!has_rows(type)) return false;
  move_before_mask(rewriter, op);
  Value *result = make_poison(rewriter, type);
  size_t size = (size_t)vector_inner_count(type, 1);
  for (int64_t row = 0; row < type_dim(type, 0); row++) {
    Value *part = build_value(rewriter, &vector_from_elements,
                              .operands = values_slice(op_operands(op), (size_t)row * size, size),
                              .types = TYPES(vector_row_type(type)));
    result = make_insert(rewriter, part, result, INTS(row));
  }
  return rewriter_replace_with_value(rewriter, op, result);
}

static bool unroll_to_elements(Rewriter *rewriter, Op *op) {
  Type *type = source_type(op);
  if (!has_rows(type)) return false;
  move_before_mask(rewriter, op);
  LOCAL_VEC(ValueVec, rows);
  LOCAL_VEC(ValueVec, elements);
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, values_slice(op_results(op), 0, (size_t)vector_inner_count(type, 1)));
  for (int64_t row = 0; row < type_dim(type, 0); row++) vec_push(&rows, make_row(rewriter, source_of(op), row));
  FOR_EACH(row, rows)
    values_append(&elements,
                  op_results(build(rewriter, &vector_to_elements, .operands = VALUES(row), .types = types.span)));
  return rewriter_replace(rewriter, op, values_of(elements));
}

// A broadcast of a vector -> broadcasts of scalars, and insertions
static bool unroll_broadcast(Rewriter *rewriter, Op *op) {
  Type *from = source_type(op), *to = result_type(op);
  if (!type_is_vector(from) || from == to) return false;
  move_before_mask(rewriter, op);
  Value *source = source_of(op);
  if (type_rank(to) == 1)
    return vector_replace_with_unary(rewriter, op, &vector_broadcast,
                                     vector_build_extract(rewriter, source, ints_slice(INTS(0), 0, type_rank(from))));
  if (!has_rows(to)) return false;
  bool adds_dim = type_rank(from) < type_rank(to), repeats = adds_dim || type_dim(from, 0) != type_dim(to, 0);
  Value *part = adds_dim ? build_as(rewriter, &vector_broadcast, vector_row_type(to), source) : NULL,
        *result = make_poison(rewriter, to);
  for (int64_t row = 0; row < type_dim(to, 0); row++) {
    if (!part || !repeats)
      part = build_as(rewriter, &vector_broadcast, vector_row_type(to), make_row(rewriter, source, row));
    result = make_insert(rewriter, part, result, INTS(row));
  }
  return rewriter_replace_with_value(rewriter, op, result);
}

static bool step_to_constant(Rewriter *rewriter, Op *op) {
  if (type_is_scalable(result_type(op))) return false;
  LOCAL_VEC(IntVec, steps);
  for (int64_t i = 0; i < type_dim(result_type(op), 0); i++) vec_push(&steps, i);
  return rewriter_replace_with_value(rewriter, op,
                                     arith_build_constant(rewriter, dense_from_ints(result_type(op), steps.span)));
}

const PatternDef vector_row_patterns[] = {
    PATTERN(&vector_bitcast, unroll_bitcast),
    PATTERN(&vector_broadcast, unroll_broadcast),
    PATTERN(&vector_interleave, unroll_interleave),
    PATTERN(&vector_deinterleave, unroll_interleave),
    PATTERN(&vector_fma, unroll_fma),
    PATTERN(&vector_gather, unroll_gather),
    PATTERN(&vector_from_elements, unroll_from_elements),
    PATTERN(&vector_to_elements, unroll_to_elements),
    PATTERN(&vector_outerproduct, vector_unroll_outer_product),
    PATTERN(&vector_step, step_to_constant),
    {0},
};
