// The checks that affine expressions, maps and sets share. They work as those of wrap.h do.
#pragma once

#include "capi/wrap.h"
#include "ir/terms/affine.h"

// The most dimensions, or symbols, that the API takes: some operations need memory for each.
enum { AFFINE_INPUT_LIMIT = 1 << 20 };

#define VALID_INPUT_COUNTS(about, dims, symbols)                                                                       \
  (IN_RANGE(about, dims, AFFINE_INPUT_LIMIT + 1) && IN_RANGE(about, symbols, AFFINE_INPUT_LIMIT + 1))

// Checks that a new expression uses only the counted inputs.
static inline bool expr_fits(const char *caller, AffineExpr *expr, unsigned dim_count, unsigned symbol_count) {
  return ENSURE(affine_fits(expr, dim_count, symbol_count), wrap(expr),
                "%T uses more than %u dimensions and %u symbols", expr, dim_count, symbol_count);
}

// A new map or set; or NULL, after a report, if it uses inputs that it does not have or is nested too deeply.
static inline void *checked_inputs(const char *caller, void *map_or_set) {
  Term *term = shallow_term(caller, map_or_set);
  for (size_t i = 0; term && i < term->child_count; i++)
    if (!expr_fits(caller, term->children[i], affine_dim_count(term), affine_symbol_count(term))) return NULL;
  return term;
}
