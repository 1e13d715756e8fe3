// What lower-to-llvm makes of unusual floats, integers and vectors compiles, and computes what C does.
#include "target.h"

#include <dlfcn.h>
#include <math.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>
#include <stdlib.h>

TARGET_SUITE(formats);

static MlirExecutionEngine lower_and_create(const char *source, int level) {
  mlirRegisterAllPasses();
  MlirOperation module = parse(source);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager), str("lower-to-llvm"), collect, NULL);
  cr_assert(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, module)), "%s", take_diagnostics());
  mlirPassManagerDestroy(manager);
  MlirExecutionEngine engine = mlirExecutionEngineCreate(mlirModuleFromOperation(module), level, 0, NULL, false, false);
  cr_assert(engine.ptr, "%s", take_diagnostics());
  return engine;
}

static double maximum(double a, double b) { return isunordered(a, b) ? NAN : a > b || (a == b && signbit(b)) ? a : b; }
static double minimum(double a, double b) { return -maximum(-a, -b); }
static double tangent(double a, double b) {
  (void)b;
  return tan(a);
}
static double cube_root(double a, double b) {
  (void)b;
  return cbrt(a);
}
static double first(double a, double b) {
  (void)b;
  return a;
}

// Each gives %r from the vectors %a and %b, of type !V with elements of type !T.
static const struct {
  const char *body;
  double (*expected)(double a, double b);
} functions[] = {
    {"%r = arith.maximumf %a, %b : !V", maximum},
    {"%r = arith.minimumf %a, %b : !V", minimum},
    {"%v = vector.insert %sb, %a[1] : !T into !V\n %s = vector.reduction <maximumf>, %v : !V into !T\n"
     "%r = vector.broadcast %s : !T to !V",
     maximum},
    {"%m = memref.alloca() : memref<!W>\n %wa = arith.truncf %x : f64 to !W\n %wb = arith.truncf %y : f64 to !W\n"
     "memref.store %wa, %m[] : memref<!W>\n memref.atomic_rmw minimumf %wb, %m[] : (!W, memref<!W>) -> !W\n"
     "%w = memref.load %m[] : memref<!W>\n %d = arith.extf %w : !W to f64\n %s = func.call @in(%d) : (f64) -> !T\n"
     "%r = vector.broadcast %s : !T to !V",
     minimum},
    {"%r = math.atan2 %a, %b : !V", atan2},
    {"%r = arith.remf %a, %b : !V", fmod},
    {"%s, %c = math.sincos %a : !V\n %r = arith.divf %s, %c : !V", tangent},
    {"%r = math.cbrt %a : !V", cube_root},
    {"%i = vector.step : vector<3xindex>\n %k = arith.cmpi eq, %i, %i : vector<3xindex>\n"
     "%r = arith.select %k, %a, %b : vector<3xi1>, !V",
     first},
};

static const char *module_for(const char *element, bool is_wide) {
  const char *text = format("!T = %s\n !V = vector<3x!T>\n !W = f32\n"
                            "func.func @in(%%x: f64) -> !T { %%r = arith.%s %%x : f64 to !T\n return %%r : !T }\n",
                            element, is_wide ? "extf" : "truncf");
  FOR_ROWS(function, functions)
  text = format("%sfunc.func @f%td(%%x: f64, %%y: f64) -> f64 {\n"
                "%%sa = call @in(%%x) : (f64) -> !T\n %%a = vector.broadcast %%sa : !T to !V\n"
                "%%sb = call @in(%%y) : (f64) -> !T\n %%b = vector.broadcast %%sb : !T to !V\n %s\n"
                "%%last = vector.extract %%r[2] : !T from !V\n"
                "%%result = arith.%s %%last : !T to f64\n return %%result : f64 }\n",
                text, function - functions, function->body, is_wide ? "truncf" : "extf");
  return text;
}

static bool is_close(double actual, double expected) {
  if (isnan(expected)) return isnan(actual);
  return signbit(actual) == signbit(expected) && fabs(actual - expected) <= fabs(expected) / 32;
}

static void check_floats(int level) {
  static const char *const elements[] = {"f16", "bf16", "f80", "f128"};
  static const double pairs[][2] = {{0.75, -2}, {-0.5, -0.375}, {0.0, -0.0}, {-0.0, 0.0}, {NAN, 1}, {1, NAN}};
  FOR_ROWS(element, elements) {
    MlirExecutionEngine engine = lower_and_create(module_for(*element, !strstr(*element, "16")), level);
    FOR_ROWS(function, functions) {
      double (*compiled)(double, double) = mlirExecutionEngineLookup(engine, str(format("f%td", function - functions)));
      cr_assert(compiled != NULL, "%s", take_text());
      FOR_ROWS(pair, pairs) {
        double actual = compiled((*pair)[0], (*pair)[1]);
        cr_expect(is_close(actual, function->expected((*pair)[0], (*pair)[1])), "%s of %g and %g in %s is %g",
                  function->body, (*pair)[0], (*pair)[1], *element, actual);
      }
    }
    mlirExecutionEngineDestroy(engine);
  }
}

