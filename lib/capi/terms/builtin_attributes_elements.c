// mlir-c/BuiltinAttributes.h: dense, resource and sparse elements.
#include "capi/terms/builtin_kinds.h"
#include "capi/terms/scalars.h"
#include "ir/terms/elements.h"

#define NO_ATTR ((MlirAttribute){NULL})
#define HAS_ELEMENTS(attr) (attr_has_elements(unwrap(attr)) || attr_has_mistyped_strings(unwrap(attr)))
#define IS_DENSE_KIND(attr) (attr_is_dense(unwrap(attr)) || attr_has_mistyped_strings(unwrap(attr)))
#define IS_ELEMENTS(attr) IS(attr, HAS_ELEMENTS(attr), "an elements attribute")
#define IS_DENSE(attr) IS(attr, IS_DENSE_KIND(attr), "dense elements")
#define IS_DENSE_NUMBERS(attr) IS_KIND(attr, ATTR_DENSE, "dense numbers")
#define IS_DENSE_STRINGS(attr) IS_KIND(attr, ATTR_DENSE_STRINGS, "dense strings")
#define IS_SPLAT(attr) IS(attr, attr_is_splat(unwrap(attr)), "a splat")
#define IS_SPARSE(attr) IS_KIND(attr, ATTR_SPARSE, "sparse elements")

static bool can_have_elements(const char *caller, MlirType shapedType) {
  return VALID(shapedType) && NO_PROBLEM(shapedType, NULL, elements_type_problem(unwrap(shapedType)));
}

// `elements` has one for each of the type's, or one for all.
static bool fills(const char *caller, MlirType shapedType, intptr_t numElements, const void *elements) {
  int64_t count = type_element_count(unwrap(shapedType));
  return ENSURE(numElements == count || numElements == 1, shapedType, "'numElements' is %ld, but %T has %ld elements",
                (int64_t)numElements, shapedType.ptr, count) &&
         (!numElements || NOT_NULL(shapedType, elements));
}

// Any elements

bool mlirAttributeIsAElements(MlirAttribute attr) { return VALID(attr) && HAS_ELEMENTS(attr); }

int64_t mlirElementsAttrGetNumElements(MlirAttribute attr) {
  return IS_ELEMENTS(attr) ? (int64_t)elements_count(unwrap(attr)) : 0;
}

// The row-major position of the element, or -1. The element of a 0-d type also has the index 0.
static int64_t position_of(Attr *elements, size_t rank, const uint64_t *indices) {
  Ints shape = type_shape(elements_type(elements));
  if (!shape.size && rank == 1) return indices[0] ? -1 : 0;
  if (rank != shape.size) return -1;
  uint64_t position = 0;
  FOR_EACH(size, shape) {
    if (indices[size_index] >= (uint64_t)size) return -1;
    position = position * size + indices[size_index];
  }
  return (int64_t)position;
}

bool mlirElementsAttrIsValidIndex(MlirAttribute attr, intptr_t rank, uint64_t *indices) {
  return IS_ELEMENTS(attr) && VALID_ARRAY(attr, rank, indices) && position_of(unwrap(attr), rank, indices) >= 0;
}

MlirAttribute mlirElementsAttrGetValue(MlirAttribute attr, intptr_t rank, uint64_t *indices) {
  if (!IS(attr, IS_DENSE_KIND(attr) || attr_is(unwrap(attr), ATTR_SPARSE), "dense or sparse elements") ||
      !VALID_ARRAY(attr, rank, indices))
    return NO_ATTR;
  int64_t position = position_of(unwrap(attr), rank, indices);
  if (!ENSURE(position >= 0, attr, "'indices' name no element of %T", elements_type(unwrap(attr)))) return NO_ATTR;
  return wrap(elements_at(unwrap(attr), position));
}

// Making dense elements

