// What stands in a module beside functions: globals, aliases, comdats, and notes for the linker.
#include "dialect/llvm/internal.h"
#include "dialect/llvm/records.h"
#include "interfaces/effects.h"

static bool is_module(const Op *op) { return op_has(op, SYMBOL_TABLE) && op_has(op, ISOLATED); }

Op *llvm_resolve(SymbolTables *tables, Op *op, Attr *reference) {
  while (op && !is_module(op)) op = op_parent(op);
  return op ? symbol_resolve(tables, op, reference) : NULL;
}

static bool verify_at_module_level(Op *op) {
  return !op_parent(op) || is_module(op_parent(op)) || op_error(op, "must stand directly in a module");
}

bool llvm_parse_comdat(Parser *p, Attr **reference) {
  return !parse_accept(p, "comdat") || (parse_expect(p, "(") && parse_attr_into(p, reference) && parse_expect(p, ")"));
}

bool llvm_verify_comdat(Op *op, size_t slot, SymbolTables *tables) {
  return !op_attr(op, slot) || op_is(symbol_resolve(tables, op, op_attr(op, slot)), &llvm_comdat_selector) ||
         op_error(op, "refers to %T, which is no comdat selector", op_attr(op, slot));
}

// Globals, aliases and ifuncs

#define SYMBOL_ATTRS(type, unnamed_addr)                                                                               \
  "sym_name: SymbolName, " type                                                                                        \
  ": Type, linkage: Linkage, visibility_: Visibility = \"\", unnamed_addr: " unnamed_addr ", dso_local: Unit?, "
// The slots that the header of each gives.
#define HEADER_SLOTS (SLOT(LLVM_GLOBAL_DSO_LOCAL) - 1)

static Type *type_of(const Op *op) { return attr_type_value(op_attr(op, LLVM_GLOBAL_TYPE)); }

// header ::= linkage? visibility? `thread_local`? unnamed-addr? `constant`? symbol
static bool parse_header(Parser *p, ParsedOp *op) {
  Attr **slots = op->attrs.items, *unit = attr_unit(p->context);
  slots[LLVM_GLOBAL_LINKAGE] =
      attr_enum(p->context, &llvm_linkage_attr, llvm_accept_case(p, llvm_linkage_attr.enumeration));
  slots[LLVM_GLOBAL_VISIBILITY] = attr_i64(p->context, llvm_accept_case(p, &llvm_visibilities));
  if (op->info->def != &llvm_ifunc && parse_accept(p, "thread_local")) slots[LLVM_GLOBAL_THREAD_LOCAL] = unit;
  slots[LLVM_GLOBAL_UNNAMED_ADDR] = attr_i64(p->context, llvm_accept_case(p, &llvm_unnamed_addrs));
  if (op->info->def == &llvm_global && parse_accept(p, "constant")) slots[LLVM_GLOBAL_CONSTANT] = unit;
  slots[LLVM_GLOBAL_NAME] = parse_symbol_name(p);
  return slots[LLVM_GLOBAL_NAME];
}

static void print_header(Printer *p, Op *op) {
  print(p, " %s ", enum_name(llvm_linkage_attr.enumeration, attr_enum_value(op_attr(op, LLVM_GLOBAL_LINKAGE))));
  llvm_print_case(p, &llvm_visibilities, llvm_number(op, LLVM_GLOBAL_VISIBILITY));
  if (!op_is(op, &llvm_ifunc) && op_attr(op, LLVM_GLOBAL_THREAD_LOCAL)) print_text(p, "thread_local ");
  llvm_print_case(p, &llvm_unnamed_addrs, llvm_number(op, LLVM_GLOBAL_UNNAMED_ADDR));
  if (op_is(op, &llvm_global) && op_attr(op, LLVM_GLOBAL_CONSTANT)) print_text(p, "constant ");
  print_symbol_name(p, op_attr(op, LLVM_GLOBAL_NAME));
}

static bool parse_type_into(Parser *p, Attr **slot) {
  Type *type = parse_type(p);
  if (!type) return false;
  *slot = attr_of_type(type);
  return *slot;
}

// `:` type region?
static bool parse_initializer(Parser *p, ParsedOp *op) {
  Region *region = parsed_add_region(op);
  return parse_expect(p, ":") && parse_type_into(p, &op->attrs.items[LLVM_GLOBAL_TYPE]) &&
         (!parser_at(p, "{") || parse_region(p, region, (ParsedArguments){0}));
}

static void print_initializer(Printer *p, Op *op) {
  print(p, " : %T", type_of(op));
  print_function_body(p, op);
}

