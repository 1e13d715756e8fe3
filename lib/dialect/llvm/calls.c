// Calls of functions, intrinsics and assembly, their operand bundles, and landing pads.
#include "dialect/common/check.h"
#include "dialect/llvm/internal.h"
#include "dialect/llvm/records.h"

// Operand bundles

static size_t slot_named(const OpInfo *info, const char *name) { return (size_t)op_info_slot(info, str(name)); }

bool llvm_parse_bundles(Parser *p, ParsedOp *op, ValueVec *operands) {
  LOCAL_VEC(IntVec, sizes);
  LOCAL_VEC(AttrVec, tags);
  if (parser_at(p, "["))
    FOR_LIST(p, "[", "]") {
      size_t before = operands->size;
      vec_push(&tags, parse_string(p));
      if (!vec_last(&tags) || !parse_expect(p, "(") || !parse_typed_operands(p, operands) || !parse_expect(p, ")"))
        return false;
      vec_push(&sizes, (int64_t)(operands->size - before));
    }
  size_t slot = slot_named(op->info, "op_bundle_sizes");
  op->attrs.items[slot] = attr_i32_array(p->context, sizes.span);
  if (tags.size) op->attrs.items[slot + 1] = attr_array(p->context, tags.span);
  return parser_ok(p);
}

void llvm_bundles(Op *op, BundleVec *bundles) {
  size_t slot = slot_named(op->info, "op_bundle_sizes");
  Values rest = op_group(op, op->info->operands.size - 1);
  for (size_t i = 0; i < attr_array_size(op_attr(op, slot)); i++) {
    size_t size = (size_t)attr_i32s(op_attr(op, slot))[i];
    vec_push(bundles, (Bundle){attr_items(op_attr(op, slot + 1)).items[i], values_slice(rest, 0, size)});
    rest = values_skip(rest, size);
  }
}

void llvm_print_bundles(Printer *p, Op *op) {
  LOCAL_VEC(BundleVec, bundles);
  llvm_bundles(op, &bundles);
  FOR_EACH(bundle, bundles) {
    print(p, bundle_index ? ", %T(" : " [%T(", bundle.tag);
    print(p, bundle.operands.size ? "%R : %Y)" : ")", bundle.operands, bundle.operands);
  }
  if (bundles.size) print_text(p, "]");
}

bool llvm_verify_bundles(Op *op) {
  size_t slot = slot_named(op->info, "op_bundle_sizes"), count = attr_array_size(op_attr(op, slot));
  size_t tag_count = op_attr(op, slot + 1) ? attr_items(op_attr(op, slot + 1)).size : 0;
  if (tag_count != count) return op_error(op, "has %zu operand bundles, but %zu tags", count, tag_count);
  return llvm_verify_segments(op, op_attr(op, slot), op_group(op, op->info->operands.size - 1).size);
}

// Syntax. All three kinds of call have their attributes in the same slots, as far as they have them.

// `(type {attrs}, ...) -> results`: the types of the arguments and of the result.
static bool parse_call_signature(Parser *p, ParsedOp *op, OperandNames arguments) {
  LOCAL_VEC(ParsedArgumentVec, inputs);
  LOCAL_VEC(TypeVec, types);
  const char *position = parser_position(p);
  if (!parse_function_signature(p, op, &inputs, &op->types, NULL)) return false;
  if (op->types.size > 1 || (op->types.size && llvm_is_void(op->types.items[0])))
    return parse_error_at(p, position, "a call has one result that is not void, or none");
  FOR_EACH(input, inputs) vec_push(&types, input.type);
  return resolve_operands(p, arguments, types.span, &op->operands);
}

static void print_call_signature(Printer *p, Op *op, Values arguments) {
  LOCAL_VEC(TypeVec, inputs);
  LOCAL_VEC(TypeVec, results);
  values_append_types(&inputs, arguments);
  values_append_types(&results, op_results(op));
  print_function_signature(p, op, (FunctionSignature){.inputs = inputs.span, .results = results.span});
  if (!results.size) print_text(p, " -> ()");
}

