/// \file
/// The passes that know no dialect. Registering one lets pipeline text name it, and may be repeated.

#ifndef MLIR_C_TRANSFORMS_H
#define MLIR_C_TRANSFORMS_H

#include "mlir-c/Pass.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Registers all passes of this header.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsPasses(void);

/// Creates `canonicalize`, which folds operations and applies their canonicalization patterns. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsCanonicalizer(void);

/// Registers `canonicalize`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsCanonicalizer(void);

/// Creates `cse`, which replaces operations by equal ones that dominate them. The caller owns it.
MLIR_CAPI_EXPORTED MlirPass mlirCreateTransformsCSE(void);

/// Registers `cse`.
MLIR_CAPI_EXPORTED void mlirRegisterTransformsCSE(void);

#ifdef __cplusplus
}
#endif

#endif
