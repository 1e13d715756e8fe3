// Broadcasts, and the casts of shapes and bits.
#include "dialect/vector/internal.h"
#include "rewrite/build.h"

bool vector_is_broadcastable(Type *from, Type *to) {
  if (!type_is_vector(from)) return from == type_element(to);
  if (type_rank(from) > type_rank(to)) return false;
  size_t lead = type_rank(to) - type_rank(from);
  for (size_t i = 0; i < type_rank(from); i++)
    if (!dim_is_unit(from, i) && !dims_equal(from, i, to, lead + i)) return false;
  return true;
}

Value *vector_splat_source(Value *value) {
  Op *broadcast = value_op_if(value, &vector_broadcast);
  return broadcast && !type_is_vector(source_type(broadcast)) ? source_of(broadcast) : NULL;
}

Value *vector_broadcast_source(Value *value) {
  Op *op = value_op(value);
  if (op_is(op, &vector_broadcast)) return source_of(op);
  if (!op_is(op, &vector_shape_cast)) return NULL;
  size_t rank = type_rank(source_type(op));
  return rank <= type_rank(result_type(op)) && vector_trailing_dims_equal(source_type(op), result_type(op), rank)
             ? source_of(op)
             : NULL;
}

static bool verify_broadcast(Op *op) {
  return vector_verify_same_element(op) && (vector_is_broadcastable(source_type(op), result_type(op)) ||
                                            op_error(op, "cannot stretch %T to %T", source_type(op), result_type(op)));
}

// broadcast(x) -> x, of the same type; broadcast(shape_cast(x)) -> broadcast(x), where the cast changes only leading
// ones; broadcast(constant) -> constant
static FoldStatus fold_broadcast(Fold *fold) {
  Op *op = fold->op, *cast = source_op_if(op, &vector_shape_cast);
  Type *type = result_type(op);
  if (source_type(op) == type) return fold_to_value(fold, source_of(op));
  if (cast && vector_is_broadcastable(source_type(cast), type) &&
      vector_trailing_dims_equal(source_type(cast), source_type(op),
                                 MIN(type_rank(source_type(cast)), type_rank(source_type(op)))))
    return fold_source_to(fold, source_of(cast));
  Attr *constant = fold->constants[VECTOR_SOURCE];
  if (attr_is_poison(constant)) return fold_to_attr(fold, constant);
  if (!constant || elements_type_problem(type)) return FOLD_FAILED;
  Attr *number = vector_as_element(constant, type_element(type));
  if (number) return fold_to_attr(fold, dense_splat(type, number));
  return attr_is_splat(constant) ? fold_to_attr(fold, dense_reshape(constant, type)) : FOLD_FAILED;
}

// broadcast(broadcast(x)) -> broadcast(x)
static bool merge_broadcasts(Rewriter *rewriter, Op *op) {
  Op *inner = source_op_if(op, &vector_broadcast);
  return inner && vector_replace_with_unary(rewriter, op, &vector_broadcast, source_of(inner));
}

const OpDef vector_broadcast = {
    .name = "vector.broadcast",
    .signature = "(source: Any) -> (vector: Vector)",
    .format = "$source attr-dict `:` type($source) `to` type($vector)",
    .traits = PURE,
    .verify = verify_broadcast,
    .fold = fold_broadcast,
    .patterns = PATTERNS(merge_broadcasts),
};

static bool verify_shape_cast(Op *op) {
  if (!vector_verify_same_element(op)) return false;
  return vector_counts_equal(source_type(op), result_type(op)) ||
         op_error(op, "needs equally many elements, and scalable dimensions, in %T and %T", source_type(op),
                  result_type(op));
}

// shape_cast(x) -> x, of the same type; shape_cast(f(x)) -> shape_cast(x), where f keeps the order of the elements;
// shape_cast(constant) -> constant
static FoldStatus fold_shape_cast(Fold *fold) {
  Op *op = fold->op, *def = value_op(source_of(op));
  if (source_type(op) == result_type(op)) return fold_to_value(fold, source_of(op));
  if (op_is(def, &vector_shape_cast) || (op_is(def, &vector_transpose) && vector_transpose_keeps_order(def)))
    return fold_source_to(fold, source_of(def));
  if (op_is(def, &vector_broadcast) && source_type(def) == result_type(op)) return fold_to_value(fold, source_of(def));
  Attr *constant = fold->constants[VECTOR_SOURCE];
  if (attr_is_dense(constant)) return fold_to_attr(fold, dense_reshape(constant, result_type(op)));
  return attr_is_poison(constant) ? fold_to_attr(fold, constant) : FOLD_FAILED;
}

// Whether `to` is `from` without its trailing ones, but for the first dimension.
static bool drops_trailing_ones(Type *from, Type *to) {
  size_t rank = type_rank(from);
  while (rank > 1 && dim_is_unit(from, rank - 1)) rank--;
  if (!rank || rank != type_rank(to)) return false;
  while (rank--)
    if (!dims_equal(from, rank, to, rank)) return false;
  return true;
}