static bool is_number_of(Attr *attr, Type *type) {
  return (attr_is(attr, ATTR_INTEGER) || attr_is(attr, ATTR_FLOAT)) && attr_type(attr) == type;
}

static bool is_element_of(Attr *attr, Type *element) {
  if (!dense_is_raw(element)) return attr_is(attr, ATTR_STRING);
  if (element->kind != TYPE_COMPLEX) return is_number_of(attr, element);
  if (!attr_is(attr, ATTR_ARRAY) || attr_items(attr).size != 2) return false;
  return is_number_of(attr_items(attr).items[0], type_element(element)) &&
         is_number_of(attr_items(attr).items[1], type_element(element));
}

static MlirAttribute dense_of_attrs(const char *caller, MlirType shapedType, intptr_t numElements,
                                    const MlirAttribute *elements) {
  if (!can_have_elements(caller, shapedType) || !fills(caller, shapedType, numElements, elements) ||
      !VALID_HANDLES(shapedType, numElements, elements))
    return NO_ATTR;
  Attrs attrs = unwrap_span(Attrs, numElements, elements);
  FOR_EACH(element, attrs) {
    if (!ENSURE(is_element_of(element, type_element(unwrap(shapedType))), shapedType, "%T cannot be an element of %T",
                element, shapedType.ptr))
      return NO_ATTR;
  }
  return wrap(dense_from_attrs(unwrap(shapedType), attrs));
}

MlirAttribute mlirDenseElementsAttrGet(MlirType shapedType, intptr_t numElements, MlirAttribute const *elements) {
  return dense_of_attrs(__func__, shapedType, numElements, elements);
}

MlirAttribute mlirDenseElementsAttrSplatGet(MlirType shapedType, MlirAttribute element) {
  return VALID(shapedType, element) ? dense_of_attrs(__func__, shapedType, 1, &element) : NO_ATTR;
}

MlirAttribute mlirDenseElementsAttrStringGet(MlirType shapedType, intptr_t numElements, MlirStringRef *strings) {
  if (!can_have_elements(__func__, shapedType) || !VALID_ARRAY(shapedType, numElements, strings) ||
      !fills(__func__, shapedType, numElements, strings))
    return NO_ATTR;
  LOCAL_VEC(AttrVec, attrs);
  for (intptr_t i = 0; i < numElements; i++) {
    if (!VALID_STRING(shapedType, strings[i])) return NO_ATTR;
    vec_push(&attrs, attr_string(context_of(shapedType), unwrap_str(strings[i])));
  }
  return wrap(dense_from_attrs(unwrap(shapedType), attrs.span));
}

MlirAttribute mlirDenseElementsAttrRawBufferGet(MlirType shapedType, size_t rawBufferSize, const void *rawBuffer) {
  if (!can_have_elements(__func__, shapedType) ||
      !IS(shapedType, dense_is_raw(type_element(unwrap(shapedType))), "a shaped type of numbers") ||
      (rawBufferSize && !NOT_NULL(shapedType, rawBuffer)))
    return NO_ATTR;
  return wrap(dense_from_raw(unwrap(shapedType), rawBuffer, rawBufferSize));
}

static MlirAttribute dense_of_scalars(const char *caller, MlirType shapedType, Scalar scalar, intptr_t count,
                                      const void *elements) {
  if (!can_have_elements(caller, shapedType) || !holds_scalars(caller, unwrap(shapedType), scalar) ||
      !fills(caller, shapedType, count, elements))
    return NO_ATTR;
  LOCAL_BUFFER(booleans);
  if (scalar == SCALAR_BOOL) append_booleans(&booleans, elements, count);
  return wrap(dense_from_unpacked(unwrap(shapedType), booleans.size ? booleans.data : elements, count));
}

// Defines mlirDenseElementsAttrXGet.
#define DEFINE_DENSE_GET(X, T, scalar)                                                                                 \
  MlirAttribute mlirDenseElementsAttr##X##Get(MlirType shapedType, intptr_t numElements, const T *elements) {          \
    return dense_of_scalars(__func__, shapedType, scalar, numElements, elements);                                      \
  }

