// Rewrites contractions and outer products as products and reductions of rows.
#include "dialect/vector/transforms/make.h"
#include "rewrite/build.h"

enum { OPERANDS = VECTOR_ACC + 1, NONE = -1 };

static AffineMap *map_of(const Op *op, size_t operand) {
  return attr_map_value(attr_items(op_attr(op, VECTOR_CONTRACT_INDEXING_MAPS)).items[operand]);
}
static Attrs iterators(const Op *op) { return attr_items(op_attr(op, VECTOR_CONTRACT_ITERATOR_TYPES)); }
static bool is_reduced(const Op *op, int64_t iterator) {
  return attr_enum_value(iterators(op).items[iterator]) == VECTOR_REDUCTION;
}
static CombiningKind kind_of(const Op *op) { return attr_enum_value(op_attr(op, VECTOR_CONTRACT_KIND)); }
static Type *element_of(const Op *op) { return type_element_or_self(result_type(op)); }

// The iterator of a dimension of an operand, and the reverse, which may be NONE.
static int64_t iterator_at(const Op *op, size_t operand, size_t dim) {
  return affine_position(affine_map_results(map_of(op, operand)).items[dim]);
}
static int64_t dim_of(const Op *op, size_t operand, int64_t iterator) {
  FOR_EACH(result, affine_map_results(map_of(op, operand)))
    if (affine_position(result) == iterator) return (int64_t)result_index;
  return NONE;
}

static bool has_one_element_type(const Op *op) {
  return type_element(op_operand_type(op, VECTOR_LHS)) == element_of(op) &&
         type_element(op_operand_type(op, VECTOR_RHS)) == element_of(op);
}

static Value *make_product(Rewriter *rewriter, Value *a, Value *b) {
  return build_from(rewriter, type_is_float(type_element_or_self(value_type(a))) ? &arith_mulf : &arith_muli, a, b);
}

static Value *make_sum(Rewriter *rewriter, Value *a, Value *b) {
  return build_from(rewriter, type_is_float(type_element_or_self(value_type(a))) ? &arith_addf : &arith_addi, a, b);
}

// (a * b) kind acc; `acc` and `mask` may be NULL
static Value *make_accumulation(Rewriter *rewriter, CombiningKind kind, Value *a, Value *b, Value *acc, Value *mask) {
  if (!acc) return make_product(rewriter, a, b);
  if (kind != COMBINE_ADD || !type_is_vector(value_type(acc)) || !type_is_float(type_element(value_type(acc))))
    return make_combination(rewriter, kind, make_product(rewriter, a, b), acc, mask);
  Value *fused = build_from(rewriter, &vector_fma, a, b, acc);
  return mask ? build_from(rewriter, &arith_select, mask, fused, acc) : fused;
}

bool vector_unroll_outer_product(Rewriter *rewriter, Op *op) {
  Type *type = result_type(op);
  if ((type_rank(type) > 1 && !has_rows(type)) || type_signedness(type_element(type)) != SIGNLESS) return false;
  move_before_mask(rewriter, op);
  CombiningKind kind = attr_enum_value(op_attr(op, VECTOR_KIND));
  Value *lhs = op_operand(op, VECTOR_LHS), *rhs = op_operand(op, VECTOR_RHS), *acc = op_group_value(op, VECTOR_ACC),
        *mask = mask_around(op);
  if (type_rank(type) == 1)
    return replace_masked(
        rewriter, op,
        VALUES(make_accumulation(rewriter, kind, lhs, build_as(rewriter, &vector_broadcast, type, rhs), acc, mask)));
  Value *result = make_zero(rewriter, type);
  for (int64_t row = 0; row < type_dim(type, 0); row++) {
    Value *factor = build_as(rewriter, &vector_broadcast, value_type(rhs), make_row(rewriter, lhs, row)),
          *start = make_row(rewriter, acc, row);
    result = make_insert(rewriter, make_accumulation(rewriter, kind, factor, rhs, start, make_row(rewriter, mask, row)),
                         result, INTS(row));
  }
  return replace_masked(rewriter, op, VALUES(result));
}

// A product of a matrix with a matrix or a vector. Unless it is scalable, one of two matrices has the iterators in the
// usual order: that of the left factor, that of the right one, and the one that is reduced.
typedef struct Product {
  size_t rows, columns; // the operands that have the first dimension of the result, and the second if there is one
  int64_t depth;        // the iterator that is reduced
} Product;