// shape_cast(mask(a, 1)) -> mask(a), where the cast drops trailing ones
static bool shape_cast_of_mask(Rewriter *rewriter, Op *op) {
  Op *mask = value_op(source_of(op));
  Type *type = result_type(op);
  if (!op_is(mask, &vector_create_mask) && !op_is(mask, &vector_constant_mask)) return false;
  if (!drops_trailing_ones(source_type(op), type)) return false;
  size_t rank = type_rank(type);
  if (op_is(mask, &vector_constant_mask)) {
    LOCAL_VEC(IntVec, bounds);
    vec_append(&bounds, ints_slice(numbers_of(mask), 0, rank));
    return vector_replace_with_constant_mask(rewriter, op, &bounds);
  }
  FOR_VALUES(bound, values_skip(op_operands(mask), rank))
    if (!match_one(value_constant(bound))) return false;
  return replace_with_new(rewriter, op, &vector_create_mask, .operands = values_slice(op_operands(mask), 0, rank),
                          .types = TYPES(type));
}

// Whether broadcasts of `input` to two types of one size list its elements in the same order.
static bool broadcasts_agree(Type *input, Type *a, Type *b) {
  for (size_t back = 0; back < rank_of(input); back++) {
    if (!dim_is_unit(input, type_rank(input) - 1 - back) &&
        vector_inner_count(a, type_rank(a) - back) != vector_inner_count(b, type_rank(b) - back))
      return false;
  }
  return true;
}

// shape_cast(broadcast(x)) -> shape_cast(x), where nothing is repeated, or broadcast(x)
static bool shape_cast_of_broadcast(Rewriter *rewriter, Op *op) {
  Op *broadcast = source_op_if(op, &vector_broadcast);
  if (!broadcast) return false;
  Type *input = source_type(broadcast), *type = result_type(op);
  if (type_is_vector(input) && vector_counts_equal(input, type))
    return vector_replace_with_unary(rewriter, op, &vector_shape_cast, source_of(broadcast));
  return vector_is_broadcastable(input, type) && broadcasts_agree(input, source_type(op), type) &&
         vector_replace_with_unary(rewriter, op, &vector_broadcast, source_of(broadcast));
}

const OpDef vector_shape_cast = {
    .name = "vector.shape_cast",
    .signature = "(source: Vector) -> (result: Vector)",
    .format = "$source attr-dict `:` type($source) `to` type($result)",
    .traits = PURE,
    .verify = verify_shape_cast,
    .fold = fold_shape_cast,
    .patterns = PATTERNS(shape_cast_of_mask, shape_cast_of_broadcast),
};

uint128_t vector_row_bits(Type *type) {
  Type *element = type_element_or_self(type);
  unsigned width = type_is_number(element) ? type_width(element) : INDEX_WIDTH;
  return (uint128_t)width * (uint64_t)(rank_of(type) ? type_dim(type, type_rank(type) - 1) : 1);
}

static bool verify_bitcast(Op *op) {
  Type *from = source_type(op), *to = result_type(op);
  if (type_rank(from) != type_rank(to)) return op_error(op, "cannot change the rank of %T", from);
  for (size_t i = 0; i + 1 < type_rank(from); i++)
    if (type_dim(from, i) != type_dim(to, i)) return op_error(op, "can change only the last dimension of %T", from);
  return vector_row_bits(from) == vector_row_bits(to) ||
         op_error(op, "needs equally many bits in the last dimensions of %T and %T", from, to);
}

// A splat of integers as one of wider integers, or a splat of f16 as one of f32.
static Attr *widen_splat(Fold *fold, Attr *splat, Type *type) {
  Type *from = type_element(elements_type(splat)), *to = type_element(type);
  bool applies = type_is_integer(from)
                     ? type_is_integer(to) && type_width(from) && type_width(from) < type_width(to)
                     : from == type_float(type->context, FLOAT_F16) && to == type_float(type->context, FLOAT_F32);
  if (!applies || type_width(to) % type_width(from)) return NULL;
  Arena *arena = &fold->scratch;
  Wide bits = wide_resize(arena, dense_wide(arena, splat, 0), type_width(to), false);
  for (unsigned filled = type_width(from); filled < type_width(to); filled *= 2)
    bits = wide_or(arena, bits, wide_shift_left(arena, bits, filled));
  LOCAL_BUFFER(data);
  dense_append_wide(&data, bits);
  return dense_from_unpacked(type, data.data, 1);
}

// bitcast(x) -> x, of the same type; bitcast(bitcast(x)) -> bitcast(x); bitcast(splat) -> splat
static FoldStatus fold_bitcast(Fold *fold) {
  Op *op = fold->op, *inner = source_op_if(op, &vector_bitcast);
  if (source_type(op) == result_type(op)) return fold_to_value(fold, source_of(op));
  if (inner && source_type(inner) == result_type(op)) return fold_to_value(fold, source_of(inner));
  if (inner) return fold_source_to(fold, source_of(inner));
  Attr *constant = fold->constants[VECTOR_SOURCE];
  return attr_is_splat(constant) ? fold_to_attr(fold, widen_splat(fold, constant, result_type(op))) : FOLD_FAILED;
}

const OpDef vector_bitcast = {
    .name = "vector.bitcast",
    .signature = "(source: Vector) -> (result: Vector)",
    .format = "$source attr-dict `:` type($source) `to` type($result)",
    .traits = PURE,
    .verify = verify_bitcast,
    .fold = fold_bitcast,
};
