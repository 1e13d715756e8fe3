// Debug information.
#include "target/exporter.h"

// Locations

static bool is_local_scope(Attr *attr) {
  return is_record(attr, DI_SUBPROGRAM) || is_record(attr, DI_LEXICAL_BLOCK) || is_record(attr, DI_LEXICAL_BLOCK_FILE);
}

static size_t point_node(Exporter *e, uint32_t line, uint32_t column, Attr *scope, size_t inlined_at) {
  if (!scope) return NO_NODE;
  LOCAL_BUFFER(text);
  write_to(e, &text, "!DILocation(line: %u, column: %u, scope: %M", line, column > UINT16_MAX ? 0 : column, scope);
  buffer_format(&text, inlined_at == NO_NODE ? ")" : ", inlinedAt: !%zu)", inlined_at);
  return plain_node(e, buffer_view(&text));
}

static size_t nested_location_node(Exporter *e, Attr *location, Attr *scope, size_t inlined_at);

// A callee has only the scope that it states. Of fused locations, the first that has a node counts.
static size_t composite_node(Exporter *e, Attr *location, Attr *scope, size_t inlined_at) {
  if (location->kind == LOC_NAME) return nested_location_node(e, location_child(location), scope, inlined_at);
  if (location->kind == LOC_CALL_SITE) {
    size_t caller = nested_location_node(e, location_caller(location), scope, inlined_at);
    if (caller == NO_NODE) {
      caller = inlined_at;
      if (caller == NO_NODE) return NO_NODE;
    }
    size_t callee = nested_location_node(e, location_callee(location), NULL, caller);
    return callee == NO_NODE ? caller : callee;
  }
  if (is_local_scope(location_metadata(location))) scope = location_metadata(location);
  FOR_EACH(member, location_members(location)) {
    size_t id = nested_location_node(e, member, scope, inlined_at);
    if (id != NO_NODE) return id;
  }
  return NO_NODE;
}

static size_t nested_location_node(Exporter *e, Attr *location, Attr *scope, size_t inlined_at) {
  if (location->kind == LOC_UNKNOWN) return NO_NODE;
  if (location->kind == LOC_FILE)
    return point_node(e, location_range(location).line, location_range(location).column, scope, inlined_at);
  size_t id = export_descend(e) ? composite_node(e, location, scope, inlined_at) : NO_NODE;
  e->depth--;
  return id;
}

size_t location_node(Exporter *e, Loc loc, Attr *scope) {
  return attr_is_location(loc.attr) ? nested_location_node(e, loc.attr, scope, NO_NODE)
                                    : point_node(e, loc.line, loc.column, scope, NO_NODE);
}

// Records

bool is_debug_record(const Op *op) {
  return op_is(op, &llvm_intr_dbg_declare) || op_is(op, &llvm_intr_dbg_value) || op_is(op, &llvm_intr_dbg_label);
}

// One without a location says nothing.
void export_debug_record(Exporter *e, Op *op) {
  size_t location = e->subprogram ? location_node(e, op_loc(op), e->subprogram) : NO_NODE;
  if (location == NO_NODE) return;
  emit(e, "    #dbg_%S(", str_skip(op_name(op), strlen("llvm.intr.dbg.")));
  if (op->operand_count) emit(e, "%W, ", op_operand(op, 0));
  FOR_EACH(record, op_slots(op)) emit(e, "%M, ", record);
  emit(e, "!%zu)\n", location);
}

// Nodes

static void write_number(Buffer *out, Sort sort, uint64_t value) {
  const char *prefix = sort == SORT_DI_FLAGS ? "DIFlag" : sort == SORT_SUBPROGRAM_FLAGS ? "DISPFlag" : "";
  if (sort == SORT_BOOL)
    buffer_text(out, value ? "true" : "false");
  else if (sort == SORT_EMISSION && value <= 1)
    buffer_text(out, value ? "FullDebug" : "NoDebug");
  else if (sort < SORT_BOOL || (*prefix && !value) || !sort_append_name(out, sort, value, prefix, " | "))
    buffer_uint(out, value);
}

void write_debug_expression(UNUSED Exporter *e, Buffer *out, Attr *expression) {
  buffer_text(out, "!DIExpression(");
  FOR_EACH(operation, record_list(expression, "operations")) {
    if (operation_index) buffer_text(out, ", ");
    write_number(out, SORT_DWARF_OPERATION, record_number(operation, "opcode"));
    FOR_EACH(argument, record_list(operation, "arguments")) buffer_format(out, ", %lu", attr_int_value(argument));
  }
  buffer_char(out, ')');
}

