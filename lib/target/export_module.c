// The module, its globals, and the headers of its functions.
#include "ir/context/context.h"
#include "target/exporter.h"

// ` linkage dso_local visibility`. The last two promise that a symbol is near the code. What the engine finds in the
// process may lie at any distance.
static void emit_binding(Exporter *e, bool is_declaration, uint64_t linkage, bool is_dso_local, uint64_t visibility) {
  if (linkage) emit(e, " %s", enum_name(llvm_linkage_attr.enumeration, (uint32_t)linkage));
  if (e->options.host_triple && (is_declaration || linkage == LLVM_AVAILABLE_EXTERNALLY)) return;
  if (is_dso_local) emit(e, " dso_local");
  if (visibility) emit(e, " %s", enum_name(&llvm_visibilities, (uint32_t)visibility));
}

static void emit_unnamed_addr(Exporter *e, uint64_t kind) {
  if (kind) emit(e, " %s", enum_name(&llvm_unnamed_addrs, (uint32_t)kind));
}

// Section, comdat and alignment, each after `separator`.
static void emit_placement(Exporter *e, Op *op, const char *separator) {
  Attr *section = op_attr_named(op, str("section")), *comdat = op_attr_named(op, str("comdat"));
  Attr *alignment = op_attr_named(op, str("alignment"));
  if (section) emit(e, "%ssection %Q", separator, section);
  if (comdat) {
    emit(e, "%scomdat(", separator);
    write_name(e, &e->body, '$', attr_str(attr_symbol_leaf(comdat)));
    emit(e, ")");
  }
  if (alignment && attr_int_value(alignment)) emit(e, "%salign %lu", separator, attr_int_value(alignment));
}

// Globals

static void emit_global_header(Exporter *e, Op *op, bool is_declaration) {
  uint64_t linkage = llvm_number(op, LLVM_GLOBAL_LINKAGE);
  emit(e, is_declaration && linkage == LLVM_EXTERNAL ? "%N = external" : "%N =", op_attr(op, LLVM_GLOBAL_NAME));
  emit_binding(e, is_declaration, linkage, op_attr(op, LLVM_GLOBAL_DSO_LOCAL), llvm_number(op, LLVM_GLOBAL_VISIBILITY));
  if (!op_is(op, &llvm_ifunc) && op_attr(op, LLVM_GLOBAL_THREAD_LOCAL)) emit(e, " thread_local");
  emit_unnamed_addr(e, llvm_number(op, LLVM_GLOBAL_UNNAMED_ADDR));
}

static Type *value_type_of(Op *op) { return attr_type_value(op_attr(op, LLVM_GLOBAL_TYPE)); }

static void emit_global_value(Exporter *e, Op *op) {
  Attr *value = op_attr(op, LLVM_GLOBAL_VALUE);
  if (op_body(op, 0)) {
    write_initializer(e, &e->body, op_body(op, 0));
    return;
  }
  if (emit_as_bytes(e, op)) return;
  bool is_common = llvm_number(op, LLVM_GLOBAL_LINKAGE) == LLVM_COMMON;
  emit(e, "%T ", value_type_of(op));
  write_attr_constant(e, &e->body,
                      value ? value : attr_enum(e->context, is_common ? &llvm_zero_attr : &llvm_undef_attr, 0),
                      value_type_of(op));
}

static void export_thread_local(Exporter *e, Op *op) {
  Attr *initial =
      attr_string(e->context, str(arena_format(&e->arena, "__emutls_t.%S", attr_str(op_attr(op, LLVM_GLOBAL_NAME)))));
  export_emulated_global(e, op, initial);
  emit(e, "%N = private constant ", initial);
  emit_global_value(e, op);
  emit(e, "\n");
}

static void export_global(Exporter *e, Op *op) {
  uint64_t linkage = llvm_number(op, LLVM_GLOBAL_LINKAGE), space = llvm_number(op, LLVM_GLOBAL_ADDR_SPACE);
  bool is_declaration =
      linkage == LLVM_EXTERN_WEAK || (linkage == LLVM_EXTERNAL && !op_attr(op, LLVM_GLOBAL_VALUE) && !op_body(op, 0));
  if (is_emulated_global(e, op)) {
    is_declaration ? export_fail(e, "a thread-local global of another library cannot be linked")
                   : export_thread_local(e, op);
    return;
  }
  emit_global_header(e, op, is_declaration);
  if (space) emit(e, " addrspace(%lu)", space);
  if (op_attr_named(op, str("externally_initialized"))) emit(e, " externally_initialized");
  emit(e, op_attr(op, LLVM_GLOBAL_CONSTANT) ? " constant " : " global ");
  is_declaration ? emit(e, "%T", value_type_of(op)) : emit_global_value(e, op);
  emit_placement(e, op, ", ");
  Attr *expressions = op_attr_named(op, str("dbg_exprs"));
  FOR_EACH(expression, expressions ? attr_items(expressions) : (Attrs){0}) {
    emit(e, ", !dbg %M", expression);
    vec_push(&e->debug_globals, expression);
  }
  emit_passthrough(e, op_attr_named(op, str("target_specific_attrs")));
  emit(e, "\n");
}

