// The shared libraries of an engine.
#pragma once

#include "support/map.h"
#include "support/os/loader.h"
#include "target/libllvm.h"

// All zero is none.
typedef struct Libraries {
  LibraryVec handles;
  VEC(void *) destroyers; // of those that were initialized
  StrMap exports;         // name -> address, from their initializers
  Arena names;
} Libraries;

// Opens and initializes one more, or appends why it cannot.
bool libraries_add(Libraries *libraries, const LibLlvm *llvm, Str path, Buffer *problem);
// The address of a symbol, or NULL.
void *libraries_find(const Libraries *libraries, const char *name);
// Their code stays loaded, as a thread that it started may still run.
void libraries_close(Libraries *libraries);
