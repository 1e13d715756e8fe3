// mlir-c/AffineExpr.h.
#include "capi/terms/affine_checks.h"

#define NO_EXPR ((MlirAffineExpr){NULL})

bool mlirAffineExprEqual(MlirAffineExpr expr, MlirAffineExpr other) { return expr.ptr == other.ptr; }
MlirContext mlirAffineExprGetContext(MlirAffineExpr expr) { return wrap(VALID(expr) ? context_of(expr) : NULL); }

// Properties and transformations

bool mlirAffineExprIsSymbolicOrConstant(MlirAffineExpr expr) { return VALID(expr) && affine_is_symbolic(unwrap(expr)); }
bool mlirAffineExprIsPureAffine(MlirAffineExpr expr) { return VALID(expr) && affine_is_pure(unwrap(expr)); }

int64_t mlirAffineExprGetLargestKnownDivisor(MlirAffineExpr expr) {
  return VALID(expr) ? affine_largest_divisor(unwrap(expr)) : 0;
}

bool mlirAffineExprIsMultipleOf(MlirAffineExpr expr, int64_t factor) {
  return VALID(expr) && ENSURE(factor, expr, "'factor' is 0") && affine_is_multiple_of(unwrap(expr), factor);
}

bool mlirAffineExprIsFunctionOfDim(MlirAffineExpr expr, intptr_t position) {
  return VALID(expr) && IN_RANGE(expr, position, AFFINE_INPUT_LIMIT) &&
         affine_uses(unwrap(expr), affine_dim(context_of(expr), position));
}

MlirAffineExpr mlirAffineExprCompose(MlirAffineExpr expr, MlirAffineMap map) {
  if (!VALID(expr, map)) return NO_EXPR;
  return wrap(SHALLOW(affine_substitute(unwrap(expr), affine_map_results(unwrap(map)), (AffineExprs){0})));
}

static MlirAffineExpr shift_inputs(const char *caller, MlirAffineExpr expr, TermKind kind, uint32_t count,
                                   uint32_t shift, uint32_t offset) {
  if (!VALID(expr) || !IN_RANGE(expr, (uint64_t)count + shift, AFFINE_INPUT_LIMIT + 1)) return NO_EXPR;
  return wrap(affine_shift(unwrap(expr), kind, count, shift, offset));
}

MlirAffineExpr mlirAffineExprShiftDims(MlirAffineExpr expr, uint32_t numDims, uint32_t shift, uint32_t offset) {
  return shift_inputs(__func__, expr, AFFINE_DIM, numDims, shift, offset);
}

MlirAffineExpr mlirAffineExprShiftSymbols(MlirAffineExpr expr, uint32_t numSymbols, uint32_t shift, uint32_t offset) {
  return shift_inputs(__func__, expr, AFFINE_SYMBOL, numSymbols, shift, offset);
}

MlirAffineExpr mlirSimplifyAffineExpr(MlirAffineExpr expr, uint32_t numDims, uint32_t numSymbols) {
  if (!VALID(expr) || !VALID_INPUT_COUNTS(expr, numDims, numSymbols) ||
      !expr_fits(__func__, unwrap(expr), numDims, numSymbols))
    return NO_EXPR;
  return wrap(SHALLOW(affine_simplify(unwrap(expr), numDims, numSymbols)));
}

// Leaves

bool mlirAffineExprIsADim(MlirAffineExpr expr) { return HAS_KIND(expr, AFFINE_DIM); }
bool mlirAffineExprIsASymbol(MlirAffineExpr expr) { return HAS_KIND(expr, AFFINE_SYMBOL); }
bool mlirAffineExprIsAConstant(MlirAffineExpr expr) { return HAS_KIND(expr, AFFINE_CONSTANT); }

MlirAffineExpr mlirAffineDimExprGet(MlirContext context, intptr_t position) {
  if (!VALID(context) || !IN_RANGE(context, position, AFFINE_INPUT_LIMIT)) return NO_EXPR;
  return wrap(affine_dim(unwrap(context), position));
}

MlirAffineExpr mlirAffineSymbolExprGet(MlirContext context, intptr_t position) {
  if (!VALID(context) || !IN_RANGE(context, position, AFFINE_INPUT_LIMIT)) return NO_EXPR;
  return wrap(affine_symbol(unwrap(context), position));
}

MlirAffineExpr mlirAffineConstantExprGet(MlirContext context, int64_t constant) {
  return wrap(VALID(context) ? affine_constant(unwrap(context), constant) : NULL);
}

intptr_t mlirAffineDimExprGetPosition(MlirAffineExpr expr) {
  return IS_KIND(expr, AFFINE_DIM, "a dimension") ? affine_position(unwrap(expr)) : 0;
}

intptr_t mlirAffineSymbolExprGetPosition(MlirAffineExpr expr) {
  return IS_KIND(expr, AFFINE_SYMBOL, "a symbol") ? affine_position(unwrap(expr)) : 0;
}

int64_t mlirAffineConstantExprGetValue(MlirAffineExpr expr) {
  return IS_KIND(expr, AFFINE_CONSTANT, "a constant") ? affine_value(unwrap(expr)) : 0;
}

// Binary expressions

#define IS_BINARY(expr) IS(expr, affine_is_binary(unwrap(expr)), "a binary expression")

bool mlirAffineExprIsABinary(MlirAffineExpr expr) { return VALID(expr) && affine_is_binary(unwrap(expr)); }

MlirAffineExpr mlirAffineBinaryOpExprGetLHS(MlirAffineExpr expr) {
  return wrap(IS_BINARY(expr) ? affine_lhs(unwrap(expr)) : NULL);
}

MlirAffineExpr mlirAffineBinaryOpExprGetRHS(MlirAffineExpr expr) {
  return wrap(IS_BINARY(expr) ? affine_rhs(unwrap(expr)) : NULL);
}

static MlirAffineExpr get_binary(const char *caller, TermKind kind, MlirAffineExpr lhs, MlirAffineExpr rhs) {
  return wrap(VALID(lhs, rhs) ? SHALLOW(affine_binary(kind, unwrap(lhs), unwrap(rhs))) : NULL);
}

// Defines mlirAffineExprIsAX and mlirAffineXExprGet.
#define DEFINE_BINARY(X, kind)                                                                                         \
  bool mlirAffineExprIsA##X(MlirAffineExpr expr) { return HAS_KIND(expr, kind); }                                      \
  MlirAffineExpr mlirAffine##X##ExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs) {                                      \
    return get_binary(__func__, kind, lhs, rhs);                                                                       \
  }

DEFINE_BINARY(Add, AFFINE_ADD)
DEFINE_BINARY(Mul, AFFINE_MUL)
DEFINE_BINARY(Mod, AFFINE_MOD)
DEFINE_BINARY(FloorDiv, AFFINE_FLOOR_DIV)
DEFINE_BINARY(CeilDiv, AFFINE_CEIL_DIV)
