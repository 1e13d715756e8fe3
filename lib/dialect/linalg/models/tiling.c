// Each structured op can be tiled.
#include "interfaces/tiling.h"
#include "dialect/arith/arith.h"
#include "dialect/linalg/build.h"
#include "rewrite/build.h"

static bool indexing_maps(Op *op, IndexingMaps *maps) {
  LOCAL_NEST(nest, op);
  vec_append(maps, nest.maps);
  return true;
}

static const char *problem(Op *op) {
  return linalg_sizes_agree(op) ? NULL : "the static sizes of its operands contradict each other";
}

static bool has_other_effects(Op *op) { return !linalg_has_pure_body(op); }
static bool reads(Op *op, size_t operand) { return linalg_reads(op, operand); }

// Inside a tile, `linalg.index` counts from its corner.
static void shift(Rewriter *outer, Op *tile, const ValueOrAttr *offsets, UNUSED size_t count) {
  FOR_OPS_SAFE(op, op_body(tile, 0)) {
    if (!op_is(op, &linalg_index)) continue;
    ValueOrAttr start = offsets[linalg_index_loop(op)];
    if (!start.value && !start.attr) continue;
    Rewriter rewriter = rewriter_at(WITH_LOC(outer, op_loc(op)), point_after(op));
    Value *offset = mixed_to_value(&rewriter, start);
    Op *sum = build(&rewriter, &arith_addi, .operands = VALUES(op_result(op, 0), offset));
    rewriter_replace_uses_except(&rewriter, op_result(op, 0), op_result(sum, 0), sum);
  }
}

const ExternalModel linalg_tiling_models[] = {
    {INTERFACE(StructuredInterface), MODEL(TilingInterface, .indexing_maps = indexing_maps, .problem = problem,
                                           .has_other_effects = has_other_effects, .reads = reads, .shift = shift)},
    {0},
};
