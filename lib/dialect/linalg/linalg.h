// The linalg dialect: structured computations on tensors and buffers.
//
// A structured op is a nest of loops. A map per operand says which element an iteration touches, and the op's region
// computes the outputs' elements from those.
#pragma once

#include "dialect/linalg/ops.h"
#include "ir/terms/affine.h"
#include "rewrite/rewriter.h"

extern const DialectDef linalg_dialect;

// Every structured op has its inputs, then its outputs.
SHARED_NAMES(inputs, outputs, strides, dilations, fmr);
SAME_POSITION(LINALG_INPUTS, LINALG_TRANSPOSE_INPUT, LINALG_BROADCAST_INPUT);
SAME_POSITION(LINALG_OUTPUTS, LINALG_MAP_INIT, LINALG_TRANSPOSE_INIT, LINALG_BROADCAST_INIT, LINALG_REDUCE_INITS);
COMMON_POSITION(LINALG_DIMENSIONS, LINALG_REDUCE_DIMENSIONS, LINALG_BROADCAST_DIMENSIONS, LINALG_TRANSPOSE_PERMUTATION);

// The operands of `softmax` and of the Winograd transforms.
COMMON_POSITION(AGGREGATE_INPUT, LINALG_SOFTMAX_INPUT, LINALG_WINOGRAD_FILTER_TRANSFORM_FILTER,
                LINALG_WINOGRAD_INPUT_TRANSFORM_INPUT, LINALG_WINOGRAD_OUTPUT_TRANSFORM_VALUE);
COMMON_POSITION(AGGREGATE_OUTPUT, LINALG_SOFTMAX_OUTPUT, LINALG_WINOGRAD_FILTER_TRANSFORM_OUTPUT,
                LINALG_WINOGRAD_INPUT_TRANSFORM_OUTPUT, LINALG_WINOGRAD_OUTPUT_TRANSFORM_OUTPUT);

COMMON_POSITION(PACK_SOURCE, LINALG_PACK_SOURCE, LINALG_UNPACK_SOURCE);
COMMON_POSITION(PACK_DEST, LINALG_PACK_DEST, LINALG_UNPACK_DEST);
COMMON_POSITION(PACK_OUTER_ORDER, LINALG_PACK_OUTER_DIMS_PERM, LINALG_UNPACK_OUTER_DIMS_PERM);
COMMON_POSITION(PACK_TILED_DIMS, LINALG_PACK_INNER_DIMS_POS, LINALG_UNPACK_INNER_DIMS_POS);
COMMON_POSITION(PACK_STATIC_TILES, LINALG_PACK_STATIC_INNER_TILES, LINALG_UNPACK_STATIC_INNER_TILES);

typedef enum IteratorType { ITERATOR_PARALLEL, ITERATOR_REDUCTION } IteratorType;
typedef enum WinogradSize { WINOGRAD_2_3, WINOGRAD_4_3, WINOGRAD_2_5 } WinogradSize;
typedef enum TypeFn { CAST_SIGNED, CAST_UNSIGNED } TypeFn;

// The enum attributes, for attr_enum.
extern const TermDef linalg_iterator_attr, linalg_type_fn_attr, linalg_elementwise_kind_attr;
extern const TermDef linalg_unary_fn_attr, linalg_binary_fn_attr, linalg_ternary_fn_attr;

typedef VEC(AffineMap *) AffineMapVec;
typedef VEC(IteratorType) IteratorVec;

// The first two methods append, and work once the op's `verify` hook has passed.
typedef struct StructuredInterface {
  void (*maps)(Op *op, AffineMapVec *maps);          // one per operand
  void (*iterators)(Op *op, IteratorVec *iterators); // one per loop
  bool (*fill_region)(Op *op);      // for an op whose body follows from the rest of it; see linalg_fill_region
  void (*add_default_maps)(Op *op); // for an op that may be built without its `indexing_maps`
} StructuredInterface;

DECLARE_INTERFACE(StructuredInterface);

// The methods of a structured op, else NULL. Takes NULL.
static inline const StructuredInterface *linalg_methods(const Op *op) {
  return op ? op_model(op, StructuredInterface) : NULL;
}
static inline Values linalg_inputs(const Op *op) { return op_group(op, LINALG_INPUTS); }
static inline Values linalg_outputs(const Op *op) { return op_group(op, LINALG_OUTPUTS); }
// An operand that is no ranked tensor or memref counts as one element, of rank 0.
static inline bool linalg_is_indexed(Type *type) { return type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF; }
static inline size_t linalg_rank(Type *type) { return linalg_is_indexed(type) ? type_rank(type) : 0; }
static inline Type *linalg_element(Type *type) { return linalg_is_indexed(type) ? type_element(type) : type; }
// Whether a verified op works on tensors and not on buffers.
bool linalg_is_on_tensors(Op *op);
// Whether it is a named op whose verifier insists on a body that multiplies and adds.
bool linalg_is_named_contraction(const Op *op);
size_t linalg_loop_count(Op *op);
Attr *linalg_maps_attr(Context *context, const AffineMapVec *maps);
// Appends how often each loop of a verified op runs, or DYNAMIC.
void linalg_loop_ranges(Op *op, IntVec *ranges);
// Whether the static sizes of a verified op agree. The verifier asks only if all loops have a static range, and
// overlooks sizes of 0.
bool linalg_sizes_agree(Op *op);

// The scalar that a `linalg.fill` has filled a tensor with, or NULL.
Value *linalg_filled_value(Value *tensor);

// The definition of a named op, but for its name, for a dialect that depends on this one. `attrs` is the part of a
// signature in braces, or empty.
OpDef linalg_define_named(Arena *arena, Str attrs, Str notation);
// Reports a fault in the notation of such an op.
bool linalg_check_notation(const OpInfo *info);
// Builds a named op with its body, and a result if its output is a tensor. `attrs` are its first slots. Reports why
// there is no such op, and then returns NULL.
Op *linalg_build_named(Rewriter *rewriter, const OpDef *def, Values inputs, Value *output, Attrs attrs);
// Gives a named op the body that its definition, its operand types and its attributes imply. The op need not be valid,
// and its one region is empty. Otherwise it reports why there is no such body, changes nothing and returns false.
bool linalg_fill_region(Op *op);