static void export_alias(Exporter *e, Op *op) {
  emit_global_header(e, op, false);
  emit(e, " alias %T, ", value_type_of(op));
  LOCAL_BUFFER(target);
  write_initializer(e, &target, op_body(op, 0));
  // An expression goes without its type here.
  LOCAL_BUFFER(type);
  write_to(e, &type, "%T ", op_operand_type(op_body(op, 0)->last, 0));
  bool is_expression = target.size > type.size && target.data[type.size] != '@';
  emit(e, "%S\n", str_skip(buffer_view(&target), is_expression ? type.size : 0));
}

static void export_ifunc(Exporter *e, Op *op) {
  emit_global_header(e, op, false);
  emit(e, " ifunc %T, %T %N\n", value_type_of(op), attr_type_value(op_attr(op, LLVM_IFUNC_RESOLVER_TYPE)),
       op_attr(op, LLVM_IFUNC_RESOLVER));
}

static void export_comdat(Exporter *e, Op *op) {
  FOR_OPS(selector, op_body(op, 0)) {
    e->op = selector;
    if (!map_add(&e->comdats, symbol_name(selector)))
      export_fail(e, "another comdat has a selector named %T, and LLVM has one scope for all", symbol_name(selector));
    write_name(e, &e->body, '$', attr_str(symbol_name(selector)));
    emit(e, " = comdat %s\n",
         enum_name(llvm_comdat_attr.enumeration, attr_enum_value(op_attr_named(selector, str("comdat")))));
  }
}

// All ops of the kind make one array.
static void export_structors(Exporter *e, const OpDef *kind) {
  LOCAL_BUFFER(entries);
  size_t count = 0;
  FOR_OPS(op, op_body(e->module, 0)) {
    if (!op_is(op, kind)) continue;
    FOR_EACH(data, attr_items(op_attr(op, LLVM_STRUCTOR_DATA))) {
      write_to(e, &entries, "%s{ i32, ptr, ptr } { i32 %ld, ptr %N, ", count++ ? ", " : "",
               attr_int_value(attr_items(op_attr(op, LLVM_STRUCTOR_PRIORITIES)).items[data_index]),
               attr_items(op_attr(op, LLVM_STRUCTORS)).items[data_index]);
      write_to(e, &entries, data->def ? "ptr null }" : "ptr %N }", data);
    }
  }
  if (count)
    emit(e, "@llvm.%s = appending global [%zu x { i32, ptr, ptr }] [%S]\n", kind->name + strlen("llvm.mlir."), count,
         buffer_view(&entries));
}

// Functions

static void emit_signature(Exporter *e, Op *op) {
  Type *type = function_type(op);
  emit_parameter_attributes(e, op_attr(op, FUNCTION_RES_ATTRS), 0);
  emit(e, " %T %N(", llvm_func_result(type), op_attr(op, FUNCTION_NAME));
  FOR_EACH(input, llvm_func_inputs(type)) {
    emit(e, input_index ? ", %T" : "%T", input);
    emit_parameter_attributes(e, op_attr(op, FUNCTION_ARG_ATTRS), input_index);
    if (op_body(op, 0)) emit(e, " %%%zu", input_index);
  }
  emit(e, !llvm_func_is_variadic(type) ? ")" : llvm_func_inputs(type).size ? ", ...)" : "...)");
}

