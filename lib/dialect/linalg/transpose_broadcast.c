// `transpose` and `broadcast`, which only move elements.
#include "dialect/linalg/build.h"
#include "dialect/tensor/tensor.h"
#include "rewrite/build.h"

COMMON_POSITION(INPUT, LINALG_TRANSPOSE_INPUT, LINALG_BROADCAST_INPUT);
COMMON_POSITION(INIT, LINALG_TRANSPOSE_INIT, LINALG_BROADCAST_INIT);

static Ints dims_of(const Op *op) { return attr_i64s(op_attr(op, LINALG_DIMENSIONS)); }

// The body yields the element of the input.
static void add_body(Region *region, Values operands, bool is_located, Loc loc) {
  Block *body = linalg_add_body(region, operands, is_located);
  Rewriter rewriter = rewriter_new(point_at_end(body), loc);
  build(&rewriter, &linalg_yield, .operands = VALUES(block_arg(body, INPUT)));
}

static bool fill_region(Op *op) {
  if (op->operand_count != 2) return op_error(op, "takes 2 operands, but has %u", op->operand_count);
  add_body(op_region(op, 0), op_operands(op), true, op_loc(op));
  return true;
}

Op *linalg_build_move(Rewriter *rewriter, const OpDef *def, Value *input, Value *init, Ints dims) {
  Type *type = value_type(init);
  Op *op = build(UNPLACED(rewriter->loc), def, .operands = VALUES(input, init), .types = {&type, type_is_tensor(type)},
                 .attrs = ATTRS(attr_i64_array(rewriter->context, dims)));
  add_body(op_region(op, 0), op_operands(op), false, rewriter->loc);
  return rewriter_insert(rewriter, op);
}

// For tensors.
static Value *build_moved(Rewriter *rewriter, const OpDef *def, Value *input, Value *init, Ints dims) {
  return op_result(linalg_build_move(rewriter, def, input, init, dims), 0);
}

// Replaces `op` by an op of this kind with the same init.
static bool replace(Rewriter *rewriter, Op *op, const OpDef *def, Value *input, Ints dims) {
  return rewriter_replace_with_value(rewriter, op, build_moved(rewriter, def, input, op_operand(op, INIT), dims));
}

static bool parse_move(Parser *p, ParsedOp *op) {
  if (!linalg_parse_operands_and_results(p, op) || !linalg_parse_dimensions(p, op)) return false;
  if (op->operands.size != 2)
    return parse_error_at(p, op->position, "'%s' op takes one input and one output", op->info->def->name);
  add_body(parsed_add_region(op), values_of(op->operands), false, op->loc);
  return true;
}

static void print_move(Printer *p, Op *op) {
  linalg_print_operands(p, op);
  linalg_print_dimensions(p, op);
}

#define MOVE_OP(op_name, attr, methods)                                                                                \
  .name = op_name,                                                                                                     \
  .signature =                                                                                                         \
      "(input: TensorOrMemRef, init: TensorOrMemRef) -> (result: Tensor...) {" attr ": I64Array} [region: Block]",     \
  STRUCTURED_FIELDS(methods), .verify_regions = linalg_verify_structured, .parse = parse_move, .print = print_move

// transpose

static bool verify_transpose(Op *op) {
  Type *input = op_operand_type(op, INPUT), *init = op_operand_type(op, INIT);
  if (dims_of(op).size != type_rank(input))
    return op_error(op, "permutes %zu dimensions, but its input has %zu", dims_of(op).size, type_rank(input));
  if (!linalg_verify_dims(op, "permutation", dims_of(op), type_rank(input))) return false;
  LOCAL_VEC(IntVec, shape);
  FOR_EACH(dim, dims_of(op)) vec_push(&shape, type_dim(input, dim));
  return span_equal(shape, type_shape(init)) ||
         op_error(op, "transposes %T to another shape than that of %T", input, init);
}

static void transpose_maps(Op *op, AffineMapVec *maps) {
  vec_push(maps, affine_map_inverse_permutation(affine_map_of_dims(op_context(op), dims_of(op).size, dims_of(op))));
  vec_push(maps, affine_map_identity(op_context(op), dims_of(op).size));
}

// transpose(x) by the identity -> x
static FoldStatus fold_transpose(Fold *fold) {
  Op *op = fold->op;
  if (!op->result_count || op_operand_type(op, INPUT) != op_result_type(op, 0)) return FOLD_FAILED;
  FOR_EACH(dim, dims_of(op))
    if (dim != (int64_t)dim_index) return FOLD_FAILED;
  return fold_to_value(fold, op_operand(op, INPUT));
}

