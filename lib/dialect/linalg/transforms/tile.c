// Tiles an op, and fuses its producers into the tile loops.
//
// Each loop of the iteration space that has a tile size is strip-mined into an `scf.for`, whose last tile may be
// partial. The indexing maps take the offsets and sizes of a tile to those of a slice of each operand, and a clone of
// the op works on those slices. On tensors, the loops carry the outputs, into which each tile is inserted. A fused
// producer (tile_producers.c) is cloned in the same way, to compute just the slice that its consumer reads. Tiling
// reorders iterations, so on buffers that may overlap, a run-time check (tile_guard.c) falls back to the original op.
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/linalg/transforms/tiling.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "rewrite/build.h"

// Extents

static bool same_entry(ValueOrAttr a, ValueOrAttr b) { return a.value == b.value && a.attr == b.attr; }

bool extents_equal(Extents a, Extents b) {
  FOR_EACH(extent, a)
    if (!same_entry(extent.offset, b.items[extent_index].offset) ||
        !same_entry(extent.size, b.items[extent_index].size))
      return false;
  return true;
}

bool extents_are_whole(Extents extents) {
  FOR_EACH(extent, extents)
    if (extent.driver != WHOLE) return false;
  return true;
}

static bool uses_tiled_loop(AffineExpr *index, Extents loops) {
  FOR_EACH(loop, loops)
    if (loop.driver != WHOLE && affine_uses(index, affine_dim(index->context, loop_index))) return true;
  return false;
}

// A sum of loops and constants, with factors that are not negative.
static bool is_rising(AffineExpr *index) {
  for (; index->kind == AFFINE_ADD || index->kind == AFFINE_MUL; index = affine_lhs(index))
    if ((index->kind == AFFINE_MUL && !affine_is_constant(affine_rhs(index))) || !is_rising(affine_rhs(index)))
      return false;
  return index->kind == AFFINE_DIM || (affine_is_constant(index) && affine_value(index) >= 0);
}

bool tiling_fits(const IterationSpace *space, Extents loops) {
  FOR_EACH(loop, loops)
    if (loop.driver != WHOLE && !tileable_can_tile(space->op, loop_index)) return false;
  FOR_EACH(map, space->maps) {
    FOR_EACH(index, affine_map_results(map))
      if (uses_tiled_loop(index, loops) && !is_rising(index)) return false;
  }
  return true;
}

// A tensor with the shape of `value` that does not wait for tileable ops, which fusion may erase.
static ValueOrAttr build_size(Tiling *tiling, Value *value, size_t dim) {
  while (type_dim(value_type(value), dim) == DYNAMIC && op_as_tileable(value_op(value)))
    value = values_at(tileable_inits(value_op(value)), value_index(value));
  return shaped_size(tiling->rewriter, value, dim);
}

// How often a loop runs: static if any operand says so.
static ValueOrAttr build_range(Tiling *tiling, const IterationSpace *space, size_t loop) {
  Op *op = space->op;
  Value *source = NULL;
  size_t dim = 0;
  FOR_EACH(map, space->maps) {
    FOR_EACH(index, affine_map_results(map)) {
      if (index->kind != AFFINE_DIM || affine_position(index) != loop) continue;
      if (source && type_dim(op_operand_type(op, map_index), index_index) == DYNAMIC) continue;
      source = op_operand(op, map_index);
      dim = index_index;
    }
  }
  return build_size(tiling, source, dim);
}

