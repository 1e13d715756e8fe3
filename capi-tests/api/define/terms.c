// DefineDialect.h and Reflection.h: types, attributes and enums.
#include "define.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/Dialect/IRDL.h>

DEFINING_SUITE(define_terms);

static MlirLogicalResult verify_width(MlirLocation at, const MlirAttribute *parameters, void *unused) {
  (void)unused;
  if (mlirIntegerAttrGetValueInt(parameters[0]) > 0) return mlirLogicalResultSuccess();
  mlirEmitError(at, "the width must be positive");
  return mlirLogicalResultFailure();
}

Test(define_terms, parametric_types) {
  MlircTermDef fixed =
      mlircDialectDefAddType(dialect, str("fixed"), str("Fixed"), str("width: I32, element: Type<Float>"));
  mlircTermDefSetVerifier(fixed, verify_width, NULL, NULL);
  mlircTermDefAllowAsElement(fixed, false, true);
  MlircTermDef pointer = mlircDialectDefAddType(dialect, str("ptr"), str("Pointer"), str("to: Type?, space: I32 = 0"));
  mlircTermDefSetFormat(pointer, str("`<` ($to^)? (`in` $space^)? `>`"));
  mlircDialectDefAddType(dialect, str("token"), str("Token"), str(""));
  add_op("load", "(from: Pointer) -> (value: Fixed)", "$from attr-dict `:` type($from) `->` type($value)", 0);
  finish();
  const char *spellings[] = {"!d.fixed<3, f16>", "!d.ptr<>", "!d.ptr<!d.token in 2>", "memref<2x!d.fixed<1, f32>>"};
  FOR_ROWS(spelling, spellings) CHECK_TEXT(type(*spelling), *spelling);
  check_round_trip("%0 = \"t.a\"() : () -> !d.ptr<i1>\n  %1 = d.load %0 : <i1> -> <3, f16>");

  MlirType made = mlircParametricTypeGet(nowhere, str("d.fixed"), LIST(MlirAttribute, attr("3 : i32"), attr("f16")));
  CHECK_SAME(made, type("!d<fixed<3, f16>>"));
  CHECK_TEXT(mlircTypeGetClassName(made), "d.fixed");
  CHECK_INT(mlircParametricTypeGetNumParameters(made), 2);
  CHECK_TEXT(mlircParametricTypeGetParameter(made, 1), "f16");
  CHECK_SAME(mlircParametricTypeGet(nowhere, str("d.ptr"), LIST(MlirAttribute, {NULL}, {NULL})), type("!d.ptr<in 0>"));

  CHECK_CONTAINS(refusal("!a = !d.fixed<0, f16>"), "the width must be positive");
  CHECK_CONTAINS(refusal("!a = !d.fixed<1, i16>"), "'element' of 'd.fixed' must be Type<Float>");
  CHECK_CONTAINS(refusal("!a = vector<2x!d.fixed<1, f16>>"), "the elements of a vector");
  CHECK_NULL(mlircParametricTypeGet(nowhere, str("d.fixed"), 0, NULL));
  CHECK_CONTAINS(take_diagnostics(), "takes 2 parameters, not 0");
}

