// Constants, and the addresses of symbols and blocks.
#include "dialect/llvm/internal.h"
#include "dialect/llvm/records.h"
#include "interfaces/unique.h"
#include "ir/walk.h"
#include "rewrite/build.h"
#include "support/stack.h"

static bool mismatch(Op *op, Attr *value, Type *type) {
  return op_error(op, "cannot give %T the type %T", value, type);
}

// A float whose format LLVM lacks is held in an integer of its width.
static bool holds_floats(Type *type, Type *format) {
  if (type_is_integer(type)) return type_width(type) == type_width(format);
  return type == format || !llvm_is_float(type);
}

static bool is_sequence(Type *type) { return llvm_is_array(type) || type_is_vector(type); }

static bool verify_elements(Op *op, Attr *value, Type *type) {
  Type *element = type, *given = type_element(elements_type(value));
  uint64_t count = 1;
  for (; is_sequence(element); element = type_element(element)) {
    if (type_is_scalable(element)) return attr_is_splat(value) || op_error(op, "needs a splat for a scalable vector");
    count *= llvm_is_array(element) ? llvm_array_size(element) : (uint64_t)type_element_count(element);
  }
  if (element == type) return op_error(op, "needs a vector or array type for its elements, not %T", type);
  if (count != elements_count(value))
    return op_error(op, "has %zu elements, but its type has %lu", elements_count(value), count);
  bool agrees =
      type_is_float(given) ? holds_floats(element, given) : !type_is_integer(given) || type_is_integer(element);
  return agrees || op_error(op, "cannot give elements of type %T the type %T", given, element);
}

static bool verify_struct(Op *op, Attr *value, Type *type) {
  Types members = llvm_struct_members(type);
  if (value->kind != ATTR_ARRAY || attr_items(value).size != members.size)
    return op_error(op, "needs an array of %zu numbers for %T", members.size, type);
  FOR_EACH(item, attr_items(value)) {
    if ((item->kind != ATTR_INTEGER && item->kind != ATTR_FLOAT) || attr_type(item) != members.items[item_index])
      return mismatch(op, item, members.items[item_index]);
  }
  return true;
}

// Arrays, nested to any depth, of structs.
static bool verify_array(Op *op, Attr *value, Type *type, size_t depth) {
  if (depth && (value->def == &llvm_zero_attr || value->def == &llvm_undef_attr)) return true;
  if (!stack_allows(depth)) return op_error(op, "%s", stack_refusal(depth));
  if (value->kind != ATTR_ARRAY || !llvm_is_aggregate(type)) return mismatch(op, value, type);
  uint64_t size = llvm_is_array(type) ? llvm_array_size(type) : llvm_struct_members(type).size;
  if (attr_items(value).size != size)
    return op_error(op, "has %zu items for %T, which takes %lu", attr_items(value).size, type, size);
  if (llvm_is_struct(type)) return true;
  if (!llvm_is_aggregate(type_element(type))) return op_error(op, "needs dense elements for %T, not an array", type);
  FOR_EACH(item, attr_items(value)) {
    if (!verify_array(op, item, type_element(type), depth + 1)) return false;
  }
  return true;
}

static bool verify_constant(Op *op) {
  Attr *value = op_attr(op, LLVM_CONSTANT_VALUE);
  Type *type = op_result_type(op, 0);
  if (value->kind == ATTR_STRING)
    return type == llvm_array_type(type_int(type->context, 8), value->data_size) || mismatch(op, value, type);
  if (llvm_is_struct(type)) return verify_struct(op, value, type);
  if (llvm_is_target(type)) return mismatch(op, value, type);
  if (value->kind == ATTR_INTEGER) return type_is_integer(type) || mismatch(op, value, type);
  if (value->kind == ATTR_FLOAT) return holds_floats(type, attr_type(value)) || mismatch(op, value, type);
  if (attr_has_elements(value)) return verify_elements(op, value, type);
  if (value->kind == ATTR_ARRAY) return verify_array(op, value, type, 0);
  return op_error(op, "needs a number, a string, elements or an array, not %T", value);
}

