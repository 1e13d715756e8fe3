// mlir-c/Dialect/Linalg.h
#include "mlir-c/Dialect/Linalg.h"

#include "capi/define/define.h"
#include "capi/wrap.h"
#include "dialect/linalg/linalg.h"
#include "dialect/linalg/roles.h"
#include "dialect/linalg/structured.h"
#include "ir/verify/verifier.h"

void mlirLinalgFillBuiltinNamedOpRegion(MlirOperation op) {
  if (VALID(op)) (void)ENSURE(linalg_fill_region(unwrap(op)), op, "cannot fill a region of '%O'", unwrap(op));
}

static bool is_valid_structured(Op *op) { return linalg_methods(op) && op_verify_unplaced(op); }

MlirAttribute mlirLinalgGetIndexingMapsAttribute(MlirOperation op) {
  if (!VALID(op) || !linalg_methods(unwrap(op)) || !op_verify_alone(unwrap(op))) return (MlirAttribute){NULL};
  LOCAL_NEST(nest, unwrap(op));
  return (MlirAttribute){linalg_maps_attr(op_context(unwrap(op)), &nest.maps)};
}

bool mlirLinalgIsAContractionOp(MlirOperation op) {
  return VALID(op) && is_valid_structured(unwrap(op)) && linalg_is_contraction(unwrap(op));
}

static MlirAttribute loops_with_role(AffineMap *const maps[3], const IteratorVec *iterators, ContractionRole role) {
  LOCAL_VEC(IntVec, loops);
  FOR_EACH(iterator, *iterators)
    if (linalg_contraction_role(maps, iterator_index, iterator) == role) vec_push(&loops, iterator_index);
  return (MlirAttribute){attr_i32_array(maps[0]->context, loops.span)};
}

static MlirLinalgContractionDimensions contraction_dimensions(AffineMap *const maps[3], const IteratorVec *iterators) {
  return (MlirLinalgContractionDimensions){
      loops_with_role(maps, iterators, CONTRACTION_BATCH), loops_with_role(maps, iterators, CONTRACTION_M),
      loops_with_role(maps, iterators, CONTRACTION_N), loops_with_role(maps, iterators, CONTRACTION_K)};
}

MlirLinalgContractionDimensions mlirLinalgInferContractionDimensions(MlirOperation op) {
  if (!VALID(op) || !is_valid_structured(unwrap(op)) || linalg_inputs(unwrap(op)).size != 2 ||
      linalg_outputs(unwrap(op)).size != 1)
    return (MlirLinalgContractionDimensions){0};
  LOCAL_NEST(nest, unwrap(op));
  return contraction_dimensions(nest.maps.items, &nest.iterators);
}

MlirLinalgContractionDimensions mlirLinalgInferContractionDimensionsFromMaps(const MlirAffineMap *indexingMaps,
                                                                             size_t numMaps) {
  AffineMap *const *maps = (AffineMap *const *)indexingMaps;
  LOCAL_VEC(IteratorVec, iterators);
  if (numMaps != 3 || !VALID_HANDLES(NOTHING, numMaps, indexingMaps) || !linalg_contraction_iterators(maps, &iterators))
    return (MlirLinalgContractionDimensions){0};
  return contraction_dimensions(maps, &iterators);
}

bool mlirLinalgIsAConvolutionOp(MlirOperation op) {
  return VALID(op) && is_valid_structured(unwrap(op)) && linalg_is_convolution(unwrap(op));
}

MlirLinalgConvolutionDimensions mlirLinalgInferConvolutionDimensions(MlirOperation op) {
  CLEANUP(convolution_free) Convolution found = {0};
  if (!VALID(op) || !is_valid_structured(unwrap(op)) || !linalg_read_convolution(unwrap(op), &found))
    return (MlirLinalgConvolutionDimensions){0};
  Context *context = op_context(unwrap(op));
  return (MlirLinalgConvolutionDimensions){
      .batch = {attr_i32_array(context, found.loops[CONVOLUTION_BATCH].span)},
      .outputImage = {attr_i32_array(context, found.loops[CONVOLUTION_OUTPUT_IMAGE].span)},
      .outputChannel = {attr_i32_array(context, found.loops[CONVOLUTION_OUTPUT_CHANNEL].span)},
      .filterLoop = {attr_i32_array(context, found.loops[CONVOLUTION_FILTER_LOOP].span)},
      .inputChannel = {attr_i32_array(context, found.loops[CONVOLUTION_INPUT_CHANNEL].span)},
      .depth = {attr_i32_array(context, found.loops[CONVOLUTION_DEPTH].span)},
      .strides = {attr_i64_array(context, found.strides.span)},
      .dilations = {attr_i64_array(context, found.dilations.span)},
  };
}

void mlircDialectDefAddLinalgOp(MlircDialectDef def, MlirStringRef mnemonic, MlirStringRef attributes,
                                MlirStringRef notation) {
  if (!OPEN_DIALECT(def) || !VALID_TEXT(mnemonic) || !VALID_TEXT(attributes) || !VALID_TEXT(notation)) return;
  ForeignDialect *dialect = dialect_def(def);
  ForeignOp *op = foreign_add_op(dialect, unwrap_str(mnemonic),
                                 linalg_define_named(&dialect->arena, unwrap_str(attributes), unwrap_str(notation)));
  op->check = linalg_check_notation;
  for (const Model *next = op->def.models; next->interface; next++) vec_push(&op->models, *next);
  bool has_linalg = false;
  FOR_EACH(dependency, dialect->dependencies) has_linalg |= dependency == &linalg_dialect;
  if (!has_linalg) vec_push(&dialect->dependencies, &linalg_dialect);
}
