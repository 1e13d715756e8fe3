// mlir-c/Reflection.h: the types and attributes of dialects.
#include "capi/define/define.h"

static const TermDef *find_def(Context *context, Str name, bool is_type) {
  Str prefix = op_name_dialect(name);
  Dialect *dialect = context_load_dialect(context, prefix);
  return dialect ? term_def_find(is_type ? dialect->def->types : dialect->def->attrs, str_skip(name, prefix.size + 1))
                 : NULL;
}

static void *get(const char *caller, bool is_type, MlirLocation location, MlirStringRef name, intptr_t nParameters,
                 const MlirAttribute *parameters) {
  if (!VALID(location) || !VALID_STRING(location, name) || !VALID_ARRAY(location, nParameters, parameters)) return NULL;
  for (intptr_t i = 0; i < nParameters; i++)
    if (!OPTIONAL(location, parameters[i])) return NULL;
  const TermDef *def = find_def(context_of(location), unwrap_str(name), is_type);
  if (!ENSURE(def && def->parameters, location, "'%S' is no parametric %s", unwrap_str(name),
              is_type ? "type" : "attribute"))
    return NULL;
  void *term = parametric_get(def, unwrap_loc(location), unwrap_span(Attrs, nParameters, parameters));
  return term ? shallow_term(caller, term) : NULL;
}

MlirType mlircParametricTypeGet(MlirLocation location, MlirStringRef name, intptr_t nParameters,
                                MlirAttribute const *parameters) {
  return (MlirType){get(__func__, true, location, name, nParameters, parameters)};
}

MlirAttribute mlircParametricAttrGet(MlirLocation location, MlirStringRef name, intptr_t nParameters,
                                     MlirAttribute const *parameters) {
  return (MlirAttribute){get(__func__, false, location, name, nParameters, parameters)};
}

MlirStringRef mlircTypeGetClassName(MlirType type) {
  return wrap_str(VALID(type) ? str(term_class(type.ptr)) : NO_STR);
}
MlirStringRef mlircAttributeGetClassName(MlirAttribute attr) {
  return wrap_str(VALID(attr) ? str(term_class(attr.ptr)) : NO_STR);
}

#define PARAMETRIC(handle) IS(handle, term_is_parametric(unwrap(handle)), "parametric")

intptr_t mlircParametricTypeGetNumParameters(MlirType type) { return PARAMETRIC(type) ? unwrap(type)->child_count : 0; }
intptr_t mlircParametricAttrGetNumParameters(MlirAttribute attr) {
  return PARAMETRIC(attr) ? unwrap(attr)->child_count : 0;
}

MlirAttribute mlircParametricTypeGetParameter(MlirType type, intptr_t pos) {
  return (MlirAttribute){PARAMETRIC(type) ? ITEM_AT(type, parameters_of(unwrap(type)), pos) : NULL};
}

MlirAttribute mlircParametricAttrGetParameter(MlirAttribute attr, intptr_t pos) {
  return (MlirAttribute){PARAMETRIC(attr) ? ITEM_AT(attr, parameters_of(unwrap(attr)), pos) : NULL};
}

MlirAttribute mlircEnumAttrGet(MlirContext context, MlirStringRef name, uint32_t value) {
  if (!VALID(context) || !VALID_STRING(context, name)) return (MlirAttribute){NULL};
  const TermDef *def = find_def(unwrap(context), unwrap_str(name), false);
  bool is_valid = ENSURE(def && def->enumeration, context, "'%S' is no enum attribute", unwrap_str(name)) &&
                  ENSURE(enum_is_valid(def->enumeration, value), context, "%u is no value of '%s'", value, def->name);
  return wrap(is_valid ? attr_enum(unwrap(context), def, value) : NULL);
}

uint32_t mlircEnumAttrGetValue(MlirAttribute attr) {
  return IS(attr, unwrap(attr)->def && unwrap(attr)->def->enumeration, "an enum attribute")
             ? attr_enum_value(unwrap(attr))
             : 0;
}
