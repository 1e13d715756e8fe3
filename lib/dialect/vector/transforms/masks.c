// Rewrites the ops that make masks, and has the pass that moves the mask of a `vector.mask` into the op inside it.
#include "analysis/ranges.h"
#include "dialect/vector/transforms/make.h"
#include "rewrite/build.h"

// create_mask(n, rest) -> row i is i < n ? create_mask(rest) : false
static bool unroll_create_mask(Rewriter *rewriter, Op *op) {
  Type *type = result_type(op);
  if (!has_rows(type)) return false;
  move_before_mask(rewriter, op);
  Value *inside = build_value(rewriter, &vector_create_mask, .operands = values_skip(op_operands(op), 1),
                              .types = TYPES(vector_row_type(type)));
  Value *outside = make_zero(rewriter, vector_row_type(type)), *result = make_zero(rewriter, type);
  for (int64_t row = 0; row < type_dim(type, 0); row++) {
    Value *is_inside = arith_build_cmpi(rewriter, CMPI_SLT, arith_build_index(rewriter, row), op_operand(op, 0));
    result = make_insert(rewriter, build_from(rewriter, &arith_select, is_inside, inside, outside), result, INTS(row));
  }
  return rewriter_replace_with_value(rewriter, op, result);
}

static bool lower_constant_mask(Rewriter *rewriter, Op *op) {
  Type *type = result_type(op);
  move_before_mask(rewriter, op);
  int64_t bound = numbers_of(op).items[0];
  if (type_rank(type) <= 1) {
    LOCAL_VEC(IntVec, flags);
    for (int64_t i = 0; i < type_element_count(type); i++) vec_push(&flags, i < bound);
    return rewriter_replace_with_value(rewriter, op, arith_build_constant(rewriter, dense_from_ints(type, flags.span)));
  }
  if (!has_rows(type)) return false;
  Value *inside = build_value(rewriter, &vector_constant_mask, .types = TYPES(vector_row_type(type)),
                              .attrs = ATTRS(attr_i64_array(rewriter->context, ints_skip(numbers_of(op), 1))));
  Value *result = make_zero(rewriter, type);
  for (int64_t row = 0; row < bound; row++) result = make_insert(rewriter, inside, result, INTS(row));
  return rewriter_replace_with_value(rewriter, op, result);
}

// select(c, [true], [false]) -> broadcast(c)
static bool select_to_broadcast(Rewriter *rewriter, Op *op) {
  Type *type = result_type(op), *flag = op_operand_type(op, ARITH_SELECT_CONDITION);
  return type_is_bool(flag) && type == vector_of(1, false, flag) &&
         match_one(value_constant(op_operand(op, ARITH_SELECT_TRUE_VALUE))) &&
         match_zero(value_constant(op_operand(op, ARITH_SELECT_FALSE_VALUE))) &&
         vector_replace_with_unary(rewriter, op, &vector_broadcast, op_operand(op, ARITH_SELECT_CONDITION));
}

const PatternDef vector_mask_patterns[] = {
    PATTERN(&vector_create_mask, unroll_create_mask),
    PATTERN(&vector_constant_mask, lower_constant_mask),
    PATTERN(&vector_mask, vector_remove_full_mask),
    PATTERN(&arith_select, select_to_broadcast),
    {0},
};

Value *vector_build_mask_bound(Rewriter *rewriter, Op *mask, Type *integer) {
  move_before_mask(rewriter, mask);
  rewriter = WITH_LOC(rewriter, op_loc(mask));
  Value *bound = op_operand(mask, 0);
  IntRange range = range_of_value(bound), room = range_of_type(integer);
  if (range.least < room.least) bound = build_from(rewriter, &arith_maxsi, bound, arith_build_index(rewriter, 0));
  if (range.greatest > room.greatest)
    bound = build_from(rewriter, &arith_minsi, bound, arith_build_index(rewriter, (int64_t)room.greatest));
  return build_as(rewriter, &arith_index_cast, integer, bound);
}

