// What differs for code that runs in this process: its large and its thread-local globals, and how it is called.
#include "target/exporter.h"

// The bytes of one element, if memory holds those of `type` just as the attribute does; else zero.
static size_t plain_element_size(Attr *value, Type *type) {
  uint64_t count = 1;
  for (; llvm_is_array(type); type = type_element(type))
    if (__builtin_mul_overflow(count, llvm_array_size(type), &count)) return 0;
  if (!type_is_number(type) || type != type_element(elements_type(value)) || count != elements_count(value)) return 0;
  unsigned width = type_width(type);
  return llvm_is_compatible_outside(type) && (width == 8 || width == 16 || width == 32 || width == 64) ? width / 8 : 0;
}

bool emit_as_bytes(Exporter *e, Op *global) {
  enum { LEAST_COUNT = 1024 };
  Attr *value = op_attr(global, LLVM_GLOBAL_VALUE);
  bool is_resource = attr_is(value, ATTR_DENSE_RESOURCE);
  if (!e->options.host_triple || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ ||
      !(is_resource || attr_is(value, ATTR_DENSE)))
    return false;
  size_t size = plain_element_size(value, attr_type_value(op_attr(global, LLVM_GLOBAL_TYPE))),
         count = elements_count(value);
  Str bytes = is_resource ? (Str){attr_resource(value)->blob.data, attr_resource(value)->blob.size} : dense_raw(value);
  bool is_filled = attr_is_splat(value) && count <= EXPANSION_LIMIT && !is_all_zero_bits(value);
  if (!size || count < LEAST_COUNT || !bytes.data || (!is_filled && bytes.size / size != count)) return false;
  emit(e, "[%zu x i8] c\"", count * size);
  for (size_t i = 0; i < count * size; i++) {
    buffer_char(&e->body, '\\');
    buffer_hex(&e->body, bytes.data + (is_filled ? i % size : i), 1);
  }
  emit(e, llvm_number(global, LLVM_GLOBAL_ALIGNMENT) ? "\"" : "\", align 16");
  return true;
}

bool is_emulated_global(const Exporter *e, Op *op) {
  return e->options.host_triple && op_is(op, &llvm_global) && op_attr(op, LLVM_GLOBAL_THREAD_LOCAL);
}

bool is_emulated_address(Exporter *e, Op *op) {
  return e->has_emulated_globals && op_is(op, &llvm_addressof) &&
         is_emulated_global(e, llvm_resolve(&e->symbols, op, op_attr(op, LLVM_SYMBOL)));
}

void export_emulated_global(Exporter *e, Op *global, Attr *initial) {
  enum { LEAST_ALIGNMENT = 64 };
  if (!e->has_emulated_globals) buffer_text(&e->declarations, "declare ptr @__emutls_get_address(ptr)\n");
  e->has_emulated_globals = true;
  emit(
      e,
      "%N = internal global [4 x ptr] [ptr getelementptr (%T, ptr null, i32 1), ptr inttoptr (i64 %lu to ptr), ptr null, ptr %N]\n",
      op_attr(global, LLVM_GLOBAL_NAME), attr_type_value(op_attr(global, LLVM_GLOBAL_TYPE)),
      MAX(llvm_number(global, LLVM_GLOBAL_ALIGNMENT), LEAST_ALIGNMENT), initial);
}

static Type *aggregate_as_passed(Exporter *e, Type *type) {
  if (llvm_is_array(type)) return llvm_array_type(type_as_passed(e, type_element(type)), llvm_array_size(type));
  Types parts = llvm_is_func(type) ? llvm_func_inputs(type) : llvm_struct_members(type);
  LOCAL_VEC(TypeVec, passed);
  FOR_EACH(part, parts) vec_push(&passed, type_as_passed(e, part));
  if (span_equal(passed, parts)) return type;
  return llvm_is_func(type) ? llvm_func_type(llvm_func_result(type), passed.span, llvm_func_is_variadic(type))
                            : llvm_struct_type(e->context, passed.span, llvm_struct_is_packed(type));
}

Type *type_as_passed(Exporter *e, Type *type) {
  if (!is_x86_host(e)) return type;
  if (type_is_vector(type))
    return type_element_count(type) == 1 && type_element(type) == type_int(e->context, 1) ? type_element(type) : type;
  if (!llvm_is_array(type) && !llvm_is_struct(type) && !llvm_is_func(type)) return type;
  Type *passed = map_get(&e->passed_types, type);
  if (passed) return passed;
  passed = export_descend(e) ? aggregate_as_passed(e, type) : type;
  e->depth--;
  map_put(&e->passed_types, type, passed);
  return passed;
}

