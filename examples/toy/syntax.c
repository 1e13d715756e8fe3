// The syntax that formats cannot express.
#include "toy.h"

// attr-dict elements, whose type is that of the result unless `to type` follows
MlirLogicalResult toy_parse_constant(MlircParser parser, void *unused) {
  (void)unused;
  if (!ok(mlircParserParseAttrDict(parser, false))) return mlirLogicalResultFailure();
  MlirAttribute value = mlircParserParseAttribute(parser, (MlirType){NULL});
  if (mlirAttributeIsNull(value)) return mlirLogicalResultFailure();
  if (!mlirAttributeIsADenseElements(value)) return mlircParserEmitError(parser, ref("expected dense elements"));
  MlirType type = mlircParserAccept(parser, ref("to")) ? mlircParserParseType(parser) : mlirAttributeGetType(value);
  if (mlirTypeIsNull(type)) return mlirLogicalResultFailure();
  mlircParserAddAttribute(parser, ref("value"), value);
  mlircParserAddResult(parser, type);
  return mlirLogicalResultSuccess();
}

void toy_print_constant(MlircPrinter printer, MlirOperation op, void *unused) {
  (void)unused;
  MlirStringRef name = ref("value");
  MlirAttribute value = attribute(op, "value");
  mlircPrinterPrintAttrDict(printer, op, false, 1, &name);
  mlircPrinterPrintText(printer, ref(" "));
  mlircPrinterPrintAttribute(printer, value, true);
  if (mlirTypeEqual(mlirAttributeGetType(value), result_type(op))) return;
  mlircPrinterPrintText(printer, ref(" to "));
  mlircPrinterPrintType(printer, result_type(op));
}

// value `,` value attr-dict `:` (the one type of all three | function-type)
MlirLogicalResult toy_parse_binary(MlircParser parser, void *unused) {
  (void)unused;
  intptr_t lhs = mlircParserParseValueName(parser);
  intptr_t rhs = lhs >= 0 && ok(mlircParserExpect(parser, ref(","))) ? mlircParserParseValueName(parser) : -1;
  if (rhs < 0 || !ok(mlircParserParseAttrDict(parser, false)) || !ok(mlircParserExpect(parser, ref(":"))))
    return mlirLogicalResultFailure();
  MlirType type = mlircParserParseType(parser);
  if (mlirTypeIsNull(type)) return mlirLogicalResultFailure();
  bool is_function = mlirTypeIsAFunction(type);
  if (is_function && (mlirFunctionTypeGetNumInputs(type) != 2 || mlirFunctionTypeGetNumResults(type) != 1))
    return mlircParserEmitError(parser, ref("expected the types of two operands and one result"));
  mlircParserAddResult(parser, is_function ? mlirFunctionTypeGetResult(type, 0) : type);
  return result_of(ok(mlircParserAddOperand(parser, lhs, is_function ? mlirFunctionTypeGetInput(type, 0) : type)) &&
                   ok(mlircParserAddOperand(parser, rhs, is_function ? mlirFunctionTypeGetInput(type, 1) : type)));
}

void toy_print_binary(MlircPrinter printer, MlirOperation op, void *unused) {
  (void)unused;
  MlirType inputs[] = {operand_type(op, 0), operand_type(op, 1)}, type = result_type(op);
  for (intptr_t i = 0; i < 2; i++) {
    mlircPrinterPrintText(printer, ref(i ? ", " : " "));
    mlircPrinterPrintValue(printer, mlirOperationGetOperand(op, i));
  }
  mlircPrinterPrintAttrDict(printer, op, false, 0, NULL);
  mlircPrinterPrintText(printer, ref(" : "));
  bool all_alike = mlirTypeEqual(inputs[0], type) && mlirTypeEqual(inputs[1], type);
  mlircPrinterPrintType(printer,
                        all_alike ? type : mlirFunctionTypeGet(mlirOperationGetContext(op), 2, inputs, 1, &type));
}
