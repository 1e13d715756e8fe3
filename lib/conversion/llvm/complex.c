// From complex to llvm, where a complex number is a struct of its two parts.
#include "dialect/complex/complex.h"
#include "conversion/llvm/lowering.h"

#include <math.h>

typedef struct Complex {
  Value *re, *im;
} Complex;

typedef struct Arithmetic {
  Emitter e;
  Attr *flags;
  Type *part;
} Arithmetic;

static Arithmetic arithmetic_for(Rewriter *rewriter, Op *op) {
  Attr *flags = op->slot_count ? op_attr(op, ARITH_FLAGS) : NULL;
  return (Arithmetic){emitter_for(rewriter, op), lowered_fastmath(rewriter->context, flags),
                      type_element(op_operand_type(op, 0))};
}

static Value *calculate(const Arithmetic *a, const OpDef *def, Value *x, Value *y) {
  return BUILD_VALUE(a->e.rewriter, def, a->e.loc, .operands = VALUES(x, y), .attrs = ATTRS(a->flags));
}
static Value *plus(const Arithmetic *a, Value *x, Value *y) { return calculate(a, &llvm_fadd, x, y); }
static Value *minus(const Arithmetic *a, Value *x, Value *y) { return calculate(a, &llvm_fsub, x, y); }
static Value *times(const Arithmetic *a, Value *x, Value *y) { return calculate(a, &llvm_fmul, x, y); }
static Value *over(const Arithmetic *a, Value *x, Value *y) { return calculate(a, &llvm_fdiv, x, y); }

// `w * x + y * z`, or the same with `def` in place of the sum.
static Value *combine_products(const Arithmetic *a, const OpDef *def, Value *w, Value *x, Value *y, Value *z) {
  Value *first = times(a, w, x);
  return calculate(a, def, first, times(a, y, z));
}

static Value *compare(const Arithmetic *a, FloatPredicate predicate, Value *x, Value *y) {
  return BUILD_VALUE(a->e.rewriter, &llvm_fcmp, a->e.loc, .operands = VALUES(x, y),
                     .types = TYPES(type_bool(a->e.context)), .attrs = ATTRS(attr_i64(a->e.context, predicate)));
}

static Complex parts_of(const Emitter *e, Value *number) {
  Value *re = emit_extract(e, number, COMPLEX_REAL);
  return (Complex){re, emit_extract(e, number, COMPLEX_IMAGINARY)};
}

static bool replace_with_parts(const Emitter *e, Op *op, Value *blank, Complex z) {
  return rewriter_replace_with_value(
      e->rewriter, op, emit_insert(e, emit_insert(e, blank, z.re, COMPLEX_REAL), z.im, COMPLEX_IMAGINARY));
}

// Division

static Complex divide_plainly(const Arithmetic *a, Complex x, Complex y) {
  Value *norm = combine_products(a, &llvm_fadd, y.re, y.re, y.im, y.im);
  Value *re = combine_products(a, &llvm_fadd, x.re, y.re, x.im, y.im);
  Value *im = combine_products(a, &llvm_fsub, x.im, y.re, x.re, y.im);
  re = over(a, re, norm);
  return (Complex){re, over(a, im, norm)};
}

// Smith's method, for a divisor whose imaginary part is the larger, and for one whose real part is.
static Complex divide_by_steep(const Arithmetic *a, Complex x, Complex y) {
  Value *ratio = over(a, y.re, y.im), *scale = plus(a, y.im, times(a, ratio, y.re));
  Value *re = over(a, plus(a, times(a, x.re, ratio), x.im), scale);
  return (Complex){re, over(a, minus(a, times(a, x.im, ratio), x.re), scale)};
}

static Complex divide_by_flat(const Arithmetic *a, Complex x, Complex y) {
  Value *ratio = over(a, y.im, y.re), *scale = plus(a, y.re, times(a, ratio, y.im));
  Value *re = over(a, plus(a, x.re, times(a, x.im, ratio)), scale);
  return (Complex){re, over(a, minus(a, x.im, times(a, x.re, ratio)), scale)};
}

// A division in which C's rules for zeros and infinities replace a result that is NaN.
typedef struct Division {
  const Arithmetic *a;
  Complex x, y, x_size, y_size;
  Value *zero, *one, *infinity;
} Division;