static bool match_product(const Op *op, Product *product) {
  size_t rank = rank_of(result_type(op));
  if (rank < 1 || rank > 2 || iterators(op).size != rank + 1) return false;
  for (product->depth = 0; dim_of(op, VECTOR_ACC, product->depth) != NONE;) product->depth++;
  if (rank == 2 && (product->depth != 2 || dim_of(op, VECTOR_LHS, 0) == NONE) && !type_is_scalable(result_type(op)))
    return false;
  product->rows = dim_of(op, VECTOR_LHS, iterator_at(op, VECTOR_ACC, 0)) == NONE ? VECTOR_RHS : VECTOR_LHS;
  product->columns = !product->rows;
  return type_rank(op_operand_type(op, product->rows)) == 2 &&
         type_rank(op_operand_type(op, product->columns)) == rank && dim_of(op, VECTOR_LHS, product->depth) != NONE &&
         dim_of(op, VECTOR_RHS, product->depth) != NONE &&
         (rank == 1 || dim_of(op, product->columns, iterator_at(op, VECTOR_ACC, 1)) != NONE);
}

// An operand of a product with the reduced dimension first, or else last.
static Value *make_oriented(Rewriter *rewriter, Op *op, size_t operand, int64_t depth, bool is_first) {
  Value *value = op_operand(op, operand);
  return type_rank(value_type(value)) == 1 || !dim_of(op, operand, depth) == is_first
             ? value
             : make_transpose(rewriter, value, INTS(1, 0));
}

static bool is_plain_sum(const Op *op) {
  return !masking_op(op) && kind_of(op) == COMBINE_ADD && has_one_element_type(op) &&
         !type_is_scalable(result_type(op));
}

// A scalable result cannot be filled element by element, and so comes from outer products.
bool vector_contract_to_dots(Rewriter *rewriter, Op *op) {
  if (type_is_scalable(result_type(op))) return vector_contract_to_outer_products(rewriter, op);
  Product product;
  if (!is_plain_sum(op) || !match_product(op, &product) || is_reduced(op, 0) ||
      product.depth + 1 != (int64_t)iterators(op).size)
    return false;
  move_before_mask(rewriter, op);
  Type *type = result_type(op);
  Value *rows = make_oriented(rewriter, op, product.rows, product.depth, false),
        *other = make_oriented(rewriter, op, product.columns, product.depth, false);
  Value *result = make_zero(rewriter, type), *row = NULL;
  LOCAL_VEC(ValueVec, columns);
  FOR_POSITIONS(position, type_shape(type), type_rank(type)) {
    int64_t column = position.size > 1 ? position.items[1] : 0;
    if (!column) row = make_row(rewriter, rows, position.items[0]);
    if (!position.items[0]) vec_push(&columns, position.size > 1 ? make_row(rewriter, other, column) : other);
    result = make_insert(
        rewriter, make_reduction(rewriter, COMBINE_ADD, make_product(rewriter, row, columns.items[column]), NULL),
        result, position.span);
  }
  return rewriter_replace_with_value(rewriter, op, make_sum(rewriter, result, op_operand(op, VECTOR_ACC)));
}

static bool can_widen(Type *from, Type *to) {
  return from == to || (type_is_int_or_float(from) && from->kind == to->kind && type_signedness(from) == SIGNLESS &&
                        type_width(from) < type_width(to));
}

static bool can_widen_operands(const Op *op) {
  return type_signedness(element_of(op)) == SIGNLESS &&
         can_widen(type_element(op_operand_type(op, VECTOR_LHS)), element_of(op)) &&
         can_widen(type_element(op_operand_type(op, VECTOR_RHS)), element_of(op));
}

static Value *make_widened(Rewriter *rewriter, Value *value, Type *element) {
  Type *type = type_with_element(value_type(value), element);
  return type == value_type(value)
             ? value
             : build_as(rewriter, type_is_float(element) ? &arith_extf : &arith_extsi, type, value);
}

