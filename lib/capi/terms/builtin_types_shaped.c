// mlir-c/BuiltinTypes.h: vectors, tensors and memrefs.
#include "capi/terms/builtin_kinds.h"
#include "mlir-c/BuiltinTypes.h"

#define IS_SHAPED(type) IS(type, type_is_shaped(unwrap(type)), "a shaped type")
#define IS_RANKED(type) IS(type, type_has_rank(unwrap(type)), "a shaped type with a rank")
#define IS_VECTOR(type) IS_KIND(type, TYPE_VECTOR, "a vector")
#define IS_MEMREF(type) IS_KIND(type, TYPE_MEMREF, "a ranked memref")
#define HAS_DIM(type, dim) IN_RANGE(type, dim, type_rank(unwrap(type)))

// Any shaped type

bool mlirTypeIsAShaped(MlirType type) { return VALID(type) && type_is_shaped(unwrap(type)); }
MlirType mlirShapedTypeGetElementType(MlirType type) {
  return wrap(IS_SHAPED(type) ? type_element(unwrap(type)) : NULL);
}
bool mlirShapedTypeHasRank(MlirType type) { return IS_SHAPED(type) && type_has_rank(unwrap(type)); }
int64_t mlirShapedTypeGetRank(MlirType type) { return IS_RANKED(type) ? (int64_t)type_rank(unwrap(type)) : 0; }
bool mlirShapedTypeHasStaticShape(MlirType type) { return IS_SHAPED(type) && type_has_static_shape(unwrap(type)); }

bool mlirShapedTypeIsDynamicDim(MlirType type, intptr_t dim) {
  return IS_RANKED(type) && HAS_DIM(type, dim) && type_shape(unwrap(type)).items[dim] == DYNAMIC;
}

bool mlirShapedTypeIsStaticDim(MlirType type, intptr_t dim) {
  return IS_RANKED(type) && HAS_DIM(type, dim) && type_shape(unwrap(type)).items[dim] != DYNAMIC;
}

int64_t mlirShapedTypeGetDimSize(MlirType type, intptr_t dim) {
  return IS_RANKED(type) ? ITEM_AT(type, type_shape(unwrap(type)), dim) : 0;
}

int64_t mlirShapedTypeGetDynamicSize(void) { return DYNAMIC; }
bool mlirShapedTypeIsDynamicSize(int64_t size) { return size == DYNAMIC; }
bool mlirShapedTypeIsStaticSize(int64_t size) { return size != DYNAMIC; }
int64_t mlirShapedTypeGetDynamicStrideOrOffset(void) { return DYNAMIC; }
bool mlirShapedTypeIsDynamicStrideOrOffset(int64_t number) { return number == DYNAMIC; }
bool mlirShapedTypeIsStaticStrideOrOffset(int64_t number) { return number != DYNAMIC; }

// The arguments of any getter below; what it lacks stays zero.
typedef struct Request {
  const MlirLocation *checked; // as for NO_PROBLEM
  MlirType element;
  bool unranked;
  intptr_t rank;
  const int64_t *shape;
  const bool *scalable;
  MlirAttribute encoding, layout, memory_space;
} Request;

static bool is_well_formed(const char *caller, const Request *request) {
  MlirType elementType = request->element;
  MlirLocation location = request->checked ? *request->checked : wrap_location(NULL);
  MlirAttribute encoding = request->encoding, layout = request->layout, memorySpace = request->memory_space;
  intptr_t rank = request->rank;
  const int64_t *shape = request->shape;
  return (request->checked ? VALID(location, elementType) : VALID(elementType)) &&
         VALID_ARRAY(elementType, rank, shape) && OPTIONAL(elementType, encoding) && OPTIONAL(elementType, layout) &&
         OPTIONAL(elementType, memorySpace);
}

// Vectors

DEFINE_TYPE_KIND(Vector, TYPE_VECTOR)

