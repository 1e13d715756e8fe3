/// \file
/// Dialect conversion: rewriting operations until a target accepts them, while the types of values change.
///
/// A conversion pattern is given its operation's operands with converted types, and may replace the results by values
/// of other types. Where converted and unconverted IR meet, the type converter's materializations bridge them or,
/// without any, a `builtin.unrealized_conversion_cast` does. Each change of a pattern takes effect at once. A type
/// may convert to any number of types.

#ifndef MLIR_C_DIALECT_CONVERSION_H
#define MLIR_C_DIALECT_CONVERSION_H

#include "mlir-c/DefineDialect.h"
#include "mlir-c/Interfaces.h"
#include "mlir-c/Rewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

//===-- Targets ---------------------------------------------------------------------------------------------------===//

/// Says which operations may remain.
typedef struct MlircConversionTarget {
  void *ptr; ///< Opaque.
} MlircConversionTarget;

/// Whether an operation may remain.
typedef enum MlircLegality {
  MlircLegalityUnknown,          ///< Converted if a pattern applies. May remain after a partial conversion.
  MlircLegalityLegal,            ///< Left as it is. The operations inside it are judged by themselves.
  MlircLegalityIllegal,          ///< Must be converted.
  MlircLegalityRecursivelyLegal, ///< Left as it is, with all that is inside it.
} MlircLegality;

/// Creates a target for which every operation's legality is unknown. The caller owns it.
MLIR_CAPI_EXPORTED MlircConversionTarget mlircConversionTargetCreate(MlirContext context);

/// Destroys a target, and the user data of its callbacks. Takes null.
MLIR_CAPI_EXPORTED void mlircConversionTargetDestroy(MlircConversionTarget target);

/// Sets the legality of the operation or the dialect called `name` or, if that is empty, of all others. The rule for an
/// operation comes before that for its dialect, which is asked if the answer is unknown.
MLIR_CAPI_EXPORTED void mlircConversionTargetSetLegality(MlircConversionTarget target, MlirStringRef name,
                                                         MlircLegality legality);

/// Judges one operation, and changes nothing.
typedef MlircLegality (*MlircLegalityCallback)(MlirOperation op, void *userData);

/// The same as mlircConversionTargetSetLegality(), with a callback that decides. The target owns `userData`.
MLIR_CAPI_EXPORTED void mlircConversionTargetSetLegalityCallback(MlircConversionTarget target, MlirStringRef name,
                                                                 MlircLegalityCallback judge, void *userData,
                                                                 MlircDestructor deleteUserData);

//===-- Type converters -------------------------------------------------------------------------------------------===//

/// Says which type replaces each type, and how values get from one to the other.
typedef struct MlircTypeConverter {
  void *ptr; ///< Opaque.
} MlircTypeConverter;

/// Creates a converter that leaves every type as it is. The caller owns it.
MLIR_CAPI_EXPORTED MlircTypeConverter mlircTypeConverterCreate(MlirContext context);

/// Destroys a converter, and the user data of its callbacks. Takes null.
MLIR_CAPI_EXPORTED void mlircTypeConverterDestroy(MlircTypeConverter converter);

/// Gives the type that replaces `type`, or null to leave the question to earlier callbacks.
typedef MlirType (*MlircConvertTypeCallback)(MlirType type, void *userData);

/// Adds a conversion, which is asked before those added earlier. The converter owns `userData`.
MLIR_CAPI_EXPORTED void mlircTypeConverterAddConversion(MlircTypeConverter converter, MlircConvertTypeCallback convert,
                                                        void *userData, MlircDestructor deleteUserData);

/// Passes the types that replace `type`, of which there may be none, to `add` with `list`, and returns true; or returns
/// false, to leave the question to earlier callbacks.
typedef bool (*MlircConvertToTypesCallback)(MlirType type, MlirTypesCallback add, void *list, void *userData);

/// The same as mlircTypeConverterAddConversion(), for a conversion to any number of types.
MLIR_CAPI_EXPORTED void mlircTypeConverterAddConversionToTypes(MlircTypeConverter converter,
                                                               MlircConvertToTypesCallback convert, void *userData,
                                                               MlircDestructor deleteUserData);

/// Builds, with `rewriter`, a value of type `type` from `value`. Returns null, having built nothing, if it cannot.
typedef MlirValue (*MlircConvertValueCallback)(MlirRewriterBase rewriter, MlirValue value, MlirType type,
                                               MlirLocation location, void *userData);

/// Sets how a converted value gets its old type back, for a user that remains. The converter owns `userData`.
MLIR_CAPI_EXPORTED void mlircTypeConverterSetSourceMaterialization(MlircTypeConverter converter,
                                                                   MlircConvertValueCallback build, void *userData,
                                                                   MlircDestructor deleteUserData);

/// Sets how a value that remains gets its converted type, for a converted user. The converter owns `userData`.
MLIR_CAPI_EXPORTED void mlircTypeConverterSetTargetMaterialization(MlircTypeConverter converter,
                                                                   MlircConvertValueCallback build, void *userData,
                                                                   MlircDestructor deleteUserData);

