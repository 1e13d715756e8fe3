// Calls of functions, of assembly and of intrinsics.
#include "ir/inherent.h"
#include "target/exporter.h"

static Type *result_type(Op *op) { return op->result_count ? op_result_type(op, 0) : llvm_void_type(op_context(op)); }

static void emit_tail_kind(Exporter *e, uint64_t kind) {
  if (kind) emit(e, "%s ", enum_name(llvm_tail_kind_attr.enumeration, (uint32_t)kind));
}

static void emit_arguments(Exporter *e, Values arguments, Attr *attrs) {
  emit(e, "(");
  FOR_VALUES(argument, arguments) {
    emit(e, argument_index ? ", %T" : "%T", value_type(argument));
    emit_parameter_attributes(e, attrs, argument_index);
    emit(e, " %V", argument);
  }
  emit(e, ")");
}

static void emit_bundles(Exporter *e, Op *op) {
  LOCAL_VEC(BundleVec, bundles);
  llvm_bundles(op, &bundles);
  FOR_EACH(bundle, bundles) {
    emit(e, bundle_index ? ", %Q" : " [ %Q", bundle.tag);
    emit_arguments(e, bundle.operands, NULL);
  }
  if (bundles.size) emit(e, " ]");
}

void export_call(Exporter *e, Op *op) {
  bool is_intrinsic = op_is(op, &llvm_call_intrinsic);
  Attr *callee = op_attr(op, LLVM_CALLEE), *variadic = is_intrinsic ? NULL : op_attr(op, LLVM_CALL_VARIADIC_TYPE);
  if (op_is(op, &llvm_call)) emit_tail_kind(e, llvm_number(op, LLVM_CALL_TAIL_KIND));
  emit(e, op_is(op, &llvm_invoke) ? "invoke" : "call");
  emit_fastmath(e, op);
  if (!is_intrinsic) emit_convention(e, llvm_number(op, LLVM_CALL_CONVENTION));
  emit_parameter_attributes(e, op_attr(op, LLVM_CALL_RES_ATTRS), 0);
  if (!callee && llvm_address_space(op_operand_type(op, 0)))
    emit(e, " addrspace(%u)", llvm_address_space(op_operand_type(op, 0)));
  emit(e, " %T ", variadic ? attr_type_value(variadic) : result_type(op));
  callee ? emit(e, "%N", callee) : emit(e, "%V", op_operand(op, 0));
  emit_arguments(e, llvm_call_arguments(op), op_attr(op, LLVM_CALL_ARG_ATTRS));
  emit_function_attributes(e, op);
  emit_bundles(e, op);
  for (size_t i = 0; i < op_successor_count(op); i++) emit(e, i ? " unwind " : " to "), emit_destination(e, op, i);
}

// An operand that is an address in memory states the type that lies there.
static Attr *element_type_of(Op *op, size_t operand) {
  Attrs all = op_attr(op, LLVM_ASM_OPERAND_ATTRS) ? attr_items(op_attr(op, LLVM_ASM_OPERAND_ATTRS)) : (Attrs){0};
  Attr *attrs = operand < all.size ? all.items[operand] : NULL;
  Attr *type = attr_is(attrs, ATTR_DICTIONARY) ? attr_lookup(attrs, str("elementtype")) : NULL;
  return attr_is(type, ATTR_TYPE) ? type : NULL;
}

void export_inline_asm(Exporter *e, Op *op) {
  emit_tail_kind(e, llvm_number(op, LLVM_ASM_TAIL_KIND));
  emit(e, "call %T asm %s%s%s%Q, %Q(", result_type(op), op_attr(op, LLVM_ASM_HAS_EFFECTS) ? "sideeffect " : "",
       op_attr(op, LLVM_ASM_ALIGNS_STACK) ? "alignstack " : "",
       llvm_number(op, LLVM_ASM_DIALECT) ? "inteldialect " : "", op_attr(op, LLVM_ASM_TEXT),
       op_attr(op, LLVM_ASM_CONSTRAINTS));
  FOR_VALUES(operand, op_operands(op)) {
    Attr *element = element_type_of(op, operand_index);
    emit(e, operand_index ? ", %T " : "%T ", value_type(operand));
    if (element) emit(e, "elementtype(%T) ", attr_type_value(element));
    emit(e, "%V", operand);
  }
  emit(e, ")");
}

// Intrinsics

// An argument is a value, a constant, or metadata.
typedef struct CallArgument {
  Type *type;
  Value *value;
  Attr *constant;
  const char *metadata;
  uint64_t alignment;
} CallArgument;

typedef VEC(CallArgument) ArgumentVec;

static CallArgument constant_argument(Attr *number) { return (CallArgument){attr_type(number), .constant = number}; }

static CallArgument metadata_argument(Exporter *e, const char *text) {
  return (CallArgument){TERM(e->context, TYPE_DIALECT, .def = &llvm_metadata_def), .metadata = text};
}

