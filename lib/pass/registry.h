// The passes that pipeline text can name: one list for the process, safe to use from any thread.
#pragma once

#include "pass/pass.h"

// Adds a definition that lives as long as the process, unless one with its argument is there.
void pass_register(const PassDef *def);
// The same for those of a family, or for NULL all, in a list that ends with NULL.
void pass_register_family(const PassDef *const *defs, const char *family);

size_t pass_registry_size(void);
// In the order of their arguments. NULL past the end.
const PassDef *pass_registry_at(size_t index);
// NULL if there is none.
const PassDef *pass_registry_find(Str argument);

// Creates a registered pass with the given options. On failure, appends the cause to `error` and returns NULL.
Pass *pass_create_named(Str argument, Str options, Buffer *error);

// The names of MLIR 22's passes and pipelines that the library lacks, each followed by a space.
extern const char upstream_only_passes[];
