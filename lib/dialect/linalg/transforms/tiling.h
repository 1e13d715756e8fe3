// What tiling shares with the fusion of producers into tiles.
#pragma once

#include "dialect/common/slice.h"
#include "dialect/linalg/transforms/transforms.h"
#include "interfaces/tiling.h"

enum { WHOLE = -1, DERIVED = -2 };

// The part of one loop, or of one dimension of an operand, that an iteration of the tile loops covers.
typedef struct Extent {
  ValueOrAttr offset, size; // unset for WHOLE
  int64_t driver;           // the tiled loop whose tile this is; else WHOLE, or DERIVED from such tiles
} Extent;

typedef SPAN(Extent) Extents;
typedef VEC_OF(Extent, Extents) ExtentVec;

// An op that runs inside the tile loops.
typedef struct Tile {
  Op *op, *copy;
  Extents loops;
  Extents *operands;
  AffineMap **maps; // one per operand
} Tile;

typedef struct Tiling {
  Rewriter *rewriter;
  Arena arena;
  VEC(Tile *) tiles; // the tiled op, then its producers
  Ints ranges;       // of the loops of the tiled op
  Map tile_of;       // op -> its tile
} Tiling;

// Whether the loops that are not WHOLE can be tiled, and each index that uses one grows with it at a fixed rate.
bool tiling_fits(const IterationSpace *space, Extents loops);
// Adds an op with these extents of its loops, and builds those of its operands.
Tile *tiling_add(Tiling *tiling, const IterationSpace *space, Extents loops);
bool extents_equal(Extents a, Extents b);
bool extents_are_whole(Extents extents);
// Adds the producers that can run tile by tile.
void tiling_add_producers(Tiling *tiling);
// Whether these extents of an operand are visited exactly once: each tiled loop drives one of them.
bool tiling_visits_once(const Tiling *tiling, Extents extents);
// Whether tiles of these sizes run the iterations of an op in their old order.
bool tiling_keeps_order(const IterationSpace *space, const ValueOrAttrVec *sizes);
// Where the buffers of the tiles may overlap, puts `loops` under a run-time test, with the untiled ops on the other
// branch. `tiling->tiles` is in the reverse order of its ops.
void tiling_guard(Tiling *tiling, Op *loops, bool keeps_order);
