// Symbols, the tables that hold them, and references to them.
#pragma once

#include "ir/op.h"
#include "support/map.h"

#define SYMBOL_NAME "sym_name"
#define SYMBOL_VISIBILITY "sym_visibility"

typedef enum Visibility { VISIBILITY_PUBLIC, VISIBILITY_PRIVATE, VISIBILITY_NESTED } Visibility;

// The string in its `sym_name`, or NULL.
Attr *symbol_name(const Op *op);
Visibility symbol_visibility(const Op *op);
void symbol_set_visibility(Op *op, Visibility visibility);
// The symbol table op that is or encloses `op`. NULL if there is none, or if an unregistered op in between may be one.
Op *symbol_nearest_table(Op *op);

// An index of the symbols directly in an op that has the SYMBOL_TABLE trait.
typedef struct SymbolTable {
  Op *op;
  Map symbols; // name -> op
  size_t suffix;
} SymbolTable;

SymbolTable *symbol_table_create(Op *op);
void symbol_table_destroy(SymbolTable *table);
static inline Op *symbol_table_lookup(const SymbolTable *table, Attr *name) { return map_get(&table->symbols, name); }
// Adds a symbol, appending it to the table's body if it is detached, and renames it if need be. Returns its name.
Attr *symbol_table_insert(SymbolTable *table, Op *symbol);
// Forgets a symbol without erasing it.
void symbol_table_remove(SymbolTable *table, Op *symbol);

// Symbol tables that are built on first need. All zero is an empty one.
typedef struct SymbolTables {
  Map tables;
} SymbolTables;

#define LOCAL_SYMBOL_TABLES(name) CLEANUP(symbol_tables_free) SymbolTables name = {0}

void symbol_tables_free(SymbolTables *tables);
SymbolTable *symbol_tables_get(SymbolTables *tables, Op *table_op);
// The op that the reference `ref` names, as seen from `from`; or NULL. Without `tables`, it searches linearly.
Op *symbol_resolve(SymbolTables *tables, Op *from, Attr *ref);

// Appends the symbol references in the op's own attributes, in no particular order.
void symbol_references(const Op *op, AttrVec *references);
// Whether it may be erased once nothing refers to it, and whether all that refer to it lie inside `root`.
bool symbol_is_internal(Op *symbol, const Op *root);

// Makes the references to `from` that the ops inside `root` hold refer to `to`; both are strings. It does not enter
// nested symbol tables. Returns true.
bool symbol_replace_uses(Op *root, Attr *from, Attr *to);
// The same for each entry of a map from names to names.
void symbol_replace_all_uses(Op *root, const Map *names);
// Visits the symbol tables in and under `root`, inner ones first, saying whether all uses of their symbols are visible.
void symbol_walk_tables(Op *root, bool all_uses_visible, void (*visit)(Op *table, bool visible, void *user),
                        void *user);

// What the verifier checks for the SYMBOL and SYMBOL_TABLE traits.
bool symbol_verify(Op *op);
bool symbol_verify_table(Op *op, SymbolTables *tables);
