// Transposition.
#include "dialect/vector/internal.h"
#include "rewrite/build.h"

static bool verify_transpose(Op *op) {
  Type *from = source_type(op), *to = result_type(op);
  Ints permutation = numbers_of(op);
  if (type_rank(to) != type_rank(from)) return op_error(op, "cannot change the rank of %T", from);
  if (permutation.size != type_rank(from)) return op_error(op, "needs a permutation of the dimensions of %T", from);
  LOCAL_VEC(BoolVec, seen);
  vec_resize(&seen, permutation.size);
  FOR_EACH(dim, permutation) {
    if ((uint64_t)dim >= permutation.size) return op_error(op, "names dimension %ld, which %T lacks", dim, from);
    if (seen.items[dim]) return op_error(op, "names dimension %ld twice", dim);
    seen.items[dim] = true;
    if (!dims_equal(from, (size_t)dim, to, dim_index))
      return op_error(op, "moves dimension %ld of %T to dimension %zu of %T, which differs", dim, from, dim_index, to);
  }
  return vector_verify_same_element(op);
}

bool vector_transpose_keeps_order(Op *transpose) {
  int64_t last = 0;
  FOR_EACH(dim, numbers_of(transpose)) {
    if (dim_is_unit(source_type(transpose), (size_t)dim)) continue;
    if (dim < last) return false;
    last = dim;
  }
  return true;
}

// transpose(splat) -> splat; transpose(x) -> x, where neither the type nor the order changes
static FoldStatus fold_transpose(Fold *fold) {
  Op *op = fold->op;
  Attr *constant = fold->constants[VECTOR_SOURCE];
  if (attr_is_splat(constant)) return fold_to_attr(fold, dense_reshape(constant, result_type(op)));
  if (attr_is_poison(constant)) return fold_to_attr(fold, constant);
  bool is_identity = source_type(op) == result_type(op) && vector_transpose_keeps_order(op);
  return is_identity ? fold_to_value(fold, source_of(op)) : FOLD_FAILED;
}

// transpose(mask(a, b)) -> mask(b, a); transpose(transpose(x)) -> transpose(x)
static bool permute_definition(Rewriter *rewriter, Op *op) {
  Op *def = value_op(source_of(op));
  if (!numbers_of(op).size) return false;
  LOCAL_VEC(ValueVec, operands);
  LOCAL_VEC(IntVec, numbers);
  if (op_is(def, &vector_create_mask)) {
    FOR_EACH(dim, numbers_of(op)) vec_push(&operands, op_operand(def, (size_t)dim));
    return replace_with_new(rewriter, op, &vector_create_mask, .operands = values_of(operands),
                            .types = TYPES(result_type(op)));
  }
  if (!op_is(def, &vector_constant_mask) && !op_is(def, &vector_transpose)) return false;
  FOR_EACH(dim, numbers_of(op)) vec_push(&numbers, numbers_of(def).items[dim]);
  return replace_with_new(rewriter, op, op_def(def), .operands = op_operands(def), .types = TYPES(result_type(op)),
                          .attrs = ATTRS(attr_i64_array(rewriter->context, numbers.span)));
}

bool vector_merge_transposes(Rewriter *rewriter, Op *op) {
  return source_op_if(op, &vector_transpose) && permute_definition(rewriter, op);
}

// transpose(shape_cast(x)) -> shape_cast(x), where the order stays
static bool transpose_of_shape_cast(Rewriter *rewriter, Op *op) {
  Op *cast = source_op_if(op, &vector_shape_cast);
  return cast && vector_transpose_keeps_order(op) &&
         vector_replace_with_unary(rewriter, op, &vector_shape_cast, source_of(cast));
}

// transpose(from_elements(a, b, c, d)) -> from_elements(a, c, b, d)
static bool transpose_of_elements(Rewriter *rewriter, Op *op) {
  Op *elements = source_op_if(op, &vector_from_elements);
  if (!elements) return false;
  LOCAL_VEC(ValueVec, moved);
  LOCAL_VEC(IntVec, position);
  for (int64_t i = 0; i < elements->operand_count; i++) {
    vector_delinearize(result_type(op), i, &position);
    int64_t index = 0;
    FOR_EACH(dim, numbers_of(op))
      index += position.items[dim_index] * vector_inner_count(source_type(op), (size_t)dim + 1);
    vec_push(&moved, op_operand(elements, (size_t)index));
  }
  return replace_with_new(rewriter, op, &vector_from_elements, .operands = values_of(moved),
                          .types = TYPES(result_type(op)));
}

// transpose(broadcast(x)) -> broadcast(x), where only neighbouring dimensions that repeat x change places
static bool transpose_of_broadcast(Rewriter *rewriter, Op *op) {
  Op *broadcast = source_op_if(op, &vector_broadcast);
  if (!broadcast) return false;
  Type *input = source_type(broadcast);
  size_t lead = numbers_of(op).size - rank_of(input);
  int64_t highest = -1;
  FOR_EACH(dim, numbers_of(op)) {
    bool varies = dim_index >= lead && !dim_is_unit(input, dim_index - lead);
    if (varies && (dim != (int64_t)dim_index || highest > dim)) return false;
    highest = MAX(highest, dim);
  }
  return vector_replace_with_unary(rewriter, op, &vector_broadcast, source_of(broadcast));
}

const OpDef vector_transpose = {
    .name = "vector.transpose",
    .signature = "(vector: Vector) -> (result: Vector) {permutation: I64Array}",
    .format = "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)",
    .traits = PURE,
    .verify = verify_transpose,
    .fold = fold_transpose,
    .patterns = PATTERNS(permute_definition, transpose_of_shape_cast, transpose_of_elements, transpose_of_broadcast),
};
