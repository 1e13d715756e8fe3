// Structural comparison of ops.
#include "ir/equivalence.h"

#include "ir/clone.h"
#include "ir/walk.h"

static bool same_loc(Loc a, Loc b) {
  return (a.attr == b.attr && a.line == b.line && a.column == b.column) || loc_to_attr(a) == loc_to_attr(b);
}

bool op_shells_equal(Op *a, Op *b, unsigned flags) {
  return a->info->name == b->info->name && a->slot_count == b->slot_count && a->operand_count == b->operand_count &&
         op_region_count(a) == op_region_count(b) && op_successor_count(a) == op_successor_count(b) &&
         (flags & IGNORE_DISCARDABLE || op_discardables(a) == op_discardables(b)) &&
         (flags & IGNORE_PROPERTIES || span_equal(op_slots(a), op_slots(b))) &&
         (flags & IGNORE_LOCATIONS || same_loc(op_loc(a), op_loc(b))) &&
         values_types_equal(op_results(a), op_results(b));
}

static bool pair_blocks(Block *a, Block *b, unsigned flags, Mapping *pairs) {
  if (!values_types_equal(block_args(a), block_args(b))) return false;
  FOR_VALUES(argument, block_args(a)) {
    if (!(flags & IGNORE_LOCATIONS) && !same_loc(value_loc(argument), value_loc(block_arg(b, argument_index))))
      return false;
  }
  map_put(pairs, a, b);
  mapping_put_values(pairs, block_args(a), block_args(b));
  Op *left = a->first, *right = b->first;
  for (; left && right && op_shells_equal(left, right, flags); left = left->next, right = right->next)
    mapping_put_values(pairs, op_results(left), op_results(right));
  return !left && !right;
}

// Compares the shells directly inside two ops, and records what stands for what.
static bool pair_regions(Op *a, Op *b, unsigned flags, Mapping *pairs) {
  for (size_t i = 0; i < op_region_count(a); i++) {
    Block *left = op_body(a, i), *right = op_body(b, i);
    for (; left && right && pair_blocks(left, right, flags, pairs); left = left->next) right = right->next;
    if (left || right) return false;
  }
  return true;
}

static bool is_commuted(Op *op, unsigned flags) { return flags & IGNORE_COMMUTED_OPERANDS && op_has(op, COMMUTATIVE); }

static bool same_operands_in_any_order(Op *a, Op *b, const Mapping *pairs) {
  if (a->operand_count == 2)
    return mapping_value(pairs, op_operand(a, 0)) == op_operand(b, 1) &&
           mapping_value(pairs, op_operand(a, 1)) == op_operand(b, 0);
  LOCAL_MAP(counts);
  FOR_VALUES(operand, op_operands(a)) map_entry(&counts, mapping_value(pairs, operand))->number++;
  FOR_VALUES(operand, op_operands(b)) {
    if (!map_entry(&counts, operand)->number--) return false;
  }
  return true;
}

static bool same_uses(Op *a, Op *b, unsigned flags, const Mapping *pairs) {
  for (size_t i = 0; i < op_successor_count(a); i++)
    if (mapping_block(pairs, op_successor(a, i)) != op_successor(b, i)) return false;
  FOR_VALUES(operand, op_operands(a)) {
    if (mapping_value(pairs, operand) != op_operand(b, operand_index))
      return is_commuted(a, flags) && same_operands_in_any_order(a, b, pairs);
  }
  return true;
}

bool op_equivalent(Op *a, Op *b, unsigned flags) {
  LOCAL_MAP(pairs);
  if (!op_shells_equal(a, b, flags) || !same_uses(a, b, flags, &pairs)) return false;
  if (!op_region_count(a)) return true;
  if (flags & EXACT_NESTED_OPERANDS) flags &= ~(unsigned)IGNORE_COMMUTED_OPERANDS;
  mapping_put_values(&pairs, op_results(a), op_results(b));
  for (Op *left = a, *right = b; left; left = walk_next(a, left), right = walk_next(b, right))
    if ((left != a && !same_uses(left, right, flags, &pairs)) || !pair_regions(left, right, flags, &pairs))
      return false;
  return true;
}

uint64_t op_hash(Op *op, unsigned flags) {
  uint64_t hash = hash_pointer(0, op->info->name), commuted = 0;
  if (!(flags & IGNORE_DISCARDABLE) && op_discardables(op)) hash = hash_pointer(hash, op_discardables(op));
  if (!(flags & IGNORE_LOCATIONS)) hash = hash_pointer(hash, loc_to_attr(op_loc(op)));
  for (size_t i = 0; !(flags & IGNORE_PROPERTIES) && i < op->slot_count; i++) hash = hash_pointer(hash, op->slots[i]);
  for (size_t i = 0; i < op->result_count; i++) hash = hash_pointer(hash, op_result_type(op, i));
  bool in_any_order = is_commuted(op, flags);
  FOR_VALUES(operand, op_operands(op)) commuted += hash_pointer(in_any_order ? 0 : operand_index << 48, operand);
  return hash_word(hash, commuted);
}