// transpose(fill x) -> fill x
static bool transpose_of_fill(Rewriter *rewriter, Op *op) {
  Value *value = linalg_filled_value(op_operand(op, INPUT));
  return value && replace_with_fill(rewriter, op, value, op_operand(op, INIT));
}

// transpose(transpose(x)) -> transpose(x)
static bool compose_transposes(Rewriter *rewriter, Op *op) {
  Op *inner = value_op_if(op_operand(op, INPUT), &linalg_transpose);
  if (!inner) return false;
  LOCAL_VEC(IntVec, permutation);
  FOR_EACH(dim, dims_of(op)) vec_push(&permutation, dims_of(inner).items[dim]);
  return replace(rewriter, op, &linalg_transpose, op_operand(inner, INPUT), permutation.span);
}

static Value *build_transposed(Rewriter *rewriter, Value *input, Ints permutation) {
  LOCAL_VEC(ValueOrAttrVec, sizes);
  LOCAL_VEC(ValueOrAttrVec, permuted);
  linalg_build_sizes(rewriter, input, &sizes);
  FOR_EACH(dim, permutation) vec_push(&permuted, sizes.items[dim]);
  Value *init = tensor_build_empty(rewriter, &permuted, type_element(value_type(input)), NULL);
  return build_moved(rewriter, &linalg_transpose, input, init, permutation);
}

// transpose(broadcast(x)) -> broadcast(transpose(x))
static bool transpose_before_broadcast(Rewriter *rewriter, Op *op) {
  Op *broadcast = value_op_if(op_operand(op, INPUT), &linalg_broadcast);
  if (!broadcast || !value_has_one_use(op_operand(op, INPUT))) return false;
  LOCAL_VEC(IntVec, permutation);
  LOCAL_VEC(IntVec, added);
  FOR_EACH(dim, dims_of(op)) {
    int64_t added_before = 0;
    FOR_EACH(other, dims_of(broadcast)) added_before += other < dim;
    if (linalg_position(dims_of(broadcast), dim) < 0) vec_push(&permutation, dim - added_before);
  }
  FOR_EACH(dim, dims_of(broadcast)) vec_push(&added, linalg_position(dims_of(op), dim));
  Value *transposed = build_transposed(rewriter, op_operand(broadcast, INPUT), permutation.span);
  return replace(rewriter, op, &linalg_broadcast, transposed, added.span);
}

static const StructuredInterface transpose_methods = {
    .maps = transpose_maps, .iterators = linalg_parallel_iterators, .fill_region = fill_region};

const OpDef linalg_transpose = {
    MOVE_OP("linalg.transpose", "permutation", &transpose_methods),
    .verify = verify_transpose,
    .result_name = "transposed",
    .fold = fold_transpose,
    .patterns = PATTERNS(transpose_of_fill, compose_transposes, transpose_before_broadcast),
};

// broadcast

static bool verify_broadcast(Op *op) {
  Type *input = op_operand_type(op, INPUT), *init = op_operand_type(op, INIT);
  if (!linalg_verify_dims(op, "dimensions", dims_of(op), type_rank(init))) return false;
  LOCAL_VEC(IntVec, shape);
  FOR_EACH(size, type_shape(init))
    if (linalg_position(dims_of(op), size_index) < 0) vec_push(&shape, size);
  return span_equal(shape, type_shape(input)) ||
         op_error(op, "cannot make %T from %T by adding its 'dimensions'", init, input);
}

static void broadcast_maps(Op *op, AffineMapVec *maps) {
  size_t rank = type_rank(op_operand_type(op, INIT));
  vec_push(maps, linalg_map_without(op_context(op), rank, dims_of(op)));
  vec_push(maps, affine_map_identity(op_context(op), rank));
}

// broadcast(broadcast(x)) -> broadcast(x)
static bool compose_broadcasts(Rewriter *rewriter, Op *op) {
  Op *inner = value_op_if(op_operand(op, INPUT), &linalg_broadcast);
  if (!inner) return false;
  LOCAL_VEC(IntVec, added);
  int64_t inner_dim = 0;
  FOR_EACH(size, type_shape(op_operand_type(op, INIT)))
    if (linalg_position(dims_of(op), size_index) >= 0 || linalg_position(dims_of(inner), inner_dim++) >= 0)
      vec_push(&added, size_index);
  return replace(rewriter, op, &linalg_broadcast, op_operand(inner, INPUT), added.span);
}

static const StructuredInterface broadcast_methods = {
    .maps = broadcast_maps, .iterators = linalg_parallel_iterators, .fill_region = fill_region};

const OpDef linalg_broadcast = {
    MOVE_OP("linalg.broadcast", "dimensions", &broadcast_methods),
    .verify = verify_broadcast,
    .result_name = "broadcasted",
    .patterns = PATTERNS(linalg_remove_identity, compose_broadcasts),
};
