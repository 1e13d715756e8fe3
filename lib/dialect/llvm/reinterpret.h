// What memory gives when it is written as one type and read as another, computed on values.
#pragma once

#include "dialect/llvm/llvm.h"
#include "interfaces/data_layout.h"

// Whether a value of type `part` can be taken from, or put into, the start of one of type `whole`.
bool llvm_can_reinterpret(DataLayout layout, Type *whole, Type *part);
// These build after `access`, with its location and layout.
Value *llvm_build_read_part(Rewriter *rewriter, Op *access, Value *whole, Type *part);
Value *llvm_build_written_part(Rewriter *rewriter, Op *access, Value *whole, Value *part);
// An integer or float of whole bytes, each of which is `byte`.
Value *llvm_build_repeated_byte(Rewriter *rewriter, Value *byte, Type *type);
