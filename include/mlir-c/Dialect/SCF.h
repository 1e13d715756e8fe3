/// \file
/// The `scf` dialect: loops and conditionals with regions.

#ifndef MLIR_C_DIALECT_SCF_H
#define MLIR_C_DIALECT_SCF_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__scf__(void);

#ifdef __cplusplus
}
#endif

#endif
