// mlir-c/Syntax.h.
#include "capi/define/parser.h"

MlirContext mlircParserGetContext(MlircParser parser) {
  return wrap(VALID(parser) ? parser_of(parser)->context : NULL);
}

MlirLocation mlircParserGetLocation(MlircParser parser) {
  return wrap_location(VALID(parser) ? loc_to_attr(parser_loc(parser_of(parser))) : NULL);
}

MlirLogicalResult mlircParserEmitError(MlircParser parser, MlirStringRef message) {
  return wrap_result(OR_GIVE_UP(parser, VALID_STRING(IN(parser), message)) &&
                     parse_error(parser_of(parser), "%S", unwrap_str(message)));
}

static bool is_at(const char *caller, MlircParser parser, MlirStringRef spelling) {
  return OR_GIVE_UP(parser, ENSURE(spelling.data && spelling.length, IN(parser), "'spelling' is empty")) &&
         str_equal(parser_of(parser)->lexer.token.text, unwrap_str(spelling));
}

static bool accept(const char *caller, MlircParser parser, MlirStringRef spelling) {
  if (!is_at(caller, parser, spelling)) return false;
  parser_advance(parser_of(parser));
  return true;
}

bool mlircParserIsAt(MlircParser parser, MlirStringRef spelling) { return is_at(__func__, parser, spelling); }
bool mlircParserAccept(MlircParser parser, MlirStringRef spelling) { return accept(__func__, parser, spelling); }

MlirLogicalResult mlircParserExpect(MlircParser parser, MlirStringRef spelling) {
  return wrap_result(accept(__func__, parser, spelling) ||
                     (parser.ptr && parse_expected(parser_of(parser), "'%S'", unwrap_str(spelling))));
}

bool mlircParserIsAtKind(MlircParser parser, MlircSyntaxKind kind) {
  static const TokenKind tokens[] = {[MlircSyntaxKeyword] = TOKEN_WORD,
                                     [MlircSyntaxString] = TOKEN_STRING,
                                     [MlircSyntaxSymbol] = TOKEN_SYMBOL,
                                     [MlircSyntaxValue] = TOKEN_VALUE,
                                     [MlircSyntaxSuccessor] = TOKEN_BLOCK};
  if (!OR_GIVE_UP(parser, IN_RANGE(IN(parser), kind, COUNT(tokens)))) return false;
  switch (kind) {
  case MlircSyntaxInteger: return parser_at_integer(parser_of(parser));
  case MlircSyntaxType: return parser_at_type(parser_of(parser));
  case MlircSyntaxAttribute: return parser_at_attr(parser_of(parser));
  default: return parser_at_kind(parser_of(parser), tokens[kind]);
  }
}

MlirStringRef mlircParserParseKeyword(MlircParser parser) {
  Str keyword = NO_STR;
  if (VALID(parser)) parse_keyword(parser_of(parser), &keyword);
  return wrap_str(keyword);
}

MlirAttribute mlircParserParseString(MlircParser parser) {
  return wrap(VALID(parser) ? parse_string(parser_of(parser)) : NULL);
}
MlirAttribute mlircParserParseSymbolName(MlircParser parser) {
  return wrap(VALID(parser) ? parse_symbol_name(parser_of(parser)) : NULL);
}
MlirType mlircParserParseType(MlircParser parser) { return wrap(VALID(parser) ? parse_type(parser_of(parser)) : NULL); }

MlirLogicalResult mlircParserParseInteger(MlircParser parser, int64_t *value) {
  return wrap_result(OR_GIVE_UP(parser, NOT_NULL(IN(parser), value)) && parse_int64(parser_of(parser), value));
}

MlirLogicalResult mlircParserParseFloat(MlircParser parser, double *value) {
  Float parsed;
  if (!OR_GIVE_UP(parser, NOT_NULL(IN(parser), value)) || !parse_float(parser_of(parser), FLOAT_F64, &parsed))
    return wrap_result(false);
  *value = float_to_double(parsed);
  return wrap_result(true);
}

MlirAttribute mlircParserParseAttribute(MlircParser parser, MlirType type) {
  return wrap(OR_GIVE_UP(parser, OPTIONAL(IN(parser), type)) ? parse_attr_of_type(parser_of(parser), unwrap(type))
                                                             : NULL);
}

