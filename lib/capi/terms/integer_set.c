// mlir-c/IntegerSet.h.
#include "capi/terms/affine_checks.h"

#define NO_SET ((MlirIntegerSet){NULL})

static AffineExprs constraints_of(MlirIntegerSet set) { return integer_set_constraints(unwrap(set)); }

static intptr_t count_constraints(MlirIntegerSet set, bool equalities) {
  intptr_t count = 0;
  for (size_t i = 0; i < constraints_of(set).size; i++) count += integer_set_equalities(unwrap(set))[i] == equalities;
  return count;
}

bool mlirIntegerSetEqual(MlirIntegerSet set, MlirIntegerSet other) { return set.ptr == other.ptr; }
MlirContext mlirIntegerSetGetContext(MlirIntegerSet set) { return wrap(VALID(set) ? context_of(set) : NULL); }

MlirIntegerSet mlirIntegerSetGet(MlirContext context, intptr_t numDims, intptr_t numSymbols, intptr_t numConstraints,
                                 const MlirAffineExpr *constraints, const bool *eqFlags) {
  if (!VALID(context) || !VALID_INPUT_COUNTS(context, numDims, numSymbols) ||
      !ENSURE(numConstraints, context, "a set needs a constraint") ||
      !VALID_HANDLES(context, numConstraints, constraints) || !NOT_NULL(context, eqFlags))
    return NO_SET;
  AffineExprs exprs = unwrap_span(AffineExprs, numConstraints, constraints);
  return (MlirIntegerSet){checked_inputs(__func__, integer_set(unwrap(context), numDims, numSymbols, exprs, eqFlags))};
}

MlirIntegerSet mlirIntegerSetEmptyGet(MlirContext context, intptr_t numDims, intptr_t numSymbols) {
  if (!VALID(context) || !VALID_INPUT_COUNTS(context, numDims, numSymbols)) return NO_SET;
  return wrap(integer_set_empty(unwrap(context), numDims, numSymbols));
}

MlirIntegerSet mlirIntegerSetReplaceGet(MlirIntegerSet set, const MlirAffineExpr *dimReplacements,
                                        const MlirAffineExpr *symbolReplacements, intptr_t numResultDims,
                                        intptr_t numResultSymbols) {
  if (!VALID(set) || !VALID_INPUT_COUNTS(set, numResultDims, numResultSymbols)) return NO_SET;
  intptr_t dims = affine_dim_count(unwrap(set)), symbols = affine_symbol_count(unwrap(set));
  if (!VALID_HANDLES(set, dims, dimReplacements) || !VALID_HANDLES(set, symbols, symbolReplacements)) return NO_SET;
  IntegerSet *replaced =
      integer_set_substitute(unwrap(set), unwrap_span(AffineExprs, dims, dimReplacements),
                             unwrap_span(AffineExprs, symbols, symbolReplacements), numResultDims, numResultSymbols);
  return (MlirIntegerSet){checked_inputs(__func__, replaced)};
}

bool mlirIntegerSetIsCanonicalEmpty(MlirIntegerSet set) {
  return VALID(set) &&
         set.ptr == integer_set_empty(context_of(set), affine_dim_count(unwrap(set)), affine_symbol_count(unwrap(set)));
}

intptr_t mlirIntegerSetGetNumDims(MlirIntegerSet set) { return VALID(set) ? affine_dim_count(unwrap(set)) : 0; }
intptr_t mlirIntegerSetGetNumSymbols(MlirIntegerSet set) { return VALID(set) ? affine_symbol_count(unwrap(set)) : 0; }
intptr_t mlirIntegerSetGetNumEqualities(MlirIntegerSet set) { return VALID(set) ? count_constraints(set, true) : 0; }
intptr_t mlirIntegerSetGetNumInequalities(MlirIntegerSet set) { return VALID(set) ? count_constraints(set, false) : 0; }

intptr_t mlirIntegerSetGetNumInputs(MlirIntegerSet set) {
  return VALID(set) ? (intptr_t)affine_input_count(unwrap(set)) : 0;
}

intptr_t mlirIntegerSetGetNumConstraints(MlirIntegerSet set) {
  return VALID(set) ? (intptr_t)constraints_of(set).size : 0;
}

MlirAffineExpr mlirIntegerSetGetConstraint(MlirIntegerSet set, intptr_t pos) {
  return wrap(VALID(set) ? ITEM_AT(set, constraints_of(set), pos) : NULL);
}

bool mlirIntegerSetIsConstraintEq(MlirIntegerSet set, intptr_t pos) {
  return VALID(set) && IN_RANGE(set, pos, constraints_of(set).size) && integer_set_equalities(unwrap(set))[pos];
}