static MlirType get_vector(const char *caller, Request request) {
  Ints shape = unwrap_span(Ints, request.rank, request.shape);
  Type *element = unwrap(request.element);
  if (!is_well_formed(caller, &request) ||
      !NO_PROBLEM(request.element, request.checked, type_vector_problem(shape, element)))
    return (MlirType){NULL};
  return wrap(type_vector(shape, request.scalable, element));
}

MlirType mlirVectorTypeGet(intptr_t rank, const int64_t *shape, MlirType elementType) {
  return get_vector(__func__, (Request){NULL, elementType, .rank = rank, .shape = shape});
}

MlirType mlirVectorTypeGetChecked(MlirLocation location, intptr_t rank, const int64_t *shape, MlirType elementType) {
  return get_vector(__func__, (Request){&location, elementType, .rank = rank, .shape = shape});
}

MlirType mlirVectorTypeGetScalable(intptr_t rank, const int64_t *shape, const bool *scalable, MlirType elementType) {
  if (!VALID_ARRAY(elementType, rank, scalable)) return (MlirType){NULL};
  return get_vector(__func__, (Request){NULL, elementType, .rank = rank, .shape = shape, .scalable = scalable});
}

MlirType mlirVectorTypeGetScalableChecked(MlirLocation location, intptr_t rank, const int64_t *shape,
                                          const bool *scalable, MlirType elementType) {
  if (!VALID_ARRAY(elementType, rank, scalable)) return (MlirType){NULL};
  return get_vector(__func__, (Request){&location, elementType, .rank = rank, .shape = shape, .scalable = scalable});
}

bool mlirVectorTypeIsScalable(MlirType type) { return IS_VECTOR(type) && type_is_scalable(unwrap(type)); }

bool mlirVectorTypeIsDimScalable(MlirType type, intptr_t dim) {
  return IS_VECTOR(type) && HAS_DIM(type, dim) && type_scalable_dims(unwrap(type))[dim];
}

// Tensors

DEFINE_TYPE_KIND(RankedTensor, TYPE_TENSOR)
DEFINE_TYPE_KIND(UnrankedTensor, TYPE_UNRANKED_TENSOR)

static MlirType get_tensor(const char *caller, Request request) {
  Ints shape = unwrap_span(Ints, request.rank, request.shape);
  Type *element = unwrap(request.element);
  if (!is_well_formed(caller, &request) ||
      !NO_PROBLEM(request.element, request.checked, type_tensor_problem(shape, element)))
    return (MlirType){NULL};
  Type *tensor =
      request.unranked ? type_unranked_tensor(element) : type_tensor(shape, element, unwrap(request.encoding));
  return wrap(SHALLOW(tensor));
}

bool mlirTypeIsATensor(MlirType type) { return VALID(type) && type_is_tensor(unwrap(type)); }

MlirType mlirRankedTensorTypeGet(intptr_t rank, const int64_t *shape, MlirType elementType, MlirAttribute encoding) {
  return get_tensor(__func__, (Request){NULL, elementType, .rank = rank, .shape = shape, .encoding = encoding});
}

MlirType mlirRankedTensorTypeGetChecked(MlirLocation location, intptr_t rank, const int64_t *shape,
                                        MlirType elementType, MlirAttribute encoding) {
  return get_tensor(__func__, (Request){&location, elementType, .rank = rank, .shape = shape, .encoding = encoding});
}

MlirType mlirUnrankedTensorTypeGet(MlirType elementType) {
  return get_tensor(__func__, (Request){NULL, elementType, .unranked = true});
}

MlirType mlirUnrankedTensorTypeGetChecked(MlirLocation location, MlirType elementType) {
  return get_tensor(__func__, (Request){&location, elementType, .unranked = true});
}

MlirAttribute mlirRankedTensorTypeGetEncoding(MlirType type) {
  return wrap(IS_KIND(type, TYPE_TENSOR, "a ranked tensor") ? type_encoding(unwrap(type)) : NULL);
}

// Memrefs

DEFINE_TYPE_KIND(MemRef, TYPE_MEMREF)
DEFINE_TYPE_KIND(UnrankedMemRef, TYPE_UNRANKED_MEMREF)

