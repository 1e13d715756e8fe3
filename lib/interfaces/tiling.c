// The tiling interface, with its defaults.
#include "interfaces/tiling.h"

DEFINE_INTERFACE(TilingInterface);

const TilingInterface *op_as_tileable(const Op *op) {
  return op && op_model(op, DestinationInterface) ? op_model(op, TilingInterface) : NULL;
}

IterationSpace iteration_space_of(Op *op) {
  IterationSpace space = {.op = op, .methods = op_as_tileable(op)};
  space.is_valid = space.methods->indexing_maps(op, &space.maps);
  if (space.is_valid && space.maps.size) space.loop_count = affine_dim_count(space.maps.items[0]);
  return space;
}

void iteration_space_free(IterationSpace *space) { vec_free(&space->maps); }

void iteration_space_ranges(const IterationSpace *space, IntVec *ranges) {
  while (ranges->size < space->loop_count) vec_push(ranges, DYNAMIC);
  FOR_EACH(map, space->maps) {
    FOR_EACH(index, affine_map_results(map))
      if (index->kind == AFFINE_DIM && ranges->items[affine_position(index)] == DYNAMIC)
        ranges->items[affine_position(index)] = type_shape(op_operand_type(space->op, map_index)).items[index_index];
  }
}

bool tileable_is_on_tensors(Op *op) {
  FOR_VALUES(operand, op_operands(op))
    if (type_is_tensor(value_type(operand))) return true;
  return false;
}

bool tileable_can_tile(Op *op, size_t loop) {
  const TilingInterface *methods = op_as_tileable(op);
  return !methods->can_tile || methods->can_tile(op, loop);
}

const char *tileable_problem(Op *op) {
  Values inits = tileable_inits(op);
  if (inits.size && values_use(inits, inits.size - 1) != op_use(op, op->operand_count - 1))
    return "its inits are not its last operands";
  bool has_buffer = false;
  FOR_VALUES(operand, op_operands(op)) has_buffer |= type_is_memref(value_type(operand));
  if (has_buffer && tileable_is_on_tensors(op)) return "it has both tensors and buffers";
  const TilingInterface *methods = op_as_tileable(op);
  return methods->problem ? methods->problem(op) : NULL;
}

bool tileable_has_other_effects(Op *op) {
  const TilingInterface *methods = op_as_tileable(op);
  return methods->has_other_effects && methods->has_other_effects(op);
}

bool tileable_reads(Op *op, size_t operand) {
  const TilingInterface *methods = op_as_tileable(op);
  return !methods->reads || methods->reads(op, operand);
}
