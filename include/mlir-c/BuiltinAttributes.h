/// \file
/// The builtin attributes.
///
/// The context owns every attribute, and every string and buffer that these functions return. Input is copied, except
/// the data of resources.

#ifndef MLIR_C_BUILTINATTRIBUTES_H
#define MLIR_C_BUILTINATTRIBUTES_H

#include "mlir-c/AffineMap.h"
#include "mlir-c/IR.h"
#include "mlir-c/IntegerSet.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The null attribute.
MLIR_CAPI_EXPORTED MlirAttribute mlirAttributeGetNull(void);

/// Whether the attribute is a location.
MLIR_CAPI_EXPORTED bool mlirAttributeIsALocation(MlirAttribute attr);

//===-- Unit, types, affine maps and integer sets -----------------------------------------------------------------===//

/// Whether the attribute is `unit`.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAUnit(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirUnitAttrGetTypeID(void);

/// The static string `builtin.unit`.
MLIR_CAPI_EXPORTED MlirStringRef mlirUnitAttrGetName(void);

/// The attribute `unit`, whose presence is its meaning.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnitAttrGet(MlirContext context);

/// Whether the attribute is a type.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAType(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirTypeAttrGetTypeID(void);

/// The static string `builtin.type`.
MLIR_CAPI_EXPORTED MlirStringRef mlirTypeAttrGetName(void);

/// The attribute that holds this type.
MLIR_CAPI_EXPORTED MlirAttribute mlirTypeAttrGet(MlirType type);

/// The type that is held.
MLIR_CAPI_EXPORTED MlirType mlirTypeAttrGetValue(MlirAttribute attr);

/// Whether the attribute is an affine map.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAAffineMap(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirAffineMapAttrGetTypeID(void);

/// The static string `builtin.affine_map`.
MLIR_CAPI_EXPORTED MlirStringRef mlirAffineMapAttrGetName(void);

/// The attribute that holds this map.
MLIR_CAPI_EXPORTED MlirAttribute mlirAffineMapAttrGet(MlirAffineMap map);

/// The map that is held.
MLIR_CAPI_EXPORTED MlirAffineMap mlirAffineMapAttrGetValue(MlirAttribute attr);

/// Whether the attribute is an integer set.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAIntegerSet(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirIntegerSetAttrGetTypeID(void);

/// The static string `builtin.integer_set`.
MLIR_CAPI_EXPORTED MlirStringRef mlirIntegerSetAttrGetName(void);

/// The attribute that holds this set.
MLIR_CAPI_EXPORTED MlirAttribute mlirIntegerSetAttrGet(MlirIntegerSet set);

/// The set that is held.
MLIR_CAPI_EXPORTED MlirIntegerSet mlirIntegerSetAttrGetValue(MlirAttribute attr);

//===-- Numbers ---------------------------------------------------------------------------------------------------===//

/// Whether the attribute is an integer, an index or a boolean.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAInteger(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirIntegerAttrGetTypeID(void);

/// The static string `builtin.integer`.
MLIR_CAPI_EXPORTED MlirStringRef mlirIntegerAttrGetName(void);

/// The number `value` in an integer or index type, truncated to its width. Past 64 bits, only a signed type extends the
/// sign.
MLIR_CAPI_EXPORTED MlirAttribute mlirIntegerAttrGet(MlirType type, int64_t value);

/// The number in `words`, least significant first, truncated or zero-extended to the type's width.
MLIR_CAPI_EXPORTED MlirAttribute mlirIntegerAttrGetFromWords(MlirType type, unsigned numWords, uint64_t *words);

/// The value of a signless integer or index, sign-extended. It must fit in 64 bits.
MLIR_CAPI_EXPORTED int64_t mlirIntegerAttrGetValueInt(MlirAttribute attr);

/// The value of a signed integer. It must fit in 64 bits.
MLIR_CAPI_EXPORTED int64_t mlirIntegerAttrGetValueSInt(MlirAttribute attr);

