// Printing and then parsing gives back what was printed; and damaged text gives an error, never a crash.
#include "generate.h"

#include <stdio.h>
#include <stdlib.h>

SUITE(round_trip);

Test(round_trip, types) {
  seed_with(1);
  for (int i = 0; i < 3000; i++) {
    MlirType original = random_type(3);
    cr_assert(mlirTypeEqual(type(TEXT(original)), original), "%s", TEXT(original));
  }
}

Test(round_trip, attributes) {
  seed_with(2);
  for (int i = 0; i < 3000; i++) {
    MlirAttribute original = random_attr(3);
    cr_assert(mlirAttributeEqual(attr(TEXT(original)), original), "%s", TEXT(original));
  }
}

static const char *text_with_locations(MlirOperation op) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
  mlirOperationPrintWithFlags(op, flags, collect, NULL);
  mlirOpPrintingFlagsDestroy(flags);
  return take_text();
}

Test(round_trip, modules_and_their_clones) {
  seed_with(3);
  for (int i = 0; i < 150; i++) {
    MlirOperation original = random_module(), clone = mlirOperationClone(original);
    const char *text = text_with_locations(original);
    MlirOperation read = mlirOperationCreateParse(context, str(text), str("in"));
    cr_assert(read.ptr && mlirOperationIsStructurallyEquivalent(original, read, 0), "%s%s", take_diagnostics(), text);
    CHECK_TEXT(text_with_locations(read), text);
    CHECK_TEXT(text_with_locations(clone), text);
    mlirOperationDestroy(original);
    mlirOperationDestroy(clone);
    mlirOperationDestroy(read);
  }
}

static void write_to_file(MlirStringRef piece, void *file) { (void)fwrite(piece.data, 1, piece.length, file); }

Test(round_trip, modules_as_bytecode) {
  seed_with(6);
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  for (int i = 0; i < 150; i++) {
    char *bytes;
    size_t size;
    FILE *file = open_memstream(&bytes, &size);
    MlirOperation original = random_module();
    mlirBytecodeWriterConfigDesiredEmitVersion(config, i % 7);
    mlirOperationWriteBytecodeWithConfig(original, config, write_to_file, file);
    (void)fclose(file);
    MlirOperation read = mlirOperationCreateParse(context, mlirStringRefCreate(bytes, size), str("in"));
    cr_assert(read.ptr && mlirOperationIsStructurallyEquivalent(original, read, 0), "%s%s", take_diagnostics(),
              TEXT(original));
    mlirOperationDestroy(read);
    mlirOperationDestroy(original);
    free(bytes);
  }
  mlirBytecodeWriterConfigDestroy(config);
}

// The copy has no terminator, so that the sanitizer sees any read past its end.
static void parse_damaged(const char *text, size_t size, size_t position) {
  static const char replacements[] = "\"(){}<>[]%^#!@:,-x0 \n\\\xFF";
  char *copy = memcpy(malloc(size), text, size);
  if (position < size) copy[position] = replacements[below(sizeof replacements)];
  MlirOperation read = mlirOperationCreateParse(context, mlirStringRefCreate(copy, size), str("in"));
  cr_assert_eq(strstr(take_diagnostics(), "error: ") == NULL, read.ptr != NULL, "%.*s", (int)size, copy);
  if (read.ptr) mlirOperationDestroy(read);
  free(copy);
}

Test(round_trip, damaged_text_parses_or_reports) {
  seed_with(4);
  for (int i = 0; i < 30; i++) {
    const char *text = text_with_locations(keep(random_module()));
    size_t size = strlen(text);
    for (int j = 0; j < 25; j++) {
      parse_damaged(text, size, (size_t)below((int)size));
      parse_damaged(text, 1 + (size_t)below((int)size), size);
    }
  }
}

static int64_t evaluate(MlirAffineExpr expr, const int64_t *inputs) {
  if (mlirAffineExprIsAConstant(expr)) return mlirAffineConstantExprGetValue(expr);
  if (mlirAffineExprIsADim(expr)) return inputs[mlirAffineDimExprGetPosition(expr)];
  if (mlirAffineExprIsASymbol(expr)) return inputs[2 + mlirAffineSymbolExprGetPosition(expr)];
  int64_t lhs = evaluate(mlirAffineBinaryOpExprGetLHS(expr), inputs),
          rhs = evaluate(mlirAffineBinaryOpExprGetRHS(expr), inputs);
  if (mlirAffineExprIsAAdd(expr)) return lhs + rhs;
  if (mlirAffineExprIsAMul(expr)) return lhs * rhs;
  int64_t rest = (lhs % rhs + rhs) % rhs;
  return mlirAffineExprIsAMod(expr) ? rest : (lhs - rest) / rhs + (rest && mlirAffineExprIsACeilDiv(expr));
}

Test(round_trip, affine_expressions_keep_their_value) {
  seed_with(5);
  for (int i = 0; i < 3000; i++) {
    MlirAffineExpr expr = random_expr(4), simpler = mlirSimplifyAffineExpr(expr, 2, 2);
    MlirAffineExpr read = mlirAffineMapGetResult(affine_map(format("(d0, d1)[s0, s1] -> (%s)", TEXT(expr))), 0);
    int64_t inputs[] = {below(41) - 20, below(41) - 20, 1 + below(7), 1 + below(7)}, value = evaluate(expr, inputs);
    cr_assert_eq(evaluate(simpler, inputs), value, "%s became %s", TEXT(expr), TEXT(simpler));
    cr_assert_eq(evaluate(read, inputs), value, "%s was read as %s", TEXT(expr), TEXT(read));
  }
}
