// Verifies nested IR in one walk: each op, the structure of its blocks, dominance, and symbols.
#include "ir/verify/verifier.h"

#include "ir/context/parallel.h"
#include "ir/context/pin.h"
#include "ir/control_flow.h"
#include "ir/symbol.h"
#include "ir/verify/dominance.h"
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
      use_owner(use), "uses operand #%zu where its definition does not dominate it", use_index(use));
  diagnostic_note(error, value_loc(use->value), "the operand is defined here");
  return diagnostic_emit(error);
}

static bool verify_use(Verifier *verifier, Use *use) {
  Op *user = use_owner(use), *definer = value_op(use->value), *beside = user;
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
    if (!verify_use(verifier, op_use(op, i))) return false;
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

bool op_verify_regions(Op *op) {
  const OpDef *def = op_def(op);
  if (def->terminator && !verify_implicit_terminators(op)) return false;
  if (def->verify_regions && !def->verify_regions(op)) return false;
  return !op_as_flow(op) || flow_verify(op);
}

static bool verify_insides(Verifier *verifier, Op *op) {
  if (!op_verify_regions(op)) return false;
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

// An isolated child of the root, which a thread of its own has verified.
typedef struct Part {
  Op *op;
  OpVec symbol_users;
} Part;

typedef VEC(Part) PartVec;

// Takes in the result for `part` in place of entering it.
static bool pass_over(Verifier *verifier, const Part *part) {
  for (size_t i = 0; i < part->op->operand_count; i++)
    if (!verify_use(verifier, op_use(part->op, i))) return false;
  vec_append(&verifier->symbol_users, part->symbol_users);
  return part->op->next || verify_block_end(part->op);
}

static bool verify_tree(Verifier *verifier, Op *top) {
  for (Op *op = top;;) {
    if (!enter(verifier, op)) return false;
    Op *next = op_first_child(op);
    for (; !next; op = op_parent(op)) {
      if (!leave(verifier, op)) return false;
      if (op == top) return true;
      next = op_next_sibling(op);
    }
    op = next;
  }
}

static void verifier_free(Verifier *verifier) {
  dominance_clear(&verifier->dominance);
  symbol_tables_free(&verifier->tables);
  vec_free(&verifier->symbol_users);
}

#define LOCAL_VERIFIER(name, op) CLEANUP(verifier_free) Verifier name = {.root = (op)}

static bool verify_part(size_t index, void *parts) {
  Part *part = &((PartVec *)parts)->items[index];
  return op_verify_listing(part->op, &part->symbol_users);
}

static bool verify_between_parts(Verifier *verifier, const PartVec *parts) {
  size_t next = 0;
  for (Op *op = op_first_child(verifier->root); op; op = op_next_sibling(op)) {
    bool is_part = next < parts->size && parts->items[next].op == op;
    if (!(is_part ? pass_over(verifier, &parts->items[next++]) : verify_tree(verifier, op))) return false;
  }
  return leave(verifier, verifier->root);
}

// A fault that the threads find is found again by this one, so that it is the first in the order of the IR.
static bool verify_in_parallel(Verifier *verifier) {
  if (!enter(verifier, verifier->root)) return false;
  LOCAL_VEC(PartVec, parts);
  for (Op *op = op_first_child(verifier->root); op; op = op_next_sibling(op))
    if (op_has(op, ISOLATED) && !op_successor_count(op)) vec_push(&parts, (Part){.op = op});
  bool are_valid = parallel_run(op_context(verifier->root), parts.size, verify_part, &parts, true);
  bool is_valid = verify_between_parts(verifier, are_valid ? &parts : &(PartVec){0});
  FOR_EACH(part, parts) vec_free(&part.symbol_users);
  return is_valid;
}

bool op_verify_listing(Op *op, OpVec *symbol_users) {
  enum { LEAST_OPS_FOR_THREADS = 8000 };
  PIN_OP(op);
  LOCAL_VERIFIER(verifier, op);
  bool in_parallel = op_has(op, SYMBOL_TABLE) && parallel_pays(op, LEAST_OPS_FOR_THREADS);
  if (!(in_parallel ? verify_in_parallel(&verifier) : verify_tree(&verifier, op))) return false;
  if (symbol_users) vec_append(symbol_users, verifier.symbol_users);
  return true;
}

bool op_verify(Op *op) { return op_verify_listing(op, NULL); }

bool op_verify_unplaced(Op *op) {
  LOCAL_VERIFIER(verifier, op);
  verifier.ignores_uses = true;
  return verify_tree(&verifier, op);
}

void op_list_symbol_users(Op *root, OpVec *symbol_users) {
  for (Op *op = root; op; op = op_has(op, SYMBOL_TABLE) ? walk_skip(root, op) : walk_next(root, op))
    if (op_def(op)->verify_symbol_uses) vec_push(symbol_users, op);
}

bool op_verify_around_children(Op *op, const OpVec *symbol_users) {
  LOCAL_VERIFIER(verifier, op);
  if (!enter(&verifier, op)) return false;
  vec_append(&verifier.symbol_users, *symbol_users);
  return leave(&verifier, op);
}

bool block_verify_alone(Block *block) {
  return verify_block_start(block_parent_op(block), block) && (!block->last || verify_block_end(block->last));
}

bool value_is_in_scope(Value *value, Op *user) {
  Op *definer = value_op(value), *beside = user;
  while (beside && op_parent_region(beside) != value_region(value)) {
    beside = op_parent(beside);
    if (op_has(beside, ISOLATED)) return false;
  }
  if (!beside || !op_parent_region(beside)) return false;
  bool is_late = definer && definer->block == beside->block && !op_is_before(definer, beside);
  return !is_late || !region_has_dominance(beside->block->region);
}

bool op_verify_place(Op *op) {
  if (op_successor_count(op) && !verify_successors(op)) return false;
  for (size_t i = 0; i < op->operand_count; i++)
    if (!value_is_in_scope(op_operand(op, i), op)) return report_dominance(op_use(op, i));
  return true;
}
