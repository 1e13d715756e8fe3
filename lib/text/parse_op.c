// Parses an op, in generic or custom form.
#include "text/format.h"
#include "text/parser_state.h"

static OpFrame *begin_frame(Parser *p) {
  ParserState *state = p->state;
  while (state->frames.size <= state->region_depth) vec_push(&state->frames, NEW(OpFrame));
  OpFrame *frame = state->frames.items[state->region_depth];
  ParsedOp *op = &frame->op;
  frame->results.size = op->operands.size = op->types.size = op->attrs.size = op->named.size = 0;
  op->successors.size = op->segments.size = 0;
  while (op->regions.size) vec_push(&frame->spare_regions, vec_pop(&op->regions));
  return frame;
}

void op_frame_destroy(OpFrame *frame) {
  ParsedOp *op = &frame->op;
  FOR_EACH(region, op->regions) region_destroy(region);
  FOR_EACH(region, frame->spare_regions) region_destroy(region);
  FOR_EACH(group, frame->groups) {
    vec_free(&group.names);
    vec_free(&group.types);
  }
  void *lists[] = {&op->operands, &op->types,    &op->attrs,      &op->named,     &op->successors,
                   &op->regions,  &op->segments, &frame->results, &frame->groups, &frame->spare_regions};
  for (size_t i = 0; i < COUNT(lists); i++) vec_free(lists[i]);
  free(frame);
}

Region *parsed_add_region(ParsedOp *op) {
  RegionVec *spare = &frame_of(op)->spare_regions;
  vec_push(&op->regions, spare->size ? vec_pop(spare) : region_create());
  return vec_last(&op->regions);
}

Attr *parsed_attr(const ParsedOp *op, size_t slot) {
  FOR_EACH(attr, op->named) {
    if (op_info_slot(op->info, attr_str(attr.name)) == (int)slot) return attr.value;
  }
  return op->attrs.items[slot];
}

OpState parsed_state(const ParsedOp *op) {
  return (OpState){op->info,         op->loc,        values_of(op->operands), op->types.span,
                   op->attrs.span,   op->named.span, op->successors.span,     op->regions.span,
                   op->segments.span};
}

bool parse_attr_dict(Parser *p, ParsedOp *op) { return !parser_at(p, "{") || parse_attr_entries(p, &op->named); }

bool parse_attr_dict_with_keyword(Parser *p, ParsedOp *op) {
  return !parse_accept(p, "attributes") || parse_attr_entries(p, &op->named);
}

// results ::= value-name (`:` integer)? (`,` value-name (`:` integer)?)* `=`
static bool parse_result_names(Parser *p, OpFrame *frame) {
  do {
    if (!parser_at_kind(p, TOKEN_VALUE)) return parse_expected(p, "a name for a result");
    ResultName result = {p->lexer.token.text, 1};
    parser_advance(p);
    if (parse_accept(p, ":")) {
      uint64_t count;
      if (!parser_peek_uint64(p, &count) || !count || count > UINT32_MAX)
        return parse_expected(p, "a positive number of results");
      result.count = (uint32_t)count;
      parser_advance(p);
    }
    vec_push(&frame->results, result);
  } while (parse_accept(p, ","));
  return parse_expect(p, "=");
}

COLD static const OpInfo *report_unknown(Parser *p, Str written, Str name) {
  Diagnostic *error = parser_begin_error(p, parser_position(p));
  if (!error) return NULL;
  diagnostic_append(error, "unknown op '%S': ", written);
  op_info_explain_unknown(p->context, name, error);
  if (p->context->allows_unregistered && !context_find_dialect(p->context, op_name_dialect(name)))
    diagnostic_append(error, "; only the generic form of its ops can be read");
  diagnostic_emit(error);
  return NULL;
}

// A name without a prefix that the default dialect lacks may be that of another dialect's op.
COLD static const OpInfo *report_unprefixed(Parser *p, Str written) {
  Nearest nearest = {.wanted = written};
  const char *full_name = NULL;
  context_lock(p->context);
  FOR_EACH(dialect, p->context->registry) {
    for (const OpDef *const *def = dialect->ops; def && *def; def++) {
      Str mnemonic = str((*def)->name + strlen(dialect->name) + 1);
      nearest_offer(&nearest, mnemonic);
      if (nearest.best.data == mnemonic.data) full_name = (*def)->name;
    }
  }
  context_unlock(p->context);
  parse_error(p, full_name ? "unknown op '%S'; did you mean '%s'?" : "unknown op '%S'", written, full_name);
  return NULL;
}

NOINLINE static const OpInfo *find_custom_op(Parser *p) {
  Str written = p->lexer.token.text;
  if (memchr(written.data, '.', written.size)) {
    const OpInfo *info = op_info_load(p->context, written);
    return info ? info : report_unknown(p, written, written);
  }
  LOCAL_BUFFER(name);
  buffer_format(&name, "%s.%S", p->state->default_dialect ? p->state->default_dialect : "", written);
  const OpInfo *info = op_info_load(p->context, buffer_view(&name));
  return info ? info : report_unprefixed(p, written);
}

NOINLINE static const OpInfo *find_generic_op(Parser *p) {
  LOCAL_BUFFER(decoded);
  Str name = parser_string_value(p, &decoded);
  if (!name.size || memchr(name.data, '\0', name.size)) {
    parse_error(p, "the name of an op cannot be empty or hold a NUL");
    return NULL;
  }
  const OpInfo *info = op_info_named(p->context, name);
  if (info->dialect) return info;
  if (context_load_dialect(p->context, op_name_dialect(name))) return op_info_named(p->context, name);
  return p->context->allows_unregistered ? info : report_unknown(p, name, name);
}

