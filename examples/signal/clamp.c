// `signal.clamp %i in 1 to 8`: an index with known bounds, and a syntax that needs a directive.
#include "dialect.h"

#include <mlir-c/DefineAnalysis.h>
#include <mlir-c/DefineDirectives.h>

enum { LOW, HIGH }; // the arguments of the directive

// interval ::= integer (`to` integer)?
// Without its second number, it has no upper end.
static MlirLogicalResult parse_interval(MlircParser parser, void *unused) {
  (void)unused;
  int64_t ends[] = {[LOW] = 0, [HIGH] = INT64_MAX};
  if (!ok(mlircParserParseInteger(parser, &ends[LOW]))) return mlirLogicalResultFailure();
  if (mlircParserAccept(parser, ref("to")) && !ok(mlircParserParseInteger(parser, &ends[HIGH])))
    return mlirLogicalResultFailure();
  MlirType index = mlirIndexTypeGet(mlircParserGetContext(parser));
  for (intptr_t end = LOW; end <= HIGH; end++)
    mlircParserBindAttribute(parser, end, mlirIntegerAttrGet(index, ends[end]));
  return mlirLogicalResultSuccess();
}

static void print_interval(MlircPrinter printer, MlirOperation op, intptr_t count, const MlircDirectiveArgument *ends,
                           void *unused) {
  (void)op;
  (void)count;
  (void)unused;
  mlircPrinterPrintInteger(printer, mlirIntegerAttrGetValueInt(ends[LOW].attribute));
  if (mlirIntegerAttrGetValueInt(ends[HIGH].attribute) == INT64_MAX) return;
  mlircPrinterPrintText(printer, ref(" to "));
  mlircPrinterPrintInteger(printer, mlirIntegerAttrGetValueInt(ends[HIGH].attribute));
}

static MlirLogicalResult verify(MlirOperation op, void *unused) {
  (void)unused;
  return number(op, "low") <= number(op, "high") ? mlirLogicalResultSuccess()
                                                 : mlircOperationEmitError(op, ref("has an empty interval"));
}

static void infer_range(MlirValue result, intptr_t count, const MlircIntRange *operands, MlircIntRange *range,
                        void *unused) {
  (void)count;
  (void)operands;
  (void)unused;
  range->signedMin = number(mlirOpResultGetOwner(result), "low");
  range->signedMax = number(mlirOpResultGetOwner(result), "high");
}

void signal_add_clamp(MlircDialectDef dialect) {
  mlircDialectDefAddDirective(dialect, ref("Interval"), parse_interval, print_interval, NULL, NULL);
  MlircOpDef clamp =
      mlircDialectDefAddOp(dialect, ref("clamp"), ref("(value: index) -> (result: index) {low: Index, high: Index}"),
                           ref("$value `in` custom<Interval>($low, $high) attr-dict"), MlircTraitPure);
  mlircOpDefSetVerifier(clamp, verify, NULL, NULL);
  mlircOpDefSetIntRange(clamp, infer_range, NULL, NULL);
}
