// Casts between integers, and the cast that keeps the bits.
#include "dialect/arith/casts.h"
#include "dialect/arith/inference.h"
#include "rewrite/build.h"

bool verify_cast(Op *op) {
  Type *in = op_operand_type(op, ARITH_IN), *out = op_result_type(op, 0);
  if (!type_is_shaped(in) && !type_is_shaped(out)) return true;
  bool agree = type_is_tensor(in) || type_is_tensor(out) ? type_with_element(in, cast_to(op)) == out
                                                         : type_shapes_compatible(in, out);
  return agree || op_error(op, "cannot cast %T to %T: only the element type may change", in, out);
}

bool verify_widening(Op *op) {
  if (type_width(cast_from(op)) < type_width(cast_to(op))) return verify_cast(op);
  return op_error(op, "must give a wider type than %T, but gives %T", cast_from(op), cast_to(op));
}

bool verify_narrowing(Op *op) {
  if (type_width(cast_from(op)) > type_width(cast_to(op))) return verify_cast(op);
  return op_error(op, "must give a narrower type than %T, but gives %T", cast_from(op), cast_to(op));
}

static bool resize(Calculator *c) {
  bool is_signed = op_is(c->op, &arith_extsi) || op_is(c->op, &arith_index_cast);
  return calculated_int(c, wide_resize(c->arena, c->a.integer, type_width(c->type), is_signed));
}

static FoldStatus fold_resize(Fold *fold) { return fold_elements(fold, resize); }

// The `extsi` or `extui` that gives the operand of `op`, or NULL.
static Op *extension_before(Op *op) {
  Op *ext = value_op(cast_in(op));
  return op_is(ext, &arith_extsi) || op_is(ext, &arith_extui) ? ext : NULL;
}

// extsi(extsi(x)) -> extsi(x);  extui(extui(x)) -> extui(x)
static FoldStatus fold_extension(Fold *fold) {
  Op *inner = value_op_if(cast_in(fold->op), op_def(fold->op));
  return inner ? fold_past(fold->op, inner) : fold_resize(fold);
}

// extsi(extui(x)) -> extui(x)
static bool extsi_of_extui(Rewriter *rewriter, Op *op) {
  Op *extui = value_op_if(cast_in(op), &arith_extui);
  return extui && replace_with_cast(WITH_LOC(rewriter, MATCHED(op, extui)), op, &arith_extui, cast_in(extui));
}

const OpDef arith_extsi = {
    .name = "arith.extsi",
    PLAIN_CAST("Like<SignlessInteger>", "Like<SignlessInteger>"),
    .verify = verify_widening,
    .fold = fold_extension,
    .patterns = PATTERNS(extsi_of_extui),
    .models = arith_signed_cast_models,
};

const OpDef arith_extui = {
    .name = "arith.extui",
    PLAIN_CAST("Like<SignlessInteger>", "Like<SignlessInteger>"),
    .verify = verify_widening,
    .fold = fold_extension,
    .models = arith_unsigned_cast_models,
};

// trunci(ext(x)) -> x, or trunci(x) if x is wider;  trunci(trunci(x)) -> trunci(x), with the flags that stay true
static FoldStatus fold_trunci(Fold *fold) {
  Op *op = fold->op, *ext = extension_before(op), *trunci = value_op_if(cast_in(op), &arith_trunci);
  if (ext && cast_from(ext) == cast_to(op)) return fold_to_value(fold, cast_in(ext));
  if (ext && type_width(cast_from(ext)) > type_width(cast_to(op))) return fold_past(op, ext);
  if (!trunci) return fold_resize(fold);
  Overflow flags = overflow_flags(op);
  if (!(overflow_flags(trunci) & OVERFLOW_NSW)) flags &= overflow_flags(trunci);
  if (flags != overflow_flags(op)) op_set_attr(op, ARITH_FLAGS, attr_enum(op_context(op), &arith_overflow_attr, flags));
  return fold_past(op, trunci);
}

// trunci(ext(x)) -> ext(x) if x is narrower than the result
static bool trunci_of_extension(Rewriter *rewriter, Op *op) {
  Op *ext = extension_before(op);
  if (!ext || type_width(cast_from(ext)) >= type_width(cast_to(op))) return false;
  return replace_with_cast(WITH_LOC(rewriter, MATCHED(op, ext)), op, op_def(ext), cast_in(ext));
}