// An index such as `2 * i + k + 1` starts where the loops do, and reaches as far as in their last iterations.
static Extent build_extent(Tiling *tiling, const Tile *tile, const IterationSpace *space, AffineExpr *index) {
  if (index->kind == AFFINE_DIM) return tile->loops.items[affine_position(index)];
  if (!uses_tiled_loop(index, tile->loops)) return (Extent){.driver = WHOLE};
  Context *context = index->context;
  ValueOrAttr zero = mixed_index(context, 0);
  LOCAL_VEC(ValueOrAttrVec, offsets);
  LOCAL_VEC(ValueOrAttrVec, sizes);
  LOCAL_VEC(AffineExprVec, first);
  LOCAL_VEC(AffineExprVec, last);
  FOR_EACH(loop, tile->loops) {
    AffineExpr *dim = affine_dim(context, loop_index);
    vec_push(&offsets, loop.driver == WHOLE ? zero : loop.offset);
    vec_push(&sizes, loop.driver != WHOLE      ? loop.size
                     : affine_uses(index, dim) ? build_range(tiling, space, loop_index)
                                               : zero);
    vec_push(&first, affine_constant(context, 0));
    vec_push(&last, affine_binary_int(AFFINE_ADD, dim, -1));
  }
  AffineExpr *start = affine_sub(index, affine_substitute(index, first.span, (AffineExprs){0}));
  AffineExpr *size = affine_binary_int(AFFINE_ADD, affine_substitute(index, last.span, (AffineExprs){0}), 1);
  Extent extent = {.driver = DERIVED};
  extent.offset = affine_build_apply(tiling->rewriter, affine_map(context, first.size, 0, EXPRS(start)), offsets.items);
  extent.size = affine_build_apply(tiling->rewriter, affine_map(context, first.size, 0, EXPRS(size)), sizes.items);
  if (extent.size.attr && mixed_number(extent.size) < 0) extent.size = zero; // one of the loops never runs
  return extent;
}

Tile *tiling_add(Tiling *tiling, const IterationSpace *space, Extents loops) {
  Op *op = space->op;
  Tile *tile = ARENA_NEW(&tiling->arena, Tile, 1);
  tile->op = op;
  tile->loops = (Extents){arena_copy(&tiling->arena, loops.items, loops.size * sizeof(Extent)), loops.size};
  tile->operands = ARENA_NEW(&tiling->arena, Extents, op->operand_count);
  tile->maps = arena_copy(&tiling->arena, space->maps.items, space->maps.size * sizeof(AffineMap *));
  FOR_EACH(map, space->maps) {
    Extent *dims = ARENA_NEW(&tiling->arena, Extent, affine_map_results(map).size);
    FOR_EACH(index, affine_map_results(map)) dims[index_index] = build_extent(tiling, tile, space, index);
    tile->operands[map_index] = (Extents){dims, affine_map_results(map).size};
  }
  vec_push(&tiling->tiles, tile);
  map_put(&tiling->tile_of, op, tile);
  return tile;
}

// Loops

// The size of the tile at `offset`, of which the last may be smaller.
static ValueOrAttr build_tile_size(Tiling *tiling, ValueOrAttr offset, ValueOrAttr step, ValueOrAttr range) {
  int64_t count = mixed_number(range), size = mixed_number(step);
  Context *context = tiling->rewriter->context;
  if (count != DYNAMIC && size != DYNAMIC && count && count <= size) return mixed_index(context, count);
  if (size == 1 || (count != DYNAMIC && size != DYNAMIC && count && count % size == 0))
    return mixed_index(context, size);
  AffineExpr *rest = affine_sub(affine_dim(context, 2), affine_dim(context, 0));
  return affine_build_min(tiling->rewriter, affine_map(context, 3, 0, EXPRS(rest, affine_dim(context, 1))),
                          MIXED(offset, step, range));
}

static void mark_tiled_loops(const IterationSpace *space, const ValueOrAttrVec *sizes, ExtentVec *loops) {
  for (size_t loop = 0; loop < space->loop_count; loop++)
    vec_push(loops, (Extent){.driver = loop < sizes->size && mixed_number(sizes->items[loop]) ? (int64_t)loop : WHOLE});
}

// Builds the loops, which carry the output tensors, and moves into the innermost. Returns the outermost.
static Op *open_loops(Tiling *tiling, const IterationSpace *space, const ValueOrAttrVec *sizes, ExtentVec *loops) {
  Rewriter *rewriter = tiling->rewriter;
  Rewriter outside = *rewriter;
  Op *outermost = NULL;
  Values carried = values_slice(tileable_inits(space->op), 0, space->op->result_count);
  Value *zero = arith_build_index(rewriter, 0);
  FOR_EACH(loop, *loops) {
    if (loop.driver == WHOLE) continue;
    SWAP(rewriter->at, outside.at);
    ValueOrAttr range = build_range(tiling, space, loop_index), step = sizes->items[loop_index];
    Value *upper = mixed_to_value(rewriter, range), *stride = mixed_to_value(rewriter, step);
    SWAP(rewriter->at, outside.at);
    Op *inner = scf_build_for(rewriter, zero, upper, stride, carried);
    if (outermost) {
      scf_build_yield(rewriter, inner->block, op_results(inner));
    } else {
      outermost = inner;
      outside.at = point_before(inner);
    }
    rewriter->at = point_at_end(op_body(inner, 0));
    carried = values_skip(block_args(op_body(inner, 0)), 1);
    ValueOrAttr offset = {.value = block_arg(op_body(inner, 0), 0)};
    loops->items[loop_index] = (Extent){offset, build_tile_size(tiling, offset, step, range), loop.driver};
  }
  return outermost;
}

