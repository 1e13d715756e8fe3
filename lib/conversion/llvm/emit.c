// Short ways to build ops of the llvm dialect.
#include "conversion/llvm/run.h"
#include "dialect/arith/arith.h"
#include "dialect/func/func.h"

Emitter emitter_at(Rewriter *rewriter, Loc loc) {
  return (Emitter){rewriter, loc, rewriter->context, &llvm_run_of(rewriter)->options, llvm_run_of(rewriter)->index};
}

bool emitter_fail(const Emitter *e) {
  llvm_run_of(e->rewriter)->has_failed = true;
  return false;
}

Value *emit_index(const Emitter *e, int64_t value) {
  return llvm_build_constant(e->rewriter, e->loc, e->index, attr_index(e->context, value));
}

Value *emit_number(const Emitter *e, Type *type, int64_t value) {
  return llvm_build_constant(e->rewriter, e->loc, type, constant_of(type, value));
}

Value *emit_icmp(const Emitter *e, unsigned predicate, Value *lhs, Value *rhs) {
  return BUILD_VALUE(e->rewriter, &llvm_icmp, e->loc, .operands = VALUES(lhs, rhs),
                     .types = TYPES(type_with_element(value_type(lhs), type_bool(e->context))),
                     .attrs = ATTRS(attr_i64(e->context, predicate)));
}

Value *emit_extract(const Emitter *e, Value *aggregate, int64_t index) {
  return llvm_build_extractvalue(e->rewriter, e->loc, aggregate, INTS(index));
}

Value *emit_insert(const Emitter *e, Value *aggregate, Value *value, int64_t index) {
  return llvm_build_insertvalue(e->rewriter, e->loc, aggregate, value, INTS(index));
}

Value *emit_offset(const Emitter *e, Type *element, Value *base, Value *index) {
  return llvm_build_gep(e->rewriter, e->loc, element, base, INTS(LLVM_DYNAMIC_INDEX), VALUES(index), 0);
}

Value *emit_size_of(const Emitter *e, Type *type) {
  Value *null = llvm_build_zero(e->rewriter, e->loc, llvm_ptr_type(e->context, 0));
  return EMIT_AS(e, &llvm_ptrtoint, e->index, llvm_build_gep(e->rewriter, e->loc, type, null, INTS(1), (Values){0}, 0));
}

Value *emit_resize(const Emitter *e, Value *value, Type *type, bool is_signed) {
  unsigned from = type_width(type_element_or_self(value_type(value))), to = type_width(type_element_or_self(type));
  return from == to ? value : EMIT_AS(e, to < from ? &llvm_trunc : is_signed ? &llvm_sext : &llvm_zext, type, value);
}

Value *emit_spill(const Emitter *e, Value *value) {
  Value *one = llvm_build_constant(e->rewriter, e->loc, type_i64(e->context), attr_index(e->context, 1));
  Value *memory = llvm_build_alloca(e->rewriter, e->loc, llvm_ptr_type(e->context, 0), value_type(value), one, 0);
  llvm_build_store(e->rewriter, e->loc, value, memory, 0);
  return memory;
}

void emit_memcpy(const Emitter *e, Value *to, Value *from, Value *size) {
  BUILD(e->rewriter, &llvm_intr_memcpy, e->loc, .operands = VALUES(to, from, size),
        .named = NAMED_ATTRS(NAMED(e, "isVolatile", attr_bool(e->context, false))));
}

void emit_br(const Emitter *e, Block *to, Values operands) {
  BUILD(e->rewriter, &llvm_br, e->loc, .operands = operands, .successors = BLOCKS(to));
}

void emit_cond_br(const Emitter *e, Value *condition, Block *if_true, Values true_operands, Block *if_false,
                  Values false_operands) {
  LOCAL_VEC(ValueVec, operands);
  vec_push(&operands, condition);
  values_append(&operands, true_operands);
  values_append(&operands, false_operands);
  BUILD(e->rewriter, &llvm_cond_br, e->loc, .operands = values_of(operands), .successors = BLOCKS(if_true, if_false),
        .segments = INTS(1, true_operands.size, false_operands.size));
}

Block *emit_split(const Emitter *e, Op *op) {
  Block *head = op->block, *rest = block_split_quickly(&head, op);
  rewriter_moved(e->rewriter, op);
  e->rewriter->at = point_at_end(head);
  return rest;
}

Attr *lowered_fastmath(Context *context, Attr *flags) {
  static const uint8_t bits[][2] = {{FASTMATH_REASSOC, LLVM_REASSOC}, {FASTMATH_NNAN, LLVM_NNAN},
                                    {FASTMATH_NINF, LLVM_NINF},       {FASTMATH_NSZ, LLVM_NSZ},
                                    {FASTMATH_ARCP, LLVM_ARCP},       {FASTMATH_CONTRACT, LLVM_CONTRACT},
                                    {FASTMATH_AFN, LLVM_AFN}};
  uint32_t lowered = 0;
  for (size_t i = 0; flags && i < COUNT(bits); i++) lowered |= attr_enum_value(flags) & bits[i][0] ? bits[i][1] : 0;
  return attr_enum(context, &llvm_fastmath_attr, lowered);
}

// Symbols

static Op *table_around(const Emitter *e) { return symbol_nearest_table(block_parent_op(e->rewriter->at.block)); }

bool converts_symbols(const Emitter *e) {
  Op *table = table_around(e), *root = llvm_run_of(e->rewriter)->root;
  return table && (table == root || op_contains(root, table));
}