static Type *type_of_text(Attr *text) { return llvm_array_type(type_int(text->context, 8), text->data_size); }

// global ::= header `(` attribute? `)` comdat? attr-dict initializer; a string needs no initializer
static bool parse_global(Parser *p, ParsedOp *op) {
  Attr **slots = op->attrs.items;
  if (!parse_header(p, op) || !parse_expect(p, "(") ||
      !(parser_at(p, ")") || parse_attr_into(p, &slots[LLVM_GLOBAL_VALUE])) || !parse_expect(p, ")") ||
      !llvm_parse_comdat(p, &slots[LLVM_GLOBAL_COMDAT]) || !parse_attr_dict(p, op))
    return false;
  if (parser_at(p, ":")) return parse_initializer(p, op);
  if (!attr_is(slots[LLVM_GLOBAL_VALUE], ATTR_STRING))
    return parse_error_at(p, op->position, "a global needs a type, unless its value is a string");
  parsed_add_region(op);
  slots[LLVM_GLOBAL_TYPE] = attr_of_type(type_of_text(slots[LLVM_GLOBAL_VALUE]));
  return slots[LLVM_GLOBAL_TYPE];
}

static void print_global(Printer *p, Op *op) {
  Attr *value = op_attr(op, LLVM_GLOBAL_VALUE);
  print_header(p, op);
  print(p, value ? "(%T)" : "()", value);
  if (op_attr(op, LLVM_GLOBAL_COMDAT)) print(p, " comdat(%T)", op_attr(op, LLVM_GLOBAL_COMDAT));
  print_attr_dict(p, op, (SLOT(LLVM_GLOBAL_ALIGNMENT) - 1) & ~SLOT(LLVM_GLOBAL_DSO_LOCAL));
  if (!attr_is(value, ATTR_STRING)) print_initializer(p, op);
}

static bool verify_value_type(Op *op) {
  Type *type = type_of(op);
  return (llvm_is_compatible_outside(type) && (llvm_is_func(type) || llvm_is_member_type(type))) ||
         op_error(op, "cannot have the type %T", type);
}

static bool is_all_zero(Attr *root) {
  LOCAL_VEC(AttrVec, pending);
  vec_push(&pending, root);
  while (pending.size) {
    Attr *attr = vec_pop(&pending);
    Float number;
    if (attr->kind == ATTR_ARRAY)
      vec_append(&pending, attr_items(attr));
    else if (attr->kind == ATTR_SPARSE)
      vec_push(&pending, sparse_values(attr));
    else if (!match_zero(attr) && !(match_float(attr, &number) && float_is_zero(number)))
      return false;
  }
  return true;
}

static bool verify_global(Op *op) {
  Type *type = type_of(op);
  Attr *value = op_attr(op, LLVM_GLOBAL_VALUE);
  uint64_t linkage = llvm_number(op, LLVM_GLOBAL_LINKAGE), alignment = llvm_number(op, LLVM_GLOBAL_ALIGNMENT);
  if (!verify_value_type(op) || !verify_at_module_level(op)) return false;
  if (attr_is(value, ATTR_STRING) && type != type_of_text(value))
    return op_error(op, "holds a string, so its type must be %T", type_of_text(value));
  if (llvm_is_target(type) && (value || !llvm_target_is_static(type)))
    return op_error(op, "cannot have the type %T%s", type, llvm_target_is_static(type) ? " and a value" : "");
  if (linkage == LLVM_COMMON && value && !is_all_zero(value))
    return op_error(op, "is 'common', so its value must be zero");
  if (linkage == LLVM_APPENDING && !llvm_is_array(type)) return op_error(op, "is 'appending', so it must be an array");
  return !op_attr(op, LLVM_GLOBAL_ALIGNMENT) || __builtin_popcountll(alignment) == 1 ||
         op_error(op, "has the alignment %lu, which is no power of two", alignment);
}

static bool verify_initializer(Op *op) {
  Block *body = op_body(op, 0);
  if (!body) return true;
  Type *given = body->last->operand_count ? op_operand_type(body->last, 0) : llvm_void_type(op_context(op));
  if (op_is(op, &llvm_alias) ? !llvm_is_ptr(given) : given != type_of(op))
    return op_error(op, "has an initializer that gives %T, where %s is needed", given,
                    op_is(op, &llvm_alias) ? "a pointer" : "its own type");
  FOR_OPS(inner, body) {
    if (!op_is_effect_free(inner)) return op_error(inner, "may have effects, and cannot stand in an initializer");
  }
  return op_is(op, &llvm_alias) || !op_attr(op, LLVM_GLOBAL_VALUE) ||
         op_error(op, "has both a value and an initializer");
}