// trunci(shrsi(x, c)) -> trunci(shrui(x, c)) if it drops c bits; the result then need not fit as a signed number
static bool trunci_of_high_bits(Rewriter *rewriter, Op *op) {
  Op *shift = value_op_if(cast_in(op), &arith_shrsi);
  if (!shift) return false;
  Attr *count = value_constant(arith_rhs(shift));
  Wide bits;
  if (!match_int(count, &bits) || wide_active_bits(bits) > 32 ||
      wide_to_uint(bits) != type_width(cast_from(op)) - type_width(cast_to(op)))
    return false;
  Loc loc = MATCHED(op, value_op(arith_rhs(shift)));
  Value *high = build_value(WITH_LOC(rewriter, loc), &arith_shrui,
                            .operands = VALUES(arith_lhs(shift), arith_build_constant(WITH_LOC(rewriter, loc), count)),
                            .attrs = op_slots(shift));
  Attr *flags = attr_enum(rewriter->context, &arith_overflow_attr, overflow_flags(op) & ~OVERFLOW_NSW);
  return replace_with_new(WITH_LOC(rewriter, loc), op, &arith_trunci, .operands = VALUES(high),
                          .types = TYPES(op_result_type(op, 0)), .attrs = ATTRS(flags));
}

const OpDef arith_trunci = {
    .name = "arith.trunci",
    .signature = "(in: Like<SignlessInteger>) -> (out: Like<SignlessInteger>) {overflowFlags: Overflow = none}",
    .format = "$in (`overflow` `` $overflowFlags^)? " CAST_SYNTAX,
    .traits = CAST_TRAITS,
    .verify = verify_narrowing,
    .fold = fold_trunci,
    .patterns = PATTERNS(trunci_of_high_bits, trunci_of_extension),
    .models = arith_trunci_models,
};

static bool verify_index_cast(Op *op) {
  if (type_is_index(cast_from(op)) != type_is_index(cast_to(op))) return verify_cast(op);
  return op_error(op, "must cast between index and an integer, not from %T to %T", cast_from(op), cast_to(op));
}

// index_cast(index_cast(x)) -> x if that has the result's type, and the type between them drops none of its bits
static bool index_cast_round_trip(Rewriter *rewriter, Op *op) {
  Op *inner = value_op_if(cast_in(op), op_def(op));
  if (!inner || value_type(cast_in(inner)) != op_result_type(op, 0)) return false;
  return type_width(cast_from(op)) >= type_width(cast_to(op)) &&
         rewriter_replace_with_value(rewriter, op, cast_in(inner));
}

// index_cast(extsi(x)) -> index_cast(x);  index_castui(extui(x)) -> index_castui(x)
static bool index_cast_of_extension(Rewriter *rewriter, Op *op) {
  Op *ext = value_op_if(cast_in(op), op_is(op, &arith_index_cast) ? &arith_extsi : &arith_extui);
  return ext && replace_with_cast(WITH_LOC(rewriter, MATCHED(op, ext)), op, op_def(op), cast_in(ext));
}

#define INDEX_CAST_TYPE "IntegerLike | RankedMemRef<SignlessInteger | index>"
#define INDEX_CAST                                                                                                     \
  PLAIN_CAST(INDEX_CAST_TYPE, INDEX_CAST_TYPE), .verify = verify_index_cast, .fold = fold_resize,                      \
      .patterns = PATTERNS(index_cast_round_trip, index_cast_of_extension)

const OpDef arith_index_cast = {.name = "arith.index_cast", INDEX_CAST, .models = arith_signed_cast_models};
const OpDef arith_index_castui = {.name = "arith.index_castui", INDEX_CAST, .models = arith_unsigned_cast_models};

static bool verify_bitcast(Op *op) {
  if (type_width(cast_from(op)) == type_width(cast_to(op))) return verify_cast(op);
  return op_error(op, "cannot cast %T to %T, which has another width", cast_from(op), cast_to(op));
}

static bool reinterpret(Calculator *c) {
  Wide bits = type_is_float(cast_from(c->op)) ? float_bits(c->arena, c->a.real) : c->a.integer;
  if (type_is_float(c->type)) return calculated_float(c, float_from_bits(type_float_kind(c->type), bits));
  return calculated_int(c, bits);
}

// Of the constants of a shaped type, only dense ones fold.
static FoldStatus fold_bitcast(Fold *fold) {
  if (type_is_shaped(op_result_type(fold->op, 0)) && !attr_is(fold->constants[ARITH_IN], ATTR_DENSE))
    return FOLD_FAILED;
  return fold_elements(fold, reinterpret);
}

// bitcast(bitcast(x)) -> bitcast(x)
static bool merge_bitcasts(Rewriter *rewriter, Op *op) {
  Op *inner = value_op_if(cast_in(op), &arith_bitcast);
  if (!inner || cast_in(inner) == cast_in(op) ||
      !type_shapes_compatible(value_type(cast_in(inner)), op_result_type(op, 0)))
    return false;
  return replace_with_cast(WITH_LOC(rewriter, MATCHED(op, inner)), op, &arith_bitcast, cast_in(inner));
}

#define BITCAST_TYPE "Like<SignlessInteger | Float> | RankedMemRef<SignlessInteger | Float>"

const OpDef arith_bitcast = {
    .name = "arith.bitcast",
    PLAIN_CAST(BITCAST_TYPE, BITCAST_TYPE),
    .verify = verify_bitcast,
    .fold = fold_bitcast,
    .patterns = PATTERNS(merge_bitcasts),
};
