// Shuffling, interleaving and its inverse.
#include "dialect/vector/internal.h"
#include "rewrite/build.h"

// A vector of rank 0 has one row.
static int64_t row_count(Type *vector) { return type_rank(vector) ? type_dim(vector, 0) : 1; }

static Type *shuffled_type(Type *input, size_t rows) {
  return type_rank(input) ? vector_with_size(input, 0, (int64_t)rows)
                          : type_vector(INTS((int64_t)rows), NULL, type_element(input));
}

static bool infer_shuffle(const OpState *state, TypeVec *types) {
  Attr *mask = state->attrs.items[VECTOR_NUMBERS];
  if (!state->operands.size || !type_is_vector(values_type(state->operands, 0)))
    return error_at(state->loc, "'vector.shuffle' needs vectors");
  if (!attr_is_int_array(mask, 64) || !attr_array_size(mask))
    return error_at(state->loc, "'vector.shuffle' needs a mask with at least one index");
  vec_push(types, shuffled_type(values_type(state->operands, 0), attr_array_size(mask)));
  return true;
}

static bool verify_shuffle(Op *op) {
  Type *lhs = source_type(op), *rhs = op_operand_type(op, VECTOR_RHS);
  size_t rank = type_rank(lhs);
  if (rank != type_rank(rhs) || type_element(lhs) != type_element(rhs) ||
      !vector_trailing_dims_equal(lhs, rhs, rank ? rank - 1 : 0))
    return op_error(op, "takes vectors that differ at most in their first size, not %T and %T", lhs, rhs);
  if (!numbers_of(op).size) return op_error(op, "needs a mask with at least one index");
  FOR_EACH(index, numbers_of(op))
    if (index < VECTOR_POISON_INDEX || index - row_count(lhs) >= row_count(rhs))
      return op_error(op, "has the index %ld outside its operands", index);
  return vector_verify_result(op, shuffled_type(lhs, numbers_of(op).size));
}

static bool counts_from(Ints mask, int64_t start, int64_t size) {
  FOR_EACH(index, mask)
    if (index - (int64_t)index_index != start) return false;
  return (int64_t)mask.size == size;
}

// Poison may be any value: it becomes the first element of the first operand that has some.
static Attr *shuffle_constants(Op *op, Attr *lhs, Attr *rhs) {
  if (attr_is_poison(lhs) && attr_is_poison(rhs)) return lhs;
  if (type_rank(source_type(op)) != 1 || !(attr_is(lhs, ATTR_DENSE) || attr_is_poison(lhs)) ||
      !(attr_is(rhs, ATTR_DENSE) || attr_is_poison(rhs)))
    return NULL;
  int64_t size = row_count(source_type(op));
  Attr *filler = elements_at(attr_is_poison(lhs) ? rhs : lhs, 0);
  LOCAL_VEC(AttrVec, elements);
  FOR_EACH(index, numbers_of(op)) {
    Attr *from = index < size ? lhs : rhs;
    bool is_poison = index == VECTOR_POISON_INDEX || attr_is_poison(from);
    vec_push(&elements, is_poison ? filler : elements_at(from, (size_t)(index < size ? index : index - size)));
  }
  return dense_from_attrs(result_type(op), elements.span);
}

// A shuffle that gives one operand as it is -> that operand; shuffle(constant, constant) -> constant
static FoldStatus fold_shuffle(Fold *fold) {
  Op *op = fold->op;
  if (!type_rank(source_type(op))) return FOLD_FAILED;
  int64_t size = row_count(source_type(op));
  if (counts_from(numbers_of(op), 0, size)) return fold_to_value(fold, op_operand(op, VECTOR_LHS));
  if (counts_from(numbers_of(op), size, row_count(op_operand_type(op, VECTOR_RHS))))
    return fold_to_value(fold, op_operand(op, VECTOR_RHS));
  return fold_to_attr(fold, shuffle_constants(op, fold->constants[VECTOR_LHS], fold->constants[VECTOR_RHS]));
}

// shuffle(splat(a), splat(a)) -> splat(a)
static bool shuffle_of_splats(Rewriter *rewriter, Op *op) {
  Value *scalar = vector_splat_source(op_operand(op, VECTOR_LHS));
  return scalar && scalar == vector_splat_source(op_operand(op, VECTOR_RHS)) &&
         vector_replace_with_unary(rewriter, op, &vector_broadcast, scalar);
}

// shuffle(a, b, [0, n, 1, n + 1, ...]) -> interleave(a, b)
static bool shuffle_to_interleave(Rewriter *rewriter, Op *op) {
  Type *type = source_type(op);
  Ints mask = numbers_of(op);
  if (type_rank(result_type(op)) != 1 || type != op_operand_type(op, VECTOR_RHS) ||
      mask.size != 2 * (size_t)row_count(type))
    return false;
  FOR_EACH(index, mask)
    if (index != (int64_t)(index_index / 2 + index_index % 2 * (mask.size / 2))) return false;
  return replace_with_new(rewriter, op, &vector_interleave, .operands = op_operands(op));
}

// shuffle(a, b, [0]) -> broadcast(a), for rank 0
static bool shuffle_to_broadcast(Rewriter *rewriter, Op *op) {
  if (type_rank(source_type(op)) || numbers_of(op).size != 1) return false;
  Value *chosen = op_operand(op, numbers_of(op).items[0] ? VECTOR_RHS : VECTOR_LHS);
  return vector_replace_with_unary(rewriter, op, &vector_broadcast, chosen);
}

const OpDef vector_shuffle = {
    .name = "vector.shuffle",
    .signature = "(v1: FixedVector, v2: FixedVector) -> (vector: VectorND) {mask: I64Array}",
    .format = "operands $mask attr-dict `:` type(operands)",
    .traits = PURE,
    .verify = verify_shuffle,
    .infer = infer_shuffle,
    .fold = fold_shuffle,
    .patterns = PATTERNS(shuffle_of_splats, shuffle_to_interleave, shuffle_to_broadcast),
};

Type *vector_doubled_type(Type *type) {
  if (!type_is_vector(type)) return NULL;
  if (!type_rank(type)) return shuffled_type(type, 2);
  size_t last = type_rank(type) - 1;
  return type_dim(type, last) <= INT64_MAX / 2 ? vector_with_size(type, last, 2 * type_dim(type, last)) : NULL;
}

Type *vector_halved_type(Type *type) {
  if (!rank_of(type)) return NULL;
  size_t last = type_rank(type) - 1;
  return type_dim(type, last) % 2 ? NULL : vector_with_size(type, last, type_dim(type, last) / 2);
}

const OpDef vector_interleave = {
    .name = "vector.interleave",
    .signature = "(lhs: T, rhs: T) -> (result: Doubled<T>) where T: Vector",
    .format = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
    .traits = PURE,
};

const OpDef vector_deinterleave = {
    .name = "vector.deinterleave",
    .signature = "(source: T) -> (res1: Halved<T>, res2: Halved<T>) where T: VectorND",
    .format = "$source attr-dict `:` type($source) `->` type($res1)",
    .traits = PURE,
    .name_results = name_results_by_signature,
};
