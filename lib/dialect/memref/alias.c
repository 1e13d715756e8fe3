// Alias analysis by where memrefs come from.
#include "dialect/memref/alias.h"
#include "dialect/memref/memref.h"

enum { VIEW_LIMIT = 256 }; // in a graph region, a view can be its own source

Value *memref_root(Value *memref) {
  for (size_t i = 0; i < VIEW_LIMIT && memref_is_view(value_op(memref)); i++) memref = op_operand(value_op(memref), 0);
  return memref;
}

bool memref_is_allocation(const Op *op) { return op_is(op, &memref_alloc) || op_is(op, &memref_alloca); }

static bool is_parameter(const Value *value) {
  Op *owner = value_is_argument(value) ? block_parent_op(value_block(value)) : NULL;
  return owner && op_def(owner)->callable && block_is_entry(value_block(value));
}

static bool has_known_origin(const Value *root) {
  return memref_is_allocation(value_op(root)) || value_op_if(root, &memref_get_global) || is_parameter(root);
}

Aliasing memref_aliasing(Value *a, Value *b) {
  a = memref_root(a), b = memref_root(b);
  if (a == b) return ALIAS_POSSIBLE;
  Op *first = value_op(a), *second = value_op(b);
  if (first == second && op_is(first, &memref_distinct_objects)) return ALIAS_NEVER;
  if (!has_known_origin(a) || !has_known_origin(b)) return ALIAS_POSSIBLE;
  if (memref_is_allocation(first) || memref_is_allocation(second)) return ALIAS_NEVER;
  if (!first || !second) return ALIAS_BY_CALLER;
  return op_attr(first, 0) == op_attr(second, 0) ? ALIAS_POSSIBLE : ALIAS_NEVER;
}
