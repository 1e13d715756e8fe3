// Reading whole files.
#pragma once

#include "support/buffer.h"

// Appends the file at `path`, or standard input for "-". Returns 0, or the `errno` that says why it failed.
int file_read(Str path, Buffer *contents);
