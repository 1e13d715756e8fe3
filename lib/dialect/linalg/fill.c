// `fill` and `copy`, and the patterns that move tensor ops past a fill.
#include "dialect/affine/affine.h"
#include "dialect/linalg/named.h"
#include "dialect/tensor/tensor.h"
#include "rewrite/build.h"

enum { SOURCE, DESTINATION }; // the operands of `fill` and `copy`

Value *linalg_filled_value(Value *tensor) {
  Op *fill = value_op_if(tensor, &linalg_fill);
  return fill ? op_operand(fill, SOURCE) : NULL;
}

static Value *filled_output(Value *tensor) { return op_operand(value_op(tensor), DESTINATION); }

static Op *build_fill(Rewriter *rewriter, Value *value, Value *output) {
  return linalg_build_named(rewriter, &linalg_fill, VALUES(value), output, (Attrs){0});
}

bool replace_with_fill(Rewriter *rewriter, Op *op, Value *value, Value *output) {
  if (value_type(value) != type_element(value_type(output))) return false;
  return rewriter_replace_with_op(rewriter, op, build_fill(rewriter, value, output));
}

// copy ins(x) outs(x) -> x, or nothing on buffers
static bool remove_self_copy(Rewriter *rewriter, Op *op) {
  if (op_operand(op, SOURCE) != op_operand(op, DESTINATION)) return false;
  return op->result_count ? rewriter_replace(rewriter, op, linalg_inputs(op)) : rewriter_erase(rewriter, op);
}

// copy ins(fill x) outs(y) -> fill ins(x) outs(y), unless the copy converts
static bool fill_instead_of_copy(Rewriter *rewriter, Op *op) {
  Value *value = linalg_filled_value(op_operand(op, SOURCE));
  return value && replace_with_fill(rewriter, op, value, op_operand(op, DESTINATION));
}

// copy ins(x) outs(fill outs(y)) -> copy ins(x) outs(y)
static bool skip_overwritten_fill(Rewriter *rewriter, Op *op) {
  Op *fill = value_op_if(op_operand(op, DESTINATION), &linalg_fill);
  if (!fill) return false;
  Op *copy = op_clone(op, NULL);
  op_set_operand(copy, DESTINATION, op_operand(fill, DESTINATION));
  op_set_discardables(copy, NULL);
  return rewriter_replace_with_op(rewriter, op, rewriter_insert(rewriter, copy));
}

const OpDef linalg_copy = {
    NAMED_OP("linalg.copy", "{cast: TypeFn?}", "O[...] = cast(I[...])"),
    .patterns = PATTERNS(remove_self_copy, fill_instead_of_copy, skip_overwritten_fill),
};

static bool verify_fill(Op *op) {
  Type *value = op_operand_type(op, SOURCE), *element = type_element(op_operand_type(op, DESTINATION));
  if (linalg_is_indexed(value)) return op_error(op, "fills with a scalar, not with %T", value);
  return value == element || op_error(op, "has output elements of type %T, but fills them with %T", element, value);
}

const OpDef linalg_fill = {NAMED_OP("linalg.fill", "", "O[...] = value", verify_fill)};

// extract(fill x) -> x
bool extract_of_fill(Rewriter *rewriter, Op *op) {
  Value *value = linalg_filled_value(op_operand(op, TENSOR_SOURCE));
  return value && rewriter_replace_with_value(rewriter, op, value);
}

// reshape(fill x outs(y)) -> fill x outs(reshape(y))
bool reshape_of_fill(Rewriter *rewriter, Op *op) {
  Value *source = op_operand(op, RESHAPE_SOURCE), *value = linalg_filled_value(source);
  if (!value) return false;
  Op *reshape = op_clone(op, NULL);
  op_set_operand(reshape, RESHAPE_SOURCE, filled_output(source));
  op_set_loc(reshape, value_loc(source));
  op_set_discardables(reshape, NULL);
  return replace_with_fill(rewriter, op, value, op_result(rewriter_insert(rewriter, reshape), 0));
}

bool linalg_same_scalar(Value *a, Value *b) {
  return a && b && (a == b || (value_constant(a) && value_constant(a) == value_constant(b)));
}

