// The words of LLVM IR: names, types and references.
#include "support/stack.h"
#include "target/exporter.h"

void export_fail(Exporter *e, const char *format, ...) {
  if (e->failed) return;
  e->failed = true;
  Diagnostic *error = diagnostic_begin_op_error(e->op, "cannot be written as LLVM IR: ");
  va_list arguments;
  va_start(arguments, format);
  diagnostic_vappend(error, format, &arguments);
  va_end(arguments);
  diagnostic_emit(error);
}

bool export_descend(Exporter *e) {
  if (!stack_allows(++e->depth)) export_fail(e, "%s", stack_refusal(e->depth));
  return !e->failed;
}

void write_name(Exporter *e, Buffer *out, char sigil, Str name) {
  if (!name.size || memchr(name.data, '\0', name.size)) export_fail(e, "a name there is not empty, and holds no NUL");
  bool is_bare = name.size && !is_digit(*name.data);
  for (size_t i = 0; is_bare && i < name.size; i++)
    is_bare = is_letter(name.data[i]) || is_digit(name.data[i]) || strchr("$._-", name.data[i]);
  buffer_char(out, sigil);
  (is_bare ? buffer_str : buffer_quoted)(out, name);
}

// Types

static const struct FloatNames {
  char plain[10], mangled[5];
} float_names[FLOAT_KIND_COUNT] = {
    [FLOAT_BF16] = {"bfloat", "bf16"}, [FLOAT_F16] = {"half", "f16"},     [FLOAT_F32] = {"float", "f32"},
    [FLOAT_F64] = {"double", "f64"},   [FLOAT_F80] = {"x86_fp80", "f80"}, [FLOAT_F128] = {"fp128", "f128"},
};

static void write_types(Exporter *e, Buffer *out, Types types) {
  FOR_EACH(type, types) write_to(e, out, type_index ? ", %T" : "%T", type);
}

static void write_members(Exporter *e, Buffer *out, Type *type) {
  Types members = llvm_struct_members(type);
  buffer_format(out, "%s{%s", llvm_struct_is_packed(type) ? "<" : "", members.size ? " " : "");
  write_types(e, out, members);
  buffer_format(out, "%s}%s", members.size ? " " : "", llvm_struct_is_packed(type) ? ">" : "");
}

static void spell_dialect_type(Exporter *e, Buffer *out, Type *type) {
  if (llvm_is_ptr(type)) {
    buffer_format(out, llvm_address_space(type) ? "ptr addrspace(%u)" : "ptr", llvm_address_space(type));
  } else if (llvm_is_array(type)) {
    write_to(e, out, "[%lu x %T]", llvm_array_size(type), type_element(type));
  } else if (llvm_is_struct(type) && llvm_struct_is_named(type)) {
    llvm_struct_name(type).size ? write_name(e, out, '%', llvm_struct_name(type)) : buffer_text(out, "%0");
    vec_push(&e->named_structs, type);
  } else if (llvm_is_struct(type)) {
    write_members(e, out, type);
  } else if (llvm_is_func(type)) {
    write_to(e, out, "%T (", llvm_func_result(type));
    write_types(e, out, llvm_func_inputs(type));
    buffer_text(out, !llvm_func_is_variadic(type) ? ")" : llvm_func_inputs(type).size ? ", ...)" : "...)");
  } else if (llvm_is_target(type)) {
    write_to(e, out, "target(%Q", attr_string(e->context, llvm_target_name(type)));
    FOR_EACH(parameter, type_members(type)) write_to(e, out, ", %T", parameter);
    FOR_EACH(number, llvm_target_numbers(type)) buffer_format(out, ", %ld", number);
    buffer_char(out, ')');
  } else {
    buffer_text(out, type->def->name + strlen("llvm."));
  }
}

static void spell_type(Exporter *e, Buffer *out, Type *type) {
  enum { WIDEST_INTEGER = 1 << 23 };
  if (!llvm_is_compatible_outside(type) || (type_is_integer(type) && type_width(type) - 1 >= WIDEST_INTEGER))
    export_fail(e, "LLVM has no type %T", type);
  else if (type_is_scalable(type) && is_x86_host(e))
    export_fail(e, "this processor has no scalable vectors, such as %T", type);
  else if (type_is_integer(type))
    buffer_format(out, "i%u", type_width(type));
  else if (type_is_float(type))
    buffer_text(out, float_names[type_float_kind(type)].plain);
  else if (type_is_vector(type))
    write_to(e, out, "<%s%ld x %T>", type_is_scalable(type) ? "vscale x " : "", *type_shape(type).items,
             type_element(type));
  else
    spell_dialect_type(e, out, type);
}

