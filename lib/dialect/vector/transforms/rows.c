// Rewrites ops on several dimensions as ops on their rows.
#include "dialect/vector/transforms/make.h"

// The leading dimensions that can be unrolled, but for the last.
static size_t unrolled_dims(Type *vector) {
  size_t count = 0;
  while (count + 1 < type_rank(vector) && !dim_is_scalable(vector, count)) count++;
  return count;
}

// Repeats the op for each position in `count` leading dimensions of its last `varying` operands, and inserts its
// results into `start`.
static bool unroll(Site s, Op *op, size_t count, size_t varying, Value *start) {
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
      vec_push(&operands,
               operand_index + varying < op->operand_count ? operand : make_extract(s, operand, position.span));
    Op *part = BUILD(s.rewriter, op_def(op), s.loc, .operands = values_of(operands), .types = types.span,
                     .attrs = op_slots(op));
    FOR_EACH(whole, results)
      results.items[whole_index] = make_insert(s, op_result(part, whole_index), whole, position.span);
  }
  return rewriter_replace(s.rewriter, op, values_of(results));
}

static bool unroll_bitcast(Rewriter *rewriter, Op *op) {
  Site s = site_of(rewriter, op);
  return has_rows(result_type(op)) && unroll(s, op, unrolled_dims(result_type(op)), 1, make_poison(s, result_type(op)));
}

// Also for `vector.deinterleave`.
static bool unroll_interleave(Rewriter *rewriter, Op *op) {
  Site s = site_of(rewriter, op);
  return has_rows(result_type(op)) &&
         unroll(s, op, unrolled_dims(result_type(op)), op->operand_count, make_zero(s, result_type(op)));
}

static Value *broadcast_zero(Site s, Type *type) {
  return make_unary(s, &vector_broadcast, make_zero(s, type_element(type)), type);
}

static bool unroll_fma(Rewriter *rewriter, Op *op) {
  Site s = site_of(rewriter, op);
  return has_rows(result_type(op)) && unroll(s, op, 1, op->operand_count, broadcast_zero(s, result_type(op)));
}

static bool unroll_gather(Rewriter *rewriter, Op *op) {
  enum { VECTOR_OPERANDS = 3 };
  Site s = site_of(rewriter, op);
  return !masking_op(op) && has_rows(result_type(op)) &&
         unroll(s, op, 1, VECTOR_OPERANDS, make_poison(s, result_type(op)));
}

static bool unroll_from_elements(Rewriter *rewriter, Op *op) {
  Type *type = result_type(op);
  if (!has_rows(type)) return false;
  Site s = site_of(rewriter, op);
  Value *result = make_poison(s, type);
  size_t size = (size_t)vector_inner_count(type, 1);
  for (int64_t row = 0; row < type_dim(type, 0); row++) {
    Value *part = MAKE(s, &vector_from_elements, .operands = values_slice(op_operands(op), (size_t)row * size, size),
                       .types = TYPES(vector_row_type(type)));
    result = make_insert(s, part, result, INTS(row));
  }
  return rewriter_replace_with_value(rewriter, op, result);
}

static bool unroll_to_elements(Rewriter *rewriter, Op *op) {
  Type *type = source_type(op);
  if (!has_rows(type)) return false;
  Site s = site_of(rewriter, op);
  LOCAL_VEC(ValueVec, rows);
  LOCAL_VEC(ValueVec, elements);
  LOCAL_VEC(TypeVec, types);
  values_append_types(&types, values_slice(op_results(op), 0, (size_t)vector_inner_count(type, 1)));
  for (int64_t row = 0; row < type_dim(type, 0); row++) vec_push(&rows, make_row(s, source_of(op), row));
  FOR_EACH(row, rows)
    values_append(&elements, op_results(BUILD(rewriter, &vector_to_elements, s.loc, .operands = VALUES(row),
                                              .types = types.span)));
  return rewriter_replace(rewriter, op, values_of(elements));
}

// A broadcast of a vector -> broadcasts of scalars, and insertions
static bool unroll_broadcast(Rewriter *rewriter, Op *op) {
  Type *from = source_type(op), *to = result_type(op);
  if (!type_is_vector(from) || from == to) return false;
  Site s = site_of(rewriter, op);
  Value *source = source_of(op);
  if (type_rank(to) == 1)
    return vector_replace_with_unary(rewriter, op, &vector_broadcast,
                                     make_extract(s, source, ints_slice(INTS(0), 0, type_rank(from))));
  if (!has_rows(to)) return false;
  bool adds_dim = type_rank(from) < type_rank(to), repeats = adds_dim || type_dim(from, 0) != type_dim(to, 0);
  Value *part = adds_dim ? make_unary(s, &vector_broadcast, source, vector_row_type(to)) : NULL,
        *result = make_poison(s, to);
  for (int64_t row = 0; row < type_dim(to, 0); row++) {
    if (!part || !repeats) part = make_unary(s, &vector_broadcast, make_row(s, source, row), vector_row_type(to));
    result = make_insert(s, part, result, INTS(row));
  }
  return rewriter_replace_with_value(rewriter, op, result);
}

static bool step_to_constant(Rewriter *rewriter, Op *op) {
  if (type_is_scalable(result_type(op))) return false;
  LOCAL_VEC(IntVec, steps);
  for (int64_t i = 0; i < type_dim(result_type(op), 0); i++) vec_push(&steps, i);
  return rewriter_replace_with_value(
      rewriter, op, arith_build_constant(rewriter, op_loc(op), dense_from_ints(result_type(op), steps.span)));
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