typedef struct Special {
  Value *applies;
  Complex result;
} Special;

// Both parts compared with one number, and the two answers joined by `def`.
static Value *compare_parts(const Arithmetic *a, FloatPredicate predicate, Complex z, Value *with, const OpDef *def) {
  Value *first = compare(a, predicate, z.re, with);
  return EMIT(&a->e, def, first, compare(a, predicate, z.im, with));
}

// Gives the absolute value of each part, and whether it equals `number`.
static Complex measure(const Arithmetic *a, Complex z, Value *number, Complex *size) {
  size->re = BUILD_VALUE(a->e.rewriter, &llvm_intr_fabs, a->e.loc, .operands = VALUES(z.re), .attrs = ATTRS(a->flags));
  Value *first = compare(a, CMPF_OEQ, size->re, number);
  size->im = BUILD_VALUE(a->e.rewriter, &llvm_intr_fabs, a->e.loc, .operands = VALUES(z.im), .attrs = ATTRS(a->flags));
  return (Complex){first, compare(a, CMPF_OEQ, size->im, number)};
}

// 1 for a part that is infinite, else 0, with its sign.
static Complex direction(const Division *d, Complex z, Complex is_infinite) {
  const Emitter *e = &d->a->e;
  Value *re = EMIT(e, &llvm_intr_copysign, EMIT(e, &llvm_select, is_infinite.re, d->one, d->zero), z.re);
  return (Complex){re, EMIT(e, &llvm_intr_copysign, EMIT(e, &llvm_select, is_infinite.im, d->one, d->zero), z.im)};
}

static Special number_by_zero(Division *d) {
  const Arithmetic *a = d->a;
  d->zero = emit_number(&a->e, a->part, 0);
  Complex is_zero = measure(a, d->y, d->zero, &d->y_size);
  Value *is_number = compare_parts(a, CMPF_ORD, d->x, d->zero, &llvm_or);
  Value *applies = EMIT(&a->e, &llvm_and, is_number, EMIT(&a->e, &llvm_and, is_zero.re, is_zero.im));
  d->infinity = llvm_build_constant(a->e.rewriter, a->e.loc, a->part, attr_double(a->part, INFINITY));
  Value *factor = EMIT(&a->e, &llvm_intr_copysign, d->infinity, d->y.re), *re = times(a, factor, d->x.re);
  return (Special){applies, {re, times(a, factor, d->x.im)}};
}

static Special infinite_by_finite(Division *d) {
  const Arithmetic *a = d->a;
  Value *is_finite = compare_parts(a, CMPF_ONE, d->y_size, d->infinity, &llvm_and);
  Complex is_infinite = measure(a, d->x, d->infinity, &d->x_size);
  Value *applies = EMIT(&a->e, &llvm_and, EMIT(&a->e, &llvm_or, is_infinite.re, is_infinite.im), is_finite);
  d->one = emit_number(&a->e, a->part, 1);
  Complex x = direction(d, d->x, is_infinite), y = d->y;
  Value *re = times(a, d->infinity, combine_products(a, &llvm_fadd, x.re, y.re, x.im, y.im));
  Value *subtracted = times(a, x.re, y.im);
  return (Special){applies, {re, times(a, d->infinity, minus(a, times(a, x.im, y.re), subtracted))}};
}

static Special finite_by_infinite(const Division *d) {
  const Arithmetic *a = d->a;
  Value *is_finite = compare_parts(a, CMPF_ONE, d->x_size, d->infinity, &llvm_and);
  Complex is_infinite = {.re = compare(a, CMPF_OEQ, d->y_size.re, d->infinity)};
  is_infinite.im = compare(a, CMPF_OEQ, d->y_size.im, d->infinity);
  Value *applies = EMIT(&a->e, &llvm_and, is_finite, EMIT(&a->e, &llvm_or, is_infinite.re, is_infinite.im));
  Complex x = d->x, y = direction(d, d->y, is_infinite);
  Value *re = times(a, d->zero, combine_products(a, &llvm_fadd, x.re, y.re, x.im, y.im));
  return (Special){applies, {re, times(a, d->zero, combine_products(a, &llvm_fsub, x.im, y.re, x.re, y.im))}};
}

