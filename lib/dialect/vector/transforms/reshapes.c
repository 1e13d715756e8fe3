// Rewrites shape casts and transpositions as moves of the largest parts that stay whole.
#include "dialect/vector/transforms/make.h"
#include "rewrite/build.h"

// Moves the parts at all positions in the first `from_dims` dimensions, in order, to those in the first `to_dims`.
static Value *move_parts(Rewriter *rewriter, Value *source, Type *to, size_t from_dims, size_t to_dims) {
  Value *result = make_poison(rewriter, to);
  LOCAL_VEC(IntVec, target);
  vec_resize(&target, to_dims);
  FOR_POSITIONS(position, type_shape(value_type(source)), from_dims) {
    result = make_insert(rewriter, vector_build_extract(rewriter, source, position.span), result, target.span);
    advance_position(&target, type_shape(to));
  }
  return result;
}

// Cuts the parts of the source at `from_dim` into slices of `size`, and joins those to the parts of the result at
// `to_dim`.
static Value *move_slices(Rewriter *rewriter, Value *source, Type *to, size_t from_dim, size_t to_dim, int64_t size) {
  Type *from = value_type(source);
  Value *result = make_poison(rewriter, to), *empty = make_poison(rewriter, vector_part_type(to, to_dim)),
        *joined = empty;
  LOCAL_VEC(IntVec, target);
  LOCAL_VEC(IntVec, offsets);
  LOCAL_VEC(IntVec, sizes);
  vec_resize(&target, to_dim);
  vec_append(&sizes, ints_skip(type_shape(from), from_dim));
  vec_resize(&offsets, sizes.size);
  sizes.items[0] = size;
  int64_t filled = 0;
  FOR_POSITIONS(position, type_shape(from), from_dim) {
    Value *part = vector_build_extract(rewriter, source, position.span);
    for (int64_t taken = 0; taken < type_dim(from, from_dim); taken += size) {
      offsets.items[0] = taken;
      Value *slice = vector_build_slice(rewriter, part, offsets.span, sizes.span);
      offsets.items[0] = filled;
      joined = make_insert_slice(rewriter, slice, joined, offsets.span);
      filled += size;
      if (filled < type_dim(to, to_dim)) continue;
      result = make_insert(rewriter, joined, result, target.span);
      advance_position(&target, type_shape(to));
      joined = empty;
      filled = 0;
    }
  }
  return result;
}

static bool lower_fixed_shape_cast(Rewriter *rewriter, Op *op) {
  Type *from = source_type(op), *to = result_type(op);
  if (type_is_scalable(from)) return false;
  move_before_mask(rewriter, op);
  size_t from_dims = type_rank(from), to_dims = type_rank(to);
  while (from_dims && to_dims && type_dim(from, from_dims - 1) == type_dim(to, to_dims - 1)) {
    from_dims--;
    to_dims--;
  }
  int64_t size = from_dims && to_dims ? affine_gcd(type_dim(from, from_dims - 1), type_dim(to, to_dims - 1)) : 1;
  return rewriter_replace_with_value(rewriter, op,
                                     size == 1
                                         ? move_parts(rewriter, source_of(op), to, from_dims, to_dims)
                                         : move_slices(rewriter, source_of(op), to, from_dims - 1, to_dims - 1, size));
}

static bool only_last_is_scalable(Type *vector) {
  for (size_t dim = 0; dim < type_rank(vector); dim++)
    if (dim_is_scalable(vector, dim) != (dim + 1 == type_rank(vector))) return false;
  return type_rank(vector);
}

static Value *make_row_at(Rewriter *rewriter, Value *vector, Ints position) {
  return position.size ? vector_build_extract(rewriter, vector, position) : vector;
}

