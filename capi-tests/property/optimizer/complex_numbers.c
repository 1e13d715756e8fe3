// The functions of complex numbers hold up at the ends of the range, against the C library's in `long double`.
//
// Each takes up to a dozen rounded steps, so it may be off by TOLERANCE epsilons of the modulus of its result.
#include "numbers.h"

#include <complex.h>
#include <float.h>
#include <math.h>

SUITE(complex_numbers);

enum { TOLERANCE = 8 };
typedef long double complex Complex;

static Complex modulus(Complex z) { return cabsl(z); }
static Complex sign(Complex z) { return z == 0 ? z : z / cabsl(z); }
static Complex inverse_root(Complex z) { return 1 / csqrtl(z); }
static Complex exp_minus_one(Complex z) { return cabsl(z) < 1 ? 2 * csinhl(z / 2) * cexpl(z / 2) : cexpl(z) - 1; }
static Complex log_of_one_plus(Complex z) { return cabsl(z) < 0.5 ? 2 * catanhl(z / (2 + z)) : clogl(1 + z); }

typedef struct Function {
  const char *name;
  Complex (*reference)(Complex z); // NULL for the division
} Function;

// convert-complex-to-llvm has the first two.
static const Function functions[] = {
    {"div", NULL},  {"abs", modulus}, {"sign", sign},           {"sqrt", csqrtl},           {"rsqrt", inverse_root},
    {"exp", cexpl}, {"log", clogl},   {"expm1", exp_minus_one}, {"log1p", log_of_one_plus}, {"sin", csinl},
    {"cos", ccosl}, {"tan", ctanl},   {"tanh", ctanhl},
};

static long double real_of(const Scalar *type, Bits bits) {
  if (rank_of(type, bits) > top_rank(type)) return NAN;
  return (long double)magnitude_at(type, rank_of(type, bits)) * (bits & top_bit(type->width) ? -1 : 1);
}

static Complex complex_of(const Scalar *part, Number z) {
  return __builtin_complex(real_of(part, z.parts[0]), real_of(part, z.parts[1]));
}

// `exp` of the last overflows, but only just.
static Bits random_part(const Scalar *type) {
  long double top = (long double)magnitude_at(type, top_rank(type));
  Bits ranks[] = {0, 1, 5, top_rank(type), top_rank(type) - 7};
  long double magnitudes[] = {2 / top, 1 / sqrtl(top), 1e-10, 0.6, 1, 3, 2 * sqrtl(top), logl(top) + 0.25};
  return float_at(type, below(3) ? rank_below(type, magnitudes[below(COUNT(magnitudes))]) : ranks[below(COUNT(ranks))],
                  below(2));
}

static void check_function(const Function *function, const Signature *signature, Packed compiled) {
  const Scalar *part = signature->operands[0]->part;
  long double top = (long double)magnitude_at(part, top_rank(part)), least = (long double)magnitude_at(part, 1);
  long double epsilon = part->width == 32 ? FLT_EPSILON : DBL_EPSILON;
  for (int round = 0; round < 200 * seed_count(); round++) {
    Number arguments[2];
    for (int i = 0; i < 4; i++) arguments[i / 2].parts[i % 2] = random_part(part);
    Complex z = complex_of(part, arguments[0]), w = complex_of(part, arguments[1]);
    Complex wanted = function->reference ? function->reference(z) : z / w;
    if (!(cabsl(wanted) < 0.99 * top)) continue;
    Complex computed = complex_of(part, call(compiled, signature, arguments));
    if (cabsl(computed - wanted) <= TOLERANCE * (epsilon * cabsl(wanted) + least)) continue;
    cr_expect_fail("%s in %s of (%Lg, %Lg), (%Lg, %Lg) gives (%.17Lg, %.17Lg), not (%.17Lg, %.17Lg)", function->name,
                   part->name, creall(z), cimagl(z), creall(w), cimagl(w), creall(computed), cimagl(computed),
                   creall(wanted), cimagl(wanted));
    return;
  }
}

static Signature signature_of(int number) {
  const Function *function = &functions[number / 2];
  const Scalar *type = scalar_named(number % 2 ? "complex<f32>" : "complex<f64>");
  return (Signature){{type, type}, function->reference == modulus ? type->part : type, function->reference ? 1 : 2};
}

// Each function comes in two types.
static void check_route(const char *pipeline, int function_count) {
  seed_with(1);
  start_module();
  for (int i = 0; i < 2 * function_count; i++) {
    Signature signature = signature_of(i);
    write_function(i, &signature,
                   format("%%r = complex.%s %s : %s", functions[i / 2].name, signature.count == 1 ? "%a0" : "%a0, %a1",
                          signature.operands[0]->name),
                   0, false);
  }
  MlirExecutionEngine jit = compile(finish_module(), pipeline);
  for (int i = 0; i < 2 * function_count; i++) {
    Signature signature = signature_of(i);
    check_function(&functions[i / 2], &signature, function_at(jit, i));
  }
  mlirExecutionEngineDestroy(jit);
}

Test(complex_numbers, in_the_whole_lowering) { check_route("lower-to-llvm", COUNT(functions)); }
Test(complex_numbers, in_the_single_pass) { check_route(SINGLE_PASSES, 2); }
Test(complex_numbers, in_the_pass_for_all_dialects) { check_route("convert-to-llvm", 2); }
