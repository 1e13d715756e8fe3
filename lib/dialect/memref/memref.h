// The memref dialect: allocating, accessing and viewing buffers.
#pragma once

#include "dialect/common/reshape.h"
#include "dialect/common/slice.h"
#include "dialect/memref/ops.h"

extern const DialectDef memref_dialect;

COMMON_POSITION(ALLOC_SIZES, MEMREF_ALLOC_DYNAMIC_SIZES, MEMREF_ALLOCA_DYNAMIC_SIZES);
COMMON_POSITION(ALLOC_SYMBOLS, MEMREF_ALLOC_SYMBOL_OPERANDS, MEMREF_ALLOCA_SYMBOL_OPERANDS);
COMMON_POSITION(ALLOC_ALIGNMENT, MEMREF_ALLOC_ALIGNMENT, MEMREF_ALLOCA_ALIGNMENT, MEMREF_REALLOC_ALIGNMENT);

COMMON_POSITION(LOAD_MEMREF, MEMREF_LOAD_MEMREF, MEMREF_PREFETCH_MEMREF, MEMREF_GENERIC_ATOMIC_RMW_MEMREF);
COMMON_POSITION(LOAD_INDICES, MEMREF_LOAD_INDICES, MEMREF_PREFETCH_INDICES, MEMREF_GENERIC_ATOMIC_RMW_INDICES);
COMMON_POSITION(STORE_VALUE, MEMREF_STORE_VALUE, MEMREF_ATOMIC_RMW_VALUE);
COMMON_POSITION(STORE_MEMREF, MEMREF_STORE_MEMREF, MEMREF_ATOMIC_RMW_MEMREF);
COMMON_POSITION(STORE_INDICES, MEMREF_STORE_INDICES, MEMREF_ATOMIC_RMW_INDICES);
COMMON_POSITION(ACCESS_NONTEMPORAL, MEMREF_LOAD_NONTEMPORAL, MEMREF_STORE_NONTEMPORAL);
COMMON_POSITION(ACCESS_ALIGNMENT, MEMREF_LOAD_ALIGNMENT, MEMREF_STORE_ALIGNMENT);

// What a view or a cast is taken of.
SHARED_NAMES(source);
COMMON_POSITION(VIEW_SOURCE, MEMREF_SOURCE, MEMREF_EXPAND_SHAPE_SRC, MEMREF_COLLAPSE_SHAPE_SRC, MEMREF_TRANSPOSE_IN,
                MEMREF_ASSUME_ALIGNMENT_MEMREF);

COMMON_POSITION(METADATA_BASE, MEMREF_EXTRACT_STRIDED_METADATA_BASE_BUFFER);
COMMON_POSITION(METADATA_OFFSET, MEMREF_EXTRACT_STRIDED_METADATA_OFFSET);
COMMON_POSITION(METADATA_SIZES, MEMREF_EXTRACT_STRIDED_METADATA_SIZES);
COMMON_POSITION(METADATA_STRIDES, MEMREF_EXTRACT_STRIDED_METADATA_STRIDES);

// What the code in dialect/common relies on.
SAME_POSITION(DIM_SOURCE, MEMREF_DIM_SOURCE);
SAME_POSITION(DIM_INDEX, MEMREF_DIM_INDEX);
SAME_POSITION(RESHAPE_SOURCE, MEMREF_RESHAPE_SOURCE, MEMREF_EXPAND_SHAPE_SRC, MEMREF_COLLAPSE_SHAPE_SRC);
SAME_POSITION(RESHAPE_DYNAMIC_SHAPE, MEMREF_RESHAPE_SHAPE, MEMREF_EXPAND_SHAPE_OUTPUT_SHAPE);
SAME_POSITION(RESHAPE_REASSOCIATION, MEMREF_EXPAND_SHAPE_REASSOCIATION, MEMREF_COLLAPSE_SHAPE_REASSOCIATION);
SAME_POSITION(RESHAPE_STATIC_SHAPE, MEMREF_EXPAND_SHAPE_STATIC_OUTPUT_SHAPE);
SAME_POSITION(SLICE_OFFSETS, MEMREF_SUBVIEW_STATIC_OFFSETS, MEMREF_REINTERPRET_CAST_STATIC_OFFSETS);
SAME_POSITION(SLICE_SIZES, MEMREF_SUBVIEW_STATIC_SIZES, MEMREF_REINTERPRET_CAST_STATIC_SIZES);
SAME_POSITION(SLICE_STRIDES, MEMREF_SUBVIEW_STATIC_STRIDES, MEMREF_REINTERPRET_CAST_STATIC_STRIDES);

// With this attribute, `memref.extract_aligned_pointer_as_index` gives the address that was allocated. Unlike the
// aligned one, a `memref.view` shares that with its source.
#define MEMREF_OF_ALLOCATION "memref.of_allocation"

// Signatures of dependent dialects can use the attribute rules `AtomicKind` (an i64) and `Alignment` (a power of two).
typedef enum AtomicKind {
  ATOMIC_ADDF,
  ATOMIC_ADDI,
  ATOMIC_ANDI,
  ATOMIC_ASSIGN,
  ATOMIC_MAXIMUMF,
  ATOMIC_MAXNUMF,
  ATOMIC_MAXS,
  ATOMIC_MAXU,
  ATOMIC_MINIMUMF,
  ATOMIC_MINNUMF,
  ATOMIC_MINS,
  ATOMIC_MINU,
  ATOMIC_MULF,
  ATOMIC_MULI,
  ATOMIC_ORI,
  ATOMIC_XORI,
} AtomicKind;

extern const EnumDef memref_atomic_kinds;
// Whether the kind combines values of this type.
bool atomic_kind_takes(AtomicKind kind, Type *type);

// Whether `memref.cast` can go from one memref type to the other.
bool memref_can_cast(Type *from, Type *to);
// The type of a slice of a strided memref, without the dimensions that `dropped`, which may be NULL, flags.
Type *memref_subview_type(Type *source, const Slice *slice, const BoolVec *dropped);
// Flags the dimensions of its source that a subview drops.
void memref_subview_dropped(const Op *op, BoolVec *dropped);
// The types that reshaping a strided memref gives. The second is NULL if a group is not contiguous.
Type *memref_expanded_type(Type *source, Ints shape, Attr *reassociation);
Type *memref_collapsed_type(Type *source, Attr *reassociation);

// `def` is `memref.alloc` or `memref.alloca`, and `alignment` may be NULL. The layout has no symbols.
Value *memref_build_alloc(Rewriter *rewriter, const OpDef *def, Type *type, Values sizes, Attr *alignment);
Value *memref_build_load(Rewriter *rewriter, Value *memref, Values indices);
Op *memref_build_store(Rewriter *rewriter, Value *value, Value *memref, Values indices);

// Each round of a loop gives its stack memory back. These put the body in a `memref.alloca_scope` where that would
// otherwise be lost: before the loop is replaced by its body, and before so many copies of the body follow each other.
void memref_keep_scope(Rewriter *rewriter, Op *loop);
void memref_scope_copies(Rewriter *rewriter, Op *loop, uint64_t copies);

// `, read, locality<3>, data`, from and to the three PREFETCH_ slots that `slots` points to.
bool memref_parse_prefetch_hints(Parser *p, Attr **slots);
void memref_print_prefetch_hints(Printer *p, Attr *const *slots);

// The interfaces of `memref.alloca`, and of loads and stores.
extern const Model memref_alloca_models[], memref_access_models[];
