// The state and the primitives of the reader, which the encodings of dialects use too.
//
// After the first error, every read gives zero or NULL. So code checks `failed` only before it acts on what it has
// read.
#pragma once

#include "bytecode/bytecode.h"
#include "bytecode/encoding.h"
#include "ir/terms/elements.h"

typedef struct Reader Reader;

// A part of the file that is being read.
typedef struct Cursor {
  Reader *reader;
  const uint8_t *at, *end;
  bool is_whole_file;
} Cursor;

enum { DIALECT_BITS = 21 };

// There is one for the location of nearly every op, so it is kept small.
typedef struct TermEntry {
  union {
    const uint8_t *data;
    void *term; // once it is decoded
  };
  uint64_t size : 40, dialect : DIALECT_BITS, is_encoded : 1, is_busy : 1, is_decoded : 1;
} TermEntry;

typedef VEC(TermEntry) TermEntryVec;

typedef struct OpName {
  Str dialect, mnemonic;
  const OpInfo *info; // once it is used
  bool was_registered;
  // For an op with one slot: the properties that it last had, from 1, and what they came to.
  size_t last_properties;
  Attr *last_attr;
} OpName;

// A value whose uses are put in order at the end: `places` for each in the usual order, or none for that order itself.
typedef struct PendingOrder {
  Value *value;
  Ints places;
  bool is_pairs;
} PendingOrder;

struct Reader {
  Context *context;
  Loc loc;
  Str file;
  int64_t version;
  Str other_producer; // one that is not of our release of MLIR, while no error has named it
  bool failed;
  uintptr_t words_end; // before this address, eight bytes of the file can be read at once; zero after a failure
  bool *lent;
  size_t term_depth, region_depth, wide_bytes;
  size_t budget; // of values, blocks and regions, each of which takes a byte of the file

  VEC(Str) strings, dialects, properties;
  VEC(OpName) names;
  TermEntryVec attrs, types;
  VEC(Resource *) resources;
  AttrVec external_resources;
  Arena arena;

  ValueVec values;    // of the open regions; NULL or a placeholder until defined
  size_t first_value; // of the innermost isolated op
  VEC(PendingOrder) orders;
  VEC(Argument *) placeholders;
};

// For an error that has been reported.
static inline void reader_stop(Reader *reader) {
  reader->failed = true;
  reader->words_end = 0;
}
// Reports, unless that has happened, and returns NULL.
COLD void *reader_fail(Reader *reader, const char *format, ...);
// After an error of another origin: names the producer, if that may be the cause.
COLD void reader_blame_producer(Reader *reader);
// Fails for a file that makes no sense: "the bytecode is damaged: <what>", unless it is from another producer.
COLD void *damaged(Reader *reader, const char *what);

static inline size_t remaining(const Cursor *c) { return c->reader->failed ? 0 : (size_t)(c->end - c->at); }
// NULL if there are not so many.
const uint8_t *take_bytes(Cursor *c, uint64_t size);
static inline uint8_t take_byte(Cursor *c) {
  if (LIKELY(remaining(c))) return *c->at++;
  take_bytes(c, 1); // reports the end
  return 0;
}
// One near the end of the file, or of nine bytes.
uint64_t take_long_number(Cursor *c);
// The trailing zeros of the first byte count the bytes that follow. This reads any size without a branch on it.
static inline uint64_t take_number(Cursor *c) {
  const uint8_t *at = c->at;
  if (UNLIKELY(at == c->end || (uintptr_t)at >= c->reader->words_end || !*at)) return take_long_number(c);
  uint64_t word = load_64(at);
  unsigned size = (unsigned)__builtin_ctzll(word) + 1;
  if (UNLIKELY(at + size > c->end)) return take_long_number(c);
  c->at = at + size;
  return word << (64 - 8 * size) >> (64 - 7 * size);
}
static inline uint64_t take_flagged(Cursor *c, bool *flag) {
  uint64_t number = take_number(c);
  *flag = number & 1;
  return number >> 1;
}
// The number of things that follow, each of which takes at least a byte.
size_t checked_count(Cursor *c, uint64_t count);
static inline size_t take_count(Cursor *c) { return checked_count(c, take_number(c)); }
// Whether an index is below a count; reports if not.
static inline bool is_index(Reader *reader, uint64_t index, size_t count) {
  return LIKELY(!reader->failed && index < count) || damaged(reader, "an index is out of range");
}
Str string_at(Reader *reader, uint64_t index);
static inline Str take_string(Cursor *c) { return string_at(c->reader, take_number(c)); }
// The contents of the next section.
Cursor take_section(Cursor *c, SectionId *id);
// Skips the padding up to a multiple of the alignment.
void take_padding(Cursor *c, uint64_t alignment);

Attr *attr_at(Reader *reader, uint64_t index);
Type *type_at(Reader *reader, uint64_t index);
static inline Attr *take_attr(Cursor *c) { return attr_at(c->reader, take_number(c)); }
static inline Type *take_type(Cursor *c) { return type_at(c->reader, take_number(c)); }
Loc take_loc(Cursor *c);

// Reads the IR section into a block.
void read_ir(Cursor *c, Block *block);
