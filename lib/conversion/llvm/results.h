// The struct in which a function gives several results.
#pragma once

#include "conversion/llvm/lowering.h"

// An op that inserts or extracts a member spells the whole struct, and LLVM copies all members for it. So past this
// many, the members go through memory.
enum { FEW_RESULTS = 64 };

// Makes the struct for the lowering of a return.
Value *emit_packed_results(Rewriter *rewriter, Type *type, Values members);
// Appends the members of the struct that the lowering of `call` has got.
void emit_unpacked_results(Rewriter *rewriter, const Op *call, Value *packed, ValueVec *members);
