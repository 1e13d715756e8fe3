// What the definitions of the two transfers share with their folds.
#pragma once

#include "dialect/vector/helpers.h"

// The parts of a verified `vector.transfer_read` or `vector.transfer_write`.
typedef struct Transfer {
  Op *op;
  Value *base, *mask; // the mask may be NULL
  Values indices;
  Type *vector;
  AffineMap *map;
  Attrs in_bounds; // a flag per result of the map
} Transfer;

Transfer transfer_of(Op *op);
// The `in_bounds` that promises nothing.
Attr *transfer_unknown_bounds(AffineMap *map);

// Whether it is on a tensor, and is known to touch nothing outside that.
bool transfer_is_speculatable(Op *op);

FoldStatus transfer_fold_read(Fold *fold);
FoldStatus transfer_fold_write(Fold *fold);
bool transfer_forward_permuted(Rewriter *rewriter, Op *op);
bool transfer_skip_overwritten(Rewriter *rewriter, Op *op);
