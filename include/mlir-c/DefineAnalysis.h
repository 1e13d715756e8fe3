/// \file
/// What an operation that is defined through DefineDialect.h tells the analyses, and so the passes that use them. The
/// callbacks are given valid operations, and change nothing. A wrong answer is reported, and counts as no answer.

#ifndef MLIR_C_DEFINEANALYSIS_H
#define MLIR_C_DEFINEANALYSIS_H

#include "mlir-c/AffineMap.h"
#include "mlir-c/DefineDialect.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The operand whose memory a result shows, or null.
typedef MlirValue (*MlircViewSourceCallback)(MlirValue result, void *userData);

/// Makes it a view, which alias analysis and deallocation see through.
MLIR_CAPI_EXPORTED void mlircOpDefSetView(MlircOpDef def, MlircViewSourceCallback source, void *userData,
                                          MlircDestructor deleteUserData);

/// Says that its one result is one of its operands from position `firstChoice` on, which have the result's type.
MLIR_CAPI_EXPORTED void mlircOpDefSetSelection(MlircOpDef def, intptr_t firstChoice);

/// Says that it does nothing but give new heap memory as its one result, which the signature marks `@allocate`.
MLIR_CAPI_EXPORTED void mlircOpDefSetHeapAllocation(MlircOpDef def);

/// About how many bytes an operation whose operands are constants takes; or -1 if that is not known.
typedef int64_t (*MlircStackBytesCallback)(MlirOperation op, void *userData);

/// Says the same of stack memory, which lasts until control leaves the nearest allocation scope.
MLIR_CAPI_EXPORTED void mlircOpDefSetStackAllocation(MlircOpDef def, MlircStackBytesCallback bytes, void *userData,
                                                     MlircDestructor deleteUserData);

/// Between which numbers an integer lies, read in both ways. The ends are included.
typedef struct MlircIntRange {
  int64_t signedMin;    ///< The least, read as signed.
  int64_t signedMax;    ///< The greatest, read as signed.
  uint64_t unsignedMin; ///< The least, read as unsigned.
  uint64_t unsignedMax; ///< The greatest, read as unsigned.
} MlircIntRange;

/// Narrows `range`, which starts as that of the value's type; one reading is enough. The value is a result or an entry
/// block's argument, and an index or an integer of at most 64 bits. An operand that is no such integer has the whole
/// range of 64 bits, which says nothing.
typedef void (*MlircIntRangeCallback)(MlirValue value, intptr_t nOperands, MlircIntRange const *operands,
                                      MlircIntRange *range, void *userData);

/// Sets the ranges of its integers.
MLIR_CAPI_EXPORTED void mlircOpDefSetIntRange(MlircOpDef def, MlircIntRangeCallback infer, void *userData,
                                              MlircDestructor deleteUserData);

/// How a quantity compares to its bound.
typedef enum MlircBoundKind {
  MlircBoundAtLeast, ///< It is the bound or more.
  MlircBoundEqual,   ///< It is the bound.
  MlircBoundAtMost,  ///< It is the bound or less.
} MlircBoundKind;

/// States that the quantity in question is bounded by each result of a map. The map's inputs are quantities too:
/// operands of the operation, each with a `dim` as below. Null `dims` stand for -1 each.
typedef void (*MlircBoundCallback)(MlircBoundKind kind, MlirAffineMap map, intptr_t nInputs, MlirValue const *inputs,
                                   intptr_t const *dims, void *addData);

/// Passes the bounds of a quantity to `add`, with `addData`. It is an integer, read as signed, for a `dim` of -1; else
/// a dynamic dimension. The value is a result or an entry block's argument.
typedef void (*MlircValueBoundsCallback)(MlirValue value, intptr_t dim, MlircBoundCallback add, void *addData,
                                         void *userData);

/// Sets the linear bounds of its integers, and of the dimensions of its shaped values.
MLIR_CAPI_EXPORTED void mlircOpDefSetValueBounds(MlircOpDef def, MlircValueBoundsCallback bounds, void *userData,
                                                 MlircDestructor deleteUserData);

#ifdef __cplusplus
}
#endif

#endif
