// Folding ops whose operands are constants, element by element.
#pragma once

#include "dialect/arith/calculate.h"
#include "ir/fold.h"

typedef union Number {
  Wide integer;
  Float real;
} Number;

// One step of a fold: a calculation reads `a` and, for a binary op, `b`, and sets `result`.
typedef struct Calculator {
  Op *op;
  Arena *arena;
  Type *type; // of the result: an integer, index or float
  Number a, b, result;
  union { // for a calculation that applies a function
    IntFunction int_function;
    FloatFunction float_function;
  };
} Calculator;

// Returns false if there is no result.
typedef bool (*Calculation)(Calculator *c);

// These set the result, and return whether it exists.
static inline bool calculated_int(Calculator *c, Wide value) {
  c->result.integer = value;
  return wide_exists(value);
}
static inline bool calculated_bool(Calculator *c, bool value) { return calculated_int(c, wide_small(1, value)); }
static inline bool calculated_float(Calculator *c, Float value) {
  c->result.real = value;
  return float_exists(value);
}

// The constant that a result of a unary or binary op has: poison if an operand is, else what the calculation gives for
// each element. NULL if an operand is not known or some element has no result.
Attr *calculate_result(Fold *fold, size_t result, Calculation calculation);

// For the ops that MLIR does not fold to poison.
bool has_poison_operand(const Fold *fold);

// Fold an op with one result as calculate_result does. The last two are for binary ops.
static inline FoldStatus fold_elements(Fold *fold, Calculation calculation) {
  return fold_to_attr(fold, calculate_result(fold, 0, calculation));
}
FoldStatus fold_ints(Fold *fold, IntFunction function);
FoldStatus fold_floats(Fold *fold, FloatFunction function);

// Folds to a small number, or to a splat of it if the result has a static shape.
static inline FoldStatus fold_to_number(Fold *fold, int64_t number) {
  return fold_to_attr(fold, constant_of(op_result_type(fold->op, 0), number));
}
static inline FoldStatus fold_to_operand(Fold *fold, size_t operand) {
  return fold_to_value(fold, op_operand(fold->op, operand));
}
