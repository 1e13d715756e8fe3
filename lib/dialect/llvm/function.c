// Functions, and the attributes of their arguments and results.
#include "dialect/llvm/internal.h"
#include "dialect/llvm/records.h"
#include "ir/walk.h"

Type *llvm_symbol_type(Op *symbol) {
  if (!op_is(symbol, &llvm_func) && !op_is(symbol, &llvm_ifunc) && !op_is(symbol, &llvm_alias)) return NULL;
  Attr *type = op_attr(symbol, FUNCTION_TYPE);
  return attr_is(type, ATTR_TYPE) && llvm_is_func(attr_type_value(type)) ? attr_type_value(type) : NULL;
}

_Static_assert((int)FUNCTION_TYPE == (int)LLVM_GLOBAL_TYPE, "llvm_symbol_type reads both from one slot");

static FunctionSignature signature_of(Op *op) {
  Type *type = function_type(op);
  return (FunctionSignature){llvm_func_inputs(type), llvm_func_results(type), llvm_func_is_variadic(type)};
}

// Syntax

static bool parse_signature(Parser *p, ParsedOp *op, ParsedArgumentVec *arguments) {
  const char *position = parser_position(p);
  LOCAL_VEC(TypeVec, inputs);
  LOCAL_VEC(TypeVec, results);
  bool is_variadic = false;
  if (!parse_function_signature(p, op, arguments, &results, &is_variadic)) return false;
  if (results.size > 1) return parse_error_at(p, position, "an LLVM function has at most one result");
  Type *result = results.size ? results.items[0] : llvm_void_type(p->context);
  if (!llvm_is_compatible(result) || !llvm_is_result_type(result))
    return parse_error_at(p, position, "an LLVM function cannot give %T", result);
  FOR_EACH(argument, *arguments) {
    if (!llvm_is_compatible(argument.type) || !llvm_is_input_type(argument.type))
      return parse_error_at(p, position, "an LLVM function cannot take %T", argument.type);
    vec_push(&inputs, argument.type);
  }
  op->attrs.items[FUNCTION_TYPE] = attr_of_type(llvm_func_type(result, inputs.span, is_variadic));
  return true;
}

// (`vscale_range` `(` integer `,` integer `)`)?
static bool parse_vscale_range(Parser *p, Attr **range) {
  int64_t least, most;
  if (!parse_accept(p, "vscale_range")) return true;
  if (!parse_expect(p, "(") || !parse_int64(p, &least) || !parse_expect(p, ",") || !parse_int64(p, &most)) return false;
  Type *type = type_i32(p->context);
  *range = record_get(p->context, VSCALE_RANGE, ATTRS(attr_int(type, least), attr_int(type, most)));
  return parse_expect(p, ")");
}

// func ::= linkage? visibility? unnamed-addr? convention? symbol signature vscale-range? comdat?
//          (`attributes` dictionary)? region?
static bool parse_func(Parser *p, ParsedOp *op) {
  Attr **slots = op->attrs.items;
  slots[LLVM_FUNC_LINKAGE] =
      attr_enum(p->context, &llvm_linkage_attr, llvm_accept_case(p, llvm_linkage_attr.enumeration));
  slots[LLVM_FUNC_VISIBILITY] = attr_i64(p->context, llvm_accept_case(p, &llvm_visibilities));
  slots[LLVM_FUNC_UNNAMED_ADDR] = attr_i64(p->context, llvm_accept_case(p, &llvm_unnamed_addrs));
  slots[LLVM_FUNC_CCONV] = attr_enum(p->context, &llvm_cconv_attr, llvm_accept_case(p, llvm_cconv_attr.enumeration));
  LOCAL_VEC(ParsedArgumentVec, arguments);
  slots[FUNCTION_NAME] = parse_symbol_name(p);
  return slots[FUNCTION_NAME] && parse_signature(p, op, &arguments) &&
         parse_vscale_range(p, &slots[LLVM_FUNC_VSCALE_RANGE]) && llvm_parse_comdat(p, &slots[LLVM_FUNC_COMDAT]) &&
         parse_attr_dict_with_keyword(p, op) && parse_function_body(p, op, arguments.span);
}

static void print_func(Printer *p, Op *op) {
  print_text(p, " ");
  llvm_print_case(p, llvm_linkage_attr.enumeration, llvm_number(op, LLVM_FUNC_LINKAGE));
  llvm_print_case(p, &llvm_visibilities, llvm_number(op, LLVM_FUNC_VISIBILITY));
  llvm_print_case(p, &llvm_unnamed_addrs, llvm_number(op, LLVM_FUNC_UNNAMED_ADDR));
  llvm_print_case(p, llvm_cconv_attr.enumeration, llvm_number(op, LLVM_FUNC_CCONV));
  print_symbol_name(p, op_attr(op, FUNCTION_NAME));
  print_function_signature(p, op, signature_of(op));
  Attr *range = op_attr(op, LLVM_FUNC_VSCALE_RANGE);
  if (range)
    print(p, " vscale_range(%ld, %ld)", attr_int_value(record_field(range, "minRange")),
          attr_int_value(record_field(range, "maxRange")));
  if (op_attr(op, LLVM_FUNC_COMDAT)) print(p, " comdat(%T)", op_attr(op, LLVM_FUNC_COMDAT));
  print_attr_dict_with_keyword(p, op, (SLOT(LLVM_FUNC_DSO_LOCAL) - 1) & ~SLOT(FUNCTION_VISIBILITY));
  print_function_body(p, op);
}

