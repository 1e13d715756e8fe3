// Verifies nested IR in one walk: each op, the structure of its blocks, dominance, and symbols.
#include "ir/verifier.h"

#include "ir/dominance.h"
#include "ir/interfaces.h"
#include "ir/symbol.h"
#include "ir/walk.h"

typedef struct Verifier {
  Op *root;
  bool ignores_uses;
  Dominance dominance;
  SymbolTables tables;
  OpVec symbol_users; // those in each open symbol table, after a NULL
  // The first operand that its definition does not dominate. It is reported late, since a faulty op or edge that is
  // found meanwhile may be its cause.
  Use *undominated;
} Verifier;

static bool may_lack_terminator(const Region *region) {
  return region->first == region->last && op_may_have(region->op, NO_TERMINATOR);
}

static bool verify_block_start(Op *op, Block *block) {
  if (!block->first && !may_lack_terminator(block->region))
    return op_error(op, "has an empty block, which needs at least a terminator");
  if (!block->prev && block->first_use) return op_error(op, "has a branch to the entry block of a region");
  if (block->prev && op_has(op, GRAPH_REGIONS)) return op_error(op, "has a graph region with more than one block");
  return true;
}

static bool verify_successors(Op *op) {
  if (op->next) return op_error(op, "has successors, and must be the last op of its block");
  for (size_t i = 0; i < op_successor_count(op); i++)
    if (!op_successor(op, i) || op_successor(op, i)->region != op_parent_region(op))
      return op_error(op, "branches to a block outside its region");
  return true;
}

static bool verify_block_end(Op *last) {
  if (op_may_have(last, TERMINATOR) || may_lack_terminator(last->block->region)) return true;
  return op_error(last, "ends its block, but is no terminator");
}

COLD static bool report_isolation(Op *user, Op *isolated) {
  Diagnostic *error = diagnostic_begin_op_error(user, "uses a value that is defined outside '%O'", isolated);
  diagnostic_note(error, op_loc(isolated), "this op is isolated from the values around it");
  return diagnostic_emit(error);
}

COLD static bool report_dominance(Use *use) {
  Diagnostic *error = diagnostic_begin_op_error(
      use->owner, "uses operand #%zu where its definition does not dominate it", use_index(use));
  diagnostic_note(error, value_loc(use->value), "the operand is defined here");
  return diagnostic_emit(error);
}

static bool verify_use(Verifier *verifier, Use *use) {
  Op *user = use->owner, *definer = value_op(use->value), *beside = user;
  Block *home = value_block(use->value);
  while (beside && beside->block != home && !(home && op_parent_region(beside) == home->region)) {
    beside = op_parent(beside);
    if (op_has(beside, ISOLATED)) return report_isolation(user, beside);
  }
  if (LIKELY(beside && home && beside->block == home && (!definer || op_is_before(definer, beside)))) return true;
  if (!verifier->undominated && !value_properly_dominates(&verifier->dominance, use->value, user) &&
      dominance_is_reachable(&verifier->dominance, user->block))
    verifier->undominated = use;
  return true;
}

static bool enter(Verifier *verifier, Op *op) {
  if (op_successor_count(op) && !verify_successors(op)) return false;
  if (!op_verify_alone(op)) return false;
  for (size_t i = 0; op != verifier->root && !verifier->ignores_uses && i < op->operand_count; i++)
    if (!verify_use(verifier, &op_uses(op)[i])) return false;
  if (op_def(op)->verify_symbol_uses) vec_push(&verifier->symbol_users, op);
  if (op_has(op, SYMBOL_TABLE)) vec_push(&verifier->symbol_users, NULL);
  FOR_REGIONS(region, op) {
    FOR_BLOCKS(block, region) {
      if (!verify_block_start(op, block)) return false;
    }
  }
  return true;
}

static bool verify_implicit_terminators(Op *op) {
  const OpDef *terminator = op_def(op)->terminator;
  FOR_REGIONS(region, op) {
    if (region->first && !op_is(region->first->last, terminator))
      return op_error(op, "needs region #%zu to end in '%s', not in '%O'", region_index(region), terminator->name,
                      region->first->last);
  }
  return true;
}

static bool verify_symbols(Verifier *verifier, Op *table) {
  OpVec *users = &verifier->symbol_users;
  if (!symbol_verify_table(table, &verifier->tables)) return false;
  size_t first = users->size;
  while (users->items[first - 1]) first--;
  for (size_t i = first; i < users->size; i++)
    if (!op_def(users->items[i])->verify_symbol_uses(users->items[i], &verifier->tables)) return false;
  users->size = first - 1;
  return true;
}

static bool verify_insides(Verifier *verifier, Op *op) {
  const OpDef *def = op_def(op);
  if (def->terminator && !verify_implicit_terminators(op)) return false;
  if (def->verify_regions && !def->verify_regions(op)) return false;
  if (def->flow && !flow_verify(op)) return false;
  if (op_has(op, SYMBOL_TABLE) && !verify_symbols(verifier, op)) return false;
  if (op != verifier->root && !op_has(op, ISOLATED)) return true;
  if (verifier->undominated) return report_dominance(verifier->undominated);
  if (verifier->dominance.trees.size) dominance_clear(&verifier->dominance);
  return true;
}

static bool leave(Verifier *verifier, Op *op) {
  if ((op->flags & OP_HAS_TAIL || op_has(op, SYMBOL_TABLE)) && !verify_insides(verifier, op)) return false;
  return op->next || op == verifier->root || verify_block_end(op);
}

static bool verify_all(Verifier *verifier) {
  for (Op *op = verifier->root;;) {
    if (!enter(verifier, op)) return false;
    Op *next = op_first_child(op);
    for (; !next; op = op_parent(op)) {
      if (!leave(verifier, op)) return false;
      if (op == verifier->root) return true;
      next = op_next_sibling(op);
    }
    op = next;
  }
}

static bool verify_root(Verifier *verifier) {
  Op *root = verifier->root;
  if (!enter(verifier, root)) return false;
  for (Op *op = op_has(root, SYMBOL_TABLE) ? op_first_child(root) : NULL; op;) {
    if (op_def(op)->verify_symbol_uses) vec_push(&verifier->symbol_users, op);
    op = op_has(op, SYMBOL_TABLE) ? walk_skip(root, op) : walk_next(root, op);
  }
  return leave(verifier, root);
}

static bool verify_all_but_uses(Verifier *verifier) {
  verifier->ignores_uses = true;
  return verify_all(verifier);
}

static bool verify_with(bool (*verify)(Verifier *), Op *root) {
  Verifier verifier = {.root = root};
  bool is_valid = verify(&verifier);
  dominance_clear(&verifier.dominance);
  symbol_tables_free(&verifier.tables);
  vec_free(&verifier.symbol_users);
  return is_valid;
}

bool op_verify(Op *op) { return verify_with(verify_all, op); }

bool op_verify_unplaced(Op *op) { return verify_with(verify_all_but_uses, op); }

bool op_verify_around_children(Op *op) { return verify_with(verify_root, op); }
