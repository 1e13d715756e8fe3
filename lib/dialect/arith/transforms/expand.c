// Expands the ops that a target may lack into simpler ones.
#include "dialect/arith/ops.h"
#include "dialect/arith/transforms/passes.h"
#include "dialect/common/waiting.h"
#include "dialect/vector/vector.h"
#include "rewrite/conversion.h"

typedef struct Expander {
  bool bf16, f4, f8;
  PatternSet patterns;
  const Map *waiting; // in the copy that one run has
} Expander;

// Builds ops whose values have the shape of those of `op`.
typedef struct Site {
  Rewriter *rewriter;
  Op *op;
} Site;

#define APPLY(def, ...) BUILD_VALUE(site.rewriter, &arith_##def, op_loc(site.op), .operands = VALUES(__VA_ARGS__))

static Type *shaped(Site site, Type *element) { return type_with_element(op_result_type(site.op, 0), element); }
static Type *integers(Site site, unsigned width) { return shaped(site, type_int(site.rewriter->context, width)); }
static Type *floats(Site site, FloatKind kind) { return shaped(site, type_float(site.rewriter->context, kind)); }
static Type *element_of(const Value *value) { return type_element_or_self(value_type(value)); }
static Value *input(Site site) { return op_operand(site.op, ARITH_IN); }

static Value *bits(Site site, unsigned width, int64_t value) {
  return arith_build_int(site.rewriter, op_loc(site.op), integers(site, width), value);
}
static Value *compare(Site site, IntPredicate predicate, Value *a, Value *b) {
  return arith_build_cmpi(site.rewriter, op_loc(site.op), predicate, a, b);
}

static Value *convert(Site site, const OpDef *def, Value *value, Type *type) {
  return BUILD_VALUE(site.rewriter, def, op_loc(site.op), .operands = VALUES(value), .types = TYPES(type));
}

// Gives a new op the flags of the one that is expanded, as far as it has such.
static Value *with_flags(Site site, Value *value, const char *name) {
  Attr *flags = op_attr_named(site.op, str(name));
  int slot = op_info_slot(value_op(value)->info, str(name));
  if (flags && slot != NO_SLOT) op_set_attr(value_op(value), (size_t)slot, flags);
  return value;
}

static Value *resize_float(Site site, Value *value, Type *type) {
  if (value_type(value) == type) return value;
  if (type_width(element_of(value)) == type_width(type_element_or_self(type))) // no one cast leads there
    value = resize_float(site, value, floats(site, FLOAT_F32));
  bool widens = type_width(element_of(value)) < type_width(type_element_or_self(type));
  return with_flags(site, convert(site, widens ? &arith_extf : &arith_truncf, value, type), "fastmath");
}

// Minima and maxima

static Value *expand_int_extreme(Site site, int predicate) {
  Value *a = arith_lhs(site.op), *b = arith_rhs(site.op);
  return APPLY(select, compare(site, predicate, a, b), a, b);
}

// Of two numbers that compare equal, only the sign bit can differ: the greater has it if both do.
static Value *order_zeros(Site site, Value *chosen) {
  Value *a = arith_lhs(site.op), *b = arith_rhs(site.op);
  Type *words = integers(site, type_width(element_of(a)));
  Value *a_bits = convert(site, &arith_bitcast, a, words);
  Value *b_bits = convert(site, &arith_bitcast, b, words);
  Value *merged = op_is(site.op, &arith_maximumf) ? APPLY(andi, a_bits, b_bits) : APPLY(ori, a_bits, b_bits);
  Value *are_equal = arith_build_cmpf(site.rewriter, op_loc(site.op), CMPF_OEQ, a, b);
  return APPLY(select, are_equal, convert(site, &arith_bitcast, merged, value_type(a)), chosen);
}

// The comparison is true if either is NaN. Then `maximumf` gives that NaN, and `maxnumf` the other operand.
static Value *expand_float_extreme(Site site, int predicate) {
  Loc loc = op_loc(site.op);
  Value *a = arith_lhs(site.op), *b = arith_rhs(site.op);
  Value *chosen = APPLY(select, arith_build_cmpf(site.rewriter, loc, predicate, a, b), a, b);
  bool is_total = op_is(site.op, &arith_maximumf) || op_is(site.op, &arith_minimumf);
  if (is_total && !has_fastmath(site.op, ARITH_FLAGS, FASTMATH_NSZ)) chosen = order_zeros(site, chosen);
  Value *tested = is_total ? b : a;
  return APPLY(select, arith_build_cmpf(site.rewriter, loc, CMPF_UNO, tested, tested), b, chosen);
}

