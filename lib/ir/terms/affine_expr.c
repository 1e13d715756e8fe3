// Building affine expressions in their canonical form, and questions about them.
#include "ir/context/context.h"
#include "ir/terms/affine.h"

AffineExpr *affine_dim(Context *context, unsigned position) {
  if (position < COUNT(context->dims)) return context_cached(&context->dims[position], context, AFFINE_DIM, position);
  return TERM(context, AFFINE_DIM, .tag = position);
}
AffineExpr *affine_symbol(Context *context, unsigned position) { return TERM(context, AFFINE_SYMBOL, .tag = position); }

AffineExpr *affine_constant(Context *context, int64_t value) {
  return TERM(context, AFFINE_CONSTANT, .data = &value, .data_size = sizeof value);
}

bool affine_compute(TermKind kind, int64_t lhs, int64_t rhs, int64_t *result) {
  if (kind == AFFINE_ADD) return !__builtin_add_overflow(lhs, rhs, result);
  if (kind == AFFINE_MUL) return !__builtin_mul_overflow(lhs, rhs, result);
  if (kind == AFFINE_MOD ? rhs < 1 : !rhs || (lhs == INT64_MIN && rhs == -1)) return false;
  int64_t quotient = lhs / rhs, rest = lhs % rhs;
  if (kind == AFFINE_MOD)
    *result = rest < 0 ? rest + rhs : rest;
  else if (kind == AFFINE_FLOOR_DIV)
    *result = quotient - (rest && (rest < 0) != (rhs < 0));
  else
    *result = quotient + (rest && (rest < 0) == (rhs < 0));
  return true;
}

AffineExpr *affine_binary_int(TermKind kind, AffineExpr *lhs, int64_t rhs) {
  return affine_binary(kind, lhs, affine_constant(lhs->context, rhs));
}

static bool divides(int64_t divisor, int64_t value) { return divisor == -1 || (divisor && value % divisor == 0); }

// Whether it is `x kind c`, for a constant c.
static bool has_constant(AffineExpr *expr, TermKind kind) {
  return expr->kind == kind && affine_is_constant(affine_rhs(expr));
}

// (x op c0) op c1 -> x op (c0 op c1);  (x op c) op y -> (x op y) op c
static AffineExpr *move_constant_out(TermKind kind, AffineExpr *lhs, AffineExpr *rhs) {
  if (!has_constant(lhs, kind)) return NULL;
  if (!affine_is_constant(rhs)) return affine_binary(kind, affine_binary(kind, affine_lhs(lhs), rhs), affine_rhs(lhs));
  int64_t both;
  if (!affine_compute(kind, affine_value(affine_rhs(lhs)), affine_value(rhs), &both)) return NULL;
  return affine_binary_int(kind, affine_lhs(lhs), both);
}

// x * c0 + x * c1 -> x * (c0 + c1)
static AffineExpr *add_like_terms(AffineExpr *lhs, AffineExpr *rhs) {
  AffineExpr *terms[] = {lhs, rhs};
  int64_t sum = 0;
  for (size_t i = 0; i < COUNT(terms); i++) {
    bool is_scaled = has_constant(terms[i], AFFINE_MUL);
    if (!affine_compute(AFFINE_ADD, sum, is_scaled ? affine_value(affine_rhs(terms[i])) : 1, &sum)) return NULL;
    if (is_scaled) terms[i] = affine_lhs(terms[i]);
  }
  return terms[0] == terms[1] ? affine_binary_int(AFFINE_MUL, terms[0], sum) : NULL;
}

static AffineExpr *simplify_add(AffineExpr *lhs, AffineExpr *rhs);

// x - (x floordiv q) * q -> x mod q, also where x is the last term of a sum
static AffineExpr *recognize_mod(AffineExpr *lhs, AffineExpr *rhs) {
  if (rhs->kind != AFFINE_MUL) return NULL;
  AffineExpr *factor = affine_lhs(rhs), *scale = affine_rhs(rhs);
  if (affine_is_value(scale, -1) && factor->kind == AFFINE_MUL) {
    AffineExpr *quotient = affine_lhs(factor), *divisor = affine_rhs(factor);
    bool matches = quotient->kind == AFFINE_FLOOR_DIV && affine_lhs(quotient) == lhs && affine_rhs(quotient) == divisor;
    return matches ? affine_binary(AFFINE_MOD, lhs, divisor) : NULL;
  }
  if (factor->kind != AFFINE_FLOOR_DIV) return NULL;
  int64_t divisor = affine_is_constant(affine_rhs(factor)) ? affine_value(affine_rhs(factor)) : 0;
  if (divisor > 0 && affine_lhs(factor) == lhs && affine_is_value(scale, -divisor))
    return affine_binary_int(AFFINE_MOD, lhs, divisor);
  AffineExpr *tail = lhs->kind == AFFINE_ADD ? simplify_add(affine_rhs(lhs), rhs) : NULL;
  return tail ? affine_add(affine_lhs(lhs), tail) : NULL;
}

