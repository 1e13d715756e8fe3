// Calls the directives of foreign dialects, and checks what they have parsed.
#include "foreign/directive.h"

static const ForeignDirective *directive_of(const Element *custom) {
  return (const ForeignDirective *)custom->directive->callback;
}

static bool is_filled(const Element *element, const ParseArg *arg) {
  if (element->is_reference || element->arity == ARITY_VARIADIC || arg->attr || element->kind == ELEMENT_REGIONS)
    return true;
  size_t count = arg->operands ? arg->operands->size : arg->types ? arg->types->size : arg->successors->size;
  return count == 1 || (!count && element->arity != ARITY_ONE);
}

static bool parse(Parser *p, ParsedOp *op, const Element *custom, ParseArg *args) {
  LOCAL_VEC(ParsedArgumentVec, names);
  PublicParser parser = {.p = p, .op = op, .names = &names, .directive = custom, .arguments = args};
  const char *name = custom->directive->name;
  if (!mlirLogicalResultIsSuccess(CALL(directive_of(custom)->parse, (MlircParser){&parser})))
    return parse_error(p, "the directive '%s' refuses this", name);
  size_t position = 0;
  for (const Element *child = custom->children; child; child = child->next) {
    if (!is_filled(child, &args[position]))
      return parse_error(p, "the directive '%s' must bind its argument %zu once", name, position);
    position++;
  }
  return parser_ok(p);
}

static void print_directive(Printer *p, Op *op, const Element *custom, const PrintArg *args) {
  LOCAL_ARENA(arena);
  LOCAL_VEC(VEC(MlircDirectiveArgument), arguments);
  for (const Element *child = custom->children; child; child = child->next) {
    PrintArg arg = args[arguments.size];
    MlirValue *values = ARENA_NEW(&arena, MlirValue, arg.values.size);
    FOR_VALUES(value, arg.values) values[value_index] = wrap(value);
    vec_push(&arguments, (MlircDirectiveArgument){wrap(arg.attr), (intptr_t)arg.values.size, values, wrap(arg.region),
                                                  (intptr_t)arg.first_successor, (intptr_t)arg.successor_count});
  }
  CALL(directive_of(custom)->print, (MlircPrinter){p}, wrap(op), (intptr_t)arguments.size, arguments.items);
}

ForeignDirective *foreign_add_directive(ForeignDialect *dialect, Str name) {
  ForeignDirective *directive = ARENA_NEW(&dialect->arena, ForeignDirective, 1);
  directive->callback = (DirectiveCallback){parse, print_directive};
  vec_push(&dialect->directives,
           (Directive){.name = arena_str(&dialect->arena, name).data, .callback = &directive->callback});
  return directive;
}
