// What is known about the functions of a module while it is bufferized.
#pragma once

#include "dialect/bufferization/transforms/analysis.h"
#include "dialect/common/function.h"

#define ACCESS_ATTR "bufferization.access"
#define LAYOUT_ATTR "bufferization.buffer_layout"
#define WRITABLE_ATTR "bufferization.writable"

// What a function does to one of its arguments.
typedef struct Parameter {
  unsigned access;
  Ints results;  // those that may share its buffer
  bool is_equal; // whether there is one, which surely does
} Parameter;

typedef struct Summary {
  Op *function;
  Parameter *parameters; // NULL until it is analyzed
  size_t *siblings;      // for each result, itself or an earlier one that may share its buffer
  bool *is_constant;     // for each result, whether it may be a buffer of the callee that must not be written
  OpVec callers;         // the functions that wait for it
  size_t callee_count;   // of those that it waits for
  bool is_called, has_fixed_type;
} Summary;

static inline bool is_bufferizable_function(const Op *op) { return op_is_function(op) && op_model(op, Bufferizable); }
static inline bool is_bufferizable_call(const Op *op) { return op_as_call(op) && op_model(op, Bufferizable); }

// It is made on first need.
Summary *summary_of(Bufferizer *b, Op *function);
// Fills it in, once the function is analyzed.
void summarize(Bufferizer *b, Op *function);
// NULL if a call goes to a value, or to no symbol in sight.
Op *callee_of(Bufferizer *b, Op *call);
// Appends the terminators that return from a function.
void find_returns(const Op *function, OpVec *returns);

Attr *argument_attr(const Op *function, size_t position, const char *name);
// NULL removes it.
void set_argument_attr(Op *function, size_t position, const char *name, Attr *value);
