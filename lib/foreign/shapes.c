// Calls what foreign ops say about their destinations, shapes, subsets and tiles.
#include "foreign/shapes.h"

#include "dialect/common/mixed.h"
#include "ir/verify/verifier.h"

// Destinations

typedef struct ForeignDestination {
  DestinationInterface methods;
  PartName inits;
} ForeignDestination;

static Values inits_of(Op *op) {
  return op_group(op, ((const ForeignDestination *)op_model(op, DestinationInterface))->inits.index);
}

// Passes take for granted that the results are the next values of the inits.
static bool verify_destination(Op *op) {
  Values inits = inits_of(op);
  size_t tensor_count = 0;
  FOR_VALUES(init, inits) {
    if (!type_is_shaped(value_type(init))) return op_error(op, "needs tensors or memrefs as its inits");
    tensor_count += type_is_tensor(value_type(init));
  }
  return (tensor_count ? values_types_equal(inits, op_results(op)) && tensor_count == inits.size : !op->result_count) ||
         op_error(op, "needs a result of the type of each init if those are tensors, and none if they are memrefs");
}

void foreign_set_destination(ForeignOp *op, Str inits) {
  static const DestinationInterface methods = {inits_of, .keeps_casts = true};
  ForeignDestination *model = FOREIGN_MODEL(op, ForeignDestination, DestinationInterface, &methods);
  foreign_need_part(op, &model->inits, inits, ONE_OPERAND | OPERANDS | LAST_OPERANDS, "its last operands");
  vec_push(&op->model_checks, verify_destination);
}

// Shapes

typedef struct Inference {
  Context *context;
  Arena *arena;
  InferredShapeVec *shapes;
  bool is_faulty;
} Inference;

static void add_shape(bool has_rank, intptr_t rank, const int64_t *sizes, MlirType element, MlirAttribute encoding,
                      void *user) {
  Inference *self = user;
  size_t count = has_rank && rank > 0 ? (size_t)rank : 0;
  self->is_faulty |= (has_rank && rank < 0) || (count && !sizes) ||
                     (element.ptr && unwrap(element)->context != self->context) ||
                     (encoding.ptr && unwrap(encoding)->context != self->context);
  for (size_t dim = 0; !self->is_faulty && dim < count; dim++)
    self->is_faulty = sizes[dim] < 0 && sizes[dim] != DYNAMIC;
  if (self->is_faulty) return;
  Ints shape = {arena_copy(self->arena, sizes, count * sizeof *sizes), count};
  vec_push(self->shapes, (InferredShape){has_rank, shape, unwrap(element), unwrap(encoding)});
}

static bool infer_shapes(const OpState *state, Arena *arena, InferredShapeVec *shapes) {
  const OpInfo *info = state->info;
  const ForeignShapeInference *model = op_info_find_model(info, INTERFACE(ShapeInference));
  PIN(info->context);
  LOCAL_VEC(ValueVec, operands);
  values_append(&operands, state->operands);
  Inference inference = {info->context, arena, .shapes = shapes};
  if (!CHECKED(CALL(model->infer, wrap_location(loc_to_attr(state->loc)), (intptr_t)operands.size,
                    (const MlirValue *)operands.items, wrap(foreign_state_attrs(state)), add_shape, &inference),
               state->loc, info->def->name))
    return false;
  if (inference.is_faulty) return error_at(state->loc, "'%s' inferred a faulty shape", info->def->name);
  return info->results.variadic_count || shapes->size == info->results.size ||
         error_at(state->loc, "'%s' must infer one shape for each result", info->def->name);
}

ForeignShapeInference *foreign_shape_inference(ForeignOp *op) {
  return FOREIGN_MODEL(op, ForeignShapeInference, ShapeInference, &(ShapeInference){infer_shapes});
}

static Value *build_size(Rewriter *rewriter, Op *op, size_t result, size_t dim) {
  const ForeignReify *model = (const ForeignReify *)op_model(op, ReifyInterface);
  LOCAL_CALLOUT(callout, rewriter, op);
  MlirValue size = CALL(model->size, callout_rewriter(&callout), wrap(op), (intptr_t)result, (intptr_t)dim);
  return callout_value(&callout, size, type_index(rewriter->context));
}

static void reify(Rewriter *rewriter, Op *op, size_t result, ValueOrAttrVec *sizes) {
  FOR_EACH(size, type_shape(op_result_type(op, result)))
    vec_push(sizes, size == DYNAMIC ? (ValueOrAttr){.value = build_size(rewriter, op, result, size_index)}
                                    : (ValueOrAttr){.attr = attr_index(rewriter->context, size)});
}

ForeignReify *foreign_reify(ForeignOp *op) {
  return FOREIGN_MODEL(op, ForeignReify, ReifyInterface, &(ReifyInterface){reify});
}

// Subsets

static const ForeignSubset *subset_of(const Op *op) {
  return (const ForeignSubset *)op_model(op, SubsetInsertionInterface);
}

static bool is_part(Op *op, Value *candidate) {
  PIN_OP(op);
  return CALL(subset_of(op)->is_part, wrap(op), wrap(candidate));
}

static Type *part_type(Op *op) {
  return type_is_tensor(op_operand_type(op, INSERTION_DESTINATION)) ? op_operand_type(op, INSERTION_SOURCE) : NULL;
}

static Value *build_part(Rewriter *rewriter, Op *op) {
  LOCAL_CALLOUT_AT(callout, rewriter, op);
  MlirValue part = CALL(subset_of(op)->build_part, callout_rewriter(&callout), wrap(op));
  return callout_value(&callout, part, part_type(op));
}

