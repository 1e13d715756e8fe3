// What the files of the conversion driver share.
#pragma once

#include "rewrite/conversion.h"

// A cast that the driver made.
typedef struct Cast {
  Op *op;
  Value *key;   // under which it is remembered, or NULL
  Op *shadowed; // what was remembered there before
  Type *original;
  bool is_source;
} Cast;

// An op, or a block argument, that has been replaced.
typedef struct Retired {
  Op *op;
  Value *argument;
} Retired;

struct Conversion {
  Listener listener;
  Rewriter rewriter;
  ConversionConfig config;
  Supervisor supervisor;
  Map types;        // type -> the Types that replace it, or NULL
  Map replacements; // value -> the Values that replace it
  Map latest_casts; // the first input of a cast -> the cast
  Map homes;        // an argument that nothing replaces -> the block that had it
  Map gone;         // the retired ops, and those inside them
  VEC(Cast) casts;
  VEC(Retired) retired;
  size_t flushed;   // how many of those have handed over their uses
  OpVec touched;    // built or changed by the patterns that are at work
  Block *graveyard; // holds retired arguments
  Arena arena;
  bool is_in_callback;
};

// A point to go back to.
typedef struct Checkpoint {
  size_t changes, casts, retired, flushed, touched;
} Checkpoint;

Checkpoint conversion_checkpoint(const Conversion *self);
// Undoes all that was done since then.
void conversion_undo(Conversion *self, Checkpoint checkpoint);

void conversion_retire(Listener *listener, Op *op, Values values);
static inline bool conversion_is_gone(const Conversion *self, const Op *op) {
  return !op->block || map_has(&self->gone, op);
}
// Appends what stands for `value` now, of whatever types.
void conversion_latest(const Conversion *self, Value *value, ValueVec *latest);
// Hands the uses of all that is retired to its replacements, through casts if need be, and erases it.
void conversion_flush(Conversion *self);
// Flushes, erases the casts that cancel out, and offers the rest to the type converter.
void conversion_finish(Conversion *self);