bool vector_contract_to_outer_products(Rewriter *rewriter, Op *op) {
  Product product;
  if (!can_widen_operands(op) || !match_product(op, &product)) return false;
  Type *type = op_operand_type(op, VECTOR_LHS);
  size_t depth_dim = (size_t)dim_of(op, VECTOR_LHS, product.depth);
  if (dim_is_scalable(type, depth_dim)) return false;
  Type *whole = result_type(op);
  if (type_rank(whole) == 2 && dim_is_scalable(whole, 0) && !dim_is_scalable(whole, 1)) return false; // no such op
  move_before_mask(rewriter, op);
  Value *operands[] = {NULL, NULL}, *result = op_operand(op, VECTOR_ACC), *mask = mask_around(op);
  for (size_t i = 0; i < COUNT(operands); i++) operands[i] = make_oriented(rewriter, op, i, product.depth, true);
  LOCAL_VEC(IntVec, order);
  vec_push(&order, product.depth);
  for (size_t dim = 0; dim < type_rank(result_type(op)); dim++) vec_push(&order, iterator_at(op, VECTOR_ACC, dim));
  if (mask) mask = make_transpose(rewriter, mask, order.span);
  for (int64_t step = 0; step < type_dim(type, depth_dim); step++) {
    Value *a = make_row(rewriter, operands[product.rows], step),
          *b = make_row(rewriter, operands[product.columns], step);
    a = make_widened(rewriter, a, element_of(op));
    b = make_widened(rewriter, b, element_of(op));
    Value *lanes = make_row(rewriter, mask, step);
    result =
        make_masked(rewriter,
                    build_value(rewriter, &vector_outerproduct, .operands = VALUES(a, b, result),
                                .types = TYPES(result_type(op)), .attrs = ATTRS(op_attr(op, VECTOR_CONTRACT_KIND))),
                    lanes);
  }
  return replace_masked(rewriter, op, VALUES(result));
}

bool vector_contract_to_product(Rewriter *rewriter, Op *op, MultiplyFn multiply) {
  Product product;
  if (!is_plain_sum(op) || !match_product(op, &product) || product.depth != 2 || type_is_index(element_of(op)) ||
      type_is_scalable(op_operand_type(op, VECTOR_LHS)))
    return false;
  move_before_mask(rewriter, op);
  Value *lhs = make_oriented(rewriter, op, VECTOR_LHS, product.depth, false),
        *rhs = make_oriented(rewriter, op, VECTOR_RHS, product.depth, true);
  int64_t rows = type_dim(value_type(lhs), 0), depth = type_dim(value_type(lhs), 1),
          columns = type_dim(value_type(rhs), 1);
  lhs = build_as(rewriter, &vector_shape_cast, vector_of(rows * depth, false, element_of(op)), lhs);
  rhs = build_as(rewriter, &vector_shape_cast, vector_of(depth * columns, false, element_of(op)), rhs);
  Value *result = multiply(rewriter, lhs, rhs, INTS(rows, depth, columns));
  result = build_as(rewriter, &vector_shape_cast, type_vector(INTS(rows, columns), NULL, element_of(op)), result);
  if (product.rows == VECTOR_RHS) result = make_transpose(rewriter, result, INTS(1, 0));
  return rewriter_replace_with_value(rewriter, op, make_sum(rewriter, op_operand(op, VECTOR_ACC), result));
}

// Broadcasts an operand along the dimensions of the result that it lacks, and gives the order that puts its reduced
// dimensions first and the others as the result has them.
static Value *make_completed(Rewriter *rewriter, Op *op, size_t operand, IntVec *order) {
  Type *type = op_operand_type(op, operand);
  LOCAL_DIMS(dims);
  int64_t reduced = 0;
  for (size_t dim = 0; dim < type_rank(type); dim++) reduced += is_reduced(op, iterator_at(op, operand, dim));
  int64_t added = (int64_t)rank_of(result_type(op)) - ((int64_t)type_rank(type) - reduced);
  for (size_t dim = 0; dim < type_rank(type); dim++)
    if (is_reduced(op, iterator_at(op, operand, dim))) vec_push(order, added + (int64_t)dim);
  for (size_t dim = 0; dim < rank_of(result_type(op)); dim++) {
    int64_t own = dim_of(op, operand, iterator_at(op, VECTOR_ACC, dim));
    vec_push(order, own == NONE ? (int64_t)dims.sizes->size : added + own);
    if (own == NONE) dims_copy(dims, result_type(op), dim);
  }
  for (size_t dim = 0; dim < type_rank(type); dim++) dims_copy(dims, type, dim);
  return added ? build_as(rewriter, &vector_broadcast, dims_vector(dims, element_of(op)), op_operand(op, operand))
               : op_operand(op, operand);
}

