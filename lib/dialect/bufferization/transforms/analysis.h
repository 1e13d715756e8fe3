// What the steps of bufferization share: analyzing, inserting copies, and rewriting.
#pragma once

#include "dialect/bufferization/transforms/bufferizer.h"
#include "dialect/bufferization/transforms/intervals.h"
#include "ir/verify/dominance.h"

typedef struct AliasSet AliasSet;

// What is known about a tensor. It is made on first need.
typedef struct Facts {
  Value *value;
  AliasSet *set;
  struct Facts *next_alias; // in its set
  struct Facts *equal;      // leads to the one that stands for all with the same buffer; NULL for that one
  enum { UNKNOWN, YES, NO } is_read, is_written_here;
  Values sources;      // the values that its contents come from: those that are written, and those that are undefined
  const Op *slice_for; // an insertion whose own part of its destination it is known to be
} Facts;

// Tensors that may share a buffer, with the operands that read it and those that write it in place. Each of these is
// filed under the stretch of the program in which it can be part of a conflict.
struct AliasSet {
  Facts *first, *last;
  size_t weight; // the number of values and operands
  Interval *reads, *writes;
  bool is_read, is_read_only;
  bool has_shared_write; // one in a parallel region, to a buffer from outside
};

Facts *facts_of(Bufferizer *b, Value *value);

// A search back along aliases, which visits each value once.
typedef struct Search {
  ValueVec pending;
  Map seen;
} Search;

#define LOCAL_SEARCH(name, start)                                                                                      \
  CLEANUP(search_free) Search name = {0};                                                                              \
  search_push(&name, start)
void search_push(Search *search, Value *value);
// Pushes the origins of a value. Returns false if it has none.
bool search_push_origins(Bufferizer *b, Search *search, Value *value);
static inline Value *search_next(Search *search) { return search->pending.size ? vec_pop(&search->pending) : NULL; }
void search_free(Search *search);

// Whether a tensor gets its contents where it is defined, and does not just pass on those of an operand.
bool value_is_definition(Bufferizer *b, Value *value);
// The `sources` of its facts.
Values value_sources(Bufferizer *b, Value *value);

// conflicts.c

// The nearest region around `region`, or itself, whose runs may be simultaneous; or NULL.
Region *enclosing_parallel_region(Region *region);
// The block of `region` that is or holds `block`, or NULL.
Block *block_within(const Region *region, Block *block);

typedef struct ControlOrder {
  Dominance dominance;
  Map looping; // the blocks that may lie on a cycle of branches
} ControlOrder;

// If the two operands shared a buffer: the definition that the read would miss because of the write, or NULL.
Value *find_conflict(Bufferizer *b, ControlOrder *order, Use *read, Use *write);

// analysis.c

// Decides which operands in `root` are in place.
bool analyze_buffers(Bufferizer *b, Op *root);

// notes.c: the attributes that show the analysis.

void note_decisions(Bufferizer *b, Op *root);
void note_conflict(Bufferizer *b, Use *read, Use *write, Value *definition);
void note_read_only(Bufferizer *b, const AliasSet *set);

// Copies the operands in `root` that are not in place.
bool insert_copies(Bufferizer *b, Op *root);
// Rewrites the ops in `root`, and itself, to work on buffers. With `skips_nested`, `root` is a module whose functions
// and modules are left out.
bool rewrite_to_buffers(Bufferizer *b, Op *root, bool skips_nested);
// All steps for each function of a module, callees first.
bool bufferize_functions(Bufferizer *b, Op *module);
