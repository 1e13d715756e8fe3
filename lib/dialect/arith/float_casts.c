// Casts between floats, and between floats and integers.
#include "dialect/arith/casts.h"

// A conversion folds only if it is exact, whatever the rounding mode.
static bool convert_exactly(Calculator *c) {
  bool exact;
  c->result.real = float_convert(c->a.real, type_float_kind(c->type), ROUND_NEAREST_EVEN, &exact);
  return exact && !float_is_signalling(c->a.real);
}

// extf(truncf(x)) -> x if that has the result's type, and both allow contraction
static FoldStatus fold_extf(Fold *fold) {
  Op *op = fold->op, *truncf = value_op_if(cast_in(op), &arith_truncf);
  if (truncf && cast_from(truncf) == cast_to(op) && has_fastmath(op, ARITH_FLAGS, FASTMATH_CONTRACT) &&
      has_fastmath(truncf, TRUNCF_FASTMATH, FASTMATH_CONTRACT))
    return fold_to_value(fold, cast_in(truncf));
  return fold_elements(fold, convert_exactly);
}

static bool is_exact_extension(Op *extf) {
  FloatKind from = type_float_kind(cast_from(extf)), to = type_float_kind(cast_to(extf));
  bool keeps_zeros = float_formats[to].specials != SPECIALS_NAN_NEGATIVE_ZERO;
  return keeps_zeros && float_formats[from].precision <= float_formats[to].precision &&
         float_min_exponent(from) >= float_min_exponent(to) && float_max_exponent(from) <= float_max_exponent(to);
}

// truncf(extf(x)) -> x, or truncf(x) if x is wider, where the extension is exact
static FoldStatus fold_truncf(Fold *fold) {
  Op *op = fold->op, *extf = value_op_if(cast_in(op), &arith_extf);
  if (extf && is_exact_extension(extf)) {
    if (cast_from(extf) == cast_to(op)) return fold_to_value(fold, cast_in(extf));
    if (type_width(cast_from(extf)) > type_width(cast_to(op))) return fold_past(op, extf);
  }
  return fold_elements(fold, convert_exactly);
}

static bool is_exact_int_to_float(Op *op) {
  FloatKind kind = type_float_kind(cast_to(op));
  int width = (int)type_width(cast_from(op));
  return width - op_is(op, &arith_sitofp) <= float_formats[kind].precision && width - 1 <= float_max_exponent(kind);
}

// Whether `truncf` overflows on every integer that is too large for its operand to hold exactly.
static bool overflows_where_inexact(Op *truncf) {
  const FloatFormat *from = &float_formats[type_float_kind(cast_from(truncf))];
  FloatKind to = type_float_kind(cast_to(truncf));
  return from->specials == SPECIALS_IEEE && float_max_exponent(to) < from->precision;
}

// truncf(sitofp(x)) -> sitofp(x), and likewise for uitofp, where only the truncation rounds, and in the default way
static bool truncf_of_int_to_float(Rewriter *rewriter, Op *op) {
  Op *inner = value_op(cast_in(op));
  if (!op_is(inner, &arith_sitofp) && !op_is(inner, &arith_uitofp)) return false;
  bool rounds_otherwise = op_attr(op, TRUNCF_ROUNDING) || float_formats[type_float_kind(cast_to(op))].only_positive;
  if (rounds_otherwise || !(is_exact_int_to_float(inner) || overflows_where_inexact(op))) return false;
  return replace_with_cast(WITH_LOC(rewriter, MATCHED(op, inner)), op, op_def(inner), cast_in(inner));
}

#define EXTF_ATTRS "{fastmath: FastMath?}"
#define TRUNCF_ATTRS "{roundingmode: RoundingMode?, fastmath: FastMath?}"
#define SCALING_SYNTAX "attr-dict `:` type($in) `,` type($scale) `to` type($out)"

const OpDef arith_extf = {
    .name = "arith.extf",
    .signature = "(in: FloatLike) -> (out: FloatLike) " EXTF_ATTRS,
    .format = "$in " FASTMATH_SYNTAX " " CAST_SYNTAX,
    .traits = CAST_TRAITS,
    .verify = verify_widening,
    .fold = fold_extf,
};

const OpDef arith_truncf = {
    .name = "arith.truncf",
    .signature = "(in: FloatLike) -> (out: FloatLike) " TRUNCF_ATTRS,
    .format = "$in ($roundingmode^)? " FASTMATH_SYNTAX " " CAST_SYNTAX,
    .traits = CAST_TRAITS,
    .verify = verify_narrowing,
    .fold = fold_truncf,
    .patterns = PATTERNS(truncf_of_int_to_float),
};

const OpDef arith_scaling_extf = {
    .name = "arith.scaling_extf",
    .signature = "(in: FloatLike, scale: FloatLike) -> (out: FloatLike) " EXTF_ATTRS,
    .format = "$in `,` $scale " FASTMATH_SYNTAX " " SCALING_SYNTAX,
    .traits = PURE | ELEMENTWISE,
    .verify = verify_widening,
};

const OpDef arith_scaling_truncf = {
    .name = "arith.scaling_truncf",
    .signature = "(in: FloatLike, scale: FloatLike) -> (out: FloatLike) " TRUNCF_ATTRS,
    .format = "$in `,` $scale ($roundingmode^)? " FASTMATH_SYNTAX " " SCALING_SYNTAX,
    .traits = PURE | ELEMENTWISE,
    .verify = verify_narrowing,
};

static bool int_to_float(Calculator *c) {
  return calculated_float(c, float_from_wide(type_float_kind(c->type), c->a.integer, op_is(c->op, &arith_sitofp)));
}

static bool float_to_int(Calculator *c) {
  return float_to_wide(c->arena, c->a.real, type_width(c->type), op_is(c->op, &arith_fptosi), &c->result.integer);
}

static FoldStatus fold_int_to_float(Fold *fold) { return fold_elements(fold, int_to_float); }
static FoldStatus fold_float_to_int(Fold *fold) { return fold_elements(fold, float_to_int); }

#define INT_TO_FLOAT PLAIN_CAST("Like<SignlessInteger>", "FloatLike"), .verify = verify_cast, .fold = fold_int_to_float
#define FLOAT_TO_INT PLAIN_CAST("FloatLike", "Like<SignlessInteger>"), .verify = verify_cast, .fold = fold_float_to_int

const OpDef arith_sitofp = {.name = "arith.sitofp", INT_TO_FLOAT};
const OpDef arith_uitofp = {.name = "arith.uitofp", INT_TO_FLOAT};
const OpDef arith_fptosi = {.name = "arith.fptosi", FLOAT_TO_INT};
const OpDef arith_fptoui = {.name = "arith.fptoui", FLOAT_TO_INT};
