// The data layout: the sizes and alignments of types, as the #dlti.dl_spec of the modules around an op set them.
#pragma once

#include "ir/op.h"

// Needs no clean-up. All zero is the default layout.
typedef struct DataLayout {
  Attr *spec; // the entries of all those modules; NULL if there are none
} DataLayout;

// The layout in force at `op` or, for a module, inside it.
DataLayout layout_at(const Op *op);

// Alignments are in bytes. A type without a size, such as a memref or an opaque struct, has none and alignment 1. A
// scalable vector has its least size.
typedef struct TypeLayout {
  uint64_t bits, alignment, preferred_alignment;
} TypeLayout;

TypeLayout layout_of(DataLayout layout, Type *type);
static inline uint64_t layout_bits(DataLayout layout, Type *type) { return layout_of(layout, type).bits; }
// In bytes.
static inline uint64_t layout_size(DataLayout layout, Type *type) { return (layout_bits(layout, type) + 7) / 8; }
static inline uint64_t layout_alignment(DataLayout layout, Type *type) { return layout_of(layout, type).alignment; }
static inline uint64_t layout_preferred_alignment(DataLayout layout, Type *type) {
  return layout_of(layout, type).preferred_alignment;
}
// The bytes from one element of an array to the next.
uint64_t layout_stride(DataLayout layout, Type *type);
// Whether the size of the type and the places of its members are those of the compiled code. Without a spec they may
// not be: the default aligns an i64 to 4 bytes, and most processors to 8.
bool layout_is_settled(DataLayout layout, Type *type);
// Where a member of an LLVM struct starts, in bytes.
uint64_t layout_member_offset(DataLayout layout, Type *type, size_t index);

// The bits of an index: for the index type, or into what an LLVM pointer points to.
unsigned layout_index_width(DataLayout layout, Type *type);
// The value of an entry such as "dlti.stack_alignment", or NULL.
Attr *layout_entry(DataLayout layout, const char *key);
bool layout_is_big_endian(DataLayout layout);
