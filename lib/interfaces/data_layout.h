// The data layout: the sizes and alignments of types, as the specs of the modules around an op set them.
// Builtin types are measured here, and those of dialects by their models.
#pragma once

#include "ir/op.h"

// Needs no clean-up. All zero is the default layout.
typedef struct DataLayout {
  Attr *spec;      // an array with the entries of all those modules; NULL if there are none
  const Op *scope; // where it is in force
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

// The bits of an index: for the index type, or into what a pointer points to.
unsigned layout_index_width(DataLayout layout, Type *type);
// The value of an entry such as "dlti.stack_alignment", or NULL.
Attr *layout_entry(DataLayout layout, const char *key);
bool layout_is_big_endian(DataLayout layout);

// Specs

// An attribute that sets the layout of the module that has it.
typedef struct LayoutSpecInterface {
  Attrs (*entries)(Attr *spec); // the children of each are its key, a type or a string, and its value
} LayoutSpecInterface;

DECLARE_INTERFACE(LayoutSpecInterface);

static inline Term *layout_key(Attr *entry) { return entry->children[0]; }
static inline Attr *layout_value(Attr *entry) { return entry->children[1]; }
static inline Attrs layout_entries(DataLayout layout) { return layout.spec ? attr_items(layout.spec) : (Attrs){0}; }
// The value of a key, or NULL.
Attr *layout_lookup(DataLayout layout, const void *key);

// The entry of a type is a dense list of numbers of bits. The first takes NULL.
bool layout_has_numbers(Attr *value, size_t least, size_t most);
uint64_t layout_number_at(Attr *value, size_t index);
uint64_t layout_bytes_at(Attr *value, size_t index);
// For the usual entry: an alignment and, optionally, a preferred one.
TypeLayout layout_with_alignments(uint64_t bits, Attr *value);
// Checks that an entry has `least_count` numbers or one more, of which the two from `first` on are such alignments.
bool layout_verify_alignments(Op *module, Type *key, Attr *value, size_t first, size_t least_count);

// The types of dialects

// One query, which may pass through nested types.
typedef struct LayoutMeasurer {
  DataLayout layout;
  size_t depth;
  bool is_endless;  // as a struct that holds itself is
  bool is_native;   // as on a 64-bit processor, where MLIR's default differs
  bool is_opaque;   // it has met a type whose model does not tell those two apart
  uint64_t offsets; // a hash of those of all members
} LayoutMeasurer;

typedef struct LayoutInterface {
  TypeLayout (*measure)(LayoutMeasurer *measurer, Type *type);
  // The others are optional. Without `verify_entry`, a spec may have no entry for the type.
  unsigned (*index_width)(DataLayout layout, Type *type);
  bool (*verify_entry)(Op *module, Type *key, Attr *value);
  // Whether a module may set a verified entry where one around it has set another. Without this, it may.
  bool (*may_replace)(Attr *outer, Attr *inner);
} LayoutInterface;

DECLARE_INTERFACE(LayoutInterface);

#define NO_SIZE ((TypeLayout){.bits = 0, .alignment = 1, .preferred_alignment = 1})

// For models: measures a part of a type.
TypeLayout layout_measure(LayoutMeasurer *measurer, Type *type);
// A number or a pointer that no entry speaks of.
TypeLayout layout_aligned_to_size(uint64_t bits);
// A float, or a type that is laid out like one: by its own entry if there is one.
TypeLayout layout_of_float(DataLayout layout, Type *type, uint64_t bits);
static inline uint64_t layout_round_up(uint64_t size, uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}
static inline uint64_t layout_stride_of(TypeLayout type) {
  return layout_round_up((type.bits + 7) / 8, type.alignment);
}
