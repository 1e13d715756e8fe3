// The state and the primitives of the writer, which the encodings of dialects use too.
// Everything gets its index when it is first written.
#pragma once

#include "bytecode/bytecode.h"
#include "bytecode/encoding.h"
#include "ir/terms/elements.h"

// The attributes, or the types.
typedef struct TermTable {
  Buffer data;
  Buffer groups, sizes; // the finished runs of entries of one dialect, and the sizes in the current run
  size_t count, run_length, dialect;
} TermTable;

// Moves the current run to `groups`.
void table_end_run(TermTable *table);

// Bytes that belong at this offset of the attributes' data.
typedef struct Insertion {
  size_t offset;
  Str bytes;
} Insertion;

typedef struct LastProperties {
  Attr *attr;
  size_t index;
} LastProperties;

typedef struct Writer {
  Context *context;
  BytecodeConfig config;
  bool failed;
  size_t depth;

  StrMap string_indices;
  VEC(Str) strings;
  Map term_indices;
  TermTable attrs, types;
  VEC(Insertion) blobs;
  VEC(const DialectDef *) encoders; // the dialects, from number 1 on, whose own encoding is used
  Map resource_indices;
  VEC(Resource *) resources;
  Map name_indices;
  VEC(const OpInfo *) names;
  StrMap property_indices;
  Buffer properties;
  VEC(LastProperties) last_properties; // by the index of an op's name
  Arena arena;

  Buffer ir;
  Map values, blocks; // their numbers, in the innermost isolated op
  size_t value_count;
  size_t last_value_count; // of the isolated op before, which the next one is likely to have too
  Map positions;           // for bytecode/use_order.h
} Writer;

// The trailing zeros of the first byte say how many follow; eight of them mean that a whole word does.
static inline void put_number(Buffer *out, uint64_t value) {
  if (LIKELY(value < 0x80)) {
    buffer_char(out, (char)(value << 1 | 1));
    return;
  }
  size_t size = (size_t)(64 - __builtin_clzll(value) + 6) / 7;
  if (size > 8) buffer_char(out, 0);
  uint64_t encoded = size > 8 ? value : (value << 1 | 1) << (size - 1);
  memcpy(buffer_extend(out, sizeof encoded), &encoded, sizeof encoded);
  out->size -= sizeof encoded - MIN(size, 8);
}
static inline void put_flagged(Buffer *out, uint64_t value, bool flag) { put_number(out, value << 1 | flag); }
static inline void put_signed(Buffer *out, int64_t value) {
  put_number(out, (uint64_t)value << 1 ^ (uint64_t)(value >> 63));
}

// The bytes of a string must outlive the writer.
size_t string_index(Writer *w, Str text);
// Of a type or an attribute.
size_t term_index(Writer *w, const void *term);
size_t loc_index(Writer *w, Loc loc);
// Counts a level of nesting, or reports that there are too many.
bool writer_descend(Writer *w);
void write_root(Writer *w, Op *op);