intptr_t mlircParserParseValueName(MlircParser parser) {
  if (!FOR_OP(parser, true)) return -1;
  ParsedArgumentVec *names = public_parser(parser)->names;
  vec_push(names, (ParsedArgument){.loc = parser_loc(parser_of(parser))});
  if (parse_operand(parser_of(parser), &vec_last(names).name)) return (intptr_t)names->size - 1;
  names->size--;
  return -1;
}

MlirLogicalResult mlircParserParseArgumentLocation(MlircParser parser, intptr_t name) {
  return wrap_result(FOR_OP(parser, KNOWN_NAME(parser, name)) &&
                     parse_optional_loc(parser_of(parser), &public_parser(parser)->names->items[name].loc));
}

MlirLogicalResult mlircParserAddOperand(MlircParser parser, intptr_t name, MlirType type) {
  return wrap_result(FOR_WHOLE_OP(parser, KNOWN_NAME(parser, name) && VALID(IN(parser), type)) &&
                     resolve_operand(parser_of(parser), public_parser(parser)->names->items[name].name, unwrap(type),
                                     &op_of(parser)->operands));
}

void mlircParserEndOperandGroup(MlircParser parser) {
  if (!FOR_WHOLE_OP(parser, true)) return;
  vec_push(&op_of(parser)->segments, (int64_t)(op_of(parser)->operands.size - public_parser(parser)->grouped));
  public_parser(parser)->grouped = op_of(parser)->operands.size;
}

void mlircParserAddResult(MlircParser parser, MlirType type) {
  if (FOR_WHOLE_OP(parser, VALID(IN(parser), type))) vec_push(&op_of(parser)->types, unwrap(type));
}

void mlircParserAddAttribute(MlircParser parser, MlirStringRef name, MlirAttribute value) {
  if (FOR_OP(parser, VALID(IN(parser), value) && ENSURE(name.data && name.length, value, "'name' is empty")))
    vec_push(&op_of(parser)->named, (NamedAttr){attr_string(context_of(value), unwrap_str(name)), unwrap(value)});
}

MlirLogicalResult mlircParserParseAttrDict(MlircParser parser, bool withKeyword) {
  return wrap_result(FOR_OP(parser, true) &&
                     (withKeyword ? parse_attr_dict_with_keyword : parse_attr_dict)(parser_of(parser), op_of(parser)));
}

MlirLogicalResult mlircParserParseSuccessor(MlircParser parser) {
  Block *block = FOR_WHOLE_OP(parser, true) ? parse_successor(parser_of(parser)) : NULL;
  if (block) vec_push(&op_of(parser)->successors, block);
  return wrap_result(block);
}

void mlircParserAddEmptyRegion(MlircParser parser) {
  if (FOR_WHOLE_OP(parser, true)) parsed_add_region(op_of(parser));
}

bool parse_public_region(const char *caller, MlircParser parser, Region *region, intptr_t nArguments,
                         const intptr_t *names, const MlirType *types) {
  if (!FOR_OP(parser, VALID_ARRAY(IN(parser), nArguments, names) && VALID_HANDLES(IN(parser), nArguments, types)))
    return false;
  LOCAL_VEC(ParsedArgumentVec, arguments);
  for (intptr_t i = 0; i < nArguments; i++) {
    if (!FOR_OP(parser, KNOWN_NAME(parser, names[i]))) return false;
    vec_push(&arguments, public_parser(parser)->names->items[names[i]]);
    vec_last(&arguments).type = unwrap(types[i]);
  }
  const ParsedOp *op = op_of(parser);
  if (!parse_region(parser_of(parser), region, arguments.span)) return false;
  if (op->info->def->terminator) region_ensure_terminator(region, op->info->def->terminator, op->loc);
  return true;
}

MlirLogicalResult mlircParserParseRegion(MlircParser parser, intptr_t nArguments, intptr_t const *names,
                                         MlirType const *types) {
  return wrap_result(FOR_WHOLE_OP(parser, true) &&
                     parse_public_region(__func__, parser, parsed_add_region(op_of(parser)), nArguments, names, types));
}

// Printing

