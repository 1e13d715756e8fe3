// DefineDialect.h and Syntax.h: operations, their syntax and their hooks.
#include "define.h"

#include <mlir-c/Dialect/Arith.h>
#include <mlir-c/Hooks.h>

DEFINING_SUITE(define_ops);

Test(define_ops, signature_and_format) {
  mlircDialectDefAddDependency(dialect, mlirGetDialectHandle__arith__());
  add_op("none", "() -> (result: i8)", "attr-dict", MlircTraitPure);
  add_op("mix",
         "(a: T, b: T?, rest: index...) -> (out: BoolsOf<T>) {exact: Unit?, scale: I32 = 1} where T: IntegerLike",
         "$a (`and` $b^)? `[` $rest `]` oilist(`exact` $exact | `by` $scale) attr-dict `:` type($a)", 0);
  finish();
  check_round_trip("%0 = d.none\n  %1 = d.mix %0 and %0[] exact by 2 {other} : i8\n  %2 = d.mix %1[] : i1");
  CHECK_IR(parse("%0 = d.none %1 = d.mix %0[] by 2 exact : i8"), "%0 = d.none %1 = d.mix %0[] exact by 2 : i8");
  CHECK_CONTAINS(refusal("%0 = \"t.f\"() : () -> f32 %1 = d.mix %0[] : f32"), "operand 'a' to be IntegerLike");
  CHECK_CONTAINS(refusal("d.nome"), "did you mean 'd.none'?");
}

Test(define_ops, definitions_may_span_lines) {
  add_op("none", "() -> (result: i8)", "attr-dict", 0);
  add_op("pair", "\r\n(a:\tT\r\n,b:\r\n\t$a\r\n)\r\n{n:\tI32\t=\t1\r\n}\r\nwhere\tT:\r\n\tInteger\r\n",
         "\t$a\r\n`,`\t$b\r\nattr-dict\r\n`:`\ttype($a)\r\n", 0);
  mlircDialectDefAddType(dialect, str("fixed"), str("Fixed"), str("\r\n\twidth:\tI32,\r\n\tscale: I32 = 1\r\n"));
  finish();
  check_round_trip("%0 = d.none\n  d.pair %0, %0 {t = !d.fixed<8, 2>} : i8");
  CHECK_CONTAINS(refusal("%0 = \"t.f\"() : () -> f32 d.pair %0, %0 : f32"), "operand 'a' to be Integer, but");
}

Test(define_ops, an_alias_may_stand_for_a_reference) {
  mlircDialectDefAddTypeAlias(dialect, str("Same"), str("$b"));
  add_op("pick", "(a: T, b: Any) -> (r: Same) where T: Integer", "$a `,` $b attr-dict `:` type($a) `,` type($b)", 0);
  finish();
  MlirOperation module = parse("%0:2 = \"t.f\"() : () -> (i8, f32) %1 = d.pick %0#0, %0#1 : i8, f32");
  cr_assert(mlirTypeIsAF32(mlirValueGetType(mlirOperationGetResult(find(module, "d.pick"), 0))));
}

Test(define_ops, faults_point_into_the_string) {
  static const struct {
    const char *signature, *syntax;
    uint64_t traits;
    const char *message;
  } faults[] = {
      {"(a: Intger)", "", 0,
       "in the signature of 'd.op': 'Intger' is no type, type rule or variable\n  (a: Intger)\n      ^"},
      {"(a: i1", "", 0, "expected ')'\n  (a: i1\n        ^"},
      {"(a: i1,\r\n\tb: Intger,\r\n\tc: i1)", "", 0, "or variable\n  \tb: Intger,\n  \t   ^"},
      {"(a: i1, a: i1)", "", 0, "the name 'a' is used twice"},
      {"() {n: I32 = x}", "", 0, "'x' is no value of this attribute"},
      {"(a: $b)", "", 0, "'b' is no operand, result or attribute"},
      {"(a: i1)", "$b attr-dict", 0,
       "in the format of 'd.op': 'b' is no operand, attribute, region or successor\n  $b attr-dict\n   ^"},
      {"(a: i1)", "attr-dict", 0, "'a' is missing"},
      {"(a: Any)", "$a attr-dict", 0, "the type of 'a' is not written"},
      {"(a: i1?)", "($a)? attr-dict", 0, "needs an anchor"},
      {"()", "`a b` attr-dict", 0, "'a b' is no keyword or punctuation"},
      {"()", "`a`", 0, "attr-dict is missing"},
      {"()", "", MlircTraitConstantLike, "is constant-like, and so needs"},
      {"() ^(next)", "", 0, "must be a terminator"},
  };
  FOR_ROWS(row, faults) {
    add_op("op", row->signature, row->syntax, row->traits);
    CHECK_CONTAINS(fault(), row->message);
  }
  for (int i = 0; i < 2; i++) add_op("op", "()", "", 0);
  CHECK_CONTAINS(fault(), "'d.op' is defined twice");
  mlircOpDefAddParent(add_op("op", "()", "", 0), str("func.func"));
  CHECK_CONTAINS(fault(), "'func.func', which is no op of its dialect or of a dependency");
  mlircOpDefSetCall(add_op("op", "()", "", 0), str("callee"), str(""));
  CHECK_CONTAINS(fault(), "'callee' cannot serve as a callee");
}