// Of a contraction whose reduced dimensions all have size 1.
bool vector_contract_to_elementwise(Rewriter *rewriter, Op *op) {
  if (masking_op(op) || !has_one_element_type(op)) return false;
  for (size_t i = VECTOR_LHS; i <= VECTOR_RHS; i++)
    for (size_t dim = 0; dim < type_rank(op_operand_type(op, i)); dim++)
      if (dim_of(op, VECTOR_ACC, iterator_at(op, i, dim)) == NONE &&
          (!dim_is_unit(op_operand_type(op, i), dim) || !is_reduced(op, iterator_at(op, i, dim))))
        return false;
  move_before_mask(rewriter, op);
  LOCAL_VEC(IntVec, lhs_order);
  LOCAL_VEC(IntVec, rhs_order);
  Value *lhs = make_completed(rewriter, op, VECTOR_LHS, &lhs_order),
        *rhs = make_completed(rewriter, op, VECTOR_RHS, &rhs_order);
  lhs = make_transpose(rewriter, lhs, lhs_order.span);
  rhs = make_transpose(rewriter, rhs, rhs_order.span);
  LOCAL_VEC(IntVec, zeros);
  vec_resize(&zeros, MAX(lhs_order.size, rhs_order.size));
  lhs = vector_build_extract(rewriter, lhs, ints_slice(zeros.span, 0, lhs_order.size - rank_of(result_type(op))));
  rhs = vector_build_extract(rewriter, rhs, ints_slice(zeros.span, 0, rhs_order.size - rank_of(result_type(op))));
  return rewriter_replace_with_value(
      rewriter, op, make_accumulation(rewriter, kind_of(op), lhs, rhs, op_operand(op, VECTOR_ACC), NULL));
}

// The slice of a vector at one index of a dimension. With NONE, or without a vector, that stays as it is.
static Value *make_slice(Rewriter *rewriter, Value *vector, int64_t dim, int64_t index) {
  if (dim == NONE || !vector) return vector;
  if (!dim) return make_row(rewriter, vector, index);
  Type *type = value_type(vector);
  LOCAL_DIMS(dims);
  for (size_t i = 0; i < type_rank(type); i++)
    if (i != (size_t)dim) dims_copy(dims, type, i);
  Value *result = make_zero(rewriter, dims_vector(dims, type_element(type)));
  for (int64_t row = 0; row < type_dim(type, 0); row++)
    result =
        make_insert(rewriter, make_slice(rewriter, make_row(rewriter, vector, row), dim - 1, index), result, INTS(row));
  return result;
}

static Value *make_with_slice(Rewriter *rewriter, Value *vector, Value *slice, int64_t dim, int64_t index) {
  if (dim == NONE) return slice;
  if (!dim) return make_insert(rewriter, slice, vector, INTS(index));
  for (int64_t row = 0; row < type_dim(value_type(vector), 0); row++) {
    Value *old = make_row(rewriter, vector, row);
    vector = make_insert(rewriter, make_with_slice(rewriter, old, make_row(rewriter, slice, row), dim - 1, index),
                         vector, INTS(row));
  }
  return vector;
}

// The maps and the iterators of the contraction, without one iterator.
static void drop_iterator(const Op *op, int64_t iterator, Attr **slots) {
  Context *context = op_context(op);
  Attr *maps[OPERANDS];
  for (size_t i = 0; i < OPERANDS; i++) {
    LOCAL_VEC(IntVec, dims);
    FOR_EACH(result, affine_map_results(map_of(op, i)))
      if (affine_position(result) != iterator)
        vec_push(&dims, affine_position(result) - (affine_position(result) > iterator));
    maps[i] = attr_affine_map(affine_map_of_dims(context, (unsigned)iterators(op).size - 1, dims.span));
  }
  LOCAL_VEC(AttrVec, kept);
  vec_append(&kept, iterators(op));
  vec_erase(&kept, (size_t)iterator);
  slots[VECTOR_CONTRACT_INDEXING_MAPS] = attr_array(context, (Attrs){maps, OPERANDS});
  slots[VECTOR_CONTRACT_ITERATOR_TYPES] = attr_array(context, kept.span);
  slots[VECTOR_CONTRACT_KIND] = op_attr(op, VECTOR_CONTRACT_KIND);
}

