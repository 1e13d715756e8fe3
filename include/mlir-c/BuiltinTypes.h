/// \file
/// The builtin types.
///
/// The context owns every type and every string that these functions return. Input arrays are copied. A `Checked`
/// getter reports an invalid type as an error at its location and returns null; for the others that is a misuse.

#ifndef MLIR_C_BUILTINTYPES_H
#define MLIR_C_BUILTINTYPES_H

#include "mlir-c/AffineMap.h"
#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

//===-- Integers and index ----------------------------------------------------------------------------------------===//

/// Whether the type is an integer of any width and signedness.
MLIR_CAPI_EXPORTED bool mlirTypeIsAInteger(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirIntegerTypeGetTypeID(void);

/// The static string `builtin.integer`.
MLIR_CAPI_EXPORTED MlirStringRef mlirIntegerTypeGetName(void);

/// The signless integer type of that width, which is below 2^24.
MLIR_CAPI_EXPORTED MlirType mlirIntegerTypeGet(MlirContext context, unsigned bitwidth);

/// The signed integer type of that width.
MLIR_CAPI_EXPORTED MlirType mlirIntegerTypeSignedGet(MlirContext context, unsigned bitwidth);

/// The unsigned integer type of that width.
MLIR_CAPI_EXPORTED MlirType mlirIntegerTypeUnsignedGet(MlirContext context, unsigned bitwidth);

/// The width in bits.
MLIR_CAPI_EXPORTED unsigned mlirIntegerTypeGetWidth(MlirType type);

/// Whether the integer type is signless, as `i32` is.
MLIR_CAPI_EXPORTED bool mlirIntegerTypeIsSignless(MlirType type);

/// Whether the integer type is signed, as `si32` is.
MLIR_CAPI_EXPORTED bool mlirIntegerTypeIsSigned(MlirType type);

/// Whether the integer type is unsigned, as `ui32` is.
MLIR_CAPI_EXPORTED bool mlirIntegerTypeIsUnsigned(MlirType type);

/// Whether the type is `index`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAIndex(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirIndexTypeGetTypeID(void);

/// The static string `builtin.index`.
MLIR_CAPI_EXPORTED MlirStringRef mlirIndexTypeGetName(void);

/// The type `index`.
MLIR_CAPI_EXPORTED MlirType mlirIndexTypeGet(MlirContext context);

//===-- Floats ----------------------------------------------------------------------------------------------------===//

/// Whether the type is a float of any format.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat(MlirType type);

/// The width in bits.
MLIR_CAPI_EXPORTED unsigned mlirFloatTypeGetWidth(MlirType type);

/// The type `f4E2M1FN`.
MLIR_CAPI_EXPORTED MlirType mlirFloat4E2M1FNTypeGet(MlirContext context);

/// Whether the type is `f4E2M1FN`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat4E2M1FN(MlirType type);

/// The ID of `f4E2M1FN`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat4E2M1FNTypeGetTypeID(void);

/// The static string `builtin.f4E2M1FN`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloat4E2M1FNTypeGetName(void);

/// The type `f6E2M3FN`.
MLIR_CAPI_EXPORTED MlirType mlirFloat6E2M3FNTypeGet(MlirContext context);

/// Whether the type is `f6E2M3FN`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat6E2M3FN(MlirType type);

/// The ID of `f6E2M3FN`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat6E2M3FNTypeGetTypeID(void);

/// The static string `builtin.f6E2M3FN`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloat6E2M3FNTypeGetName(void);

/// The type `f6E3M2FN`.
MLIR_CAPI_EXPORTED MlirType mlirFloat6E3M2FNTypeGet(MlirContext context);

/// Whether the type is `f6E3M2FN`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat6E3M2FN(MlirType type);

/// The ID of `f6E3M2FN`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat6E3M2FNTypeGetTypeID(void);

/// The static string `builtin.f6E3M2FN`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloat6E3M2FNTypeGetName(void);

/// The type `f8E5M2`.
MLIR_CAPI_EXPORTED MlirType mlirFloat8E5M2TypeGet(MlirContext context);

/// Whether the type is `f8E5M2`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat8E5M2(MlirType type);

/// The ID of `f8E5M2`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat8E5M2TypeGetTypeID(void);

/// The static string `builtin.f8E5M2`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloat8E5M2TypeGetName(void);

/// The type `f8E4M3`.
MLIR_CAPI_EXPORTED MlirType mlirFloat8E4M3TypeGet(MlirContext context);

/// Whether the type is `f8E4M3`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat8E4M3(MlirType type);

/// The ID of `f8E4M3`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat8E4M3TypeGetTypeID(void);

/// The static string `builtin.f8E4M3`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloat8E4M3TypeGetName(void);

/// The type `f8E4M3FN`.
MLIR_CAPI_EXPORTED MlirType mlirFloat8E4M3FNTypeGet(MlirContext context);

/// Whether the type is `f8E4M3FN`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat8E4M3FN(MlirType type);

/// The ID of `f8E4M3FN`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat8E4M3FNTypeGetTypeID(void);

/// The static string `builtin.f8E4M3FN`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloat8E4M3FNTypeGetName(void);

/// The type `f8E5M2FNUZ`.
MLIR_CAPI_EXPORTED MlirType mlirFloat8E5M2FNUZTypeGet(MlirContext context);

/// Whether the type is `f8E5M2FNUZ`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat8E5M2FNUZ(MlirType type);

/// The ID of `f8E5M2FNUZ`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat8E5M2FNUZTypeGetTypeID(void);

/// The static string `builtin.f8E5M2FNUZ`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloat8E5M2FNUZTypeGetName(void);

/// The type `f8E4M3FNUZ`.
MLIR_CAPI_EXPORTED MlirType mlirFloat8E4M3FNUZTypeGet(MlirContext context);

/// Whether the type is `f8E4M3FNUZ`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat8E4M3FNUZ(MlirType type);

/// The ID of `f8E4M3FNUZ`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat8E4M3FNUZTypeGetTypeID(void);

/// The static string `builtin.f8E4M3FNUZ`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloat8E4M3FNUZTypeGetName(void);

/// The type `f8E4M3B11FNUZ`.
MLIR_CAPI_EXPORTED MlirType mlirFloat8E4M3B11FNUZTypeGet(MlirContext context);

/// Whether the type is `f8E4M3B11FNUZ`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat8E4M3B11FNUZ(MlirType type);

/// The ID of `f8E4M3B11FNUZ`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat8E4M3B11FNUZTypeGetTypeID(void);

/// The static string `builtin.f8E4M3B11FNUZ`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloat8E4M3B11FNUZTypeGetName(void);

/// The type `f8E3M4`.
MLIR_CAPI_EXPORTED MlirType mlirFloat8E3M4TypeGet(MlirContext context);

/// Whether the type is `f8E3M4`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat8E3M4(MlirType type);

/// The ID of `f8E3M4`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat8E3M4TypeGetTypeID(void);

/// The static string `builtin.f8E3M4`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloat8E3M4TypeGetName(void);

/// The type `f8E8M0FNU`.
MLIR_CAPI_EXPORTED MlirType mlirFloat8E8M0FNUTypeGet(MlirContext context);

/// Whether the type is `f8E8M0FNU`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFloat8E8M0FNU(MlirType type);

/// The ID of `f8E8M0FNU`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat8E8M0FNUTypeGetTypeID(void);

/// The static string `builtin.f8E8M0FNU`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloat8E8M0FNUTypeGetName(void);

/// The type `bf16`.
MLIR_CAPI_EXPORTED MlirType mlirBF16TypeGet(MlirContext context);

/// Whether the type is `bf16`.
MLIR_CAPI_EXPORTED bool mlirTypeIsABF16(MlirType type);

/// The ID of `bf16`.
MLIR_CAPI_EXPORTED MlirTypeID mlirBFloat16TypeGetTypeID(void);

/// The static string `builtin.bf16`.
MLIR_CAPI_EXPORTED MlirStringRef mlirBF16TypeGetName(void);

/// The type `f16`.
MLIR_CAPI_EXPORTED MlirType mlirF16TypeGet(MlirContext context);

/// Whether the type is `f16`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAF16(MlirType type);

/// The ID of `f16`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat16TypeGetTypeID(void);

/// The static string `builtin.f16`.
MLIR_CAPI_EXPORTED MlirStringRef mlirF16TypeGetName(void);

/// The type `f32`.
MLIR_CAPI_EXPORTED MlirType mlirF32TypeGet(MlirContext context);

/// Whether the type is `f32`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAF32(MlirType type);

/// The ID of `f32`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat32TypeGetTypeID(void);

/// The static string `builtin.f32`.
MLIR_CAPI_EXPORTED MlirStringRef mlirF32TypeGetName(void);

/// The type `f64`.
MLIR_CAPI_EXPORTED MlirType mlirF64TypeGet(MlirContext context);

/// Whether the type is `f64`.
MLIR_CAPI_EXPORTED bool mlirTypeIsAF64(MlirType type);

/// The ID of `f64`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloat64TypeGetTypeID(void);

/// The static string `builtin.f64`.
MLIR_CAPI_EXPORTED MlirStringRef mlirF64TypeGetName(void);

/// The type `tf32`.
MLIR_CAPI_EXPORTED MlirType mlirTF32TypeGet(MlirContext context);

/// Whether the type is `tf32`.
MLIR_CAPI_EXPORTED bool mlirTypeIsATF32(MlirType type);

/// The ID of `tf32`.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloatTF32TypeGetTypeID(void);

/// The static string `builtin.tf32`.
MLIR_CAPI_EXPORTED MlirStringRef mlirTF32TypeGetName(void);

//===-- None and complex ------------------------------------------------------------------------------------------===//

/// Whether the type is `none`.
MLIR_CAPI_EXPORTED bool mlirTypeIsANone(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirNoneTypeGetTypeID(void);

/// The static string `builtin.none`.
MLIR_CAPI_EXPORTED MlirStringRef mlirNoneTypeGetName(void);

/// The type `none`.
MLIR_CAPI_EXPORTED MlirType mlirNoneTypeGet(MlirContext context);

/// Whether the type is a complex number type.
MLIR_CAPI_EXPORTED bool mlirTypeIsAComplex(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirComplexTypeGetTypeID(void);

/// The static string `builtin.complex`.
MLIR_CAPI_EXPORTED MlirStringRef mlirComplexTypeGetName(void);

/// The complex type whose parts have this integer or float type.
MLIR_CAPI_EXPORTED MlirType mlirComplexTypeGet(MlirType elementType);

/// The type of the real and imaginary parts.
MLIR_CAPI_EXPORTED MlirType mlirComplexTypeGetElementType(MlirType type);

//===-- What vectors, tensors and memrefs share -------------------------------------------------------------------===//

/// Whether the type is a vector, a tensor or a memref.
MLIR_CAPI_EXPORTED bool mlirTypeIsAShaped(MlirType type);

/// The type of the elements.
MLIR_CAPI_EXPORTED MlirType mlirShapedTypeGetElementType(MlirType type);

/// Whether the number of dimensions is known.
MLIR_CAPI_EXPORTED bool mlirShapedTypeHasRank(MlirType type);

/// The number of dimensions of a ranked type.
MLIR_CAPI_EXPORTED int64_t mlirShapedTypeGetRank(MlirType type);

/// Whether the rank and all sizes are known.
MLIR_CAPI_EXPORTED bool mlirShapedTypeHasStaticShape(MlirType type);

/// Whether the size of a dimension is unknown.
MLIR_CAPI_EXPORTED bool mlirShapedTypeIsDynamicDim(MlirType type, intptr_t dim);

/// Whether the size of a dimension is known.
MLIR_CAPI_EXPORTED bool mlirShapedTypeIsStaticDim(MlirType type, intptr_t dim);

/// The size of a dimension, or mlirShapedTypeGetDynamicSize().
MLIR_CAPI_EXPORTED int64_t mlirShapedTypeGetDimSize(MlirType type, intptr_t dim);

/// The number that stands for an unknown size.
MLIR_CAPI_EXPORTED int64_t mlirShapedTypeGetDynamicSize(void);

/// Whether the number stands for an unknown size.
MLIR_CAPI_EXPORTED bool mlirShapedTypeIsDynamicSize(int64_t size);

/// Whether the number is a real size.
MLIR_CAPI_EXPORTED bool mlirShapedTypeIsStaticSize(int64_t size);

/// The number that stands for an unknown stride or offset.
MLIR_CAPI_EXPORTED int64_t mlirShapedTypeGetDynamicStrideOrOffset(void);

/// Whether the number stands for an unknown stride or offset.
MLIR_CAPI_EXPORTED bool mlirShapedTypeIsDynamicStrideOrOffset(int64_t number);

/// Whether the number is a real stride or offset.
MLIR_CAPI_EXPORTED bool mlirShapedTypeIsStaticStrideOrOffset(int64_t number);

//===-- Vectors ---------------------------------------------------------------------------------------------------===//

/// Whether the type is a vector.
MLIR_CAPI_EXPORTED bool mlirTypeIsAVector(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirVectorTypeGetTypeID(void);

/// The static string `builtin.vector`.
MLIR_CAPI_EXPORTED MlirStringRef mlirVectorTypeGetName(void);

/// The vector type with these positive sizes.
MLIR_CAPI_EXPORTED MlirType mlirVectorTypeGet(intptr_t rank, const int64_t *shape, MlirType elementType);

/// The checked form of mlirVectorTypeGet().
MLIR_CAPI_EXPORTED MlirType mlirVectorTypeGetChecked(MlirLocation location, intptr_t rank, const int64_t *shape,
                                                     MlirType elementType);

/// The vector type whose flagged sizes are multiplied by a factor known at run time.
MLIR_CAPI_EXPORTED MlirType mlirVectorTypeGetScalable(intptr_t rank, const int64_t *shape, const bool *scalable,
                                                      MlirType elementType);

/// The checked form of mlirVectorTypeGetScalable().
MLIR_CAPI_EXPORTED MlirType mlirVectorTypeGetScalableChecked(MlirLocation location, intptr_t rank, const int64_t *shape,
                                                             const bool *scalable, MlirType elementType);

/// Whether any dimension is scalable.
MLIR_CAPI_EXPORTED bool mlirVectorTypeIsScalable(MlirType type);

/// Whether this dimension is scalable.
MLIR_CAPI_EXPORTED bool mlirVectorTypeIsDimScalable(MlirType type, intptr_t dim);

//===-- Tensors ---------------------------------------------------------------------------------------------------===//

/// Whether the type is a tensor, ranked or not.
MLIR_CAPI_EXPORTED bool mlirTypeIsATensor(MlirType type);

/// Whether the type is a tensor of known rank.
MLIR_CAPI_EXPORTED bool mlirTypeIsARankedTensor(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirRankedTensorTypeGetTypeID(void);

/// The static string `builtin.tensor`.
MLIR_CAPI_EXPORTED MlirStringRef mlirRankedTensorTypeGetName(void);

/// The tensor type of that shape. `encoding` may be null.
MLIR_CAPI_EXPORTED MlirType mlirRankedTensorTypeGet(intptr_t rank, const int64_t *shape, MlirType elementType,
                                                    MlirAttribute encoding);

/// The checked form of mlirRankedTensorTypeGet().
MLIR_CAPI_EXPORTED MlirType mlirRankedTensorTypeGetChecked(MlirLocation location, intptr_t rank, const int64_t *shape,
                                                           MlirType elementType, MlirAttribute encoding);

/// The encoding, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirRankedTensorTypeGetEncoding(MlirType type);

/// Whether the type is a tensor of unknown rank.
MLIR_CAPI_EXPORTED bool mlirTypeIsAUnrankedTensor(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirUnrankedTensorTypeGetTypeID(void);

/// The static string `builtin.unranked_tensor`.
MLIR_CAPI_EXPORTED MlirStringRef mlirUnrankedTensorTypeGetName(void);

/// The tensor type of unknown rank.
MLIR_CAPI_EXPORTED MlirType mlirUnrankedTensorTypeGet(MlirType elementType);

/// The checked form of mlirUnrankedTensorTypeGet().
MLIR_CAPI_EXPORTED MlirType mlirUnrankedTensorTypeGetChecked(MlirLocation location, MlirType elementType);

//===-- Memrefs ---------------------------------------------------------------------------------------------------===//

/// Whether the type is a memref of known rank.
MLIR_CAPI_EXPORTED bool mlirTypeIsAMemRef(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirMemRefTypeGetTypeID(void);

/// The static string `builtin.memref`.
MLIR_CAPI_EXPORTED MlirStringRef mlirMemRefTypeGetName(void);

/// The memref type of that shape. A null layout is the identity, and a null memory space the default one.
MLIR_CAPI_EXPORTED MlirType mlirMemRefTypeGet(MlirType elementType, intptr_t rank, const int64_t *shape,
                                              MlirAttribute layout, MlirAttribute memorySpace);

/// The checked form of mlirMemRefTypeGet().
MLIR_CAPI_EXPORTED MlirType mlirMemRefTypeGetChecked(MlirLocation location, MlirType elementType, intptr_t rank,
                                                     const int64_t *shape, MlirAttribute layout,
                                                     MlirAttribute memorySpace);

/// As mlirMemRefTypeGet(), with the identity layout.
MLIR_CAPI_EXPORTED MlirType mlirMemRefTypeContiguousGet(MlirType elementType, intptr_t rank, const int64_t *shape,
                                                        MlirAttribute memorySpace);

/// The checked form of mlirMemRefTypeContiguousGet().
MLIR_CAPI_EXPORTED MlirType mlirMemRefTypeContiguousGetChecked(MlirLocation location, MlirType elementType,
                                                               intptr_t rank, const int64_t *shape,
                                                               MlirAttribute memorySpace);

/// The layout, which is never null.
MLIR_CAPI_EXPORTED MlirAttribute mlirMemRefTypeGetLayout(MlirType type);

/// The layout, as an affine map.
MLIR_CAPI_EXPORTED MlirAffineMap mlirMemRefTypeGetAffineMap(MlirType type);

/// The memory space; null for the default one.
MLIR_CAPI_EXPORTED MlirAttribute mlirMemRefTypeGetMemorySpace(MlirType type);

/// Writes a stride per dimension and the offset to the caller's memory. Fails if the layout is not strided.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirMemRefTypeGetStridesAndOffset(MlirType type, int64_t *strides,
                                                                       int64_t *offset);

/// Whether the type is a memref of unknown rank.
MLIR_CAPI_EXPORTED bool mlirTypeIsAUnrankedMemRef(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirUnrankedMemRefTypeGetTypeID(void);

/// The static string `builtin.unranked_memref`.
MLIR_CAPI_EXPORTED MlirStringRef mlirUnrankedMemRefTypeGetName(void);

/// The memref type of unknown rank. `memorySpace` may be null.
MLIR_CAPI_EXPORTED MlirType mlirUnrankedMemRefTypeGet(MlirType elementType, MlirAttribute memorySpace);

/// The checked form of mlirUnrankedMemRefTypeGet().
MLIR_CAPI_EXPORTED MlirType mlirUnrankedMemRefTypeGetChecked(MlirLocation location, MlirType elementType,
                                                             MlirAttribute memorySpace);

/// The memory space; null for the default one.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnrankedMemrefGetMemorySpace(MlirType type);

//===-- Tuples and functions --------------------------------------------------------------------------------------===//

/// Whether the type is a tuple.
MLIR_CAPI_EXPORTED bool mlirTypeIsATuple(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirTupleTypeGetTypeID(void);

/// The static string `builtin.tuple`.
MLIR_CAPI_EXPORTED MlirStringRef mlirTupleTypeGetName(void);

/// The tuple of these types.
MLIR_CAPI_EXPORTED MlirType mlirTupleTypeGet(MlirContext context, intptr_t numElements, MlirType const *elements);

/// The number of members.
MLIR_CAPI_EXPORTED intptr_t mlirTupleTypeGetNumTypes(MlirType type);

/// The member at `pos`.
MLIR_CAPI_EXPORTED MlirType mlirTupleTypeGetType(MlirType type, intptr_t pos);

/// Whether the type is a function type.
MLIR_CAPI_EXPORTED bool mlirTypeIsAFunction(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirFunctionTypeGetTypeID(void);

/// The static string `builtin.function`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFunctionTypeGetName(void);

/// The type of functions from `inputs` to `results`.
MLIR_CAPI_EXPORTED MlirType mlirFunctionTypeGet(MlirContext context, intptr_t numInputs, MlirType const *inputs,
                                                intptr_t numResults, MlirType const *results);

/// The number of inputs.
MLIR_CAPI_EXPORTED intptr_t mlirFunctionTypeGetNumInputs(MlirType type);

/// The number of results.
MLIR_CAPI_EXPORTED intptr_t mlirFunctionTypeGetNumResults(MlirType type);

/// The input at `pos`.
MLIR_CAPI_EXPORTED MlirType mlirFunctionTypeGetInput(MlirType type, intptr_t pos);

/// The result at `pos`.
MLIR_CAPI_EXPORTED MlirType mlirFunctionTypeGetResult(MlirType type, intptr_t pos);

//===-- Types of unregistered dialects ----------------------------------------------------------------------------===//

/// Whether the type is kept as text, for want of its dialect.
MLIR_CAPI_EXPORTED bool mlirTypeIsAOpaque(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirOpaqueTypeGetTypeID(void);

/// The static string `builtin.opaque`.
MLIR_CAPI_EXPORTED MlirStringRef mlirOpaqueTypeGetName(void);

/// The type that an unregistered dialect spells as `data`.
MLIR_CAPI_EXPORTED MlirType mlirOpaqueTypeGet(MlirContext context, MlirStringRef dialectNamespace, MlirStringRef data);

/// The namespace of the type's dialect.
MLIR_CAPI_EXPORTED MlirStringRef mlirOpaqueTypeGetDialectNamespace(MlirType type);

/// The type's text, after the namespace.
MLIR_CAPI_EXPORTED MlirStringRef mlirOpaqueTypeGetData(MlirType type);

#ifdef __cplusplus
}
#endif

#endif