static void count_call(void *count) { ++*(int *)count; }

static MlirLogicalResult verify_even(MlirOperation op, void *unused) {
  (void)unused;
  int64_t value = mlirIntegerAttrGetValueInt(mlirOperationGetInherentAttributeByName(op, str("n")));
  return value == 7  ? mlirLogicalResultFailure()
         : value % 2 ? mlircOperationEmitError(op, str("is odd"))
                     : mlirLogicalResultSuccess();
}

Test(define_ops, user_data_is_released_once) {
  int released = 0;
  mlircOpDefSetVerifier(add_op("op", "(", "", 0), verify_even, &released, count_call);
  fault();
  CHECK_INT(released, 1);
  mlircOpDefSetVerifier(add_op("op", "()", "", 0), verify_even, &released, count_call);
  MlirDialectHandle handle = mlircDialectDefFinish(dialect, collect, NULL);
  dialect.ptr = NULL;
  CHECK_TEXT(mlirDialectHandleGetNamespace(handle), "d");
  CHECK_INT(released, 1);
  mlircDialectHandleDestroy(handle);
  CHECK_INT(released, 2);
}

static MlirLogicalResult verify_tag(MlirOperation op, MlirNamedAttribute tag, void *unused) {
  (void)unused;
  return mlirAttributeIsAUnit(tag.attribute) ? mlirLogicalResultSuccess()
                                             : mlircOperationEmitError(op, str("has a bad tag"));
}

static bool is_narrow(MlirType type, void *limit) {
  return mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) <= *(unsigned *)limit;
}

Test(define_ops, verifiers) {
  static unsigned limit = 8;
  mlircOpDefSetVerifier(add_op("even", "() {n: I32}", "$n attr-dict", 0), verify_even, NULL, NULL);
  mlircOpDefSetRegionVerifier(add_op("box", "() {n: I32} [body: Any]", "$n $body attr-dict", MlircTraitNoTerminator),
                              verify_even, NULL, NULL);
  mlircDialectDefAddTypeConstraint(dialect, str("Narrow"), is_narrow, &limit, NULL);
  add_op("narrow", "() -> (r: Narrow)", "attr-dict `:` type($r)", 0);
  mlircDialectDefSetAttributeVerifier(dialect, verify_tag, NULL, NULL);
  finish();
  check_round_trip("d.even 2 {d.tag}\n  %0 = d.narrow : i8");
  CHECK_CONTAINS(refusal("d.even 3"), "'d.even' op is odd");
  CHECK_CONTAINS(refusal("d.even 7"), "'d.even' is refused by its dialect");
  CHECK_CONTAINS(refusal("d.box 1 { d.even 3 }"), "'d.even' op is odd");
  CHECK_CONTAINS(refusal("d.box 1 { d.even 2 }"), "'d.box' op is odd");
  CHECK_CONTAINS(refusal("d.narrow : i9"), "to be Narrow");
  CHECK_CONTAINS(refusal("\"t.a\"() {d.tag = 1} : () -> ()"), "has a bad tag");
}

static MlirOperation materialize(MlirRewriterBase rewriter, MlirAttribute value, MlirType result, MlirLocation at,
                                 void *unused) {
  (void)unused;
  MlirNamedAttribute entry = mlirNamedAttributeGet(mlirIdentifierGet(context, str("value")), value);
  return mlircOperationBuild(rewriter, at, str("d.const"), 0, NULL, 0, NULL, 1, &entry, 1, &result, 0, NULL);
}

static MlirFoldStatus fold_sum(MlirOperation op, const MlirAttribute *constants, MlirValueOrAttr *results,
                               void *unused) {
  (void)unused;
  if (!constants[0].ptr || !constants[1].ptr) return MlirFoldFailed;
  int64_t sum = mlirIntegerAttrGetValueInt(constants[0]) + mlirIntegerAttrGetValueInt(constants[1]);
  results[0].attribute = mlirIntegerAttrGet(mlirValueGetType(result_of(op)), sum);
  return MlirFoldReplaced;
}

static MlirFoldStatus fold_copies(MlirOperation op, const MlirAttribute *constants, MlirValueOrAttr *results,
                                  void *unused) {
  (void)unused;
  (void)constants;
  if (mlirOperationGetNumOperands(op) != 1 || !mlirOperationGetNumResults(op)) return MlirFoldFailed;
  results[0].value = mlirOperationGetOperand(op, 0);
  return MlirFoldReplaced;
}

