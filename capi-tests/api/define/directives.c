// DefineDirectives.h: formats call foreign code.
#include "define.h"

#include <mlir-c/DefineDirectives.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

DEFINING_SUITE(define_directives);

#define PARSER(name) static MlirLogicalResult name(MlircParser parser, void *data)
#define PRINTER(name)                                                                                                  \
  static void name(MlircPrinter printer, MlirOperation op, intptr_t count, const MlircDirectiveArgument *arguments,    \
                   void *data)

static MlirLogicalResult succeed_if(bool condition) {
  return condition ? mlirLogicalResultSuccess() : mlirLogicalResultFailure();
}

// Typed($values, type($values)): `%a as i32 %b as f32`, or nothing.
PARSER(parse_typed) {
  while (mlircParserIsAtKind(parser, MlircSyntaxValue)) {
    mlircParserBindOperand(parser, 0, mlircParserParseValueName(parser));
    MlirType written = ok(mlircParserExpect(parser, str("as"))) ? mlircParserParseType(parser) : (MlirType){NULL};
    if (!written.ptr) return mlirLogicalResultFailure();
    mlircParserBindType(parser, 1, written);
  }
  return mlirLogicalResultSuccess();
}

PRINTER(print_typed) {
  CHECK_INT(count, 2);
  for (intptr_t i = 0; i < arguments[0].nValues; i++) {
    if (i) mlircPrinterPrintText(printer, str(" "));
    mlircPrinterPrintValue(printer, arguments[0].values[i]);
    mlircPrinterPrintText(printer, str(" as "));
    mlircPrinterPrintType(printer, mlirValueGetType(arguments[1].values[i]));
  }
}

// Label($label): `called "a"`, or `unnamed`.
PARSER(parse_label) {
  if (!mlircParserAccept(parser, str("called"))) return mlircParserExpect(parser, str("unnamed"));
  MlirAttribute label = mlircParserParseString(parser);
  if (label.ptr) mlircParserBindAttribute(parser, 0, label);
  return succeed_if(label.ptr);
}

PRINTER(print_label) {
  mlircPrinterPrintText(printer, str(arguments[0].attribute.ptr ? "called " : "unnamed"));
  if (arguments[0].attribute.ptr) mlircPrinterPrintAttribute(printer, arguments[0].attribute, false);
}

// Like(ref($values), ref(type($values)), ref($label), type($results)): a result for each value. It repeats the label.
PARSER(parse_like) {
  intptr_t count = mlircParserGetNumBoundOperands(parser, 0);
  for (intptr_t i = 0; i < count; i++) mlircParserBindType(parser, 3, mlircParserGetBoundType(parser, 1, i));
  CHECK_NULL(mlircParserGetBoundType(parser, 1, count));
  MlirAttribute label = mlircParserGetBoundAttribute(parser, 2);
  return mlircParserExpect(parser, label.ptr ? mlirStringAttrGetValue(label) : str("end"));
}

PRINTER(print_like) {
  MlirAttribute label = arguments[2].attribute;
  mlircPrinterPrintText(printer, label.ptr ? mlirStringAttrGetValue(label) : str("end"));
}

// Body($body): `%i {...}`, with an index.
PARSER(parse_body) {
  intptr_t name = mlircParserParseValueName(parser);
  return name < 0 ? mlirLogicalResultFailure()
                  : mlircParserParseBoundRegion(parser, 0, 1, &name, (MlirType[]){type("index")});
}

PRINTER(print_body) {
  mlircPrinterPrintValue(printer, mlirBlockGetArgument(mlirRegionGetFirstBlock(arguments[0].region), 0));
  mlircPrinterPrintText(printer, str(" "));
  mlircPrinterPrintRegion(printer, arguments[0].region, false, true);
}

// Targets($successors): `^a or ^b`.
PARSER(parse_targets) {
  do {
    if (!ok(mlircParserParseBoundSuccessor(parser, 0))) return mlirLogicalResultFailure();
  } while (mlircParserAccept(parser, str("or")));
  return mlirLogicalResultSuccess();
}

PRINTER(print_targets) {
  for (intptr_t i = 0; i < arguments[0].nSuccessors; i++) {
    if (i) mlircPrinterPrintText(printer, str(" or "));
    mlircPrinterPrintSuccessor(printer, mlirOperationGetSuccessor(op, arguments[0].firstSuccessor + i));
  }
}

static void add_directives(void) {
  mlircDialectDefAddDirective(dialect, str("Typed"), parse_typed, print_typed, NULL, NULL);
  mlircDialectDefAddDirective(dialect, str("Label"), parse_label, print_label, NULL, NULL);
  mlircDialectDefAddDirective(dialect, str("Like"), parse_like, print_like, NULL, NULL);
  mlircDialectDefAddDirective(dialect, str("Body"), parse_body, print_body, NULL, NULL);
  mlircDialectDefAddDirective(dialect, str("Targets"), parse_targets, print_targets, NULL, NULL);
}

static void define_ops(void) {
  add_directives();
  add_op("one", "(value: Any)", "custom<Typed>($value, type($value)) attr-dict", 0);
  add_op("maybe", "(value: Any?)", "(custom<Typed>($value, type($value))^ `given`) : (`absent`)? attr-dict", 0);
  add_op("copy", "(values: Any...) -> (results: Any...) {label: String?}",
         "custom<Typed>($values, type($values)) custom<Label>($label) "
         "custom<Like>(ref($values), ref(type($values)), ref($label), type($results)) attr-dict",
         0);
  add_op("named", "() {label: String}", "custom<Label>($label) attr-dict", 0);
  add_op("each", "() [body: Block]", "custom<Body>($body) attr-dict", MlircTraitNoTerminator);
  add_op("pick", "() ^(first, others...)", "custom<Targets>($first) `else` custom<Targets>($others) attr-dict",
         MlircTraitTerminator);
  finish();
}

