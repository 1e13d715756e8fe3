// Sizes, dimensions and casts of tensors and memrefs.
#include "dialect/common/shaped.h"

#include "dialect/common/check.h"
#include "dialect/common/type_ops.h"
#include "rewrite/build.h"

int64_t size_add(int64_t a, int64_t b) {
  int64_t sum;
  return a == DYNAMIC || b == DYNAMIC || __builtin_add_overflow(a, b, &sum) ? DYNAMIC : sum;
}

int64_t size_mul(int64_t a, int64_t b) {
  int64_t product;
  if (!a || !b) return 0;
  return a == DYNAMIC || b == DYNAMIC || __builtin_mul_overflow(a, b, &product) ? DYNAMIC : product;
}

int64_t size_product(Ints sizes) {
  int64_t product = 1;
  FOR_EACH(size, sizes) product = size_mul(product, size);
  return product;
}

bool sum_overflows(Ints terms) {
  __int128 sum = 0;
  FOR_EACH(term, terms) sum += term;
  return !count_dynamic(terms) && (sum > INT64_MAX || sum <= INT64_MIN);
}

size_t count_dynamic(Ints sizes) {
  size_t count = 0;
  FOR_EACH(size, sizes) count += size == DYNAMIC;
  return count;
}

Type *type_with_shape(Type *type, Ints shape) {
  if (type_is_tensor(type)) return type_tensor(shape, type_element(type), type_encoding(type));
  return type_memref(shape, type_element(type), type_layout(type), type_memory_space(type));
}

bool memref_has_identity_layout(Type *type) {
  Attr *layout = type_layout(type);
  return !layout || (layout->kind == ATTR_STRIDED && !attr_strided_offset(layout) && type_rank(type) == 1 &&
                     attr_strided_strides(layout).items[0] == 1);
}

int64_t mixed_number(ValueOrAttr entry) {
  int64_t number;
  return match_int64(mixed_constant(entry), &number) ? number : DYNAMIC;
}

void mixed_join(Context *context, Ints statics, Values dynamic, ValueOrAttrVec *list) {
  size_t next = 0;
  FOR_EACH(number, statics)
    vec_push(list,
             number == DYNAMIC ? (ValueOrAttr){.value = values_at(dynamic, next++)} : mixed_index(context, number));
}

void mixed_statics(const ValueOrAttrVec *list, IntVec *statics) {
  FOR_EACH(entry, *list) vec_push(statics, mixed_static(entry));
}

ValueOrAttr mixed_at(const Op *op, size_t slot, size_t group, size_t index) {
  Ints statics = attr_i64s(op_attr(op, slot));
  if (statics.items[index] != DYNAMIC) return mixed_index(op_context(op), statics.items[index]);
  return (ValueOrAttr){.value = values_at(op_group(op, group), count_dynamic(ints_slice(statics, 0, index)))};
}

bool mixed_all_are(const Op *op, size_t slot, size_t group, int64_t number) {
  FOR_EACH(entry, attr_i64s(op_attr(op, slot)))
    if (entry != DYNAMIC && entry != number) return false;
  FOR_VALUES(entry, op_group(op, group))
    if (mixed_number((ValueOrAttr){.value = entry}) != number) return false;
  return true;
}

bool any_is_constant(Values values) {
  FOR_VALUES(value, values)
    if (op_has(value_op(value), CONSTANT_LIKE)) return true;
  return false;
}

Type *type_with_constant_sizes(Type *type, Values sizes, ValueVec *rest) {
  if (!any_is_constant(sizes)) return NULL;
  LOCAL_VEC(IntVec, shape);
  size_t next = 0;
  FOR_EACH(size, type_shape(type)) {
    Value *value = size == DYNAMIC ? values_at(sizes, next++) : NULL;
    if (value) size = mixed_number((ValueOrAttr){.value = value});
    if (size < 0) vec_push(rest, value);
    vec_push(&shape, size < 0 ? DYNAMIC : size);
  }
  return count_dynamic(shape.span) < sizes.size ? type_with_shape(type, shape.span) : NULL;
}