FOR_NUMERIC_SCALARS(DEFINE_DENSE_GET)
DEFINE_DENSE_GET(Bool, int, SCALAR_BOOL)
DEFINE_DENSE_GET(BFloat16, uint16_t, SCALAR_BITS16)
DEFINE_DENSE_GET(Float16, uint16_t, SCALAR_BITS16)

MlirAttribute mlirDenseElementsAttrReshapeGet(MlirAttribute attr, MlirType shapedType) {
  if (!VALID(attr, shapedType) || !IS_DENSE(attr) || !can_have_elements(__func__, shapedType)) return NO_ATTR;
  Type *from = elements_type(unwrap(attr)), *to = unwrap(shapedType);
  if (!ENSURE(type_element(from) == type_element(to) && type_element_count(from) == type_element_count(to), attr,
              "%T and %T differ in the type or number of their elements", from, to))
    return NO_ATTR;
  return wrap(dense_reshape(unwrap(attr), to));
}

// Reading dense elements

static Type *element_type(MlirAttribute attr) { return type_element(elements_type(unwrap(attr))); }

bool mlirAttributeIsADenseElements(MlirAttribute attr) { return VALID(attr) && IS_DENSE_KIND(attr); }
MlirTypeID mlirDenseIntOrFPElementsAttrGetTypeID(void) { return kind_id(ATTR_DENSE); }

bool mlirAttributeIsADenseIntElements(MlirAttribute attr) {
  return HAS_KIND(attr, ATTR_DENSE) && type_is_int_or_index(element_type(attr));
}

bool mlirAttributeIsADenseFPElements(MlirAttribute attr) {
  return HAS_KIND(attr, ATTR_DENSE) && type_is_float(element_type(attr));
}

const void *mlirDenseElementsAttrGetRawData(MlirAttribute attr) {
  return IS_DENSE_NUMBERS(attr) ? dense_raw(unwrap(attr)).data : NULL;
}

static const void *dense_address(const char *caller, MlirAttribute attr, Scalar scalar, intptr_t pos) {
  if (!IS_DENSE_NUMBERS(attr) || !holds_scalars(caller, elements_type(unwrap(attr)), scalar) ||
      !IN_RANGE(attr, pos, elements_count(unwrap(attr))))
    return NULL;
  return dense_raw(unwrap(attr)).data + (attr_is_splat(unwrap(attr)) ? 0 : pos * scalar_size(scalar));
}

// Defines mlirDenseElementsAttrGetXValue.
#define DEFINE_DENSE_VALUE(X, T, scalar)                                                                               \
  T mlirDenseElementsAttrGet##X##Value(MlirAttribute attr, intptr_t pos) {                                             \
    return LOAD_OR_ZERO(T, dense_address(__func__, attr, scalar, pos));                                                \
  }

FOR_NUMERIC_SCALARS(DEFINE_DENSE_VALUE)
DEFINE_DENSE_VALUE(Index, uint64_t, SCALAR_I64)

bool mlirDenseElementsAttrGetBoolValue(MlirAttribute attr, intptr_t pos) {
  return IS_DENSE_NUMBERS(attr) && holds_scalars(__func__, elements_type(unwrap(attr)), SCALAR_BOOL) &&
         IN_RANGE(attr, pos, elements_count(unwrap(attr))) && dense_int(unwrap(attr), pos);
}

MlirStringRef mlirDenseElementsAttrGetStringValue(MlirAttribute attr, intptr_t pos) {
  if (!IS_DENSE_STRINGS(attr) || !IN_RANGE(attr, pos, elements_count(unwrap(attr)))) return wrap_str(NO_STR);
  return wrap_str(attr_str(dense_string(unwrap(attr), pos)));
}

// Splats

