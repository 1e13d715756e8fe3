// Toy's struct type, and reading its members.
#include "toy.h"

#include <stdlib.h>

bool toy_is_struct(MlirType type) { return mlirStringRefEqual(mlircTypeGetClassName(type), ref("toy.struct")); }

static bool is_member_type(MlirAttribute attr, void *unused) {
  (void)unused;
  return mlirAttributeIsAType(attr) &&
         (mlirTypeIsATensor(mlirTypeAttrGetValue(attr)) || toy_is_struct(mlirTypeAttrGetValue(attr)));
}

// `<` type (`,` type)* `>`
static MlirLogicalResult parse_struct(MlircParser parser, MlirAttribute *parameters, void *unused) {
  (void)unused;
  MlirAttribute *members = NULL;
  intptr_t count = 0;
  bool parsed = ok(mlircParserExpect(parser, ref("<")));
  for (bool more = parsed; more; more = parsed && mlircParserAccept(parser, ref(","))) {
    MlirType type = mlircParserParseType(parser);
    MlirAttribute *grown = mlirTypeIsNull(type) ? NULL : realloc(members, (size_t)(count + 1) * sizeof *members);
    parsed = grown != NULL;
    if (!parsed) break;
    members = grown;
    members[count++] = mlirTypeAttrGet(type);
  }
  parameters[0] = mlirArrayAttrGet(mlircParserGetContext(parser), count, members);
  free(members);
  return result_of(parsed && ok(mlircParserExpect(parser, ref(">"))));
}

static void print_struct(MlircPrinter printer, const MlirAttribute *parameters, void *unused) {
  (void)unused;
  for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(parameters[0]); i++) {
    mlircPrinterPrintText(printer, ref(i ? ", " : "<"));
    mlircPrinterPrintAttribute(printer, mlirArrayAttrGetElement(parameters[0], i), true);
  }
  mlircPrinterPrintText(printer, ref(">"));
}

static MlirLogicalResult verify_struct(MlirLocation location, const MlirAttribute *parameters, void *unused) {
  (void)unused;
  if (mlirArrayAttrGetNumElements(parameters[0])) return mlirLogicalResultSuccess();
  mlirEmitError(location, "a struct needs at least one member");
  return mlirLogicalResultFailure();
}

static int64_t accessed_index(MlirOperation op) { return mlirIntegerAttrGetValueInt(attribute(op, "index")); }

static MlirLogicalResult verify_access(MlirOperation op, void *unused) {
  (void)unused;
  MlirAttribute members = mlircParametricTypeGetParameter(operand_type(op, 0), 0);
  int64_t index = accessed_index(op);
  if (index < 0 || index >= mlirArrayAttrGetNumElements(members))
    return require(false, op, "has an index that its struct lacks");
  return require(mlirTypeEqual(mlirTypeAttrGetValue(mlirArrayAttrGetElement(members, index)), result_type(op)), op,
                 "must have the type of the member that it reads");
}

// struct_access(struct_constant [..., c, ...]) -> c
static MlirFoldStatus fold_access(MlirOperation op, const MlirAttribute *operands, MlirValueOrAttr *results,
                                  void *unused) {
  (void)unused;
  if (mlirAttributeIsNull(operands[0]) || !toy_constant_fits(operands[0], operand_type(op, 0))) return MlirFoldFailed;
  results[0].attribute = mlirArrayAttrGetElement(operands[0], accessed_index(op));
  return MlirFoldReplaced;
}

void toy_add_structs(MlircDialectDef dialect) {
  mlircDialectDefAddAttributeConstraint(dialect, ref("MemberType"), is_member_type, NULL, NULL);
  MlircTermDef type = mlircDialectDefAddType(dialect, ref("struct"), ref("Struct"), ref("members: Array<MemberType>"));
  mlircTermDefSetSyntax(type, parse_struct, print_struct, NULL, NULL);
  mlircTermDefSetVerifier(type, verify_struct, NULL, NULL);

  MlircOpDef op = mlircDialectDefAddOp(
      dialect, ref("struct_access"), ref("(input: Struct) -> (output: Value) {index: I64}"),
      ref("$input `[` $index `]` attr-dict `:` qualified(type($input)) `->` type($output)"), MlircTraitPure);
  mlircOpDefSetVerifier(op, verify_access, NULL, NULL);
  mlircOpDefSetFold(op, fold_access, NULL, NULL);
}
