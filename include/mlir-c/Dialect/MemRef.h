/// \file
/// The `memref` dialect: buffers.

#ifndef MLIR_C_DIALECT_MEMREF_H
#define MLIR_C_DIALECT_MEMREF_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__memref__(void);

/// Registers all passes of this header.
MLIR_CAPI_EXPORTED void mlirRegisterMemRefPasses(void);

/// Creates `expand-realloc`, which spells out `memref.realloc`. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateMemRefExpandReallocPass(void);

/// Registers `expand-realloc`.
MLIR_CAPI_EXPORTED void mlirRegisterMemRefExpandReallocPass(void);

/// Creates `expand-strided-metadata`, which spells out the arithmetic of views. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateMemRefExpandStridedMetadataPass(void);

/// Registers `expand-strided-metadata`.
MLIR_CAPI_EXPORTED void mlirRegisterMemRefExpandStridedMetadataPass(void);

#ifdef __cplusplus
}
#endif

#endif
