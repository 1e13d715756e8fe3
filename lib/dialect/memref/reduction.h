// The arith ops that the kinds of atomic updates and of reductions stand for.
#pragma once

#include "dialect/memref/memref.h"

// NULL for ATOMIC_ASSIGN.
const OpDef *reduction_op(AtomicKind kind);
bool reduction_kind_of(const Op *op, AtomicKind *kind);
// Whether combining a value with itself gives that value.
bool reduction_is_idempotent(AtomicKind kind);
// The constant that changes nothing it is combined with; NULL if the type has none.
Attr *reduction_identity(AtomicKind kind, Type *type);