/// The value of an unsigned integer. It must fit in 64 bits.
MLIR_CAPI_EXPORTED uint64_t mlirIntegerAttrGetValueUInt(MlirAttribute attr);

/// The value's width in bits: 64 for an index.
MLIR_CAPI_EXPORTED unsigned mlirIntegerAttrGetValueBitWidth(MlirAttribute attr);

/// How many 64-bit words the value takes.
MLIR_CAPI_EXPORTED unsigned mlirIntegerAttrGetValueNumWords(MlirAttribute attr);

/// Writes the value's words, least significant first, to the caller's array.
MLIR_CAPI_EXPORTED void mlirIntegerAttrGetValueWords(MlirAttribute attr, uint64_t *words);

/// Whether the attribute is an integer of type `i1`.
MLIR_CAPI_EXPORTED bool mlirAttributeIsABool(MlirAttribute attr);

/// The attribute `false` for 0, else `true`.
MLIR_CAPI_EXPORTED MlirAttribute mlirBoolAttrGet(MlirContext context, int value);

/// The truth value.
MLIR_CAPI_EXPORTED bool mlirBoolAttrGetValue(MlirAttribute attr);

/// Whether the attribute is a float.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAFloat(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirFloatAttrGetTypeID(void);

/// The static string `builtin.float`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFloatAttrGetName(void);

/// The number of a float type that is nearest to `value`.
MLIR_CAPI_EXPORTED MlirAttribute mlirFloatAttrDoubleGet(MlirContext context, MlirType type, double value);

/// As mlirFloatAttrDoubleGet(); if `type` is no float, reports an error at `location` and returns null.
MLIR_CAPI_EXPORTED MlirAttribute mlirFloatAttrDoubleGetChecked(MlirLocation location, MlirType type, double value);

/// The `double` that is nearest to the value.
MLIR_CAPI_EXPORTED double mlirFloatAttrGetValueDouble(MlirAttribute attr);

//===-- Strings and symbol references -----------------------------------------------------------------------------===//

/// Whether the attribute is a string.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAString(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirStringAttrGetTypeID(void);

/// The static string `builtin.string`.
MLIR_CAPI_EXPORTED MlirStringRef mlirStringAttrGetName(void);

/// The string of these bytes.
MLIR_CAPI_EXPORTED MlirAttribute mlirStringAttrGet(MlirContext context, MlirStringRef text);

/// The string of these bytes, with a type.
MLIR_CAPI_EXPORTED MlirAttribute mlirStringAttrTypedGet(MlirType type, MlirStringRef text);

/// The string's bytes.
MLIR_CAPI_EXPORTED MlirStringRef mlirStringAttrGetValue(MlirAttribute attr);

