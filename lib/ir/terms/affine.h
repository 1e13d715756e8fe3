// Affine expressions, maps and integer sets.
//
// Functions loop along left operands, so a sum may be of any length, but recurse into right ones: whoever builds
// expressions from input keeps those within NESTING_LIMIT.
#pragma once

#include "ir/terms/term.h"

AffineExpr *affine_dim(Context *context, unsigned position);
AffineExpr *affine_symbol(Context *context, unsigned position);
AffineExpr *affine_constant(Context *context, int64_t value);
// Applies the local simplifications that keep expressions canonical. Overflow and division by zero stay unfolded.
AffineExpr *affine_binary(TermKind kind, AffineExpr *lhs, AffineExpr *rhs);
AffineExpr *affine_binary_int(TermKind kind, AffineExpr *lhs, int64_t rhs);
static inline AffineExpr *affine_add(AffineExpr *a, AffineExpr *b) { return affine_binary(AFFINE_ADD, a, b); }
static inline AffineExpr *affine_mul(AffineExpr *a, AffineExpr *b) { return affine_binary(AFFINE_MUL, a, b); }
static inline AffineExpr *affine_neg(AffineExpr *a) { return affine_binary_int(AFFINE_MUL, a, -1); }
static inline AffineExpr *affine_sub(AffineExpr *a, AffineExpr *b) { return affine_add(a, affine_neg(b)); }
// Computes `lhs kind rhs`. Fails on overflow, division by zero, and a modulus below one.
bool affine_compute(TermKind kind, int64_t lhs, int64_t rhs, int64_t *result);
// A common divisor that is never negative; the greatest, but for INT64_MIN.
int64_t affine_gcd(int64_t a, int64_t b);

static inline bool affine_is_binary(AffineExpr *expr) { return expr->kind <= AFFINE_CEIL_DIV; }
static inline bool affine_is_constant(AffineExpr *expr) { return expr->kind == AFFINE_CONSTANT; }
static inline AffineExpr *affine_lhs(AffineExpr *binary) { return binary->children[0]; }
static inline AffineExpr *affine_rhs(AffineExpr *binary) { return binary->children[1]; }
// Of a dimension or symbol.
static inline unsigned affine_position(AffineExpr *expr) { return expr->tag; }
static inline int64_t affine_value(AffineExpr *constant) { return *(const int64_t *)term_data(constant); }
static inline bool affine_is_value(AffineExpr *expr, int64_t value) {
  return affine_is_constant(expr) && affine_value(expr) == value;
}

// Appends the binary expressions along the left edge of `expr`, outermost first, and returns the leaf at its end.
AffineExpr *affine_left_edge(AffineExpr *expr, AffineExprVec *edge);

// Whether it is made of symbols and constants only.
static inline bool affine_is_symbolic(AffineExpr *expr) { return !(expr->holds & HOLDS_DIM); }
// Whether it multiplies and divides only by constants.
bool affine_is_pure(AffineExpr *expr);
int64_t affine_largest_divisor(AffineExpr *expr);
bool affine_is_multiple_of(AffineExpr *expr, int64_t factor);
// Whether the dimension or symbol `variable` occurs in it.
bool affine_uses(AffineExpr *expr, AffineExpr *variable);
// Whether every dimension and symbol in it is below these counts.
bool affine_fits(AffineExpr *expr, unsigned dim_count, unsigned symbol_count);

// Replaces dimension i by dims[i] and symbol i by symbols[i]. Those past the lists stay.
AffineExpr *affine_substitute(AffineExpr *expr, AffineExprs dims, AffineExprs symbols);
AffineExpr *affine_replace(AffineExpr *expr, AffineExpr *from, AffineExpr *to);
// Adds `shift` to the positions in [offset, count) of the variables of `kind`: AFFINE_DIM or AFFINE_SYMBOL.
AffineExpr *affine_shift(AffineExpr *expr, TermKind kind, unsigned count, unsigned shift, unsigned offset);
// Collects like terms by flattening the expression to a sum.
AffineExpr *affine_simplify(AffineExpr *expr, unsigned dim_count, unsigned symbol_count);

AffineMap *affine_map(Context *context, unsigned dim_count, unsigned symbol_count, AffineExprs results);
AffineMap *affine_map_identity(Context *context, unsigned dim_count);
// (d0, ..., dn) -> the last `result_count` of them.
AffineMap *affine_map_minor_identity(Context *context, unsigned dim_count, unsigned result_count);
// (d0, ..., dn) -> the listed dimensions.
AffineMap *affine_map_of_dims(Context *context, unsigned dim_count, Ints positions);

// Of a map or a set.
#define affine_dim_count(map_or_set) ((unsigned)(map_or_set)->tag)
#define affine_symbol_count(map_or_set) (*(const unsigned *)term_data(map_or_set))
#define affine_input_count(map_or_set) ((size_t)affine_dim_count(map_or_set) + affine_symbol_count(map_or_set))
static inline AffineExprs affine_map_results(AffineMap *map) {
  return (AffineExprs){(AffineExpr **)map->children, map->child_count};
}

bool affine_map_is_identity(AffineMap *map);
bool affine_map_is_minor_identity(AffineMap *map);
// Whether the results are distinct dimensions or, with `allow_zeros`, the constant 0.
bool affine_map_is_projected_permutation(AffineMap *map, bool allow_zeros);
bool affine_map_is_permutation(AffineMap *map);
// Whether the dimension or symbol `variable` occurs in a result.
bool affine_map_uses(AffineMap *map, AffineExpr *variable);

// The map with the same inputs and other results.
AffineMap *affine_map_with_results(AffineMap *map, AffineExprs results);
AffineMap *affine_map_substitute(AffineMap *map, AffineExprs dims, AffineExprs symbols, unsigned dim_count,
                                 unsigned symbol_count);
AffineMap *affine_map_replace(AffineMap *map, AffineExpr *from, AffineExpr *to, unsigned dim_count,
                              unsigned symbol_count);
// outer(inner(...)), with the symbols of `outer` first.
AffineMap *affine_map_compose(AffineMap *outer, AffineMap *inner);
AffineMap *affine_map_simplify(AffineMap *map);
// Takes each dimension to the first result that is just that dimension. NULL if one has none.
AffineMap *affine_map_inverse_permutation(AffineMap *map);
// Drops the variables of `kind` (AFFINE_DIM or AFFINE_SYMBOL) that none of the maps uses, and renumbers the others.
void affine_maps_compress(AffineMap **maps, size_t count, TermKind kind);

// Each constraint says `expr >= 0` or, where its flag is set, `expr == 0`.
IntegerSet *integer_set(Context *context, unsigned dim_count, unsigned symbol_count, AffineExprs constraints,
                        const bool *is_equality);
// The set `1 == 0`.
IntegerSet *integer_set_empty(Context *context, unsigned dim_count, unsigned symbol_count);
static inline AffineExprs integer_set_constraints(IntegerSet *set) {
  return (AffineExprs){(AffineExpr **)set->children, set->child_count};
}
static inline const bool *integer_set_equalities(IntegerSet *set) {
  return (const bool *)term_data(set) + sizeof(unsigned);
}
IntegerSet *integer_set_substitute(IntegerSet *set, AffineExprs dims, AffineExprs symbols, unsigned dim_count,
                                   unsigned symbol_count);
