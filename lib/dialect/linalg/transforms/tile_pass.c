// The pass that tiles every op that can be.
#include "dialect/linalg/transforms/tiling.h"
#include "dialect/scf/scf.h"
#include "interfaces/effects.h"
#include "ir/walk.h"

typedef struct TileOptions {
  bool fuse;
  Ints sizes;
} TileOptions;

// Keeps track of the ops that fusion has not erased.
typedef struct Survivors {
  Listener listener;
  Map ops;
} Survivors;

static void forget(Listener *listener, Op *op) { map_remove(&((Survivors *)listener)->ops, op); }

// On tensors, a body may read memory, since the op writes none.
static bool may_change_order(Op *op) {
  return !tileable_has_other_effects(op) || (tileable_is_on_tensors(op) && op_is_removable(op));
}

static void tile(const TileOptions *options, Rewriter *rewriter, Op *op) {
  LOCAL_ITERATION_SPACE(space, op);
  LOCAL_VEC(ValueOrAttrVec, sizes);
  FOR_EACH(size, options->sizes)
    if (size_index < space.loop_count)
      vec_push(&sizes, mixed_index(rewriter->context, tileable_can_tile(op, size_index) ? size : 0));
  if (!may_change_order(op) && !tiling_keeps_order(&space, &sizes)) return;
  if (!linalg_tiling_problem(&space, &sizes)) linalg_tile(rewriter, &space, &sizes, options->fuse);
}

static PassResult run(const Pass *pass, Op *root) {
  const TileOptions *options = pass->state;
  FOR_EACH(size, options->sizes) {
    if (size >= 0) continue;
    error_at(op_loc(root), "'tile-sizes' cannot hold the negative size %ld", size);
    return PASS_FAILED;
  }
  LOCAL_VEC(OpVec, ops);
  Survivors survivors = {.listener = {.erasing = forget}};
  for (Op *op = op_first_child(root); op; op = op_as_tileable(op) ? walk_skip(root, op) : walk_next(root, op))
    if (op_as_tileable(op) && map_add(&survivors.ops, op)) vec_push(&ops, op);
  Rewriter rewriter = {.context = op_context(root), .listener = &survivors.listener};
  for (size_t i = ops.size; i--;)
    if (map_has(&survivors.ops, ops.items[i])) tile(options, &rewriter, ops.items[i]);
  map_free(&survivors.ops);
  return ops.size ? PASS_CHANGED : PASS_UNCHANGED;
}

const PassDef linalg_tile_pass = {
    "linalg-tile",
    "LinalgTilePass",
    "Put each Linalg operation, and any other that can be tiled, into scf.for loops, in which it works on one tile at a time",
    .family = "Linalg",
    .is_own = true,
    .dialects = DIALECTS(&linalg_dialect, &scf_dialect),
    .options = OPTIONS(OPTION("fuse-producers", OPTION_BOOL, TileOptions, fuse, "false",
                              "Also compute the operands tile by tile, where that is safe"),
                       OPTION("tile-sizes", OPTION_INTEGERS, TileOptions, sizes, "",
                              "A size for each loop, outermost first; 0 or none leaves a loop whole")),
    .state_size = sizeof(TileOptions),
    .run = run,
};
