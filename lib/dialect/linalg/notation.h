// The index notation that defines named ops, and its compiled form. docs/adding-an-op.md describes the language.
#pragma once

#include "dialect/linalg/scalar.h"

// An entry of an attribute such as `strides`. Each is a symbol of the maps.
typedef struct Parameter {
  size_t slot, position;
} Parameter;

typedef enum StepKind {
  STEP_INPUT,    // pushes the element of input `number`
  STEP_OUTPUT,   // pushes the output's element
  STEP_CONSTANT, // pushes `constant`
  STEP_INDEX,    // pushes the index of loop `number`
  STEP_CAST,     // converts the top to `type`, or to the output's element, by TypeFn `number`
  STEP_CALL,     // applies `function` to the top `number` values
} StepKind;

// The body is a program for a stack machine.
typedef struct Step {
  StepKind kind;
  int slot; // the attribute that chooses the cast or the function instead, if any
  size_t number;
  union {
    Attr *constant;
    Type *type;
    const ScalarFunction *function;
  };
} Step;

typedef struct Notation {
  SPAN(AffineMap *) maps; // of the inputs, then of the output; NULL for `[...]`
  SPAN(Parameter) parameters;
  SPAN(Step) steps;
  int maps_slot; // `indexing_maps`, if the op has it
} Notation;

// Compiles the notation of an op into memory of its context. Reports a fault and returns NULL.
const Notation *notation_compile(const OpInfo *info, Str text);