const OpDef llvm_constant = {
    .name = "llvm.mlir.constant",
    .signature = "() -> (res: Llvm) {value: Any}",
    .format = "`(` $value `)` attr-dict `:` type($res)",
    .traits = PURE | CONSTANT_LIKE,
    .verify = verify_constant,
};

static FoldStatus fold_marker(Fold *fold) {
  Type *type = op_result_type(fold->op, 0);
  Attr *zero = op_is(fold->op, &llvm_zero) && type_is_number(type_element_or_self(type)) ? constant_of(type, 0) : NULL;
  return fold_to_attr(fold, zero ? zero : attr_enum(type->context, op_def(fold->op)->data, 0));
}

static bool verify_zero(Op *op) {
  Type *type = op_result_type(op, 0);
  return !llvm_is_target(type) || llvm_target_is_static(type) ||
         op_error(op, "has the type %T, which has no zero", type);
}

#define MARKER(mnemonic, ...)                                                                                          \
  const OpDef llvm_##mnemonic = {.name = "llvm.mlir." #mnemonic,                                                       \
                                 .signature = "() -> (res: Llvm)",                                                     \
                                 .format = "attr-dict `:` type($res)",                                                 \
                                 .traits = PURE | CONSTANT_LIKE,                                                       \
                                 .fold = fold_marker,                                                                  \
                                 .data = &llvm_##mnemonic##_attr,                                                      \
                                 __VA_ARGS__}

MARKER(undef, );
MARKER(poison, );
MARKER(zero, .verify = verify_zero);

const OpDef llvm_none = {
    .name = "llvm.mlir.none",
    .signature = "() -> (res: '!llvm.token')",
    .format = "attr-dict `:` type($res)",
    .traits = PURE,
};

Op *llvm_materialize(Rewriter *rewriter, Attr *value, Type *type) {
  static const OpDef *const markers[] = {&llvm_undef, &llvm_poison, &llvm_zero};
  for (size_t i = 0; i < COUNT(markers); i++)
    if (value->def == markers[i]->data) return build(rewriter, markers[i], .types = TYPES(type));
  bool is_address = attr_is_flat_symbol_ref(value) && llvm_is_ptr(type);
  bool is_number = value->kind == ATTR_INTEGER || value->kind == ATTR_FLOAT || attr_has_elements(value);
  if (!is_address && !(is_number && attr_type(value) == type && llvm_is_compatible(type))) return NULL;
  return build(rewriter, is_address ? &llvm_addressof : &llvm_constant, .types = TYPES(type), .attrs = ATTRS(value));
}

// Addresses

// That of a global or an alias, which need not have been verified; else `otherwise`.
static uint64_t address_space_of(Op *symbol, uint64_t otherwise) {
  if (op_is(symbol, &llvm_global)) return llvm_number(symbol, LLVM_GLOBAL_ADDR_SPACE);
  Op *end =
      op_is(symbol, &llvm_alias) && op_region_count(symbol) && op_body(symbol, 0) ? op_body(symbol, 0)->last : NULL;
  bool gives_pointer = end && end->operand_count && llvm_is_ptr(op_operand_type(end, 0));
  return gives_pointer ? llvm_address_space(op_operand_type(end, 0)) : otherwise;
}

static bool verify_addressof(Op *op, SymbolTables *tables) {
  Op *symbol = llvm_resolve(tables, op, op_attr(op, LLVM_SYMBOL));
  if (!op_is(symbol, &llvm_global) && !op_is(symbol, &llvm_func) && !op_is(symbol, &llvm_alias) &&
      !op_is(symbol, &llvm_ifunc))
    return op_error(op, "refers to %T, which is no global, function, alias or ifunc", op_attr(op, LLVM_SYMBOL));
  uint64_t space = llvm_address_space(op_result_type(op, 0)), actual = address_space_of(symbol, space);
  return space == actual || op_error(op, "gives %T, but %T is in address space %lu", op_result_type(op, 0),
                                     op_attr(op, LLVM_SYMBOL), actual);
}

