// A chained hash table whose entries form a stack.
#include "transforms/known_ops.h"

#include "ir/equivalence.h"
#include "ir/walk.h"
#include "support/hash.h"

enum { SAMENESS = IGNORE_LOCATIONS | IGNORE_COMMUTED_OPERANDS | EXACT_NESTED_OPERANDS, FIRST_BUCKET_COUNT = 256 };

// Hashes what the ops directly inside `op` must share with those of an equivalent op: their kinds, their attributes,
// and the values that they take from outside. Without it, all loops over one range would meet in one bucket.
static uint64_t hash_body(Op *op, uint64_t hash) {
  for (Op *inner = op_first_child(op); inner; inner = op_next_sibling(inner)) {
    uint64_t outer_values = 0;
    FOR_VALUES(value, op_operands(inner)) {
      if (!value_region(value) || value_region(value)->op != op) outer_values += hash_pointer(0, value);
    }
    hash = hash_word(hash_pointer(hash, inner->info), outer_values);
    FOR_EACH(attr, op_slots(inner)) hash = hash_pointer(hash, attr);
  }
  return hash;
}

uint32_t known_ops_hash(Op *op) { return (uint32_t)hash_body(op, op_hash(op, SAMENESS)); }

static uint32_t *bucket_of(const KnownOps *known, uint32_t hash) {
  return &known->buckets.items[hash & (known->buckets.size - 1)];
}

const KnownOp *known_ops_find(const KnownOps *known, size_t hidden, Op *op, uint32_t hash) {
  if (!known->buckets.size) return NULL;
  for (uint32_t next = *bucket_of(known, hash); next > hidden;) {
    const KnownOp *entry = &known->entries.items[next - 1];
    if (entry->hash == hash && op_equivalent(entry->op, op, SAMENESS)) return entry;
    next = entry->older;
  }
  return NULL;
}

static void link_entry(KnownOps *known, size_t index) {
  KnownOp *entry = &known->entries.items[index];
  entry->older = *bucket_of(known, entry->hash);
  *bucket_of(known, entry->hash) = (uint32_t)index + 1;
}

static void grow(KnownOps *known) {
  size_t count = MAX(FIRST_BUCKET_COUNT, 4 * known->buckets.size);
  known->buckets.size = 0;
  vec_resize(&known->buckets, count);
  vec_reserve(&known->entries, count / 2);
  for (size_t i = 0; i < known->entries.size; i++) link_entry(known, i);
}

void known_ops_add(KnownOps *known, Op *op, uint32_t hash, size_t stamp) {
  if (2 * known->entries.size >= known->buckets.size) grow(known);
  vec_push(&known->entries, (KnownOp){.op = op, .hash = hash, .stamp = stamp});
  link_entry(known, known->entries.size - 1);
}

void known_ops_truncate(KnownOps *known, size_t size) {
  while (known->entries.size > size) {
    KnownOp entry = vec_pop(&known->entries);
    *bucket_of(known, entry.hash) = entry.older;
  }
}

void known_ops_free(KnownOps *known) {
  vec_free(&known->entries);
  vec_free(&known->buckets);
}
