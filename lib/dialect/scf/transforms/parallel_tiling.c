// Tiles the innermost `scf.parallel` loops.
#include "dialect/affine/affine.h"
#include "dialect/scf/transforms/internal.h"
#include "rewrite/build.h"

typedef struct Tiler {
  Ints sizes;
  bool uses_guards;
} Tiler;

static Value *bound(Op *loop, size_t group, size_t dim) { return values_at(op_group(loop, group), dim); }
static int64_t tile_size(const Tiler *self, size_t dim) { return dim < self->sizes.size ? self->sizes.items[dim] : 1; }

static IntRange bound_range(Op *loop, size_t group, size_t dim) { return range_of_value(bound(loop, group, dim)); }

static bool width_may_wrap(Op *loop, size_t dim, int64_t size) {
  return bound_range(loop, LOOP_STEP, dim).greatest > INT64_MAX / size;
}

static bool fills_all_tiles(Op *loop, size_t dim, int64_t size) {
  ValueOrAttr bounds[LOOP_INITS];
  for (size_t group = 0; group < LOOP_INITS; group++) {
    bounds[group] = (ValueOrAttr){.attr = value_constant(bound(loop, group, dim))};
    if (!bounds[group].attr) return false;
  }
  uint64_t count;
  return !width_may_wrap(loop, dim, size) &&
         scf_trip_count((LoopBounds){NULL, bounds[LOOP_LOWER], bounds[LOOP_UPPER], bounds[LOOP_STEP]}, true, &count) &&
         count % (uint64_t)size == 0;
}

// step * size. Where that would wrap around, a tile has one point.
static Value *build_full_width(Rewriter *rewriter, Op *loop, size_t dim, Value *size) {
  Value *step = bound(loop, LOOP_STEP, dim), *width = build_from(rewriter, &arith_muli, step, size);
  int64_t points = attr_int_value(value_constant(size));
  if (!width_may_wrap(loop, dim, points)) return width;
  Value *highest = arith_build_index(rewriter, INT64_MAX / points);
  Value *fits = arith_build_cmpi(rewriter, CMPI_SLE, step, highest);
  return build_from(rewriter, &arith_select, fits, width, step);
}

// Builds the loop over the tiles, and enters it.
static Op *build_outer(Rewriter *rewriter, const Tiler *self, Op *loop, size_t rank) {
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, values_slice(op_operands(loop), 0, 2 * rank));
  for (size_t dim = 0; dim < rank; dim++) vec_push(&operands, arith_build_index(rewriter, tile_size(self, dim)));
  for (size_t dim = 0; dim < rank; dim++) {
    Value **step = &operands.items[2 * rank + dim];
    *step = build_full_width(rewriter, loop, dim, *step);
  }
  Op *outer = build_parallel(rewriter, values_of(operands));
  rewriter->at = point_at_start(op_body(outer, 0));
  return outer;
}

// upper - start, which is exact as an unsigned number
static Value *build_distance_left(Rewriter *rewriter, Op *outer, size_t dim) {
  return build_from(rewriter, &arith_subi, bound(outer, LOOP_UPPER, dim), block_arg(op_body(outer, 0), dim));
}

// min(the width of a tile, upper - start)
static Value *build_width(Rewriter *rewriter, Op *outer, size_t dim) {
  if (range_sub(bound_range(outer, LOOP_UPPER, dim), bound_range(outer, LOOP_LOWER, dim)).greatest > INT64_MAX)
    return build_from(rewriter, &arith_minui, bound(outer, LOOP_STEP, dim), build_distance_left(rewriter, outer, dim));
  Context *context = rewriter->context;
  AffineExpr *left = affine_sub(affine_dim(context, 1), affine_dim(context, 2));
  return build_value(rewriter, &affine_min,
                     .operands = VALUES(bound(outer, LOOP_STEP, dim), bound(outer, LOOP_UPPER, dim),
                                        block_arg(op_body(outer, 0), dim)),
                     .attrs = ATTRS(attr_affine_map(affine_map(context, 3, 0, EXPRS(affine_dim(context, 0), left)))));
}

