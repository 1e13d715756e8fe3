// Symbols, their tables, and references to them.
#include "ir/symbol.h"

#include "ir/control_flow.h"
#include "ir/walk.h"

static const char visibility_names[][8] = {"public", "private", "nested"};

Attr *symbol_name(const Op *op) {
  Attr *name = op_attr_named(op, str(SYMBOL_NAME));
  return attr_is(name, ATTR_STRING) ? name : NULL;
}

// One past the last for an attribute that is none of them.
static size_t visibility_of(Attr *attr) {
  size_t index = 0;
  while (attr && index < COUNT(visibility_names) &&
         !(attr->kind == ATTR_STRING && str_is(attr_str(attr), visibility_names[index])))
    index++;
  return index;
}

Visibility symbol_visibility(const Op *op) {
  return (Visibility)(visibility_of(op_attr_named(op, str(SYMBOL_VISIBILITY))) % COUNT(visibility_names));
}

void symbol_set_visibility(Op *op, Visibility visibility) {
  Context *context = op_context(op);
  Attr *value = visibility == VISIBILITY_PUBLIC ? NULL : attr_string(context, str(visibility_names[visibility]));
  op_set_attr_named(op, attr_string(context, str(SYMBOL_VISIBILITY)), value);
}

static bool may_be_unknown_table(const Op *op) { return !op->info->dialect && op_region_count(op) == 1; }

Op *symbol_nearest_table(Op *op) {
  while (op && !op_has(op, SYMBOL_TABLE)) op = may_be_unknown_table(op) ? NULL : op_parent(op);
  return op;
}

static Op *first_member(Op *table) {
  return op_region_count(table) && op_body(table, 0) ? op_body(table, 0)->first : NULL;
}

SymbolTable *symbol_table_create(Op *op) {
  SymbolTable *table = NEW(SymbolTable);
  table->op = op;
  for (Op *member = first_member(op); member; member = member->next) {
    op_prefetch_following(member);
    Attr *name = symbol_name(member);
    if (name && !map_has(&table->symbols, name)) map_put(&table->symbols, name, member);
  }
  return table;
}

void symbol_table_destroy(SymbolTable *table) {
  map_free(&table->symbols);
  free(table);
}

Attr *symbol_table_insert(SymbolTable *table, Op *symbol) {
  Block *body = op_body(table->op, 0);
  if (!symbol->block) block_insert(body, block_terminator(body), symbol);
  Attr *wanted = symbol_name(symbol), *name = wanted;
  for (Op *holder = symbol_table_lookup(table, name); holder && holder != symbol;
       holder = symbol_table_lookup(table, name)) {
    LOCAL_BUFFER(text);
    buffer_format(&text, "%S_%zu", attr_str(wanted), table->suffix++);
    name = attr_string(name->context, buffer_view(&text));
  }
  if (name != wanted) op_set_attr_named(symbol, attr_string(name->context, str(SYMBOL_NAME)), name);
  map_put(&table->symbols, name, symbol);
  return name;
}

void symbol_table_remove(SymbolTable *table, Op *symbol) {
  Attr *name = symbol_name(symbol);
  if (name && symbol_table_lookup(table, name) == symbol) map_remove(&table->symbols, name);
}

void symbol_tables_free(SymbolTables *tables) {
  MAP_FOR(entry, &tables->tables) symbol_table_destroy(entry->value);
  map_free(&tables->tables);
}

SymbolTable *symbol_tables_get(SymbolTables *tables, Op *table_op) {
  MapEntry *entry = map_entry(&tables->tables, table_op);
  if (!entry->value) entry->value = symbol_table_create(table_op);
  return entry->value;
}

static Op *member_named(SymbolTables *tables, Op *table, Attr *name) {
  if (!op_has(table, SYMBOL_TABLE)) return NULL;
  if (tables) return symbol_table_lookup(symbol_tables_get(tables, table), name);
  Op *member = first_member(table);
  while (member && symbol_name(member) != name) member = member->next;
  return member;
}

Op *symbol_resolve(SymbolTables *tables, Op *from, Attr *ref) {
  Op *found = member_named(tables, symbol_nearest_table(from), attr_symbol_root(ref));
  FOR_EACH(nested, attr_symbol_nested(ref)) found = member_named(tables, found, attr_symbol_root(nested));
  return found;
}

static void *collect_reference(Term *part, void *references) {
  if (part->kind != ATTR_SYMBOL_REF) return NULL;
  vec_push((AttrVec *)references, (Attr *)part);
  return part;
}

static void append_references(Attr *attr, AttrVec *references) {
  if (attr && !collect_reference((Term *)attr, references))
    term_replace(attr, HOLDS_SYMBOL_REF, collect_reference, references);
}

void symbol_references(const Op *op, AttrVec *references) {
  append_references(op_discardables(op), references);
  FOR_EACH(attr, op_slots(op)) append_references(attr, references);
}

