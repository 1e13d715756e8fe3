// Chooses the producers of a tiled op that can run inside its loops, on just the part that a tile needs.
#include "analysis/alias.h"
#include "dialect/linalg/transforms/tiling.h"
#include "interfaces/effects.h"

static bool is_driven_by(Extents extents, int64_t loop) {
  FOR_EACH(extent, extents)
    if (extent.driver == loop) return true;
  return false;
}

static Tile *tiled_op(const Tiling *tiling) { return tiling->tiles.items[0]; }

bool tiling_visits_once(const Tiling *tiling, Extents extents) {
  size_t driven = 0, tiled = 0;
  FOR_EACH(extent, extents) driven += extent.driver != WHOLE;
  FOR_EACH(loop, tiled_op(tiling)->loops) {
    if (loop.driver == WHOLE) continue;
    if (!is_driven_by(extents, loop.driver)) return false;
    tiled++;
  }
  return driven == tiled;
}

// Appends the extents of the loops in which `producer` computes this part of an operand. Fails if there are none.
static bool find_loops(const IterationSpace *space, size_t operand, Extents part, ExtentVec *loops) {
  if (!space->is_valid) return false;
  AffineMap *map = space->maps.items[operand];
  if (extents_are_whole(part) || !affine_map_is_projected_permutation(map, false)) return false;
  while (loops->size < space->loop_count) vec_push(loops, (Extent){.driver = WHOLE});
  FOR_EACH(index, affine_map_results(map)) loops->items[affine_position(index)] = part.items[index_index];
  return tiling_fits(space, loops->span);
}

// Tensors. A producer is taken in once: whoever needs another part of its result reads the original.

static void add_tensor_producer(Tiling *tiling, const Tile *user, size_t operand) {
  Value *value = op_operand(user->op, operand);
  Op *producer = value_op(value);
  if (!op_as_tileable(producer) || producer->block != user->op->block || map_has(&tiling->tile_of, producer)) return;
  if (producer->result_count != 1 || tileable_has_other_effects(producer) || tileable_problem(producer)) return;
  if (operand >= tileable_input_count(user->op) && !tiling_visits_once(tiling, user->operands[operand])) return;
  LOCAL_ITERATION_SPACE(space, producer);
  LOCAL_VEC(ExtentVec, loops);
  if (find_loops(&space, producer->operand_count - 1, user->operands[operand], &loops))
    tiling_add(tiling, &space, loops.span);
}

// Buffers. A producer moves into the loops, so all of its output must still be written, and nothing else may notice.
// Buffers of different origins count as distinct here: tile_guard.c makes sure of that.

// How the ops in the loops use the buffers of one origin.
typedef struct Sharing {
  Value *buffer; // NULL unless all use this part of one view
  Extents part;
  bool is_written;
} Sharing;

static bool note_buffers(Tiling *tiling, const Tile *tile, Map *sharings) {
  FOR_VALUES(buffer, op_operands(tile->op)) {
    if (!type_is_memref(value_type(buffer))) continue;
    MapEntry *entry = map_entry(sharings, memref_origin(buffer));
    Extents part = tile->operands[buffer_index];
    if (!entry->value)
      entry->value = arena_copy(&tiling->arena, &(Sharing){.buffer = buffer, .part = part}, sizeof(Sharing));
    Sharing *sharing = entry->value;
    if (sharing->buffer != buffer || !extents_equal(sharing->part, part)) sharing->buffer = NULL;
    sharing->is_written |= buffer_index >= tileable_input_count(tile->op);
  }
  return !tileable_has_other_effects(tile->op);
}

// Whether the tiles together reach each element: one loop drives each extent, and the other loops surely run.
static bool covers_buffer(const Tiling *tiling, Extents part) {
  FOR_EACH(extent, part)
    if (extent.driver == DERIVED ||
        (extent.driver != WHOLE && is_driven_by((Extents){part.items, extent_index}, extent.driver)))
      return false;
  FOR_EACH(loop, tiled_op(tiling)->loops)
    if (loop.driver != WHOLE && !is_driven_by(part, loop.driver) && tiling->ranges.items[loop_index] <= 0) return false;
  return true;
}

static bool has_undisturbed_inputs(Op *producer, const Map *sharings) {
  const void *output = memref_origin(op_operand(producer, producer->operand_count - 1));
  FOR_VALUES(input, values_slice(op_operands(producer), 0, tileable_input_count(producer))) {
    if (!type_is_memref(value_type(input))) continue;
    const void *origin = memref_origin(input);
    const Sharing *sharing = map_get(sharings, origin);
    if (origin == output || (sharing && sharing->is_written)) return false;
  }
  return true;
}

static bool add_buffer_producer(Tiling *tiling, Op *producer, Map *sharings) {
  if (!op_as_tileable(producer) || tileable_inits(producer).size != 1 || tileable_has_other_effects(producer))
    return false;
  size_t output = producer->operand_count - 1;
  Value *buffer = op_operand(producer, output);
  const Sharing *sharing = map_get(sharings, memref_origin(buffer));
  if (!sharing || sharing->buffer != buffer || !covers_buffer(tiling, sharing->part)) return false;
  bool may_repeat = !sharing->is_written && !tileable_reads(producer, output);
  if (!(may_repeat || tiling_visits_once(tiling, sharing->part)) || !has_undisturbed_inputs(producer, sharings))
    return false;
  LOCAL_ITERATION_SPACE(space, producer);
  LOCAL_VEC(ExtentVec, loops);
  return !linalg_tiling_problem(&space, &(ValueOrAttrVec){0}) && find_loops(&space, output, sharing->part, &loops) &&
         note_buffers(tiling, tiling_add(tiling, &space, loops.span), sharings);
}

// Goes back from the tiled op, and stops at the first op with effects that cannot come along.
static void add_buffer_producers(Tiling *tiling) {
  LOCAL_MAP(sharings);
  if (!note_buffers(tiling, tiled_op(tiling), &sharings)) return;
  for (Op *op = tiled_op(tiling)->op->prev->prev; op; op = op->prev) {
    if (op_is_effect_free(op) || op_is_allocation(op)) continue;
    if (!add_buffer_producer(tiling, op, &sharings)) return;
  }
}

void tiling_add_producers(Tiling *tiling) {
  if (!tileable_is_on_tensors(tiled_op(tiling)->op)) {
    add_buffer_producers(tiling);
    return;
  }
  FOR_EACH(tile, tiling->tiles) {
    FOR_VALUES(operand, op_operands(tile->op)) add_tensor_producer(tiling, tile, operand_index);
  }
}