// As move_slices, for rows that are scalable.
static bool lower_scalable_shape_cast(Rewriter *rewriter, Op *op) {
  Type *from = source_type(op), *to = result_type(op);
  if (!only_last_is_scalable(from) || !only_last_is_scalable(to)) return false;
  move_before_mask(rewriter, op);
  int64_t from_size = type_dim(from, type_rank(from) - 1), to_size = type_dim(to, type_rank(to) - 1);
  int64_t size = affine_gcd(from_size, to_size), filled = 0;
  Value *result = make_poison(rewriter, to), *joined = NULL;
  LOCAL_VEC(IntVec, target);
  vec_resize(&target, type_rank(to) - 1);
  FOR_POSITIONS(position, type_shape(from), type_rank(from) - 1) {
    Value *row = make_row_at(rewriter, source_of(op), position.span);
    for (int64_t taken = 0; taken < from_size; taken += size) {
      Value *slice = size == from_size ? row
                                       : build_value(rewriter, &vector_scalable_extract, .operands = VALUES(row),
                                                     .types = TYPES(vector_of(size, true, type_element(to))),
                                                     .attrs = ATTRS(attr_i64(rewriter->context, taken)));
      joined =
          size == to_size
              ? slice
              : build_value(rewriter, &vector_scalable_insert,
                            .operands = VALUES(slice, filled ? joined : make_row_at(rewriter, result, target.span)),
                            .attrs = ATTRS(attr_i64(rewriter->context, filled)));
      filled += size;
      if (filled < to_size) continue;
      result = make_insert(rewriter, joined, result, target.span);
      advance_position(&target, type_shape(to));
      filled = 0;
    }
  }
  return rewriter_replace_with_value(rewriter, op, result);
}

const PatternDef vector_shape_cast_patterns[] = {
    PATTERN(&vector_shape_cast, lower_fixed_shape_cast),
    PATTERN(&vector_shape_cast, lower_scalable_shape_cast),
    {0},
};

// transpose(x : 1xN) -> shape_cast(x), and likewise for Nx1
bool vector_transpose_to_shape_cast(Rewriter *rewriter, Op *op) {
  Type *type = result_type(op);
  return span_equal(INTS(1, 0), numbers_of(op)) && (dim_is_unit(type, 0) || dim_is_unit(type, 1)) &&
         vector_replace_with_unary(rewriter, op, &vector_shape_cast, source_of(op));
}

// Of a vector that has two dimensions larger than 1, and exchanges them.
bool vector_transpose_to_shuffle(Rewriter *rewriter, Op *op) {
  Type *from = source_type(op);
  LOCAL_VEC(IntVec, dims);
  FOR_EACH(dim, numbers_of(op))
    if (type_dim(from, (size_t)dim) > 1) vec_push(&dims, dim);
  if (type_is_scalable(from) || dims.size != 2 || dims.items[0] < dims.items[1]) return false;
  move_before_mask(rewriter, op);
  int64_t rows = type_dim(from, (size_t)dims.items[1]), columns = type_dim(from, (size_t)dims.items[0]);
  LOCAL_VEC(IntVec, mask);
  for (int64_t i = 0; i < rows * columns; i++) vec_push(&mask, i % rows * columns + i / rows);
  Value *flat =
      build_as(rewriter, &vector_shape_cast, vector_of(rows * columns, false, type_element(from)), source_of(op));
  return vector_replace_with_unary(rewriter, op, &vector_shape_cast, make_shuffle(rewriter, flat, flat, mask.span));
}

bool vector_transpose_to_elements(Rewriter *rewriter, Op *op) {
  Ints permutation = numbers_of(op);
  while (permutation.size && permutation.items[permutation.size - 1] == (int64_t)permutation.size - 1)
    permutation.size--;
  FOR_EACH(dim, permutation)
    if (dim_is_scalable(source_type(op), dim_index)) return false;
  move_before_mask(rewriter, op);
  Value *result = make_poison(rewriter, result_type(op));
  LOCAL_VEC(IntVec, target);
  FOR_POSITIONS(position, type_shape(source_type(op)), permutation.size) {
    target.size = 0;
    FOR_EACH(dim, permutation) vec_push(&target, position.items[dim]);
    Value *part = build_or_fold(rewriter, &vector_extract, .operands = op_operands(op),
                                .attrs = ATTRS(attr_i64_array(rewriter->context, position.span)));
    result = build_or_fold(rewriter, &vector_insert, .operands = VALUES(part, result),
                           .attrs = ATTRS(attr_i64_array(rewriter->context, target.span)));
  }
  return rewriter_replace_with_value(rewriter, op, result);
}
