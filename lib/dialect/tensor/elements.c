// The ops that read and replace elements of a tensor.
#include "dialect/tensor/internal.h"
#include "interfaces/effects.h"
#include "rewrite/build.h"

static bool verify_extract(Op *op) {
  return check_index_count(op, tensor_source_type(op), op->operand_count - TENSOR_EXTRACT_INDICES);
}

static Values extract_indices(const Op *op) { return values_skip(op_operands(op), TENSOR_EXTRACT_INDICES); }

// The row-major position that constant indices give in a static shape, or -1.
static int64_t flat_position(Type *type, Attr *const *indices) {
  int64_t position = 0, index;
  FOR_EACH(size, type_shape(type)) {
    if (!match_int64(indices[size_index], &index) || index < 0 || index >= size) return -1;
    position = position * size + index;
  }
  return position;
}

static bool reads_inserted(const Fold *fold, const Op *insert) {
  FOR_VALUES(index, values_skip(op_operands(insert), TENSOR_INSERT_INDICES)) {
    Attr *constant = fold->constants[TENSOR_EXTRACT_INDICES + index_index];
    if (!constant || constant != value_constant(index)) return false;
  }
  return true;
}

// An element of a splat, or at constant indices of a constant, of `from_elements` or of `insert` -> that element
static FoldStatus fold_extract(Fold *fold) {
  Attr *constant = fold->constants[TENSOR_SOURCE];
  if (attr_is_splat(constant)) return fold_to_attr(fold, elements_at(constant, 0));
  Op *producer = value_op(op_operand(fold->op, TENSOR_SOURCE));
  if (op_is(producer, &tensor_insert) && reads_inserted(fold, producer))
    return fold_to_value(fold, op_operand(producer, TENSOR_INSERT_SOURCE));
  bool is_listed = attr_is_dense(constant) || attr_is(constant, ATTR_SPARSE);
  if (!is_listed && !op_is(producer, &tensor_from_elements)) return FOLD_FAILED;
  int64_t position = flat_position(tensor_source_type(fold->op), fold->constants + TENSOR_EXTRACT_INDICES);
  if (position < 0) return FOLD_FAILED;
  return is_listed ? fold_to_attr(fold, elements_at(constant, (size_t)position))
                   : fold_to_value(fold, op_operand(producer, (size_t)position));
}

// The op of this kind that defines the tensor of an `extract`, if its own operand has a rank.
static Op *ranked_cast(const Op *op, const OpDef *def) {
  Op *cast = value_op_if(op_operand(op, TENSOR_SOURCE), def);
  return cast && type_has_rank(op_operand_type(cast, 0)) ? cast : NULL;
}

// cast(x)[i] -> x[i]
static bool extract_from_cast(Rewriter *rewriter, Op *op) {
  Op *cast = ranked_cast(op, &tensor_cast);
  return cast && rewriter_replace_with_value(rewriter, op,
                                             tensor_build_extract(rewriter, op_operand(cast, 0), extract_indices(op)));
}

// index_cast(x)[i] -> index_cast(x[i])
static bool extract_from_index_cast(Rewriter *rewriter, Op *op) {
  Op *cast = ranked_cast(op, &arith_index_cast);
  if (!cast) return false;
  Value *element = tensor_build_extract(rewriter, op_operand(cast, 0), extract_indices(op));
  return replace_with_new(rewriter, op, &arith_index_cast, .operands = VALUES(element),
                          .types = TYPES(op_result_type(op, 0)));
}

// generate { body }[i] -> body(i), if that has no effects
static bool extract_from_generate(Rewriter *rewriter, Op *op) {
  Op *generate = value_op_if(op_operand(op, TENSOR_SOURCE), &tensor_generate);
  if (!generate || !op_is_effect_free(generate) || op_contains(generate, op)) return false;
  LOCAL_MAP(mapping);
  mapping_put_values(&mapping, block_args(op_body(generate, 0)), extract_indices(op));
  FOR_OPS(inner, op_body(generate, 0))
    if (inner->next) rewriter_clone(rewriter, inner, &mapping);
  return rewriter_replace_with_value(rewriter, op, mapping_value(&mapping, tensor_yielded(generate)));
}

static bool are_in_bounds(Values indices, Type *tensor) {
  FOR_VALUES(index, indices)
    if (!range_is_in_bounds(range_of_value(index), 1, type_dim(tensor, index_index))) return false;
  return true;
}

static bool extracts_in_bounds(Op *op) { return are_in_bounds(extract_indices(op), tensor_source_type(op)); }

const OpDef tensor_extract = {
    .name = "tensor.extract",
    .signature = "(tensor: T, indices: index...) -> (result: ElementOf<T>) where T: RankedTensor",
    .format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
    .traits = NO_EFFECTS,
    .is_speculatable = extracts_in_bounds,
    .verify = verify_extract,
    .result_name = "extracted",
    .fold = fold_extract,
    .patterns = PATTERNS(extract_from_cast, extract_from_index_cast, extract_from_generate),
};

