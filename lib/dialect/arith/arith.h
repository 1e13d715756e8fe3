// The arith dialect: integer and floating-point arithmetic on scalars, vectors and tensors.
#pragma once

#include "dialect/arith/ops.h"
#include "rewrite/rewriter.h"

extern const DialectDef arith_dialect;

SHARED_NAMES(lhs, rhs, in, scale, overflowFlags, isExact);
// The flags of an op that has no other attribute.
COMMON_POSITION(ARITH_FLAGS, ARITH_OVERFLOW_FLAGS, ARITH_IS_EXACT, ARITH_NEGF_FASTMATH, ARITH_ADDF_FASTMATH,
                ARITH_EXTF_FASTMATH, ARITH_SCALING_EXTF_FASTMATH);
COMMON_POSITION(CMP_PREDICATE, ARITH_CMPI_PREDICATE, ARITH_CMPF_PREDICATE);
COMMON_POSITION(TRUNCF_ROUNDING, ARITH_TRUNCF_ROUNDINGMODE, ARITH_SCALING_TRUNCF_ROUNDINGMODE);
COMMON_POSITION(TRUNCF_FASTMATH, ARITH_TRUNCF_FASTMATH, ARITH_SCALING_TRUNCF_FASTMATH);

typedef enum IntPredicate {
  CMPI_EQ,
  CMPI_NE,
  CMPI_SLT,
  CMPI_SLE,
  CMPI_SGT,
  CMPI_SGE,
  CMPI_ULT,
  CMPI_ULE,
  CMPI_UGT,
  CMPI_UGE,
} IntPredicate;

typedef enum FloatPredicate {
  CMPF_FALSE,
  CMPF_OEQ,
  CMPF_OGT,
  CMPF_OGE,
  CMPF_OLT,
  CMPF_OLE,
  CMPF_ONE,
  CMPF_ORD,
  CMPF_UEQ,
  CMPF_UGT,
  CMPF_UGE,
  CMPF_ULT,
  CMPF_ULE,
  CMPF_UNE,
  CMPF_UNO,
  CMPF_TRUE,
} FloatPredicate;

typedef enum Overflow { OVERFLOW_NONE = 0, OVERFLOW_NSW = 1 << 0, OVERFLOW_NUW = 1 << 1 } Overflow;

typedef enum FastMath {
  FASTMATH_NONE = 0,
  FASTMATH_REASSOC = 1 << 0,
  FASTMATH_NNAN = 1 << 1,
  FASTMATH_NINF = 1 << 2,
  FASTMATH_NSZ = 1 << 3,
  FASTMATH_ARCP = 1 << 4,
  FASTMATH_CONTRACT = 1 << 5,
  FASTMATH_AFN = 1 << 6,
  FASTMATH_FAST = (1 << 7) - 1,
} FastMath;

// `#arith.overflow<...>` and `#arith.fastmath<...>`, for attr_enum. Signatures of dependent dialects can use the
// attribute rules `Overflow` and `FastMath`, and the type rules `IntegerLike`, `FloatLike` and `BoolLike`.
extern const TermDef arith_overflow_attr, arith_fastmath_attr;
extern const EnumDef arith_int_predicates;

static inline Value *arith_lhs(const Op *op) { return op_operand(op, ARITH_LHS); }
static inline Value *arith_rhs(const Op *op) { return op_operand(op, ARITH_RHS); }
static inline IntPredicate arith_cmpi_predicate(const Op *op) { return attr_enum_value(op_attr(op, CMP_PREDICATE)); }
static inline FloatPredicate arith_cmpf_predicate(const Op *op) { return attr_enum_value(op_attr(op, CMP_PREDICATE)); }

static inline bool int_predicate_is_equality(IntPredicate predicate) { return predicate <= CMPI_NE; }
static inline bool int_predicate_is_signed(IntPredicate predicate) {
  return predicate >= CMPI_SLT && predicate <= CMPI_SGE;
}
// The predicate that gives the opposite result, and the one that gives the same with the operands exchanged.
IntPredicate int_predicate_inverse(IntPredicate predicate);
IntPredicate int_predicate_swapped(IntPredicate predicate);
bool int_predicate_holds(IntPredicate predicate, Wide a, Wide b);

// Whether `arith.constant` can give this value of this type.
bool arith_is_constant(Attr *value, Type *type);
// Builds `arith.constant` or `ub.poison`, or returns NULL. It also serves the dialects that have no constant op.
Op *arith_materialize(Rewriter *rewriter, Attr *value, Type *type);

// `value` is a number or has elements.
Value *arith_build_constant(Rewriter *rewriter, Attr *value);
// `type` is one that constant_of takes.
Value *arith_build_int(Rewriter *rewriter, Type *type, int64_t value);
Value *arith_build_index(Rewriter *rewriter, int64_t value);
Value *arith_build_bool(Rewriter *rewriter, bool value);
Value *arith_build_cmpi(Rewriter *rewriter, IntPredicate predicate, Value *lhs, Value *rhs);
Value *arith_build_cmpf(Rewriter *rewriter, FloatPredicate predicate, Value *lhs, Value *rhs);

// The pattern that expands `ceildivsi`, `ceildivui` and `floordivsi` into ops that LLVM has.
bool arith_expand_division(Rewriter *rewriter, Op *op);

// A `name_results` hook that takes the names from the signature.
void name_results_by_signature(Namer *namer, Op *op);
