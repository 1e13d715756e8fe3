// The interface through which an op takes part in bufferization. Its methods ask and build through
// dialect/bufferization/transforms/bufferizer.h.
//
// Bufferization gives each tensor a buffer. An operand is "in place" if the op works on the very buffer of its value;
// otherwise that is copied first.
#pragma once

#include "ir/op.h"

typedef struct Bufferizer Bufferizer;

// What an op does to the buffer of a tensor operand.
typedef enum Access {
  READS = 1 << 0,
  WRITES = 1 << 1,
  ALWAYS_IN_PLACE = 1 << 2, // no copy can stand in for it
} Access;

typedef enum Relation {
  MAY_OVERLAP,  // the two buffers may have elements in common
  MAY_BE_EQUAL, // they are the same buffer, if control goes that way
  EQUAL,
} Relation;

// An operand whose buffer, if it is in place, lives on in a result or a block argument.
typedef struct Alias {
  Use *use;
  Value *value;
  Relation relation;
} Alias;

typedef VEC(Alias) AliasVec;

// Only `rewrite` is required. Methods that take a value get a result, or an argument of a block directly in the op.
typedef struct Bufferizable {
  unsigned accesses; // of every tensor operand, unless there is an `access` method
  unsigned (*access)(Bufferizer *b, Use *operand);
  // These append what an operand lives on in, and what lives on in a value. By default the second asks the first.
  void (*aliases)(Bufferizer *b, Use *operand, AliasVec *aliases);
  void (*origins)(Bufferizer *b, Value *value, AliasVec *aliases);
  // An earlier result that may have the same buffer, even if no operand is in place; or NULL.
  Value *(*sibling)(Bufferizer *b, Value *result);
  bool (*is_writable)(Bufferizer *b, Value *value);  // by default, results are and arguments are not
  bool (*is_undefined)(Op *op);                      // whether its result has no contents yet
  bool (*is_elementwise)(Use *read, Use *written);   // whether it reads each element before it writes that one
  bool (*verify)(Bufferizer *b, Op *op);             // once the analysis is done
  bool (*insert_copies)(Bufferizer *b, Op *op);      // beyond those of the operands that are not in place
  Type *(*buffer_type)(Bufferizer *b, Value *value); // by default, that of an equal origin; NULL as buffer_type_of
  bool (*rewrite)(Bufferizer *b, Op *op);            // to buffers, inserting before it; reports why it fails
  bool (*runs_once)(Op *op);                         // whether it is a loop that never comes to a second round
  bool wraps_one_op;                                 // whether the copies for the op inside must go before this one
  bool allows_branches;                              // whether its regions may have several blocks
} Bufferizable;

DECLARE_INTERFACE(Bufferizable);
