// mlir-c/Dialect/Complex.h.
#include "mlir-c/Dialect/Complex.h"

#include "capi/wrap.h"
#include "dialect/complex/complex.h"

static bool is_complex_of_floats(MlirType type) {
  return unwrap(type)->kind == TYPE_COMPLEX && type_is_float(type_element(unwrap(type)));
}

static Attr *complex_number(MlirType type, double real, double imag) {
  FloatKind kind = type_float_kind(type_element(unwrap(type)));
  context_load(context_of(type), &complex_dialect);
  return attr_complex_number(unwrap(type), float_from_double(kind, real), float_from_double(kind, imag));
}

static double complex_part(const char *caller, MlirAttribute attr, size_t part) {
  if (!IS(attr, attr_is_def(unwrap(attr), &complex_number_attr), "a complex number")) return 0;
  return float_to_double(attr_complex_part(unwrap(attr), part));
}

bool mlirAttributeIsAComplex(MlirAttribute attr) {
  return VALID(attr) && attr_is_def(unwrap(attr), &complex_number_attr);
}
MlirTypeID mlirComplexAttrGetTypeID(void) { return (MlirTypeID){complex_number_attr.name}; }
double mlirComplexAttrGetRealDouble(MlirAttribute attr) { return complex_part(__func__, attr, COMPLEX_REAL); }
double mlirComplexAttrGetImagDouble(MlirAttribute attr) { return complex_part(__func__, attr, COMPLEX_IMAGINARY); }

MlirAttribute mlirComplexAttrDoubleGet(MlirContext context, MlirType type, double real, double imag) {
  if (!VALID(context, type) || !IS(type, is_complex_of_floats(type), "a complex type of floats"))
    return (MlirAttribute){NULL};
  return wrap(complex_number(type, real, imag));
}

MlirAttribute mlirComplexAttrDoubleGetChecked(MlirLocation location, MlirType type, double real, double imag) {
  if (!VALID(location, type)) return (MlirAttribute){NULL};
  if (is_complex_of_floats(type)) return wrap(complex_number(type, real, imag));
  error_at(unwrap_loc(location), "a complex number needs a complex type of floats, not %T", type.ptr);
  return (MlirAttribute){NULL};
}
