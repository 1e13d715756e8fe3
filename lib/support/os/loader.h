// Shared libraries.
#pragma once

#include "support/buffer.h"
#include "support/vec.h"

typedef VEC(void *) LibraryVec;

// Opens a library for good, and lets those that follow use its symbols. A name without a slash is looked for in the
// working folder first, then where the system keeps libraries. Returns a handle for dlsym, or appends why it cannot.
void *loader_open_globally(Str path, Buffer *problem);

// Appends a handle for each loaded library, or program, that itself defines `symbol`, whichever way it was opened.
// They stay loaded.
void loader_find_definers(const char *symbol, LibraryVec *handles);
