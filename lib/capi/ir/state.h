// Making an op from a public operation state.
#pragma once

#include "capi/wrap.h"

// Does what mlirOperationCreate does, reporting under the name `caller`.
Op *create_from_state(const char *caller, MlirOperationState *state);
// Frees the state's arrays, and leaves it with none.
void release_state(MlirOperationState *state);
