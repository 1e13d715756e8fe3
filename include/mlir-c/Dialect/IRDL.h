/// \file
/// The IRDL dialect, in which IR defines other dialects.

#ifndef MLIR_C_DIALECT_IRDL_H
#define MLIR_C_DIALECT_IRDL_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The handle of the IRDL dialect.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__irdl__(void);

/// Loads the dialects that the module defines into its context, which keeps its own copy of them. On failure, reports
/// why and loads none.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirLoadIRDLDialects(MlirModule module);

/// The variadicity "single", "optional" or "variadic"; null for another word.
MLIR_CAPI_EXPORTED MlirAttribute mlirIRDLVariadicityAttrGet(MlirContext ctx, MlirStringRef value);

/// The name of the class of variadicities. The text is static.
MLIR_CAPI_EXPORTED MlirStringRef mlirIRDLVariadicityAttrGetName(void);

/// An array of variadicities; null if a value is none.
MLIR_CAPI_EXPORTED MlirAttribute mlirIRDLVariadicityArrayAttrGet(MlirContext ctx, intptr_t nValues,
                                                                 MlirAttribute const *values);

/// The name of the class of such arrays. The text is static.
MLIR_CAPI_EXPORTED MlirStringRef mlirIRDLVariadicityArrayAttrGetName(void);

#ifdef __cplusplus
}
#endif

#endif