// `to` destination `unwind` destination
static bool parse_destinations(Parser *p, ParsedOp *op, ValueVec *operands, size_t *normal_count) {
  if (!parse_expect(p, "to")) return false;
  vec_push(&op->successors, parse_successor_and_operands(p, operands));
  *normal_count = operands->size;
  if (!parser_ok(p) || !parse_expect(p, "unwind")) return false;
  vec_push(&op->successors, parse_successor_and_operands(p, operands));
  return parser_ok(p);
}

// (`vararg` `(` type `)`)?
static bool parse_variadic_type(Parser *p, ParsedOp *op) {
  if (!parse_accept(p, "vararg")) return true;
  Type *type = parse_expect(p, "(") ? parse_type(p) : NULL;
  if (type) op->attrs.items[LLVM_CALL_VARIADIC_TYPE] = attr_of_type(type);
  return type && parse_expect(p, ")");
}

// callee ::= convention? tail-kind? (symbol | string | value)
static bool parse_callee(Parser *p, ParsedOp *op, OperandName *pointer) {
  Attr **slots = op->attrs.items;
  if (op->info->def == &llvm_call_intrinsic) {
    slots[LLVM_CALLEE] = parse_string(p);
    return slots[LLVM_CALLEE];
  }
  slots[LLVM_CALL_CONVENTION] =
      attr_enum(p->context, &llvm_cconv_attr, llvm_accept_case(p, llvm_cconv_attr.enumeration));
  if (op->info->def == &llvm_call)
    slots[LLVM_CALL_TAIL_CALL_KIND] =
        attr_enum(p->context, &llvm_tail_kind_attr, llvm_accept_case(p, llvm_tail_kind_attr.enumeration));
  return parser_at_kind(p, TOKEN_VALUE) ? parse_operand(p, pointer) : parse_attr_into(p, &slots[LLVM_CALLEE]);
}

// call ::= callee `(` values `)` destinations? variadic-type? bundles? attr-dict `:` (type `,`)? signature
static bool parse_call(Parser *p, ParsedOp *op) {
  OperandName pointer = {0};
  LOCAL_VEC(OperandNameVec, arguments);
  LOCAL_VEC(ValueVec, later); // the operands of destinations, then of bundles
  bool is_invoke = op->info->def == &llvm_invoke;
  size_t normal_count = 0;
  if (!parse_callee(p, op, &pointer) || !parse_operands_in(p, "(", ")", &arguments) ||
      (is_invoke && !parse_destinations(p, op, &later, &normal_count)))
    return false;
  size_t passed_count = later.size;
  if ((op->info->def != &llvm_call_intrinsic && !parse_variadic_type(p, op)) || !llvm_parse_bundles(p, op, &later) ||
      !parse_attr_dict(p, op) || !parse_expect(p, ":"))
    return false;
  Type *type = pointer.size ? parse_type(p) : NULL;
  if (pointer.size && !(type && parse_expect(p, ",") && resolve_operand(p, pointer, type, &op->operands))) return false;
  if (!parse_call_signature(p, op, arguments.span)) return false;
  vec_push(&op->segments, (int64_t)op->operands.size);
  if (is_invoke) vec_append(&op->segments, INTS((int64_t)normal_count, (int64_t)(passed_count - normal_count)));
  vec_push(&op->segments, (int64_t)(later.size - passed_count));
  vec_append(&op->operands, later);
  return true;
}

Values llvm_call_arguments(Op *op) { return values_skip(op_group(op, LLVM_CALL_OPERANDS), !op_attr(op, LLVM_CALLEE)); }

