// Removes the `unrealized_conversion_cast` ops that cancel out.
#pragma once

#include "ir/op.h"

// Replaces each of these casts whose chain of inputs leads back to its own types. Then erases those that only others of
// them use, and keeps the rest in the list.
void reconcile_casts(OpVec *casts);