// create_mask(n) -> [0, 1, ...] < n
bool vector_mask_to_comparison(Rewriter *rewriter, Op *op, unsigned index_width) {
  Type *type = result_type(op), *integer = type_int(rewriter->context, index_width);
  if (type_rank(type) > 1 || type_is_scalable(type)) return false;
  move_before_mask(rewriter, op);
  LOCAL_VEC(IntVec, steps);
  for (int64_t i = 0; i < type_element_count(type); i++) vec_push(&steps, i);
  Value *indices = arith_build_constant(rewriter, dense_from_ints(type_with_element(type, integer), steps.span));
  Value *bound =
      build_as(rewriter, &vector_broadcast, value_type(indices), vector_build_mask_bound(rewriter, op, integer));
  return rewriter_replace_with_value(rewriter, op, arith_build_cmpi(rewriter, CMPI_SLT, indices, bound));
}

static Value *both(Rewriter *rewriter, Value *mask, Value *other) {
  return other && vector_mask_contents(other) != MASK_ALL_TRUE ? build_from(rewriter, &arith_andi, mask, other) : mask;
}

// mask(m) { transfer } -> transfer with the mask m
static bool absorb_into_transfer(Rewriter *rewriter, Op *op) {
  if (!masking_op(op)) return false;
  move_before_mask(rewriter, op);
  Transfer transfer = transfer_of(op);
  Value *passthru = op_group_value(masking_op(op), VECTOR_MASK_PASSTHRU), *mask = mask_around(op);
  if (type_is_vector(type_element(value_type(transfer.base)))) return false; // Such a transfer takes no mask.
  if (passthru && !affine_map_is_minor_identity(transfer.map)) return false;
  transfer.mask = both(rewriter, mask, transfer.mask);
  if (op_is(op, &vector_transfer_write))
    return replace_masked(rewriter, op, op_results(make_write(rewriter, &transfer, source_of(op))));
  Value *read = op_result(make_read(rewriter, &transfer, op_group_value(op, VECTOR_TRANSFER_READ_PADDING)), 0);
  return replace_masked(rewriter, op,
                        VALUES(passthru ? build_from(rewriter, &arith_select, mask, read, passthru) : read));
}

static bool absorb_into_gather(Rewriter *rewriter, Op *op) {
  if (!masking_op(op)) return false;
  move_before_mask(rewriter, op);
  Value *own = op_group_value(op, VECTOR_GATHER_MASK), *mask = both(rewriter, mask_around(op), own);
  Value *passthru =
      mask == mask_around(op) ? make_zero(rewriter, result_type(op)) : op_group_value(op, VECTOR_GATHER_VALUE);
  Op *gather = rewriter_clone(rewriter, op, NULL);
  op_splice_operands(gather, gather->operand_count - 2U, 2, VALUES(mask, passthru));
  return replace_masked(rewriter, op, op_results(gather));
}

static PassResult run(UNUSED const Pass *pass, Op *function) {
  static const PatternDef absorptions[] = {PATTERN(&vector_transfer_read, absorb_into_transfer),
                                           PATTERN(&vector_transfer_write, absorb_into_transfer),
                                           PATTERN(&vector_gather, absorb_into_gather),
                                           {0}};
  CLEANUP(pattern_set_free) PatternSet patterns = {0};
  pattern_set_add_table(&patterns, op_context(function), absorptions);
  pattern_set_add_patterns_of(&patterns, op_context(function), &vector_mask);
  bool changed = false;
  apply_patterns_greedily(function, &patterns, GREEDY_DEFAULTS, &changed);
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef vector_lower_mask_pass = {
    "lower-vector-mask",
    "LowerVectorMaskPass",
    "Move the mask of a `vector.mask` into the transfer or gather that it holds",
    .family = "Vector",
    .anchor = "func.func",
    .dialects = DIALECTS(&vector_dialect),
    .run = run,
};
