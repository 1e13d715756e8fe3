// Simplifies an affine expression by flattening it to a sum of terms, in which each quotient, and each product that is
// not affine, is a variable of its own: a local.
#include "ir/terms/affine.h"

#include "support/map.h"
#include "support/stack.h"

// coefficient * variable. Columns number the dimensions, the symbols, then the locals.
typedef struct Summand {
  size_t column;
  int64_t coefficient;
} Summand;

typedef VEC(Summand) SummandVec;

typedef struct Sum {
  SummandVec terms;
  int64_t constant;
} Sum;

typedef struct Flattener {
  Context *context;
  size_t dim_count, symbol_count;
  AffineExprVec locals;
  Map local_columns;
} Flattener;

static void sum_free(Sum *sum) { vec_free(&sum->terms); }
#define LOCAL_SUM(name) CLEANUP(sum_free) Sum name = {0}

static int by_column(const void *a, const void *b) {
  size_t left = ((const Summand *)a)->column, right = ((const Summand *)b)->column;
  return (left > right) - (left < right);
}

// Sorts the terms and merges like ones. Fails on overflow, as do the functions below.
static bool normalize(Sum *sum) {
  if (sum->terms.size > 1) qsort(sum->terms.items, sum->terms.size, sizeof(Summand), by_column);
  size_t kept = 0;
  FOR_EACH(term, sum->terms) {
    if (kept && sum->terms.items[kept - 1].column == term.column &&
        __builtin_add_overflow(sum->terms.items[--kept].coefficient, term.coefficient, &term.coefficient))
      return false;
    if (term.coefficient) sum->terms.items[kept++] = term;
  }
  sum->terms.size = kept;
  return true;
}

static AffineExpr *variable_of(const Flattener *f, size_t column) {
  if (column < f->dim_count) return affine_dim(f->context, (unsigned)column);
  column -= f->dim_count;
  return column < f->symbol_count ? affine_symbol(f->context, (unsigned)column)
                                  : f->locals.items[column - f->symbol_count];
}

// The expression of a normalized sum, with every coefficient divided by `divisor`.
static AffineExpr *to_expr(const Flattener *f, const Sum *sum, int64_t divisor) {
  AffineExpr *expr = affine_constant(f->context, 0);
  FOR_EACH(term, sum->terms) {
    expr = affine_add(expr, affine_binary_int(AFFINE_MUL, variable_of(f, term.column), term.coefficient / divisor));
  }
  return affine_binary_int(AFFINE_ADD, expr, sum->constant / divisor);
}

static void add_local(Flattener *f, Sum *sum, AffineExpr *local, int64_t coefficient) {
  if (map_add(&f->local_columns, local)) {
    map_entry(&f->local_columns, local)->number = f->dim_count + f->symbol_count + f->locals.size;
    vec_push(&f->locals, local);
  }
  vec_push(&sum->terms, (Summand){map_find(&f->local_columns, local)->number, coefficient});
}

static bool become_local(Flattener *f, Sum *sum, AffineExpr *local) {
  sum->terms.size = 0;
  sum->constant = 0;
  add_local(f, sum, local, 1);
  return true;
}

static bool scale(Sum *sum, int64_t factor, int64_t divisor) {
  for (size_t i = 0; i < sum->terms.size; i++)
    if (__builtin_mul_overflow(sum->terms.items[i].coefficient / divisor, factor, &sum->terms.items[i].coefficient))
      return false;
  return !__builtin_mul_overflow(sum->constant / divisor, factor, &sum->constant);
}

// A remainder becomes x - (x floordiv c) * c.
static bool divide(Flattener *f, Sum *sum, TermKind kind, int64_t divisor) {
  if (divisor <= 0) return false;
  int64_t common = affine_gcd(divisor, sum->constant);
  FOR_EACH(term, sum->terms) common = affine_gcd(common, term.coefficient);
  if (common == divisor) return scale(sum, kind != AFFINE_MOD, divisor);
  TermKind division = kind == AFFINE_MOD ? AFFINE_FLOOR_DIV : kind;
  AffineExpr *quotient = affine_binary_int(division, to_expr(f, sum, common), divisor / common);
  if (kind != AFFINE_MOD) return become_local(f, sum, quotient);
  add_local(f, sum, quotient, -divisor);
  return true;
}

static bool flatten(Flattener *f, AffineExpr *expr, Sum *sum);

// Applies a binary expression to `sum`, which is its left operand.
static bool apply(Flattener *f, AffineExpr *binary, Sum *sum) {
  LOCAL_SUM(rhs);
  if (!flatten(f, affine_rhs(binary), &rhs)) return false;
  if (binary->kind == AFFINE_ADD) {
    vec_append(&sum->terms, rhs.terms);
    return !__builtin_add_overflow(sum->constant, rhs.constant, &sum->constant);
  }
  if (!normalize(sum)) return false;
  if (!affine_is_constant(affine_rhs(binary)))
    return become_local(f, sum, affine_binary(binary->kind, to_expr(f, sum, 1), to_expr(f, &rhs, 1)));
  return binary->kind == AFFINE_MUL ? scale(sum, rhs.constant, 1) : divide(f, sum, binary->kind, rhs.constant);
}

static bool flatten(Flattener *f, AffineExpr *expr, Sum *sum) {
  LOCAL_VEC(AffineExprVec, edge);
  AffineExpr *leaf = affine_left_edge(expr, &edge);
  if (affine_is_constant(leaf))
    sum->constant = affine_value(leaf);
  else
    vec_push(&sum->terms, (Summand){affine_position(leaf) + (leaf->kind == AFFINE_DIM ? 0 : f->dim_count), 1});
  while (edge.size)
    if (!apply(f, vec_pop(&edge), sum)) return false;
  return normalize(sum);
}

