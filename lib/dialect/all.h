// The dialects that the library has.
#pragma once

#include "ir/definitions/definition.h"

// Sorted by name, and NULL-terminated.
extern const DialectDef *const all_dialects[];
// The lists of models that are kept apart from their definitions, ending with NULL.
extern const ExternalModel *const all_external_models[];
