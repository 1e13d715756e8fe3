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

// A rewriter that a client owns, as against one that a driver lends.
typedef struct OwnRewriter {
  Rewriter rewriter;
  Listener head; // hears nothing, and leads to the client's
} OwnRewriter;

#define IS_OWN_REWRITER(rewriter)                                                                                      \
  ENSURE(unwrap(rewriter)->listener == &((OwnRewriter *)(rewriter).ptr)->head, rewriter,                               \
         "'rewriter' belongs to a driver")
void destroy_foreign_listeners(Listener *first);

// Checks that, once `values` have replaced its results, nothing outside uses what the op defines.
bool can_replace(const char *caller, MlirOperation op, Values values);

// A check that the op which a rewriter inserts before has not left its block since.
#define HAS_SOUND_POINT(rewriter)                                                                                      \
  ENSURE(!unwrap(rewriter)->at.before || unwrap(rewriter)->at.before->block == unwrap(rewriter)->at.block, rewriter,   \
         "the operation at the insertion point has moved to another block")
