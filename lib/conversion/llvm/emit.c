// Short ways to build ops of the llvm dialect.
#include "conversion/llvm/run.h"
#include "dialect/arith/arith.h"
#include "dialect/func/func.h"

const LlvmOptions *lowering_options(const Rewriter *rewriter) { return &llvm_run_of(rewriter)->options; }
Type *lowered_index_type(const Rewriter *rewriter) { return llvm_run_of(rewriter)->index; }

bool lowering_fail(const Rewriter *rewriter) {
  llvm_run_of(rewriter)->has_failed = true;
  return false;
}

Value *emit_index(Rewriter *rewriter, int64_t value) {
  return llvm_build_constant(rewriter, lowered_index_type(rewriter), attr_index(rewriter->context, value));
}

Value *emit_icmp(Rewriter *rewriter, unsigned predicate, Value *lhs, Value *rhs) {
  return build_value(rewriter, &llvm_icmp, .operands = VALUES(lhs, rhs),
                     .types = TYPES(type_with_element(value_type(lhs), type_bool(rewriter->context))),
                     .attrs = ATTRS(attr_i64(rewriter->context, predicate)));
}

Value *emit_extract(Rewriter *rewriter, Value *aggregate, int64_t index) {
  return llvm_build_extractvalue(rewriter, aggregate, INTS(index));
}

Value *emit_insert(Rewriter *rewriter, Value *aggregate, Value *value, int64_t index) {
  return llvm_build_insertvalue(rewriter, aggregate, value, INTS(index));
}

Value *emit_offset(Rewriter *rewriter, Type *element, Value *base, Value *index) {
  return llvm_build_gep(rewriter, element, base, INTS(LLVM_DYNAMIC_INDEX), VALUES(index), 0);
}

Value *emit_size_of(Rewriter *rewriter, Type *type) {
  Value *null = llvm_build_zero(rewriter, llvm_ptr_type(rewriter->context, 0));
  return build_as(rewriter, &llvm_ptrtoint, lowered_index_type(rewriter),
                  llvm_build_gep(rewriter, type, null, INTS(1), (Values){0}, 0));
}

Value *emit_resize(Rewriter *rewriter, Value *value, Type *type, bool is_signed) {
  unsigned from = type_width(type_element_or_self(value_type(value))), to = type_width(type_element_or_self(type));
  return from == to ? value
                    : build_as(rewriter,
                               to < from   ? &llvm_trunc
                               : is_signed ? &llvm_sext
                                           : &llvm_zext,
                               type, value);
}

Value *emit_spill(Rewriter *rewriter, Value *value) {
  Value *one = llvm_build_constant(rewriter, type_i64(rewriter->context), attr_index(rewriter->context, 1));
  Value *memory = llvm_build_alloca(rewriter, llvm_ptr_type(rewriter->context, 0), value_type(value), one, 0);
  llvm_build_store(rewriter, value, memory, 0);
  return memory;
}

void emit_memcpy(Rewriter *rewriter, Value *to, Value *from, Value *size) {
  build(rewriter, &llvm_intr_memcpy, .operands = VALUES(to, from, size),
        .named = NAMED_ATTRS(NAMED(rewriter, "isVolatile", attr_bool(rewriter->context, false))));
}

void emit_br(Rewriter *rewriter, Block *to, Values operands) {
  build(rewriter, &llvm_br, .operands = operands, .successors = BLOCKS(to));
}

void emit_cond_br(Rewriter *rewriter, Value *condition, Block *if_true, Values true_operands, Block *if_false,
                  Values false_operands) {
  LOCAL_VEC(ValueVec, operands);
  vec_push(&operands, condition);
  values_append(&operands, true_operands);
  values_append(&operands, false_operands);
  build(rewriter, &llvm_cond_br, .operands = values_of(operands), .successors = BLOCKS(if_true, if_false),
        .segments = INTS(1, true_operands.size, false_operands.size));
}