static bool verify_global_comdat(Op *op, SymbolTables *tables) {
  return llvm_verify_comdat(op, LLVM_GLOBAL_COMDAT, tables);
}

const OpDef llvm_global = {
    .name = "llvm.mlir.global",
    .signature = "() {" SYMBOL_ATTRS(
        "global_type",
        "UnnamedAddr?") "thread_local_: Unit?, constant: Unit?, value: Any?, comdat: SymbolRef?, alignment: I64?, "
                        "addr_space: AddressSpace = 0 : i32, externally_initialized: Unit?, section: String?, "
                        "dbg_exprs: Array<DebugGlobal>?, target_specific_attrs: Array?} [initializer: MaybeBlock]",
    .traits = SYMBOL | ISOLATED,
    .terminator = &llvm_return,
    .verify = verify_global,
    .verify_regions = verify_initializer,
    .verify_symbol_uses = verify_global_comdat,
    .parse = parse_global,
    .print = print_global,
};

// alias ::= header attr-dict initializer
static bool parse_alias(Parser *p, ParsedOp *op) {
  return parse_header(p, op) && parse_attr_dict(p, op) && parse_initializer(p, op);
}

static void print_alias(Printer *p, Op *op) {
  print_header(p, op);
  print_attr_dict(p, op, HEADER_SLOTS | SLOT(LLVM_GLOBAL_THREAD_LOCAL));
  print_initializer(p, op);
}

static bool verify_linkage_of_definition(Op *op) {
  uint32_t linkage = attr_enum_value(op_attr(op, LLVM_GLOBAL_LINKAGE));
  bool is_allowed = linkage != LLVM_APPENDING && linkage != LLVM_EXTERN_WEAK && linkage != LLVM_COMMON &&
                    (linkage != LLVM_AVAILABLE_EXTERNALLY || op_is(op, &llvm_alias));
  return is_allowed || op_error(op, "cannot have '%s' linkage", enum_name(llvm_linkage_attr.enumeration, linkage));
}

static bool verify_alias(Op *op) { return verify_value_type(op) && verify_linkage_of_definition(op); }

const OpDef llvm_alias = {
    .name = "llvm.mlir.alias",
    .signature = "() {" SYMBOL_ATTRS("alias_type", "UnnamedAddr?") "thread_local_: Unit?} [initializer: Block]",
    .traits = SYMBOL | ISOLATED,
    .terminator = &llvm_return,
    .verify = verify_alias,
    .verify_regions = verify_initializer,
    .parse = parse_alias,
    .print = print_alias,
};

// ifunc ::= header `:` type `,` type symbol attr-dict
static bool parse_ifunc(Parser *p, ParsedOp *op) {
  Attr **slots = op->attrs.items;
  if (!parse_header(p, op) || !parse_expect(p, ":") || !parse_type_into(p, &slots[LLVM_GLOBAL_TYPE]) ||
      !parse_expect(p, ",") || !parse_type_into(p, &slots[LLVM_IFUNC_RESOLVER_TYPE]))
    return false;
  slots[LLVM_IFUNC_RESOLVER] = parse_attr(p);
  return slots[LLVM_IFUNC_RESOLVER] && parse_attr_dict(p, op);
}

static void print_ifunc(Printer *p, Op *op) {
  print_header(p, op);
  print(p, " : %T, %T %T", type_of(op), op_attr(op, LLVM_IFUNC_RESOLVER_TYPE), op_attr(op, LLVM_IFUNC_RESOLVER));
  print_attr_dict(p, op,
                  HEADER_SLOTS | SLOT(LLVM_IFUNC_RESOLVER) | SLOT(LLVM_IFUNC_RESOLVER_TYPE) | slots_at_default(op));
}

// What an alias stands for, if that is the plain address of a symbol; else NULL.
static Op *aliasee(Op *alias, SymbolTables *tables) {
  Op *end = op_region_count(alias) && op_body(alias, 0) ? op_body(alias, 0)->last : NULL;
  Op *address = end && end->operand_count ? value_op_if(op_operand(end, 0), &llvm_addressof) : NULL;
  Attr *name = address ? op_attr(address, LLVM_SYMBOL) : NULL;
  return attr_is_flat_symbol_ref(name) ? llvm_resolve(tables, alias, name) : NULL;
}

static bool is_defined(Op *function) { return op_region_count(function) && op_body(function, 0); }