static Complex choose(const Emitter *e, Value *condition, Complex x, Complex y) {
  Value *re = EMIT(e, &llvm_select, condition, x.re, y.re);
  return (Complex){re, EMIT(e, &llvm_select, condition, x.im, y.im)};
}

static Complex divide_carefully(const Arithmetic *a, Complex x, Complex y) {
  Complex steep = divide_by_steep(a, x, y), flat = divide_by_flat(a, x, y);
  Division d = {a, x, .y = y};
  Special specials[3];
  specials[2] = number_by_zero(&d);
  specials[1] = infinite_by_finite(&d);
  specials[0] = finite_by_infinite(&d);
  Complex usual = choose(&a->e, compare(a, CMPF_OLT, d.y_size.re, d.y_size.im), steep, flat), special = usual;
  for (size_t i = 0; i < COUNT(specials); i++)
    special = choose(&a->e, specials[i].applies, specials[i].result, special);
  return choose(&a->e, compare_parts(a, CMPF_UNO, usual, d.zero, &llvm_and), special, usual);
}

// Patterns

static Complex combine(const Arithmetic *a, const Op *op, Complex x, Complex y) {
  if (op_is(op, &complex_div))
    return a->e.options->complex_range == COMPLEX_RANGE_IMPROVED ? divide_carefully(a, x, y) : divide_plainly(a, x, y);
  if (op_is(op, &complex_mul)) {
    Value *re = combine_products(a, &llvm_fsub, y.re, x.re, y.im, x.im);
    return (Complex){re, combine_products(a, &llvm_fadd, x.im, y.re, x.re, y.im)};
  }
  const OpDef *def = op_is(op, &complex_add) ? &llvm_fadd : &llvm_fsub;
  Value *re = calculate(a, def, x.re, y.re);
  return (Complex){re, calculate(a, def, x.im, y.im)};
}

static bool lower_binary(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Arithmetic a = arithmetic_for(rewriter, op);
  if (!llvm_is_float(a.part)) return false;
  Complex x = parts_of(&a.e, values_at(operands, 0)), y = parts_of(&a.e, values_at(operands, 1));
  Value *blank = llvm_build_poison(rewriter, a.e.loc, values_type(operands, 0));
  return replace_with_parts(&a.e, op, blank, combine(&a, op, x, y));
}

static bool lower_abs(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Arithmetic a = arithmetic_for(rewriter, op);
  if (!llvm_is_float(a.part)) return false;
  Complex z = parts_of(&a.e, values_at(operands, 0));
  return rewriter_replace_with_value(
      rewriter, op, EMIT(&a.e, &llvm_intr_sqrt, combine_products(&a, &llvm_fadd, z.re, z.re, z.im, z.im)));
}

static bool lower_create(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  Value *blank = llvm_build_poison(rewriter, e.loc, lowered_type(&e, op_result_type(op, 0)));
  return replace_with_parts(&e, op, blank, (Complex){values_at(operands, 0), values_at(operands, 1)});
}

static bool lower_part(Rewriter *rewriter, Op *op, Values operands, UNUSED const void *data) {
  Emitter e = emitter_for(rewriter, op);
  return rewriter_replace_with_value(rewriter, op, emit_extract(&e, values_at(operands, 0), op_is(op, &complex_im)));
}

static bool lower_constant(Rewriter *rewriter, Op *op, UNUSED Values operands, UNUSED const void *data) {
  Type *type = converted_type(rewriter, op_result_type(op, 0));
  return type &&
         rewriter_replace_with_value(rewriter, op, llvm_build_constant(rewriter, op_loc(op), type, op_attr(op, 0)));
}

const Lowering complex_lowerings[] = {
    {&complex_constant, lower_constant, NULL}, {&complex_create, lower_create, NULL},
    {&complex_re, lower_part, NULL},           {&complex_im, lower_part, NULL},
    {&complex_abs, lower_abs, NULL},           {&complex_add, lower_binary, NULL},
    {&complex_sub, lower_binary, NULL},        {&complex_mul, lower_binary, NULL},
    {&complex_div, lower_binary, NULL},        {0},
};