static bool verify_insert(Op *op) {
  return check_index_count(op, op_result_type(op, 0), op->operand_count - TENSOR_INSERT_INDICES);
}

// Inserting c into a splat of c -> that splat
static FoldStatus fold_insert(Fold *fold) {
  Attr *dest = fold->constants[TENSOR_INSERT_DEST];
  bool is_idle = attr_is_splat(dest) && elements_at(dest, 0) == fold->constants[TENSOR_INSERT_SOURCE];
  return is_idle ? fold_to_attr(fold, dest) : FOLD_FAILED;
}

static bool inserts_in_bounds(Op *op) {
  return are_in_bounds(values_skip(op_operands(op), TENSOR_INSERT_INDICES), op_result_type(op, 0));
}

const OpDef tensor_insert = {
    .name = "tensor.insert",
    .signature = "(scalar: ElementOf<T>, dest: T, indices: index...) -> (result: T) where T: RankedTensor",
    .format = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
    .traits = NO_EFFECTS,
    .is_speculatable = inserts_in_bounds,
    .verify = verify_insert,
    .result_name = "inserted",
    .fold = fold_insert,
    .models = MODELS(MODEL(DestinationInterface, .inits = tensor_insert_dest)),
};

static bool verify_coordinates(Op *op, Ints dims, Type *whole, Type *indices) {
  if (!dims.size) return op_error(op, "needs at least one dimension to index");
  if (!type_rank(indices) || type_dim(indices, type_rank(indices) - 1) != (int64_t)dims.size)
    return op_error(op, "indexes %zu dimensions, which must be the last size of %T", dims.size, indices);
  FOR_EACH(dim, dims) {
    if ((size_t)dim >= type_rank(whole)) return op_error(op, "indexes dimension %ld, which %T lacks", dim, whole);
    if (dim_index && dim <= dims.items[dim_index - 1]) return op_error(op, "must list its dimensions in rising order");
  }
  return true;
}

// The type of what the indices pick from `whole`. The indexed dimensions become 1, or are dropped.
static Type *picked_type(Ints dims, Type *whole, Type *indices, bool drops) {
  LOCAL_VEC(IntVec, shape);
  vec_append(&shape, ints_slice(type_shape(indices), 0, type_rank(indices) - 1));
  size_t next = 0;
  FOR_EACH(size, type_shape(whole)) {
    bool is_indexed = next < dims.size && (size_t)dims.items[next] == size_index;
    next += is_indexed;
    if (!is_indexed || !drops) vec_push(&shape, is_indexed ? 1 : size);
  }
  return type_with_shape(whole, shape.span);
}

static bool verify_picked(Op *op, Type *whole, Type *picked) {
  Ints dims = attr_i64s(op_attr(op, GATHER_DIMS));
  Type *indices = op_operand_type(op, op->operand_count - 1);
  if (!verify_coordinates(op, dims, whole, indices)) return false;
  Type *full = picked_type(dims, whole, indices, false), *reduced = picked_type(dims, whole, indices, true);
  return picked == full || picked == reduced || op_error(op, "needs %T or %T in place of %T", full, reduced, picked);
}

static bool verify_gather(Op *op) { return verify_picked(op, tensor_source_type(op), op_result_type(op, 0)); }

// gather(splat) -> a splat
static FoldStatus fold_gather(Fold *fold) {
  return fold_to_attr(fold, tensor_resized_splat(fold->constants[TENSOR_SOURCE], op_result_type(fold->op, 0)));
}

const OpDef tensor_gather = {
    .name = "tensor.gather",
    .signature = "(source: RankedTensor, indices: RankedTensor<SignlessInteger | index>) -> (result: RankedTensor)"
                 "{gather_dims: I64Array, unique: Unit?}",
    .format = "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict"
              " `:` functional-type(operands, results)",
    .traits = NO_EFFECTS,
    .verify = verify_gather,
    .result_name = "gather",
    .fold = fold_gather,
};

static bool verify_scatter(Op *op) {
  Type *whole = op_operand_type(op, TENSOR_INSERT_DEST), *result = op_result_type(op, 0);
  if (!verify_picked(op, whole, tensor_source_type(op))) return false;
  if (!op_attr(op, GATHER_UNIQUE)) return op_error(op, "must be marked 'unique'");
  return tensor_can_cast(whole, result) || op_error(op, "writes into %T, and cannot give %T", whole, result);
}

const OpDef tensor_scatter = {
    .name = "tensor.scatter",
    .signature = "(source: RankedTensor, dest: RankedTensor, indices: RankedTensor<SignlessInteger | index>)"
                 " -> (result: RankedTensor) {scatter_dims: I64Array, unique: Unit?}",
    .format = "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?"
              " attr-dict `:` functional-type(operands, results)",
    .traits = NO_EFFECTS,
    .verify = verify_scatter,
    .result_name = "scatter",
};
