// Writes a module of the llvm dialect as the text of LLVM IR. That takes no part of LLVM.
#pragma once

#include "ir/op.h"

// The release of LLVM whose syntax is the default.
enum { LLVM_VERSION = 22 };

// All zero gives the module as it is.
typedef struct ExportOptions {
  unsigned llvm_version; // of the reader
  // For code that is to run in this process: the host's target, in place of the module's. Each function that can be
  // looked up then gets a wrapper, and the module gets the functions below.
  const char *host_triple, *host_layout;
} ExportOptions;

// A wrapper takes an array of pointers: to each argument, and then to room for the result.
#define PACKED_PREFIX "_mlir_"
// These call the constructors, and the destructors, in order.
#define CONSTRUCT_FUNCTION "mlirc.construct"
#define DESTRUCT_FUNCTION "mlirc.destruct"
// Every module has this one, which does nothing. Looking it up links the module.
#define ANCHOR_FUNCTION "mlirc.anchor"

// Appends the text, or reports the first thing that has none and appends nothing. `module` is a verified op with one
// block.
bool export_module(Op *module, ExportOptions options, Buffer *out);
