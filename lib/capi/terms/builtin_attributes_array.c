// mlir-c/BuiltinAttributes.h: dense arrays.
#include "capi/terms/scalars.h"

MlirTypeID mlirDenseArrayAttrGetTypeID(void) { return kind_id(ATTR_DENSE_ARRAY); }

intptr_t mlirDenseArrayGetNumElements(MlirAttribute attr) {
  return IS_KIND(attr, ATTR_DENSE_ARRAY, "a dense array") ? (intptr_t)attr_array_size(unwrap(attr)) : 0;
}

static bool is_array_of(const char *caller, MlirAttribute attr, Scalar scalar) {
  return HAS_KIND(attr, ATTR_DENSE_ARRAY) && attr_array_element(unwrap(attr)) == scalar_type(context_of(attr), scalar);
}

static MlirAttribute get_array(const char *caller, MlirContext context, Scalar scalar, intptr_t size,
                               const void *values) {
  if (!VALID(context) || !VALID_ARRAY(context, size, values)) return (MlirAttribute){NULL};
  LOCAL_BUFFER(booleans);
  if (scalar == SCALAR_BOOL) append_booleans(&booleans, values, size);
  return wrap(attr_dense_array(scalar_type(unwrap(context), scalar), size, booleans.size ? booleans.data : values));
}

static const void *element_address(const char *caller, MlirAttribute attr, Scalar scalar, intptr_t pos,
                                   const char *what) {
  if (!IS(attr, is_array_of(caller, attr, scalar), what) || !IN_RANGE(attr, pos, attr_array_size(unwrap(attr))))
    return NULL;
  return (const char *)term_data(unwrap(attr)) + pos * scalar_size(scalar);
}

// Defines mlirAttributeIsADenseXArray, mlirDenseXArrayGet and mlirDenseXArrayGetElement.
#define DEFINE_DENSE_ARRAY(X, In, Out, scalar, element)                                                                \
  bool mlirAttributeIsADense##X##Array(MlirAttribute attr) { return is_array_of(__func__, attr, scalar); }             \
  MlirAttribute mlirDense##X##ArrayGet(MlirContext context, intptr_t size, In const *values) {                         \
    return get_array(__func__, context, scalar, size, values);                                                         \
  }                                                                                                                    \
  Out mlirDense##X##ArrayGetElement(MlirAttribute attr, intptr_t pos) {                                                \
    return LOAD_OR_ZERO(Out, element_address(__func__, attr, scalar, pos, "a dense array of " element));               \
  }

DEFINE_DENSE_ARRAY(Bool, int, bool, SCALAR_BOOL, "i1")
DEFINE_DENSE_ARRAY(I8, int8_t, int8_t, SCALAR_I8, "i8")
DEFINE_DENSE_ARRAY(I16, int16_t, int16_t, SCALAR_I16, "i16")
DEFINE_DENSE_ARRAY(I32, int32_t, int32_t, SCALAR_I32, "i32")
DEFINE_DENSE_ARRAY(I64, int64_t, int64_t, SCALAR_I64, "i64")
DEFINE_DENSE_ARRAY(F32, float, float, SCALAR_F32, "f32")
DEFINE_DENSE_ARRAY(F64, double, double, SCALAR_F64, "f64")
