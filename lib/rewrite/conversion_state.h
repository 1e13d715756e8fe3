// What the files of the conversion driver share.
#pragma once

#include "rewrite/conversion.h"

// A cast that the driver made.
typedef struct Cast {
  Op *op;
  Op *shadowed; // the cast that its inputs had before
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
  Map types;        // type -> converted type
  Map replacements; // value -> the Values that replace it
  Map latest_casts; // the first input of a cast -> the cast
  Map is_cast;      // as a set
  Map gone;         // the retired ops, and those inside them
  VEC(Cast) casts;
  VEC(Retired) retired;
  OpVec touched;    // built or changed by the patterns that are at work
  size_t lasting;   // counts the changes that cannot be undone
  Block *graveyard; // holds retired arguments and, if eager, ops
  Arena arena;
  size_t depth;
  bool has_failed;
};

// A point to go back to.
typedef struct Checkpoint {
  size_t casts, retired, touched, lasting;
} Checkpoint;

void conversion_retire(Listener *listener, Op *op, Values values);
// What stands for `value` now, of whatever type.
Value *conversion_latest(Conversion *self, Value *value);
// Undoes what was built and retired since then.
void conversion_undo(Conversion *self, Checkpoint checkpoint);
// Hands the uses of all that is retired to its replacements, erases it, and settles the casts.
void conversion_commit(Conversion *self);
