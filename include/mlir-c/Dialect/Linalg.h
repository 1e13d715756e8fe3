/// \file
/// The `linalg` dialect: structured operations on tensors and memrefs.

#ifndef MLIR_C_DIALECT_LINALG_H
#define MLIR_C_DIALECT_LINALG_H

#include "mlir-c/AffineMap.h"
#include "mlir-c/IR.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__linalg__(void);

/// Builds the body of a named operation, such as `linalg.matmul`, in its empty region. The body has an argument per
/// operand, scalars included, and captures nothing. The operation owns it.
MLIR_CAPI_EXPORTED void mlirLinalgFillBuiltinNamedOpRegion(MlirOperation op);

/// The loops of a contraction by role, each an `array<i32>` of positions.
typedef struct MlirLinalgContractionDimensions {
  MlirAttribute batch; ///< In both inputs and the output.
  MlirAttribute m;     ///< In the left input and the output.
  MlirAttribute n;     ///< In the right input and the output.
  MlirAttribute k;     ///< In both inputs, and reduced.
} MlirLinalgContractionDimensions;

/// Whether `op` is a valid structured operation that adds products of its two inputs to its output.
MLIR_CAPI_EXPORTED bool mlirLinalgIsAContractionOp(MlirOperation op);

/// Sorts the loops of a structured operation by their roles, whatever its body does. All fields are null unless it is
/// valid and has two inputs and one output. The context owns the attributes.
MLIR_CAPI_EXPORTED MlirLinalgContractionDimensions mlirLinalgInferContractionDimensions(MlirOperation op);

/// The same from the maps of two inputs and an output, where the loops that do not index the output are reduced. All
/// fields are null unless there are three maps over the same loops, and the last lists distinct loops.
MLIR_CAPI_EXPORTED MlirLinalgContractionDimensions
mlirLinalgInferContractionDimensionsFromMaps(const MlirAffineMap *indexingMaps, size_t numMaps);

/// The loops of a convolution by role, each a dense array.
typedef struct MlirLinalgConvolutionDimensions {
  MlirAttribute batch;         ///< Over the images.
  MlirAttribute outputImage;   ///< Over the points of the output.
  MlirAttribute outputChannel; ///< Over the output's channels.
  MlirAttribute filterLoop;    ///< Over the points of the filter.
  MlirAttribute inputChannel;  ///< Over the input's channels.
  MlirAttribute depth;         ///< Over channels that input, filter and output share.
  MlirAttribute strides;       ///< The step of each output image loop.
  MlirAttribute dilations;     ///< The step of each filter loop.
} MlirLinalgConvolutionDimensions;

/// Whether `op` is a valid structured operation that slides its second input over its first, as pooling does too.
MLIR_CAPI_EXPORTED bool mlirLinalgIsAConvolutionOp(MlirOperation op);

/// Sorts the loops of a structured operation by their roles. Positions are `i32`, and steps `i64`. All fields are null
/// unless it is valid and has two inputs, one output and a loop over the output image. The context owns the attributes.
MLIR_CAPI_EXPORTED MlirLinalgConvolutionDimensions mlirLinalgInferConvolutionDimensions(MlirOperation op);

/// An array with the indexing map of each operand, which the context owns. Null unless `op` is a structured operation
/// with valid operands and attributes.
MLIR_CAPI_EXPORTED MlirAttribute mlirLinalgGetIndexingMapsAttribute(MlirOperation op);

#ifdef __cplusplus
}
#endif

#endif
