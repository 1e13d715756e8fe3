// The passes that pipeline text can name: one list for the process, safe to use from any thread.
#pragma once

#include "pass/pass.h"

// Adds a definition that lives as long as the process, unless one with its argument is there.
void pass_register(const PassDef *def);

size_t pass_registry_size(void);
// In the order of their arguments. NULL past the end.
const PassDef *pass_registry_at(size_t index);
// NULL if there is none.
const PassDef *pass_registry_find(Str argument);

// Creates a registered pass with the given options. On failure, appends the cause to `error` and returns NULL.
Pass *pass_create_named(Str argument, Str options, Buffer *error);

// Whether MLIR 22 has a pass or pipeline of this name that the library lacks.
bool pass_is_upstream_only(Str argument);
