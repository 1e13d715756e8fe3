// Builds the arithmetic of affine expressions. Their divisions round to an infinity, and those of arith to zero.
#include "conversion/affine_exprs.h"
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/common/shaped.h"
#include "ir/control_flow.h"
#include "rewrite/build.h"

static Value *build_without_overflow(Rewriter *rewriter, const OpDef *def, Overflow flags, Value *a, Value *b) {
  return build_value(rewriter, def, .operands = VALUES(a, b),
                     .attrs = ATTRS(attr_enum(rewriter->context, &arith_overflow_attr, flags)));
}

// r = a rem b;  r < 0 ? r + b : r.  `zero` may be NULL.
static Value *modulo(Rewriter *rewriter, Value *a, Value *b, Value *zero, Overflow flags) {
  Value *remainder = build_from(rewriter, &arith_remsi, a, b);
  Value *is_negative = arith_build_cmpi(rewriter, CMPI_SLT, remainder, zero ? zero : arith_build_index(rewriter, 0));
  return build_from(rewriter, &arith_select, is_negative,
                    build_without_overflow(rewriter, &arith_addi, flags, remainder, b), remainder);
}

// a < 0 ? -1 - (-1 - a) / b : a / b
static Value *floor_divide(Rewriter *rewriter, Value *a, Value *b) {
  Value *zero = arith_build_index(rewriter, 0), *minus_one = arith_build_index(rewriter, -1),
        *is_negative = arith_build_cmpi(rewriter, CMPI_SLT, a, zero);
  Value *quotient = build_from(
      rewriter, &arith_divsi,
      build_from(rewriter, &arith_select, is_negative, build_from(rewriter, &arith_subi, minus_one, a), a), b);
  return build_from(rewriter, &arith_select, is_negative, build_from(rewriter, &arith_subi, minus_one, quotient),
                    quotient);
}

static bool is_size(Value *value) { return op_is_dim(value_op(value)); }

// a <= 0 ? -(-a / b) : (a - 1) / b + 1, where -a is unsigned if a may be the least index
static Value *ceil_divide(Rewriter *rewriter, Value *a, Value *b) {
  Value *zero = arith_build_index(rewriter, 0), *one = arith_build_index(rewriter, 1),
        *is_low = arith_build_cmpi(rewriter, CMPI_SLE, a, zero);
  Value *negated = build_from(rewriter, &arith_subi, zero, a), *lowered = build_from(rewriter, &arith_subi, a, one);
  Value *quotient = build_from(rewriter, is_size(a) ? &arith_divsi : &arith_divui,
                               build_from(rewriter, &arith_select, is_low, negated, lowered), b);
  Value *low = build_from(rewriter, &arith_subi, zero, quotient),
        *high = build_from(rewriter, &arith_addi, quotient, one);
  return build_from(rewriter, &arith_select, is_low, low, high);
}

static Value *combine(Rewriter *rewriter, TermKind kind, Value *a, Value *b) {
  switch (kind) {
  case AFFINE_ADD: return build_from(rewriter, &arith_addi, a, b);
  case AFFINE_MUL: return build_without_overflow(rewriter, &arith_muli, OVERFLOW_NSW, a, b);
  case AFFINE_MOD: return modulo(rewriter, a, b, NULL, OVERFLOW_NONE);
  case AFFINE_FLOOR_DIV: return floor_divide(rewriter, a, b);
  default: return ceil_divide(rewriter, a, b);
  }
}

bool affine_can_expand(AffineExpr *expr) {
  for (; affine_is_binary(expr); expr = affine_lhs(expr)) {
    AffineExpr *rhs = affine_rhs(expr);
    if (expr->kind >= AFFINE_MOD && affine_is_constant(rhs) ? affine_value(rhs) < 1 : !affine_can_expand(rhs))
      return false;
  }
  return true;
}

Value *affine_expand(Rewriter *rewriter, AffineExpr *expr, unsigned dim_count, Values operands) {
  LOCAL_VEC(AffineExprVec, edge);
  AffineExpr *leaf = affine_left_edge(expr, &edge);
  Value *value = affine_is_constant(leaf)
                     ? arith_build_index(rewriter, affine_value(leaf))
                     : values_at(operands, affine_position(leaf) + (leaf->kind == AFFINE_SYMBOL ? dim_count : 0));
  while (edge.size) {
    AffineExpr *next = vec_pop(&edge);
    value = combine(rewriter, next->kind, value, affine_expand(rewriter, affine_rhs(next), dim_count, operands));
  }
  return value;
}

void affine_expand_map(Rewriter *rewriter, AffineMap *map, Values operands, ValueVec *results) {
  FOR_EACH(expr, affine_map_results(map))
    vec_push(results, affine_expand(rewriter, expr, affine_dim_count(map), operands));
}

