// Ops that can work tile by tile. They are in destination-passing style, with their inits last.
#pragma once

#include "interfaces/destination.h"
#include "ir/terms/affine.h"

typedef VEC(AffineMap *) IndexingMaps;

// Only the first method is required.
typedef struct TilingInterface {
  // Appends a map for each operand, from the op's loops to the element that an iteration touches. Each loop is a result
  // of some map by itself. Fails after a report.
  bool (*indexing_maps)(Op *op, IndexingMaps *maps);
  bool (*can_tile)(Op *op, size_t loop);
  const char *(*problem)(Op *op);        // why it cannot be tiled at all, or NULL
  bool (*has_other_effects)(Op *op);     // whether it touches more than its operands
  bool (*reads)(Op *op, size_t operand); // by default it reads all
  // Tells the copy that works on a tile where that starts in each loop. The entry of a loop that is whole is empty.
  void (*shift)(Rewriter *rewriter, Op *tile, const ValueOrAttr *offsets, size_t count);
} TilingInterface;

DECLARE_INTERFACE(TilingInterface);

// NULL unless it has a model and destinations. Takes NULL.
const TilingInterface *op_as_tileable(const Op *op);

// The loops of a tileable op, and how its operands are indexed by them.
typedef struct IterationSpace {
  Op *op;
  const TilingInterface *methods;
  IndexingMaps maps;
  size_t loop_count;
  bool is_valid; // otherwise its fault is reported
} IterationSpace;

#define LOCAL_ITERATION_SPACE(name, op) CLEANUP(iteration_space_free) IterationSpace name = iteration_space_of(op)
IterationSpace iteration_space_of(Op *op);
void iteration_space_free(IterationSpace *space);
// Fills an empty list with how often each loop runs, or DYNAMIC.
void iteration_space_ranges(const IterationSpace *space, IntVec *ranges);

// The methods with their defaults.
static inline Values tileable_inits(Op *op) { return op_model(op, DestinationInterface)->inits(op); }
static inline size_t tileable_input_count(Op *op) { return op->operand_count - tileable_inits(op).size; }
bool tileable_is_on_tensors(Op *op);
bool tileable_can_tile(Op *op, size_t loop);
const char *tileable_problem(Op *op);
bool tileable_has_other_effects(Op *op);
bool tileable_reads(Op *op, size_t operand);
