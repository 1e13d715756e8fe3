// Slices: the offsets, sizes and strides of `memref.subview`, `tensor.extract_slice` and their kin.
#pragma once

#include "dialect/common/shaped.h"

// A slice op keeps its three lists in its first slots, and in its last three operand groups.
typedef enum SliceList { SLICE_OFFSETS, SLICE_SIZES, SLICE_STRIDES, SLICE_LISTS } SliceList;
#define SLICE_OPERANDS "offsets: index..., sizes: index..., strides: index..."
#define SLICE_ATTRS "{static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array}"
#define SLICE_FORMAT                                                                                                   \
  " `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes)"            \
  " custom<DynamicIndexList>($strides, $static_strides) attr-dict "

static inline size_t slice_group(const Op *op, SliceList list) { return op->info->operands.size - SLICE_LISTS + list; }
static inline Ints slice_statics(const Op *op, SliceList list) { return attr_i64s(op_attr(op, list)); }
static inline Values slice_dynamics(const Op *op, SliceList list) { return op_group(op, slice_group(op, list)); }
// The dynamic entries of all three lists.
static inline Values slice_operands(const Op *op) { return values_skip(op_operands(op), slice_group(op, 0)); }
static inline ValueOrAttr slice_at(const Op *op, SliceList list, size_t dim) {
  return mixed_at(op, list, slice_group(op, list), dim);
}
static inline bool slice_all_are(const Op *op, SliceList list, int64_t number) {
  return mixed_all_are(op, list, slice_group(op, list), number);
}

typedef struct Slice {
  union {
    struct {
      ValueOrAttrVec offsets, sizes, strides;
    };
    ValueOrAttrVec lists[SLICE_LISTS];
  };
  ValueOrAttr storage[SLICE_LISTS][4];
} Slice;

// Declares the slice of a verified op or, for NULL, one with empty lists.
#define LOCAL_SLICE(name, op)                                                                                          \
  CLEANUP(slice_free) Slice name;                                                                                      \
  slice_read(&name, op)
void slice_read(Slice *slice, const Op *op);
void slice_free(Slice *slice);
// Builds a slice op. `operands` come before the lists. `type` is that of the result, or NULL if there is none to give.
Op *slice_build(Rewriter *rewriter, const OpDef *def, Values operands, const Slice *slice, Type *type);

// Checks the lists: that there are so many offsets, a size and a stride per dimension, and no negative offset or size.
bool slice_verify_lists(Op *op, size_t offset_count, size_t rank);
// Checks the lists and their bounds against `whole`, and that `part` has their sizes, but for some that are 1.
bool slice_verify(Op *op, Type *whole, Type *part);

// Whether the static entries keep the slice within `whole`.
bool slice_fits(const Slice *slice, Type *whole);
// Turns each static offset or size that the verifier would refuse into a value. Such a slice is an error only once it
// runs.
void slice_hide_misfits(Rewriter *rewriter, Slice *slice, Type *whole);
// Whether the op takes all of a static `whole`.
bool slice_is_whole(const Op *op, Type *whole);
// Whether two slice ops have the same lists.
bool slices_equal(const Op *a, const Op *b);
// Makes the constants static in the first list that has some. Offsets and sizes must not be negative, and strides not
// zero unless that is allowed. Returns whether there was one.
bool slice_fold_constants(Slice *slice, bool allow_zero_strides);

// Rank reduction. Whether `shape` is `sizes` without some that are 1, and then likewise for the strides if those are
// given. `dropped`, which may be NULL, gets a flag per size. Where there is a choice, the first are dropped.
bool find_dropped_dims(Ints sizes, Ints shape, const int64_t *strides, const int64_t *kept_strides, BoolVec *dropped);
// Appends the numbers whose flag is not set.
void without_dropped(Ints numbers, const BoolVec *dropped, IntVec *kept);
// The position among all dimensions of the `dim`th that is kept.
size_t kept_dim(const BoolVec *dropped, size_t dim);