// Constants, and then symbols, go to the right.
static bool belongs_right(AffineExpr *lhs, AffineExpr *rhs) {
  return affine_is_constant(lhs) || (affine_is_symbolic(lhs) && !affine_is_symbolic(rhs));
}

static AffineExpr *simplify_add(AffineExpr *lhs, AffineExpr *rhs) {
  if (belongs_right(lhs, rhs)) return affine_add(rhs, lhs);
  if (affine_is_value(rhs, 0)) return lhs;
  AffineExpr *simpler = add_like_terms(lhs, rhs);
  if (!simpler) simpler = move_constant_out(AFFINE_ADD, lhs, rhs);
  return simpler ? simpler : recognize_mod(lhs, rhs);
}

static AffineExpr *simplify_mul(AffineExpr *lhs, AffineExpr *rhs) {
  if (!affine_is_symbolic(lhs) && !affine_is_symbolic(rhs)) return NULL;
  if (belongs_right(lhs, rhs)) return affine_mul(rhs, lhs);
  if (affine_is_value(rhs, 1)) return lhs;
  return affine_is_value(rhs, 0) ? rhs : move_constant_out(AFFINE_MUL, lhs, rhs);
}

// (x * 6) div 3 -> x * 2;  (x * 6 + y) floordiv 3 -> x * 2 + y floordiv 3
static AffineExpr *simplify_division(TermKind kind, AffineExpr *lhs, int64_t divisor) {
  int64_t scale;
  if (divisor == 1) return lhs;
  if (has_constant(lhs, AFFINE_MUL) && divides(divisor, affine_value(affine_rhs(lhs))) &&
      affine_compute(kind, affine_value(affine_rhs(lhs)), divisor, &scale))
    return affine_binary_int(AFFINE_MUL, affine_lhs(lhs), scale);
  if (kind != AFFINE_FLOOR_DIV) return NULL;
  LOCAL_VEC(AffineExprVec, split);
  for (bool rest_divides = false; lhs->kind == AFFINE_ADD; lhs = affine_lhs(lhs)) {
    if (!rest_divides && !divides(divisor, affine_largest_divisor(affine_rhs(lhs)))) {
      rest_divides = divides(divisor, affine_largest_divisor(affine_lhs(lhs)));
      if (!rest_divides) break;
    }
    vec_push(&split, affine_rhs(lhs));
  }
  if (!split.size) return NULL;
  AffineExpr *sum = affine_binary_int(kind, lhs, divisor);
  while (split.size) sum = affine_add(sum, affine_binary_int(kind, vec_pop(&split), divisor));
  return sum;
}

// (x * 6) mod 3 -> 0;  (x * 6 + y) mod 3 -> y mod 3;  (x mod 6) mod 3 -> x mod 3
static AffineExpr *simplify_mod(AffineExpr *lhs, int64_t modulus) {
  if (modulus < 1) return NULL;
  if (divides(modulus, affine_largest_divisor(lhs))) return affine_constant(lhs->context, 0);
  AffineExpr *rest = lhs;
  while (rest->kind == AFFINE_ADD && divides(modulus, affine_largest_divisor(affine_rhs(rest))))
    rest = affine_lhs(rest);
  if (rest->kind == AFFINE_ADD && divides(modulus, affine_largest_divisor(affine_lhs(rest)))) rest = affine_rhs(rest);
  if (has_constant(rest, AFFINE_MOD) && affine_value(affine_rhs(rest)) > 0 &&
      divides(modulus, affine_value(affine_rhs(rest))))
    rest = affine_lhs(rest);
  return rest == lhs ? NULL : affine_binary_int(AFFINE_MOD, rest, modulus);
}

static AffineExpr *simplify(TermKind kind, AffineExpr *lhs, AffineExpr *rhs) {
  int64_t value;
  if (affine_is_constant(lhs) && affine_is_constant(rhs))
    return affine_compute(kind, affine_value(lhs), affine_value(rhs), &value) ? affine_constant(lhs->context, value)
                                                                              : NULL;
  if (kind == AFFINE_ADD) return simplify_add(lhs, rhs);
  if (kind == AFFINE_MUL) return simplify_mul(lhs, rhs);
  if (!affine_is_constant(rhs) || !affine_value(rhs)) return NULL;
  return kind == AFFINE_MOD ? simplify_mod(lhs, affine_value(rhs)) : simplify_division(kind, lhs, affine_value(rhs));
}

AffineExpr *affine_binary(TermKind kind, AffineExpr *lhs, AffineExpr *rhs) {
  AffineExpr *simpler = simplify(kind, lhs, rhs);
  if (simpler) return simpler;
  bool commutes_variables = kind <= AFFINE_MUL && lhs->kind >= AFFINE_DIM && lhs->kind == rhs->kind;
  if (commutes_variables && affine_position(lhs) > affine_position(rhs)) SWAP(lhs, rhs);
  return TERM(lhs->context, kind, CHILDREN(lhs, rhs));
}

AffineExpr *affine_left_edge(AffineExpr *expr, AffineExprVec *edge) {
  for (; affine_is_binary(expr); expr = affine_lhs(expr)) vec_push(edge, expr);
  return expr;
}

