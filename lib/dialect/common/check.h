// Checks that verifiers share. Each reports its failure on `op`.
#pragma once

#include "ir/op.h"

// Whether `values` have the `expected` types. `noun` names one of the values and `source` what decides their types:
// "operand #1 has type i32, but the callee calls for f32".
bool check_types(Op *op, Values values, const char *noun, Types expected, const char *source);
// The same, with the types of other values.
bool check_same_types(Op *op, Values values, const char *noun, Values expected, const char *source);