Test(formats, floats) { check_floats(0); }
Test(formats, floats_when_optimized) { check_floats(2); }

Test(formats, floats_on_llvm_19) {
  if (!dlopen("libLLVM.so.19.1", RTLD_LAZY)) cr_skip_test("LLVM 19 is not installed");
  setenv("MLIRC_LIBLLVM", "libLLVM.so.19.1", true);
  check_floats(0);
}

// 1 + 2^-8 lies halfway between two values of bf16. What is added to it decides, though f64 cannot hold the sum.
Test(formats, wide_floats_round_once_to_bf16) {
  static const char *const elements[] = {"f80", "f128"};
  FOR_ROWS(element, elements) {
    MlirExecutionEngine engine = lower_and_create(
        format(
            "!T = %s\n func.func @f(%%x: f64, %%y: f64) -> f64 {\n"
            "%%a = arith.extf %%x : f64 to !T\n %%b = arith.extf %%y : f64 to !T\n %%s = arith.addf %%a, %%b : !T\n"
            "%%n = arith.truncf %%s : !T to bf16\n %%v = vector.broadcast %%n : bf16 to vector<2xbf16>\n"
            "%%w = arith.extf %%v : vector<2xbf16> to vector<2x!T>\n %%e = vector.extract %%w[1] : !T from vector<2x!T>\n"
            "%%r = arith.truncf %%e : !T to f64\n return %%r : f64 }",
            *element),
        0);
    double (*rounded)(double, double) = mlirExecutionEngineLookup(engine, str("f"));
    CHECK(rounded(0x1.01p0, 0x1p-60) == 0x1.02p0 && rounded(-0x1.01p0, -0x1p-60) == -0x1.02p0);
    CHECK(rounded(0x1.01p0, 0) == 1 && rounded(0x1.03p0, -0x1p-60) == 0x1.02p0);
    CHECK(isinf(rounded(1e300, 0)) && isnan(rounded(NAN, 0)));
    mlirExecutionEngineDestroy(engine);
  }
}

Test(formats, masks_of_one_lane_are_passed) {
  for (int level = 0; level <= 2; level += 2) {
    MlirExecutionEngine engine = lower_and_create(
        "func.func @pick(%k: vector<2x1xi1>, %l: vector<1xi1>) -> i1 attributes {no_inline} {\n"
        "  %a = vector.extract %k[1, 0] : i1 from vector<2x1xi1>\n  %b = vector.extract %l[0] : i1 from vector<1xi1>\n"
        "  %r = arith.cmpi ugt, %a, %b : i1\n  return %r : i1\n}\n"
        "func.func @f(%a: i1, %b: i1) -> i32 {\n"
        "  %k = vector.from_elements %b, %a : vector<2x1xi1>\n  %l = vector.broadcast %b : i1 to vector<1xi1>\n"
        "  %r = call @pick(%k, %l) : (vector<2x1xi1>, vector<1xi1>) -> i1\n"
        "  %w = arith.extui %r : i1 to i32\n  return %w : i32\n}",
        level);
    int (*greater)(int, int) = mlirExecutionEngineLookup(engine, str("f"));
    for (int i = 0; i < 4; i++) CHECK_INT(greater(i / 2, i % 2), i == 2);
    bool result = false;
    void (*packed)(void **) = mlirExecutionEngineLookupPacked(engine, str("pick"));
    packed((void *[]){(bool[]){false, true}, &(bool){false}, &result});
    CHECK(result);
    mlirExecutionEngineDestroy(engine);
  }
}

Test(formats, atomics_of_any_width_leave_their_neighbours_alone) {
  static const char *const elements[] = {"i7", "i24", "i65", "i128"};
  FOR_ROWS(element, elements) {
    MlirExecutionEngine engine = lower_and_create(
        format(
            "!T = %s\n !M = memref<2x!T>\n func.func @f() -> i32 {\n"
            "%%i = arith.constant 0 : index\n %%j = arith.constant 1 : index\n %%m = memref.alloca() : !M\n"
            "%%a = arith.constant -2 : !T\n %%b = arith.constant 5 : !T\n"
            "memref.store %%a, %%m[%%i] : !M\n memref.store %%b, %%m[%%j] : !M\n"
            "%%old = memref.atomic_rmw addi %%b, %%m[%%i] : (!T, !M) -> !T\n"
            "%%new = memref.load %%m[%%i] : !M\n %%other = memref.load %%m[%%j] : !M\n"
            "%%p = arith.muli %%old, %%new : !T\n %%q = arith.muli %%p, %%other : !T\n"
            "%%x = arith.index_cast %%q : !T to index\n %%r = arith.index_cast %%x : index to i32\n return %%r : i32 }",
            *element),
        0);
    CHECK_INT(((int (*)(void))mlirExecutionEngineLookup(engine, str("f")))(), -30);
    mlirExecutionEngineDestroy(engine);
  }
}
