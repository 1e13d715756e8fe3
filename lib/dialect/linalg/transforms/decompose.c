// Rewrites the tensor and linalg ops that have no lowering of their own in terms of those that do.
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/linalg/transforms/transforms.h"
#include "dialect/math/math.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// Builds a `linalg.generic` and moves into its body, which the caller ends with finish_body.
static Op *open_generic(Rewriter *rewriter, const GenericParts *parts, const IteratorVec *iterators) {
  Op *generic = linalg_build_generic(rewriter, parts, iterators);
  rewriter->at = point_at_end(linalg_add_body(op_region(generic, 0), op_operands(generic), true));
  return generic;
}

// Returns the next value of the output: a result, or the buffer itself.
static Value *finish_body(Rewriter *rewriter, Op *generic, Value *element) {
  build(WITH_LOC(rewriter, op_loc(generic)), &linalg_yield, .operands = VALUES(element));
  rewriter->at = point_after(generic);
  return generic->result_count ? op_result(generic, 0) : op_operand(generic, generic->operand_count - 1);
}

// The same for one that computes each element of `output` from its position, which is appended.
static Op *open_generator(Rewriter *rewriter, Value *output, ValueVec *position) {
  size_t rank = type_rank(value_type(output));
  LOCAL_GENERIC_PARTS(parts);
  generic_add_output(&parts, output, affine_map_identity(rewriter->context, rank));
  Op *generic = open_generic(rewriter, &parts, NULL);
  while (position->size < rank) vec_push(position, linalg_build_index(rewriter, position->size));
  return generic;
}

// pack and unpack

static size_t outer_dim(const Op *op, size_t dim) {
  Attr *order = op_attr(op, PACK_OUTER_ORDER);
  return order && attr_array_size(order) ? (size_t)linalg_position(attr_i64s(order), (int64_t)dim) : dim;
}

static Value *build_tile_size(Rewriter *rewriter, const Op *op, size_t tile) {
  return mixed_to_value(rewriter, mixed_at(op, PACK_STATIC_TILES, op->info->operands.size - 1, tile));
}

// Past the end of the source, an element inside is read, and the padding is taken instead.
static Value *decompose_pack(Rewriter *rewriter, Op *op) {
  Value *source = op_operand(op, PACK_SOURCE), *padding = op_group_value(op, LINALG_PACK_PADDING_VALUE);
  size_t rank = type_rank(value_type(source));
  LOCAL_VEC(ValueVec, position);
  LOCAL_VEC(ValueVec, indices);
  Op *generic = open_generator(rewriter, op_operand(op, PACK_DEST), &position);
  while (indices.size < rank) vec_push(&indices, position.items[outer_dim(op, indices.size)]);
  Value *is_inside = padding ? arith_build_bool(rewriter, true) : NULL;
  FOR_EACH(dim, attr_i64s(op_attr(op, PACK_TILED_DIMS))) {
    Value **index = &indices.items[dim];
    *index = build_from(rewriter, &arith_addi,
                        build_from(rewriter, &arith_muli, *index, build_tile_size(rewriter, op, dim_index)),
                        position.items[rank + dim_index]);
    if (!padding) continue;
    Value *fits = arith_build_cmpi(rewriter, CMPI_ULT, *index, shaped_build_or_fold_dim(rewriter, source, (size_t)dim));
    is_inside = build_from(rewriter, &arith_andi, is_inside, fits);
    *index = build_from(rewriter, &arith_select, fits, *index, arith_build_index(rewriter, 0));
  }
  Value *element = tensor_build_extract(rewriter, source, values_of(indices));
  return finish_body(rewriter, generic,
                     padding ? build_from(rewriter, &arith_select, is_inside, element, padding) : element);
}

