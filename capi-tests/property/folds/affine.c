// A fold of affine.apply gives the exact value, or no number where that overflows or a divisor is not positive.
#include "folding.h"

SUITE(affine_folds);

typedef __int128 Exact;

static Exact add(Exact a, Exact b) { return a + b; }
static Exact multiply(Exact a, Exact b) { return a * b; }
static Exact floor_divide(Exact a, Exact b) { return a / b - (a % b && (a < 0) != (b < 0)); }
static Exact ceil_divide(Exact a, Exact b) { return -floor_divide(-a, b); }
static Exact modulo(Exact a, Exact b) { return a - floor_divide(a, b) * b; }

static const int64_t edges[] = {0, 1, -1, 2, -2, 3, -7, 1LL << 32, -(1LL << 31), INT64_MAX, INT64_MIN, INT64_MIN + 1};
enum { SAMPLES = 32 };

static int64_t sample(int index) {
  if (index < COUNT(edges)) return edges[index];
  int64_t word = (int64_t)random_word();
  return word >> random_word() % 64;
}

Test(affine_folds, operators) {
  static const struct {
    const char *name;
    Exact (*expected)(Exact, Exact);
    bool divides;
  } rows[] = {{"+", add, false},
              {"*", multiply, false},
              {"floordiv", floor_divide, true},
              {"ceildiv", ceil_divide, true},
              {"mod", modulo, true}};
  MlirType index = type("index");
  MlirAttribute poison = attr("#ub.poison");
  FOR_ROWS(row, rows) {
    MlirOperation op =
        op_on("index", format("affine.apply affine_map<()[s0, s1] -> (s0 %s s1)>()[%%a, %%b]", row->name));
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
      int64_t a = sample(i / SAMPLES), b = sample(i % SAMPLES);
      MlirAttribute result = folded(op, 0, mlirIntegerAttrGet(index, a), mlirIntegerAttrGet(index, b));
      bool is_defined = !row->divides || b;
      Exact exact = is_defined ? row->expected(a, b) : 0;
      bool must_fold = is_defined && exact == (int64_t)exact;
      if (row->divides && b <= 0 && mlirAttributeEqual(result.ptr ? result : poison, poison)) continue;
      if (result.ptr ? !is_defined || mlirIntegerAttrGetValueInt(result) != exact : must_fold)
        cr_assert_fail("%lld %s %lld gives %s", (long long)a, row->name, (long long)b,
                       result.ptr ? TEXT(result) : "no constant");
    }
  }
}
