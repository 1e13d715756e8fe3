// Memrefs in the llvm dialect.
//
// A ranked one is a struct: allocated pointer, aligned pointer, offset and, unless its rank is 0, arrays of the sizes
// and strides. An unranked one is its rank and a pointer to such a struct.
#pragma once

#include "conversion/llvm/lowering.h"

enum { FIELD_ALLOCATED, FIELD_ALIGNED, FIELD_OFFSET, FIELD_SIZES, FIELD_STRIDES };
enum { FIELD_RANK, FIELD_RANKED };

// The type of the pointers in the descriptor of any memref; NULL if its memory space is no number.
Type *descriptor_pointer_type(Type *memref);
Type *descriptor_type(Type *pointer, Type *index, size_t rank);

// `field` is FIELD_SIZES or FIELD_STRIDES.
Value *emit_extract_dim(Rewriter *rewriter, Value *descriptor, int64_t field, size_t dim);
Value *emit_insert_dim(Rewriter *rewriter, Value *descriptor, Value *value, int64_t field, size_t dim);
// A descriptor that has only its two pointers.
Value *emit_descriptor_start(Rewriter *rewriter, Type *type, Value *allocated, Value *aligned);
// Whether a memref's shape, strides and offset are all static, so that a bare pointer can stand for it.
bool memref_is_bare(Type *memref);
// The descriptor, of type `type`, of such a memref.
Value *emit_static_descriptor(Rewriter *rewriter, Type *memref, Type *type, Value *allocated, Value *aligned);

// The fields of any descriptor, one by one, as functions take them.
void descriptor_field_types(Type *descriptor, TypeVec *types);
void emit_unpack(Rewriter *rewriter, Value *descriptor, ValueVec *fields);
Value *emit_pack(Rewriter *rewriter, Type *descriptor, Values fields);

// The address of the first element of a ranked memref: the aligned pointer plus the offset.
Value *emit_buffer_address(Rewriter *rewriter, Type *memref, Value *descriptor);
// The address of an element. `flags` are LLVM_GEP_ bits.
Value *emit_element_address(Rewriter *rewriter, Type *memref, Value *descriptor, Values indices, unsigned flags);

// The bytes of the ranked descriptor that an unranked one points to.
Value *emit_ranked_size(Rewriter *rewriter, Value *unranked);
// The address of one of the first three fields behind such a pointer, whose own pointers have type `pointer`.
Value *emit_ranked_field(Rewriter *rewriter, Value *ranked, Type *pointer, int64_t field);
Value *emit_malloc(Rewriter *rewriter, Value *size);
void emit_free(Rewriter *rewriter, Value *pointer);