static void print_call(Printer *p, Op *op) {
  Attr *callee = op_attr(op, LLVM_CALLEE);
  bool is_intrinsic = op_is(op, &llvm_call_intrinsic);
  print_text(p, " ");
  if (!is_intrinsic) llvm_print_case(p, llvm_cconv_attr.enumeration, llvm_number(op, LLVM_CALL_CONVENTION));
  if (op_is(op, &llvm_call))
    llvm_print_case(p, llvm_tail_kind_attr.enumeration, llvm_number(op, LLVM_CALL_TAIL_CALL_KIND));
  callee ? print_attr(p, callee) : print_value(p, op_operand(op, LLVM_CALL_OPERANDS));
  print(p, "(%R)", llvm_call_arguments(op));
  for (size_t i = 0; i < op_successor_count(op); i++) {
    print_text(p, i ? " unwind " : " to ");
    print_successor_and_operands(p, op_successor(op, i), branch_operands(op, i));
  }
  if (!is_intrinsic && op_attr(op, LLVM_CALL_VARIADIC_TYPE))
    print(p, " vararg(%T)", op_attr(op, LLVM_CALL_VARIADIC_TYPE));
  llvm_print_bundles(p, op);
  uint64_t elided = SLOT(LLVM_CALLEE) | SLOT(LLVM_CALL_BUNDLE_SIZES) | SLOT(LLVM_CALL_BUNDLE_TAGS) |
                    SLOT(LLVM_CALL_ARG_ATTRS) | SLOT(LLVM_CALL_RES_ATTRS) | slots_at_default(op);
  if (!is_intrinsic) elided |= SLOT(LLVM_CALL_VARIADIC_TYPE) | SLOT(LLVM_CALL_CONVENTION);
  print_attr_dict(p, op, elided | (op_is(op, &llvm_call) ? SLOT(LLVM_CALL_TAIL_CALL_KIND) : 0));
  print(p, callee ? " : " : " : %T, ", callee ? NULL : op_operand_type(op, LLVM_CALL_OPERANDS));
  print_call_signature(p, op, llvm_call_arguments(op));
}

// Verification

static bool verify_against(Op *op, Type *type, const char *source) {
  Values arguments = llvm_call_arguments(op);
  Types inputs = llvm_func_inputs(type);
  if (llvm_func_is_variadic(type)) arguments.size = (uint32_t)MIN(arguments.size, inputs.size);
  return check_types(op, arguments, "argument", inputs, source) &&
         check_types(op, op_results(op), "result", llvm_func_results(type), source);
}

static bool verify_attr_count(Op *op, size_t slot, size_t count) {
  Attr *list = op_attr(op, slot);
  return !list || attr_items(list).size >= count ||
         op_error(op, "needs %zu entries in '%S'", count, attr_str(op->info->attrs.items[slot].name));
}

static bool verify_common(Op *op) {
  return verify_attr_count(op, LLVM_CALL_ARG_ATTRS, llvm_call_arguments(op).size) &&
         verify_attr_count(op, LLVM_CALL_RES_ATTRS, op->result_count) && llvm_verify_bundles(op);
}

static bool verify_call(Op *op) {
  if (!op_attr(op, LLVM_CALLEE) &&
      !(op_group(op, LLVM_CALL_OPERANDS).size && llvm_is_ptr(op_operand_type(op, LLVM_CALL_OPERANDS))))
    return op_error(op, "needs a 'callee', or a pointer as its first operand");
  Type *type = op_attr(op, LLVM_CALL_VARIADIC_TYPE) ? attr_type_value(op_attr(op, LLVM_CALL_VARIADIC_TYPE)) : NULL;
  if (type && !llvm_func_is_variadic(type))
    return op_error(op, "has %T as its 'vararg' type, which is not variadic", type);
  return (!type || verify_against(op, type, "its 'vararg' type")) && verify_common(op);
}

