// MLIR's bytecode, versions 0 to 6. docs/bytecode.md outlines the format.
#pragma once

#include "text/text.h"

enum { BYTECODE_VERSION = 6 };

typedef struct BytecodeConfig {
  int64_t version;
  bool elides_resources;
} BytecodeConfig;

// Reports why the op cannot be written, and then writes nothing.
bool bytecode_write(Buffer *out, Op *op, BytecodeConfig config);

// Reads text or bytecode, as text_parse does. With `lent`, resources point into the source where they can, and it is
// set if one does: the source must then live as long as the context.
Op *source_read(Context *context, Str source, ParseOptions options, bool *lent);
