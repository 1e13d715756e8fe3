// Affine maps and integer sets.
#include "ir/terms/affine.h"

#include "support/buffer.h"

AffineMap *affine_map(Context *context, unsigned dim_count, unsigned symbol_count, AffineExprs results) {
  return TERM(context, TERM_AFFINE_MAP, .tag = dim_count, CHILDREN_FROM(results), .data = &symbol_count,
              .data_size = sizeof symbol_count);
}

AffineMap *affine_map_with_results(AffineMap *map, AffineExprs results) {
  return affine_map(map->context, affine_dim_count(map), affine_symbol_count(map), results);
}

AffineMap *affine_map_minor_identity(Context *context, unsigned dim_count, unsigned result_count) {
  LOCAL_VEC(AffineExprVec, results);
  for (unsigned dim = dim_count - result_count; dim < dim_count; dim++) vec_push(&results, affine_dim(context, dim));
  return affine_map(context, dim_count, 0, results.span);
}

AffineMap *affine_map_identity(Context *context, unsigned dim_count) {
  return affine_map_minor_identity(context, dim_count, dim_count);
}

AffineMap *affine_map_of_dims(Context *context, unsigned dim_count, Ints positions) {
  LOCAL_VEC(AffineExprVec, results);
  FOR_EACH(position, positions) vec_push(&results, affine_dim(context, (unsigned)position));
  return affine_map(context, dim_count, 0, results.span);
}

static bool ends_with_last_dims(AffineMap *map) {
  if (map->child_count > affine_dim_count(map)) return false;
  FOR_EACH(result, affine_map_results(map)) {
    if (result->kind != AFFINE_DIM ||
        affine_position(result) != affine_dim_count(map) - map->child_count + result_index)
      return false;
  }
  return true;
}

bool affine_map_is_identity(AffineMap *map) {
  return map->child_count == affine_dim_count(map) && ends_with_last_dims(map);
}
bool affine_map_is_minor_identity(AffineMap *map) { return !affine_symbol_count(map) && ends_with_last_dims(map); }

bool affine_map_is_projected_permutation(AffineMap *map, bool allow_zeros) {
  if (affine_symbol_count(map) || map->child_count > affine_dim_count(map)) return false;
  LOCAL_VEC(BoolVec, seen);
  vec_resize(&seen, affine_dim_count(map));
  FOR_EACH(result, affine_map_results(map)) {
    if (allow_zeros && affine_is_value(result, 0)) continue;
    if (result->kind != AFFINE_DIM || seen.items[affine_position(result)]) return false;
    seen.items[affine_position(result)] = true;
  }
  return true;
}

bool affine_map_is_permutation(AffineMap *map) {
  return map->child_count == affine_dim_count(map) && affine_map_is_projected_permutation(map, false);
}

bool affine_map_uses(AffineMap *map, AffineExpr *variable) {
  FOR_EACH(result, affine_map_results(map)) {
    if (affine_uses(result, variable)) return true;
  }
  return false;
}

AffineMap *affine_map_substitute(AffineMap *map, AffineExprs dims, AffineExprs symbols, unsigned dim_count,
                                 unsigned symbol_count) {
  LOCAL_VEC(AffineExprVec, results);
  FOR_EACH(result, affine_map_results(map)) vec_push(&results, affine_substitute(result, dims, symbols));
  return affine_map(map->context, dim_count, symbol_count, results.span);
}

AffineMap *affine_map_replace(AffineMap *map, AffineExpr *from, AffineExpr *to, unsigned dim_count,
                              unsigned symbol_count) {
  LOCAL_VEC(AffineExprVec, results);
  FOR_EACH(result, affine_map_results(map)) vec_push(&results, affine_replace(result, from, to));
  return affine_map(map->context, dim_count, symbol_count, results.span);
}

