// mlir-c/IR.h: what any type and any attribute offers.
#include "capi/wrap.h"
#include "text/text.h"

MlirType mlirTypeParseGet(MlirContext context, MlirStringRef text) {
  return wrap(VALID(context) && VALID_STRING(context, text) ? text_parse_type(unwrap(context), unwrap_str(text))
                                                            : NULL);
}

bool mlirTypeEqual(MlirType type, MlirType other) { return type.ptr == other.ptr; }
MlirContext mlirTypeGetContext(MlirType type) { return wrap(VALID(type) ? context_of(type) : NULL); }
MlirTypeID mlirTypeGetTypeID(MlirType type) { return (MlirTypeID){VALID(type) ? term_class(type.ptr) : NULL}; }
MlirDialect mlirTypeGetDialect(MlirType type) { return wrap(VALID(type) ? term_dialect(type.ptr) : NULL); }

MlirAttribute mlirAttributeParseGet(MlirContext context, MlirStringRef text) {
  return wrap(VALID(context) && VALID_STRING(context, text) ? text_parse_attr(unwrap(context), unwrap_str(text))
                                                            : NULL);
}

bool mlirAttributeEqual(MlirAttribute attr, MlirAttribute other) { return attr.ptr == other.ptr; }
MlirContext mlirAttributeGetContext(MlirAttribute attr) { return wrap(VALID(attr) ? context_of(attr) : NULL); }
MlirTypeID mlirAttributeGetTypeID(MlirAttribute attr) {
  return (MlirTypeID){VALID(attr) ? term_class(attr.ptr) : NULL};
}
MlirDialect mlirAttributeGetDialect(MlirAttribute attr) { return wrap(VALID(attr) ? term_dialect(attr.ptr) : NULL); }

MlirType mlirAttributeGetType(MlirAttribute attr) {
  if (!VALID(attr)) return (MlirType){NULL};
  Type *type = attr_type(unwrap(attr));
  return wrap(type ? type : type_none(context_of(attr)));
}

MlirNamedAttribute mlirNamedAttributeGet(MlirIdentifier name, MlirAttribute attr) {
  return (MlirNamedAttribute){name, attr};
}
