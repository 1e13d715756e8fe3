// mlir-c/Dialect/Linalg.h: the transformations that can be called directly.
#include "capi/rewrite/rewrite.h"
#include "dialect/linalg/transforms/transforms.h"
#include "dialect/scf/scf.h"
#include "ir/verify/dominance.h"
#include "ir/verify/verifier.h"
#include "mlir-c/Dialect/Linalg.h"

static bool can_generalize(const char *caller, MlirRewriterBase rewriter, MlirOperation op) {
  return VALID(rewriter, op) && ATTACHED(op) &&
         ENSURE(linalg_methods(unwrap(op)), op, "'%O' is not a structured Linalg operation", unwrap(op)) &&
         op_verify_unplaced(unwrap(op));
}

static bool can_tile(const char *caller, MlirRewriterBase rewriter, MlirOperation op) {
  return VALID(rewriter, op) && ATTACHED(op) &&
         ENSURE(op_as_tileable(unwrap(op)), op,
                "'%O' is not a structured Linalg operation, and does not say how it is tiled", unwrap(op)) &&
         op_verify_unplaced(unwrap(op));
}

MlirOperation mlircLinalgGeneralize(MlirRewriterBase rewriter, MlirOperation op) {
  if (!can_generalize(__func__, rewriter, op)) return (MlirOperation){NULL};
  unwrap(rewriter)->at = point_before(unwrap(op));
  Op *generic = linalg_generalize(unwrap(rewriter), unwrap(op));
  unwrap(rewriter)->at = point_after(generic);
  return wrap(generic);
}

static bool is_tile_size(const char *caller, MlirOperation op, MlirValueOrAttr size) {
  if (!ENSURE(!size.value.ptr != !size.attribute.ptr, op, "a tile size needs either a value or an attribute"))
    return false;
  if (size.attribute.ptr)
    return VALID(op, size.attribute) &&
           ENSURE(attr_is(unwrap(size.attribute), ATTR_INTEGER) && attr_wide_value(unwrap(size.attribute)).width <= 64,
                  op, "the tile size %T is not an integer of up to 64 bits", unwrap(size.attribute));
  LOCAL_DOMINANCE(dominance);
  return VALID(op, size.value) &&
         ENSURE(type_is_index(value_type(unwrap(size.value))), op, "a tile size has type %T, not index",
                value_type(unwrap(size.value))) &&
         ENSURE(value_block(unwrap(size.value)) && value_properly_dominates(&dominance, unwrap(size.value), unwrap(op)),
                op, "a tile size is not defined before the operation");
}

static MlirOperation tile(const char *caller, MlirRewriterBase rewriter, MlirOperation op, intptr_t nSizes,
                          MlirValueOrAttr const *sizes, bool fuse) {
  if (!can_tile(caller, rewriter, op) || !VALID_ARRAY(op, nSizes, sizes)) return (MlirOperation){NULL};
  LOCAL_VEC(ValueOrAttrVec, list);
  for (intptr_t i = 0; i < nSizes; i++) {
    if (!is_tile_size(caller, op, sizes[i])) return (MlirOperation){NULL};
    vec_push(&list, sizes[i].value.ptr ? (ValueOrAttr){.value = unwrap(sizes[i].value)}
                                       : mixed_index(context_of(op), attr_int_value(unwrap(sizes[i].attribute))));
  }
  LOCAL_ITERATION_SPACE(space, unwrap(op));
  const char *problem = linalg_tiling_problem(&space, &list);
  if (!ENSURE(!problem, op, "cannot tile '%O': %s", unwrap(op), problem)) return (MlirOperation){NULL};
  context_load(context_of(op), &linalg_dialect);
  context_load(context_of(op), &scf_dialect);
  unwrap(rewriter)->at = point_after(unwrap(op));
  size_t errors = diagnostic_error_count();
  Op *tiled = linalg_tile(unwrap(rewriter), &space, &list, fuse);
  return wrap(diagnostic_error_count() == errors ? tiled : NULL);
}

MlirOperation mlircLinalgTile(MlirRewriterBase rewriter, MlirOperation op, intptr_t nSizes,
                              MlirValueOrAttr const *sizes) {
  return tile(__func__, rewriter, op, nSizes, sizes, false);
}

MlirOperation mlircLinalgTileAndFuse(MlirRewriterBase rewriter, MlirOperation op, intptr_t nSizes,
                                     MlirValueOrAttr const *sizes) {
  return tile(__func__, rewriter, op, nSizes, sizes, true);
}
