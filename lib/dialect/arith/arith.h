// The arith dialect: integer and floating-point arithmetic on scalars, vectors and tensors.
#pragma once

#include "rewrite/rewriter.h"

extern const DialectDef arith_dialect;

extern const OpDef arith_constant, arith_select, arith_cmpi, arith_cmpf;
extern const OpDef arith_addi, arith_subi, arith_muli, arith_addui_extended, arith_mulsi_extended, arith_mului_extended;
extern const OpDef arith_divsi, arith_divui, arith_ceildivsi, arith_ceildivui, arith_floordivsi, arith_remsi,
    arith_remui;
extern const OpDef arith_andi, arith_ori, arith_xori, arith_shli, arith_shrsi, arith_shrui;
extern const OpDef arith_maxsi, arith_maxui, arith_minsi, arith_minui;
extern const OpDef arith_negf, arith_addf, arith_subf, arith_mulf, arith_divf, arith_remf;
extern const OpDef arith_maximumf, arith_maxnumf, arith_minimumf, arith_minnumf;
extern const OpDef arith_extsi, arith_extui, arith_trunci, arith_index_cast, arith_index_castui, arith_bitcast;
extern const OpDef arith_extf, arith_truncf, arith_scaling_extf, arith_scaling_truncf;
extern const OpDef arith_sitofp, arith_uitofp, arith_fptosi, arith_fptoui;

// Operands
enum { ARITH_LHS, ARITH_RHS };
enum { ARITH_IN };
enum { SELECT_CONDITION, SELECT_TRUE, SELECT_FALSE };

// Attribute slots. ARITH_FLAGS is `overflowFlags`, `isExact` or `fastmath`, where an op has no other attribute.
enum { ARITH_CONSTANT_VALUE };
enum { ARITH_FLAGS };
enum { CMP_PREDICATE, CMPF_FASTMATH };
enum { TRUNCF_ROUNDING, TRUNCF_FASTMATH };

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
