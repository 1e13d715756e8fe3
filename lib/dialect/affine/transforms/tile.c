// Tiles the perfect nests of affine loops that stand directly in a function.
//
// Where memrefs may overlap, or a tile may end past the greatest index, the tiled nest stands under a guard.
#include "dialect/affine/analysis/dependence.h"
#include "dialect/affine/transforms/bounds.h"
#include "dialect/affine/transforms/guard.h"
#include "interfaces/unique.h"
#include "rewrite/build.h"

#include <math.h>

enum { DEFAULT_TILE_SIZE = 4 };

typedef struct Tiler {
  int64_t cache_kib, size;
  Ints sizes;
  bool separates;
} Tiler;

static void find_band(Op *loop, OpVec *band) {
  for (; op_is(loop, &affine_for); loop = op_body(loop, 0)->first) {
    vec_push(band, loop);
    if (op_body(loop, 0)->first->next != op_body(loop, 0)->last) break;
  }
}

// No loop carries values, or has a bound that depends on another of the band.
static bool is_box(const OpVec *band) {
  FOR_EACH(loop, *band) {
    if (loop->result_count) return false;
    FOR_VALUES(operand, op_operands(loop))
      if (region_contains(op_region(band->items[0], 0), value_region(operand))) return false;
  }
  return true;
}

// A band, and the size of its tiles along each loop.
typedef struct Tiling {
  const OpVec *band;
  Ints sizes;
} Tiling;

// Whether a later iteration of `outer` can come before an earlier one, by being in an earlier tile of `inner`.
static bool can_overtake(const Tiling *tiling, size_t outer, size_t inner) {
  TripCount trips = affine_trip_count(tiling->band->items[inner]);
  return tiling->sizes.items[outer] > 1 &&
         !(trips.is_constant && trips.divisor <= (uint64_t)tiling->sizes.items[inner]);
}

// Whether `after` is always below `before`, and at times by more than 1. MLIR then refuses tiles of any size.
static bool goes_far_back(Constraints *system, Linear before, Linear after) {
  return constraints_imply_below(system, after, 1, before) && !constraints_imply_below(system, before, -1, after);
}

// Tiling is safe if no dependence goes forward in one loop of the band and backward in a later one.
static bool goes_forward(Op *earlier, Op *later, void *user) {
  const Tiling *tiling = user;
  const OpVec *band = tiling->band;
  for (size_t carrier = 0; carrier + 1 < band->size; carrier++) {
    LOCAL_FACTS(facts, .boundary = band->items[carrier]);
    facts_add_meeting(&facts, earlier, later);
    facts_add_lead(&facts, band->items[carrier], LATER);
    if (!constraints_may_hold(&facts.system)) continue;
    for (size_t i = carrier + 1; i < band->size; i++) {
      Linear before = facts_value(&facts, EARLIER, affine_induction(band->items[i]));
      Linear after = facts_value(&facts, LATER, affine_induction(band->items[i]));
      if (constraints_imply_below(&facts.system, before, 0, after)) continue;
      if (can_overtake(tiling, carrier, i) && !affine_repeats_itself(band->items[0], earlier, later)) return false;
      if (affine_is_access(earlier) && affine_is_access(later) && goes_far_back(&facts.system, before, after))
        return false;
    }
  }
  return true;
}

static bool keeps_all_order(const Tiling *tiling) {
  size_t outer = 0;
  while (outer < tiling->sizes.size && tiling->sizes.items[outer] == 1) outer++;
  for (size_t inner = outer + 1; inner < tiling->sizes.size; inner++)
    if (can_overtake(tiling, outer, inner)) return false;
  return true;
}

// Leaves in `test` the memrefs that must not overlap for it to be legal.
static bool is_legal(Tiling tiling, OverlapTest *test) {
  if (tiling.band->size == 1) return true;
  Conflicts conflicts = affine_conflicts(tiling.band->items[0], test, goes_forward, &tiling);
  if (!keeps_all_order(&tiling)) return conflicts == CONFLICTS_ALLOWED;
  test->pairs.size = 0;
  test->has_failed = false;
  return conflicts != CONFLICTS_REFUSED;
}

