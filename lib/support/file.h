// Reading whole files.
#pragma once

#include "support/buffer.h"

// Appends the file at `path`, or standard input for "-". Returns 0, or the `errno` that says why it failed.
int file_read(Str path, Buffer *contents);
// Maps a regular file for reading. Returns 0 or an `errno`; either way, file_unmap releases the contents.
int file_map(Str path, Str *contents);
void file_unmap(Str contents);
