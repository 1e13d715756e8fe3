// mlir-c/IR.h: symbol tables.
#include "capi/ir/placement.h"

#define IS_SYMBOL(op) ENSURE(symbol_name(unwrap(op)), op, "'op' has no string attribute '" SYMBOL_NAME "'")

static bool has_one_block(const Op *op) { return op_region_count(op) == 1 && region_has_one_block(op_region(op, 0)); }

MlirStringRef mlirSymbolTableGetSymbolAttributeName(void) { return wrap_str(str(SYMBOL_NAME)); }
MlirStringRef mlirSymbolTableGetVisibilityAttributeName(void) { return wrap_str(str(SYMBOL_VISIBILITY)); }

MlirSymbolTable mlirSymbolTableCreate(MlirOperation op) {
  if (!VALID(op) || !op_has(unwrap(op), SYMBOL_TABLE) ||
      !ENSURE(has_one_block(unwrap(op)), op, "'op' must have one region of one block"))
    return (MlirSymbolTable){NULL};
  return (MlirSymbolTable){symbol_table_create(unwrap(op))};
}

void mlirSymbolTableDestroy(MlirSymbolTable table) {
  if (table.ptr) symbol_table_destroy(unwrap(table));
}

MlirOperation mlirSymbolTableLookup(MlirSymbolTable table, MlirStringRef name) {
  if (!VALID(table) || !VALID_STRING(table, name)) return (MlirOperation){NULL};
  return wrap(symbol_table_lookup(unwrap(table), attr_string(context_of(table), unwrap_str(name))));
}

MlirAttribute mlirSymbolTableInsert(MlirSymbolTable table, MlirOperation op) {
  if (!VALID(table, op) || !IS_SYMBOL(op) ||
      !ENSURE(has_one_block(unwrap(table)->op), op, "the table's operation has lost its block"))
    return (MlirAttribute){NULL};
  Block *body = op_body(unwrap(table)->op, 0);
  if (unwrap(op)->block != body && !(DETACHED(op) && OP_FITS_IN(op, body))) return (MlirAttribute){NULL};
  return wrap(symbol_table_insert(unwrap(table), unwrap(op)));
}

void mlirSymbolTableErase(MlirSymbolTable table, MlirOperation op) {
  if (!VALID(table, op) || !IS_SYMBOL(op) ||
      !ENSURE(op_parent(unwrap(op)) == unwrap(table)->op, op, "'op' is not in 'table'") || !OP_IS_UNUSED(op))
    return;
  symbol_table_remove(unwrap(table), unwrap(op));
  op_erase(unwrap(op));
}

MlirLogicalResult mlirSymbolTableReplaceAllSymbolUses(MlirStringRef oldSymbol, MlirStringRef newSymbol,
                                                      MlirOperation from) {
  return wrap_result(VALID(from) && VALID_STRING(from, oldSymbol) && VALID_STRING(from, newSymbol) &&
                     symbol_replace_uses(unwrap(from), attr_string(context_of(from), unwrap_str(oldSymbol)),
                                         attr_string(context_of(from), unwrap_str(newSymbol))));
}

typedef struct TableCallback {
  void (*function)(MlirOperation table, bool visible, void *user);
  void *user;
} TableCallback;

static void call_table_callback(Op *table, bool visible, void *table_callback) {
  const TableCallback *callback = table_callback;
  callback->function(wrap(table), visible, callback->user);
}

void mlirSymbolTableWalkSymbolTables(MlirOperation from, bool allSymUsesVisible,
                                     void (*callback)(MlirOperation, bool, void *), void *userData) {
  if (VALID(from) && NOT_NULL(from, callback))
    symbol_walk_tables(unwrap(from), allSymUsesVisible, call_table_callback, &(TableCallback){callback, userData});
}