// Builds whether the point at `offset` in a tile lies below the upper bound.
static Value *build_is_inside(Rewriter *rewriter, Op *outer, Op *inner, Value *offset) {
  size_t dim = value_index(offset);
  Loc loc = op_loc(inner);
  if (bound_range(outer, LOOP_LOWER, dim).least < 0)
    return arith_build_cmpi(WITH_LOC(rewriter, loc), CMPI_ULT, offset, build_distance_left(rewriter, outer, dim));
  Value *step = bound(inner, LOOP_STEP, dim);
  if (match_one(value_constant(step))) offset = build_from(rewriter, &arith_muli, offset, step);
  Value *index = build_from(rewriter, &arith_addi, offset, block_arg(op_body(outer, 0), dim));
  return arith_build_cmpi(WITH_LOC(rewriter, loc), CMPI_ULT, index, bound(outer, LOOP_UPPER, dim));
}

// Builds an `scf.if` that holds for the points of a tile that lie inside the range, and enters it.
static void build_guard(Rewriter *rewriter, Op *outer, Op *inner) {
  Value *inside = arith_build_bool(rewriter, true);
  FOR_VALUES(offset, block_args(op_body(inner, 0)))
    inside = build_from(rewriter, &arith_andi, inside, build_is_inside(rewriter, outer, inner, offset));
  Op *guard = build(rewriter, &scf_if, .operands = VALUES(inside));
  region_ensure_terminator(op_region(guard, SCF_IF_THEN_REGION), &scf_yield, op_loc(inner));
  rewriter->at = point_at_start(op_body(guard, SCF_IF_THEN_REGION));
}

static void tile(const Tiler *self, Op *loop) {
  Rewriter rewriter = rewriter_before(loop);
  size_t rank = op_body(loop, 0)->arg_count;
  Value *zero = arith_build_index(&rewriter, 0);
  Op *outer = build_outer(&rewriter, self, loop, rank);
  LOCAL_VEC(ValueVec, values);
  while (values.size < rank) vec_push(&values, zero);
  bool needs_guard = false;
  for (size_t dim = 0; dim < rank; dim++) {
    bool is_ragged = !fills_all_tiles(loop, dim, tile_size(self, dim));
    needs_guard |= is_ragged && self->uses_guards;
    vec_push(&values,
             is_ragged && !self->uses_guards ? build_width(&rewriter, outer, dim) : bound(outer, LOOP_STEP, dim));
  }
  values_append(&values, op_group(loop, LOOP_STEP));
  Op *inner = build_parallel(&rewriter, values_of(values));
  op_erase(op_body(loop, 0)->last);
  rewriter.at = point_at_start(op_body(inner, 0));
  values.size = 0;
  FOR_VALUES(offset, block_args(op_body(inner, 0)))
    vec_push(&values, build_from(&rewriter, &arith_addi, offset, block_arg(op_body(outer, 0), offset_index)));
  if (needs_guard) build_guard(&rewriter, outer, inner);
  rewriter_inline_block(&rewriter, op_body(loop, 0), rewriter.at, values_of(values));
  op_erase(loop);
}

static PassResult run(const Pass *pass, Op *root) {
  const Tiler *self = pass->state;
  FOR_EACH(size, self->sizes)
    if (size < 1) {
      error_at(op_loc(root), "a tile size is %ld, but must be positive", size);
      return PASS_FAILED;
    }
  LOCAL_VEC(OpVec, loops);
  collect_innermost(root, &scf_parallel, &loops);
  FOR_EACH(loop, loops)
    if (!loop->result_count) tile(self, loop);
  return loops.size ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef scf_parallel_tiling_pass = {
    "scf-parallel-loop-tiling",
    "SCFParallelLoopTiling",
    "Tile the innermost `scf.parallel` loops that have no reductions",
    .family = "SCF",
    .dialects = DIALECTS(&affine_dialect),
    .options = OPTIONS(OPTION("no-min-max-bounds", OPTION_BOOL, Tiler, uses_guards, "false",
                              "Keep all tiles full, and skip the points outside the range with `scf.if`"),
                       OPTION("parallel-loop-tile-sizes", OPTION_INTEGERS, Tiler, sizes, "",
                              "A tile size per dimension; further ones get 1")),
    .state_size = sizeof(Tiler),
    .run = run,
};