static Value *decompose_unpack(Rewriter *rewriter, Op *op) {
  LOCAL_VEC(ValueVec, position);
  LOCAL_VEC(ValueVec, indices);
  Op *generic = open_generator(rewriter, op_operand(op, PACK_DEST), &position);
  vec_resize(&indices, position.size);
  FOR_EACH(index, position) indices.items[outer_dim(op, index_index)] = index;
  FOR_EACH(dim, attr_i64s(op_attr(op, PACK_TILED_DIMS))) {
    Value *tile = build_tile_size(rewriter, op, dim_index);
    indices.items[outer_dim(op, (size_t)dim)] = build_from(rewriter, &arith_divui, position.items[dim], tile);
    vec_push(&indices, build_from(rewriter, &arith_remui, position.items[dim], tile));
  }
  return finish_body(rewriter, generic,
                     tensor_build_extract(rewriter, op_operand(op, PACK_SOURCE), values_of(indices)));
}

// softmax

typedef struct Softmax {
  Rewriter *rewriter;
  Op *op;
  size_t dim;
  AffineMap *all, *rows; // the second without `dim`
} Softmax;

// A tensor or buffer with this element for each row.
static Value *build_row_values(const Softmax *self, Attr *initial) {
  Rewriter *rewriter = self->rewriter;
  LOCAL_VEC(ValueOrAttrVec, sizes);
  LOCAL_VEC(ValueVec, dynamic);
  LOCAL_VEC(ValueVec, position);
  shaped_sizes(rewriter, op_operand(self->op, LINALG_SOFTMAX_INPUT), &sizes);
  vec_erase(&sizes, self->dim);
  Type *buffer =
      type_memref(attr_i64s(mixed_split(rewriter->context, &sizes, &dynamic)), attr_type(initial), NULL, NULL);
  Value *rows = self->op->result_count ? tensor_build_empty(rewriter, &sizes, attr_type(initial), NULL)
                                       : memref_build_alloc(rewriter, &memref_alloc, buffer, values_of(dynamic), NULL);
  if (!self->op->result_count) bufferization_mark_manual(value_op(rows));
  Op *generic = open_generator(rewriter, rows, &position);
  return finish_body(rewriter, generic, arith_build_constant(rewriter, initial));
}

// Opens an op that reads one operand by element and, unless it is NULL, one by row.
static Op *open_step(const Softmax *self, Value *elements, Value *rows, Value *output) {
  bool reduces = type_rank(value_type(output)) < affine_dim_count(self->all);
  LOCAL_GENERIC_PARTS(parts);
  LOCAL_VEC(IteratorVec, iterators);
  generic_add_input(&parts, elements, self->all);
  if (rows) generic_add_input(&parts, rows, self->rows);
  generic_add_output(&parts, output, reduces ? self->rows : self->all);
  vec_resize(&iterators, affine_dim_count(self->all));
  if (reduces) iterators.items[self->dim] = ITERATOR_REDUCTION;
  return open_generic(self->rewriter, &parts, &iterators);
}

static Value *build_combination(const Softmax *self, Op *generic, const OpDef *def) {
  return build_value(WITH_LOC(self->rewriter, op_loc(generic)), def,
                     .operands = values_slice(block_args(op_body(generic, 0)), 0, 2));
}

// softmax(x) = e / sum(e), where e = exp(x - max(x))
static Value *decompose_softmax(Rewriter *rewriter, Op *op) {
  Value *input = op_operand(op, LINALG_SOFTMAX_INPUT), *output = op_operand(op, LINALG_SOFTMAX_OUTPUT);
  Type *element = type_element(value_type(input));
  int64_t dim = attr_int_value(op_attr(op, LINALG_SOFTMAX_DIMENSION));
  size_t rank = type_rank(value_type(input));
  Softmax self = {rewriter, op, (size_t)dim, affine_map_identity(rewriter->context, rank),
                  linalg_map_without(rewriter->context, rank, INTS(dim))};
  Op *step = open_step(&self, input, NULL, build_row_values(&self, attr_double(element, -__builtin_inf())));
  Value *maxima = finish_body(rewriter, step, build_combination(&self, step, &arith_maxnumf));
  step = open_step(&self, input, maxima, output);
  output = finish_body(rewriter, step, build_from(rewriter, &math_exp, build_combination(&self, step, &arith_subf)));
  step = open_step(&self, output, NULL, build_row_values(&self, attr_double(element, 0)));
  Value *sums = finish_body(rewriter, step, build_combination(&self, step, &arith_addf));
  step = open_step(&self, output, sums, output);
  output = finish_body(rewriter, step, build_combination(&self, step, &arith_divf));
  FOR_VALUES(rows, VALUES(maxima, sums))
    if (!op->result_count) bufferization_mark_manual(build(rewriter, &memref_dealloc, .operands = VALUES(rows)));
  return output;
}