// The table still lists a symbol that was added by a pattern which has been undone.
Op *lookup_symbol(const Emitter *e, Attr *reference) {
  SymbolTables *tables = &llvm_run_of(e->rewriter)->tables;
  Op *symbol = table_around(e) ? symbol_resolve(tables, table_around(e), reference) : NULL;
  if (!symbol || symbol->block || !map_has(&llvm_run_of(e->rewriter)->added_symbols, symbol)) return symbol;
  symbol_table_remove(symbol_tables_get(tables, table_around(e)), symbol);
  return NULL;
}

// Adds a detached symbol at the start of the table, under a name that is free. The conversion does not hear of it.
static void add_symbol(const Emitter *e, Op *symbol) {
  Op *table = table_around(e);
  SymbolTable *symbols = symbol_tables_get(&llvm_run_of(e->rewriter)->tables, table);
  block_insert(op_body(table, 0), op_body(table, 0)->first, symbol);
  symbol_table_insert(symbols, symbol);
  map_add(&llvm_run_of(e->rewriter)->added_symbols, symbol);
}

// Gives what stands for the result of a call that cannot be made.
static Value *refuse_call(const Emitter *e, const char *name, Type *result, const char *why) {
  if (!llvm_run_of(e->rewriter)->has_failed) error_at(e->loc, "this op is lowered to a call of @%s, but %s", name, why);
  emitter_fail(e);
  return result ? llvm_build_poison(e->rewriter, e->loc, result) : NULL;
}

// The type that a function has or will have, but for the calling convention; NULL if the op is none.
static Type *lowered_signature(const Emitter *e, Op *function) {
  if (op_is(function, &llvm_func)) return function_type(function);
  if (!op_is(function, &func_func) || type_results(function_type(function)).size > 1) return NULL;
  LOCAL_VEC(TypeVec, inputs);
  FOR_EACH(input, type_inputs(function_type(function))) {
    vec_push(&inputs, lowered_type(e, input));
    if (!vec_last(&inputs)) return NULL;
  }
  Types results = type_results(function_type(function));
  Type *result = results.size ? lowered_type(e, results.items[0]) : llvm_void_type(e->context);
  return result ? llvm_func_type(result, inputs.span, false) : NULL;
}

static Value *emit_cast(const Emitter *e, Value *value, Type *type) {
  return value_type(value) == type ? value : EMIT_AS(e, &builtin_unrealized_conversion_cast, type, value);
}

// Calls a function of the program's own that is not lowered yet.
static Value *emit_func_call(const Emitter *e, Op *function, Type *result, Values arguments) {
  LOCAL_VEC(ValueVec, operands);
  FOR_EACH(input, type_inputs(function_type(function)))
    vec_push(&operands, emit_cast(e, values_at(arguments, input_index), input));
  Op *call = BUILD(e->rewriter, &func_call, e->loc, .operands = values_of(operands),
                   .types = type_results(function_type(function)),
                   .attrs = ATTRS(attr_flat_symbol_ref(symbol_name(function))));
  return result ? emit_cast(e, op_result(call, 0), result) : NULL;
}

Value *emit_library_call(const Emitter *e, const char *name, Type *result, Values arguments) {
  if (!table_around(e)) return refuse_call(e, name, result, "no known op around it holds symbols");
  LOCAL_VEC(TypeVec, inputs);
  values_append_types(&inputs, arguments);
  Type *type = llvm_func_type(result ? result : llvm_void_type(e->context), inputs.span, false);
  Attr *callee = attr_flat_symbol_ref(attr_string(e->context, str(name)));
  Op *function = lookup_symbol(e, callee);
  if (!function)
    add_symbol(e, llvm_build_func(&(Rewriter){.context = e->context}, op_loc(table_around(e)), attr_symbol_root(callee),
                                  type, LLVM_EXTERNAL));
  else if (lowered_signature(e, function) != type)
    return refuse_call(e, name, result, "that name is taken by a symbol of another type");
  if (op_is(function, &func_func) && !(llvm_run_of(e->rewriter)->target.lowers_functions && converts_symbols(e)))
    return emit_func_call(e, function, result, arguments);
  Op *call = llvm_build_call_to(e->rewriter, e->loc, callee, (Types){&result, result != NULL}, arguments);
  return result ? op_result(call, 0) : NULL;
}

void emit_print_string(const Emitter *e, const char *stem, Str text, const char *function) {
  if (!table_around(e)) {
    emit_library_call(e, function, NULL, (Values){0}); // reports that
    return;
  }
  LOCAL_BUFFER(bytes);
  buffer_str(&bytes, text);
  buffer_char(&bytes, '\0');
  Type *byte = type_int(e->context, 8), *type = llvm_array_type(byte, bytes.size);
  Attr *value = dense_from_raw(type_tensor(INTS((int64_t)bytes.size), byte, NULL), bytes.data, bytes.size);
  Op *global = llvm_build_global(&(Rewriter){.context = e->context}, e->loc, attr_string(e->context, str(stem)), type,
                                 LLVM_PRIVATE, true, value);
  add_symbol(e, global);
  Value *address = llvm_build_addressof(e->rewriter, e->loc, global);
  emit_library_call(e, function, NULL,
                    VALUES(llvm_build_gep(e->rewriter, e->loc, type, address, INTS(0), (Values){0}, 0)));
}