static MlirType get_memref(const char *caller, Request request) {
  Ints shape = unwrap_span(Ints, request.rank, request.shape);
  Type *element = unwrap(request.element);
  Attr *layout = unwrap(request.layout), *space = unwrap(request.memory_space);
  if (!is_well_formed(caller, &request) ||
      !NO_PROBLEM(request.element, request.checked, type_memref_problem(shape, element, layout, space)))
    return (MlirType){NULL};
  Type *memref = request.unranked ? type_unranked_memref(element, space) : type_memref(shape, element, layout, space);
  return wrap(SHALLOW(memref));
}

MlirType mlirMemRefTypeGet(MlirType elementType, intptr_t rank, const int64_t *shape, MlirAttribute layout,
                           MlirAttribute memorySpace) {
  return get_memref(__func__, (Request){NULL, elementType, .rank = rank, .shape = shape, .layout = layout,
                                        .memory_space = memorySpace});
}

MlirType mlirMemRefTypeGetChecked(MlirLocation location, MlirType elementType, intptr_t rank, const int64_t *shape,
                                  MlirAttribute layout, MlirAttribute memorySpace) {
  return get_memref(__func__, (Request){&location, elementType, .rank = rank, .shape = shape, .layout = layout,
                                        .memory_space = memorySpace});
}

MlirType mlirMemRefTypeContiguousGet(MlirType elementType, intptr_t rank, const int64_t *shape,
                                     MlirAttribute memorySpace) {
  return get_memref(__func__, (Request){NULL, elementType, .rank = rank, .shape = shape, .memory_space = memorySpace});
}

MlirType mlirMemRefTypeContiguousGetChecked(MlirLocation location, MlirType elementType, intptr_t rank,
                                            const int64_t *shape, MlirAttribute memorySpace) {
  return get_memref(__func__,
                    (Request){&location, elementType, .rank = rank, .shape = shape, .memory_space = memorySpace});
}

MlirType mlirUnrankedMemRefTypeGet(MlirType elementType, MlirAttribute memorySpace) {
  return get_memref(__func__, (Request){NULL, elementType, .unranked = true, .memory_space = memorySpace});
}

MlirType mlirUnrankedMemRefTypeGetChecked(MlirLocation location, MlirType elementType, MlirAttribute memorySpace) {
  return get_memref(__func__, (Request){&location, elementType, .unranked = true, .memory_space = memorySpace});
}

MlirAttribute mlirMemRefTypeGetLayout(MlirType type) {
  if (!IS_MEMREF(type)) return (MlirAttribute){NULL};
  Attr *layout = type_layout(unwrap(type));
  return wrap(layout ? layout : attr_affine_map(type_layout_map(unwrap(type))));
}

MlirAffineMap mlirMemRefTypeGetAffineMap(MlirType type) {
  return wrap(IS_MEMREF(type) ? type_layout_map(unwrap(type)) : NULL);
}

MlirAttribute mlirMemRefTypeGetMemorySpace(MlirType type) {
  return wrap(IS_MEMREF(type) ? type_memory_space(unwrap(type)) : NULL);
}

MlirAttribute mlirUnrankedMemrefGetMemorySpace(MlirType type) {
  return wrap(IS_KIND(type, TYPE_UNRANKED_MEMREF, "an unranked memref") ? type_memory_space(unwrap(type)) : NULL);
}

MlirLogicalResult mlirMemRefTypeGetStridesAndOffset(MlirType type, int64_t *strides, int64_t *offset) {
  LOCAL_VEC(IntVec, found);
  int64_t start = 0;
  if (!IS_MEMREF(type) || !VALID_ARRAY(type, type_rank(unwrap(type)), strides) || !NOT_NULL(type, offset) ||
      !type_strides(unwrap(type), &found, &start))
    return mlirLogicalResultFailure();
  mem_copy(strides, found.items, found.size * sizeof *strides);
  *offset = start;
  return mlirLogicalResultSuccess();
}
