// Reshapes by reassociation: `expand_shape` and `collapse_shape` of tensors and memrefs.
//
// A reassociation has, for each dimension of the collapsed type, the group of adjacent dimensions of the expanded type
// that it stands for. Here it is also given by the sizes of its groups.
#pragma once

#include "dialect/common/shaped.h"

enum { RESHAPE_SOURCE, RESHAPE_DYNAMIC_SHAPE };       // operand groups; the second is `expand_shape`'s
enum { RESHAPE_REASSOCIATION, RESHAPE_STATIC_SHAPE }; // slots, likewise

#define COLLAPSE_SIGNATURE(type) "(src: " type ") -> (result: " type ") {reassociation: Array<Array>}"
#define COLLAPSE_FORMAT "$src $reassociation attr-dict `:` type($src) `into` type($result)"
#define EXPAND_SIGNATURE(type)                                                                                         \
  "(src: " type ", output_shape: index...) -> (result: " type ")"                                                      \
  "{reassociation: Array<Array>, static_output_shape: I64Array}"
#define EXPAND_FORMAT                                                                                                  \
  "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) attr-dict"         \
  " `:` type($src) `into` type($result)"

// The group that stands for a dimension of the collapsed type, in a valid reassociation.
static inline GroupRange reassociation_group(Attr *reassociation, size_t dim) {
  Attrs members = attr_items(attr_items(reassociation).items[dim]);
  return (GroupRange){(size_t)attr_int_value(members.items[0]), members.size};
}
static inline GroupRange reshape_group(const Op *op, size_t dim) {
  return reassociation_group(op_attr(op, RESHAPE_REASSOCIATION), dim);
}
// The entries of `numbers` that a group covers.
static inline Ints group_of(Ints numbers, GroupRange group) { return ints_slice(numbers, group.start, group.size); }
Attr *reassociation_attr(Context *context, Ints group_sizes);
// Appends the shape that collapsing `expanded` gives.
void collapsed_shape(Ints expanded, Attr *reassociation, IntVec *shape);

// Checks the reassociation, the shapes and the element types.
bool verify_expand_shape(Op *op);
bool verify_collapse_shape(Op *op);
// The same for `reshape`, whose second operand holds the new shape.
bool verify_reshape_by_operand(Op *op);

// Build the op of the tensor or of the memref dialect. `sizes` has an entry per dimension of `type`.
Value *build_collapse_shape(Rewriter *rewriter, Value *source, Type *type, Attr *reassociation);
Value *build_expand_shape(Rewriter *rewriter, Value *source, Type *type, Attr *reassociation,
                          const ValueOrAttrVec *sizes);
// Appends the `output_shape` of an `expand_shape`. Where a number in it contradicts the type, the type counts.
void expand_shape_sizes(const Op *op, ValueOrAttrVec *sizes);
extern const ReifyInterface expand_shape_reify;

// The fold of all four ops, and the patterns that tensors and memrefs share.
FoldStatus fold_reshape(Fold *fold);
bool compose_like_reshapes(Rewriter *rewriter, Op *op);
bool compose_collapse_of_expand(Rewriter *rewriter, Op *op);
bool compose_expand_of_collapse(Rewriter *rewriter, Op *op);
bool sink_cast_below_collapse(Rewriter *rewriter, Op *op);
