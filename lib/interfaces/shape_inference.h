// The interface of ops that infer what they can of the shapes of their results.
#pragma once

#include "ir/op.h"

typedef struct InferredShape {
  bool has_rank;
  Ints shape;
  Type *element;  // may be NULL
  Attr *encoding; // may be NULL
} InferredShape;

typedef VEC(InferredShape) InferredShapeVec;

typedef struct ShapeInference {
  // Appends an entry per result, with its sizes in `arena`. Nothing in the state is verified. Reports why it fails.
  bool (*infer)(const OpState *state, Arena *arena, InferredShapeVec *shapes);
} ShapeInference;

DECLARE_INTERFACE(ShapeInference);
