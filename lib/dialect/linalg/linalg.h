// The linalg dialect: structured computations on tensors and buffers.
#pragma once

#include "ir/op.h"

extern const DialectDef linalg_dialect;
extern const OpDef linalg_generic, linalg_yield, linalg_index, linalg_copy, linalg_fill, linalg_matmul;

// Gives a named op the body that its definition, its operand types and its attributes imply. The op need not be valid,
// and its one region is empty. Otherwise it reports why there is no such body, changes nothing and returns false.
bool linalg_fill_region(Op *op);