/// Whether the attribute is a symbol reference, flat or nested.
MLIR_CAPI_EXPORTED bool mlirAttributeIsASymbolRef(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirSymbolRefAttrGetTypeID(void);

/// The static string `builtin.symbol_ref`.
MLIR_CAPI_EXPORTED MlirStringRef mlirSymbolRefAttrGetName(void);

/// The path that starts at `symbol` and goes through these flat references.
MLIR_CAPI_EXPORTED MlirAttribute mlirSymbolRefAttrGet(MlirContext context, MlirStringRef symbol, intptr_t numReferences,
                                                      MlirAttribute const *references);

/// The first name of the path.
MLIR_CAPI_EXPORTED MlirStringRef mlirSymbolRefAttrGetRootReference(MlirAttribute attr);

/// The last name of the path.
MLIR_CAPI_EXPORTED MlirStringRef mlirSymbolRefAttrGetLeafReference(MlirAttribute attr);

/// How many names follow the first.
MLIR_CAPI_EXPORTED intptr_t mlirSymbolRefAttrGetNumNestedReferences(MlirAttribute attr);

/// The flat reference at `pos` among those that follow the first name.
MLIR_CAPI_EXPORTED MlirAttribute mlirSymbolRefAttrGetNestedReference(MlirAttribute attr, intptr_t pos);

/// Whether the attribute is a symbol reference of one name.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAFlatSymbolRef(MlirAttribute attr);

/// The static string `builtin.symbol_ref`.
MLIR_CAPI_EXPORTED MlirStringRef mlirFlatSymbolRefAttrGetName(void);

/// The reference to this name.
MLIR_CAPI_EXPORTED MlirAttribute mlirFlatSymbolRefAttrGet(MlirContext context, MlirStringRef symbol);

/// The name that is referred to.
MLIR_CAPI_EXPORTED MlirStringRef mlirFlatSymbolRefAttrGetValue(MlirAttribute attr);

//===-- Arrays and dictionaries -----------------------------------------------------------------------------------===//

/// Whether the attribute is an array of attributes.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAArray(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirArrayAttrGetTypeID(void);

/// The static string `builtin.array`.
MLIR_CAPI_EXPORTED MlirStringRef mlirArrayAttrGetName(void);

/// The array of these attributes.
MLIR_CAPI_EXPORTED MlirAttribute mlirArrayAttrGet(MlirContext context, intptr_t numElements,
                                                  MlirAttribute const *elements);

/// The number of elements.
MLIR_CAPI_EXPORTED intptr_t mlirArrayAttrGetNumElements(MlirAttribute attr);

/// The element at `pos`.
MLIR_CAPI_EXPORTED MlirAttribute mlirArrayAttrGetElement(MlirAttribute attr, intptr_t pos);

/// Whether the attribute is a dictionary.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADictionary(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirDictionaryAttrGetTypeID(void);

/// The static string `builtin.dictionary`.
MLIR_CAPI_EXPORTED MlirStringRef mlirDictionaryAttrGetName(void);

/// The dictionary of these entries, whose names must differ.
MLIR_CAPI_EXPORTED MlirAttribute mlirDictionaryAttrGet(MlirContext context, intptr_t numElements,
                                                       MlirNamedAttribute const *elements);

/// The number of entries.
MLIR_CAPI_EXPORTED intptr_t mlirDictionaryAttrGetNumElements(MlirAttribute attr);

/// The entry at `pos`, in order of name.
MLIR_CAPI_EXPORTED MlirNamedAttribute mlirDictionaryAttrGetElement(MlirAttribute attr, intptr_t pos);

/// The attribute under that name, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirDictionaryAttrGetElementByName(MlirAttribute attr, MlirStringRef name);

//===-- Opaque, distinct and strided layout attributes ------------------------------------------------------------===//

/// Whether the attribute is kept as text, for want of its dialect.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAOpaque(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirOpaqueAttrGetTypeID(void);

/// The static string `builtin.opaque`.
MLIR_CAPI_EXPORTED MlirStringRef mlirOpaqueAttrGetName(void);

/// The attribute that an unregistered dialect spells as `data`. A null `type` stands for `none`.
MLIR_CAPI_EXPORTED MlirAttribute mlirOpaqueAttrGet(MlirContext context, MlirStringRef dialectNamespace,
                                                   intptr_t dataLength, const char *data, MlirType type);

/// The namespace of the attribute's dialect.
MLIR_CAPI_EXPORTED MlirStringRef mlirOpaqueAttrGetDialectNamespace(MlirAttribute attr);

/// The attribute's text, after the namespace.
MLIR_CAPI_EXPORTED MlirStringRef mlirOpaqueAttrGetData(MlirAttribute attr);

/// A new attribute that refers to `referenced` and equals no other.
MLIR_CAPI_EXPORTED MlirAttribute mlirDistinctAttrCreate(MlirAttribute referenced);

/// MLIR 22's spelling of mlirDistinctAttrCreate().
MLIR_CAPI_EXPORTED MlirAttribute mlirDisctinctAttrCreate(MlirAttribute referenced);

/// Whether the attribute is a strided memref layout.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAStridedLayout(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirStridedLayoutAttrGetTypeID(void);

/// The static string `builtin.strided_layout`.
MLIR_CAPI_EXPORTED MlirStringRef mlirStridedLayoutAttrGetName(void);

/// The layout with this offset and these strides, any of which may be dynamic.
MLIR_CAPI_EXPORTED MlirAttribute mlirStridedLayoutAttrGet(MlirContext context, int64_t offset, intptr_t numStrides,
                                                          const int64_t *strides);

/// The offset.
MLIR_CAPI_EXPORTED int64_t mlirStridedLayoutAttrGetOffset(MlirAttribute attr);

/// The number of strides.
MLIR_CAPI_EXPORTED intptr_t mlirStridedLayoutAttrGetNumStrides(MlirAttribute attr);

/// The stride at `pos`.
MLIR_CAPI_EXPORTED int64_t mlirStridedLayoutAttrGetStride(MlirAttribute attr, intptr_t pos);

//===-- Dense arrays ----------------------------------------------------------------------------------------------===//

/// The ID of dense arrays of any element type.
MLIR_CAPI_EXPORTED MlirTypeID mlirDenseArrayAttrGetTypeID(void);

/// The length of a dense array of any element type.
MLIR_CAPI_EXPORTED intptr_t mlirDenseArrayGetNumElements(MlirAttribute attr);

/// Whether the attribute is an `array<i1>`.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADenseBoolArray(MlirAttribute attr);

/// The `array<i1>` of these values.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseBoolArrayGet(MlirContext context, intptr_t size, int const *values);

/// The element at `pos` of an `array<i1>`.
MLIR_CAPI_EXPORTED bool mlirDenseBoolArrayGetElement(MlirAttribute attr, intptr_t pos);

/// Whether the attribute is an `array<i8>`.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADenseI8Array(MlirAttribute attr);

/// The `array<i8>` of these values.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseI8ArrayGet(MlirContext context, intptr_t size, int8_t const *values);

/// The element at `pos` of an `array<i8>`.
MLIR_CAPI_EXPORTED int8_t mlirDenseI8ArrayGetElement(MlirAttribute attr, intptr_t pos);

/// Whether the attribute is an `array<i16>`.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADenseI16Array(MlirAttribute attr);

/// The `array<i16>` of these values.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseI16ArrayGet(MlirContext context, intptr_t size, int16_t const *values);

/// The element at `pos` of an `array<i16>`.
MLIR_CAPI_EXPORTED int16_t mlirDenseI16ArrayGetElement(MlirAttribute attr, intptr_t pos);

/// Whether the attribute is an `array<i32>`.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADenseI32Array(MlirAttribute attr);

/// The `array<i32>` of these values.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseI32ArrayGet(MlirContext context, intptr_t size, int32_t const *values);

/// The element at `pos` of an `array<i32>`.
MLIR_CAPI_EXPORTED int32_t mlirDenseI32ArrayGetElement(MlirAttribute attr, intptr_t pos);

/// Whether the attribute is an `array<i64>`.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADenseI64Array(MlirAttribute attr);

/// The `array<i64>` of these values.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseI64ArrayGet(MlirContext context, intptr_t size, int64_t const *values);

/// The element at `pos` of an `array<i64>`.
MLIR_CAPI_EXPORTED int64_t mlirDenseI64ArrayGetElement(MlirAttribute attr, intptr_t pos);

/// Whether the attribute is an `array<f32>`.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADenseF32Array(MlirAttribute attr);

/// The `array<f32>` of these values.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseF32ArrayGet(MlirContext context, intptr_t size, float const *values);

/// The element at `pos` of an `array<f32>`.
MLIR_CAPI_EXPORTED float mlirDenseF32ArrayGetElement(MlirAttribute attr, intptr_t pos);

/// Whether the attribute is an `array<f64>`.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADenseF64Array(MlirAttribute attr);

/// The `array<f64>` of these values.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseF64ArrayGet(MlirContext context, intptr_t size, double const *values);

/// The element at `pos` of an `array<f64>`.
MLIR_CAPI_EXPORTED double mlirDenseF64ArrayGetElement(MlirAttribute attr, intptr_t pos);

//===-- What dense, sparse and resource elements share ------------------------------------------------------------===//

/// Whether the attribute holds the elements of a shaped type.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAElements(MlirAttribute attr);

/// The number of elements in the shape.
MLIR_CAPI_EXPORTED int64_t mlirElementsAttrGetNumElements(MlirAttribute attr);

/// Whether the indices name an element.
MLIR_CAPI_EXPORTED bool mlirElementsAttrIsValidIndex(MlirAttribute attr, intptr_t rank, uint64_t *indices);

/// The element at these indices of dense or sparse elements, as an attribute.
MLIR_CAPI_EXPORTED MlirAttribute mlirElementsAttrGetValue(MlirAttribute attr, intptr_t rank, uint64_t *indices);

//===-- Dense elements --------------------------------------------------------------------------------------------===//

/// Whether the attribute is dense elements of any type.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADenseElements(MlirAttribute attr);

/// Whether the attribute is dense elements of an integer or index type.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADenseIntElements(MlirAttribute attr);

/// Whether the attribute is dense elements of a float type.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADenseFPElements(MlirAttribute attr);

/// The ID of dense numeric elements.
MLIR_CAPI_EXPORTED MlirTypeID mlirDenseIntOrFPElementsAttrGetTypeID(void);

/// Dense elements of a static shape, from attributes of its element type in row-major order. Here and in the typed
/// getters, a single element stands for all.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrGet(MlirType shapedType, intptr_t numElements,
                                                          MlirAttribute const *elements);

