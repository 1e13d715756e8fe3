/// \file
/// The `vector` dialect: operations on n-dimensional vectors.

#ifndef MLIR_C_DIALECT_VECTOR_H
#define MLIR_C_DIALECT_VECTOR_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__vector__(void);

/// Registers all passes of this header, so that pipeline text can name them.
MLIR_CAPI_EXPORTED void mlirRegisterVectorPasses(void);

/// Creates `lower-vector-mask`, which moves masks into transfers and gathers. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateVectorLowerVectorMaskPass(void);

/// Registers `lower-vector-mask`.
MLIR_CAPI_EXPORTED void mlirRegisterVectorLowerVectorMaskPass(void);

/// Creates `lower-vector-multi-reduction`, which unrolls `vector.multi_reduction`. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateVectorLowerVectorMultiReduction(void);

/// Registers `lower-vector-multi-reduction`.
MLIR_CAPI_EXPORTED void mlirRegisterVectorLowerVectorMultiReduction(void);

#ifdef __cplusplus
}
#endif

#endif