static void export_function(Exporter *e, Op *op) {
  bool has_body = op_body(op, 0);
  e->subprogram = llvm_subprogram(op);
  emit(e, has_body ? "\ndefine" : "\ndeclare");
  if (!has_body) emit_function_metadata(e, op);
  emit_binding(e, !has_body, llvm_number(op, LLVM_FUNC_LINKAGE), op_attr(op, LLVM_FUNC_DSO_LOCAL),
               llvm_number(op, LLVM_FUNC_VISIBILITY));
  emit_convention(e, llvm_number(op, LLVM_FUNC_CCONV));
  emit_signature(e, op);
  emit_unnamed_addr(e, llvm_number(op, LLVM_FUNC_UNNAMED_ADDR));
  emit_function_attributes(e, op);
  emit_placement(e, op, " ");
  Attr *collector = op_attr_named(op, str("garbageCollector"));
  if (collector) emit(e, " gc %Q", collector);
  if (has_body) {
    if (op_attr(op, LLVM_FUNC_PERSONALITY)) emit(e, " personality ptr %N", op_attr(op, LLVM_FUNC_PERSONALITY));
    emit_function_metadata(e, op);
    emit(e, " {\n");
    number_function(e, op);
    export_body(e, op);
  }
  emit(e, has_body ? "}\n" : "\n");
}

// The module

static void write_target(Exporter *e, Buffer *out) {
  Attr *triple = op_attr_named(e->module, str("llvm.target_triple")),
       *lines = op_attr_named(e->module, str("llvm.module_asm"));
  LOCAL_BUFFER(layout);
  if (e->options.host_triple) {
    buffer_text(&layout, e->options.host_layout);
    triple = attr_string(e->context, str(e->options.host_triple));
  } else {
    write_module_layout(e, &layout);
  }
  if (layout.size) write_to(e, out, "target datalayout = %Q\n", attr_string(e->context, buffer_view(&layout)));
  if (attr_is(triple, ATTR_STRING)) write_to(e, out, "target triple = %Q\n", triple);
  if (lines && lines->kind != ATTR_ARRAY) lines = attr_array(e->context, ATTRS(lines));
  FOR_EACH(line, lines ? attr_items(lines) : (Attrs){0})
    line->kind == ATTR_STRING ? write_to(e, out, "module asm %Q\n", line)
                              : export_fail(e, "'llvm.module_asm' holds %T", line);
}

static void export_data(Exporter *e, Op *op) {
  if (op_is(op, &llvm_global))
    export_global(e, op);
  else if (op_is(op, &llvm_alias))
    export_alias(e, op);
  else if (op_is(op, &llvm_ifunc))
    export_ifunc(e, op);
  else if (op_is(op, &llvm_comdat))
    export_comdat(e, op);
  else if (!llvm_owns(op))
    export_fail(e, NOT_LOWERED);
  else if (op->result_count || op->operand_count)
    export_fail(e, "it stands outside a function");
}

static void exporter_free(Exporter *e) {
  Buffer *buffers[] = {&e->types, &e->body, &e->declarations, &e->metadata};
  Map *maps[] = {&e->type_texts, &e->passed_types, &e->comdats,  &e->declared,
                 &e->writers,    &e->numbers,      &e->node_ids, &e->queued};
  for (size_t i = 0; i < COUNT(buffers); i++) buffer_free(buffers[i]);
  for (size_t i = 0; i < COUNT(maps); i++) map_free(maps[i]);
  vec_free(&e->named_structs);
  vec_free(&e->layout);
  map_free(&e->struct_alignments);
  vec_free(&e->pending);
  vec_free(&e->debug_globals);
  str_map_free(&e->plain_ids);
  symbol_tables_free(&e->symbols);
  arena_free(&e->arena);
}

bool export_module(Op *module, ExportOptions options, Buffer *out) {
  if (!options.llvm_version) options.llvm_version = LLVM_VERSION;
  CLEANUP(exporter_free) Exporter exporter = {module, module, op_context(module), .options = options};
  Exporter *e = &exporter;
  context_load(e->context, &llvm_dialect);
  if (!options.host_triple) check_foreign_attributes(e);
  write_target(e, &e->types);
  for (Op *op = op_body(module, 0)->first; op && !e->failed; op = op->next) {
    e->op = op;
    export_data(e, op);
  }
  export_structors(e, &llvm_global_ctors);
  export_structors(e, &llvm_global_dtors);
  for (Op *op = op_body(module, 0)->first; op && !e->failed; op = op->next)
    if (op_is(op, &llvm_func)) {
      e->op = op;
      export_function(e, op);
    }
  if (options.host_triple) export_host_functions(e);
  e->op = module;
  finish_metadata(e);
  write_struct_definitions(e);
  if (e->failed) return false;
  buffer_text(out, "source_filename = \"LLVMDialectModule\"\n");
  const Buffer *sections[] = {&e->types, &e->body, &e->declarations, &e->metadata};
  for (size_t i = 0; i < COUNT(sections); i++) {
    if (i > 1 && sections[i]->size) buffer_char(out, '\n');
    buffer_pass(out, buffer_view(sections[i]));
  }
  return true;
}