/// Dense elements from the bytes of one element or of all: little-endian, each padded to whole bytes, but `i1` packed
/// eight to a byte. Null if the size fits neither.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrRawBufferGet(MlirType shapedType, size_t rawBufferSize,
                                                                   const void *rawBuffer);

/// Dense elements from booleans.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrBoolGet(MlirType shapedType, intptr_t numElements,
                                                              const int *elements);

/// Dense elements from unsigned 8-bit integers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrUInt8Get(MlirType shapedType, intptr_t numElements,
                                                               const uint8_t *elements);

/// Dense elements from signed 8-bit integers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrInt8Get(MlirType shapedType, intptr_t numElements,
                                                              const int8_t *elements);

/// Dense elements from unsigned 16-bit integers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrUInt16Get(MlirType shapedType, intptr_t numElements,
                                                                const uint16_t *elements);

/// Dense elements from signed 16-bit integers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrInt16Get(MlirType shapedType, intptr_t numElements,
                                                               const int16_t *elements);

/// Dense elements from unsigned 32-bit integers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrUInt32Get(MlirType shapedType, intptr_t numElements,
                                                                const uint32_t *elements);

/// Dense elements from signed 32-bit integers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrInt32Get(MlirType shapedType, intptr_t numElements,
                                                               const int32_t *elements);