// The attributes of arguments and results

enum { FOR_POINTERS = 1, FOR_INTEGERS = 2, NOT_FOR_RESULTS = 4 };

static const struct ParameterRule {
  char name[24];
  uint8_t kind; // of its value
  uint8_t limits;
} parameter_rules[] = {
    {"align", ATTR_INTEGER, FOR_POINTERS},
    {"alignstack", ATTR_INTEGER, NOT_FOR_RESULTS},
    {"allocalign", ATTR_UNIT, FOR_INTEGERS | NOT_FOR_RESULTS},
    {"allocptr", ATTR_UNIT, FOR_POINTERS | NOT_FOR_RESULTS},
    {"byref", ATTR_TYPE, FOR_POINTERS | NOT_FOR_RESULTS},
    {"byval", ATTR_TYPE, FOR_POINTERS | NOT_FOR_RESULTS},
    {"dereferenceable", ATTR_INTEGER, FOR_POINTERS},
    {"dereferenceable_or_null", ATTR_INTEGER, FOR_POINTERS},
    {"elementtype", ATTR_TYPE, FOR_POINTERS},
    {"inalloca", ATTR_TYPE, FOR_POINTERS | NOT_FOR_RESULTS},
    {"inreg", ATTR_UNIT, 0},
    {"nest", ATTR_UNIT, FOR_POINTERS | NOT_FOR_RESULTS},
    {"noalias", ATTR_UNIT, FOR_POINTERS},
    {"nocapture", ATTR_UNIT, FOR_POINTERS | NOT_FOR_RESULTS},
    {"nofree", ATTR_UNIT, FOR_POINTERS | NOT_FOR_RESULTS},
    {"nonnull", ATTR_UNIT, FOR_POINTERS},
    {"noundef", ATTR_UNIT, 0},
    {"preallocated", ATTR_TYPE, FOR_POINTERS | NOT_FOR_RESULTS},
    {"readnone", ATTR_UNIT, FOR_POINTERS | NOT_FOR_RESULTS},
    {"readonly", ATTR_UNIT, FOR_POINTERS | NOT_FOR_RESULTS},
    {"returned", ATTR_UNIT, NOT_FOR_RESULTS},
    {"signext", ATTR_UNIT, FOR_INTEGERS},
    {"sret", ATTR_TYPE, FOR_POINTERS | NOT_FOR_RESULTS},
    {"writeonly", ATTR_UNIT, FOR_POINTERS | NOT_FOR_RESULTS},
    {"zeroext", ATTR_UNIT, FOR_INTEGERS},
};

static const struct ParameterRule *parameter_rule(Str name) {
  for (size_t i = 0; i < COUNT(parameter_rules); i++)
    if (str_is(name, parameter_rules[i].name)) return &parameter_rules[i];
  return NULL;
}

TermKind llvm_parameter_attr_kind(Str name) {
  return parameter_rule(name) ? parameter_rule(name)->kind : TERM_KIND_COUNT;
}

static bool suits(const struct ParameterRule *rule, Type *type) {
  return rule->limits & FOR_POINTERS ? llvm_is_ptr(type) : !(rule->limits & FOR_INTEGERS) || type_is_integer(type);
}

static Attr *suited_attrs(Attr *dictionary, Type *type) {
  FOR_EACH(entry, attr_entries(dictionary)) {
    if (!str_starts_with(attr_str(entry.name), str("llvm."))) continue;
    const struct ParameterRule *rule = parameter_rule(str_skip(attr_str(entry.name), strlen("llvm.")));
    if (rule && !suits(rule, type)) dictionary = attr_with_entry(dictionary, entry.name, NULL);
  }
  return dictionary;
}

static void drop_unsuited(Op *function, size_t slot, Types types) {
  if (!op_attr(function, slot)) return;
  LOCAL_VEC(AttrVec, all);
  bool changed = false;
  FOR_EACH(type, types) {
    Attr *given = function_attrs_at(function, slot, type_index);
    vec_push(&all, suited_attrs(given, type));
    changed |= vec_last(&all) != given;
  }
  if (changed) op_set_attr(function, slot, function_attrs_array(op_context(function), all.span));
}

void llvm_drop_unsuited_attrs(Op *function) {
  drop_unsuited(function, FUNCTION_ARG_ATTRS, signature_of(function).inputs);
  drop_unsuited(function, FUNCTION_RES_ATTRS, signature_of(function).results);
}

