// mlir-c/DefineDirectives.h.
#include "capi/define/parser.h"
#include "foreign/directive.h"

void mlircDialectDefAddDirective(MlircDialectDef def, MlirStringRef name, MlircParseDirectiveCallback parse,
                                 MlircPrintDirectiveCallback print, void *userData, MlircDestructor deleteUserData) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(name) || !NOT_NULL(def, parse) || !NOT_NULL(def, print)) return;
  ForeignDirective *directive = foreign_add_directive(dialect_def(def), unwrap_str(name));
  SET_CLOSURE(dialect_def(def), directive->parse, parse);
  SHARE_CLOSURE(directive->print, print);
}

// The argument, if it is of this kind. Otherwise the parse fails, and this gives NULL.
static ParseArg *argument_at(const char *caller, MlircParser parser, intptr_t argument, ElementKind kind,
                             bool is_bound) {
  if (!FOR_OP(parser, ENSURE(public_parser(parser)->directive, IN(parser), "no directive is being parsed")))
    return NULL;
  const Element *element = argument < 0 ? NULL : public_parser(parser)->directive->children;
  for (intptr_t i = 0; element && i < argument; i++) element = element->next;
  bool fits = FOR_OP(parser, ENSURE(element && element->kind == kind, IN(parser),
                                    "the directive has no argument %ld of this kind", (int64_t)argument) &&
                                 ENSURE(!is_bound || !element->is_reference, IN(parser),
                                        "argument %ld can only be read", (int64_t)argument));
  return fits ? &public_parser(parser)->arguments[argument] : NULL;
}

#define TO_BIND(kind) argument_at(__func__, parser, argument, kind, true)
#define TO_READ(kind) argument_at(__func__, parser, argument, kind, false)

void mlircParserBindOperand(MlircParser parser, intptr_t argument, intptr_t name) {
  ParseArg *arg = TO_BIND(ELEMENT_OPERANDS);
  if (arg && FOR_OP(parser, KNOWN_NAME(parser, name)))
    vec_push(arg->operands, public_parser(parser)->names->items[name].name);
}

void mlircParserBindType(MlircParser parser, intptr_t argument, MlirType type) {
  ParseArg *arg = TO_BIND(ELEMENT_TYPES);
  if (arg && FOR_OP(parser, VALID(IN(parser), type))) vec_push(arg->types, unwrap(type));
}

void mlircParserBindAttribute(MlircParser parser, intptr_t argument, MlirAttribute value) {
  ParseArg *arg = TO_BIND(ELEMENT_ATTR);
  if (arg && FOR_OP(parser, VALID(IN(parser), value))) *arg->attr = unwrap(value);
}

MlirLogicalResult mlircParserParseBoundSuccessor(MlircParser parser, intptr_t argument) {
  ParseArg *arg = TO_BIND(ELEMENT_SUCCESSORS);
  Block *block = arg ? parse_successor(parser_of(parser)) : NULL;
  if (block) vec_push(arg->successors, block);
  return wrap_result(block);
}

MlirLogicalResult mlircParserParseBoundRegion(MlircParser parser, intptr_t argument, intptr_t nArguments,
                                              intptr_t const *names, MlirType const *types) {
  ParseArg *arg = TO_BIND(ELEMENT_REGIONS);
  return wrap_result(arg &&
                     FOR_OP(parser, ENSURE(arg->region && !arg->region->first, IN(parser),
                                           "the region is variadic, or is parsed already")) &&
                     parse_public_region(__func__, parser, arg->region, nArguments, names, types));
}

MlirAttribute mlircParserGetBoundAttribute(MlircParser parser, intptr_t argument) {
  const ParseArg *arg = TO_READ(ELEMENT_ATTR);
  return (MlirAttribute){arg ? *arg->attr : NULL};
}

MlirType mlircParserGetBoundType(MlircParser parser, intptr_t argument, intptr_t position) {
  const ParseArg *arg = TO_READ(ELEMENT_TYPES);
  return (MlirType){arg && (size_t)position < arg->types->size ? arg->types->items[position] : NULL};
}

intptr_t mlircParserGetNumBoundOperands(MlircParser parser, intptr_t argument) {
  const ParseArg *arg = TO_READ(ELEMENT_OPERANDS);
  return arg ? (intptr_t)arg->operands->size : 0;
}