Test(define_terms, attributes_and_enums) {
  mlircDialectDefAddEnum(dialect, str("side"), str("Side"), false, 2, (MlirStringRef[]){str("left"), str("right")},
                         (uint32_t[]){0, 5});
  mlircDialectDefAddEnum(dialect, str("mode"), str("Mode"), true, 4,
                         (MlirStringRef[]){str("none"), str("all"), str("r"), str("w")}, (uint32_t[]){0, 7, 1, 2});
  mlircTermDefSetAlias(mlircDialectDefAddAttribute(dialect, str("edge"), str("Edge"), str("side: Side, label: String")),
                       str("edge"));
  add_op("open", "() {mode: Mode = none, edge: Edge?}", "(`as` `` $mode^)? attr-dict", 0);
  finish();
  check_round_trip("d.open as<r, w>\n  d.open");
  CHECK_CONTAINS(parse("d.open {edge = #d.edge<<right>, \"x\">}"),
                 "#edge = #d.edge<<right>, \"x\">\nmodule {\n  d.open {edge = #edge}");
  CHECK_TEXT(mlircEnumAttrGet(context, str("d.mode"), 7), "#d.mode<all>");
  CHECK_INT(mlircEnumAttrGetValue(attr("#d.side<right>")), 5);
  CHECK_NULL(mlircEnumAttrGet(context, str("d.side"), 1));
  CHECK_CONTAINS(take_diagnostics(), "1 is no value of 'd.side'");
  MlirAttribute edge =
      mlircParametricAttrGet(nowhere, str("d.edge"), LIST(MlirAttribute, attr("#d.side<left>"), attr("\"y\"")));
  CHECK_TEXT(mlircAttributeGetClassName(edge), "d.edge");
  CHECK_TEXT(mlircParametricAttrGetParameter(edge, mlircParametricAttrGetNumParameters(edge) - 1), "\"y\"");
  CHECK_CONTAINS(refusal("d.open as<x>"), "expected one of none, all, r, w");
}

Test(define_terms, faults) {
  mlircDialectDefAddType(dialect, str("t"), str("T"), str("a: I33"));
  CHECK_CONTAINS(fault(), "'I33' is no attribute rule");
  mlircDialectDefAddType(dialect, str("t"), str("T"), str("a: I32?"));
  CHECK_CONTAINS(fault(), "needs a format");
  mlircTermDefSetFormat(mlircDialectDefAddType(dialect, str("t"), str("T"), str("a: I32, b: I32")), str("`<` $a `>`"));
  CHECK_CONTAINS(fault(), "'b' is missing");
  mlircDialectDefAddEnum(dialect, str("e"), str("E"), false, 2, (MlirStringRef[]){str("a"), str("b")},
                         (uint32_t[]){1, 1});
  CHECK_CONTAINS(fault(), "repeats a name or a value");
  mlircDialectDefAddTypeAlias(dialect, str("Loop"), str("Loop"));
  add_op("op", "(a: Loop)", "", 0);
  CHECK_CONTAINS(fault(), "more than 64 levels");
}

static bool load_irdl(const char *source) { return ok(mlirLoadIRDLDialects(mlirModuleFromOperation(parse(source)))); }

Test(define_terms, irdl) {
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__irdl__(), context);
  CHECK(!load_irdl("irdl.dialect @good {} irdl.dialect @bad { irdl.type @t { %0 = irdl.base \"!builtin.nothing\" } }"));
  CHECK_CONTAINS(take_diagnostics(), "names no type or attribute that is known");
  CHECK_NULL(mlirContextGetLoadedDialect(context, str("good")));
  CHECK(load_irdl("irdl.dialect @good { irdl.type @t { %0 = irdl.is i1 irdl.parameters(a: %0) } }"));
  CHECK_TEXT(mlircParametricTypeGet(nowhere, str("good.t"), LIST(MlirAttribute, attr("i1"))), "!good.t<i1>");
  CHECK(!load_irdl("irdl.dialect @good {}"));
  CHECK_CONTAINS(take_diagnostics(), "already a dialect of that name");

  MlirAttribute optional = mlirIRDLVariadicityAttrGet(context, str("optional"));
  CHECK_TEXT(mlirIRDLVariadicityArrayAttrGet(context, 1, &optional), "#irdl<variadicity_array[ optional]>");
  CHECK_NULL(mlirIRDLVariadicityAttrGet(context, str("many")));
  CHECK_TEXT(mlirIRDLVariadicityAttrGetName(), "irdl.variadicity");
  CHECK_TEXT(mlirIRDLVariadicityArrayAttrGetName(), "irdl.variadicity_array");
}
