// Recognizing contractions and convolutions among valid structured ops, and the role that each loop has in them.
#pragma once

#include "dialect/linalg/linalg.h"

// Whether one result of the map is this loop, and no other depends on it.
bool indexes_once(AffineMap *map, size_t loop);

typedef enum ContractionRole {
  CONTRACTION_BATCH,
  CONTRACTION_M,
  CONTRACTION_N,
  CONTRACTION_K,
  CONTRACTION_NONE
} ContractionRole;

// Whether it sums products of the elements of two inputs.
bool linalg_is_contraction(Op *op);
// `maps` are those of the two inputs and the output. The first function appends the iterators that they imply, and
// fails unless they are over the same loops and the last lists distinct ones.
bool linalg_contraction_iterators(AffineMap *const maps[3], IteratorVec *iterators);
ContractionRole linalg_contraction_role(AffineMap *const maps[3], size_t loop, IteratorType iterator);

typedef enum ConvolutionRole {
  CONVOLUTION_BATCH,
  CONVOLUTION_OUTPUT_IMAGE,
  CONVOLUTION_OUTPUT_CHANNEL,
  CONVOLUTION_FILTER_LOOP,
  CONVOLUTION_INPUT_CHANNEL,
  CONVOLUTION_DEPTH,
  CONVOLUTION_NONE,
} ConvolutionRole;

typedef struct Convolution {
  IntVec loops[CONVOLUTION_NONE]; // by role
  IntVec strides, dilations;      // of the loops over the output image, and over the filter
} Convolution;

// Whether it slides its second input over its first, whatever its body does.
bool linalg_is_convolution(Op *op);
// Fills in a zeroed Convolution. Fails unless there are two inputs, one output, and a loop over the output image.
bool linalg_read_convolution(Op *op, Convolution *convolution);
void convolution_free(Convolution *convolution);