const OpDef llvm_addressof = {
    .name = "llvm.mlir.addressof",
    .signature = "() -> (res: LlvmPtr) {global_name: FlatSymbolRef}",
    .format = "$global_name attr-dict `:` type($res)",
    .traits = PURE | CONSTANT_LIKE,
    .verify_symbol_uses = verify_addressof,
};

static bool verify_equivalent(Op *op, SymbolTables *tables) {
  Op *symbol = llvm_resolve(tables, op, op_attr(op, LLVM_SYMBOL));
  bool is_function = op_is(symbol, &llvm_func);
  if (!is_function && !op_is(symbol, &llvm_alias))
    return op_error(op, "refers to %T, which is no function or alias", op_attr(op, LLVM_SYMBOL));
  Op *address = !is_function && op_region_count(symbol) && op_body(symbol, 0) ? op_body(symbol, 0)->first : NULL;
  for (; address; address = address->next) {
    Attr *name = op_is(address, &llvm_addressof) ? op_attr(address, LLVM_SYMBOL) : NULL;
    if (attr_is_flat_symbol_ref(name) && op_is(llvm_resolve(tables, op, name), &llvm_global))
      return op_error(op, "refers to an alias of a global, not of a function");
  }
  return llvm_number(symbol, is_function ? LLVM_FUNC_LINKAGE : LLVM_GLOBAL_LINKAGE) != LLVM_EXTERN_WEAK ||
         op_error(op, "cannot refer to a function with 'extern_weak' linkage");
}

static FoldStatus fold_equivalent(Fold *fold) {
  return fold_to_attr(fold,
                      record_get(op_context(fold->op), DSO_LOCAL_EQUIVALENT, ATTRS(op_attr(fold->op, LLVM_SYMBOL))));
}

const OpDef llvm_dso_local_equivalent = {
    .name = "llvm.dso_local_equivalent",
    .signature = "() -> (res: LlvmPtr) {function_name: FlatSymbolRef}",
    .format = "$function_name attr-dict `:` type($res)",
    .traits = PURE | CONSTANT_LIKE,
    .verify_symbol_uses = verify_equivalent,
    .fold = fold_equivalent,
};

Attr *llvm_block_tag(Op *op) {
  return op_is(op, &llvm_blocktag) ? op_attr(op, LLVM_CONSTANT_VALUE)
                                   : record_field(op_attr(op, LLVM_CONSTANT_VALUE), "tag");
}

static bool verify_blockaddress(Op *op, SymbolTables *tables) {
  Attr *name = record_field(op_attr(op, LLVM_CONSTANT_VALUE), "function");
  Op *function = llvm_resolve(tables, op, name);
  if (!op_is(function, &llvm_func)) return op_error(op, "refers to %T, which is no function", name);
  FOR_NESTED(inner, function) {
    if (op_is(inner, &llvm_blocktag) && llvm_block_tag(inner) == llvm_block_tag(op)) return true;
  }
  return op_error(op, "refers to %T, which %T does not have", llvm_block_tag(op), name);
}

const OpDef llvm_blockaddress = {
    .name = "llvm.blockaddress",
    .signature = "() -> (res: LlvmPtr) {block_addr: BlockAddress}",
    .format = "$block_addr attr-dict `:` type($res)",
    .traits = PURE | CONSTANT_LIKE,
    .verify_symbol_uses = verify_blockaddress,
};

const OpDef llvm_blocktag = {
    .name = "llvm.blocktag",
    .signature = "() {tag: BlockTag}",
    .format = "$tag attr-dict",
    .models = MODELS(MODEL(UniqueInterface, 0)),
};