// gather and scatter

// Appends the position in the whole tensor, of so many dimensions, that one in the tensor of slices stands for.
static void build_coordinates(Rewriter *rewriter, Op *op, size_t rank, Values position, ValueVec *coordinates) {
  Value *table = op_operand(op, op->operand_count - 1);
  Ints dims = attr_i64s(op_attr(op, GATHER_DIMS));
  size_t next = type_rank(value_type(table)) - 1;
  bool keeps_units = position.size == next + rank;
  LOCAL_VEC(ValueVec, entry);
  values_append(&entry, values_slice(position, 0, next));
  vec_push(&entry, NULL);
  for (size_t dim = 0; dim < rank; dim++) {
    int64_t column = linalg_position(dims, (int64_t)dim);
    if (column >= 0) vec_last(&entry) = arith_build_index(rewriter, column);
    Value *index = column < 0 ? values_at(position, next) : tensor_build_extract(rewriter, table, values_of(entry));
    if (!type_is_index(value_type(index)))
      index = build_as(rewriter, &arith_index_cast, type_index(rewriter->context), index);
    vec_push(coordinates, index);
    next += column < 0 || keeps_units;
  }
}

static Value *decompose_gather(Rewriter *rewriter, Op *op) {
  Value *source = op_operand(op, TENSOR_SOURCE);
  Type *type = op_result_type(op, 0);
  LOCAL_VEC(ValueOrAttrVec, sizes);
  shaped_sizes(rewriter, op_operand(op, TENSOR_GATHER_INDICES), &sizes);
  size_t rank = type_rank(value_type(source)), full_rank = --sizes.size + rank;
  for (size_t dim = 0; dim < rank; dim++) {
    if (linalg_position(attr_i64s(op_attr(op, GATHER_DIMS)), (int64_t)dim) < 0)
      vec_push(&sizes, shaped_size(rewriter, source, dim));
    else if (type_rank(type) == full_rank)
      vec_push(&sizes, mixed_index(rewriter->context, 1));
  }
  LOCAL_VEC(ValueVec, position);
  LOCAL_VEC(ValueVec, coordinates);
  Op *generic = open_generator(rewriter, tensor_build_empty(rewriter, &sizes, type_element(type), type_encoding(type)),
                               &position);
  build_coordinates(rewriter, op, rank, values_of(position), &coordinates);
  return finish_body(rewriter, generic, tensor_build_extract(rewriter, source, values_of(coordinates)));
}

static Value *decompose_scatter(Rewriter *rewriter, Op *op) {
  Value *source = op_operand(op, TENSOR_INSERT_SOURCE), *whole = op_operand(op, TENSOR_INSERT_DEST);
  Value *zero = arith_build_index(rewriter, 0), *one = arith_build_index(rewriter, 1);
  LOCAL_VEC(ValueVec, position);
  LOCAL_VEC(ValueVec, operands);
  while (position.size < type_rank(value_type(source))) {
    Block *body = op_body(
        scf_build_for(rewriter, zero, shaped_build_or_fold_dim(rewriter, source, position.size), one, VALUES(whole)),
        0);
    vec_push(&position, block_arg(body, 0));
    whole = block_arg(body, 1);
    rewriter->at = point_at_end(body);
  }
  values_append(&operands, VALUES(tensor_build_extract(rewriter, source, values_of(position)), whole));
  build_coordinates(rewriter, op, type_rank(value_type(whole)), values_of(position), &operands);
  whole = build_value(rewriter, &tensor_insert, .operands = values_of(operands));
  for (; position.size; position.size--)
    whole = op_result(op_parent(scf_build_yield(rewriter, value_block(whole), VALUES(whole))), 0);
  rewriter->at = point_before(op);
  return whole;
}