Block *emit_split(Rewriter *rewriter, Op *op) {
  Block *head = op->block, *rest = block_split_quickly(&head, op);
  rewriter_moved(rewriter, op);
  rewriter->at = point_at_end(head);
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

static Op *table_around(Rewriter *rewriter) { return symbol_nearest_table(block_parent_op(rewriter->at.block)); }

bool converts_symbols(Rewriter *rewriter) {
  Op *table = table_around(rewriter), *root = llvm_run_of(rewriter)->root;
  return table && (table == root || op_contains(root, table));
}

// The table still lists a symbol that was added by a pattern which has been undone.
Op *lookup_symbol(Rewriter *rewriter, Attr *reference) {
  SymbolTables *tables = &llvm_run_of(rewriter)->tables;
  Op *symbol = table_around(rewriter) ? symbol_resolve(tables, table_around(rewriter), reference) : NULL;
  if (!symbol || symbol->block || !map_has(&llvm_run_of(rewriter)->added_symbols, symbol)) return symbol;
  symbol_table_remove(symbol_tables_get(tables, table_around(rewriter)), symbol);
  return NULL;
}

// Adds a detached symbol at the start of the table, under a name that is free. The conversion does not hear of it.
static void add_symbol(Rewriter *rewriter, Op *symbol) {
  Op *table = table_around(rewriter);
  SymbolTable *symbols = symbol_tables_get(&llvm_run_of(rewriter)->tables, table);
  block_insert(op_body(table, 0), op_body(table, 0)->first, symbol);
  symbol_table_insert(symbols, symbol);
  map_add(&llvm_run_of(rewriter)->added_symbols, symbol);
}

// Gives what stands for the result of a call that cannot be made.
static Value *refuse_call(Rewriter *rewriter, const char *name, Type *result, const char *why) {
  if (!llvm_run_of(rewriter)->has_failed)
    error_at(rewriter->loc, "this op is lowered to a call of @%s, but %s", name, why);
  lowering_fail(rewriter);
  return result ? llvm_build_poison(rewriter, result) : NULL;
}

// The type that a function has or will have, but for the calling convention; NULL if the op is none.
static Type *lowered_signature(Rewriter *rewriter, Op *function) {
  if (op_is(function, &llvm_func)) return function_type(function);
  if (!op_is(function, &func_func) || type_results(function_type(function)).size > 1) return NULL;
  LOCAL_VEC(TypeVec, inputs);
  FOR_EACH(input, type_inputs(function_type(function))) {
    vec_push(&inputs, converted_type(rewriter, input));
    if (!vec_last(&inputs)) return NULL;
  }
  Types results = type_results(function_type(function));
  Type *result = results.size ? converted_type(rewriter, results.items[0]) : llvm_void_type(rewriter->context);
  return result ? llvm_func_type(result, inputs.span, false) : NULL;
}

static Value *emit_cast(Rewriter *rewriter, Value *value, Type *type) {
  return value_type(value) == type ? value : build_as(rewriter, &builtin_unrealized_conversion_cast, type, value);
}

// Calls a function of the program's own that is not lowered yet.
static Value *emit_func_call(Rewriter *rewriter, Op *function, Type *result, Values arguments) {
  LOCAL_VEC(ValueVec, operands);
  FOR_EACH(input, type_inputs(function_type(function)))
    vec_push(&operands, emit_cast(rewriter, values_at(arguments, input_index), input));
  Op *call =
      build(rewriter, &func_call, .operands = values_of(operands), .types = type_results(function_type(function)),
            .attrs = ATTRS(attr_flat_symbol_ref(symbol_name(function))));
  return result ? emit_cast(rewriter, op_result(call, 0), result) : NULL;
}

Value *emit_library_call(Rewriter *rewriter, const char *name, Type *result, Values arguments) {
  if (!table_around(rewriter)) return refuse_call(rewriter, name, result, "no known op around it holds symbols");
  LOCAL_VEC(TypeVec, inputs);
  values_append_types(&inputs, arguments);
  Type *type = llvm_func_type(result ? result : llvm_void_type(rewriter->context), inputs.span, false);
  Attr *callee = attr_flat_symbol_ref(attr_string(rewriter->context, str(name)));
  Op *function = lookup_symbol(rewriter, callee);
  if (!function)
    add_symbol(rewriter, llvm_build_func(UNPLACED(op_loc(table_around(rewriter))), attr_symbol_root(callee), type,
                                         LLVM_EXTERNAL));
  else if (lowered_signature(rewriter, function) != type)
    return refuse_call(rewriter, name, result, "that name is taken by a symbol of another type");
  if (op_is(function, &func_func) && !(llvm_run_of(rewriter)->target.lowers_functions && converts_symbols(rewriter)))
    return emit_func_call(rewriter, function, result, arguments);
  Op *call = llvm_build_call_to(rewriter, callee, (Types){&result, result != NULL}, arguments);
  return result ? op_result(call, 0) : NULL;
}

void emit_print_string(Rewriter *rewriter, const char *stem, Str text, const char *function) {
  if (!table_around(rewriter)) {
    emit_library_call(rewriter, function, NULL, (Values){0}); // reports that
    return;
  }
  LOCAL_BUFFER(bytes);
  buffer_str(&bytes, text);
  buffer_char(&bytes, '\0');
  Type *byte = type_int(rewriter->context, 8), *type = llvm_array_type(byte, bytes.size);
  Attr *value = dense_from_raw(type_tensor(INTS((int64_t)bytes.size), byte, NULL), bytes.data, bytes.size);
  Op *global = llvm_build_global(UNPLACED(rewriter->loc), attr_string(rewriter->context, str(stem)), type, LLVM_PRIVATE,
                                 true, value);
  add_symbol(rewriter, global);
  Value *address = llvm_build_addressof(rewriter, global);
  emit_library_call(rewriter, function, NULL, VALUES(llvm_build_gep(rewriter, type, address, INTS(0), (Values){0}, 0)));
}
