// Names for a position that several ops share. Those of single ops are generated from their signatures.
#pragma once

// In a dialect's header: each of these names has one position in all of the dialect's signatures. The generator checks
// that, and defines a constant for it without an op's name, such as ARITH_LHS.
#define SHARED_NAMES(...) _Static_assert(1, "")

// Fails the build unless these positions, of which there are at most eight, are equal.
#define SAME_POSITION(...)                                                                                             \
  _Static_assert(POSITIONS_AGREE(__VA_ARGS__, -1, -1, -1, -1, -1, -1, -1, -1, -1), "positions differ: " #__VA_ARGS__)

// The same, and gives them one more name.
#define COMMON_POSITION(name, ...)                                                                                     \
  enum { name = FIRST_POSITION(__VA_ARGS__, -1) };                                                                     \
  SAME_POSITION(__VA_ARGS__)

#define FIRST_POSITION(first, ...) (first)
#define POSITION_IS(first, other) ((int)(other) == -1 || (int)(other) == (int)(first))
#define POSITIONS_AGREE(a, b, c, d, e, f, g, h, excess, ...)                                                           \
  (POSITION_IS(a, b) && POSITION_IS(a, c) && POSITION_IS(a, d) && POSITION_IS(a, e) && POSITION_IS(a, f) &&            \
   POSITION_IS(a, g) && POSITION_IS(a, h) && (int)(excess) == -1)
