// The limits of docs/limits.md that concern repeated parts and wide integers, and a context that does not grow.
#include "support/probe_pass.h"

#include <malloc.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <stdlib.h>

SUITE(limits);

// `count` aliases, each of which holds the one before it twice.
static const char *doubling(char sigil, const char *first, const char *open, const char *middle, const char *close,
                            int count) {
  const char *text = format("%ca0 = %s\n", sigil, first);
  for (int i = 0; i < count; i++)
    text = format("%s%ca%d = %s%ca%d%s%ca%d%s\n", text, sigil, i + 1, open, sigil, i, middle, sigil, i, close);
  return text;
}

static const char *refusal_of(const char *source) {
  CHECK_NULL(mlirModuleCreateParse(context, str(source)));
  return take_diagnostics();
}

Test(limits, aliases_may_not_double_without_end) {
  CHECK_CONTAINS(refusal_of(doubling('!', "i32", "tuple<", ", ", ">", 60)), "over 4 million parts");
  CHECK_CONTAINS(refusal_of(doubling('#', "unit", "[", ", ", "]", 60)), "over 4 million parts");
  CHECK_CONTAINS(refusal_of(doubling('#', "loc(\"a\")", "loc(callsite(", " at ", "))", 60)), "over 4 million parts");
  CHECK_CONTAINS(parse(format("%s func.func private @f(!a2)", doubling('!', "i8", "tuple<", ", ", ">", 20))),
                 "tuple<tuple<i8, i8>, tuple<i8, i8>>");
}

Test(limits, nor_may_types_that_are_built) {
  MlirType doubled = type("i32");
  int count = 0;
  for (; doubled.ptr && count < 60; count++) doubled = mlirTupleTypeGet(context, LIST(MlirType, doubled, doubled));
  CHECK_INT(count, 26);
  CHECK_CONTAINS(take_diagnostics(), "mlirTupleTypeGet: the result would have over 67 million parts");
}

static const char *repeated(char digit, size_t count) {
  char *text = calloc(count + 1, 1);
  const char *kept = format("%s", (char *)memset(text, digit, count));
  free(text);
  return kept;
}

Test(limits, very_long_integers_are_hexadecimal) {
  const char *long_hex = format("0x%s : i200000", repeated('7', 40000)),
             *decimal = format("%s : i200000", repeated('7', 3000));
  CHECK_TEXT(attr(long_hex), long_hex);
  CHECK_TEXT(attr(decimal), decimal);
  CHECK_CONTAINS(refusal_of(format("\"x.y\"() {a = %s : i200000} : () -> ()", repeated('7', 40000))),
                 "write it in hexadecimal");
}

Test(limits, very_wide_integers_are_not_folded) {
  const char *source =
      "func.func @f() -> i%1$d { %%a = arith.constant 6 : i%1$d  %%b = arith.muli %%a, %%a : i%1$d  return %%b : i%1$d }";
  MlirOperation widest = parse(format(source, 131072)), too_wide = parse(format(source, 131073));
  CHECK(run_once(pipeline("builtin.module(canonicalize)"), widest));
  CHECK(run_once(pipeline("builtin.module(canonicalize,sccp)"), too_wide));
  CHECK_CONTAINS(widest, "arith.constant 36 : i131072");
  CHECK_CONTAINS(too_wide, "arith.muli");
}

Test(limits, wide_integers_may_not_fill_memory) {
  const char *numbers = "0";
  for (int i = 1; i < 200; i++) numbers = format("%s, %d", numbers, i);
  CHECK_CONTAINS(refusal_of(format("\"x.y\"() {a = dense<[%s]> : tensor<200xi16777215>} : () -> ()", numbers)),
                 "over 256 MiB");
}

Test(limits, a_context_does_not_grow_with_use) {
  const char *source =
      "func.func @f(%x: tensor<4xf32>, %c: i1) -> tensor<4xf32> { %k = arith.constant dense<2.0> : tensor<4xf32>"
      "  %r = scf.if %c -> tensor<4xf32> { scf.yield %k : tensor<4xf32> } else { scf.yield %x : tensor<4xf32> }"
      "  return %r : tensor<4xf32> loc(\"named\") }";
  size_t settled = 0;
  for (int i = 0; i < 2000; i++) {
    if (i == 100) settled = mallinfo2().uordblks;
    mlirModuleDestroy(mlirModuleCreateParse(context, str(source)));
  }
  CHECK_INT(mallinfo2().uordblks, settled);
}
