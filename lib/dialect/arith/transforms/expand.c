// Expands the ops that a target may lack into simpler ones.
#include "dialect/arith/helpers.h"
#include "dialect/arith/transforms/passes.h"
#include "dialect/common/waiting.h"
#include "rewrite/build.h"
#include "rewrite/conversion.h"

typedef struct Expander {
  bool bf16, f4, f8;
  PatternSet patterns;
  const Map *waiting; // in the copy that one run has
} Expander;

// The types of the values that an expansion builds, which have the shape of the result of `op`.
static Type *shaped(const Op *op, Type *element) { return type_with_element(op_result_type(op, 0), element); }
static Type *integers(const Op *op, unsigned width) { return shaped(op, type_int(op_context(op), width)); }
static Type *floats(const Op *op, FloatKind kind) { return shaped(op, type_float(op_context(op), kind)); }
static Type *element_of(const Value *value) { return type_element_or_self(value_type(value)); }
static Value *input(const Op *op) { return op_operand(op, ARITH_IN); }

// Gives a new op the flags of the one that is expanded, as far as it has such.
static Value *with_flags(const Op *op, Value *value, const char *name) {
  Attr *flags = op_attr_named(op, str(name));
  int slot = op_info_slot(value_op(value)->info, str(name));
  if (flags && slot != NO_SLOT) op_set_attr(value_op(value), (size_t)slot, flags);
  return value;
}

static Value *resize_float(Rewriter *rewriter, Op *op, Value *value, Type *type) {
  if (value_type(value) == type) return value;
  if (type_width(element_of(value)) == type_width(type_element_or_self(type))) // no one cast leads there
    value = resize_float(rewriter, op, value, floats(op, FLOAT_F32));
  bool widens = type_width(element_of(value)) < type_width(type_element_or_self(type));
  return with_flags(op, build_as(rewriter, widens ? &arith_extf : &arith_truncf, type, value), "fastmath");
}

// Minima and maxima

static Value *expand_int_extreme(Rewriter *rewriter, Op *op, int predicate) {
  Value *a = arith_lhs(op), *b = arith_rhs(op);
  return build_from(rewriter, &arith_select, arith_build_cmpi(rewriter, predicate, a, b), a, b);
}

// Of two numbers that compare equal, only the sign bit can differ: the greater has it if both do.
static Value *order_zeros(Rewriter *rewriter, Op *op, Value *chosen) {
  Value *a = arith_lhs(op), *b = arith_rhs(op);
  Type *words = integers(op, type_width(element_of(a)));
  Value *a_bits = build_as(rewriter, &arith_bitcast, words, a);
  Value *b_bits = build_as(rewriter, &arith_bitcast, words, b);
  Value *merged = op_is(op, &arith_maximumf) ? build_from(rewriter, &arith_andi, a_bits, b_bits)
                                             : build_from(rewriter, &arith_ori, a_bits, b_bits);
  Value *are_equal = arith_build_cmpf(rewriter, CMPF_OEQ, a, b);
  return build_from(rewriter, &arith_select, are_equal, build_as(rewriter, &arith_bitcast, value_type(a), merged),
                    chosen);
}

// The comparison is true if either is NaN. Then `maximumf` gives that NaN, and `maxnumf` the other operand.
static Value *expand_float_extreme(Rewriter *rewriter, Op *op, int predicate) {
  Value *a = arith_lhs(op), *b = arith_rhs(op);
  Value *chosen = build_from(rewriter, &arith_select, arith_build_cmpf(rewriter, predicate, a, b), a, b);
  bool is_total = op_is(op, &arith_maximumf) || op_is(op, &arith_minimumf);
  if (is_total && !has_fastmath(op, ARITH_FLAGS, FASTMATH_NSZ)) chosen = order_zeros(rewriter, op, chosen);
  Value *tested = is_total ? b : a;
  return build_from(rewriter, &arith_select, arith_build_cmpf(rewriter, CMPF_UNO, tested, tested), b, chosen);
}

// Scaled casts

static Value *build_scale(Rewriter *rewriter, Op *op, Type *type) {
  Value *scale = op_operand(op, ARITH_SCALE);
  if (type_width(element_of(scale)) >= 16) scale = resize_float(rewriter, op, scale, floats(op, FLOAT_F8E8M0FNU));
  return resize_float(rewriter, op, scale, type);
}

static Value *expand_scaling_extf(Rewriter *rewriter, Op *op, UNUSED int unused) {
  Type *type = op_result_type(op, 0);
  Value *scale = build_scale(rewriter, op, type);
  return with_flags(op, build_from(rewriter, &arith_mulf, resize_float(rewriter, op, input(op), type), scale),
                    "fastmath");
}