static bool double_to_sum(MlirRewriterBase rewriter, MlirOperation op, void *unused) {
  (void)unused;
  MlirValue twice[] = {mlirOperationGetOperand(op, 0), mlirOperationGetOperand(op, 0)};
  mlirRewriterBaseReplaceOpWithOperation(
      rewriter, op, mlircOperationBuild(rewriter, nowhere, str("d.sum"), 2, twice, 0, NULL, 0, NULL, 0, NULL, 0, NULL));
  return true;
}

Test(define_ops, folds_and_patterns) {
  add_op("const", "() -> (r: $value) {value: Integer}", "$value attr-dict", MlircTraitPure | MlircTraitConstantLike);
  mlircOpDefSetFold(
      add_op("sum", "(a: i32, b: i32) -> (r: i32)", "$a `,` $b attr-dict", MlircTraitPure | MlircTraitCommutative),
      fold_sum, NULL, NULL);
  mlircOpDefAddPattern(add_op("double", "(a: i32, unused: i32) -> (r: i32)", "operands attr-dict", MlircTraitPure),
                       double_to_sum, NULL, NULL);
  add_op("copy", "(a: i32) -> (r: Any)", "$a attr-dict `:` type($r)", MlircTraitPure);
  mlircDialectDefSetFold(dialect, fold_copies, NULL, NULL);
  mlircDialectDefSetMaterializer(dialect, materialize, NULL, NULL);
  finish();
  CHECK_IR(after("canonicalize",
                 "func.func @f(%x: i32) -> i32 { %c = d.const 4 : i32 %d = d.double %c, %x %e = d.copy %d : i32"
                 " %s = d.sum %e, %x return %s : i32 }"),
           "func.func @f(%x: i32) -> i32 { %c = d.const 8 : i32 %s = d.sum %x, %c return %s : i32 }");
  MlirValueOrAttr result;
  CHECK_INT(mlirOperationFold(find(parse("%c = d.const 4 : i32 %e = d.copy %c : f32"), "d.copy"), 0, NULL, 1, &result),
            MlirFoldFailed);
  CHECK_CONTAINS(take_diagnostics(), "neither a constant nor a value of its type");
}

static MlirLogicalResult infer_pair(MlirLocation at, intptr_t count, const MlirValue *operands, MlirAttribute attrs,
                                    MlirTypesCallback add, void *types, void *unused) {
  (void)unused;
  (void)at;
  MlirAttribute second = mlirDictionaryAttrGetElementByName(attrs, str("second"));
  if (count != 1 || !second.ptr) return mlirLogicalResultFailure();
  add(LIST(MlirType, mlirValueGetType(operands[0]), mlirTypeAttrGetValue(second)), types);
  return mlirLogicalResultSuccess();
}

static void name_value(MlirValue value, MlirStringCallback write, void *name, void *unused) {
  (void)unused;
  write(str(mlirValueIsABlockArgument(value)     ? "item"
            : mlirOpResultGetResultNumber(value) ? "right side"
                                                 : "left"),
        name);
}

Test(define_ops, inferred_types_and_names) {
  MlircOpDef op =
      add_op("pair", "(a: Any) -> (x: Any, y: Any) {second: Type}", "$a `:` type($a) `,` $second attr-dict", 0);
  mlircOpDefSetTypeInference(op, infer_pair, NULL, NULL);
  mlircOpDefSetValueNames(op, name_value, NULL, NULL);
  finish();
  check_round_trip(
      "%0 = \"t.a\"() : () -> i1\n  %left, %right_side = d.pair %0 : i1, f32\n  \"t.b\"(%left, %right_side) : (i1, f32) -> ()");
}

// `@name` string integer float (`!` type)? `(` value `:` type `in` value `)` attr-dict region
static MlirLogicalResult parse_each(MlircParser parser, void *unused) {
  (void)unused;
  int64_t integer;
  double real;
  CHECK_SAME(mlircParserGetContext(parser), context);
  CHECK(mlirLocationIsAFileLineColRange(mlircParserGetLocation(parser)) &&
        mlircParserIsAtKind(parser, MlircSyntaxSymbol));
  mlircParserAddAttribute(parser, str("name"), mlircParserParseSymbolName(parser));
  mlircParserAddAttribute(parser, str("text"), mlircParserParseString(parser));
  if (!ok(mlircParserParseInteger(parser, &integer)) || !ok(mlircParserParseFloat(parser, &real)))
    return mlirLogicalResultFailure();
  if (integer != -3 || real != 0.5) return mlircParserEmitError(parser, str("wrong numbers"));
  CHECK(mlircParserIsAt(parser, str("(")) && ok(mlircParserExpect(parser, str("("))));
  intptr_t item = mlircParserParseValueName(parser);
  MlirType element = mlircParserAccept(parser, str(":")) ? mlircParserParseType(parser) : type("i1");
  CHECK(ok(mlircParserParseArgumentLocation(parser, item)));
  CHECK_TEXT(mlircParserParseKeyword(parser), "in");
  mlircParserEndOperandGroup(parser);
  CHECK(ok(mlircParserAddOperand(parser, mlircParserParseValueName(parser), element)));
  mlircParserEndOperandGroup(parser);
  CHECK(ok(mlircParserExpect(parser, str(")"))) && ok(mlircParserParseAttrDict(parser, true)));
  MlirLogicalResult parsed = mlircParserParseRegion(parser, 1, &item, &element);
  mlircParserAddEmptyRegion(parser);
  return parsed;
}