static void add_attr_argument(Exporter *e, ArgumentVec *arguments, const AttrRule *rule, Attr *attr) {
  if (rule->enumeration) {
    const char *family = rule->enumeration == &llvm_rounding_modes ? "round" : "fpexcept";
    const char *text =
        arena_format(&e->arena, "!\"%s.%s\"", family, enum_name(rule->enumeration, attr_enum_value(attr)));
    vec_push(arguments, metadata_argument(e, text));
  } else if (is_record(attr, ALIAS_SCOPE)) {
    vec_push(arguments, metadata_argument(e, arena_format(&e->arena, "!%zu", list_node(e, ATTRS(attr)))));
  } else if (attr_is(attr, ATTR_INTEGER) || attr_is(attr, ATTR_FLOAT)) {
    vec_push(arguments, constant_argument(attr));
  }
}

// The alignment, which is last so far, goes to the address; and a load without other values gets poison.
static void arrange_masked(Exporter *e, Op *op, ArgumentVec *arguments) {
  size_t address = !op->result_count;
  CallArgument alignment = vec_pop(arguments);
  if (op->result_count && arguments->size == 2)
    vec_push(arguments, (CallArgument){result_type(op), .constant = attr_enum(e->context, &llvm_poison_attr, 0)});
  if (e->options.llvm_version >= 22)
    arguments->items[address].alignment = (uint64_t)attr_int_value(alignment.constant);
  else
    vec_insert(arguments, address + 1, alignment);
}

static void collect_arguments(Exporter *e, Op *op, ArgumentVec *arguments) {
  FOR_VALUES(operand, op_is(op, &llvm_intr_assume) ? op_group(op, 0) : op_operands(op))
    vec_push(arguments, (CallArgument){value_type(operand), .value = operand});
  FOR_EACH(attr, op_slots(op)) add_attr_argument(e, arguments, op->info->attrs.items[attr_index].rule, attr);
  if (op_is(op, &llvm_intr_invariant_start) || op_is(op, &llvm_intr_invariant_end))
    SWAP(arguments->items[arguments->size - 2], arguments->items[arguments->size - 1]);
  if (op_is(op, &llvm_intr_masked_load) || op_is(op, &llvm_intr_masked_store) || op_is(op, &llvm_intr_masked_gather) ||
      op_is(op, &llvm_intr_masked_scatter))
    arrange_masked(e, op, arguments);
  if (e->options.llvm_version < 22 && (op_is(op, &llvm_intr_lifetime_start) || op_is(op, &llvm_intr_lifetime_end)))
    vec_insert(arguments, 0, constant_argument(attr_i64(e->context, -1)));
}

static Type *overload_type(Op *op, char code, const ArgumentVec *arguments) {
  if (code == 'r') return result_type(op);
  if (code == 'a' || code == 'b') return llvm_member_type(result_type(op), code - 'a');
  bool is_address_last = op_is(op, &llvm_intr_lifetime_start) || op_is(op, &llvm_intr_lifetime_end);
  return is_address_last ? vec_last(arguments).type : arguments->items[code - '0'].type;
}

static void write_intrinsic_name(Exporter *e, Buffer *name, Op *op, const ArgumentVec *arguments) {
  Str stem = str_skip(op_name(op), strlen("llvm.intr."));
  bool is_va = op_is(op, &llvm_intr_vastart) || op_is(op, &llvm_intr_vaend) || op_is(op, &llvm_intr_vacopy);
  buffer_format(name, is_va ? "llvm.va_%S" : "llvm.%S", str_skip(stem, is_va ? strlen("va") : 0));
  for (const char *code = llvm_intrinsic_overloads(op); *code; code++) {
    Type *type = overload_type(op, *code, arguments);
    buffer_char(name, '.');
    type ? write_mangled(e, name, type) : export_fail(e, "it gives a pair, not %T", result_type(op));
  }
}

// Declares it once, unless the module does.
static void declare(Exporter *e, Attr *name, Type *result, const ArgumentVec *arguments) {
  if (!map_add(&e->declared, name) || symbol_table_lookup(symbol_tables_get(&e->symbols, e->module), name)) return;
  write_to(e, &e->declarations, "declare %T %N(", result, name);
  FOR_EACH(argument, *arguments) write_to(e, &e->declarations, argument_index ? ", %T" : "%T", argument.type);
  buffer_text(&e->declarations, ")\n");
}

static void emit_argument(Exporter *e, CallArgument argument) {
  emit(e, argument.alignment ? " align %lu " : " ", argument.alignment);
  if (argument.constant)
    write_attr_constant(e, &e->body, argument.constant, argument.type);
  else
    argument.value ? emit(e, "%V", argument.value) : emit(e, "%s", argument.metadata);
}

void export_intrinsic(Exporter *e, Op *op) {
  LOCAL_VEC(ArgumentVec, arguments);
  LOCAL_BUFFER(text);
  collect_arguments(e, op, &arguments);
  write_intrinsic_name(e, &text, op, &arguments);
  Attr *name = attr_string(e->context, buffer_view(&text));
  declare(e, name, result_type(op), &arguments);
  emit(e, "call");
  emit_fastmath(e, op);
  emit_parameter_attributes(e, op_inherent(op, str("res_attrs")), 0);
  emit(e, " %T %N(", result_type(op), name);
  FOR_EACH(argument, arguments) {
    emit(e, argument_index ? ", %T" : "%T", argument.type);
    emit_parameter_attributes(e, op_inherent(op, str("arg_attrs")), argument_index);
    emit_argument(e, argument);
  }
  emit(e, op_inherent(op, str("fpExceptionBehavior")) ? ") strictfp" : ")");
  if (op_is(op, &llvm_intr_assume)) emit_bundles(e, op);
}