bool mlirDenseElementsAttrIsSplat(MlirAttribute attr) { return IS_DENSE(attr) && attr_is_splat(unwrap(attr)); }

MlirAttribute mlirDenseElementsAttrGetSplatValue(MlirAttribute attr) {
  return wrap(IS_SPLAT(attr) ? elements_at(unwrap(attr), 0) : NULL);
}

static const void *splat_address(const char *caller, MlirAttribute attr, Scalar scalar) {
  if (!IS_SPLAT(attr) || !holds_scalars(caller, elements_type(unwrap(attr)), scalar)) return NULL;
  return dense_raw(unwrap(attr)).data;
}

// Defines mlirDenseElementsAttrXSplatGet and mlirDenseElementsAttrGetXSplatValue.
#define DEFINE_SPLAT(X, T, scalar)                                                                                     \
  MlirAttribute mlirDenseElementsAttr##X##SplatGet(MlirType shapedType, T element) {                                   \
    return dense_of_scalars(__func__, shapedType, scalar, 1, &element);                                                \
  }                                                                                                                    \
  T mlirDenseElementsAttrGet##X##SplatValue(MlirAttribute attr) {                                                      \
    return LOAD_OR_ZERO(T, splat_address(__func__, attr, scalar));                                                     \
  }

FOR_SPLAT_SCALARS(DEFINE_SPLAT)

MlirAttribute mlirDenseElementsAttrBoolSplatGet(MlirType shapedType, bool element) {
  return dense_of_scalars(__func__, shapedType, SCALAR_BOOL, 1, &(int){element});
}

int mlirDenseElementsAttrGetBoolSplatValue(MlirAttribute attr) {
  return LOAD_OR_ZERO(uint8_t, splat_address(__func__, attr, SCALAR_BOOL)) & 1;
}

MlirStringRef mlirDenseElementsAttrGetStringSplatValue(MlirAttribute attr) {
  return wrap_str(IS_DENSE_STRINGS(attr) && IS_SPLAT(attr) ? attr_str(dense_string(unwrap(attr), 0)) : NO_STR);
}

// Resources

bool mlirAttributeIsADenseResourceElements(MlirAttribute attr) { return HAS_KIND(attr, ATTR_DENSE_RESOURCE); }
MlirStringRef mlirDenseResourceElementsAttrGetName(void) { return kind_name(ATTR_DENSE_RESOURCE); }

static MlirAttribute resource_of_blob(MlirType type, MlirStringRef name, Blob blob) {
  Resource *resource = resource_create(context_of(type), unwrap_str(name));
  resource_set_blob(resource, blob);
  return wrap(attr_dense_resource(unwrap(type), resource));
}

MlirAttribute mlirUnmanagedDenseResourceElementsAttrGet(MlirType shapedType, MlirStringRef name, void *data,
                                                        size_t dataLength, size_t dataAlignment,
                                                        UNUSED bool dataIsMutable,
                                                        void (*deleter)(void *, const void *, size_t, size_t),
                                                        void *userData) {
  if (!can_have_elements(__func__, shapedType) || !VALID_STRING(shapedType, name) ||
      !IN_RANGE(shapedType, dataLength, PTRDIFF_MAX) || (dataLength && !NOT_NULL(shapedType, data)) ||
      !ENSURE(dataAlignment <= UINT32_MAX && __builtin_popcountll(dataAlignment) == 1, shapedType,
              "'dataAlignment' is %zu, not a power of two that fits in 32 bits", dataAlignment))
    return NO_ATTR;
  return resource_of_blob(shapedType, name, (Blob){data, dataLength, dataAlignment, deleter, userData});
}

static Blob blob_of_booleans(const int *values, size_t count) {
  LOCAL_BUFFER(bytes);
  append_booleans(&bytes, values, count);
  Blob blob = blob_allocate(count, 1);
  mem_copy((void *)blob.data, bytes.data, count);
  return blob;
}

