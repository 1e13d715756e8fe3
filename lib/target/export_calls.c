// Calls of functions, of assembly and of intrinsics.
#include "ir/definitions/inherent.h"
#include "target/exporter.h"

static Type *result_type(Op *op) { return op->result_count ? op_result_type(op, 0) : llvm_void_type(op_context(op)); }

static void emit_tail_kind(Exporter *e, uint64_t kind) {
  if (kind) emit(e, "%s ", enum_name(llvm_tail_kind_attr.enumeration, (uint32_t)kind));
}

static void emit_arguments(Exporter *e, Values arguments, Attr *attrs, bool are_prepared) {
  emit(e, "(");
  FOR_VALUES(argument, arguments) {
    Type *type = are_prepared ? type_as_passed(e, value_type(argument)) : value_type(argument);
    emit(e, argument_index ? ", %T" : "%T", type);
    emit_parameter_attributes(e, attrs, argument_index);
    type == value_type(argument) ? emit(e, " %V", argument)
                                 : emit(e, " %%passed%zu.%zu", e->hidden_callee_count, argument_index);
  }
  emit(e, ")");
}

static void emit_bundles(Exporter *e, Op *op) {
  LOCAL_VEC(BundleVec, bundles);
  llvm_bundles(op, &bundles);
  FOR_EACH(bundle, bundles) {
    emit(e, bundle_index ? ", %Q" : " [ %Q", bundle.tag);
    emit_arguments(e, bundle.operands, NULL, false);
  }
  if (bundles.size) emit(e, " ]");
}

// Calls

// The intrinsics that take any arguments after so many fixed ones. A name may go on with its overloads.
static const struct {
  char name[31];
  uint8_t fixed_count;
} variadic_intrinsics[] = {
    {"amdgcn.call.whole.wave", 1},
    {"amdgcn.cs.chain", 5},
    {"bpf.getelementptr.and.load", 6},
    {"bpf.getelementptr.and.store", 7},
    {"coro.end.async", 2},
    {"coro.end.results", 0},
    {"coro.suspend.async", 3},
    {"coro.suspend.retcon", 0},
    {"experimental.deoptimize", 0},
    {"experimental.gc.statepoint", 5},
    {"experimental.guard", 1},
    {"experimental.patchpoint", 4},
    {"experimental.stackmap", 2},
    {"fake.use", 0},
    {"icall.branch.funnel", 0},
    {"localescape", 0},
    {"objc.clang.arc.noop.use", 0},
    {"objc.clang.arc.use", 0},
    {"ppc.maxfe", 3},
    {"ppc.maxfl", 3},
    {"ppc.maxfs", 3},
    {"ppc.minfe", 3},
    {"ppc.minfl", 3},
    {"ppc.minfs", 3},
    {"spv.cmpxchg", 1},
    {"spv.const.composite", 0},
    {"spv.extractv", 1},
    {"spv.gep", 2},
    {"spv.inline.asm", 2},
    {"spv.insertv", 2},
    {"spv.loop.merge", 0},
    {"spv.switch", 1},
    {"wasm.ref.test.func", 1},
};

// The function type of the callee if that is variadic, else NULL.
static Type *variadic_type(Op *op) {
  if (!op_is(op, &llvm_call_intrinsic))
    return op_attr(op, LLVM_CALL_VARIADIC_TYPE) ? attr_type_value(op_attr(op, LLVM_CALL_VARIADIC_TYPE)) : NULL;
  LOCAL_BUFFER(name);
  buffer_format(&name, "%S.", attr_str(op_attr(op, LLVM_CALLEE)));
  for (size_t i = 0; i < COUNT(variadic_intrinsics); i++) {
    LOCAL_BUFFER(stem);
    buffer_format(&stem, "llvm.%s.", variadic_intrinsics[i].name);
    if (!str_starts_with(buffer_view(&name), buffer_view(&stem))) continue;
    LOCAL_VEC(TypeVec, fixed);
    FOR_VALUES(argument, llvm_call_arguments(op))
      if (argument_index < variadic_intrinsics[i].fixed_count) vec_push(&fixed, value_type(argument));
    return llvm_func_type(result_type(op), fixed.span, true);
  }
  return NULL;
}

static bool is_recast(Exporter *e, Value *argument) {
  return type_as_passed(e, value_type(argument)) != value_type(argument);
}

static bool has_hidden_callee(Exporter *e, Op *op) {
  if (!op_is(op, &llvm_call) && !op_is(op, &llvm_invoke)) return false;
  FOR_VALUES(argument, llvm_call_arguments(op))
    if (is_recast(e, argument)) return true;
  return false;
}

static void emit_callee(Exporter *e, Op *op) {
  op_attr(op, LLVM_CALLEE) ? emit(e, "%N", op_attr(op, LLVM_CALLEE))
                           : emit(e, "%V", op_operand(op, LLVM_CALL_OPERANDS));
}

