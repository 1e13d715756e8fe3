// Tells a profiler the names of functions that were linked at run time.
#pragma once

#include "support/base.h"

// Whether this process was started by one.
bool profiler_is_present(void);

// `object` is an object file as LLVM wrote it. `find` gives the address of a global symbol of it, or NULL.
void profiler_announce(Str object, void *(*find)(void *user, const char *name), void *user);