static MlirAttribute resource_of_scalars(const char *caller, MlirType shapedType, MlirStringRef name, Scalar scalar,
                                         intptr_t count, const void *elements) {
  if (!can_have_elements(caller, shapedType) || !VALID_STRING(shapedType, name) ||
      !holds_scalars(caller, unwrap(shapedType), scalar) || !fills(caller, shapedType, count, elements))
    return NO_ATTR;
  size_t size = scalar_size(scalar);
  Blob borrowed = {.data = elements, .size = count * size, .alignment = size};
  return resource_of_blob(shapedType, name, scalar == SCALAR_BOOL ? blob_of_booleans(elements, count) : borrowed);
}

static const void *resource_address(const char *caller, MlirAttribute attr, Scalar scalar, intptr_t pos) {
  if (!IS_KIND(attr, ATTR_DENSE_RESOURCE, "elements in a resource") ||
      !holds_scalars(caller, elements_type(unwrap(attr)), scalar))
    return NULL;
  Blob blob = attr_resource(unwrap(attr))->blob;
  if (!IN_RANGE(attr, pos, MIN(blob.size / scalar_size(scalar), elements_count(unwrap(attr))))) return NULL;
  return (const char *)blob.data + pos * scalar_size(scalar);
}

// Defines mlirUnmanagedDenseXResourceElementsAttrGet and mlirDenseXResourceElementsAttrGetValue.
#define DEFINE_RESOURCE(X, T, scalar)                                                                                  \
  MlirAttribute mlirUnmanagedDense##X##ResourceElementsAttrGet(MlirType shapedType, MlirStringRef name,                \
                                                               intptr_t numElements, const T *elements) {              \
    return resource_of_scalars(__func__, shapedType, name, scalar, numElements, elements);                             \
  }                                                                                                                    \
  T mlirDense##X##ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos) {                                     \
    return LOAD_OR_ZERO(T, resource_address(__func__, attr, scalar, pos));                                             \
  }

FOR_NUMERIC_SCALARS(DEFINE_RESOURCE)

MlirAttribute mlirUnmanagedDenseBoolResourceElementsAttrGet(MlirType shapedType, MlirStringRef name,
                                                            intptr_t numElements, const int *elements) {
  return resource_of_scalars(__func__, shapedType, name, SCALAR_BOOL, numElements, elements);
}

bool mlirDenseBoolResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos) {
  return LOAD_OR_ZERO(uint8_t, resource_address(__func__, attr, SCALAR_BOOL, pos)) != 0;
}

// Sparse elements

bool mlirAttributeIsASparseElements(MlirAttribute attr) { return HAS_KIND(attr, ATTR_SPARSE); }
MlirTypeID mlirSparseElementsAttrGetTypeID(void) { return kind_id(ATTR_SPARSE); }

MlirAttribute mlirSparseElementsAttribute(MlirType shapedType, MlirAttribute denseIndices, MlirAttribute denseValues) {
  Attr *indices = unwrap(denseIndices), *values = unwrap(denseValues);
  if (!VALID(shapedType, denseIndices, denseValues) || !can_have_elements(__func__, shapedType) ||
      !IS_DENSE_NUMBERS(denseIndices) || !IS_DENSE(denseValues) ||
      !NO_PROBLEM(shapedType, NULL, attr_sparse_problem(unwrap(shapedType), indices, values)))
    return NO_ATTR;
  return wrap(attr_sparse(unwrap(shapedType), indices, values));
}

MlirAttribute mlirSparseElementsAttrGetIndices(MlirAttribute attr) {
  return wrap(IS_SPARSE(attr) ? sparse_indices(unwrap(attr)) : NULL);
}

MlirAttribute mlirSparseElementsAttrGetValues(MlirAttribute attr) {
  return wrap(IS_SPARSE(attr) ? sparse_values(unwrap(attr)) : NULL);
}