static bool can_be_looked_up(Op *op) {
  if (!op_is(op, &llvm_func) || !op_body(op, 0)) return false;
  uint64_t linkage = llvm_number(op, LLVM_FUNC_LINKAGE);
  return linkage != LLVM_INTERNAL && linkage != LLVM_PRIVATE && linkage != LLVM_AVAILABLE_EXTERNALLY;
}

// Leaves `%pN` pointing where entry N of the array does.
static void emit_entry(Exporter *e, size_t n) {
  emit(e, "  %%e%zu = getelementptr ptr, ptr %%all, i64 %zu\n  %%p%zu = load ptr, ptr %%e%zu\n", n, n, n, n);
}

static void export_wrapper(Exporter *e, Op *function) {
  LOCAL_BUFFER(text);
  buffer_format(&text, PACKED_PREFIX "%S", attr_str(op_attr(function, FUNCTION_NAME)));
  Attr *name = attr_string(e->context, buffer_view(&text));
  if (symbol_table_lookup(symbol_tables_get(&e->symbols, e->module), name)) return;
  Type *type = type_as_passed(e, function_type(function));
  bool is_hidden = type != function_type(function);
  Types inputs = llvm_func_inputs(type);
  emit(e, "\ndefine void %N(ptr %%all) {\n", name);
  FOR_EACH(input, inputs) {
    emit_entry(e, input_index);
    emit(e, "  %%a%zu = load %T, ptr %%p%zu, align 1\n", input_index, input, input_index);
  }
  if (is_hidden) emit(e, "  %%callee = " HIDE_POINTER "ptr %N)\n", op_attr(function, FUNCTION_NAME));
  emit(e, llvm_func_results(type).size ? "  %%result = call" : "  call");
  emit_convention(e, llvm_number(function, LLVM_FUNC_CCONV));
  emit(e, is_hidden ? " %T %%callee(" : " %T %N(", type, op_attr(function, FUNCTION_NAME));
  FOR_EACH(input, inputs) {
    emit(e, input_index ? ", %T" : "%T", input);
    emit_parameter_attributes(e, op_attr(function, FUNCTION_ARG_ATTRS), input_index);
    emit(e, " %%a%zu", input_index);
  }
  emit(e, ") noinline\n"); // a copy of the function would double the time that compiling it takes
  FOR_EACH(result, llvm_func_results(type)) {
    emit_entry(e, inputs.size);
    emit(e, "  store %T %%result, ptr %%p%zu, align 1\n", result, inputs.size);
  }
  emit(e, "  ret void\n}\n");
}

typedef struct Structor {
  int64_t priority;
  size_t position;
  Attr *function;
} Structor;

static int compare_structors(const void *a, const void *b) {
  const Structor *left = a, *right = b;
  if (left->priority != right->priority) return left->priority < right->priority ? -1 : 1;
  return left->position < right->position ? -1 : 1;
}

// Constructors run from the lowest priority up, and destructors the other way.
static void export_structor_calls(Exporter *e, const OpDef *kind, const char *name) {
  typedef VEC(Structor) StructorVec;
  LOCAL_VEC(StructorVec, all);
  FOR_OPS(op, op_body(e->module, 0)) {
    if (!op_is(op, kind)) continue;
    FOR_EACH(priority, attr_items(op_attr(op, LLVM_STRUCTOR_PRIORITIES)))
      vec_push(&all, (Structor){attr_int_value(priority), all.size,
                                attr_items(op_attr(op, LLVM_STRUCTORS)).items[priority_index]});
  }
  if (!all.size) return;
  qsort(all.items, all.size, sizeof *all.items, compare_structors);
  emit(e, "\ndefine void @%s() {\n", name);
  for (size_t i = 0; i < all.size; i++)
    emit(e, "  call void %N()\n", all.items[kind == &llvm_global_ctors ? i : all.size - 1 - i].function);
  emit(e, "  ret void\n}\n");
}

void export_host_functions(Exporter *e) {
  FOR_OPS(op, op_body(e->module, 0)) {
    if (can_be_looked_up(op)) {
      e->op = op;
      export_wrapper(e, op);
    }
  }
  export_structor_calls(e, &llvm_global_ctors, CONSTRUCT_FUNCTION);
  export_structor_calls(e, &llvm_global_dtors, DESTRUCT_FUNCTION);
  emit(e, "\ndefine weak void @" ANCHOR_FUNCTION "() {\n  ret void\n}\n");
}
