// The dialects that the library has.
#pragma once

#include "ir/definition.h"

// Sorted by name, and NULL-terminated.
extern const DialectDef *const all_dialects[];