static void write_type(Exporter *e, Buffer *out, Type *type) {
  Str *known = map_get(&e->type_texts, type);
  if (!known) {
    LOCAL_BUFFER(text);
    if (export_descend(e)) spell_type(e, &text, type);
    e->depth--;
    known = ARENA_NEW(&e->arena, Str, 1);
    map_put(&e->type_texts, type, known);
    *known = arena_str(&e->arena, buffer_view(&text));
  }
  buffer_str(out, *known);
}

void write_struct_definitions(Exporter *e) {
  FOR_EACH(type, e->named_structs) { // which grows meanwhile
    write_to(e, &e->types, "%T = type ", type);
    llvm_struct_is_opaque(type) ? buffer_text(&e->types, "opaque") : write_members(e, &e->types, type);
    buffer_char(&e->types, '\n');
  }
}

static void write_mangled_list(Exporter *e, Buffer *out, Types types, const char *separator) {
  FOR_EACH(type, types) {
    buffer_text(out, separator);
    if (export_descend(e)) write_mangled(e, out, type);
    e->depth--;
  }
}

void write_mangled(Exporter *e, Buffer *out, Type *type) {
  if (type_is_float(type)) {
    buffer_text(out, float_names[type_float_kind(type)].mangled);
  } else if (llvm_is_ptr(type)) {
    buffer_format(out, "p%u", llvm_address_space(type));
  } else if (type_is_vector(type) || llvm_is_array(type)) {
    buffer_text(out, llvm_is_array(type) ? "a" : type_is_scalable(type) ? "nxv" : "v");
    buffer_uint(out, llvm_is_array(type) ? llvm_array_size(type) : (uint64_t)type_element_count(type));
    write_mangled_list(e, out, type_members(type), "");
  } else if (llvm_is_struct(type)) {
    buffer_format(out, llvm_struct_is_named(type) ? "s_%S" : "sl_", llvm_struct_name(type));
    write_mangled_list(e, out, type_members(type), "");
    buffer_char(out, 's');
  } else if (llvm_is_target(type)) {
    buffer_format(out, "t%S", llvm_target_name(type));
    write_mangled_list(e, out, type_members(type), "_");
    FOR_EACH(number, llvm_target_numbers(type)) buffer_format(out, "_%ld", number);
    buffer_char(out, 't');
  } else {
    type->def == &llvm_ppc_fp128_def ? buffer_text(out, "ppcf128") : write_type(e, out, type);
  }
}

// References

static void write_local(Exporter *e, Buffer *out, const void *value_or_block) {
  const MapEntry *entry = map_find(&e->numbers, value_or_block);
  size_t number = entry ? entry->number : 0;
  buffer_text(out, number & TAGGED_BLOCK ? "%tag" : "%");
  buffer_uint(out, number & ~TAGGED_BLOCK);
}

static void write_value(Exporter *e, Buffer *out, Value *value) {
  Op *op = value_op(value);
  is_inline_constant(op) && !is_emulated_address(e, op) ? write_inline_constant(e, out, op)
                                                        : write_local(e, out, value);
}

static void write_metadata(Exporter *e, Buffer *out, Attr *record) {
  if (!record || is_record(record, DI_NULL_TYPE))
    buffer_text(out, "null");
  else if (is_record(record, DI_EXPRESSION))
    write_debug_expression(e, out, record);
  else
    buffer_format(out, "!%zu", record_node(e, record));
}

static void format_part(Buffer *out, char letter, va_list *arguments, void *exporter) {
  Exporter *e = exporter;
  void *part = va_arg(*arguments, void *);
  switch (letter) {
  case 'T': write_type(e, out, part); break;
  case 'W':
    write_type(e, out, value_type(part));
    buffer_char(out, ' ');
    write_value(e, out, part);
    break;
  case 'V': write_value(e, out, part); break;
  case 'B': write_local(e, out, part); break;
  case 'N': write_name(e, out, '@', attr_str(attr_is(part, ATTR_STRING) ? part : attr_symbol_root(part))); break;
  case 'Q': buffer_quoted(out, attr_str(part)); break;
  default: write_metadata(e, out, part);
  }
}

void write_to(Exporter *e, Buffer *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(out, format, &arguments, format_part, e);
  va_end(arguments);
}
