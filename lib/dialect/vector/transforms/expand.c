// Takes apart the vector ops that convert-vector-to-llvm leaves as they are, one dimension at a time.
#include "dialect/vector/transforms/make.h"
#include "ir/walk.h"
#include "rewrite/build.h"

// Each of these replaces its op, and appends the ops that it builds of the same kind.
typedef void (*ExpandFn)(Rewriter *rewriter, Op *op, OpVec *pending);

// Scans

// The scanned dimension is moved to the front, and back. An inclusive scan does not read its initial value.
static void expand_scan(Rewriter *rewriter, Op *op, UNUSED OpVec *pending) {
  Value *source = op_operand(op, VECTOR_SOURCE), *sum = op_operand(op, VECTOR_SCAN_INITIAL_VALUE);
  int64_t dim = attr_int_value(op_attr(op, VECTOR_SCAN_REDUCTION_DIM)), rank = (int64_t)type_rank(value_type(source));
  bool is_inclusive = attr_int_value(op_attr(op, VECTOR_SCAN_INCLUSIVE));
  LOCAL_VEC(IntVec, to_front);
  LOCAL_VEC(IntVec, back);
  for (int64_t i = 0; i < rank; i++) {
    vec_push(&to_front, i ? i - (i <= dim) : dim);
    vec_push(&back, i == dim ? 0 : i + (i < dim));
  }
  if (dim) source = make_transpose(rewriter, source, to_front.span);
  if (rank == 1) sum = vector_build_extract(rewriter, sum, (Ints){0});
  Value *result = source;
  for (int64_t i = 0; i < type_dim(value_type(source), 0); i++) {
    Value *term = i || is_inclusive ? make_row(rewriter, source, i - !is_inclusive) : sum;
    sum = i ? make_combination(rewriter, attr_enum_value(op_attr(op, VECTOR_KIND)), term, sum, NULL) : term;
    result = make_insert(rewriter, sum, result, INTS(i));
  }
  if (dim) result = make_transpose(rewriter, result, back.span);
  rewriter_replace(rewriter, op,
                   VALUES(result, rank == 1 ? build_as(rewriter, &vector_broadcast,
                                                       op_result_type(op, VECTOR_SCAN_ACCUMULATED_VALUE), sum)
                                            : sum));
}

// Loads and stores

static size_t base_of(const Op *op) { return op_is(op, &vector_store) ? VECTOR_STORE_BASE : VECTOR_BASE; }

static Type *accessed_type(const Op *op) {
  return op_is(op, &vector_load)
             ? op_result_type(op, 0)
             : op_operand_type(op, op_is(op, &vector_store) ? VECTOR_STORED : op->operand_count - 1);
}

static bool accesses_rows(const Op *op) {
  if (!op_is(op, &vector_load) && !op_is(op, &vector_store) && !op_is(op, &vector_maskedload) &&
      !op_is(op, &vector_maskedstore) && !op_is(op, &vector_scatter))
    return false;
  Type *base = op_operand_type(op, base_of(op)), *vector = accessed_type(op);
  return type_is_memref(base) && has_rows(vector) && !type_is_vector(type_element(base)) &&
         (op_is(op, &vector_scatter) || type_rank(vector) <= type_rank(base));
}

static void expand_access(Rewriter *rewriter, Op *op, OpVec *pending) {
  Type *vector = accessed_type(op), *row_type = vector_row_type(vector);
  size_t row_index = base_of(op) + 1 + type_rank(op_operand_type(op, base_of(op))) - type_rank(vector);
  Value *result = op->result_count ? make_poison(rewriter, vector) : NULL;
  for (int64_t row = 0; row < type_dim(vector, 0); row++) {
    LOCAL_VEC(ValueVec, operands);
    FOR_VALUES(operand, op_operands(op))
      vec_push(&operands, type_is_vector(value_type(operand)) ? make_row(rewriter, operand, row) : operand);
    if (row && !op_is(op, &vector_scatter))
      operands.items[row_index] =
          build_from(rewriter, &arith_addi, operands.items[row_index], arith_build_index(rewriter, row));
    vec_push(pending,
             build(rewriter, op_def(op), .operands = values_of(operands), .types = {&row_type, op->result_count}));
    if (result) result = make_insert(rewriter, op_result(vec_last(pending), 0), result, INTS(row));
  }
  rewriter_replace(rewriter, op, values_array(&result, op->result_count));
}

// Positions that are not static

static size_t whole_of(const Op *op) { return op_is(op, &vector_insert) ? VECTOR_DEST : VECTOR_SOURCE; }