// Scaled casts

static Value *build_scale(Site site, Type *type) {
  Value *scale = op_operand(site.op, 1);
  if (type_width(element_of(scale)) >= 16) scale = resize_float(site, scale, floats(site, FLOAT_F8E8M0FNU));
  return resize_float(site, scale, type);
}

static Value *expand_scaling_extf(Site site, UNUSED int unused) {
  Type *type = op_result_type(site.op, 0);
  Value *scale = build_scale(site, type);
  return with_flags(site, APPLY(mulf, resize_float(site, input(site), type), scale), "fastmath");
}

static Value *expand_scaling_truncf(Site site, UNUSED int unused) {
  Value *scaled = with_flags(site, APPLY(divf, input(site), build_scale(site, value_type(input(site)))), "fastmath");
  return with_flags(site, resize_float(site, scaled, op_result_type(site.op, 0)), "roundingmode");
}

// Small floats, by way of the bits of an f32

enum { FRACTION_BITS = 23, BIAS = 127 };

static Value *finish_f32(Site site, Value *word) {
  return resize_float(site, convert(site, &arith_bitcast, word, floats(site, FLOAT_F32)), op_result_type(site.op, 0));
}

static Value *from_bf16(Site site) {
  Value *word =
      convert(site, &arith_extui, convert(site, &arith_bitcast, input(site), integers(site, 16)), integers(site, 32));
  return finish_f32(site, APPLY(shli, word, bits(site, 32, 16)));
}

// Adding just under half of the last place, and that place's bit, rounds to the nearest even.
static Value *to_bf16(Site site) {
  Value *is_nan = arith_build_cmpf(site.rewriter, op_loc(site.op), CMPF_UNE, input(site), input(site));
  Value *half = bits(site, 32, 0x7FFF), *nan = bits(site, 16, 0x7FC0), *shift = bits(site, 32, 16),
        *one = bits(site, 32, 1);
  Value *word = convert(site, &arith_bitcast, input(site), integers(site, 32));
  Value *rounded = APPLY(addi, word, APPLY(addi, APPLY(andi, APPLY(shrui, word, shift), one), half));
  Value *upper = convert(site, &arith_trunci, APPLY(shrui, rounded, shift), integers(site, 16));
  return convert(site, &arith_bitcast, APPLY(select, is_nan, nan, upper), op_result_type(site.op, 0));
}

// The format is nothing but an exponent. The greatest means NaN, and the least is subnormal in f32, and zero in f16.
static Value *from_f8(Site site) {
  Value *byte = convert(site, &arith_bitcast, input(site), integers(site, 8));
  Value *nan_byte = bits(site, 8, -1), *nan = bits(site, 32, -1), *shift = bits(site, 32, FRACTION_BITS);
  Value *word = APPLY(shli, convert(site, &arith_extui, byte, integers(site, 32)), shift);
  if (type_float_kind(element_of(op_result(site.op, 0))) != FLOAT_F16)
    word = APPLY(maxui, word, bits(site, 32, 1 << (FRACTION_BITS - 1)));
  return finish_f32(site, APPLY(select, compare(site, CMPI_EQ, byte, nan_byte), nan, word));
}

static Value *to_f8(Site site) {
  Value *word =
      convert(site, &arith_bitcast, resize_float(site, input(site), floats(site, FLOAT_F32)), integers(site, 32));
  Value *exponent = convert(site, &arith_trunci, APPLY(shrui, word, bits(site, 32, FRACTION_BITS)), integers(site, 8));
  return convert(site, &arith_bitcast, exponent, op_result_type(site.op, 0));
}

