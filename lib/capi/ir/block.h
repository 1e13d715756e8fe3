// The arguments of a new block, as public functions take them.
#pragma once

#include "capi/wrap.h"

// A check, as those of wrap.h. `context` may be null.
bool block_signature_is_valid(const char *caller, MlirContext context, intptr_t nArgs, const MlirType *types,
                              const MlirLocation *locations);
void add_block_arguments(Block *block, intptr_t count, const MlirType *types, const MlirLocation *locations);
