// The ops that join digits into an index, and split one into digits. A basis has a size per digit, but may lack the
// first.
#include "analysis/ranges.h"
#include "dialect/affine/internal.h"

static Ints static_basis(const Op *op) { return attr_i64s(op_attr(op, BASIS_STATIC)); }

static bool verify_basis(Op *op) {
  size_t digits = affine_digits(op).size, sizes = static_basis(op).size;
  if (digits != sizes && digits != sizes + 1)
    return op_error(op, "has %zu indices, but its basis calls for %zu or %zu", digits, sizes, sizes + 1);
  FOR_EACH(size, static_basis(op)) {
    if (size <= 0 && size != DYNAMIC && op_is(op, &affine_delinearize_index))
      return op_error(op, "has the size %ld in its basis, which is not positive", size);
  }
  return mixed_verify(op, BASIS_STATIC, BASIS_DYNAMIC, sizes, "size");
}

// Constant sizes become static.
static bool fold_basis(Op *op) {
  if (!any_is_constant(op_group(op, BASIS_DYNAMIC))) return false;
  LOCAL_VEC(ValueOrAttrVec, basis);
  mixed_read(op, BASIS_STATIC, BASIS_DYNAMIC, &basis);
  if (!mixed_fold_constants(&basis, op_is(op, &affine_delinearize_index) ? 1 : DYNAMIC + 1)) return false;
  mixed_write(op, BASIS_STATIC, BASIS_DYNAMIC, &basis);
  return true;
}

// The static size of a digit other than the first.
static int64_t digit_size(const Op *op, size_t digit) {
  return static_basis(op).items[digit + static_basis(op).size - affine_digits(op).size];
}

// One digit -> the index;  a constant -> its digits
static FoldStatus fold_delinearize(Fold *fold) {
  Op *op = fold->op;
  if (fold_basis(op)) return FOLD_IN_PLACE;
  if (op->result_count == 1) return fold_to_value(fold, op_operand(op, BASIS_INDICES));
  int64_t rest, digit = 0;
  if (!op->result_count || op->operand_count > 1 || !match_int64(fold->constants[BASIS_INDICES], &rest))
    return FOLD_FAILED;
  for (size_t i = op->result_count - 1; i; i--) {
    affine_compute(AFFINE_MOD, rest, digit_size(op, i), &digit);
    affine_compute(AFFINE_FLOOR_DIV, rest, digit_size(op, i), &rest);
    fold->results[i] = mixed_index(op_context(op), digit);
  }
  return fold_to_attr(fold, attr_index(op_context(op), rest));
}

// It divides by the sizes.
static bool has_positive_basis(Op *op) {
  FOR_VALUES(size, op_group(op, BASIS_DYNAMIC))
    if (range_of_value(size).least < 1) return false;
  return true;
}

const OpDef affine_delinearize_index = {
    .name = "affine.delinearize_index",
    .signature = "(linear_index: index, dynamic_basis: index...) -> (multi_index: index...) {static_basis: I64Array}",
    .format =
        "$linear_index `into` custom<ParenIndexList>($dynamic_basis, $static_basis) attr-dict `:` type($multi_index)",
    .traits = NO_EFFECTS,
    .is_speculatable = has_positive_basis,
    .verify = verify_basis,
    .fold = fold_delinearize,
    .patterns = affine_delinearize_patterns,
};

// linearize ::= `disjoint`? `[` value, ... `]` `by` `(` basis `)` attr-dict `:` type
static bool parse_linearize(Parser *p, ParsedOp *op) {
  if (parse_accept(p, "disjoint")) op->attrs.items[AFFINE_LINEARIZE_INDEX_DISJOINT] = attr_unit(p->context);
  LOCAL_VEC(OperandNameVec, names);
  if (!parse_operands_in(p, "[", "]", &names) || !parse_expect(p, "by")) return false;
  size_t digits = names.size;
  if (!parse_mixed_list(p, "(", ")", &names, &op->attrs.items[BASIS_STATIC], NULL) || !parse_attr_dict(p, op))
    return false;
  vec_append(&op->segments, INTS((int64_t)digits, (int64_t)(names.size - digits)));
  return parse_expect(p, ":") && parse_types(p, &op->types) &&
         resolve_operands_as(p, names.span, type_index(p->context), &op->operands);
}

static void print_linearize(Printer *p, Op *op) {
  print(p, "%s [%R] by ", affine_is_disjoint(op) ? " disjoint" : "", affine_digits(op));
  print_mixed_list(p, "(", ")", op_group(op, BASIS_DYNAMIC), op_attr(op, BASIS_STATIC), NULL);
  print_attr_dict(p, op, ALL_SLOTS);
  print_text(p, " : index");
}

// One digit -> that digit;  constants -> their index
static FoldStatus fold_linearize(Fold *fold) {
  Op *op = fold->op;
  if (fold_basis(op)) return FOLD_IN_PLACE;
  size_t count = affine_digits(op).size;
  if (count == 1) return fold_to_value(fold, op_operand(op, 0));
  if (op->operand_count > count) return FOLD_FAILED;
  int64_t index = 0, digit;
  for (size_t i = 0; i < count; i++) {
    if (!match_int64(fold->constants[i], &digit) ||
        (i && !affine_compute(AFFINE_MUL, index, digit_size(op, i), &index)) ||
        !affine_compute(AFFINE_ADD, index, digit, &index))
      return FOLD_FAILED;
  }
  return fold_to_attr(fold, attr_index(op_context(op), index));
}

const OpDef affine_linearize_index = {
    .name = "affine.linearize_index",
    .signature = "(multi_index: index..., dynamic_basis: index...) -> (linear_index: index)"
                 "{static_basis: I64Array, disjoint: Flag = false}",
    .traits = PURE,
    .verify = verify_basis,
    .parse = parse_linearize,
    .print = print_linearize,
    .fold = fold_linearize,
    .patterns = affine_linearize_patterns,
};
