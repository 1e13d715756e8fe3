// Runs programs on a heap that keeps count.
#pragma once

#include <mlir-c/ExecutionEngine.h>

/// Lowers a program by these passes and compiles it. The caller destroys the engine.
MlirExecutionEngine compile_program(const char *text, const char *passes);
/// The most chunks that were allocated at once since the heap was cleared.
int heap_peak(void);
/// Empties the heap. Returns how many chunks were not freed exactly once.
int clear_heap(void);
