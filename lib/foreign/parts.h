// The named parts of a signature, as the C API sees them.
#pragma once

#include "foreign/handles.h"
#include "mlir-c/DefineDialect.h"

// What the lists of a signature have in common.
typedef struct Part {
  Str name, constraint;
  Arity arity;
  unsigned effects;
} Part;

size_t part_count(const OpInfo *info, MlircPartKind kind);
Part part_at(const OpInfo *info, MlircPartKind kind, size_t index);
// The part of a signature with this name. Returns whether there is one.
bool find_part(const OpInfo *info, Str name, MlircPartKind *kind, size_t *index);