static void *renamed_reference(Term *part, void *names) {
  Attr *ref = (Attr *)part;
  if (ref->kind != ATTR_SYMBOL_REF) return NULL;
  Attr *name = map_get(names, attr_symbol_root(ref));
  return name ? attr_symbol_ref(name, attr_symbol_nested(ref)) : ref;
}

static Op *next_in_scope(Op *root, Op *op) {
  return op != root && op_has(op, SYMBOL_TABLE) ? walk_skip(root, op) : walk_next(root, op);
}

static Attr *renamed_in(Attr *attr, const Map *names) {
  return attr ? term_replace(attr, HOLDS_SYMBOL_REF, renamed_reference, (void *)names) : NULL;
}

void symbol_replace_all_uses(Op *root, const Map *names) {
  // A table's own attributes refer to symbols outside it.
  for (Op *op = op_has(root, SYMBOL_TABLE) ? op_first_child(root) : root; op; op = next_in_scope(root, op)) {
    op_set_discardables(op, renamed_in(op_discardables(op), names));
    for (size_t slot = 0; slot < op->slot_count; slot++) op_set_attr(op, slot, renamed_in(op_attr(op, slot), names));
  }
}

bool symbol_replace_uses(Op *root, Attr *from, Attr *to) {
  LOCAL_MAP(names);
  map_put(&names, from, to);
  symbol_replace_all_uses(root, &names);
  return true;
}

typedef struct TableWalk {
  Op *root;
  bool all_uses_visible;
  void (*visit)(Op *table, bool visible, void *user);
  void *user;
} TableWalk;

// Nothing outside can name a table that is no symbol, is private, or stands in an op that is no table.
static bool hides_its_symbols(Op *op) {
  return !op_has(op, SYMBOL_TABLE) || !op_has(op, SYMBOL) || !symbol_name(op) ||
         symbol_visibility(op) == VISIBILITY_PRIVATE;
}

bool symbol_is_internal(Op *symbol, const Op *root) {
  if (symbol == root || !op_has(symbol, SYMBOL) || symbol_visibility(symbol) == VISIBILITY_PUBLIC) return false;
  if (symbol_visibility(symbol) == VISIBILITY_PRIVATE) return true;
  Op *table = op_parent(symbol);
  while (table != root && !hides_its_symbols(table)) table = op_parent(table);
  return !table->block || hides_its_symbols(table);
}

static WalkResult visit_table(Op *op, void *user) {
  const TableWalk *walk = user;
  if (!op_has(op, SYMBOL_TABLE)) return WALK_ADVANCE;
  Op *outer = op;
  while (outer != walk->root && !hides_its_symbols(outer)) outer = op_parent(outer);
  walk->visit(op, walk->all_uses_visible || hides_its_symbols(outer), walk->user);
  return WALK_ADVANCE;
}

void symbol_walk_tables(Op *root, bool all_uses_visible, void (*visit)(Op *, bool, void *), void *user) {
  op_walk(root, POST_ORDER, visit_table, &(TableWalk){root, all_uses_visible, visit, user});
}

bool symbol_verify(Op *op) {
  Attr *name = op_attr_named(op, str(SYMBOL_NAME)), *visibility = op_attr_named(op, str(SYMBOL_VISIBILITY));
  int slot = op_info_slot(op->info, str(SYMBOL_NAME));
  if (!name && slot != NO_SLOT && op->info->attrs.items[slot].is_optional) return true;
  if (!attr_is(name, ATTR_STRING)) return op_error(op, "needs a string as its '" SYMBOL_NAME "'");
  if (visibility_of(visibility) == COUNT(visibility_names))
    return op_error(op, "has the visibility %T, which is not \"public\", \"private\" or \"nested\"", visibility);
  const CallableInterface *callable = op_as_callable(op);
  if (callable && !callable->declares_in_public && !callable->body(op) &&
      visibility_of(visibility) == VISIBILITY_PUBLIC)
    return op_error(op, "is a declaration, which cannot be public: give it a body or make it private");
  Op *parent = op_parent(op);
  if (parent && !op_may_have(parent, SYMBOL_TABLE))
    return op_error(op, "is a symbol, but its parent '%O' is no symbol table", parent);
  return true;
}

bool symbol_verify_table(Op *op, SymbolTables *tables) {
  if (op_region_count(op) != 1 || !region_has_one_block(op_region(op, 0)))
    return op_error(op, "is a symbol table, and must have one region with one block");
  const SymbolTable *table = symbol_tables_get(tables, op);
  FOR_OPS(member, op_body(op, 0)) {
    op_prefetch_following(member);
    Attr *name = symbol_name(member);
    Op *first = name ? symbol_table_lookup(table, name) : member;
    if (first == member) continue;
    Diagnostic *error = diagnostic_begin(op_loc(member), SEVERITY_ERROR, "the symbol %T is defined twice", name);
    diagnostic_note(error, op_loc(first), "the first definition is here");
    return diagnostic_emit(error);
  }
  return true;
}
