// Folds of floating-point ops agree with the host's arithmetic.
#include "folding.h"

#include <float.h>
#include <math.h>

SUITE(float_folds);

static const double edges[] = {0,       -0.0,     1,       -1,           0.5,      3,       1 + 0x1p-23,  1 + 0x1p-52,
                               FLT_MIN, -FLT_MAX, FLT_MAX, FLT_TRUE_MIN, DBL_MIN,  DBL_MAX, DBL_TRUE_MIN, 0x1p63,
                               -0x1p63, 0x1p64,   NAN,     INFINITY,     -INFINITY};
enum { SAMPLES = 48 };

static double sample(int index) {
  if (index < COUNT(edges)) return edges[index];
  int spread = index % 2 ? 40 : 300;
  double fraction = (double)(int64_t)random_word() / 0x1p63;
  return ldexp(fraction, (int)(random_word() % spread) - spread / 2);
}

// A double has enough digits for the correctly rounded f32 result of each op here.
static double rounded(double value, MlirType kind) { return mlirTypeIsAF32(kind) ? (float)value : value; }

static MlirAttribute constant(double value, MlirType kind) { return mlirFloatAttrDoubleGet(context, kind, value); }

static void check_float(MlirOperation op, MlirAttribute a, MlirAttribute b, double expected) {
  MlirAttribute result = folded(op, 0, a, b);
  double actual = result.ptr ? mlirFloatAttrGetValueDouble(result) : 0;
  bool same = isnan(expected) ? isnan(actual) : actual == expected && !signbit(actual) == !signbit(expected);
  if (!result.ptr || !same)
    cr_assert_fail("%s of %s and %s gives %a, not %a", TEXT(op), TEXT(a), TEXT(b), actual, expected);
}

static double add(double a, double b) { return a + b; }
static double subtract(double a, double b) { return a - b; }
static double multiply(double a, double b) { return a * b; }
static double divide(double a, double b) { return a / b; }
static double max_number(double a, double b) { return a == b && !signbit(b) ? b : a == b ? a : fmax(a, b); }
static double min_number(double a, double b) { return -max_number(-a, -b); }
static double maximum(double a, double b) { return isunordered(a, b) ? NAN : max_number(a, b); }
static double minimum(double a, double b) { return -maximum(-a, -b); }

static const char *const kinds[] = {"f32", "f64"};

Test(float_folds, binary) {
  static const struct {
    const char *name;
    double (*expected)(double, double);
  } rows[] = {{"arith.addf", add},         {"arith.subf", subtract},      {"arith.mulf", multiply},
              {"arith.divf", divide},      {"arith.remf", fmod},          {"arith.maximumf", maximum},
              {"arith.minimumf", minimum}, {"arith.maxnumf", max_number}, {"arith.minnumf", min_number},
              {"math.copysign", copysign}};
  FOR_ROWS(name, kinds) FOR_ROWS(row, rows) {
    MlirType kind = type(*name);
    MlirOperation op = op_on(*name, format("%s %%a, %%b : %s", row->name, *name));
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
      double a = rounded(sample(i / SAMPLES), kind), b = rounded(sample(i % SAMPLES), kind);
      check_float(op, constant(a, kind), constant(b, kind), rounded(row->expected(a, b), kind));
    }
  }
}

static double negate(double a) { return -a; }

Test(float_folds, unary) {
  static const struct {
    const char *name;
    double (*expected)(double);
  } rows[] = {{"arith.negf", negate}, {"math.absf", fabs},   {"math.ceil", ceil},          {"math.floor", floor},
              {"math.round", round},  {"math.trunc", trunc}, {"math.roundeven", nearbyint}};
  FOR_ROWS(name, kinds) FOR_ROWS(row, rows) {
    MlirType kind = type(*name);
    MlirOperation op = op_on(*name, format("%s %%a : %s", row->name, *name));
    for (int i = 0; i < 4 * SAMPLES; i++) {
      double a = rounded(i < 3 * SAMPLES ? sample(i) : (i - 3.5 * SAMPLES) / 4, kind);
      check_float(op, constant(a, kind), constant(a, kind), row->expected(a));
    }
  }
}

Test(float_folds, comparisons) {
  static const char *const predicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                           "ueq",   "ugt", "uge", "ult", "ule", "une", "uno", "true"};
  MlirType f64 = type("f64");
  FOR_ROWS(predicate, predicates) {
    MlirOperation op = op_on("f64", format("arith.cmpf %s, %%a, %%b : f64", *predicate));
    FOR_ROWS(x, edges) FOR_ROWS(y, edges) {
      double a = *x, b = *y;
      bool expected[] = {false,
                         a == b,
                         a > b,
                         a >= b,
                         a < b,
                         a <= b,
                         islessgreater(a, b),
                         !isunordered(a, b),
                         !islessgreater(a, b),
                         !(a <= b),
                         !(a < b),
                         !(a >= b),
                         !(a > b),
                         a != b,
                         isunordered(a, b),
                         true};
      CHECK_SAME(folded(op, 0, constant(a, f64), constant(b, f64)),
                 mlirBoolAttrGet(context, expected[predicate - predicates]));
    }
  }
}

Test(float_folds, from_integers) {
  MlirOperation to_single = op_on("i64", "arith.sitofp %a : i64 to f32");
  MlirOperation to_double = op_on("i64", "arith.uitofp %a : i64 to f64");
  for (int i = 0; i < 2000; i++) {
    int64_t value = (int64_t)random_word() >> i % 64;
    MlirAttribute in = mlirIntegerAttrGet(type("i64"), value);
    check_float(to_single, in, in, (float)value);
    check_float(to_double, in, in, (double)(uint64_t)value);
  }
}

// What is out of range, or would be rounded, stays unfolded.
Test(float_folds, narrowing) {
  MlirOperation to_signed = op_on("f64", "arith.fptosi %a : f64 to i64");
  MlirOperation to_unsigned = op_on("f64", "arith.fptoui %a : f64 to i64");
  MlirOperation to_single = op_on("f64", "arith.truncf %a : f64 to f32");
  MlirType i64 = type("i64"), f32 = type("f32");
  for (int i = 0; i < 2000; i++) {
    double value = i % 3 || i < SAMPLES ? sample(i) : (float)sample(i);
    MlirAttribute in = constant(value, type("f64"));
    bool fits_signed = value >= -0x1p63 && value<0x1p63, fits_unsigned = value> - 1 && value < 0x1p64;
    CHECK(folded(to_signed, 0, in, in).ptr == (fits_signed ? mlirIntegerAttrGet(i64, (int64_t)value).ptr : NULL));
    CHECK(folded(to_unsigned, 0, in, in).ptr == (fits_unsigned ? mlirIntegerAttrGet(i64, (uint64_t)value).ptr : NULL));
    if (!isnan(value))
      CHECK(folded(to_single, 0, in, in).ptr == ((float)value == value ? constant(value, f32).ptr : NULL));
  }
}