static const char *in_function(const char *ops) {
  return format("func.func @f(%%arg0: i32, %%arg1: f32) {\n    %s\n    return\n  }", ops);
}

Test(define_directives, operands_types_and_attributes) {
  define_ops();
  check_round_trip(in_function("d.one %arg1 as f32 {extra}"));
  check_round_trip("d.named called \"a\"");
  CHECK_IR(parse(in_function("d.one %arg0 as i32")), in_function("\"d.one\"(%arg0) : (i32) -> ()"));
  CHECK_CONTAINS(refusal(in_function("d.one %arg0 is i32")), "expected 'as'");
  CHECK_CONTAINS(refusal("d.named unnamed"), "'label'");
}

Test(define_directives, references_read_what_came_before) {
  define_ops();
  const char *source = in_function("%0:2 = d.copy %arg0 as i32 %arg1 as f32 called \"both\" both");
  check_round_trip(source);
  CHECK_TEXT(mlirValueGetType(mlirOperationGetResult(find(parse(source), "d.copy"), 1)), "f32");
  check_round_trip(in_function("%0 = d.copy %arg0 as i32 unnamed end"));
  CHECK_CONTAINS(refusal(in_function("d.copy called \"a\" b")), "expected 'a'");
}

Test(define_directives, optional_groups) {
  define_ops();
  check_round_trip(in_function("d.maybe %arg0 as i32 given"));
  check_round_trip(in_function("d.maybe absent"));
}

Test(define_directives, regions_and_successors) {
  define_ops();
  check_round_trip("d.each %arg0 {\n    d.each %arg1 {\n      d.one %arg0 as index\n    }\n  }");
  const char *source = "func.func @f() { d.pick ^a else ^b or ^a ^a: return ^b: return }";
  CHECK_CONTAINS(parse(source), "d.pick ^bb1 else ^bb2 or ^bb1\n");
}

Test(define_directives, each_argument_is_bound_as_often_as_it_can_be) {
  define_ops();
  const char *sources[] = {"d.one", "d.one %arg0 as i32 %arg0 as i32", "d.maybe %arg0 as i32 %arg0 as i32 given",
                           "d.pick ^a or ^a else ^a ^a:"};
  FOR_ROWS(source, sources) CHECK_CONTAINS(refusal(in_function(*source)), "must bind its argument 0 once");
}

static int misuse;

// Each is the only fault of a parser that then claims success.
PARSER(parse_wrongly) {
  switch (misuse) {
  case 0: mlircParserBindType(parser, 0, type("i32")); break;
  case 1: mlircParserBindType(parser, 4, type("i32")); break;
  case 2: mlircParserBindType(parser, 1, (MlirType){NULL}); break;
  case 3: mlircParserBindType(parser, 1, mlirIndexTypeGet(other_context())); break;
  case 4: mlircParserBindOperand(parser, 0, 0); break;
  case 5: mlircParserBindAttribute(parser, 2, attr("1")); break;
  case 6: mlircParserAddResult(parser, type("i32")); break;
  case 7: mlircParserAddEmptyRegion(parser); break;
  default:
    for (int i = 0; i < 2; i++) mlircParserParseBoundRegion(parser, 3, 0, NULL, NULL);
  }
  return mlirLogicalResultSuccess();
}

PARSER(parse_refusing) { return mlirLogicalResultFailure(); }

PARSER(parse_outside) {
  mlircParserBindType(parser, 0, type("i32"));
  return mlirLogicalResultSuccess();
}

static void print_nothing(MlircPrinter printer, MlirOperation op, void *data) {}

Test(define_directives, misuse_fails_the_parse) {
  mlircDialectDefAddDirective(dialect, str("Wrong"), parse_wrongly, print_typed, NULL, NULL);
  mlircDialectDefAddDirective(dialect, str("Never"), parse_refusing, print_typed, NULL, NULL);
  add_op("wrong", "(values: Any...) {n: I64} [body: Any]",
         "$n custom<Wrong>($values, type($values), ref($n), $body) attr-dict", 0);
  add_op("never", "()", "custom<Never>() attr-dict", 0);
  mlircOpDefSetSyntax(add_op("outside", "()", "", 0), parse_outside, print_nothing, NULL, NULL);
  finish();
  for (misuse = 0; misuse < 8; misuse++) CHECK_CONTAINS(refusal("d.wrong 1"), "error: mlircParser");
  CHECK_CONTAINS(refusal("d.wrong 1 { \"t.a\"() : () -> () } {}"), "is parsed already");
  CHECK_CONTAINS(refusal("d.never"), "the directive 'Never' refuses this");
  CHECK_CONTAINS(refusal("d.outside"), "no directive is being parsed");
}

Test(define_directives, faulty_definitions) {
  add_op("one", "()", "custom<Missing>() attr-dict", 0);
  CHECK_CONTAINS(fault(), "'Missing' is no directive");
  add_directives();
  add_directives();
  CHECK_CONTAINS(fault(), "'Typed' is defined twice");
}

Test(define_directives, a_dependent_dialect_uses_them) {
  add_directives();
  MlirDialectHandle base = finish_other(dialect);
  dialect = mlircDialectDefCreate(str("e"));
  mlircDialectDefAddDependency(dialect, base);
  add_op("named", "() {label: String?}", "custom<Label>($label) attr-dict", 0);
  finish();
  check_round_trip("e.named called \"a\"");
}