bool check_index_count(Op *op, Type *type, size_t count) {
  return count == type_rank(type) ||
         op_error(op, "needs %zu indices into %T, but has %zu", type_rank(type), type, count);
}

bool check_dynamic_sizes(Op *op, Type *type, size_t count) {
  size_t wanted = count_dynamic(type_shape(type));
  return count == wanted || op_error(op, "needs %zu dynamic sizes for %T, but has %zu", wanted, type, count);
}

bool check_same_element(Op *op, Type *a, Type *b) {
  return type_element(a) == type_element(b) || op_error(op, "needs the same element type in %T and %T", a, b);
}

static const OpDef *dim_op(Value *shaped) { return shaped_ops(value_type(shaped))->dim; }

Value *shaped_build_dim(Rewriter *rewriter, Value *shaped, size_t dim) {
  Value *index = index_ops(rewriter->context)->build_constant(rewriter, (int64_t)dim);
  return build_from(rewriter, dim_op(shaped), shaped, index);
}

Value *shaped_build_or_fold_dim(Rewriter *rewriter, Value *shaped, size_t dim) {
  Value *index = index_ops(rewriter->context)->build_constant(rewriter, (int64_t)dim);
  return build_or_fold_from(rewriter, dim_op(shaped), shaped, index);
}

ValueOrAttr shaped_size(Rewriter *rewriter, Value *shaped, size_t dim) {
  int64_t size = type_dim(value_type(shaped), dim);
  if (size != DYNAMIC) return mixed_index(rewriter->context, size);
  return (ValueOrAttr){.value = shaped_build_or_fold_dim(rewriter, shaped, dim)};
}

void shaped_sizes(Rewriter *rewriter, Value *shaped, ValueOrAttrVec *sizes) {
  for (size_t i = 0; i < type_rank(value_type(shaped)); i++) vec_push(sizes, shaped_size(rewriter, shaped, i));
}

bool dim_position(const Op *op, size_t *dim) {
  *dim = (size_t)mixed_number((ValueOrAttr){.value = op_operand(op, DIM_INDEX)});
  return *dim < type_rank(op_operand_type(op, DIM_SOURCE));
}

bool replace_with_index(Rewriter *rewriter, Op *op, Value *size) {
  if (type_is_index(value_type(size))) return rewriter_replace_with_value(rewriter, op, size);
  return replace_with_new(rewriter, op, index_ops(rewriter->context)->cast, .operands = VALUES(size),
                          .types = TYPES(op_result_type(op, 0)));
}

bool verify_dim(Op *op) {
  Type *type = op_operand_type(op, DIM_SOURCE);
  return type_rank(type) || !type_has_rank(type) || op_error(op, "asks for a dimension of %T, which has none", type);
}

bool dim_is_speculatable(Op *op) {
  size_t dim;
  return dim_position(op, &dim);
}

static bool all_static(Values values) {
  FOR_VALUES(value, values)
    if (type_is_shaped(value_type(value)) && !type_has_static_shape(value_type(value))) return false;
  return true;
}

bool shapes_are_static(Op *op) { return all_static(op_operands(op)) && all_static(op_results(op)); }

bool cast_only_forgets(Op *op) {
  Type *from = op_operand_type(op, 0), *to = op_result_type(op, 0);
  return !type_has_rank(to) || type_refines(from, type_with_element(to, type_element(from)));
}

// rank(x) -> the rank of its type
FoldStatus fold_rank(Fold *fold) {
  Type *type = op_operand_type(fold->op, 0);
  return type_has_rank(type) ? fold_to_attr(fold, attr_index(type->context, (int64_t)type_rank(type))) : FOLD_FAILED;
}

static bool all_refine(Ints a, Ints b) {
  FOR_EACH(size, a)
    if (!size_refines(size, b.items[size_index])) return false;
  return true;
}

