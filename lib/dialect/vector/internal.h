// What the files of the vector dialect share.
#pragma once

#include "dialect/common/look_back.h"
#include "dialect/vector/helpers.h"
#include "text/format.h"

// Ops

static inline FoldStatus fold_source_to(Fold *fold, Value *source) {
  op_set_operand(fold->op, VECTOR_SOURCE, source);
  return FOLD_IN_PLACE;
}

// Checks that the first operand has the result's element type.
bool vector_verify_same_element(Op *op);
// Checks that the result has the type that follows from the rest.
bool vector_verify_result(Op *op, Type *expected);
// Checks that `base` is a ranked memref or tensor with `count` dimensions.
bool vector_verify_index_count(Op *op, Type *base, size_t count);
// Checks that the combining kind in a slot applies to this element type.
bool vector_verify_kind(Op *op, size_t slot, Type *element);

// Constants

// A constant with more elements than this is copied by an insertion only where that leaves no second one; and none is
// spelled out past the second limit.
enum { SHARED_CONSTANT_LIMIT = 256, CONSTANT_LIMIT = 1 << 24 };

// The elements of a dense constant at these row-major indices, as a constant of `type`.
Attr *vector_pick_elements(Attr *dense, Ints indices, Type *type);
// `dest` with the elements of `source`, in order, at these rising indices.
Attr *vector_replace_elements(Attr *dest, Attr *source, Ints indices);
// The constant as a number of this type, or NULL. That of an integer may be written with another type, as LLVM's are.
Attr *vector_as_element(Attr *constant, Type *element);

// Values

// The scalar that `value` is a broadcast of, or NULL.
Value *vector_splat_source(Value *value);
// What `value` is a broadcast of, also through a shape cast that only adds leading dimensions; or NULL.
Value *vector_broadcast_source(Value *value);
// Whether a transposition leaves the elements in their order.
bool vector_transpose_keeps_order(Op *transpose);

bool vector_verify_position(Op *op, Type *vector, size_t group, Type *part);
// Makes the indices static that are constants within bounds, or poison. Returns whether there was one.
bool vector_fold_position(Fold *fold, Type *vector, size_t group);
// The folds of extract that look through the op that defines its source.
FoldStatus vector_fold_extract_through(Fold *fold);

// Replaces `op` by a mask of its type with these bounds, which are first brought within that type.
bool vector_replace_with_constant_mask(Rewriter *rewriter, Op *op, IntVec *bounds);
#define MASKABLE(...) MODELS(MODEL(Maskable, __VA_ARGS__))

// Patterns on other dialects' ops
bool vector_add_into_contraction(Rewriter *rewriter, Op *add);
bool vector_write_into_slice(Rewriter *rewriter, Op *insert);
