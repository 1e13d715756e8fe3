// The passes symbol-dce and symbol-privatize.
#include "ir/symbol.h"
#include "ir/walk.h"
#include "transforms/passes.h"

typedef struct Liveness {
  Op *root;
  SymbolTables tables;
  Map live;
  OpVec pending;
} Liveness;

static void keep(Liveness *self, Op *op) {
  if (map_add(&self->live, op)) vec_push(&self->pending, op);
}

// `@a::@b` keeps both.
static void keep_referenced(Liveness *self, Op *op) {
  LOCAL_VEC(AttrVec, references);
  symbol_references(op, &references);
  FOR_EACH(reference, references) {
    Op *table = op_enclosing_with(op, SYMBOL_TABLE);
    for (size_t i = 0; i < reference->child_count && op_has(table, SYMBOL_TABLE); i++) {
      Attr *name = attr_symbol_root(i ? attr_symbol_nested(reference).items[i - 1] : reference);
      table = symbol_table_lookup(symbol_tables_get(&self->tables, table), name);
      if (table) keep(self, table);
    }
  }
}

static bool is_member(Op *op) { return op_has(op, SYMBOL) && op_has(op_parent(op), SYMBOL_TABLE) && symbol_name(op); }

static void scan(Liveness *self, Op *live) {
  if (live != self->root) keep_referenced(self, live);
  for (Op *op = op_first_child(live); op; op = is_member(op) ? walk_skip(live, op) : walk_next(live, op)) {
    if (!is_member(op))
      keep_referenced(self, op);
    else if (!symbol_is_internal(op, self->root))
      keep(self, op);
  }
}

static PassResult run_dce(const Pass *pass, Op *root) {
  if (!pass_needs_symbol_table(pass, root)) return PASS_FAILED;
  Liveness self = {.root = root};
  for (keep(&self, root); self.pending.size;) scan(&self, vec_pop(&self.pending));
  size_t erased = 0;
  for (Op *op = op_first_child(root), *next; op; op = next) {
    bool is_dead = is_member(op) && !map_has(&self.live, op);
    next = is_dead ? walk_skip(root, op) : walk_next(root, op);
    if (is_dead) op_erase(op);
    erased += is_dead;
  }
  symbol_tables_free(&self.tables);
  map_free(&self.live);
  vec_free(&self.pending);
  pass_count(pass, 0, erased);
  return erased ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef symbol_dce_pass = {
    "symbol-dce",
    "SymbolDCE",
    "Erase the private symbols that no public one leads to",
    .family = "Transforms",
    .statistics = STATISTICS({"num-dce'd", "Symbols erased"}),
    .run = run_dce,
};

typedef struct Privatize {
  Strings excluded;
} Privatize;

static PassResult run_privatize(const Pass *pass, Op *root) {
  LOCAL_MAP(excluded);
  FOR_EACH(name, ((const Privatize *)pass->state)->excluded) map_add(&excluded, attr_string(op_context(root), name));
  for (Op *op = op_first_child(root); op; op = op_next_sibling(op))
    if (op_has(op, SYMBOL) && symbol_name(op) && !map_has(&excluded, symbol_name(op)))
      symbol_set_visibility(op, VISIBILITY_PRIVATE);
  return PASS_CHANGED;
}

const PassDef symbol_privatize_pass = {
    "symbol-privatize",
    "SymbolPrivatize",
    "Make the symbols directly in the operation private",
    .family = "Transforms",
    .options = OPTIONS(OPTION("exclude", OPTION_STRINGS, Privatize, excluded, "", "The symbols to leave as they are")),
    .state_size = sizeof(Privatize),
    .run = run_privatize,
};
