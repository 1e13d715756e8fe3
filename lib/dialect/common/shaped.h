// What tensors and memrefs have in common: sizes that may be dynamic, dimensions and casts.
#pragma once

#include "dialect/common/mixed.h"
#include "interfaces/destination.h"
#include "interfaces/reify.h"

// Sizes, strides and offsets. A result that overflows is DYNAMIC; zero times anything is zero.
int64_t size_add(int64_t a, int64_t b);
int64_t size_mul(int64_t a, int64_t b);
int64_t size_product(Ints sizes);
// Whether all terms are static, and their sum overflows.
bool sum_overflows(Ints terms);
static inline bool sizes_may_agree(int64_t a, int64_t b) { return a == b || a == DYNAMIC || b == DYNAMIC; }
// Whether `a` says all that `b` does.
static inline bool size_refines(int64_t a, int64_t b) { return a != DYNAMIC || b == DYNAMIC; }

static inline Ints ints_slice(Ints numbers, size_t start, size_t size) { return (Ints){numbers.items + start, size}; }
size_t count_dynamic(Ints sizes);
static inline int64_t type_dim(Type *type, size_t dim) { return type_shape(type).items[dim]; }
// The one of `sizes`, which has a value per dynamic dimension of `type`, that stands for `dim`.
static inline Value *dynamic_size_of(Type *type, Values sizes, size_t dim) {
  return values_at(sizes, count_dynamic(ints_slice(type_shape(type), 0, dim)));
}
// A ranked tensor or memref with another shape. It keeps its encoding, or its layout and memory space.
Type *type_with_shape(Type *type, Ints shape);

// The offset and strides of a ranked memref, which mean something only if it is strided.
typedef struct Layout {
  IntVec strides;
  int64_t offset;
  bool is_strided;
  int64_t storage[8];
} Layout;

#define LOCAL_LAYOUT(name, memref)                                                                                     \
  CLEANUP(vec_free) Layout name;                                                                                       \
  layout_read(&name, memref)
static inline void layout_read(Layout *layout, Type *memref) {
  layout->strides = (IntVec){.items = layout->storage, .capacity = COUNT(layout->storage), .borrowed = true};
  layout->offset = 0;
  layout->is_strided = type_strides(memref, &layout->strides, &layout->offset);
}

// Of a ranked memref. `strided<[1]>` is the identity too.
bool memref_has_identity_layout(Type *type);

// The number that an entry is; DYNAMIC for a value.
static inline int64_t mixed_static(ValueOrAttr entry) { return entry.value ? DYNAMIC : attr_int_value(entry.attr); }
// The number that an entry is or is defined by; DYNAMIC if there is none.
int64_t mixed_number(ValueOrAttr entry);
// Appends `statics`, with the next of `dynamic` in the place of each DYNAMIC.
void mixed_join(Context *context, Ints statics, Values dynamic, ValueOrAttrVec *list);
// Appends the static entries, and DYNAMIC for each of the others.
void mixed_statics(const ValueOrAttrVec *list, IntVec *statics);
// One entry of the list that a verified op keeps in a slot and an operand group.
ValueOrAttr mixed_at(const Op *op, size_t slot, size_t group, size_t index);
// Whether each entry of that list is, or is defined by, this number.
bool mixed_all_are(const Op *op, size_t slot, size_t group, int64_t number);
// Whether a constant defines one of the values.
bool any_is_constant(Values values);
// The type with those dynamic dimensions made static whose entry of `sizes` is a constant that is not negative.
// Appends the other entries to `rest`. NULL if there is no such constant.
Type *type_with_constant_sizes(Type *type, Values sizes, ValueVec *rest);

// Checks that there is an index per dimension of `type`, or a size per dynamic one.
bool check_index_count(Op *op, Type *type, size_t count);
bool check_dynamic_sizes(Op *op, Type *type, size_t count);
bool check_same_element(Op *op, Type *a, Type *b);

// Dimensions. These take a tensor or a memref.

enum { DIM_SOURCE, DIM_INDEX }; // the operands of `tensor.dim` and `memref.dim`

// Builds `tensor.dim` or `memref.dim`; the second gives what that folds to, if it does.
Value *shaped_build_dim(Rewriter *rewriter, Value *shaped, size_t dim);
Value *shaped_build_or_fold_dim(Rewriter *rewriter, Value *shaped, size_t dim);
// The size of a dimension: static if the type says so. The second appends those of all dimensions.
ValueOrAttr shaped_size(Rewriter *rewriter, Value *shaped, size_t dim);
void shaped_sizes(Rewriter *rewriter, Value *shaped, ValueOrAttrVec *sizes);
// Whether a `dim` op asks for a constant dimension, within the rank of its source.
bool dim_position(const Op *op, size_t *dim);
// Replaces a `dim` op by an integer, cast to an index if need be.
bool replace_with_index(Rewriter *rewriter, Op *op, Value *size);

// What the two `dim` ops, and the two `rank` ops, have in common.
#define DIM_DEFINITION(type)                                                                                           \
  .signature = "(source: " type ", index: index) -> (result: index)",                                                  \
  .format = "attr-dict $source `,` $index `:` type($source)", .traits = NO_EFFECTS, .verify = verify_dim,              \
  .result_name = "dim", .is_speculatable = dim_is_speculatable
bool verify_dim(Op *op);
static inline bool op_is_dim(const Op *op) { return op && op_def(op)->verify == verify_dim; }
bool dim_is_speculatable(Op *op);
FoldStatus fold_rank(Fold *fold);

// Casts

// Whether both are ranked tensors, or ranked memrefs, that differ only in sizes, strides and offsets of which `a` knows
// no fewer.
bool type_refines(Type *a, Type *b);
// The source of the `tensor.cast` or `memref.cast` that defines `value`, if that cast only forgets; else NULL. A user
// that accepts any shape may take the source instead.
Value *cast_refined_source(Value *value);
// Builds `tensor.cast` or `memref.cast`, unless the value has the type already.
Value *shaped_build_cast(Rewriter *rewriter, Value *value, Type *type);
// Replaces `op`, which has one result, by `value`, cast to the type of that result if need be.
bool replace_with_cast(Rewriter *rewriter, Op *op, Value *value);
// op(tensor.cast(x)) -> op(x) in place, where the cast only forgets.
FoldStatus fold_tensor_casts(Fold *fold);
// op(memref.cast(x)) -> op(x) in place, where x has a rank. The second leaves the uses of `kept` alone.
FoldStatus fold_memref_casts(Fold *fold);
FoldStatus fold_memref_casts_except(Fold *fold, Value *kept);

// Hooks for `is_speculatable`. The first is for an op whose verifier checks all that it needs of static shapes; the
// second for a cast, which is undefined if it promises a size that its source does not have.
bool shapes_are_static(Op *op);
bool cast_only_forgets(Op *op);

// The ReifyInterface of an op whose result is shaped like its init, or has an operand per dynamic size after all
// others.
extern const ReifyInterface reify_like_init, reify_from_last_operands;