// LLVM needs a location for a call that it may inline into a function with debug information.
static bool lacks_location(Op *op, Op *callee) {
  Op *caller = op_enclosing(op, &llvm_func);
  return op_loc(op).attr->kind == LOC_UNKNOWN && op_is(callee, &llvm_func) && op_region_count(callee) &&
         op_body(callee, 0) && caller && llvm_subprogram(caller) && llvm_subprogram(callee);
}

static bool verify_callee(Op *op, SymbolTables *tables) {
  Attr *name = op_attr(op, LLVM_CALLEE);
  if (!name) return true;
  Op *callee = symbol_resolve(tables, op, name);
  Type *type = llvm_symbol_type(callee);
  if (!type)
    return op_error(op, callee ? "calls %T, which is no LLVM function" : "calls %T, which is not declared", name);
  if (lacks_location(op, callee)) return op_error(op, "needs a location, since both functions have debug information");
  if (llvm_func_is_variadic(type) && !op_attr(op, LLVM_CALL_VARIADIC_TYPE))
    return op_error(op, "calls a variadic function, and must state 'vararg(%T)'", type);
  return verify_against(op, type, "the callee");
}

static ValueOrAttr callee_of(Op *op) {
  Attr *name = op_attr(op, LLVM_CALLEE);
  return (ValueOrAttr){name ? NULL : op_operand(op, LLVM_CALL_OPERANDS), name};
}

static const CallInterface call_interface = {.callee = callee_of, .arguments = llvm_call_arguments};

#define CALL_ATTRS                                                                                                     \
  "callee: FlatSymbolRef?, " BUNDLE_ATTRS ", " SIGNATURE_ATTRS                                                         \
  ", var_callee_type: Type<LlvmFunction>?, CConv: Convention = ccc"

const OpDef llvm_call = {
    .name = "llvm.call",
    .signature = "(callee_operands: Llvm..., op_bundle_operands: Llvm...) -> (result: Llvm?) {" CALL_ATTRS
                 ", " FASTMATH_ATTR ", TailCallKind: TailKind = none, memory_effects: MemoryEffects?, "
                 "convergent: Unit?, no_unwind: Unit?, will_return: Unit?, no_inline: Unit?, always_inline: Unit?, "
                 "inline_hint: Unit?, " ALIAS_ATTRS "}",
    .verify = verify_call,
    .verify_symbol_uses = verify_callee,
    .parse = parse_call,
    .print = print_call,
    .models = MODELS(SHARED_MODEL(CallInterface, &call_interface)),
};

static bool verify_invoke(Op *op) {
  if (!verify_call(op) || !llvm_verify_weights(op)) return false;
  return op_is(op_successor(op, LLVM_INVOKE_UNWIND_DEST)->first, &llvm_landingpad) ||
         op_error(op, "unwinds to a block that does not start with 'llvm.landingpad'");
}

const OpDef llvm_invoke = {
    .name = "llvm.invoke",
    .signature = "(callee_operands: Llvm..., normalDestOperands: Llvm..., unwindDestOperands: Llvm..., "
                 "op_bundle_operands: Llvm...) -> (result: Llvm?) {" CALL_ATTRS
                 ", branch_weights: I32Array?} ^(normalDest, unwindDest)",
    .traits = TERMINATOR,
    .verify = verify_invoke,
    .parse = parse_call,
    .print = print_call,
    .data = &(const BranchShape){.first_group = 1, .plain_count = 2},
    .models = MODELS(SHARED_MODEL(BranchInterface, &llvm_branch), SHARED_MODEL(CallInterface, &call_interface)),
};

static bool verify_call_intrinsic(Op *op) {
  if (!str_starts_with(attr_str(op_attr(op, LLVM_CALLEE)), str("llvm.")))
    return op_error(op, "calls %T, but the name of an intrinsic starts with \"llvm.\"", op_attr(op, LLVM_CALLEE));
  return verify_common(op);
}