// A term of a sum that is not purely affine, with the keys that order it.
typedef struct Ranked {
  Summand term;
  int64_t position, rank;
} Ranked;

static int by_rank(const void *a, const void *b) {
  const Ranked *left = a, *right = b;
  if (left->position != right->position) return left->position < right->position ? -1 : 1;
  return left->rank != right->rank ? (left->rank < right->rank ? -1 : 1) : by_column(a, b);
}

// Terms go by the position of their first variable; dimensions before symbols; locals that are not simple go last.
static Ranked rank_term(const Flattener *f, Summand term) {
  AffineExpr *variable = variable_of(f, term.column), *first = variable, *second = NULL;
  bool is_local = term.column >= f->dim_count + f->symbol_count;
  int64_t column = (int64_t)term.column;
  if (is_local && affine_is_binary(variable)) {
    first = affine_lhs(variable);
    second = affine_rhs(variable);
  }
  if (is_local && (!second || first->kind < AFFINE_DIM || affine_is_binary(second)))
    return (Ranked){term, INT64_MAX, 0};
  if (first->kind == AFFINE_SYMBOL) return (Ranked){term, affine_position(first), (int64_t)UINT32_MAX + column};
  int64_t rank = !second ? INT64_MIN : affine_is_constant(second) ? -column : affine_position(second);
  return (Ranked){term, affine_position(first), rank};
}

static void order_semi_affine(const Flattener *f, Sum *sum) {
  LOCAL_VEC(VEC(Ranked), ranked);
  FOR_EACH(term, sum->terms) vec_push(&ranked, rank_term(f, term));
  qsort(ranked.items, ranked.size, sizeof(Ranked), by_rank);
  FOR_EACH(entry, ranked) sum->terms.items[entry_index] = entry.term;
}

// `expr / symbol`, where that is exact or commutes with the divisions of `kind` in it; else NULL.
static AffineExpr *divided_by_symbol(AffineExpr *expr, AffineExpr *symbol, TermKind kind, size_t depth) {
  if (!affine_is_binary(expr) || !stack_allows(++depth))
    return expr == symbol ? affine_constant(expr->context, 1) : affine_is_value(expr, 0) ? expr : NULL;
  bool keeps_kind = expr->kind != AFFINE_MUL && expr->kind != AFFINE_MOD;
  AffineExpr *lhs = divided_by_symbol(affine_lhs(expr), symbol, keeps_kind ? kind : AFFINE_MOD, depth);
  if (expr->kind > AFFINE_MOD) return lhs && expr->kind == kind ? affine_binary(kind, lhs, affine_rhs(expr)) : NULL;
  if (expr->kind == AFFINE_MUL && lhs) return affine_mul(lhs, affine_rhs(expr));
  AffineExpr *rhs = divided_by_symbol(affine_rhs(expr), symbol, keeps_kind ? kind : AFFINE_MOD, depth);
  if (expr->kind == AFFINE_MUL) lhs = affine_lhs(expr);
  return lhs && rhs ? affine_binary(expr->kind, lhs, rhs) : NULL;
}

// Whether `lhs` is x - x mod rhs.
static bool is_rounded_to(const Flattener *f, AffineExpr *lhs, AffineExpr *rhs) {
  for (size_t side = 0; lhs->kind == AFFINE_ADD && side < 2; side++) {
    AffineExpr *rest = affine_neg(lhs->children[side]);
    if (rest->kind != AFFINE_MOD || affine_rhs(rest) != rhs) continue;
    AffineExpr *difference = affine_sub(lhs->children[!side], affine_lhs(rest));
    if (affine_is_value(affine_simplify(difference, (unsigned)f->dim_count, (unsigned)f->symbol_count), 0)) return true;
  }
  return false;
}

// (x * s) div s -> x;  (x * s) mod s -> 0;  (x - x mod y) mod y -> 0
static AffineExpr *cancel_symbols(const Flattener *f, AffineExpr *expr) {
  LOCAL_VEC(AffineExprVec, edge);
  AffineExpr *result = affine_left_edge(expr, &edge);
  while (edge.size) {
    AffineExpr *binary = vec_pop(&edge), *rhs = cancel_symbols(f, affine_rhs(binary));
    TermKind kind = binary->kind;
    AffineExpr *quotient =
        kind >= AFFINE_MOD && rhs->kind == AFFINE_SYMBOL ? divided_by_symbol(result, rhs, kind, 0) : NULL;
    if (kind == AFFINE_MOD && (quotient || is_rounded_to(f, result, rhs)))
      result = affine_constant(f->context, 0);
    else
      result = quotient ? quotient : affine_binary(kind, result, rhs);
  }
  return result;
}

static AffineExpr *simplify(Flattener *f, AffineExpr *expr) {
  if (!affine_is_pure(expr)) expr = cancel_symbols(f, expr);
  LOCAL_SUM(sum);
  if (!flatten(f, expr, &sum)) return expr;
  AffineExpr *flat = to_expr(f, &sum, 1);
  if (flat == expr || affine_is_pure(expr)) return flat;
  order_semi_affine(f, &sum);
  return to_expr(f, &sum, 1);
}

AffineExpr *affine_simplify(AffineExpr *expr, unsigned dim_count, unsigned symbol_count) {
  if (!affine_is_binary(expr)) return expr;
  Flattener f = {expr->context, dim_count, .symbol_count = symbol_count};
  expr = simplify(&f, expr);
  vec_free(&f.locals);
  map_free(&f.local_columns);
  return expr;
}
