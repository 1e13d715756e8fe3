// Vectors from their elements, and back.
#include "dialect/vector/internal.h"
#include "rewrite/build.h"

static bool verify_elements(Op *op, Values elements, Type *vector) {
  if ((int64_t)elements.size != type_element_count(vector))
    return op_error(op, "has %u elements, which is not the number in %T", elements.size, vector);
  FOR_VALUES(element, elements)
    if (value_type(element) != type_element(vector))
      return op_error(op, "element #%zu has type %T, which does not fit %T", element_index, value_type(element),
                      vector);
  return true;
}

static bool verify_to_elements(Op *op) { return verify_elements(op, op_results(op), source_type(op)); }
static bool verify_from_elements(Op *op) { return verify_elements(op, op_operands(op), result_type(op)); }

static bool infer_to_elements(const OpState *state, TypeVec *types) {
  Type *vector = state->operands.size ? values_type(state->operands, 0) : NULL;
  if (!vector || !type_is_vector(vector)) return error_at(state->loc, "'vector.to_elements' needs a vector");
  int64_t count = type_element_count(vector);
  if (count < 0 || count > OP_VALUE_LIMIT) return error_at(state->loc, "%T has too many elements for one op", vector);
  while (count--) vec_push(types, type_element(vector));
  return true;
}

// to_elements(from_elements(a, b)) -> a, b; to_elements(splat(a)) -> a, a
static FoldStatus fold_to_elements(Fold *fold) {
  Op *def = value_op(source_of(fold->op));
  if (op_is(def, &vector_from_elements)) return fold_to_values(fold, op_operands(def));
  Value *scalar = vector_splat_source(source_of(fold->op));
  if (!scalar) return FOLD_FAILED;
  for (size_t i = 0; i < fold->op->result_count; i++) fold->results[i] = (ValueOrAttr){.value = scalar};
  return FOLD_REPLACED;
}

// to_elements(broadcast(x)) -> to_elements(x), repeated
static bool elements_of_broadcast(Rewriter *rewriter, Op *op) {
  Op *broadcast = source_op_if(op, &vector_broadcast);
  if (!broadcast || !type_is_vector(source_type(broadcast))) return false;
  Type *small = source_type(broadcast);
  Op *parts = build(rewriter, &vector_to_elements, .operands = op_operands(broadcast));
  LOCAL_VEC(ValueVec, elements);
  LOCAL_VEC(IntVec, position);
  for (int64_t i = 0; i < op->result_count; i++) {
    vector_delinearize(source_type(op), i, &position);
    int64_t index = 0;
    FOR_EACH(at, ints_skip(position.span, position.size - type_rank(small)))
      index = index * type_dim(small, at_index) + at % type_dim(small, at_index);
    vec_push(&elements, op_result(parts, (size_t)index));
  }
  return rewriter_replace(rewriter, op, values_of(elements));
}

const OpDef vector_to_elements = {
    .name = "vector.to_elements",
    .signature = "(source: Vector) -> (elements: Any...)",
    .format = "$source attr-dict `:` type($source)",
    .traits = PURE,
    .verify = verify_to_elements,
    .infer = infer_to_elements,
    .fold = fold_to_elements,
    .patterns = PATTERNS(elements_of_broadcast),
};

// from_elements(to_elements(x)) -> x; from_elements(constants) -> constant
static FoldStatus fold_from_elements(Fold *fold) {
  Op *op = fold->op, *parts = source_op_if(op, &vector_to_elements);
  if (parts && source_type(parts) == result_type(op) && values_equal(op_operands(op), op_results(parts)))
    return fold_to_value(fold, source_of(parts));
  LOCAL_VEC(AttrVec, numbers);
  for (size_t i = 0; i < op->operand_count; i++) {
    vec_push(&numbers, vector_as_element(fold->constants[i], type_element(result_type(op))));
    if (!vec_last(&numbers)) return FOLD_FAILED;
  }
  return fold_to_attr(fold, dense_from_attrs(result_type(op), numbers.span));
}

// from_elements(a, a) -> broadcast(a)
static bool elements_to_splat(Rewriter *rewriter, Op *op) {
  FOR_VALUES(element, op_operands(op))
    if (element != source_of(op)) return false;
  return vector_replace_with_unary(rewriter, op, &vector_broadcast, source_of(op));
}

// from_elements(x[i, 0], x[i, 1]) -> shape_cast(x[i])
static bool elements_to_shape_cast(Rewriter *rewriter, Op *op) {
  Op *first = source_op_if(op, &vector_extract);
  if (!first || !position_is_plain(first) || type_element_count(source_type(first)) < 0) return false;
  Type *whole = source_type(first);
  Ints position = numbers_of(first);
  int64_t start = vector_linearize(whole, position), count = 1;
  while (position.size && !position.items[position.size - 1] && !dim_is_scalable(whole, position.size - 1) &&
         count < op->operand_count)
    count *= type_dim(whole, --position.size);
  if (count != op->operand_count || count == 1) return false;
  FOR_VALUES(element, op_operands(op)) {
    Op *extract = value_op_if(element, &vector_extract);
    if (!extract || source_of(extract) != source_of(first) || !position_is_plain(extract) ||
        vector_linearize(whole, numbers_of(extract)) != start + (int64_t)element_index)
      return false;
  }
  Value *part = build_or_fold(rewriter, &vector_extract, .operands = VALUES(source_of(first)),
                              .attrs = ATTRS(attr_i64_array(rewriter->context, position)));
  return vector_replace_with_unary(rewriter, op, &vector_shape_cast, part);
}

// from_elements ::= operands attr-dict `:` type
static bool parse_from_elements(Parser *p, ParsedOp *op) {
  LOCAL_VEC(OperandNameVec, names);
  if (!parse_operands(p, &names) || !parse_attr_dict(p, op)) return false;
  Type *type = parse_colon_type(p);
  if (!type) return false;
  if (!type_is_vector(type)) return parse_error_at(p, op->position, "expected a vector type, found %T", type);
  vec_push(&op->types, type);
  return resolve_operands_as(p, names.span, type_element(type), &op->operands);
}

static void print_from_elements(Printer *p, Op *op) {
  print(p, " %R", op_operands(op));
  print_attr_dict(p, op, 0);
  print(p, " : %T", result_type(op));
}

const OpDef vector_from_elements = {
    .name = "vector.from_elements",
    .signature = "(elements: Any...) -> (dest: FixedVector)",
    .traits = PURE,
    .verify = verify_from_elements,
    .parse = parse_from_elements,
    .print = print_from_elements,
    .fold = fold_from_elements,
    .patterns = PATTERNS(elements_to_splat, elements_to_shape_cast),
};
