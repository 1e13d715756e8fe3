// The ops that read and replace elements of a tensor.
#include "dialect/tensor/internal.h"

static bool verify_extract(Op *op) {
  return check_index_count(op, tensor_source_type(op), op->operand_count - TENSOR_EXTRACT_INDICES);
}

const OpDef tensor_extract = {
    .name = "tensor.extract",
    .signature = "(tensor: T, indices: index...) -> (result: ElementOf<T>) where T: RankedTensor",
    .format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
    .traits = PURE,
    .verify = verify_extract,
    .result_name = "extracted",
};

static bool verify_insert(Op *op) {
  return check_index_count(op, op_result_type(op, 0), op->operand_count - TENSOR_INSERT_INDICES);
}

const OpDef tensor_insert = {
    .name = "tensor.insert",
    .signature = "(scalar: ElementOf<T>, dest: T, indices: index...) -> (result: T) where T: RankedTensor",
    .format = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
    .traits = PURE,
    .verify = verify_insert,
    .result_name = "inserted",
    .extensions = EXTENSIONS({&destination_style, &(const DestinationInterface){.inits = tensor_insert_dest}}),
};

enum { GATHER_DIMS, GATHER_UNIQUE }; // the slots of both ops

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

const OpDef tensor_gather = {
    .name = "tensor.gather",
    .signature = "(source: RankedTensor, indices: RankedTensor<SignlessInteger | index>) -> (result: RankedTensor)"
                 "{gather_dims: I64Array, unique: Unit?}",
    .format = "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict"
              " `:` functional-type(operands, results)",
    .traits = PURE,
    .verify = verify_gather,
    .result_name = "gather",
};

static bool verify_scatter(Op *op) {
  return verify_picked(op, op_operand_type(op, TENSOR_INSERT_DEST), tensor_source_type(op)) &&
         (op_attr(op, GATHER_UNIQUE) || op_error(op, "must be marked 'unique'"));
}

const OpDef tensor_scatter = {
    .name = "tensor.scatter",
    .signature = "(source: RankedTensor, dest: RankedTensor, indices: RankedTensor<SignlessInteger | index>)"
                 " -> (result: RankedTensor) {scatter_dims: I64Array, unique: Unit?}",
    .format = "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?"
              " attr-dict `:` functional-type(operands, results)",
    .traits = PURE,
    .verify = verify_scatter,
    .result_name = "scatter",
};
