// Structural comparison of ops.
#pragma once

#include "ir/op.h"

// The flags of mlirOperationIsStructurallyEquivalent.
enum {
  IGNORE_LOCATIONS = 1,
  IGNORE_DISCARDABLE = 2,
  IGNORE_PROPERTIES = 4,
  IGNORE_COMMUTED_OPERANDS = 8,
  EXACT_NESTED_OPERANDS = 16, // not public: keeps the flag above from the ops inside the two
};

// Whether two ops have the same name, attributes, result types and operands, and regions that match value for value.
bool op_equivalent(Op *a, Op *b, unsigned flags);
// The same, but for which operands and successors they have, and what is in their regions.
bool op_shells_equal(Op *a, Op *b, unsigned flags);
// Equal for equivalent ops. It does not look into regions.
uint64_t op_hash(Op *op, unsigned flags);