// The magnitudes are 0, 0.5, 1, 1.5, 2, 3, 4 and 6.
static Value *from_f4(Site site) {
  Value *nibble = convert(site, &arith_bitcast, input(site), integers(site, 4));
  Value *zero = bits(site, 4, 0), *one = bits(site, 4, 1), *two = bits(site, 4, 2), *four = bits(site, 4, 4);
  Value *magnitude = APPLY(andi, nibble, bits(site, 4, 7)), *shift = bits(site, 32, FRACTION_BITS - 3);
  Value *low = APPLY(shli, magnitude, two);
  low = APPLY(select, compare(site, CMPI_EQ, magnitude, one), zero, low);
  low = APPLY(shli, convert(site, &arith_extui, low, integers(site, 32)), shift);
  Value *none = bits(site, 32, 0), *from_two = bits(site, 32, (BIAS + 1) << FRACTION_BITS),
        *from_half = bits(site, 32, (BIAS - 1) << FRACTION_BITS);
  Value *high = APPLY(select, compare(site, CMPI_UGE, magnitude, four), from_two, from_half);
  high = APPLY(select, compare(site, CMPI_EQ, magnitude, zero), none, high);
  Value *sign = bits(site, 32, INT32_MIN);
  sign = APPLY(select, compare(site, CMPI_UGE, nibble, bits(site, 4, 8)), sign, none);
  return finish_f32(site, APPLY(addi, APPLY(addi, low, high), sign));
}

static Value *real(Site site, Type *type, double number) {
  return arith_build_constant(site.rewriter, op_loc(site.op),
                              constant_like(type, attr_double(type_element_or_self(type), number)));
}

// The code of a magnitude counts the ties below it, and a tie goes to the even code. A NaN passes them all.
static Value *to_f4(Site site) {
  static const double ties[] = {0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5};
  Value *value = input(site);
  if (type_width(element_of(value)) < 32) value = resize_float(site, value, floats(site, FLOAT_F32));
  unsigned width = type_width(element_of(value));
  Value *word = convert(site, &arith_bitcast, value, integers(site, width));
  Value *is_negative = compare(site, CMPI_SLT, word, bits(site, width, 0));
  Value *magnitude = APPLY(select, is_negative, APPLY(negf, value), value);
  Value *code = bits(site, 4, 0);
  for (size_t below = 0; below < COUNT(ties); below++) {
    Value *tie = real(site, value_type(value), ties[below]);
    Value *passes = arith_build_cmpf(site.rewriter, op_loc(site.op), below % 2 ? CMPF_UGE : CMPF_UGT, magnitude, tie);
    code = APPLY(select, passes, bits(site, 4, (int64_t)below + 1), code);
  }
  code = APPLY(select, is_negative, APPLY(ori, code, bits(site, 4, 8)), code);
  return convert(site, &arith_bitcast, code, op_result_type(site.op, 0));
}

typedef Value *(*CastFn)(Site site);

// How an `extf` or `truncf` is expanded, or NULL if it stays.
static CastFn cast_expansion(const Expander *self, const Op *op) {
  bool widens = op_is(op, &arith_extf);
  FloatKind small = type_float_kind(element_of(op_operand(op, ARITH_IN))),
            large = type_float_kind(element_of(op_result(op, 0)));
  if (!widens) SWAP(small, large);
  Attr *rounding = widens ? NULL : op_attr(op, TRUNCF_ROUNDING);
  if (rounding && (small != FLOAT_BF16 || attr_enum_value(rounding))) return NULL;
  if (self->bf16 && small == FLOAT_BF16 && large == FLOAT_F32) return widens ? from_bf16 : to_bf16;
  if (self->f8 && small == FLOAT_F8E8M0FNU) return widens ? from_f8 : to_f8;
  if (self->f4 && small == FLOAT_F4E2M1FN) return widens ? from_f4 : to_f4;
  return NULL;
}

static Value *expand_cast(Site site, UNUSED int unused) {
  return cast_expansion(conversion_config(site.rewriter)->user, site.op)(site);
}

// The pass

