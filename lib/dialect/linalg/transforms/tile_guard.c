// Tiling and fusion reorder accesses, which is right only for buffers that do not overlap. This tests that at run time.
#include "analysis/alias.h"
#include "dialect/arith/arith.h"
#include "dialect/linalg/transforms/tiling.h"
#include "dialect/memref/overlap.h"
#include "dialect/scf/scf.h"

// Tiles of one point along the first loops, then one loop with any size, then whole loops.
bool tiling_keeps_order(const IterationSpace *space, const ValueOrAttrVec *sizes) {
  LOCAL_VEC(IntVec, ranges);
  iteration_space_ranges(space, &ranges);
  bool has_wide_tile = false;
  FOR_EACH(entry, *sizes) {
    int64_t size = mixed_number(entry), range = ranges.items[entry_index];
    bool is_whole = !size || (range != DYNAMIC && size >= range);
    if (has_wide_tile && !is_whole) return false;
    has_wide_tile |= size != 1 && range != 1;
  }
  return true;
}

// Adds the operands of an op that may overlap one of its outputs.
static void add_own_rivals(OverlapTest *test, const Tile *tile, size_t output) {
  Op *op = tile->op;
  Value *written = op_operand(op, output);
  FOR_VALUES(operand, op_operands(op)) {
    if (!type_is_memref(value_type(operand)) || !memref_may_alias(written, operand)) continue;
    bool is_in_place = operand == written && tile->maps[operand_index] == tile->maps[output];
    if (!is_in_place) overlap_test_add(test, written, operand);
  }
}

static bool is_fresh(Value *memref) { return op_is_allocation(value_op(memref_root(memref))); }

// The memrefs of all tiles, each once. Two fresh ones need no test, which keeps a long chain of producers linear.
typedef struct Buffers {
  ValueVec fresh, others;
} Buffers;

static void find_buffers(const Tiling *tiling, Buffers *buffers) {
  LOCAL_MAP(seen);
  FOR_EACH(tile, tiling->tiles) {
    FOR_VALUES(operand, op_operands(tile->op))
      if (type_is_memref(value_type(operand)) && map_add(&seen, operand))
        vec_push(is_fresh(operand) ? &buffers->fresh : &buffers->others, operand);
  }
}

// Choosing the producers has dealt with the memrefs of the same origin in other ops.
static void add_rivals(OverlapTest *test, Value *written, const ValueVec *buffers) {
  FOR_EACH(buffer, *buffers)
    if (memref_origin(buffer) != memref_origin(written) && memref_may_alias(written, buffer))
      overlap_test_add(test, written, buffer);
}

static void find_rivals(const Tiling *tiling, OverlapTest *test) {
  Buffers buffers = {0};
  find_buffers(tiling, &buffers);
  FOR_EACH(tile, tiling->tiles) {
    for (size_t output = tileable_input_count(tile->op); output < tile->op->operand_count && !test->has_failed;
         output++) {
      Value *written = op_operand(tile->op, output);
      add_own_rivals(test, tile, output);
      add_rivals(test, written, &buffers.others);
      if (!is_fresh(written)) add_rivals(test, written, &buffers.fresh);
    }
  }
  vec_free(&buffers.fresh);
  vec_free(&buffers.others);
}

void tiling_guard(Tiling *tiling, Op *loops, bool keeps_order) {
  if (tileable_is_on_tensors(tiling->tiles.items[0]->op) || (keeps_order && tiling->tiles.size == 1)) return;
  LOCAL_OVERLAP_TEST(test, loops);
  find_rivals(tiling, &test);
  if (!test.pairs.size && !test.has_failed) return;
  Rewriter *rewriter = tiling->rewriter;
  rewriter->at = point_before(loops);
  Value *apart = test.has_failed ? arith_build_bool(rewriter, false) : overlap_test_build(rewriter, &test);
  Op *guard = scf_build_if(rewriter, apart, (Types){0}, true);
  rewriter_move(rewriter, loops, point_at_end(op_body(guard, SCF_IF_THEN_REGION)));
  rewriter->at = point_at_end(op_body(guard, SCF_IF_ELSE_REGION));
  for (size_t i = tiling->tiles.size; i--;) rewriter_clone(rewriter, tiling->tiles.items[i]->op, NULL);
  FOR_REGIONS(branch, guard) scf_build_yield(rewriter, branch->first, (Values){0});
}