static bool verify_resolver(Op *op, SymbolTables *tables) {
  Op *resolver = llvm_resolve(tables, op, op_attr(op, LLVM_IFUNC_RESOLVER));
  LOCAL_MAP(seen);
  while (op_is(resolver, &llvm_alias) && map_add(&seen, resolver)) {
    resolver = aliasee(resolver, tables);
    if (!resolver) return true;
  }
  Type *type = op_is(resolver, &llvm_func) ? llvm_symbol_type(resolver) : NULL;
  if (!type) return op_error(op, "needs a function as its resolver");
  if (!is_defined(resolver) || llvm_number(resolver, LLVM_FUNC_LINKAGE) == LLVM_AVAILABLE_EXTERNALLY)
    return op_error(op, "needs a resolver that is defined in this module");
  if (!llvm_is_ptr(llvm_func_result(type))) return op_error(op, "needs a resolver that gives a pointer");
  Type *expected = llvm_ptr_type(op_context(op), (unsigned)llvm_number(op, LLVM_IFUNC_ADDRESS_SPACE));
  return attr_type_value(op_attr(op, LLVM_IFUNC_RESOLVER_TYPE)) == expected ||
         op_error(op, "needs %T as the type of its resolver", expected);
}

const OpDef llvm_ifunc = {
    .name = "llvm.mlir.ifunc",
    .signature = "() {" SYMBOL_ATTRS(
        "i_func_type",
        "UnnamedAddr = \"\"") "resolver: FlatSymbolRef, resolver_type: Type, address_space: AddressSpace = 0 : i32}",
    .traits = SYMBOL | ISOLATED,
    .verify = verify_linkage_of_definition,
    .verify_symbol_uses = verify_resolver,
    .parse = parse_ifunc,
    .print = print_ifunc,
};

// Constructors and destructors

static bool verify_structors(Op *op) {
  Attrs data = attr_items(op_attr(op, LLVM_STRUCTOR_DATA));
  if (attr_items(op_attr(op, LLVM_STRUCTORS)).size != data.size ||
      attr_items(op_attr(op, LLVM_STRUCTOR_PRIORITIES)).size != data.size)
    return op_error(op, "needs as many priorities and data as functions");
  FOR_EACH(item, data) {
    if (!attr_is_flat_symbol_ref(item) && item->def != &llvm_zero_attr)
      return op_error(op, "needs symbols or #llvm.zero as its data, not %T", item);
  }
  return true;
}

static bool verify_structor_functions(Op *op, SymbolTables *tables) {
  FOR_EACH(name, attr_items(op_attr(op, LLVM_STRUCTORS))) {
    Op *function = symbol_resolve(tables, op, name);
    if (!op_is(function, &llvm_func) || !is_defined(function))
      return op_error(op, "refers to %T, which is no LLVM function with a body", name);
  }
  return true;
}

#define STRUCTORS(list)                                                                                                \
  const OpDef llvm_global_##list = {                                                                                   \
      .name = "llvm.mlir.global_" #list,                                                                               \
      .signature = "() {" #list ": Array<FlatSymbolRef>, priorities: Array<I32>, data: Array}",                        \
      .format = "`" #list "` `=` $" #list " `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",          \
      .verify = verify_structors,                                                                                      \
      .verify_symbol_uses = verify_structor_functions}

STRUCTORS(ctors);
STRUCTORS(dtors);

// For the linker

static bool verify_selectors(Op *op) {
  FOR_OPS(inner, op_body(op, 0)) {
    if (!op_is(inner, &llvm_comdat_selector)) return op_error(inner, "cannot stand in a comdat, which holds selectors");
  }
  return true;
}

const OpDef llvm_comdat = {
    .name = "llvm.comdat",
    .signature = "() {sym_name: SymbolName} [body: Block]",
    .format = "$sym_name $body attr-dict",
    .traits = SYMBOL | SYMBOL_TABLE | NO_TERMINATOR | NO_REGION_ARGUMENTS,
    .verify_regions = verify_selectors,
};

const OpDef llvm_comdat_selector = {
    .name = "llvm.comdat_selector",
    .signature = "() {sym_name: SymbolName, comdat: ComdatKind}",
    .format = "$sym_name $comdat attr-dict",
    .traits = SYMBOL,
};

const OpDef llvm_linker_options = {
    .name = "llvm.linker_options",
    .signature = "() {options: Array<String>}",
    .format = "$options attr-dict",
    .verify = verify_at_module_level,
};

const OpDef llvm_module_flags = {
    .name = "llvm.module_flags",
    .signature = "() {flags: Array<ModuleFlag>}",
    .format = "$flags attr-dict",
    .verify = verify_at_module_level,
};