void prepare_call(Exporter *e, Op *op) {
  if (!has_hidden_callee(e, op)) return;
  emit(e, "  %%callee%zu = " HIDE_POINTER "ptr ", ++e->hidden_callee_count);
  emit_callee(e, op);
  emit(e, ")\n");
  FOR_VALUES(argument, llvm_call_arguments(op)) {
    if (!is_recast(e, argument)) continue;
    Type *passed = type_as_passed(e, value_type(argument));
    emit(e, "  %%passed%zu.%zu = call %T %N(%W)\n", e->hidden_callee_count, argument_index, passed,
         substitute_reinterpretation(e, value_type(argument), passed), argument);
  }
}

void export_call(Exporter *e, Op *op) {
  bool is_hidden = has_hidden_callee(e, op);
  Type *variadic = variadic_type(op);
  if (op_is(op, &llvm_call)) emit_tail_kind(e, llvm_number(op, LLVM_CALL_TAIL_CALL_KIND));
  emit(e, op_is(op, &llvm_invoke) ? "invoke" : "call");
  emit_fastmath(e, op);
  if (!op_is(op, &llvm_call_intrinsic)) emit_convention(e, llvm_number(op, LLVM_CALL_CONVENTION));
  emit_parameter_attributes(e, op_attr(op, LLVM_CALL_RES_ATTRS), 0);
  if (!op_attr(op, LLVM_CALLEE) && llvm_address_space(op_operand_type(op, LLVM_CALL_OPERANDS)))
    emit(e, " addrspace(%u)", llvm_address_space(op_operand_type(op, LLVM_CALL_OPERANDS)));
  emit(e, " %T ", !variadic ? result_type(op) : is_hidden ? type_as_passed(e, variadic) : variadic);
  is_hidden ? emit(e, "%%callee%zu", e->hidden_callee_count) : emit_callee(e, op);
  emit_arguments(e, llvm_call_arguments(op), op_attr(op, LLVM_CALL_ARG_ATTRS), is_hidden);
  emit_function_attributes(e, op);
  emit_bundles(e, op);
  for (size_t i = 0; i < op_successor_count(op); i++) {
    emit(e, i ? " unwind " : " to ");
    emit_destination(e, op, i);
  }
}

// An operand that is an address in memory states the type that lies there.
static Attr *element_type_of(Op *op, size_t operand) {
  Attrs all =
      op_attr(op, LLVM_INLINE_ASM_OPERAND_ATTRS) ? attr_items(op_attr(op, LLVM_INLINE_ASM_OPERAND_ATTRS)) : (Attrs){0};
  Attr *attrs = operand < all.size ? all.items[operand] : NULL;
  Attr *type = attr_is(attrs, ATTR_DICTIONARY) ? attr_lookup(attrs, str("elementtype")) : NULL;
  return attr_is(type, ATTR_TYPE) ? type : NULL;
}

void export_inline_asm(Exporter *e, Op *op) {
  emit_tail_kind(e, llvm_number(op, LLVM_INLINE_ASM_TAIL_CALL_KIND));
  emit(e, "call %T asm %s%s%s%Q, %Q(", result_type(op),
       op_attr(op, LLVM_INLINE_ASM_HAS_SIDE_EFFECTS) ? "sideeffect " : "",
       op_attr(op, LLVM_INLINE_ASM_IS_ALIGN_STACK) ? "alignstack " : "",
       llvm_number(op, LLVM_INLINE_ASM_ASM_DIALECT) ? "inteldialect " : "", op_attr(op, LLVM_INLINE_ASM_ASM_STRING),
       op_attr(op, LLVM_INLINE_ASM_CONSTRAINTS));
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
  FOR_VALUES(operand, op_is(op, &llvm_intr_assume) ? op_group(op, LLVM_INTR_ASSUME_COND) : op_operands(op))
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
  buffer_text(name, is_experimental_intrinsic(e, op) ? "llvm.experimental." : "llvm.");
  buffer_format(name, is_va ? "va_%S" : "%S", str_skip(stem, is_va ? strlen("va") : 0));
  for (const char *code = llvm_intrinsic_overloads(op); *code; code++) {
    Type *type = overload_type(op, *code, arguments);
    buffer_char(name, '.');
    type ? write_mangled(e, name, type) : export_fail(e, "it gives a pair, not %T", result_type(op));
  }
}

bool needs_declaration(Exporter *e, Attr *name) {
  return map_add(&e->declared, name) && !symbol_table_lookup(symbol_tables_get(&e->symbols, e->module), name);
}

// Returns its name.
static Attr *declare_intrinsic(Exporter *e, Op *op, const ArgumentVec *arguments) {
  LOCAL_BUFFER(text);
  write_intrinsic_name(e, &text, op, arguments);
  Attr *name = attr_string(e->context, buffer_view(&text));
  if (!needs_declaration(e, name)) return name;
  write_to(e, &e->declarations, "declare %T %N(", result_type(op), name);
  FOR_EACH(argument, *arguments) write_to(e, &e->declarations, argument_index ? ", %T" : "%T", argument.type);
  buffer_text(&e->declarations, ")\n");
  return name;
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
  collect_arguments(e, op, &arguments);
  Attr *name = substitute_intrinsic(e, op);
  if (!name) name = declare_intrinsic(e, op, &arguments);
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
