// Extraction of an element or of a smaller vector.
#include "dialect/vector/internal.h"
#include "rewrite/build.h"

Value *vector_build_extract(Rewriter *rewriter, Value *source, Ints position) {
  return build_value(rewriter, &vector_extract, .operands = VALUES(source),
                     .attrs = ATTRS(attr_i64_array(rewriter->context, position)));
}

static bool infer_extract(const OpState *state, TypeVec *types) {
  Attr *position = state->attrs.items[VECTOR_NUMBERS];
  if (!state->operands.size || !type_is_vector(values_type(state->operands, 0)) || !attr_is_int_array(position, 64))
    return error_at(state->loc, "'vector.extract' needs a vector and a position");
  vec_push(types, vector_part_type(values_type(state->operands, 0), attr_array_size(position)));
  return true;
}

static bool verify_extract(Op *op) {
  return vector_verify_position(op, source_type(op), VECTOR_EXTRACT_DYNAMIC_POSITION, result_type(op));
}

static Attr *extract_constant(Op *op, Attr *dense) {
  Type *type = result_type(op);
  if (!attr_is(dense, ATTR_DENSE)) return NULL;
  if (attr_is_splat(dense)) return type_is_vector(type) ? dense_reshape(dense, type) : elements_at(dense, 0);
  if (type_is_scalable(source_type(op)) || !position_is_plain(op)) return NULL;
  int64_t start = vector_linearize(source_type(op), numbers_of(op));
  if (!type_is_vector(type)) return elements_at(dense, (size_t)start);
  LOCAL_VEC(IntVec, indices);
  for (int64_t i = 0, count = type_element_count(type); i < count; i++) vec_push(&indices, start + i);
  return vector_pick_elements(dense, indices.span, type);
}

// x[] -> x; poison[...] and x[poison] -> poison; constant[...] -> constant
static FoldStatus fold_extract(Fold *fold) {
  Op *op = fold->op;
  Attr *source = fold->constants[VECTOR_SOURCE];
  if (source_type(op) == result_type(op) && !numbers_of(op).size) return fold_to_value(fold, source_of(op));
  if (attr_is_poison(source)) return fold_to_attr(fold, source);
  bool was_poison = ints_contain(numbers_of(op), VECTOR_POISON_INDEX);
  bool changed = vector_fold_position(fold, source_type(op), VECTOR_EXTRACT_DYNAMIC_POSITION);
  if (was_poison) return fold_to_attr(fold, attr_poison(op_context(op)));
  FoldStatus status = fold_to_attr(fold, extract_constant(op, source));
  if (!status) status = vector_fold_extract_through(fold);
  return status || !changed ? status : FOLD_IN_PLACE;
}

// broadcast(x)[...] -> broadcast(x)
static bool extract_of_broadcast(Rewriter *rewriter, Op *op) {
  Value *input = vector_broadcast_source(source_of(op));
  return input && type_is_vector(result_type(op)) && vector_is_broadcastable(value_type(input), result_type(op)) &&
         (rank_of(value_type(input)) + numbers_of(op).size <= type_rank(source_type(op)) ||
          vector_fixed_count(value_type(input)) == 1) &&
         vector_replace_with_unary(rewriter, op, &vector_broadcast, input);
}

// create_mask(a, b)[i] -> create_mask(b) where i < a, and false where i >= a
static bool extract_of_mask(Rewriter *rewriter, Op *op) {
  Op *mask = source_op_if(op, &vector_create_mask);
  Ints position = numbers_of(op);
  Type *type = result_type(op);
  if (!mask || !type_is_vector(type) || position.size == type_rank(source_type(op))) return false;
  bool is_false = vector_mask_contents(source_of(op)) == MASK_ALL_FALSE, is_inside = true;
  FOR_EACH(index, position) {
    int64_t bound;
    if (!match_int64(value_constant(op_operand(mask, index_index)), &bound))
      is_inside = false;
    else if (index != DYNAMIC)
      is_false |= index >= bound;
    else
      is_inside &= bound >= type_dim(source_type(op), index_index) && !dim_is_scalable(source_type(op), index_index);
  }
  Attr *zeros = is_false ? constant_of(type, 0) : NULL;
  if (zeros) return rewriter_replace_with_value(rewriter, op, arith_build_constant(rewriter, zeros));
  return is_inside && !is_false &&
         replace_with_new(rewriter, op, &vector_create_mask, .operands = values_skip(op_operands(mask), position.size),
                          .types = TYPES(type));
}

// shape_cast(x)[0, ...] -> shape_cast(x), where that is all of x
static bool extract_of_shape_cast(Rewriter *rewriter, Op *op) {
  Op *cast = source_op_if(op, &vector_shape_cast);
  return cast && type_is_vector(result_type(op)) && vector_counts_equal(source_type(cast), result_type(op)) &&
         vector_replace_with_unary(rewriter, op, &vector_shape_cast, source_of(cast));
}

// from_elements(a, b, c, d)[1] -> from_elements(c, d)
static bool extract_of_elements(Rewriter *rewriter, Op *op) {
  Op *elements = source_op_if(op, &vector_from_elements);
  Type *type = result_type(op);
  if (!elements || !type_is_vector(type) || !position_is_plain(op)) return false;
  Values part = values_slice(op_operands(elements), (size_t)vector_linearize(source_type(op), numbers_of(op)),
                             (size_t)type_element_count(type));
  return replace_with_new(rewriter, op, &vector_from_elements, .operands = part, .types = TYPES(type));
}

const OpDef vector_extract = {
    .name = "vector.extract",
    .signature = "(source: Vector, dynamic_position: index...) -> (result: Any) {static_position: I64Array}",
    .format = "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` type($result) "
              "`from` type($source)",
    .traits = PURE,
    .verify = verify_extract,
    .infer = infer_extract,
    .fold = fold_extract,
    .patterns = PATTERNS(extract_of_broadcast, extract_of_mask, extract_of_shape_cast, extract_of_elements),
};

static bool verify_scalable_part(Op *op, Type *part) {
  int64_t position = attr_int_value(op_attr(op, VECTOR_NUMBERS));
  if (!vector_verify_same_element(op)) return false;
  if (position % type_dim(part, 0) == 0) return true;
  return op_error(op, "has the position %ld, which is no multiple of the length of %T", position, part);
}

static bool verify_scalable_extract(Op *op) { return verify_scalable_part(op, result_type(op)); }
static bool verify_scalable_insert(Op *op) { return verify_scalable_part(op, source_type(op)); }

const OpDef vector_scalable_extract = {
    .name = "vector.scalable.extract",
    .signature = "(source: ScalableVector1D) -> (result: Vector1D) {pos: I64}",
    .format = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
    .traits = PURE,
    .verify = verify_scalable_extract,
};

const OpDef vector_scalable_insert = {
    .name = "vector.scalable.insert",
    .signature = "(valueToStore: Vector1D, dest: T) -> (result: T) {pos: I64} where T: ScalableVector1D",
    .format = "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)",
    .traits = PURE,
    .verify = verify_scalable_insert,
};
