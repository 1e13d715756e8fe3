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

#ifdef __cplusplus
}
#endif

#endif
