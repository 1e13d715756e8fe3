// The ops that allocate and free buffers, and globals.
#include "dialect/memref/internal.h"
#include "ir/control_flow.h"
#include "ir/symbol.h"
#include "ir/terms/affine.h"

static size_t layout_symbol_count(Type *type) {
  Attr *layout = type_layout(type);
  if (!attr_is(layout, ATTR_STRIDED))
    return attr_is(layout, ATTR_AFFINE_MAP) ? affine_symbol_count(attr_map_value(layout)) : 0;
  return (attr_strided_offset(layout) == DYNAMIC) + count_dynamic(attr_strided_strides(layout));
}

static bool verify_alloc(Op *op) {
  Type *type = op_result_type(op, 0);
  size_t symbols = op_group(op, ALLOC_SYMBOLS).size;
  return check_dynamic_sizes(op, type, op->operand_count - symbols) &&
         (symbols == layout_symbol_count(type) || op_error(op, "needs %zu symbols for the layout of %T, but has %zu",
                                                           layout_symbol_count(type), type, symbols));
}

static bool verify_alloca(Op *op) {
  if (!op_enclosing_with(op, ALLOCATION_SCOPE))
    return op_error(op, "must stand in a function or another op that ends its lifetime");
  return verify_alloc(op);
}

#define ALLOC_SYNTAX                                                                                                   \
  .signature = "(dynamicSizes: index..., symbolOperands: index...) -> (memref: RankedMemRef @allocate)"                \
               "{alignment: Alignment?}",                                                                              \
  .format = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)"

const OpDef memref_alloc = {
    .name = "memref.alloc",
    ALLOC_SYNTAX,
    .verify = verify_alloc,
    .result_name = "alloc",
    .patterns = memref_alloc_patterns,
    .models = memref_alloc_models,
};

const OpDef memref_alloca = {
    .name = "memref.alloca",
    ALLOC_SYNTAX,
    .verify = verify_alloca,
    .models = memref_alloca_models,
    .result_name = "alloca",
    .patterns = memref_alloc_patterns,
};

static bool verify_realloc(Op *op) {
  Type *from = op_operand_type(op, MEMREF_REALLOC_SOURCE), *to = op_result_type(op, 0);
  return memref_check_identity(op, from) && memref_check_identity(op, to) && memref_check_same_space(op, from, to) &&
         check_same_element(op, from, to) && check_dynamic_sizes(op, to, op->operand_count - 1);
}

const OpDef memref_realloc = {
    .name = "memref.realloc",
    .signature = "(source: FlatMemRef @free, dynamicResultSize: index?) -> (result: FlatMemRef @allocate)"
                 "{alignment: Alignment?}",
    .format = "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)",
    .verify = verify_realloc,
    .patterns = PATTERNS(memref_erase_unread),
};

const OpDef memref_dealloc = {
    .name = "memref.dealloc",
    .signature = "(memref: MemRef @free)",
    .format = "$memref attr-dict `:` type($memref)",
    .fold = fold_memref_casts,
};

// alloca-scope ::= (`->` types)? region attr-dict
static bool parse_scope(Parser *p, ParsedOp *op) {
  Region *region = parsed_add_region(op);
  if (!parse_optional_arrow_types(p, &op->types) || !parse_region(p, region, (ParsedArguments){0})) return false;
  region_ensure_terminator(region, &memref_alloca_scope_return, op->loc);
  return parse_attr_dict(p, op);
}

static void print_scope(Printer *p, Op *op) {
  print(p, op->result_count ? "  -> (%Y) " : "  ", op_results(op));
  print_region(p, op_region(op, 0), op->result_count ? REGION_TERMINATORS : 0);
  print_attr_dict(p, op, 0);
}

static void scope_successors(Op *op, Op *from, UNUSED Attr *const *constants, RegionVec *targets) {
  vec_push(targets, from ? NULL : op_region(op, 0));
}

const OpDef memref_alloca_scope = {
    .name = "memref.alloca_scope",
    .signature = "() -> (results: Any...) [bodyRegion: Block]",
    .traits = ALLOCATION_SCOPE | RECURSIVE_EFFECTS | NO_REGION_ARGUMENTS,
    .terminator = &memref_alloca_scope_return,
    .parse = parse_scope,
    .print = print_scope,
    .patterns = memref_scope_patterns,
    .models = MODELS(MODEL(RegionFlowInterface, .successors = scope_successors)),
};

const OpDef memref_alloca_scope_return = {
    .name = "memref.alloca_scope.return",
    .signature = "(results: Any...)",
    .format = "attr-dict ($results^ `:` type($results))?",
    .traits = PURE | TERMINATOR | RETURN_LIKE,
    .parents = OPS(&memref_alloca_scope),
};

static bool verify_global(Op *op) {
  Attr *value = op_attr(op, MEMREF_GLOBAL_INITIAL_VALUE);
  if (!value || value->kind == ATTR_UNIT) return true;
  if (!attr_has_elements(value)) return op_error(op, "must start as a unit attribute or as elements, not as %T", value);
  Type *type = attr_type_value(op_attr(op, MEMREF_GLOBAL_TYPE)), *given = elements_type(value);
  return (type_element(type) == type_element(given) && span_equal(type_shape(type), type_shape(given))) ||
         op_error(op, "has type %T, but an initial value of type %T", type, given);
}

const OpDef memref_global = {
    .name = "memref.global",
    .signature = "() {sym_name: SymbolName, sym_visibility: String?, type: Type<StaticMemRef>, initial_value: Any?,"
                 " constant: Unit?, alignment: Alignment?}",
    .format = "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Initializer>($type, $initial_value)"
              " attr-dict",
    .traits = SYMBOL,
    .verify = verify_global,
};

static bool verify_global_use(Op *op, SymbolTables *tables) {
  Op *global = symbol_resolve(tables, op, op_attr(op, MEMREF_GLOBAL_SYM_NAME));
  if (!op_is(global, &memref_global))
    return op_error(op, "refers to %T, which is no 'memref.global'", op_attr(op, MEMREF_GLOBAL_SYM_NAME));
  Attr *type = op_attr(global, MEMREF_GLOBAL_TYPE);
  return (attr_is(type, ATTR_TYPE) && attr_type_value(type) == op_result_type(op, 0)) ||
         op_error(op, "has type %T, but %T has type %T", op_result_type(op, 0), op_attr(op, MEMREF_GLOBAL_SYM_NAME),
                  type);
}

const OpDef memref_get_global = {
    .name = "memref.get_global",
    .signature = "() -> (result: StaticMemRef) {name: FlatSymbolRef}",
    .format = "$name `:` type($result) attr-dict",
    .traits = PURE,
    .verify_symbol_uses = verify_global_use,
    .models = memref_get_global_models,
};