// bitcast

static Type *without_sign(Type *type) {
  return type_is_integer(type) ? type_int(type->context, type_width(type)) : type;
}

static Value *build_cast(Rewriter *rewriter, const OpDef *def, Value *value, Type *type) {
  return value_type(value) == type ? value : build_as(rewriter, def, type, value);
}

// arith knows no signs, so the elements of a tensor that has one pass through casts, which vanish with the signs in
// llvm.
static Value *decompose_bitcast(Rewriter *rewriter, Op *op) {
  Value *source = op_operand(op, TENSOR_SOURCE);
  Type *from = type_element(value_type(source)), *to = type_element(op_result_type(op, 0));
  if (from == without_sign(from) && to == without_sign(to))
    return build_cast(rewriter, &arith_bitcast, source, type_with_element(value_type(source), to));
  LOCAL_VEC(ValueOrAttrVec, sizes);
  LOCAL_VEC(ValueVec, position);
  shaped_sizes(rewriter, source, &sizes);
  Op *generic =
      open_generator(rewriter, tensor_build_empty(rewriter, &sizes, to, type_encoding(value_type(source))), &position);
  Value *element = tensor_build_extract(rewriter, source, values_of(position));
  element = build_cast(rewriter, &builtin_unrealized_conversion_cast, element, without_sign(from));
  element = build_cast(rewriter, &arith_bitcast, element, without_sign(to));
  return finish_body(rewriter, generic, build_cast(rewriter, &builtin_unrealized_conversion_cast, element, to));
}

// The pass

typedef Value *(*DecomposeFn)(Rewriter *rewriter, Op *op);

static DecomposeFn decomposition_of(const Op *op) {
  if (op_is(op, &linalg_pack)) return decompose_pack;
  if (op_is(op, &linalg_unpack)) return decompose_unpack;
  if (linalg_is_float_winograd(op)) return linalg_decompose_winograd;
  if (op_is(op, &tensor_gather)) return decompose_gather;
  if (op_is(op, &tensor_scatter)) return decompose_scatter;
  if (op_is(op, &tensor_bitcast)) return type_has_rank(op_operand_type(op, 0)) ? decompose_bitcast : NULL;
  if (!op_is(op, &linalg_softmax)) return NULL;
  Type *input = op_operand_type(op, LINALG_SOFTMAX_INPUT);
  return linalg_is_indexed(input) && input->kind == op_operand_type(op, LINALG_SOFTMAX_OUTPUT)->kind &&
                 type_is_float(type_element(input))
             ? decompose_softmax
             : NULL;
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  LOCAL_VEC(OpVec, ops);
  FOR_NESTED(op, root)
    if (decomposition_of(op)) vec_push(&ops, op);
  FOR_EACH(op, ops) {
    Rewriter rewriter = rewriter_before(op);
    Value *value = decomposition_of(op)(&rewriter, op);
    if (op->result_count)
      replace_with_cast(&rewriter, op, value);
    else
      rewriter_erase(&rewriter, op);
  }
  return ops.size ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef linalg_decompose_pass = {
    "linalg-decompose",
    "LinalgDecomposePass",
    "Rewrite pack, unpack, softmax, the Winograd steps, and the gather, scatter and bitcast of tensors as simpler ones",
    .family = "Linalg",
    .is_own = true,
    .dialects = DIALECTS(&bufferization_dialect, &linalg_dialect, &scf_dialect),
    .run = run,
};