// The name of each node, then the fields that are written even if the record lacks them, each with a space after it.
static const char *const nodes[RECORD_COUNT] = {
    [DI_BASIC_TYPE] = "BasicType ",
    [DI_COMMON_BLOCK] = "CommonBlock ",
    [DI_COMPILE_UNIT] = "CompileUnit ",
    [DI_COMPOSITE_TYPE] = "CompositeType tag ",
    [DI_DERIVED_TYPE] = "DerivedType tag baseType ",
    [DI_FILE] = "File ",
    [DI_GENERIC_SUBRANGE] = "GenericSubrange ",
    [DI_GLOBAL_VARIABLE] = "GlobalVariable isDefined ",
    [DI_GLOBAL_VARIABLE_EXPRESSION] = "GlobalVariableExpression expr ",
    [DI_IMPORTED_ENTITY] = "ImportedEntity tag ",
    [DI_LABEL] = "Label name file line ",
    [DI_LEXICAL_BLOCK] = "LexicalBlock ",
    [DI_LEXICAL_BLOCK_FILE] = "LexicalBlockFile ",
    [DI_LOCAL_VARIABLE] = "LocalVariable ",
    [DI_MODULE] = "Module scope name ",
    [DI_NAMESPACE] = "Namespace scope ",
    [DI_STRING_TYPE] = "StringType ",
    [DI_SUBPROGRAM] = "Subprogram scope subprogramFlags ",
    [DI_SUBRANGE] = "Subrange ",
    [DI_SUBROUTINE_TYPE] = "SubroutineType types ",
};

// The fields that have another name in LLVM IR, or none.
static const char renamed[][2][26] = {
    {"alignInBits", "align"},
    {"callingConvention", "cc"},
    {"compileUnit", "unit"},
    {"decl", "declaration"},
    {"id", ""},
    {"isDefined", "isDefinition"},
    {"isLocalToUnit", "isLocal"},
    {"isRecSelf", ""},
    {"offsetInBits", "offset"},
    {"recId", ""},
    {"sizeInBits", "size"},
    {"sourceLanguage", "language"},
    {"stringLengthExp", "stringLengthExpression"},
    {"stringLocationExp", "stringLocationExpression"},
    {"subprogramFlags", "spFlags"},
};

static const char *label_of(Attr *record, const Field *field) {
  for (size_t i = 0; i < COUNT(renamed); i++)
    if (!strcmp(field->name, renamed[i][0])) return renamed[i][1];
  return is_record(record, DI_FILE) && !strcmp(field->name, "name") ? "filename" : field->name;
}

static bool is_always_written(const char *node, const Field *field) {
  const char *found = strstr(node, field->name);
  return found && found[-1] == ' ' && found[strlen(field->name)] == ' ';
}

static void write_field(Exporter *e, Buffer *out, const Field *field, Attrs items) {
  Attr *value = items.size ? *items.items : NULL;
  if (field->presence >= FIELD_LIST)
    buffer_format(out, "!%zu", list_node(e, items));
  else if (sort_is_number(field->sort))
    write_number(out, field->sort, value ? (uint64_t)attr_int_value(value) : 0);
  else if (field->sort == SORT_STRING)
    write_to(e, out, value ? "%Q" : "\"\"", value);
  else if (attr_is(value, ATTR_INTEGER))
    buffer_int(out, attr_int_value(value));
  else if (value && record_sort(value) == RECORD_COUNT)
    export_fail(e, "the '%s' in its debug information is %T", field->name, value);
  else
    write_to(e, out, value || field->sort != DI_EXPRESSION ? "%M" : "!DIExpression()", value);
}

static bool is_distinct(Attr *record) {
  switch (record_sort(record)) {
  case DI_SUBPROGRAM: return record_number(record, "subprogramFlags") & SUBPROGRAM_DEFINITION;
  case DI_COMPOSITE_TYPE: return record_field(record, "recId");
  case DI_COMPILE_UNIT:
  case DI_GLOBAL_VARIABLE:
  case DI_LEXICAL_BLOCK:
  case DI_LEXICAL_BLOCK_FILE: return true;
  default: return false;
  }
}

// The compile unit that the scopes around a global variable lead to, or NULL.
static Attr *unit_of(Attr *expression) {
  Attr *scope = record_field(expression, "var");
  while (scope && !is_record(scope, DI_COMPILE_UNIT)) {
    if (is_record(scope, DI_SUBPROGRAM)) return record_field(scope, "compileUnit");
    bool has_scope = is_record(scope, DI_GLOBAL_VARIABLE) || is_record(scope, DI_MODULE) ||
                     is_record(scope, DI_NAMESPACE) || is_record(scope, DI_COMMON_BLOCK) || is_local_scope(scope);
    scope = has_scope ? record_field(scope, "scope") : NULL;
  }
  return scope;
}

static void write_globals(Exporter *e, Buffer *out, Attr *unit) {
  LOCAL_VEC(AttrVec, globals);
  FOR_EACH(expression, e->debug_globals) {
    if (unit_of(expression) == unit) vec_push(&globals, expression);
  }
  if (globals.size) buffer_format(out, ", globals: !%zu", list_node(e, globals.span));
}

void write_debug_node(Exporter *e, Buffer *out, Attr *record) {
  const char *node = nodes[record_sort(record)], *separator = "";
  if (!node) {
    export_fail(e, "%T is no debug information", record);
    return;
  }
  buffer_format(out, "%s!DI%S(", is_distinct(record) ? "distinct " : "", str_before(str(node), ' '));
  Fields fields = llvm_records[record_sort(record)].fields;
  for (size_t i = 0; i < fields.size; i++) {
    const char *label = label_of(record, &fields.items[i]);
    if (!*label || (!record_items(record, i).size && !is_always_written(node, &fields.items[i]))) continue;
    buffer_format(out, "%s%s: ", separator, label);
    write_field(e, out, &fields.items[i], record_items(record, i));
    separator = ", ";
  }
  if (is_record(record, DI_COMPILE_UNIT)) write_globals(e, out, record);
  buffer_char(out, ')');
}
