// Alias analysis: which memrefs may share memory.
//
// The queries look only inside the function that holds the values, so passes on other functions may run beside them.
#pragma once

#include "interfaces/allocation.h"

// What is left of a memref once all views and casts are taken off.
Value *memref_root(Value *memref);
// The same for memrefs that surely view one buffer: the name of a global, else the root.
const void *memref_origin(Value *memref);

// Whether they are proved to share no memory: by a fresh allocation, different globals, an op that promises it, or
// `llvm.noalias` on an argument.
bool memref_never_alias(Value *a, Value *b);
// False if that is proved, or if under `--assume-like-mlir` only a caller could make them share memory.
bool memref_may_alias(Value *a, Value *b);

// What may become of a buffer, through the uses of a memref and of its views. Each includes those before it.
typedef enum BufferUse { BUFFER_ONLY_READ, BUFFER_RETURNED, BUFFER_WRITTEN } BufferUse;
BufferUse memref_use(Value *memref);