static Value *expand_scaling_truncf(Rewriter *rewriter, Op *op, UNUSED int unused) {
  Value *scaled = with_flags(
      op, build_from(rewriter, &arith_divf, input(op), build_scale(rewriter, op, value_type(input(op)))), "fastmath");
  return with_flags(op, resize_float(rewriter, op, scaled, op_result_type(op, 0)), "roundingmode");
}

// Small floats, by way of the bits of an f32

enum { FRACTION_BITS = 23, BIAS = 127 };

static Value *finish_f32(Rewriter *rewriter, Op *op, Value *word) {
  return resize_float(rewriter, op, build_as(rewriter, &arith_bitcast, floats(op, FLOAT_F32), word),
                      op_result_type(op, 0));
}

static Value *from_bf16(Rewriter *rewriter, Op *op) {
  Type *i16 = integers(op, 16), *i32 = integers(op, 32);
  Value *word = build_as(rewriter, &arith_extui, i32, build_as(rewriter, &arith_bitcast, i16, input(op)));
  return finish_f32(rewriter, op, build_from(rewriter, &arith_shli, word, arith_build_int(rewriter, i32, 16)));
}

// Adding just under half of the last place, and that place's bit, rounds to the nearest even.
static Value *to_bf16(Rewriter *rewriter, Op *op) {
  Type *i16 = integers(op, 16), *i32 = integers(op, 32);
  Value *is_nan = arith_build_cmpf(rewriter, CMPF_UNE, input(op), input(op));
  Value *half = arith_build_int(rewriter, i32, 0x7FFF), *nan = arith_build_int(rewriter, i16, 0x7FC0),
        *shift = arith_build_int(rewriter, i32, 16), *one = arith_build_int(rewriter, i32, 1);
  Value *word = build_as(rewriter, &arith_bitcast, i32, input(op));
  Value *rounded = build_from(
      rewriter, &arith_addi, word,
      build_from(rewriter, &arith_addi,
                 build_from(rewriter, &arith_andi, build_from(rewriter, &arith_shrui, word, shift), one), half));
  Value *upper = build_as(rewriter, &arith_trunci, i16, build_from(rewriter, &arith_shrui, rounded, shift));
  return build_as(rewriter, &arith_bitcast, op_result_type(op, 0),
                  build_from(rewriter, &arith_select, is_nan, nan, upper));
}

// The format is nothing but an exponent. The greatest means NaN, and the least is subnormal in f32, and zero in f16.
static Value *from_f8(Rewriter *rewriter, Op *op) {
  Type *i8 = integers(op, 8), *i32 = integers(op, 32);
  Value *byte = build_as(rewriter, &arith_bitcast, i8, input(op));
  Value *nan_byte = arith_build_int(rewriter, i8, -1), *nan = arith_build_int(rewriter, i32, -1),
        *shift = arith_build_int(rewriter, i32, FRACTION_BITS);
  Value *word = build_from(rewriter, &arith_shli, build_as(rewriter, &arith_extui, i32, byte), shift);
  if (type_float_kind(element_of(op_result(op, 0))) != FLOAT_F16)
    word = build_from(rewriter, &arith_maxui, word, arith_build_int(rewriter, i32, 1 << (FRACTION_BITS - 1)));
  return finish_f32(
      rewriter, op,
      build_from(rewriter, &arith_select, arith_build_cmpi(rewriter, CMPI_EQ, byte, nan_byte), nan, word));
}

static Value *to_f8(Rewriter *rewriter, Op *op) {
  Type *i8 = integers(op, 8), *i32 = integers(op, 32);
  Value *word = build_as(rewriter, &arith_bitcast, i32, resize_float(rewriter, op, input(op), floats(op, FLOAT_F32)));
  Value *exponent = build_as(rewriter, &arith_trunci, i8,
                             build_from(rewriter, &arith_shrui, word, arith_build_int(rewriter, i32, FRACTION_BITS)));
  return build_as(rewriter, &arith_bitcast, op_result_type(op, 0), exponent);
}