bool type_refines(Type *a, Type *b) {
  if (a->kind != b->kind || !type_has_rank(a) || type_rank(a) != type_rank(b) || type_element(a) != type_element(b) ||
      !all_refine(type_shape(a), type_shape(b)))
    return false;
  if (type_is_tensor(a)) return type_encoding(a) == type_encoding(b);
  LOCAL_LAYOUT(first, a);
  LOCAL_LAYOUT(second, b);
  return first.is_strided && second.is_strided && size_refines(first.offset, second.offset) &&
         all_refine(first.strides.span, second.strides.span);
}

// The `tensor.cast` or `memref.cast` that defines a value, or NULL.
static Op *defining_cast(Value *value) {
  Op *op = value_op(value);
  if (!op_has(op, CAST) || !type_is_shaped(value_type(value))) return NULL;
  const ShapedOps *ops = shaped_ops(value_type(value));
  return ops && op_is(op, ops->cast) ? op : NULL;
}

Value *cast_refined_source(Value *value) {
  Op *cast = defining_cast(value);
  if (!cast) return NULL;
  return type_refines(op_operand_type(cast, 0), value_type(value)) ? op_operand(cast, 0) : NULL;
}

Value *shaped_build_cast(Rewriter *rewriter, Value *value, Type *type) {
  if (value_type(value) == type) return value;
  return build_as(rewriter, shaped_ops(type)->cast, type, value);
}

bool replace_with_cast(Rewriter *rewriter, Op *op, Value *value) {
  return rewriter_replace_with_value(rewriter, op,
                                     shaped_build_cast(WITH_LOC(rewriter, op_loc(op)), value, op_result_type(op, 0)));
}

FoldStatus fold_tensor_casts(Fold *fold) {
  FoldStatus status = FOLD_FAILED;
  FOR_VALUES(operand, op_operands(fold->op)) {
    Value *source = type_is_tensor(value_type(operand)) ? cast_refined_source(operand) : NULL;
    if (!source || source == operand) continue;
    op_set_operand(fold->op, operand_index, source);
    status = FOLD_IN_PLACE;
  }
  return status;
}

FoldStatus fold_memref_casts_except(Fold *fold, Value *kept) {
  LOCAL_VEC(ValueVec, before);
  FOR_VALUES(operand, op_operands(fold->op)) {
    Op *cast = type_is_tensor(value_type(operand)) ? NULL : defining_cast(operand);
    if (!cast || operand == kept || operand == op_operand(cast, 0) || !type_has_rank(op_operand_type(cast, 0)))
      continue;
    if (!before.size) values_append(&before, op_operands(fold->op));
    op_set_operand(fold->op, operand_index, op_operand(cast, 0));
  }
  if (!before.size) return FOLD_FAILED;
  if (op_stays_valid(fold->op)) return FOLD_IN_PLACE;
  FOR_EACH(operand, before)
    if (op_operand(fold->op, operand_index) != operand) op_set_operand(fold->op, operand_index, operand);
  return FOLD_FAILED;
}

FoldStatus fold_memref_casts(Fold *fold) { return fold_memref_casts_except(fold, NULL); }

static void sizes_of_init(Rewriter *rewriter, Op *op, size_t result, ValueOrAttrVec *sizes) {
  const DestinationInterface *destination = op_model(op, DestinationInterface);
  shaped_sizes(rewriter, values_at(destination->inits(op), result), sizes);
}

static void sizes_from_last_operands(Rewriter *rewriter, Op *op, size_t result, ValueOrAttrVec *sizes) {
  Ints shape = type_shape(op_result_type(op, result));
  mixed_join(rewriter->context, shape, values_skip(op_operands(op), op->operand_count - count_dynamic(shape)), sizes);
}

const ReifyInterface reify_like_init = {sizes_of_init}, reify_from_last_operands = {sizes_from_last_operands};