const OpDef llvm_call_intrinsic = {
    .name = "llvm.call_intrinsic",
    .signature = "(args: Llvm..., op_bundle_operands: Llvm...) -> (results: Llvm?) {intrin: String, " BUNDLE_ATTRS
                 ", " SIGNATURE_ATTRS ", " FASTMATH_ATTR "}",
    .verify = verify_call_intrinsic,
    .parse = parse_call,
    .print = print_call,
};

static bool verify_inline_asm(Op *op) {
  return llvm_number(op, LLVM_INLINE_ASM_TAIL_CALL_KIND) != LLVM_MUST_TAIL || op_error(op, "cannot be 'musttail'");
}

static void asm_effects(Op *op, EffectVec *effects) {
  if (!op_attr(op, LLVM_INLINE_ASM_HAS_SIDE_EFFECTS)) return;
  vec_push(effects, (Effect){EFFECT_WRITE, NULL});
  vec_push(effects, (Effect){EFFECT_READ, NULL});
}

const OpDef llvm_inline_asm = {
    .name = "llvm.inline_asm",
    .signature = "(operands: Llvm...) -> (res: Llvm?) {asm_string: String, constraints: String, "
                 "has_side_effects: Unit?, is_align_stack: Unit?, tail_call_kind: TailKind = none, "
                 "asm_dialect: AsmDialect?, operand_attrs: Array?}",
    .format = "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? "
              "(`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? "
              "(`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints operands `:` "
              "functional-type(operands, results)",
    .verify = verify_inline_asm,
    .effects = asm_effects,
};

// landingpad ::= `cleanup`? (`(` (`catch` | `filter`) value `:` type `)`)* attr-dict `:` type
static bool parse_landingpad(Parser *p, ParsedOp *op) {
  if (parse_accept(p, "cleanup")) op->attrs.items[LLVM_LANDINGPAD_CLEANUP] = attr_unit(p->context);
  while (parse_accept(p, "(")) {
    if (!parse_accept(p, "filter") && !parse_expect(p, "catch")) return false;
    if (!parse_typed_operands(p, &op->operands) || !parse_expect(p, ")")) return false;
  }
  if (!parse_attr_dict(p, op)) return false;
  vec_push(&op->types, parse_colon_type(p));
  return parser_ok(p);
}

static void print_landingpad(Printer *p, Op *op) {
  if (op_attr(op, LLVM_LANDINGPAD_CLEANUP)) print_text(p, " cleanup");
  FOR_VALUES(clause, op_operands(op))
    print(p, " (%s %V : %T)", llvm_is_array(value_type(clause)) ? "filter" : "catch", clause, value_type(clause));
  print_attr_dict(p, op, ALL_SLOTS);
  print(p, " : %T", op_result_type(op, 0));
}

static bool is_catchable(Value *clause) {
  Op *cast = value_op_if(clause, &llvm_bitcast);
  if (cast) return cast->operand_count && value_op_if(op_operand(cast, 0), &llvm_addressof);
  return llvm_is_array(value_type(clause)) || value_op_if(clause, &llvm_zero) || value_op_if(clause, &llvm_addressof);
}

static bool verify_landingpad(Op *op) {
  Op *function = op_enclosing(op, &llvm_func);
  if (function && !op_attr(function, LLVM_FUNC_PERSONALITY))
    return op_error(op, "needs a function with a 'personality'");
  if (!op->operand_count && !op_attr(op, LLVM_LANDINGPAD_CLEANUP)) return op_error(op, "needs a clause, or 'cleanup'");
  FOR_VALUES(clause, op_operands(op)) {
    if (!is_catchable(clause))
      return op_error(op, "needs clause #%zu to be null or the address of a global", clause_index);
  }
  return true;
}

const OpDef llvm_landingpad = {
    .name = "llvm.landingpad",
    .signature = "(clauses: Llvm...) -> (res: Llvm) {cleanup: Unit?}",
    .verify = verify_landingpad,
    .parse = parse_landingpad,
    .print = print_landingpad,
};
