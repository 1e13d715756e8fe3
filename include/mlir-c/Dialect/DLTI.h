/// \file
/// The `dlti` dialect: the layout of data, and facts about the target.

#ifndef MLIR_C_DIALECT_DLTI_H
#define MLIR_C_DIALECT_DLTI_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__dlti__(void);

#ifdef __cplusplus
}
#endif

#endif