/// Dense elements from unsigned 64-bit integers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrUInt64Get(MlirType shapedType, intptr_t numElements,
                                                                const uint64_t *elements);

/// Dense elements from signed 64-bit integers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrInt64Get(MlirType shapedType, intptr_t numElements,
                                                               const int64_t *elements);

/// Dense elements from `f32` numbers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrFloatGet(MlirType shapedType, intptr_t numElements,
                                                               const float *elements);

/// Dense elements from `f64` numbers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrDoubleGet(MlirType shapedType, intptr_t numElements,
                                                                const double *elements);

/// Dense elements from the bits of `bf16` numbers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrBFloat16Get(MlirType shapedType, intptr_t numElements,
                                                                  const uint16_t *elements);

/// Dense elements from the bits of `f16` numbers.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrFloat16Get(MlirType shapedType, intptr_t numElements,
                                                                 const uint16_t *elements);

/// Dense elements from strings. Under a numeric element type they can be read back, but no operation computes with
/// them.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrStringGet(MlirType shapedType, intptr_t numElements,
                                                                MlirStringRef *strings);

/// Dense elements that all equal `element`.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrSplatGet(MlirType shapedType, MlirAttribute element);

/// Dense booleans that all equal `element`.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrBoolSplatGet(MlirType shapedType, bool element);

