// Run-time alias checks: code that compares the address ranges of memrefs, for what alias.h cannot prove.
#pragma once

#include "rewrite/rewriter.h"

// The pairs of memrefs that must not overlap. All zero but for `place` has none.
typedef struct OverlapTest {
  Op *place;       // the test goes before this op
  ValueVec pairs;  // two entries each
  bool has_failed; // some pair cannot be tested
} OverlapTest;

#define LOCAL_OVERLAP_TEST(name, op) CLEANUP(overlap_test_free) OverlapTest name = {.place = (op)}
static inline void overlap_test_free(OverlapTest *test) { vec_free(&test->pairs); }

// Adds a pair. For a view that is made inside `place`, what it is a part of stands in. Returns false, and marks the
// test as failed, if the two surely overlap, if their addresses cannot be compared, or if there are too many pairs.
bool overlap_test_add(OverlapTest *test, Value *a, Value *b);
// Builds an `i1` that is true only if no pair shares an element. The test has a pair, and has not failed.
Value *overlap_test_build(Rewriter *rewriter, const OverlapTest *test);
