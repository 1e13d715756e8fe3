// The transformations of buffers that can be called directly.
#pragma once

#include "rewrite/rewriter.h"

// Replaces each `bufferization.dealloc` in `root` by conditional `memref.dealloc` ops. Reports why it cannot.
bool lower_deallocations(Op *root);