/// Dense unsigned 8-bit integers that all equal `element`.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrUInt8SplatGet(MlirType shapedType, uint8_t element);

/// Dense signed 8-bit integers that all equal `element`.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrInt8SplatGet(MlirType shapedType, int8_t element);

/// Dense unsigned 32-bit integers that all equal `element`.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrUInt32SplatGet(MlirType shapedType, uint32_t element);

/// Dense signed 32-bit integers that all equal `element`.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrInt32SplatGet(MlirType shapedType, int32_t element);

/// Dense unsigned 64-bit integers that all equal `element`.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrUInt64SplatGet(MlirType shapedType, uint64_t element);

/// Dense signed 64-bit integers that all equal `element`.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrInt64SplatGet(MlirType shapedType, int64_t element);

/// Dense `f32` numbers that all equal `element`.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrFloatSplatGet(MlirType shapedType, float element);

/// Dense `f64` numbers that all equal `element`.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrDoubleSplatGet(MlirType shapedType, double element);

/// The same elements in another shape of the same size and element type.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrReshapeGet(MlirAttribute attr, MlirType shapedType);

/// Whether all elements are equal.
MLIR_CAPI_EXPORTED bool mlirDenseElementsAttrIsSplat(MlirAttribute attr);

/// The one value of a splat, as an attribute.
MLIR_CAPI_EXPORTED MlirAttribute mlirDenseElementsAttrGetSplatValue(MlirAttribute attr);

/// The one value of a splat of booleans.
MLIR_CAPI_EXPORTED int mlirDenseElementsAttrGetBoolSplatValue(MlirAttribute attr);

/// The one value of a splat of unsigned 8-bit integers.
MLIR_CAPI_EXPORTED uint8_t mlirDenseElementsAttrGetUInt8SplatValue(MlirAttribute attr);

/// The one value of a splat of signed 8-bit integers.
MLIR_CAPI_EXPORTED int8_t mlirDenseElementsAttrGetInt8SplatValue(MlirAttribute attr);

/// The one value of a splat of unsigned 32-bit integers.
MLIR_CAPI_EXPORTED uint32_t mlirDenseElementsAttrGetUInt32SplatValue(MlirAttribute attr);

/// The one value of a splat of signed 32-bit integers.
MLIR_CAPI_EXPORTED int32_t mlirDenseElementsAttrGetInt32SplatValue(MlirAttribute attr);

/// The one value of a splat of unsigned 64-bit integers.
MLIR_CAPI_EXPORTED uint64_t mlirDenseElementsAttrGetUInt64SplatValue(MlirAttribute attr);

/// The one value of a splat of signed 64-bit integers.
MLIR_CAPI_EXPORTED int64_t mlirDenseElementsAttrGetInt64SplatValue(MlirAttribute attr);

/// The one value of a splat of `f32` numbers.
MLIR_CAPI_EXPORTED float mlirDenseElementsAttrGetFloatSplatValue(MlirAttribute attr);

/// The one value of a splat of `f64` numbers.
MLIR_CAPI_EXPORTED double mlirDenseElementsAttrGetDoubleSplatValue(MlirAttribute attr);

/// The one value of a splat of strings.
MLIR_CAPI_EXPORTED MlirStringRef mlirDenseElementsAttrGetStringSplatValue(MlirAttribute attr);