static bool picks_row_dynamically(const Op *op) {
  if (!op_is(op, &vector_extract) && !op_is(op, &vector_insert)) return false;
  Type *whole = op_operand_type(op, whole_of(op));
  FOR_EACH(index, attr_i64s(op_attr(op, VECTOR_NUMBERS)))
    if (index == DYNAMIC) return index_index + 1 < type_rank(whole) && has_rows(whole);
  return false;
}

// `chosen` if the index is `row`, else `other`.
static Value *make_choice(Rewriter *rewriter, Value *index, int64_t row, Value *chosen, Value *other) {
  Value *matches = arith_build_cmpi(rewriter, CMPI_EQ, index, arith_build_index(rewriter, row));
  return build_from(rewriter, &arith_select, matches, chosen, other);
}

static void expand_position(Rewriter *rewriter, Op *op, OpVec *pending) {
  bool inserts = op_is(op, &vector_insert);
  Ints position = attr_i64s(op_attr(op, VECTOR_NUMBERS)), rest = ints_slice(position, 1, position.size - 1);
  Value *whole = op_operand(op, whole_of(op)),
        *index = *position.items == DYNAMIC ? op_operand(op, whole_of(op) + 1) : NULL;
  int64_t choices = index ? type_dim(value_type(whole), 0) : 0;
  Value *part = make_row(rewriter, whole, index ? 0 : *position.items);
  for (int64_t row = 1; row < choices; row++)
    part = make_choice(rewriter, index, row, make_row(rewriter, whole, row), part);
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, op_operands(op));
  operands.items[whole_of(op)] = part;
  if (index) vec_erase(&operands, whole_of(op) + 1);
  part = *operands.items;
  if (rest.size) {
    part = build_value(rewriter, op_def(op), .operands = values_of(operands),
                       .attrs = ATTRS(attr_i64_array(rewriter->context, rest)));
    vec_push(pending, value_op(part));
  }
  Value *result = !inserts ? part : index ? whole : make_insert(rewriter, part, whole, INTS(*position.items));
  for (int64_t row = 0; inserts && row < choices; row++)
    result = make_insert(rewriter, make_choice(rewriter, index, row, part, make_row(rewriter, whole, row)), result,
                         INTS(row));
  rewriter_replace_with_value(rewriter, op, result);
}

// An extraction may give an element for a vector of one element, or the reverse.

static bool extracts_inexactly(const Op *op) {
  if (!op_is(op, &vector_extract)) return false;
  bool reaches_element = attr_array_size(op_attr(op, VECTOR_NUMBERS)) == type_rank(op_operand_type(op, VECTOR_SOURCE));
  return reaches_element == type_is_vector(op_result_type(op, 0));
}

static void expand_inexact(Rewriter *rewriter, Op *op, OpVec *pending) {
  Type *type = op_result_type(op, 0);
  Value *exact = build_value(rewriter, &vector_extract, .operands = op_operands(op), .attrs = op_slots(op));
  vec_push(pending, value_op(exact));
  rewriter_replace_with_value(rewriter, op,
                              type_is_vector(type) ? build_as(rewriter, &vector_broadcast, type, exact)
                                                   : make_row(rewriter, exact, 0));
}

// The pass

static bool can_expand_scan(Type *vector) {
  return !type_is_scalable(vector) && type_signedness(type_element(vector)) == SIGNLESS;
}

static ExpandFn expansion_of(const Op *op) {
  if (op_is(op, &vector_scan)) return can_expand_scan(op_result_type(op, 0)) ? expand_scan : NULL;
  if (accesses_rows(op)) return masking_op(op) ? NULL : expand_access;
  if (extracts_inexactly(op)) return expand_inexact;
  return picks_row_dynamically(op) ? expand_position : NULL;
}

static PassResult run(UNUSED const Pass *pass, Op *root) {
  bool changed = vector_rewrite_buffers(root);
  LOCAL_VEC(OpVec, pending);
  FOR_NESTED(op, root)
    if (expansion_of(op)) vec_push(&pending, op);
  if (!pending.size) return changed ? PASS_CHANGED : PASS_UNCHANGED;
  if (!vector_check_sizes(root)) return PASS_FAILED;
  while (pending.size) {
    Op *op = vec_pop(&pending);
    Rewriter rewriter = rewriter_before(op);
    move_before_mask(&rewriter, op);
    if (expansion_of(op)) expansion_of(op)(&rewriter, op, &pending);
  }
  return PASS_CHANGED;
}

const PassDef vector_expand_pass = {
    "vector-expand",
    "VectorExpandPass",
    "Rewrite scans, loads and stores of several dimensions, and rows at a dynamic position, as operations on rows; and accesses to buffers of vectors",
    .is_own = true,
    .dialects = DIALECTS(&vector_dialect),
    .run = run,
};
