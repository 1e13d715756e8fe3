// What the files behind mlir-c/Rewrite.h and mlir-c/Fold.h share.
#pragma once

#include "capi/wrap.h"
#include "rewrite/pattern.h"

// Behind a pattern set, frozen or not.
typedef struct PublicPatternSet {
  Context *context;
  PatternSet patterns;
} PublicPatternSet;

#define PATTERNS_OF(set) (&((PublicPatternSet *)(set).ptr)->patterns)

// A check that the op which a rewriter inserts before has not left its block since.
#define HAS_SOUND_POINT(rewriter)                                                                                      \
  ENSURE(!unwrap(rewriter)->at.before || unwrap(rewriter)->at.before->block == unwrap(rewriter)->at.block, rewriter,   \
         "the operation at the insertion point has moved to another block")