// The magnitudes are 0, 0.5, 1, 1.5, 2, 3, 4 and 6.
static Value *from_f4(Rewriter *rewriter, Op *op) {
  Type *i4 = integers(op, 4), *i32 = integers(op, 32);
  Value *nibble = build_as(rewriter, &arith_bitcast, i4, input(op));
  Value *zero = arith_build_int(rewriter, i4, 0), *one = arith_build_int(rewriter, i4, 1),
        *two = arith_build_int(rewriter, i4, 2), *four = arith_build_int(rewriter, i4, 4);
  Value *magnitude = build_from(rewriter, &arith_andi, nibble, arith_build_int(rewriter, i4, 7)),
        *shift = arith_build_int(rewriter, i32, FRACTION_BITS - 3);
  Value *low = build_from(rewriter, &arith_shli, magnitude, two);
  low = build_from(rewriter, &arith_select, arith_build_cmpi(rewriter, CMPI_EQ, magnitude, one), zero, low);
  low = build_from(rewriter, &arith_shli, build_as(rewriter, &arith_extui, i32, low), shift);
  Value *none = arith_build_int(rewriter, i32, 0),
        *from_two = arith_build_int(rewriter, i32, (BIAS + 1) << FRACTION_BITS),
        *from_half = arith_build_int(rewriter, i32, (BIAS - 1) << FRACTION_BITS);
  Value *high =
      build_from(rewriter, &arith_select, arith_build_cmpi(rewriter, CMPI_UGE, magnitude, four), from_two, from_half);
  high = build_from(rewriter, &arith_select, arith_build_cmpi(rewriter, CMPI_EQ, magnitude, zero), none, high);
  Value *sign = arith_build_int(rewriter, i32, INT32_MIN);
  sign = build_from(rewriter, &arith_select,
                    arith_build_cmpi(rewriter, CMPI_UGE, nibble, arith_build_int(rewriter, i4, 8)), sign, none);
  return finish_f32(rewriter, op,
                    build_from(rewriter, &arith_addi, build_from(rewriter, &arith_addi, low, high), sign));
}

static Value *build_real(Rewriter *rewriter, Type *type, double number) {
  return arith_build_constant(rewriter, constant_like(type, attr_double(type_element_or_self(type), number)));
}

// The code of a magnitude counts the ties below it, and a tie goes to the even code. A NaN passes them all.
static Value *to_f4(Rewriter *rewriter, Op *op) {
  Type *i4 = integers(op, 4);
  static const double ties[] = {0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5};
  Value *value = input(op);
  if (type_width(element_of(value)) < 32) value = resize_float(rewriter, op, value, floats(op, FLOAT_F32));
  unsigned width = type_width(element_of(value));
  Value *word = build_as(rewriter, &arith_bitcast, integers(op, width), value);
  Value *is_negative = arith_build_cmpi(rewriter, CMPI_SLT, word, arith_build_int(rewriter, value_type(word), 0));
  Value *magnitude = build_from(rewriter, &arith_select, is_negative, build_from(rewriter, &arith_negf, value), value);
  Value *code = arith_build_int(rewriter, i4, 0);
  for (size_t below = 0; below < COUNT(ties); below++) {
    Value *tie = build_real(rewriter, value_type(value), ties[below]);
    Value *passes = arith_build_cmpf(rewriter, below % 2 ? CMPF_UGE : CMPF_UGT, magnitude, tie);
    code = build_from(rewriter, &arith_select, passes, arith_build_int(rewriter, i4, (int64_t)below + 1), code);
  }
  code = build_from(rewriter, &arith_select, is_negative,
                    build_from(rewriter, &arith_ori, code, arith_build_int(rewriter, i4, 8)), code);
  return build_as(rewriter, &arith_bitcast, op_result_type(op, 0), code);
}

typedef Value *(*CastFn)(Rewriter *rewriter, Op *op);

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

static Value *expand_cast(Rewriter *rewriter, Op *op, UNUSED int unused) {
  return cast_expansion(conversion_config(rewriter)->user, op)(rewriter, op);
}

// The pass

static const struct Expansion {
  const OpDef *def;
  Value *(*expand)(Rewriter *rewriter, Op *op, int argument); // NULL for a division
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
  Type *scale = element_of(op_operand(op, ARITH_SCALE));
  return type_width(scale) >= 16 || type_float_kind(scale) == FLOAT_F8E8M0FNU;
}

// An op stays if it needs constants, and has a shape that no constant can have.
static Legality legality(Op *op, void *user) {
  const struct Expansion *expansion = expansion_of(op);
  const DialectDef *dialect = op->info->dialect ? op->info->dialect->def : NULL;
  if (!expansion)
    return dialect == &arith_dialect || (dialect && !strcmp(dialect->name, "vector")) ? LEGAL : LEGALITY_UNKNOWN;
  if (map_has(((const Expander *)user)->waiting, op)) return LEGAL;
  Type *type = op_result_type(op, 0);
  FOR_VALUES(operand, op_operands(op))
    if (!type_shapes_compatible(value_type(operand), type)) return LEGAL; // one scale for all elements
  bool has_constants = !type_is_tensor(type) || type_has_static_shape(type);
  if (expansion->expand == expand_cast) return has_constants && cast_expansion(user, op) ? ILLEGAL : LEGAL;
  return expansion->expand || has_constants ? ILLEGAL : LEGAL;
}

static bool expand(Rewriter *rewriter, Op *op) {
  const struct Expansion *expansion = expansion_of(op);
  if (!expansion->expand) return arith_expand_division(rewriter, op);
  if ((op_is(op, &arith_scaling_extf) || op_is(op, &arith_scaling_truncf)) && !has_exponent_scale(op)) return false;
  return rewriter_replace_with_value(rewriter, op, expansion->expand(rewriter, op, expansion->argument));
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
