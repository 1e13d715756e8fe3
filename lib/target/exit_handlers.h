// Handlers that compiled code registers with the C library. They belong to an owner, as those of a shared library
// belong to that: they run when the process exits or when the owner's code goes away, whichever is first.
#pragma once

#include "support/buffer.h"

// If `name` is a function that registers handlers, appends LLVM IR that defines it for `owner` and returns true.
bool exit_handlers_define(const char *name, const void *owner, Buffer *text);
// Runs the owner's exit handlers, the latest first, and forgets all its handlers.
void exit_handlers_run(void *owner);