static bool verify_parameter_attr(Op *function, NamedAttr attr, Type *type, bool is_result) {
  const struct ParameterRule *rule = parameter_rule(str_skip(attr_str(attr.name), strlen("llvm.")));
  if (!rule) return true;
  if (is_result && (rule->limits & NOT_FOR_RESULTS || llvm_is_void(type)))
    return op_error(function, "cannot have %T on a result", attr.name);
  const char *wanted = rule->kind == ATTR_UNIT ? "no value" : rule->kind == ATTR_TYPE ? "a type" : "an integer";
  if (attr.value->kind != rule->kind) return op_error(function, "needs %T to have %s", attr.name, wanted);
  return suits(rule, type) || !llvm_is_compatible(type) ||
         op_error(function, "cannot have %T on a value of type %T", attr.name, type);
}

const ArgumentAttrInterface llvm_parameter_attrs = {.verify = verify_parameter_attr};

// Verification

static bool verify_inlining_hints(Op *op) {
  bool never = op_attr(op, LLVM_FUNC_NO_INLINE);
  if (never && op_attr(op, LLVM_FUNC_ALWAYS_INLINE))
    return op_error(op, "cannot be both 'no_inline' and 'always_inline'");
  return never || !op_attr(op, LLVM_FUNC_OPTIMIZE_NONE) ||
         op_error(op, "is 'optimize_none', and must be 'no_inline' too");
}

static bool verify_func(Op *op) {
  uint64_t linkage = llvm_number(op, LLVM_FUNC_LINKAGE);
  if (linkage == LLVM_COMMON) return op_error(op, "cannot have 'common' linkage");
  if (!llvm_is_compatible(function_type(op)))
    return op_error(op, "has the type %T, which LLVM cannot express", function_type(op));
  if (!function_verify_signature(op, signature_of(op))) return false;
  if (op_body(op, 0)) return verify_inlining_hints(op);
  return linkage == LLVM_EXTERNAL || linkage == LLVM_EXTERN_WEAK ||
         op_error(op, "has no body, so its linkage must be 'external' or 'extern_weak'");
}

// All exceptions in a function have one type, and its block tags differ.
static bool verify_body(Op *op) {
  Type *exception = NULL;
  LOCAL_MAP(tags);
  FOR_NESTED(inner, op) {
    if (op_is(inner, &llvm_blocktag) && !map_add(&tags, llvm_block_tag(inner)))
      return op_error(inner, "has the tag %T, which its function already has", llvm_block_tag(inner));
    if (!op_is(inner, &llvm_landingpad) && !op_is(inner, &llvm_resume)) continue;
    Type *type = inner->result_count ? op_result_type(inner, 0) : op_operand_type(inner, 0);
    if (exception && type != exception) return op_error(op, "has exceptions of two types, %T and %T", exception, type);
    exception = type;
  }
  return true;
}

static bool verify_func_comdat(Op *op, SymbolTables *tables) {
  return llvm_verify_comdat(op, LLVM_FUNC_COMDAT, tables);
}

static Region *callable_body(Op *op) { return op_body(op, 0) ? op_region(op, 0) : NULL; }

static Type *callable_type(Op *op) {
  return type_function(op_context(op), signature_of(op).inputs, signature_of(op).results);
}

const OpDef llvm_func = {
    .name = "llvm.func",
    .signature = "() {" FUNCTION_ATTRS(
        "LlvmFunction") ", linkage: Linkage = external, visibility_: Visibility = \"\", "
                        "unnamed_addr: UnnamedAddr?, CConv: Convention = ccc, comdat: SymbolRef?, vscale_range: VscaleRange?, "
                        "dso_local: Unit?, personality: FlatSymbolRef?, no_inline: Unit?, always_inline: Unit?, optimize_none: Unit?, "
                        "inline_hint: Unit?, no_unwind: Unit?, will_return: Unit?, convergent: Unit?, passthrough: Array?, "
                        "memory_effects: MemoryEffects?, garbageCollector: String?, section: String?, alignment: I64?, "
                        "function_entry_count: I64?, frame_pointer: FramePointer?, uwtable_kind: UnwindTable?, "
                        "target_cpu: String?, tune_cpu: String?, target_features: TargetFeatures?, reciprocal_estimates: String?, "
                        "prefer_vector_width: String?, no_infs_fp_math: Bool?, no_nans_fp_math: Bool?, no_signed_zeros_fp_math: Bool?, "
                        "denormal_fp_math: String?, denormal_fp_math_f32: String?, fp_contract: String?, "
                        "instrument_function_entry: String?, instrument_function_exit: String?, "
                        "arm_streaming: Unit?, arm_locally_streaming: Unit?, arm_streaming_compatible: Unit?, arm_new_za: Unit?, "
                        "arm_in_za: Unit?, arm_out_za: Unit?, arm_inout_za: Unit?, arm_preserves_za: Unit?, "
                        "vec_type_hint: VecTypeHint?, work_group_size_hint: I32Array?, reqd_work_group_size: I32Array?, "
                        "intel_reqd_sub_group_size: I32?} [body: Any]",
    .traits = SYMBOL | ISOLATED | AFFINE_SCOPE | ALLOCATION_SCOPE,
    .verify = verify_func,
    .verify_regions = verify_body,
    .verify_symbol_uses = verify_func_comdat,
    .parse = parse_func,
    .print = print_func,
    .models =
        MODELS(MODEL(CallableInterface, .body = callable_body, .type = callable_type, .declares_in_public = true)),
};