AffineMap *affine_map_compose(AffineMap *outer, AffineMap *inner) {
  unsigned outer_symbols = affine_symbol_count(outer), inner_symbols = affine_symbol_count(inner);
  LOCAL_VEC(AffineExprVec, dims);
  FOR_EACH(result, affine_map_results(inner)) {
    vec_push(&dims, affine_shift(result, AFFINE_SYMBOL, inner_symbols, outer_symbols, 0));
  }
  return affine_map_substitute(outer, dims.span, (AffineExprs){0}, affine_dim_count(inner),
                               outer_symbols + inner_symbols);
}

AffineMap *affine_map_simplify(AffineMap *map) {
  LOCAL_VEC(AffineExprVec, results);
  FOR_EACH(result, affine_map_results(map)) {
    vec_push(&results, affine_simplify(result, affine_dim_count(map), affine_symbol_count(map)));
  }
  return affine_map_with_results(map, results.span);
}

AffineMap *affine_map_inverse_permutation(AffineMap *map) {
  LOCAL_VEC(AffineExprVec, sources);
  vec_resize(&sources, affine_dim_count(map));
  FOR_EACH(result, affine_map_results(map)) {
    if (result->kind == AFFINE_DIM && !sources.items[affine_position(result)])
      sources.items[affine_position(result)] = affine_dim(map->context, (unsigned)result_index);
  }
  FOR_EACH(source, sources) {
    if (!source) return NULL;
  }
  return affine_map(map->context, map->child_count, 0, sources.span);
}

// Puts each variable of `kind` in `expr` at its position in `used`.
static void collect(AffineExpr *expr, TermKind kind, AffineExprVec *used) {
  for (; affine_is_binary(expr); expr = affine_lhs(expr)) collect(affine_rhs(expr), kind, used);
  if (expr->kind != kind) return;
  if (affine_position(expr) >= used->size) vec_resize(used, affine_position(expr) + 1);
  used->items[affine_position(expr)] = expr;
}

void affine_maps_compress(AffineMap **maps, size_t count, TermKind kind) {
  LOCAL_VEC(AffineExprVec, renamed);
  for (size_t i = 0; i < count; i++)
    FOR_EACH(result, affine_map_results(maps[i])) collect(result, kind, &renamed);
  unsigned kept = 0;
  FOR_EACH(used, renamed) {
    if (used) renamed.items[used_index] = TERM(used->context, kind, .tag = kept++);
  }
  AffineExprs none = {0};
  for (size_t i = 0; i < count; i++)
    maps[i] = kind == AFFINE_DIM
                  ? affine_map_substitute(maps[i], renamed.span, none, kept, affine_symbol_count(maps[i]))
                  : affine_map_substitute(maps[i], none, renamed.span, affine_dim_count(maps[i]), kept);
}

IntegerSet *integer_set(Context *context, unsigned dim_count, unsigned symbol_count, AffineExprs constraints,
                        const bool *is_equality) {
  LOCAL_BUFFER(data);
  buffer_str(&data, (Str){(const char *)&symbol_count, sizeof symbol_count});
  buffer_str(&data, (Str){(const char *)is_equality, constraints.size});
  return TERM(context, TERM_INTEGER_SET, .tag = dim_count, CHILDREN_FROM(constraints), DATA_FROM_BUFFER(data));
}

IntegerSet *integer_set_empty(Context *context, unsigned dim_count, unsigned symbol_count) {
  return integer_set(context, dim_count, symbol_count, EXPRS(affine_constant(context, 1)), (bool[]){true});
}

IntegerSet *integer_set_substitute(IntegerSet *set, AffineExprs dims, AffineExprs symbols, unsigned dim_count,
                                   unsigned symbol_count) {
  LOCAL_VEC(AffineExprVec, constraints);
  FOR_EACH(each, integer_set_constraints(set)) vec_push(&constraints, affine_substitute(each, dims, symbols));
  return integer_set(set->context, dim_count, symbol_count, constraints.span, integer_set_equalities(set));
}