// concat(fill x outs(y), fill x outs(z)) -> fill x outs(concat(y, z))
bool concat_of_fills(Rewriter *rewriter, Op *op) {
  Value *value = linalg_filled_value(op_operand(op, 0));
  LOCAL_VEC(ValueVec, outputs);
  FOR_VALUES(part, op_operands(op)) {
    if (!linalg_same_scalar(value, linalg_filled_value(part))) return false;
    vec_push(&outputs, filled_output(part));
  }
  return replace_with_fill(rewriter, op, value,
                           build_value(rewriter, &tensor_concat, .operands = values_of(outputs),
                                       .types = TYPES(op_result_type(op, 0)), .attrs = op_slots(op)));
}

// pad(fill x) with x -> fill x outs(empty)
bool pad_of_fill(Rewriter *rewriter, Op *op) {
  Value *source = op_operand(op, TENSOR_PAD_SOURCE), *value = linalg_filled_value(source);
  LOCAL_VEC(ValueOrAttrVec, sizes);
  if (!value || value != tensor_pad_value(op) || !reify_sizes(rewriter, op_result(op, 0), &sizes)) return false;
  Value *empty = tensor_build_empty(rewriter, &sizes, value_type(value), NULL);
  return replace_with_cast(rewriter, op, op_result(build_fill(WITH_LOC(rewriter, value_loc(source)), value, empty), 0));
}

static bool inserts_all_dims(const Op *insert) {
  return type_rank(op_operand_type(insert, TENSOR_INSERT_SOURCE)) == type_rank(op_result_type(insert, 0));
}

// Whether slice `a` is known to end before slice `b` starts, in one dimension.
static bool ends_before(const Op *a, const Op *b, size_t dim) {
  int64_t size = slice_statics(a, SLICE_SIZES).items[dim], stride = slice_statics(a, SLICE_STRIDES).items[dim];
  if (size == DYNAMIC || stride < 0) return false;
  if (slice_statics(b, SLICE_SIZES).items[dim] == DYNAMIC || slice_statics(b, SLICE_STRIDES).items[dim] < 0)
    return false;
  int64_t last = size_add(slice_statics(a, SLICE_OFFSETS).items[dim], size_mul(size - 1, stride));
  return last != DYNAMIC && last < slice_statics(b, SLICE_OFFSETS).items[dim];
}

static bool are_disjoint(const Op *a, const Op *b) {
  for (size_t dim = 0; dim < slice_statics(a, SLICE_SIZES).size; dim++)
    if (ends_before(a, b, dim) || ends_before(b, a, dim)) return true;
  return false;
}

// The value that the place of an insertion has been filled with, or NULL.
static Value *value_under(const Op *insert) {
  Value *dest = op_operand(insert, TENSOR_INSERT_DEST);
  for (Op *earlier = value_op_if(dest, &tensor_insert_slice);
       earlier && inserts_all_dims(earlier) && are_disjoint(earlier, insert);
       earlier = value_op_if(dest, &tensor_insert_slice))
    dest = op_operand(earlier, TENSOR_INSERT_DEST);
  return linalg_filled_value(dest);
}

// insert_slice(pad(t) with x) into (fill x) -> insert_slice(t), moved by the low padding
bool insert_padded_into_fill(Rewriter *rewriter, Op *op) {
  Op *pad = value_op_if(op_operand(op, TENSOR_INSERT_SOURCE), &tensor_pad);
  Value *padding = pad && inserts_all_dims(op) ? tensor_pad_value(pad) : NULL;
  if (!padding || padding != value_under(op)) return false;
  LOCAL_SLICE(slice, op);
  LOCAL_VEC(ValueOrAttrVec, lows);
  mixed_read(pad, TENSOR_PAD_STATIC_LOW, TENSOR_PAD_LOW, &lows);
  FOR_EACH(low, lows)
    if (mixed_number(low) != 0 && mixed_number(slice.strides.items[low_index]) != 1) return false;
  FOR_EACH(low, lows) {
    ValueOrAttr *offset = &slice.offsets.items[low_index];
    *offset = affine_build_binary(rewriter, AFFINE_ADD, low, *offset);
  }
  Value *source = op_operand(pad, TENSOR_PAD_SOURCE);
  slice.sizes.size = 0;
  linalg_build_sizes(rewriter, source, &slice.sizes);
  slice_hide_misfits(rewriter, &slice, op_result_type(op, 0));
  return rewriter_replace_with_value(
      rewriter, op, tensor_build_insert_slice(rewriter, source, op_operand(op, TENSOR_INSERT_DEST), &slice));
}