bool affine_is_pure(AffineExpr *expr) {
  for (; affine_is_binary(expr); expr = affine_lhs(expr)) {
    bool any_rhs = expr->kind == AFFINE_ADD || (expr->kind == AFFINE_MUL && affine_is_constant(affine_lhs(expr)));
    if (any_rhs ? !affine_is_pure(affine_rhs(expr)) : !affine_is_constant(affine_rhs(expr))) return false;
  }
  return true;
}

static int64_t leaf_divisor(AffineExpr *leaf) {
  return affine_is_constant(leaf) && affine_value(leaf) != INT64_MIN ? llabs(affine_value(leaf)) : 1;
}

// The largest known divisor of `binary`, given that of its left operand.
static int64_t binary_divisor(AffineExpr *binary, int64_t left) {
  int64_t right = affine_largest_divisor(affine_rhs(binary)), product;
  if (binary->kind == AFFINE_MUL) return __builtin_mul_overflow(left, right, &product) ? MAX(left, right) : product;
  if (binary->kind == AFFINE_ADD || binary->kind == AFFINE_MOD) return affine_gcd(left, right);
  return affine_is_constant(affine_rhs(binary)) && right > 1 && left % right == 0 ? left / right : 1;
}

int64_t affine_gcd(int64_t a, int64_t b) {
  while (b) {
    a = b == -1 ? 0 : a % b;
    SWAP(a, b);
  }
  return a == INT64_MIN ? 1 : llabs(a);
}

int64_t affine_largest_divisor(AffineExpr *expr) {
  LOCAL_VEC(AffineExprVec, edge);
  int64_t divisor = leaf_divisor(affine_left_edge(expr, &edge));
  while (edge.size) divisor = binary_divisor(vec_pop(&edge), divisor);
  return divisor;
}

bool affine_is_multiple_of(AffineExpr *expr, int64_t factor) {
  return divides(factor, affine_is_constant(expr) ? affine_value(expr) : affine_largest_divisor(expr));
}

bool affine_uses(AffineExpr *expr, AffineExpr *variable) {
  for (; affine_is_binary(expr) && expr->holds & variable->holds; expr = affine_lhs(expr))
    if (affine_uses(affine_rhs(expr), variable)) return true;
  return expr == variable;
}

bool affine_fits(AffineExpr *expr, unsigned dim_count, unsigned symbol_count) {
  for (; affine_is_binary(expr); expr = affine_lhs(expr))
    if (!affine_fits(affine_rhs(expr), dim_count, symbol_count)) return false;
  return affine_is_constant(expr) || affine_position(expr) < (expr->kind == AFFINE_DIM ? dim_count : symbol_count);
}

// Rebuilds an expression with each part that `replace` returns non-NULL for replaced.
static AffineExpr *rebuild(AffineExpr *expr, AffineExpr *(*replace)(AffineExpr *, const void *), const void *user) {
  LOCAL_VEC(AffineExprVec, edge);
  AffineExpr *result = replace(expr, user);
  while (!result && affine_is_binary(expr)) {
    vec_push(&edge, expr);
    expr = affine_lhs(expr);
    result = replace(expr, user);
  }
  if (!result) result = expr;
  while (edge.size) {
    AffineExpr *binary = vec_pop(&edge), *rhs = rebuild(affine_rhs(binary), replace, user);
    result =
        result == affine_lhs(binary) && rhs == affine_rhs(binary) ? binary : affine_binary(binary->kind, result, rhs);
  }
  return result;
}

static AffineExpr *substituted(AffineExpr *expr, const void *dims_and_symbols) {
  if (expr->kind < AFFINE_DIM) return NULL;
  AffineExprs list = ((const AffineExprs *)dims_and_symbols)[expr->kind == AFFINE_SYMBOL];
  return affine_position(expr) < list.size ? list.items[affine_position(expr)] : NULL;
}

AffineExpr *affine_substitute(AffineExpr *expr, AffineExprs dims, AffineExprs symbols) {
  return rebuild(expr, substituted, (AffineExprs[]){dims, symbols});
}

static AffineExpr *replaced(AffineExpr *expr, const void *from_and_to) {
  AffineExpr *const *pair = (AffineExpr *const *)from_and_to;
  return expr == pair[0] ? pair[1] : NULL;
}

AffineExpr *affine_replace(AffineExpr *expr, AffineExpr *from, AffineExpr *to) {
  return rebuild(expr, replaced, (const void *)(AffineExpr *[]){from, to});
}

typedef struct Shift {
  TermKind kind;
  unsigned count, shift, offset;
} Shift;

static AffineExpr *shifted(AffineExpr *expr, const void *user) {
  const Shift *by = user;
  if (expr->kind != by->kind || affine_position(expr) < by->offset || affine_position(expr) >= by->count) return NULL;
  return TERM(expr->context, by->kind, .tag = affine_position(expr) + by->shift);
}

AffineExpr *affine_shift(AffineExpr *expr, TermKind kind, unsigned count, unsigned shift, unsigned offset) {
  return rebuild(expr, shifted, &(Shift){kind, count, shift, offset});
}
