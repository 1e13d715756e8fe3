// What the lowering of functions and that of their C interfaces share.
#pragma once

#include "conversion/llvm/lowering.h"

// The attribute that asks for a C interface.
#define C_INTERFACE "llvm.emit_c_interface"

// Copies the discardable attributes of a `func.func`, but those that only steer its lowering.
void copy_function_attrs(Op *from, Op *to);
// Adds `_mlir_ciface_NAME`, which takes memrefs, and a result that is a struct, by pointer. It calls `lowered` or, if
// that has no body, is called by it. `counts` says how many arguments of `lowered` stand for each of `original`.
void build_c_interface(Rewriter *rewriter, Op *original, Op *lowered, Ints counts);
// Reports if there is no place for that interface.
bool check_c_interface(Rewriter *rewriter, Op *original);
