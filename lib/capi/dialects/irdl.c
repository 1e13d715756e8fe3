// mlir-c/Dialect/IRDL.h.
#include "mlir-c/Dialect/IRDL.h"

#include "capi/wrap.h"
#include "dialect/irdl/irdl.h"

MlirLogicalResult mlirLoadIRDLDialects(MlirModule module) {
  return wrap_result(VALID(module) && irdl_load(unwrap(module)));
}
MlirStringRef mlirIRDLVariadicityAttrGetName(void) { return wrap_str(str(irdl_variadicity_attr.name)); }
MlirStringRef mlirIRDLVariadicityArrayAttrGetName(void) { return wrap_str(str(irdl_variadicity_array_attr.name)); }

MlirAttribute mlirIRDLVariadicityAttrGet(MlirContext ctx, MlirStringRef value) {
  uint32_t kind;
  if (!VALID(ctx) || !VALID_STRING(ctx, value) ||
      !enum_lookup(irdl_variadicity_attr.enumeration, unwrap_str(value), &kind))
    return (MlirAttribute){NULL};
  context_load(unwrap(ctx), &irdl_dialect);
  return wrap(attr_enum(unwrap(ctx), &irdl_variadicity_attr, kind));
}

MlirAttribute mlirIRDLVariadicityArrayAttrGet(MlirContext ctx, intptr_t nValues, MlirAttribute const *values) {
  if (!VALID(ctx) || !VALID_HANDLES(ctx, nValues, values)) return (MlirAttribute){NULL};
  Attrs items = unwrap_span(Attrs, nValues, values);
  FOR_EACH(item, items) {
    if (item->def != &irdl_variadicity_attr) return (MlirAttribute){NULL};
  }
  context_load(unwrap(ctx), &irdl_dialect);
  return (MlirAttribute){TERM(unwrap(ctx), ATTR_DIALECT, .def = &irdl_variadicity_array_attr, CHILDREN_FROM(items))};
}
