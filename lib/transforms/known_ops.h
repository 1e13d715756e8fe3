// A table of ops that finds an equivalent one, and forgets them in the reverse order of their adding.
#pragma once

#include "ir/op.h"

typedef struct KnownOp {
  Op *op;
  uint32_t hash;
  uint32_t older; // one more than the index of the next entry in its bucket
  size_t stamp;   // for the table's user
} KnownOp;

// All zero is an empty table.
typedef struct KnownOps {
  VEC(KnownOp) entries;
  VEC(uint32_t) buckets; // one more than the index of the newest entry of each; their number is a power of two
} KnownOps;

uint32_t known_ops_hash(Op *op);
// The newest entry, past the first `hidden`, whose op is equivalent to this one; or NULL. It moves with the next
// adding.
const KnownOp *known_ops_find(const KnownOps *known, size_t hidden, Op *op, uint32_t hash);
void known_ops_add(KnownOps *known, Op *op, uint32_t hash, size_t stamp);
// Forgets all but the first `size` entries.
void known_ops_truncate(KnownOps *known, size_t size);
void known_ops_free(KnownOps *known);
