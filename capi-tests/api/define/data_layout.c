// DataLayout.h: the sizes of builtin, llvm and foreign types.
#include "define.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/DataLayout.h>
#include <mlir-c/Reflection.h>

DEFINING_SUITE(define_data_layout);

typedef struct Measures {
  const char *type;
  uint64_t bits, alignment, preferred;
} Measures;

static const MlirOperation no_scope = {NULL};

static void check_measures(MlirOperation scope, Measures expected) {
  MlirType measured = type(expected.type);
  cr_assert_eq(mlircTypeGetSizeInBits(measured, scope), expected.bits, "%s", expected.type);
  cr_assert_eq(mlircTypeGetSize(measured, scope), (expected.bits + 7) / 8, "%s", expected.type);
  cr_assert_eq(mlircTypeGetAbiAlignment(measured, scope), expected.alignment, "%s", expected.type);
  cr_assert_eq(mlircTypeGetPreferredAlignment(measured, scope), expected.preferred, "%s", expected.type);
}

static MlirOperation narrow_module(void) {
  return parse("module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32, i32 = dense<[32, 64]> : vector<2xi64>,"
               " !llvm.ptr = dense<16> : vector<3xi64>>} {}");
}

Test(define_data_layout, builtin_and_llvm_types) {
  Measures usual[] = {
      {"i1", 1, 1, 1},
      {"i64", 64, 4, 8},
      {"index", 64, 4, 8},
      {"complex<f32>", 64, 4, 4},
      {"vector<3xf32>", 128, 16, 16},
      {"memref<2xf32>", 0, 1, 1},
      {"!llvm.ptr", 64, 8, 8},
      {"!llvm.array<3 x i16>", 48, 2, 2},
      {"!llvm.struct<(i8, f64)>", 128, 8, 8},
  };
  FOR_ROWS(row, usual) check_measures(no_scope, *row);
  Measures narrow[] = {{"index", 32, 4, 8}, {"!llvm.ptr<1>", 16, 2, 2}, {"!llvm.struct<(i32, ptr)>", 64, 4, 4}};
  MlirOperation module = narrow_module();
  FOR_ROWS(row, narrow) check_measures(module, *row);
}

// Two of its parameter.
static void measure_pair(MlirType pair, MlirOperation scope, uint64_t *bits, uint64_t *alignment, uint64_t *preferred,
                         void *unused) {
  (void)unused;
  MlirType part = mlirTypeAttrGetValue(mlircParametricTypeGetParameter(pair, 0));
  *bits = 2 * mlircTypeGetSizeInBits(part, scope);
  *alignment = mlircTypeGetAbiAlignment(part, scope);
  *preferred = mlircTypeGetPreferredAlignment(part, scope);
}

Test(define_data_layout, foreign_types) {
  mlircTermDefSetDataLayout(mlircDialectDefAddType(dialect, str("pair"), str("Pair"), str("of: Type")), measure_pair,
                            NULL, NULL);
  mlircDialectDefAddType(dialect, str("token"), str("Token"), str(""));
  finish();
  Measures usual[] = {
      {"!d.pair<index>", 128, 4, 8},
      {"!d.pair<!d.pair<i16>>", 64, 2, 2},
      {"!llvm.struct<(i8, !d.pair<f32>)>", 96, 4, 4},
      {"!d.token", 0, 1, 1},
  };
  FOR_ROWS(row, usual) check_measures(no_scope, *row);
  check_measures(narrow_module(), (Measures){"!d.pair<!llvm.ptr>", 32, 2, 2});
}

static void measure_as_told(MlirType told, MlirOperation scope, uint64_t *bits, uint64_t *alignment,
                            uint64_t *preferred, void *unused) {
  (void)scope;
  (void)unused;
  uint64_t *answers[] = {bits, alignment, preferred};
  for (intptr_t i = 0; i < 3; i++)
    *answers[i] = (uint64_t)mlirIntegerAttrGetValueInt(mlircParametricTypeGetParameter(told, i));
}

Test(define_data_layout, answers_are_checked) {
  MlircTermDef told = mlircDialectDefAddType(dialect, str("told"), str("Told"), str("a: I64, b: I64, c: I64"));
  mlircTermDefSetDataLayout(told, measure_as_told, NULL, NULL);
  finish();
  check_measures(no_scope, (Measures){"!d.told<24, 4, 0>", 24, 4, 4});
  struct {
    const char *type, *problem;
  } faults[] = {
      {"!d.told<8, 0, 1>", "no power of two"},
      {"!d.told<8, 2, 6>", "no power of two"},
      {"!d.told<8, 4, 2>", "below its ABI alignment"},
      {"!d.told<-1, 1, 1>", "more than 2^56 bits"},
  };
  FOR_ROWS(row, faults) {
    CHECK_INT(mlircTypeGetSizeInBits(type(row->type), no_scope), 0);
    CHECK_CONTAINS(take_diagnostics(), row->problem);
  }
}