// Whether all dimensions up to one, which may be NONE, are fixed. Slicing recurses through them.
static bool is_fixed_through(Value *vector, int64_t last) {
  enum { RANK_LIMIT = 64 };
  for (int64_t dim = 0; vector && dim <= last; dim++)
    if (dim == RANK_LIMIT || dim_is_scalable(value_type(vector), (size_t)dim)) return false;
  return true;
}

static Value *unroll_iterator(Rewriter *rewriter, Op *op, int64_t iterator) {
  int64_t dims[OPERANDS], size = 0;
  for (size_t i = 0; i < OPERANDS; i++) {
    dims[i] = dim_of(op, i, iterator);
    if (!is_fixed_through(op_operand(op, i), dims[i])) return NULL;
    if (dims[i] != NONE) size = type_dim(op_operand_type(op, i), (size_t)dims[i]);
  }
  if (!is_fixed_through(mask_around(op), iterator)) return NULL;
  Attr *slots[VECTOR_CONTRACT_KIND + 1];
  drop_iterator(op, iterator, slots);
  Value *acc = op_operand(op, VECTOR_ACC),
        *result = dims[VECTOR_ACC] == NONE ? acc : make_zero(rewriter, result_type(op));
  for (int64_t index = 0; index < size; index++) {
    Value *parts[OPERANDS];
    for (size_t i = 0; i < OPERANDS; i++)
      parts[i] = i == VECTOR_ACC && dims[i] == NONE ? result : make_slice(rewriter, op_operand(op, i), dims[i], index);
    Value *mask = make_slice(rewriter, mask_around(op), iterator, index);
    Value *part = build_value(rewriter, &vector_contract, .operands = values_array(parts, OPERANDS),
                              .types = TYPES(value_type(parts[VECTOR_ACC])), .attrs = (Attrs){slots, COUNT(slots)});
    result = make_with_slice(rewriter, result, make_masked(rewriter, part, mask), dims[VECTOR_ACC], index);
  }
  return result;
}

// One that all three operands have, else one that only one of the factors has, else any.
static int64_t choose_iterator(const Op *op) {
  for (int64_t i = 0; i < (int64_t)iterators(op).size; i++)
    if (!is_reduced(op, i) && dim_of(op, VECTOR_LHS, i) != NONE && dim_of(op, VECTOR_RHS, i) != NONE) return i;
  for (size_t operand = VECTOR_LHS; operand <= VECTOR_RHS; operand++)
    for (size_t dim = 0; dim < type_rank(op_operand_type(op, operand)); dim++)
      if (dim_of(op, !operand, iterator_at(op, operand, dim)) == NONE) return iterator_at(op, operand, dim);
  return 0;
}

// Into a vector of rank 0 -> into a scalar
static bool unwrap_accumulator(Rewriter *rewriter, Op *op) {
  Value *acc = vector_build_extract(rewriter, op_operand(op, VECTOR_ACC), (Ints){0});
  Value *total = build_value(rewriter, &vector_contract,
                             .operands = VALUES(op_operand(op, VECTOR_LHS), op_operand(op, VECTOR_RHS), acc),
                             .types = TYPES(element_of(op)), .attrs = op_slots(op));
  return replace_masked(
      rewriter, op,
      VALUES(build_as(rewriter, &vector_broadcast, result_type(op), make_masked(rewriter, total, mask_around(op)))));
}

bool vector_unroll_contract(Rewriter *rewriter, Op *op) {
  if (!can_widen_operands(op)) return false;
  move_before_mask(rewriter, op);
  if (!has_one_element_type(op)) {
    for (size_t i = VECTOR_LHS; i <= VECTOR_RHS; i++)
      op_set_operand(op, i, make_widened(rewriter, op_operand(op, i), element_of(op)));
    return rewriter_modified(rewriter, op);
  }
  if (type_is_vector(result_type(op)) && !type_rank(result_type(op))) return unwrap_accumulator(rewriter, op);

  if (iterators(op).size > 1) {
    Value *result = unroll_iterator(rewriter, op, choose_iterator(op));
    return result && replace_masked(rewriter, op, VALUES(result));
  }
  Value *products = make_product(rewriter, op_operand(op, VECTOR_LHS), op_operand(op, VECTOR_RHS));
  return replace_masked(
      rewriter, op,
      VALUES(make_masked(rewriter, make_reduction(rewriter, kind_of(op), products, op_operand(op, VECTOR_ACC)),
                         mask_around(op))));
}