// Tiles

static void build_slice(Tiling *tiling, Value *value, Extents dims, Slice *slice) {
  Context *context = tiling->rewriter->context;
  FOR_EACH(dim, dims) {
    vec_push(&slice->offsets, dim.driver == WHOLE ? mixed_index(context, 0) : dim.offset);
    vec_push(&slice->sizes, dim.driver == WHOLE ? build_size(tiling, value, dim_index) : dim.size);
    vec_push(&slice->strides, mixed_index(context, 1));
  }
  slice_hide_misfits(tiling->rewriter, slice, value_type(value));
}

static Value *build_part(Tiling *tiling, Value *value, Extents dims) {
  if (extents_are_whole(dims)) return value;
  LOCAL_SLICE(slice, NULL);
  build_slice(tiling, value, dims, &slice);
  if (type_is_tensor(value_type(value))) return tensor_build_extract_slice(tiling->rewriter, value, &slice, NULL);
  return op_result(slice_build(tiling->rewriter, &memref_subview, VALUES(value), &slice,
                               memref_subview_type(value_type(value), &slice, NULL)),
                   0);
}

// The tile that computes exactly this part of an operand, or NULL.
static Tile *tile_behind(const Tiling *tiling, const Tile *user, size_t operand) {
  Value *value = op_operand(user->op, operand);
  Tile *tile = value_op(value) ? map_get(&tiling->tile_of, value_op(value)) : NULL;
  if (!tile || (operand >= tileable_input_count(user->op) && !tiling_visits_once(tiling, user->operands[operand])))
    return NULL;
  return extents_equal(user->operands[operand], tile->operands[tileable_input_count(tile->op) + value_index(value)])
             ? tile
             : NULL;
}

// The output at the start of the chain of tiles that write, one after the other, into an output of the tiled op.
static Use *first_output(const Tiling *tiling, size_t result) {
  const Tile *tile = tiling->tiles.items[0];
  size_t operand = tileable_input_count(tile->op) + result;
  for (const Tile *earlier = tile_behind(tiling, tile, operand); earlier;
       earlier = tile_behind(tiling, tile, operand)) {
    operand = tileable_input_count(earlier->op) + value_index(op_operand(tile->op, operand));
    tile = earlier;
  }
  return op_use(tile->op, operand);
}

// A copy of the op on these parts of its operands, which knows where its tile starts.
static Op *build_copy(Tiling *tiling, const Tile *tile, Values parts) {
  Op *copy = op_clone(tile->op, NULL);
  op_set_operands(copy, parts);
  FOR_VALUES(result, op_results(copy)) value_set_type(result, values_type(tileable_inits(copy), result_index));
  rewriter_insert(tiling->rewriter, copy);
  LOCAL_VEC(ValueOrAttrVec, offsets);
  FOR_EACH(loop, tile->loops) vec_push(&offsets, loop.offset);
  const TilingInterface *methods = op_as_tileable(copy);
  if (methods->shift) methods->shift(tiling->rewriter, copy, offsets.items, offsets.size);
  return copy;
}

// `carried` maps the outputs that the loops carry to their arguments.
static void build_tile(Tiling *tiling, Tile *tile, const Map *carried) {
  LOCAL_VEC(ValueVec, operands);
  FOR_VALUES(operand, op_operands(tile->op)) {
    Tile *earlier = tile_behind(tiling, tile, operand_index);
    Value *current = map_get(carried, op_use(tile->op, operand_index));
    vec_push(&operands, earlier ? op_result(earlier->copy, value_index(operand))
                                : build_part(tiling, current ? current : operand, tile->operands[operand_index]));
  }
  tile->copy = build_copy(tiling, tile, values_of(operands));
}

