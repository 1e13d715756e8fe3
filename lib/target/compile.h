// Compiles the text of LLVM IR to an object file, in isolation: whatever LLVM meets there, this process goes on.
#pragma once

#include "target/libllvm.h"

typedef struct Compilation {
  const LibLlvm *llvm;
  const char *triple;
  int level; // 0 to 3
  Str text;
  // Links the object on trial, also in isolation, or appends why it cannot. May be NULL.
  bool (*try_link)(void *user, Str object, Buffer *problem);
  void *user;
} Compilation;

// Registers the back end for this processor, or appends why it cannot.
bool compile_prepare(const LibLlvm *llvm, Buffer *problem);
// `answer` starts empty, and gets the object file or why there is none.
bool compile_object(const Compilation *compilation, Buffer *answer);
