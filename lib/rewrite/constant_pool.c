// Uniquing and hoisting of constants.
#include "rewrite/constant_pool.h"

typedef struct Entry {
  Op *op;
  Attr *value;
  struct Entry *next;
} Entry;

static Region *scope_of(Region *region) {
  while (!op_may_have(region->op, ISOLATED | CONSTANT_SCOPE) && region_parent(region)) region = region_parent(region);
  return region;
}

static const void *chain_key(Region *scope, Attr *value) {
  return (const void *)(uintptr_t)(hash_pointer(hash_pointer(0, scope), value) | 1);
}

// The op of the pool that `op`, with this value, would be the same as.
static Op *find(const ConstantPool *pool, Region *scope, Op *op, Attr *value) {
  for (const Entry *entry = map_get(&pool->chains, chain_key(scope, value)); entry; entry = entry->next)
    if (entry->value == value && op_parent_region(entry->op) == scope &&
        entry->op->info->dialect == op->info->dialect && op_result_type(entry->op, 0) == op_result_type(op, 0))
      return entry->op;
  return NULL;
}

static void add(ConstantPool *pool, Region *scope, Op *op, Attr *value) {
  MapEntry *chain = map_entry(&pool->chains, chain_key(scope, value));
  chain->value = arena_copy(&pool->entries, &(Entry){op, value, chain->value}, sizeof(Entry));
}

// Constants that are written differently stay apart, even if op_constant makes one number of them.
static Attr *written_value(Op *op) {
  Attr *value = op_constant(op);
  return value && !op_def(op)->fold ? op_attr(op, 0) : value;
}

// Whether only constants of the pool come before it in its scope.
static bool is_in_place(const ConstantPool *pool, Region *scope, Op *op) {
  if (op->block != scope->first) return false;
  return !op->prev ||
         (op_has(op->prev, CONSTANT_LIKE) && find(pool, scope, op->prev, written_value(op->prev)) == op->prev);
}

// A constant that left its block, or stands for several, no longer has one place in the source.
static void forget_loc(Op *op) { op_set_loc(op, loc_unknown(op_context(op))); }

bool constant_pool_adopt(ConstantPool *pool, Rewriter *rewriter, Op *op) {
  Attr *value = written_value(op);
  Region *scope = scope_of(op_parent_region(op));
  Op *known = value ? find(pool, scope, op, value) : op;
  if (known == op) return true;
  if (known) {
    forget_loc(known);
    return !rewriter_replace_with_op(rewriter, op, known);
  }
  if (op->block != scope->first) forget_loc(op);
  if (!is_in_place(pool, scope, op)) op_move(op, scope->first, scope->first->first);
  add(pool, scope, op, value);
  return true;
}

Op *constant_pool_get(ConstantPool *pool, Block *block, Dialect *dialect, Attr *value, Type *type) {
  Region *scope = scope_of(block->region);
  Rewriter rewriter = rewriter_new(point_at_start(scope->first), loc_unknown(value->context));
  Op *op = rewriter_materialize(&rewriter, dialect, value, type);
  Op *known = op ? find(pool, scope, op, value) : NULL;
  if (known)
    op_erase(op);
  else if (op)
    add(pool, scope, op, value);
  return known ? known : op;
}

void constant_pool_clear(ConstantPool *pool) {
  map_free(&pool->chains);
  arena_free(&pool->entries);
}
