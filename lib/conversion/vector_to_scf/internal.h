// What the files of convert-vector-to-scf share.
#pragma once

#include "dialect/affine/affine.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/transforms/make.h"

typedef struct ScfOptions {
  int64_t target_rank;
  bool unrolls, lowers_tensors, lowers_scalable;
} ScfOptions;

// The `user` of the patterns below.
typedef struct ScfLowering {
  ScfOptions options;
  Map pending; // the transfers that an earlier step made, and that are still of too high a rank
} ScfLowering;

// Take the first dimension off a transfer: with a loop over a buffer, which the first sets up, or unrolled.
bool transfer_stage_in_buffer(Rewriter *rewriter, Op *op, void *user);
bool transfer_to_row_loop(Rewriter *rewriter, Op *op, void *user);
bool transfer_unroll(Rewriter *rewriter, Op *op, void *user);
// A transfer of one dimension that is not contiguous -> a loop over its elements.
bool transfer_to_element_loop(Rewriter *rewriter, Op *op, void *user);
// A write of a transposed vector whose rows are scalable -> a loop over its columns.
bool transposed_write_to_loop(Rewriter *rewriter, Op *op, void *user);
bool print_to_loops(Rewriter *rewriter, Op *op, void *user);

// The size that the type gives a dimension of a vector, times `vscale` if that is scalable.
Value *make_true_size(Rewriter *rewriter, Type *vector, size_t dim, Value *size);