// The greatest upper bound with which the end of a full tile is still an index.
static int64_t highest_bound(const Op *loop, int64_t size) { return INT64_MAX - (size * affine_loop_step(loop) - 1); }

static bool tile_may_wrap(Op *loop, int64_t size) {
  return affine_bound_range(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS).greatest > highest_bound(loop, size);
}

static bool can_guard(Tiling tiling, const OverlapTest *test) {
  LOCAL_VEC(ValueVec, tested);
  FOR_EACH(loop, *tiling.band) {
    if (!tile_may_wrap(loop, tiling.sizes.items[loop_index])) continue;
    AffineMap *upper = affine_loop_bound(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
    Values operands = op_group(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
    if (!operands.size || !affine_map_is_speculatable(upper, operands)) return false;
    values_append(&tested, operands);
  }
  return (!tested.size && !test->pairs.size) || affine_can_guard(test, values_of(tested));
}

// Builds the test that no tile ends past the greatest index. NULL if that is known.
static Value *build_bounds_test(Tiling tiling, Op *place) {
  Rewriter rewriter = rewriter_before(place);
  Value *all = NULL;
  FOR_EACH(loop, *tiling.band) {
    int64_t size = tiling.sizes.items[loop_index];
    if (!tile_may_wrap(loop, size)) continue;
    Value *upper = build_or_fold(&rewriter, &affine_min, .operands = op_group(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS),
                                 .attrs = ATTRS(op_attr(loop, AFFINE_FOR_UPPER_BOUND_MAP)));
    Value *fits = arith_build_cmpi(&rewriter, CMPI_SLE, upper, arith_build_index(&rewriter, highest_bound(loop, size)));
    all = all ? build_from(&rewriter, &arith_andi, all, fits) : fits;
  }
  return all;
}

// The greatest divisor of a constant trip count that is at most `size`, and at most half of the count.
static int64_t dividing_size(Op *loop, int64_t size) {
  enum { SEARCH_LIMIT = 1 << 20 };
  TripCount trips = affine_trip_count(loop);
  if (!trips.is_constant) return size;
  int64_t count = (int64_t)trips.divisor;
  size = MIN(count > 1 ? MIN(size, count / 2) : size, SEARCH_LIMIT);
  while (count % size) size--;
  return size;
}

// The product of the sizes is about the number of times that the data would fill the cache.
static void size_by_footprint(const Tiler *self, const OpVec *band, IntVec *sizes) {
  int64_t bytes = 0;
  bool is_bounded = !self->cache_kib || affine_footprint(band->items[0], &bytes);
  int64_t excess = is_bounded && bytes ? (bytes - 1) / 1024 / self->cache_kib + 1 : 1;
  int64_t even = (int64_t)pow((double)excess, 1.0 / (double)band->size);
  FOR_EACH(loop, *band) {
    int64_t size = !is_bounded ? DEFAULT_TILE_SIZE : loop_index + 1 < band->size ? even : MAX(excess, 1);
    excess /= even;
    vec_push(sizes, dividing_size(loop, size));
  }
}

static void choose_sizes(const Tiler *self, const OpVec *band, IntVec *sizes) {
  if (!self->size && !self->sizes.size) return size_by_footprint(self, band, sizes);
  for (size_t i = 0; i < band->size; i++)
    vec_push(sizes, self->size ? self->size : i < self->sizes.size ? self->sizes.items[i] : DEFAULT_TILE_SIZE);
}

// Builds the loop over the tiles of `loop`, and moves the insertion point into it.
static Op *build_tile_loop(Rewriter *rewriter, Op *loop, int64_t size) {
  Op *tiles = rewriter_insert(rewriter, op_clone_without_regions(loop, NULL));
  op_set_discardables(tiles, NULL);
  affine_set_step(tiles, affine_loop_step(loop) * size);
  region_add_block(op_region(tiles, 0), TYPES(type_index(rewriter->context)), op_loc(loop));
  region_ensure_terminator(op_region(tiles, 0), &affine_yield, op_loc(loop));
  rewriter->at = point_at_start(op_body(tiles, 0));
  return tiles;
}

// Makes `loop` run over one tile. The first result of its upper bound is then that of a full tile.
static void confine(Op *loop, Value *start, int64_t size) {
  Context *context = op_context(loop);
  TripCount trips = affine_trip_count(loop);
  if (trips.is_constant && trips.divisor < (uint64_t)size) size = (int64_t)trips.divisor;
  AffineMap *full = affine_offset_map(context, size * affine_loop_step(loop));
  LOCAL_BOUND(upper, loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  if (size && trips.divisor % (uint64_t)size) {
    applied_map_append(&upper, full, VALUES(start));
    LOCAL_VEC(AffineExprVec, results);
    vec_append(&results, affine_map_results(upper.map));
    AffineExpr *tile_end = vec_pop(&results);
    vec_insert(&results, 0, tile_end);
    affine_set_bound(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS, affine_map_with_results(upper.map, results.span),
                     values_of(upper.operands));
  } else {
    affine_set_bound(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS, full, VALUES(start));
  }
  affine_set_bound(loop, AFFINE_FOR_LOWER_BOUND_OPERANDS, affine_map_identity(context, 1), VALUES(start));
}

static void tile(const OpVec *band, Ints sizes) {
  Op *root = band->items[0];
  Rewriter rewriter = rewriter_before(root);
  FOR_EACH(loop, *band) {
    Op *tiles = build_tile_loop(&rewriter, loop, sizes.items[loop_index]);
    confine(loop, affine_induction(tiles), sizes.items[loop_index]);
    op_set_discardables(loop, NULL);
  }
  rewriter_move(&rewriter, root, rewriter.at);
}

// Appends the room that each bound of a confined loop leaves after a full tile. Fails if one is not linear.
static bool add_margins(AppliedMap *margins, Op *loop) {
  AffineMap *upper = affine_loop_bound(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
  LOCAL_VEC(AffineExprVec, results);
  FOR_EACH(bound, affine_map_results(upper)) {
    if (!affine_is_pure(bound)) return false;
    if (bound_index) vec_push(&results, affine_sub(bound, affine_map_results(upper).items[0]));
  }
  applied_map_append(margins, affine_map_with_results(upper, results.span),
                     op_group(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS));
  return affine_loop_step(loop) == 1;
}

static Attr *all_not_negative(AffineMap *map) {
  Context *context = map->context;
  if (!map->child_count)
    return attr_integer_set(integer_set(context, 0, 0, EXPRS(affine_constant(context, 0)), &(bool){true}));
  LOCAL_VEC(BoolVec, is_equality);
  vec_resize(&is_equality, map->child_count);
  return attr_integer_set(integer_set(context, affine_dim_count(map), affine_symbol_count(map), affine_map_results(map),
                                      is_equality.items));
}

// band -> if the tile is full { the band with constant trip counts } else { band }
static void separate(const OpVec *band) {
  Op *root = band->items[0];
  if (!body_can_be_copied(root)) return;
  Rewriter rewriter = rewriter_before(root);
  LOCAL_APPLIED_MAP(margins, affine_map(rewriter.context, 0, 0, (AffineExprs){0}), (Values){0});
  FOR_EACH(loop, *band)
    if (!add_margins(&margins, loop)) return;
  applied_map_canonicalize(&margins);
  margins.map = affine_map_without_repeats(affine_map_simplify(margins.map));
  Op *choice = build(&rewriter, &affine_if, .operands = values_of(margins.operands),
                     .attrs = ATTRS(all_not_negative(margins.map)));
  FOR_REGIONS(region, choice) region_ensure_terminator(region, &affine_yield, op_loc(root));
  rewriter_move(&rewriter, root, point_at_start(op_body(choice, AFFINE_IF_ELSE_REGION)));
  rewriter.at = point_at_start(op_body(choice, 0));
  Op *loop = rewriter_clone(&rewriter, root, NULL);
  for (size_t i = 0; i < band->size; i++, loop = op_body(loop, 0)->first) {
    LOCAL_BOUND(upper, loop, AFFINE_FOR_UPPER_BOUND_OPERANDS);
    upper.map = affine_map_with_results(upper.map, EXPRS(affine_map_results(upper.map).items[0]));
    applied_map_canonicalize(&upper);
    affine_set_bound(loop, AFFINE_FOR_UPPER_BOUND_OPERANDS, upper.map, values_of(upper.operands));
  }
}

static bool tile_band(const Tiler *self, Op *root) {
  LOCAL_VEC(OpVec, band);
  find_band(root, &band);
  LOCAL_VEC(IntVec, sizes);
  choose_sizes(self, &band, &sizes);
  Tiling tiling = {&band, sizes.span};
  LOCAL_OVERLAP_TEST(test, affine_guard_place(root));
  if (!is_legal(tiling, &test))
    return diagnostic_emit(diagnostic_begin(op_loc(root), SEVERITY_REMARK,
                                            "the nest is not tiled: that could reorder accesses to memory"));
  if (!is_box(&band)) return false;
  FOR_EACH(loop, band)
    if (!affine_can_scale_step(loop, (uint64_t)sizes.items[loop_index])) return false;
  if (!can_guard(tiling, &test)) return false;
  affine_guard(root, &test, build_bounds_test(tiling, test.place));
  tile(&band, sizes.span);
  if (self->separates) separate(&band);
  return true;
}

// Takes the nests from `first` on, and those that a guard among them holds.
static void find_nests(Op *first, OpVec *nests) {
  LOCAL_VEC(OpVec, starts);
  vec_push(&starts, first);
  while (starts.size) {
    for (Op *op = vec_pop(&starts); op; op = op->next) {
      if (op_is(op, &affine_for)) vec_push(nests, op);
      if (affine_guarded(op)) vec_push(&starts, affine_guarded(op));
    }
  }
}

static PassResult run(const Pass *pass, Op *function) {
  const Tiler *self = pass->state;
  bool is_valid = self->size >= 0 && self->cache_kib >= 0, changed = false;
  FOR_EACH(size, self->sizes) is_valid &= size > 0;
  if (!is_valid) {
    error_at(op_loc(function), "tile sizes must be positive, and 'cache-size' not negative");
    return PASS_FAILED;
  }
  LOCAL_VEC(OpVec, nests);
  FOR_BLOCKS(block, op_region(function, 0)) find_nests(block->first, &nests);
  FOR_EACH(nest, nests) changed |= tile_band(self, nest);
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef affine_tile_pass = {
    "affine-loop-tile",
    "AffineLoopTiling",
    "Tile the outermost perfect nests of affine loops, where their dependences allow it",
    .family = "Affine",
    .anchor = "func.func",
    .dialects = DIALECTS(&affine_dialect),
    .options = OPTIONS(
        OPTION("cache-size", OPTION_INTEGER, Tiler, cache_kib, "512", "The KiB of cache to derive tile sizes from"),
        OPTION("separate", OPTION_BOOL, Tiler, separates, "false", "Give full tiles loops of their own"),
        OPTION("tile-size", OPTION_INTEGER, Tiler, size, "0", "One tile size for all loops, unless it is 0"),
        OPTION("tile-sizes", OPTION_INTEGERS, Tiler, sizes, "", "A tile size per loop of a nest; further loops get 4")),
    .state_size = sizeof(Tiler),
    .run = run,
};