/// The element at row-major position `pos` of dense booleans.
MLIR_CAPI_EXPORTED bool mlirDenseElementsAttrGetBoolValue(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense unsigned 8-bit integers.
MLIR_CAPI_EXPORTED uint8_t mlirDenseElementsAttrGetUInt8Value(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense signed 8-bit integers.
MLIR_CAPI_EXPORTED int8_t mlirDenseElementsAttrGetInt8Value(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense unsigned 16-bit integers.
MLIR_CAPI_EXPORTED uint16_t mlirDenseElementsAttrGetUInt16Value(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense signed 16-bit integers.
MLIR_CAPI_EXPORTED int16_t mlirDenseElementsAttrGetInt16Value(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense unsigned 32-bit integers.
MLIR_CAPI_EXPORTED uint32_t mlirDenseElementsAttrGetUInt32Value(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense signed 32-bit integers.
MLIR_CAPI_EXPORTED int32_t mlirDenseElementsAttrGetInt32Value(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense unsigned 64-bit integers.
MLIR_CAPI_EXPORTED uint64_t mlirDenseElementsAttrGetUInt64Value(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense signed 64-bit integers.
MLIR_CAPI_EXPORTED int64_t mlirDenseElementsAttrGetInt64Value(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense `f32` numbers.
MLIR_CAPI_EXPORTED float mlirDenseElementsAttrGetFloatValue(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense `f64` numbers.
MLIR_CAPI_EXPORTED double mlirDenseElementsAttrGetDoubleValue(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense indices.
MLIR_CAPI_EXPORTED uint64_t mlirDenseElementsAttrGetIndexValue(MlirAttribute attr, intptr_t pos);

/// The element at row-major position `pos` of dense strings.
MLIR_CAPI_EXPORTED MlirStringRef mlirDenseElementsAttrGetStringValue(MlirAttribute attr, intptr_t pos);

/// The bytes of numeric elements, laid out as for mlirDenseElementsAttrRawBufferGet(). A splat has one element.
MLIR_CAPI_EXPORTED const void *mlirDenseElementsAttrGetRawData(MlirAttribute attr);

//===-- Elements in a resource ------------------------------------------------------------------------------------===//

/// Whether the attribute's elements are in a named blob.
MLIR_CAPI_EXPORTED bool mlirAttributeIsADenseResourceElements(MlirAttribute attr);

/// The static string `builtin.dense_resource_elements`.
MLIR_CAPI_EXPORTED MlirStringRef mlirDenseResourceElementsAttrGetName(void);

/// Elements in a new blob, whose name gets a suffix if it is taken. The data is not copied: it must live until the
/// context is destroyed, which calls `deleter` unless that is null.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseResourceElementsAttrGet(
    MlirType shapedType, MlirStringRef name, void *data, size_t dataLength, size_t dataAlignment, bool dataIsMutable,
    void (*deleter)(void *userData, const void *data, size_t size, size_t align), void *userData);

/// Elements in a new blob of booleans. These are copied, to a byte each.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseBoolResourceElementsAttrGet(MlirType shapedType, MlirStringRef name,
                                                                               intptr_t numElements,
                                                                               const int *elements);

/// Elements in a new blob of unsigned 8-bit integers, which stay the caller's and must outlive the context.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseUInt8ResourceElementsAttrGet(MlirType shapedType, MlirStringRef name,
                                                                                intptr_t numElements,
                                                                                const uint8_t *elements);

/// Elements in a new blob of signed 8-bit integers, which stay the caller's and must outlive the context.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseInt8ResourceElementsAttrGet(MlirType shapedType, MlirStringRef name,
                                                                               intptr_t numElements,
                                                                               const int8_t *elements);

/// Elements in a new blob of unsigned 16-bit integers, which stay the caller's and must outlive the context.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseUInt16ResourceElementsAttrGet(MlirType shapedType,
                                                                                 MlirStringRef name,
                                                                                 intptr_t numElements,
                                                                                 const uint16_t *elements);

/// Elements in a new blob of signed 16-bit integers, which stay the caller's and must outlive the context.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseInt16ResourceElementsAttrGet(MlirType shapedType, MlirStringRef name,
                                                                                intptr_t numElements,
                                                                                const int16_t *elements);

/// Elements in a new blob of unsigned 32-bit integers, which stay the caller's and must outlive the context.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseUInt32ResourceElementsAttrGet(MlirType shapedType,
                                                                                 MlirStringRef name,
                                                                                 intptr_t numElements,
                                                                                 const uint32_t *elements);

/// Elements in a new blob of signed 32-bit integers, which stay the caller's and must outlive the context.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseInt32ResourceElementsAttrGet(MlirType shapedType, MlirStringRef name,
                                                                                intptr_t numElements,
                                                                                const int32_t *elements);

/// Elements in a new blob of unsigned 64-bit integers, which stay the caller's and must outlive the context.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseUInt64ResourceElementsAttrGet(MlirType shapedType,
                                                                                 MlirStringRef name,
                                                                                 intptr_t numElements,
                                                                                 const uint64_t *elements);

/// Elements in a new blob of signed 64-bit integers, which stay the caller's and must outlive the context.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseInt64ResourceElementsAttrGet(MlirType shapedType, MlirStringRef name,
                                                                                intptr_t numElements,
                                                                                const int64_t *elements);

/// Elements in a new blob of `f32` numbers, which stay the caller's and must outlive the context.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseFloatResourceElementsAttrGet(MlirType shapedType, MlirStringRef name,
                                                                                intptr_t numElements,
                                                                                const float *elements);

