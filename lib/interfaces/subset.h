// Ops that overwrite a part of a tensor, or all of it, with another.
#pragma once

#include "ir/op.h"

enum { INSERTION_SOURCE, INSERTION_DESTINATION }; // the first operands of such an op

// Without methods, the part is the whole destination.
typedef struct SubsetInsertionInterface {
  bool (*is_part)(Op *op, Value *candidate); // whether that is just the part which the op overwrites
  // The type of that part as a tensor, or NULL if it cannot be built; and building it from the other operands.
  Type *(*part_type)(Op *op);
  Value *(*build_part)(Rewriter *rewriter, Op *op);
} SubsetInsertionInterface;

DECLARE_INTERFACE(SubsetInsertionInterface);

// These take an op with a model, and supply its defaults.
bool subset_is_part(Op *insertion, Value *candidate);
Type *subset_part_type(Op *insertion);
Value *subset_build_part(Rewriter *rewriter, Op *insertion);
// Whether it is an insertion into a tensor that has no result, since it writes what parallel iterations share.
bool subset_inserts_in_parallel(const Op *op);
