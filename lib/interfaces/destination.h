// Destination-passing style: ops that are given the tensors or buffers that they write.
#pragma once

#include "ir/op.h"

// An op that writes into operands, its inits. Each result is the next value of the init at its position.
typedef struct DestinationInterface {
  Values (*inits)(Op *op); // a slice of the op's operands
  bool keeps_casts;        // opts out of the tensor dialect's pattern that folds `tensor.cast` into such ops
} DestinationInterface;

DECLARE_INTERFACE(DestinationInterface);
