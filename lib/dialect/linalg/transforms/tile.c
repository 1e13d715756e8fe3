// Tiles a structured op, and fuses its producers into the tile loops.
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

bool tiling_fits(const Nest *nest, Extents loops) {
  FOR_EACH(map, nest->maps) {
    FOR_EACH(index, affine_map_results(map))
      if (uses_tiled_loop(index, loops) && !is_rising(index)) return false;
  }
  return true;
}

// A tensor with the shape of `value` that does not wait for structured ops, which fusion may erase.
static ValueOrAttr build_size(Tiling *tiling, Value *value, size_t dim) {
  while (type_dim(value_type(value), dim) == DYNAMIC && linalg_methods(value_op(value)))
    value = values_at(linalg_outputs(value_op(value)), value_index(value));
  return shaped_size(tiling->rewriter, value, dim);
}

// How often a loop runs: static if any operand says so.
static ValueOrAttr build_range(Tiling *tiling, Op *op, const Nest *nest, size_t loop) {
  Value *source = NULL;
  size_t dim = 0;
  FOR_EACH(map, nest->maps) {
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
static Extent build_extent(Tiling *tiling, const Tile *tile, const Nest *nest, AffineExpr *index) {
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
                     : affine_uses(index, dim) ? build_range(tiling, tile->op, nest, loop_index)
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

Tile *tiling_add(Tiling *tiling, Op *op, const Nest *nest, Extents loops) {
  Tile *tile = ARENA_NEW(&tiling->arena, Tile, 1);
  *tile = (Tile){op,
                 NULL,
                 {arena_copy(&tiling->arena, loops.items, loops.size * sizeof(Extent)), loops.size},
                 ARENA_NEW(&tiling->arena, Extents, op->operand_count)};
  FOR_EACH(map, nest->maps) {
    Extent *dims = ARENA_NEW(&tiling->arena, Extent, affine_map_results(map).size);
    FOR_EACH(index, affine_map_results(map)) dims[index_index] = build_extent(tiling, tile, nest, index);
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

static void mark_tiled_loops(const Nest *nest, const ValueOrAttrVec *sizes, ExtentVec *loops) {
  for (size_t loop = 0; loop < nest->iterators.size; loop++)
    vec_push(loops, (Extent){.driver = loop < sizes->size && mixed_number(sizes->items[loop]) ? (int64_t)loop : WHOLE});
}

// Builds the loops, which carry the output tensors, and moves into the innermost. Returns the outermost.
static Op *open_loops(Tiling *tiling, Op *op, const Nest *nest, const ValueOrAttrVec *sizes, ExtentVec *loops) {
  Rewriter *rewriter = tiling->rewriter;
  Rewriter outside = *rewriter;
  Op *outermost = NULL;
  Values carried = values_slice(linalg_outputs(op), 0, op->result_count);
  Value *zero = arith_build_index(rewriter, 0);
  FOR_EACH(loop, *loops) {
    if (loop.driver == WHOLE) continue;
    SWAP(rewriter->at, outside.at);
    ValueOrAttr range = build_range(tiling, op, nest, loop_index), step = sizes->items[loop_index];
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
  if (!tile || (operand >= linalg_inputs(user->op).size && !tiling_visits_once(tiling, user->operands[operand])))
    return NULL;
  return extents_equal(user->operands[operand], tile->operands[linalg_inputs(tile->op).size + value_index(value)])
             ? tile
             : NULL;
}

// The output at the start of the chain of tiles that write, one after the other, into an output of the tiled op.
static Use *first_output(const Tiling *tiling, size_t result) {
  const Tile *tile = tiling->tiles.items[0];
  size_t operand = linalg_inputs(tile->op).size + result;
  for (const Tile *earlier = tile_behind(tiling, tile, operand); earlier;
       earlier = tile_behind(tiling, tile, operand)) {
    operand = linalg_inputs(earlier->op).size + value_index(op_operand(tile->op, operand));
    tile = earlier;
  }
  return op_use(tile->op, operand);
}

// Inside a tile, `linalg.index` counts from its corner.
static void shift_indices(Tiling *tiling, const Tile *tile) {
  Rewriter rewriter = *tiling->rewriter;
  FOR_OPS_SAFE(op, op_body(tile->copy, 0)) {
    if (!op_is(op, &linalg_index) || tile->loops.items[linalg_index_loop(op)].driver == WHOLE) continue;
    rewriter.at = point_after(op);
    Value *offset = mixed_to_value(WITH_LOC(&rewriter, op_loc(op)), tile->loops.items[linalg_index_loop(op)].offset);
    Op *sum = build(WITH_LOC(&rewriter, op_loc(op)), &arith_addi, .operands = VALUES(op_result(op, 0), offset));
    rewriter_replace_uses_except(&rewriter, op_result(op, 0), op_result(sum, 0), sum);
  }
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
  tile->copy = linalg_clone_with_operands(tiling->rewriter, tile->op, values_of(operands));
  shift_indices(tiling, tile);
}

static void close_loops(Tiling *tiling, const Tile *tile, Values carried) {
  LOCAL_VEC(ValueVec, updated);
  FOR_VALUES(part, op_results(tile->copy)) {
    Extents dims = tile->operands[linalg_inputs(tile->op).size + part_index];
    Value *whole = values_at(carried, part_index);
    LOCAL_SLICE(slice, NULL);
    if (!extents_are_whole(dims))
      build_slice(tiling, op_operand(tile->op, linalg_inputs(tile->op).size + part_index), dims, &slice);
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

const char *linalg_tiling_problem(Op *op, const ValueOrAttrVec *sizes) {
  LOCAL_NEST(nest, op);
  if (sizes->size > nest.iterators.size) return "there are more tile sizes than loops";
  FOR_EACH(size, *sizes)
    if (mixed_constant(size) && mixed_number(size) < 0) return "a tile size is negative";
  LOCAL_VEC(ExtentVec, loops);
  mark_tiled_loops(&nest, sizes, &loops);
  if (!tiling_fits(&nest, loops.span))
    return "a tiled loop is in an index that is no sum of loops with positive factors";
  if (!linalg_sizes_agree(op)) return "the static sizes of its operands contradict each other";
  FOR_VALUES(operand, op_operands(op)) {
    if (linalg_is_indexed(value_type(operand)) && !size_product(type_shape(value_type(operand))))
      return "an operand has no elements";
    if (!type_is_memref(value_type(operand))) continue;
    LOCAL_LAYOUT(layout, value_type(operand));
    if (!layout.is_strided) return "a buffer has a layout that is not strided";
  }
  return NULL;
}

Op *linalg_tile(Rewriter *rewriter, Op *op, const ValueOrAttrVec *sizes, bool fuse) {
  LOCAL_NEST(nest, op);
  LOCAL_VEC(ExtentVec, loops);
  mark_tiled_loops(&nest, sizes, &loops);
  if (extents_are_whole(loops.span)) return op;
  Rewriter builder = *rewriter;
  rewriter_visit(&builder, op);
  Tiling tiling = {.rewriter = &builder};
  Op *outermost = open_loops(&tiling, op, &nest, sizes, &loops);
  Tile *tile = tiling_add(&tiling, op, &nest, loops.span);
  if (fuse) tiling_add_producers(&tiling);
  build_tiles(&tiling, outermost);
  tiling_guard(&tiling, outermost, tiling_keeps_order(op, sizes));
  Op *copy = tile->copy;
  rewriter_replace_with_op(rewriter, op, outermost);
  FOR_EACH(producer, tiling.tiles)
    if (producer != tile && !op_is_used(producer->op)) rewriter_erase(rewriter, producer->op);
  vec_free(&tiling.tiles);
  map_free(&tiling.tile_of);
  arena_free(&tiling.arena);
  return copy;
}