static bool verify_insertion(Op *op) {
  if (op->operand_count <= INSERTION_DESTINATION || !type_is_shaped(op_operand_type(op, INSERTION_SOURCE)) ||
      !type_is_shaped(op_operand_type(op, INSERTION_DESTINATION)))
    return op_error(op, "needs a shaped source and destination as its first operands");
  Type *whole = op_operand_type(op, INSERTION_DESTINATION);
  return !type_is_tensor(whole) ||
         (type_is_tensor(op_operand_type(op, INSERTION_SOURCE)) && values_have_types(op_results(op), TYPES(whole))) ||
         op_error(
             op, "inserts into a tensor, and so needs a tensor as its source and one result of the destination's type");
}

ForeignSubset *foreign_subset(ForeignOp *op) {
  static const SubsetInsertionInterface methods = {is_part, part_type, build_part};
  vec_push(&op->model_checks, verify_insertion);
  return FOREIGN_MODEL(op, ForeignSubset, SubsetInsertionInterface, &methods);
}

// Tiling

static const ForeignTiling *tiling_of(const Op *op) { return (const ForeignTiling *)op_model(op, TilingInterface); }

static bool fits_operand(AffineMap *map, Type *type, const IndexingMaps *earlier) {
  size_t rank = type_is_tensor(type) || type_is_memref(type) ? type_rank(type) : 0;
  return map && map->context == type->context && !affine_symbol_count(map) && affine_map_results(map).size == rank &&
         (!type_is_shaped(type) || type_has_rank(type)) &&
         (!earlier->size || affine_dim_count(map) == affine_dim_count(earlier->items[0]));
}

static bool bounds_every_loop(const IndexingMaps *maps) {
  LOCAL_MAP(bounded);
  FOR_EACH(map, *maps) {
    FOR_EACH(index, affine_map_results(map))
      if (index->kind == AFFINE_DIM) map_add(&bounded, index);
  }
  return maps->size && bounded.size == affine_dim_count(maps->items[0]);
}

static bool indexing_maps(Op *op, IndexingMaps *maps) {
  PIN_OP(op);
  FOR_VALUES(operand, op_operands(op)) {
    AffineMap *map = unwrap(CALL(tiling_of(op)->map, wrap(op), (intptr_t)operand_index));
    if (!fits_operand(map, value_type(operand), maps))
      return foreign_fault(op, "gave an indexing map that does not fit its operand");
    vec_push(maps, map);
  }
  return bounds_every_loop(maps) || foreign_fault(op, "gave indexing maps in which some loop does not stand by itself");
}

static bool can_tile(Op *op, size_t loop) {
  PIN_OP(op);
  return !tiling_of(op)->can_tile.call || CALL(tiling_of(op)->can_tile, wrap(op), (intptr_t)loop);
}

// What the loops around a tile count on.
typedef struct TileOutline {
  ValueVec operands;
  TypeVec types;
} TileOutline;

static void outline_free(TileOutline *outline) {
  vec_free(&outline->operands);
  vec_free(&outline->types);
}

static void outline_restore(const TileOutline *outline, Op *tile) {
  op_set_operands(tile, values_of(outline->operands));
  FOR_VALUES(result, op_results(tile)) value_set_type(result, outline->types.items[result_index]);
}

static void adapt(Rewriter *rewriter, Op *tile, const ValueVec *offsets) {
  CLEANUP(outline_free) TileOutline outline = {0};
  values_append(&outline.operands, op_operands(tile));
  FOR_VALUES(result, op_results(tile)) vec_push(&outline.types, value_type(result));
  LOCAL_CALLOUT(callout, rewriter, tile);
  CALL(tiling_of(tile)->adapt, callout_rewriter(&callout), wrap(tile), (intptr_t)offsets->size,
       (const MlirValue *)offsets->items);
  if (!op_verify_alone(tile) || !op_verify_place(tile) || !values_have_types(op_results(tile), outline.types.span)) {
    outline_restore(&outline, tile);
    callout_erase_built(&callout);
    foreign_fault(tile, "has left its tile invalid, or with other result types");
  } else if (!callout_check(&callout)) {
    outline_restore(&outline, tile);
  }
}

static void shift(Rewriter *rewriter, Op *tile, const ValueOrAttr *offsets, size_t count) {
  if (!tiling_of(tile)->adapt.call) return;
  Rewriter before = *rewriter;
  before.at = point_before(tile);
  LOCAL_VEC(ValueVec, values);
  for (size_t loop = 0; loop < count; loop++) {
    ValueOrAttr offset = offsets[loop].value || offsets[loop].attr ? offsets[loop] : mixed_index(before.context, 0);
    vec_push(&values, mixed_to_value(&before, offset));
  }
  adapt(rewriter, tile, &values);
}

static bool has_all_for_tiling(const OpInfo *info, void *model) {
  return (((const ForeignTiling *)model)->map.call && op_info_find_model(info, INTERFACE(DestinationInterface))) ||
         error_at(loc_unknown(info->context), "'%s' needs destinations and indexing maps to be tiled", info->def->name);
}

ForeignTiling *foreign_tiling(ForeignOp *op) {
  static const TilingInterface methods = {indexing_maps, can_tile, .shift = shift};
  ForeignTiling *model = FOREIGN_MODEL(op, ForeignTiling, TilingInterface, &methods);
  vec_push(&op->finishers, (ModelFinisher){has_all_for_tiling, model});
  return model;
}