/// Builds, with `rewriter`, values of these types from `values`, and writes them to `results`. Returns false, having
/// built nothing, if it cannot.
typedef bool (*MlircConvertValuesCallback)(MlirRewriterBase rewriter, intptr_t nValues, MlirValue const *values,
                                           intptr_t nTypes, MlirType const *types, MlirLocation location,
                                           MlirValue *results, void *userData);

/// Sets how several values, or none, become one, and one becomes several. The converter owns `userData`.
MLIR_CAPI_EXPORTED void mlircTypeConverterSetMultipleMaterialization(MlircTypeConverter converter,
                                                                     MlircConvertValuesCallback build, void *userData,
                                                                     MlircDestructor deleteUserData);

/// The type that replaces `type`, or null unless that is exactly one. A type that no callback takes stays, but for the
/// inputs and results of a function type.
MLIR_CAPI_EXPORTED MlirType mlircTypeConverterConvertType(MlircTypeConverter converter, MlirType type);

/// Passes the types that replace `type` to `callback`, which borrows them.
MLIR_CAPI_EXPORTED void mlircTypeConverterConvertToTypes(MlircTypeConverter converter, MlirType type,
                                                         MlirTypesCallback callback, void *userData);

/// Whether it changes none of the types of the operation's operands, results and block arguments, nor a function's
/// type.
MLIR_CAPI_EXPORTED bool mlircTypeConverterIsLegalOperation(MlircTypeConverter converter, MlirOperation op);

//===-- Patterns --------------------------------------------------------------------------------------------------===//

/// Rewrites `op` through the rewriter, which inserts before it, and returns true; or changes nothing. `operands` stand
/// for those of `op`, have the converted types, and are borrowed for the call. An operand whose type converts to
/// several has that many entries in a row.
typedef bool (*MlircConversionPatternCallback)(MlirRewriterBase rewriter, MlirOperation op, intptr_t nOperands,
                                               MlirValue const *operands, void *userData);

/// Adds a conversion pattern for the operations called `rootName`. Other drivers ignore it. The set owns `userData`.
MLIR_CAPI_EXPORTED void mlircRewritePatternSetAddConversion(MlirRewritePatternSet set, MlirStringRef rootName,
                                                            unsigned benefit, MlircConversionPatternCallback rewrite,
                                                            void *userData, MlircDestructor deleteUserData);

/// Adds a conversion pattern that keeps each operation called `rootName`, and converts the types of its operands,
/// results and block arguments, and a function's type. It serves functions, calls, returns, branches and loops.
MLIR_CAPI_EXPORTED void mlircRewritePatternSetAddSignatureConversion(MlirRewritePatternSet set, MlirStringRef rootName);

/// In a conversion pattern: the type that replaces `type`, or null unless that is exactly one.
MLIR_CAPI_EXPORTED MlirType mlircRewriterConvertType(MlirRewriterBase rewriter, MlirType type);

/// In a conversion pattern: passes the types that replace `type` to `callback`, which borrows them.
MLIR_CAPI_EXPORTED void mlircRewriterConvertToTypes(MlirRewriterBase rewriter, MlirType type,
                                                    MlirTypesCallback callback, void *userData);

/// In a conversion pattern: replaces and erases `op`. `counts` says how many of `values` stand for each result.
MLIR_CAPI_EXPORTED void mlircRewriterReplaceOpWithMultiple(MlirRewriterBase rewriter, MlirOperation op,
                                                           intptr_t nValues, MlirValue const *values, intptr_t nCounts,
                                                           int64_t const *counts);

/// In a conversion pattern: gives the blocks of `region` new arguments of the converted types. The old ones are gone.
MLIR_CAPI_EXPORTED void mlircRewriterConvertRegionTypes(MlirRewriterBase rewriter, MlirRegion region);

//===-- The driver ------------------------------------------------------------------------------------------------===//

/// Which operations may remain.
typedef enum MlircConversionMode {
  MlircConversionPartial, ///< All but the illegal ones.
  MlircConversionFull,    ///< Only the legal ones.
} MlircConversionMode;

/// Converts the operations inside `op`, which must be valid. One that is not legal is folded if it can be, and else
/// offered to the patterns, plain ones too; what they build is converted in turn. `converter` may be null. Borrows all
/// arguments.
///
/// A pattern whose operations cannot be converted is undone, and the next one is tried. On failure, an error names an
/// operation that stayed illegal, or that a pattern left invalid, and all changes are undone: `op` holds the very
/// operations that it held before. Weak references to those that a pattern had erased stay expired.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircApplyConversion(MlirOperation op, MlircConversionMode mode,
                                                          MlircConversionTarget target, MlircTypeConverter converter,
                                                          MlirFrozenRewritePatternSet patterns);

#ifdef __cplusplus
}
#endif

#endif