/// Elements in a new blob of `f64` numbers, which stay the caller's and must outlive the context.
MLIR_CAPI_EXPORTED MlirAttribute mlirUnmanagedDenseDoubleResourceElementsAttrGet(MlirType shapedType,
                                                                                 MlirStringRef name,
                                                                                 intptr_t numElements,
                                                                                 const double *elements);

/// The element at `pos` in a blob of booleans.
MLIR_CAPI_EXPORTED bool mlirDenseBoolResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos);

/// The element at `pos` in a blob of unsigned 8-bit integers.
MLIR_CAPI_EXPORTED uint8_t mlirDenseUInt8ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos);

/// The element at `pos` in a blob of signed 8-bit integers.
MLIR_CAPI_EXPORTED int8_t mlirDenseInt8ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos);

/// The element at `pos` in a blob of unsigned 16-bit integers.
MLIR_CAPI_EXPORTED uint16_t mlirDenseUInt16ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos);

/// The element at `pos` in a blob of signed 16-bit integers.
MLIR_CAPI_EXPORTED int16_t mlirDenseInt16ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos);

/// The element at `pos` in a blob of unsigned 32-bit integers.
MLIR_CAPI_EXPORTED uint32_t mlirDenseUInt32ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos);

/// The element at `pos` in a blob of signed 32-bit integers.
MLIR_CAPI_EXPORTED int32_t mlirDenseInt32ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos);

/// The element at `pos` in a blob of unsigned 64-bit integers.
MLIR_CAPI_EXPORTED uint64_t mlirDenseUInt64ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos);

/// The element at `pos` in a blob of signed 64-bit integers.
MLIR_CAPI_EXPORTED int64_t mlirDenseInt64ResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos);

/// The element at `pos` in a blob of `f32` numbers.
MLIR_CAPI_EXPORTED float mlirDenseFloatResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos);

/// The element at `pos` in a blob of `f64` numbers.
MLIR_CAPI_EXPORTED double mlirDenseDoubleResourceElementsAttrGetValue(MlirAttribute attr, intptr_t pos);

//===-- Sparse elements -------------------------------------------------------------------------------------------===//

/// Whether the attribute is sparse elements.
MLIR_CAPI_EXPORTED bool mlirAttributeIsASparseElements(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirSparseElementsAttrGetTypeID(void);

/// Elements that are zero except at the rows of `denseIndices`, 64-bit integers, where they are `denseValues`.
MLIR_CAPI_EXPORTED MlirAttribute mlirSparseElementsAttribute(MlirType shapedType, MlirAttribute denseIndices,
                                                             MlirAttribute denseValues);

/// The indices of the stored elements, as dense elements.
MLIR_CAPI_EXPORTED MlirAttribute mlirSparseElementsAttrGetIndices(MlirAttribute attr);

/// The stored elements, as dense elements.
MLIR_CAPI_EXPORTED MlirAttribute mlirSparseElementsAttrGetValues(MlirAttribute attr);

#ifdef __cplusplus
}
#endif

#endif