static bool parse_custom(Parser *p, ParsedOp *op) {
  const OpDef *def = op->info->def;
  if (!def->parse && !def->format) return parse_error_at(p, op->position, "'%s' has only the generic form", def->name);
  const char *outer_dialect = p->state->default_dialect;
  p->state->default_dialect = def->default_dialect;
  bool parsed = def->parse ? def->parse(p, op) : format_parse(p, op);
  p->state->default_dialect = outer_dialect;
  return parsed ? parser_ok(p) : parse_error_at(p, op->position, "cannot parse '%s'", def->name);
}

// `[` successor (`,` successor)* `]`
static bool parse_generic_successors(Parser *p, ParsedOp *op) {
  if (!(op->info->traits & (TERMINATOR | UNREGISTERED))) return parse_error(p, "only a terminator can have successors");
  parser_advance(p);
  do {
    vec_push(&op->successors, parse_successor(p));
  } while (vec_last(&op->successors) && parse_accept(p, ","));
  return parser_ok(p) && parse_expect(p, "]");
}

// The properties of a registered op are its inherent attributes.
static bool set_properties(Parser *p, ParsedOp *op, Attr *properties) {
  if (op->info->traits & UNREGISTERED) {
    vec_push(&op->attrs, properties);
    return true;
  }
  if (properties->kind != ATTR_DICTIONARY)
    return parse_error_at(p, op->position, "the properties of '%s' must be a dictionary", op->info->def->name);
  FOR_EACH(entry, attr_entries(properties)) {
    if (op_info_slot(op->info, attr_str(entry.name)) == NO_SLOT)
      return parse_error_at(p, op->position, "'%s' has no property %T", op->info->def->name, entry.name);
    vec_push(&op->named, entry);
  }
  return true;
}

// `(` region (`,` region)* `)`
static bool parse_generic_regions(Parser *p, ParsedOp *op) {
  do {
    if (!parse_region(p, parsed_add_region(op), (ParsedArguments){0})) return false;
  } while (parse_accept(p, ","));
  return parse_expect(p, ")");
}

// `:` function-type
static bool parse_generic_types(Parser *p, ParsedOp *op, OperandNames names) {
  if (!parse_expect(p, ":")) return false;
  const char *position = parser_position(p);
  Type *type = parse_function_type(p);
  if (!type) return false;
  if (type_inputs(type).size != names.size)
    return parse_error_at(p, position, "the number of operands, %zu, is not that of their types, %zu", names.size,
                          type_inputs(type).size);
  vec_append(&op->types, type_results(type));
  return resolve_operands(p, names, type_inputs(type), &op->operands);
}

// generic ::= string `(` operands `)` successors? (`<` attribute `>`)? regions? attr-dict `:` function-type
NOINLINE static bool parse_generic(Parser *p, ParsedOp *op) {
  LOCAL_VEC(OperandNameVec, names);
  Attr *properties = NULL;
  if (!parse_operands_in(p, "(", ")", &names) || (parser_at(p, "[") && !parse_generic_successors(p, op))) return false;
  if (parse_accept(p, "<") && !(parse_attr_into(p, &properties) && parse_expect(p, ">"))) return false;
  if ((parse_accept(p, "(") && !parse_generic_regions(p, op)) || !parse_attr_dict(p, op)) return false;
  return parse_generic_types(p, op, names.span) && (!properties || set_properties(p, op, properties));
}

static bool name_results(Parser *p, const OpFrame *frame, Op *op) {
  size_t named = 0, first = 0;
  FOR_EACH(result, frame->results) named += result.count;
  if (named && named != op->result_count)
    return parse_error_at(p, frame->results.items[0].name.data,
                          "the number of names, %zu, is not that of the results of '%O', %u", named, op,
                          op->result_count);
  FOR_EACH(result, frame->results) {
    if (!define_value(p, result.name, op_result(op, first), result.count)) return false;
    first += result.count;
  }
  return true;
}

NOINLINE static bool finish_op(Parser *p, OpFrame *frame, Block *block) {
  if (!parse_optional_loc(p, &frame->op.loc)) return false;
  // An operand that was resolved before the op's own regions may have been defined in them.
  FOR_EACH(operand, frame->op.operands) {
    bool is_placeholder = value_is_argument(operand) && !value_block(operand);
    Value *definition = is_placeholder ? ((Placeholder *)operand)->definition : NULL;
    if (definition) frame->op.operands.items[operand_index] = definition;
  }
  if (MAX(frame->op.operands.size, frame->op.types.size) > OP_VALUE_LIMIT)
    return parse_error_at(p, frame->op.position, "an op has at most %d operands and as many results", OP_VALUE_LIMIT);
  OpState state = parsed_state(&frame->op);
  Op *op = op_create(&state);
  block_append(block, op);
  return name_results(p, frame, op);
}

// op ::= results? (generic | word custom-syntax) (`loc` `(` location `)`)?
bool parse_op(Parser *p, Block *block) {
  OpFrame *frame = begin_frame(p);
  ParsedOp *op = &frame->op;
  if (parser_at_kind(p, TOKEN_VALUE) && !parse_result_names(p, frame)) return false;
  bool is_generic = parser_at_kind(p, TOKEN_STRING);
  if (!is_generic && !parser_at_kind(p, TOKEN_WORD)) return parse_expected(p, "the name of an op");
  op->position = parser_position(p);
  op->loc = parser_loc(p);
  op->info = is_generic ? find_generic_op(p) : find_custom_op(p);
  if (!op->info) return false;
  for (size_t slot = 0; slot < op->info->attrs.size; slot++) vec_push(&op->attrs, NULL);
  parser_advance(p);
  return (is_generic ? parse_generic(p, op) : parse_custom(p, op)) && finish_op(p, frame, block);
}
