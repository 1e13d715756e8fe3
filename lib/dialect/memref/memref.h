// The memref dialect: allocating, accessing and viewing buffers.
#pragma once

#include "dialect/common/reshape.h"
#include "dialect/common/slice.h"

extern const DialectDef memref_dialect;

extern const OpDef memref_alloc, memref_alloca, memref_realloc, memref_dealloc, memref_alloca_scope,
    memref_alloca_scope_return, memref_global, memref_get_global;
extern const OpDef memref_load, memref_store, memref_copy, memref_prefetch, memref_dma_start, memref_dma_wait;
extern const OpDef memref_atomic_rmw, memref_generic_atomic_rmw, memref_atomic_yield;
extern const OpDef memref_dim, memref_rank, memref_extract_strided_metadata, memref_extract_aligned_pointer_as_index;
extern const OpDef memref_cast, memref_memory_space_cast, memref_reinterpret_cast, memref_assume_alignment,
    memref_distinct_objects;
extern const OpDef memref_subview, memref_view, memref_transpose, memref_reshape, memref_expand_shape,
    memref_collapse_shape;

// Operand groups. A view or cast has its source first.
enum { ALLOC_SIZES, ALLOC_SYMBOLS };
enum { LOAD_MEMREF, LOAD_INDICES };
enum { STORE_VALUE, STORE_MEMREF, STORE_INDICES }; // also of `memref.atomic_rmw`
enum { COPY_SOURCE, COPY_TARGET };
enum { VIEW_SOURCE, VIEW_SHIFT, VIEW_SIZES };

// Result groups
enum { METADATA_BASE, METADATA_OFFSET, METADATA_SIZES, METADATA_STRIDES };

// Attribute slots
enum { ALLOC_ALIGNMENT };
enum { ACCESS_NONTEMPORAL, ACCESS_ALIGNMENT };
enum { GLOBAL_NAME, GLOBAL_VISIBILITY, GLOBAL_TYPE, GLOBAL_VALUE, GLOBAL_CONSTANT, GLOBAL_ALIGNMENT };
enum { PREFETCH_IS_WRITE, PREFETCH_LOCALITY, PREFETCH_IS_DATA };
enum { ATOMIC_KIND };
enum { TRANSPOSE_MAP };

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