static Printer *printer_of(MlircPrinter printer) { return printer.ptr; }
#define OUT(printer) wrap(printer_of(printer)->context)

void mlircPrinterPrintText(MlircPrinter printer, MlirStringRef text) {
  if (VALID(printer) && VALID_STRING(OUT(printer), text)) buffer_str(printer_of(printer)->out, unwrap_str(text));
}

void mlircPrinterPrintString(MlircPrinter printer, MlirStringRef text) {
  if (VALID(printer) && VALID_STRING(OUT(printer), text)) buffer_quoted(printer_of(printer)->out, unwrap_str(text));
}

void mlircPrinterPrintSymbolName(MlircPrinter printer, MlirStringRef name) {
  if (VALID(printer) && VALID_STRING(OUT(printer), name))
    print_symbol_name(printer_of(printer), attr_string(printer_of(printer)->context, unwrap_str(name)));
}

void mlircPrinterPrintInteger(MlircPrinter printer, int64_t value) {
  if (VALID(printer)) buffer_int(printer_of(printer)->out, value);
}

void mlircPrinterPrintFloat(MlircPrinter printer, double value) {
  if (VALID(printer)) float_print(printer_of(printer)->out, float_from_double(FLOAT_F64, value));
}

void mlircPrinterPrintNewline(MlircPrinter printer, int indentChange) {
  enum { CHANGE_LIMIT = 1024 };
  if (!VALID(printer) || !ENSURE(indentChange > -CHANGE_LIMIT && indentChange < CHANGE_LIMIT, OUT(printer),
                                 "'indentChange' is %d", indentChange))
    return;
  print_indent(printer_of(printer), indentChange);
  print_newline(printer_of(printer));
}

void mlircPrinterPrintType(MlircPrinter printer, MlirType type) {
  if (VALID(printer) && VALID(OUT(printer), type)) print_type(printer_of(printer), unwrap(type));
}

void mlircPrinterPrintAttribute(MlircPrinter printer, MlirAttribute attr, bool withType) {
  if (VALID(printer) && VALID(OUT(printer), attr))
    (withType ? print_attr : print_attr_without_type)(printer_of(printer), unwrap(attr));
}

void mlircPrinterPrintValue(MlircPrinter printer, MlirValue value) {
  if (VALID(printer) && VALID(OUT(printer), value)) print_value(printer_of(printer), unwrap(value));
}

void mlircPrinterPrintArgument(MlircPrinter printer, MlirValue argument) {
  if (VALID(printer) && VALID(OUT(printer), argument)) print_argument(printer_of(printer), unwrap(argument), NULL);
}

void mlircPrinterPrintSuccessor(MlircPrinter printer, MlirBlock block) {
  if (VALID(printer) && VALID(OUT(printer), block)) print_successor(printer_of(printer), unwrap(block));
}

void mlircPrinterPrintAttrDict(MlircPrinter printer, MlirOperation op, bool withKeyword, intptr_t nElided,
                               MlirStringRef const *elided) {
  if (!VALID(printer) || !VALID(OUT(printer), op) || !VALID_ARRAY(op, nElided, elided)) return;
  uint64_t slots = slots_at_default(unwrap(op));
  for (intptr_t i = 0; i < nElided; i++) {
    int slot = VALID_STRING(op, elided[i]) ? op_info_slot(unwrap(op)->info, unwrap_str(elided[i])) : NO_SLOT;
    if (!ENSURE(slot != NO_SLOT && slot < 64, op, "'elided[%ld]' is not among the first 64 inherent attributes",
                (int64_t)i))
      return;
    slots |= SLOT(slot);
  }
  (withKeyword ? print_attr_dict_with_keyword : print_attr_dict)(printer_of(printer), unwrap(op), slots);
}

void mlircPrinterPrintRegion(MlircPrinter printer, MlirRegion region, bool withEntryArguments, bool withTerminator) {
  if (VALID(printer) && VALID(OUT(printer), region) &&
      ENSURE(unwrap(region)->op, OUT(printer), "'region' belongs to no operation"))
    print_region(printer_of(printer), unwrap(region),
                 (withEntryArguments ? REGION_ENTRY_ARGUMENTS : 0) | (withTerminator ? REGION_TERMINATORS : 0));
}
