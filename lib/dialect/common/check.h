// Checks that verifiers share. Each reports its failure on `op`.
#pragma once

#include "ir/op.h"

// Whether `values` have the `expected` types. `noun` names one of the values and `source` what decides their types:
// "operand #1 has type i32, but the callee calls for f32".
bool check_types(Op *op, Values values, const char *noun, Types expected, const char *source);
// The same, with the types of other values.
bool check_same_types(Op *op, Values values, const char *noun, Values expected, const char *source);

// Whether an op, which a rewrite has given other operands or types, still passes its own checks. It reports nothing.
// More static types can bring out that a program's sizes disagree, which is an error only once the op runs.
bool op_stays_valid(Op *op);