// Gives the stride of each of `digits` but the last.
static void build_strides(Rewriter *rewriter, Op *op, size_t digits, Overflow flags, ValueVec *strides) {
  Ints basis = attr_i64s(op_attr(op, BASIS_STATIC));
  Values dynamic = op_group(op, BASIS_DYNAMIC);
  size_t next_dynamic = dynamic.size;
  Value *variable = NULL;
  uint64_t fixed = 1;
  vec_resize(strides, digits - 1);
  for (size_t digit = digits - 1; digit--;) {
    int64_t size = basis.items[--basis.size];
    Value *factor = size == DYNAMIC ? values_at(dynamic, --next_dynamic) : NULL;
    if (factor)
      variable = variable ? build_without_overflow(rewriter, &arith_muli, flags, variable, factor) : factor;
    else
      fixed *= (uint64_t)size;
    Value *stride = variable && fixed == 1 ? variable : arith_build_index(rewriter, (int64_t)fixed);
    strides->items[digit] =
        variable && fixed != 1 ? build_without_overflow(rewriter, &arith_muli, flags, variable, stride) : stride;
  }
}

// Whether the static sizes of the digits after the first have a product that no index holds.
static bool strides_overflow(const Op *op) {
  Ints basis = attr_i64s(op_attr(op, BASIS_STATIC));
  int64_t product = 1;
  FOR_EACH(size, ints_slice(basis, basis.size + 1 - op->result_count, op->result_count - 1U))
    if (size != DYNAMIC && __builtin_mul_overflow(product, size, &product)) return true;
  return false;
}

// Divides the digits off one at a time, from the last.
static void take_off_digits(Rewriter *rewriter, Op *op, ValueVec *results) {
  Ints basis = attr_i64s(op_attr(op, BASIS_STATIC));
  Values dynamic = op_group(op, BASIS_DYNAMIC);
  size_t next_dynamic = dynamic.size;
  Value *rest = op_operand(op, BASIS_INDICES);
  size_t first = results->size;
  vec_resize(results, first + op->result_count);
  for (size_t digit = op->result_count - 1; digit; digit--) {
    int64_t fixed = basis.items[--basis.size];
    Value *size = fixed == DYNAMIC ? values_at(dynamic, --next_dynamic) : arith_build_index(rewriter, fixed);
    results->items[first + digit] = modulo(rewriter, rest, size, NULL, OVERFLOW_NONE);
    rest = floor_divide(rewriter, rest, size);
  }
  results->items[first] = rest;
}

void affine_expand_delinearize(Rewriter *rewriter, Op *op, ValueVec *results) {
  Value *index = op_operand(op, BASIS_INDICES);
  if (op->result_count <= 1) return values_append(results, values_slice(op_operands(op), 0, op->result_count));
  if (strides_overflow(op)) return take_off_digits(rewriter, op, results);
  LOCAL_VEC(ValueVec, strides);
  build_strides(rewriter, op, op->result_count, OVERFLOW_NSW | OVERFLOW_NUW, &strides);
  Value *zero = arith_build_index(rewriter, 0);
  vec_push(results, build_from(rewriter, &arith_floordivsi, index, strides.items[0]));
  FOR_EACH(stride, strides) {
    Value *rest = modulo(rewriter, index, stride, zero, OVERFLOW_NSW);
    vec_push(results, stride_index + 1 < strides.size
                          ? build_from(rewriter, &arith_divsi, rest, strides.items[stride_index + 1])
                          : rest);
  }
}

// How many of the loops around `op` a value could be hoisted out of.
static size_t invariant_loops(Op *op, Value *value) {
  size_t count = 0;
  Op *home = block_parent_op(value_block(value));
  for (op = op_parent(op); op && op != home; op = op_parent(op)) count += op_as_loop(op) != NULL;
  return count;
}

// The terms that vary least are added first, so that their sum can leave the loops.
void affine_expand_linearize(Rewriter *rewriter, Op *op, ValueVec *results) {
  Values digits = op_group(op, BASIS_INDICES);
  if (!digits.size) return vec_push(results, arith_build_index(rewriter, 0));
  LOCAL_VEC(ValueVec, strides);
  build_strides(rewriter, op, digits.size, affine_is_disjoint(op) ? OVERFLOW_NSW | OVERFLOW_NUW : OVERFLOW_NSW,
                &strides);
  LOCAL_VEC(ValueVec, terms);
  LOCAL_VEC(VEC(size_t), depths);
  FOR_VALUES(digit, digits) {
    size_t depth = invariant_loops(op, digit), at = terms.size;
    if (digit_index < strides.size)
      digit = build_without_overflow(rewriter, &arith_muli, OVERFLOW_NSW, digit, strides.items[digit_index]);
    while (at && depths.items[at - 1] < depth) at--;
    vec_insert(&terms, at, digit);
    vec_insert(&depths, at, depth);
  }
  Value *sum = NULL;
  FOR_EACH(term, terms) sum = sum ? build_without_overflow(rewriter, &arith_addi, OVERFLOW_NSW, sum, term) : term;
  vec_push(results, sum);
}