static const struct Expansion {
  const OpDef *def;
  Value *(*build)(Site site, int argument); // NULL for a division
  int argument;
} expansions[] = {
    {&arith_ceildivsi, NULL, 0},
    {&arith_ceildivui, NULL, 0},
    {&arith_floordivsi, NULL, 0},
    {&arith_maxsi, expand_int_extreme, CMPI_SGT},
    {&arith_maxui, expand_int_extreme, CMPI_UGT},
    {&arith_minsi, expand_int_extreme, CMPI_SLT},
    {&arith_minui, expand_int_extreme, CMPI_ULT},
    {&arith_maximumf, expand_float_extreme, CMPF_UGT},
    {&arith_maxnumf, expand_float_extreme, CMPF_UGT},
    {&arith_minimumf, expand_float_extreme, CMPF_ULT},
    {&arith_minnumf, expand_float_extreme, CMPF_ULT},
    {&arith_scaling_extf, expand_scaling_extf, 0},
    {&arith_scaling_truncf, expand_scaling_truncf, 0},
    {&arith_extf, expand_cast, 0},
    {&arith_truncf, expand_cast, 0},
};

static const struct Expansion *expansion_of(const Op *op) {
  for (size_t i = 0; i < COUNT(expansions); i++)
    if (op_is(op, expansions[i].def)) return &expansions[i];
  return NULL;
}

static bool has_exponent_scale(const Op *op) {
  Type *scale = element_of(op_operand(op, 1));
  return type_width(scale) >= 16 || type_float_kind(scale) == FLOAT_F8E8M0FNU;
}

// An op stays if it needs constants, and has a shape that no constant can have.
static Legality legality(Op *op, void *user) {
  const struct Expansion *expansion = expansion_of(op);
  const DialectDef *dialect = op->info->dialect ? op->info->dialect->def : NULL;
  if (!expansion) return dialect == &arith_dialect || dialect == &vector_dialect ? LEGAL : LEGALITY_UNKNOWN;
  if (map_has(((const Expander *)user)->waiting, op)) return LEGAL;
  Type *type = op_result_type(op, 0);
  FOR_VALUES(operand, op_operands(op))
    if (!type_shapes_compatible(value_type(operand), type)) return LEGAL; // one scale for all elements
  bool has_constants = !type_is_tensor(type) || type_has_static_shape(type);
  if (expansion->build == expand_cast) return has_constants && cast_expansion(user, op) ? ILLEGAL : LEGAL;
  return expansion->build || has_constants ? ILLEGAL : LEGAL;
}

static bool expand(Rewriter *rewriter, Op *op) {
  const struct Expansion *expansion = expansion_of(op);
  if (!expansion->build) return arith_expand_division(rewriter, op);
  if ((op_is(op, &arith_scaling_extf) || op_is(op, &arith_scaling_truncf)) && !has_exponent_scale(op)) return false;
  return rewriter_replace_with_value(rewriter, op, expansion->build((Site){rewriter, op}, expansion->argument));
}

static void release(Pass *pass) {
  Expander *self = pass->state;
  pattern_set_free(&self->patterns);
  self->patterns = (PatternSet){0};
}

static bool prepare(Pass *pass, Context *context) {
  release(pass);
  for (size_t i = 0; i < COUNT(expansions); i++)
    pattern_set_add_function(&((Expander *)pass->state)->patterns, context, expansions[i].def, expand);
  return true;
}

static PassResult run(const Pass *pass, Op *op) {
  LOCAL_MAP(waiting);
  find_waiting_ops(op, &waiting);
  Expander self = *(const Expander *)pass->state;
  self.waiting = &waiting;
  bool changed = false;
  if (!apply_conversion(op, (ConversionConfig){legality, &self, .patterns = &self.patterns}, &changed))
    return PASS_FAILED;
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef arith_expand_pass = {
    "arith-expand",
    "ArithExpandOpsPass",
    "Expand rounding divisions, minima, maxima and scaled casts into simpler arithmetic",
    .family = "Arith",
    .dialects = DIALECTS(&arith_dialect),
    .options = OPTIONS(
        OPTION("include-bf16", OPTION_BOOL, Expander, bf16, "false", "Also expand casts between bf16 and f32"),
        OPTION("include-f4e2m1", OPTION_BOOL, Expander, f4, "false", "Also expand casts from and to f4E2M1FN"),
        OPTION("include-f8e8m0", OPTION_BOOL, Expander, f8, "false", "Also expand casts from and to f8E8M0FNU")),
    .state_size = sizeof(Expander),
    .prepare = prepare,
    .run = run,
    .release = release,
};