static void print_each(MlircPrinter printer, MlirOperation op, void *unused) {
  (void)unused;
  MlirStringRef shown[] = {str("name"), str("text")};
  mlircPrinterPrintText(printer, str(" "));
  mlircPrinterPrintSymbolName(printer, mlirStringAttrGetValue(mlirOperationGetInherentAttributeByName(op, shown[0])));
  mlircPrinterPrintText(printer, str(" "));
  mlircPrinterPrintString(printer, mlirStringAttrGetValue(mlirOperationGetInherentAttributeByName(op, shown[1])));
  mlircPrinterPrintText(printer, str(" "));
  mlircPrinterPrintInteger(printer, -3);
  mlircPrinterPrintText(printer, str(" "));
  mlircPrinterPrintFloat(printer, 0.5);
  mlircPrinterPrintNewline(printer, 1);
  mlircPrinterPrintText(printer, str("("));
  mlircPrinterPrintArgument(printer, mlirBlockGetArgument(block_at(op, 0), 0));
  mlircPrinterPrintText(printer, str(" in "));
  mlircPrinterPrintValue(printer, mlirOperationGetOperand(op, mlircOperationGetGroup(op, str("list")).start));
  mlircPrinterPrintText(printer, str(")"));
  mlircPrinterPrintAttrDict(printer, op, true, 2, shown);
  mlircPrinterPrintNewline(printer, -1);
  mlircPrinterPrintRegion(printer, mlirOperationGetRegion(op, 0), false, false);
}

static MlirLogicalResult parse_jump(MlircParser parser, void *unused) {
  (void)unused;
  return mlircParserParseSuccessor(parser);
}

static void print_jump(MlircPrinter printer, MlirOperation op, void *unused) {
  (void)unused;
  mlircPrinterPrintText(printer, str(" "));
  mlircPrinterPrintSuccessor(printer, mlirOperationGetSuccessor(op, 0));
}

Test(define_ops, custom_syntax) {
  MlircOpDef op =
      add_op("each", "(before: Any..., list: Any...) {name: SymbolName, text: String} [body: Block, spare: MaybeBlock]",
             "", 0);
  mlircOpDefSetSyntax(op, parse_each, print_each, NULL, NULL);
  mlircOpDefSetImplicitTerminator(op, str("d.end"));
  mlircOpDefSetDefaultDialect(op, str("d"));
  mlircOpDefSetValueNames(op, name_value, NULL, NULL);
  add_op("end", "()", "attr-dict", MlircTraitTerminator);
  add_op("use", "(a: i8)", "$a attr-dict", 0);
  mlircOpDefSetSyntax(add_op("jump", "() ^(next)", "", MlircTraitTerminator), parse_jump, print_jump, NULL, NULL);
  finish();
  check_round_trip(
      "%0 = \"t.a\"() : () -> i8\n  d.each @\"a b\" \"q\\22\" -3 5.000000e-01\n    (%item: i8 in %0) attributes {x}\n  {\n    use %item\n  }");
  check_round_trip("func.func @f() {\n    d.jump ^bb1\n  ^bb1:  // pred: ^bb0\n    return\n  }");
  CHECK_CONTAINS(refusal("d.each @a \"\" 1 0.5 ("), "wrong numbers");
}

Test(define_ops, a_finished_dialect_cannot_change) {
  MlircOpDef op = add_op("op", "()", "", 0);
  MlircDialectDef kept = dialect;
  finish();
  mlircSetMisuseHook(collect, NULL, NULL);
  mlircOpDefAddParent(op, str("d.op"));
  CHECK_TEXT(take_text(), "mlircOpDefAddParent: the dialect is finished");
  CHECK_NULL(mlircDialectDefAddOp(kept, str("late"), str("()"), str(""), 0));
  mlircDialectHandleDestroy(mlirGetDialectHandle__arith__());
  CHECK_CONTAINS(take_text(), "built-in dialect");
}