static void close_loops(Tiling *tiling, const Tile *tile, Values carried) {
  LOCAL_VEC(ValueVec, updated);
  FOR_VALUES(part, op_results(tile->copy)) {
    Extents dims = tile->operands[tileable_input_count(tile->op) + part_index];
    Value *whole = values_at(carried, part_index);
    LOCAL_SLICE(slice, NULL);
    if (!extents_are_whole(dims))
      build_slice(tiling, op_operand(tile->op, tileable_input_count(tile->op) + part_index), dims, &slice);
    vec_push(&updated, slice.sizes.size ? tensor_build_insert_slice(tiling->rewriter, part, whole, &slice) : part);
  }
  scf_build_yield(tiling->rewriter, tiling->rewriter->at.block, values_of(updated));
}

static int compare_later_first(const void *a, const void *b) {
  return op_is_before((*(Tile *const *)a)->op, (*(Tile *const *)b)->op) ? 1 : -1;
}

static void build_tiles(Tiling *tiling, Op *outermost) {
  Tile *last = tiling->tiles.items[0];
  Values carried = values_skip(block_args(tiling->rewriter->at.block), 1);
  LOCAL_MAP(arguments);
  FOR_VALUES(argument, carried) {
    Use *output = first_output(tiling, argument_index);
    if (map_has(&arguments, output)) continue;
    map_put(&arguments, output, argument);
    use_set(values_use(op_group(outermost, LOOP_INITS), argument_index), output->value);
  }
  qsort(tiling->tiles.items, tiling->tiles.size, sizeof(Tile *), compare_later_first);
  for (size_t i = tiling->tiles.size; i--;) build_tile(tiling, tiling->tiles.items[i], &arguments);
  close_loops(tiling, last, carried);
}

const char *linalg_tiling_problem(const IterationSpace *space, const ValueOrAttrVec *sizes) {
  Op *op = space->op;
  if (!space->is_valid) return "its indexing maps are faulty";
  if (sizes->size > space->loop_count) return "there are more tile sizes than loops";
  FOR_EACH(size, *sizes)
    if (mixed_constant(size) && mixed_number(size) < 0) return "a tile size is negative";
  LOCAL_VEC(ExtentVec, loops);
  mark_tiled_loops(space, sizes, &loops);
  FOR_EACH(loop, loops)
    if (loop.driver != WHOLE && !tileable_can_tile(op, loop_index)) return "a loop with a tile size must stay whole";
  if (!tiling_fits(space, loops.span))
    return "a tiled loop is in an index that is no sum of loops with positive factors";
  const char *problem = tileable_problem(op);
  if (problem) return problem;
  FOR_VALUES(operand, op_operands(op)) {
    if (affine_map_results(space->maps.items[operand_index]).size && !size_product(type_shape(value_type(operand))))
      return "an operand has no elements";
    if (!type_is_memref(value_type(operand))) continue;
    LOCAL_LAYOUT(layout, value_type(operand));
    if (!layout.is_strided) return "a buffer has a layout that is not strided";
  }
  return NULL;
}

Op *linalg_tile(Rewriter *rewriter, const IterationSpace *space, const ValueOrAttrVec *sizes, bool fuse) {
  Op *op = space->op;
  LOCAL_VEC(ExtentVec, loops);
  mark_tiled_loops(space, sizes, &loops);
  if (extents_are_whole(loops.span)) return op;
  Rewriter builder = *rewriter;
  rewriter_visit(&builder, op);
  LOCAL_VEC(IntVec, ranges);
  iteration_space_ranges(space, &ranges);
  Tiling tiling = {.rewriter = &builder, .ranges = ranges.span};
  Op *outermost = open_loops(&tiling, space, sizes, &loops);
  Tile *tile = tiling_add(&tiling, space, loops.span);
  if (fuse) tiling_add_producers(&tiling);
  build_tiles(&tiling, outermost);
  tiling_guard(&tiling, outermost, tiling_keeps_order(space, sizes));
  Op *copy = tile->copy;
  rewriter_replace_with_op(rewriter, op, outermost);
  FOR_EACH(producer, tiling.tiles)
    if (producer != tile && !op_is_used(producer->op)) rewriter_erase(rewriter, producer->op);
  vec_free(&tiling.tiles);
  map_free(&tiling.tile_of);
  arena_free(&tiling.arena);
  return copy;
}
