/// \file
/// Lists of the dialects and operations that are known, and the settings of a context that MLIR lacks.
///
/// Each list calls its callback once per whole name, in an order that is the same from run to run.

#ifndef MLIR_C_INTROSPECTION_H
#define MLIR_C_INTROSPECTION_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The static handle of the library's own dialect with this namespace; null if it has none.
MLIR_CAPI_EXPORTED MlirDialectHandle mlircLookupDialectHandle(MlirStringRef name);

/// Lists the namespaces of the registry's dialects.
MLIR_CAPI_EXPORTED void mlircDialectRegistryListDialects(MlirDialectRegistry registry, MlirStringCallback callback,
                                                         void *userData);

/// Lists the namespaces of the dialects that the context knows, loaded or not.
MLIR_CAPI_EXPORTED void mlircContextListDialects(MlirContext context, MlirStringCallback callback, void *userData);

/// Lists the full names of the dialect's operations.
MLIR_CAPI_EXPORTED void mlircDialectListOperations(MlirDialect dialect, MlirStringCallback callback, void *userData);

/// Sets whether a diagnostic about an operation gets a note that shows the operation. On by default.
MLIR_CAPI_EXPORTED void mlircContextSetPrintOpOnDiagnostic(MlirContext context, bool enable);

/// Whether a diagnostic about an operation gets a note that shows the operation.
MLIR_CAPI_EXPORTED bool mlircContextGetPrintOpOnDiagnostic(MlirContext context);

/// Sets whether passes assume, as MLIR's do, that memref arguments do not overlap, that index arguments are not
/// negative, that sizes fit 32 bits, and that unregistered operations are harmless. The caller then vouches for these
/// facts. Off by default: passes prove them, test them at run time, or do without.
MLIR_CAPI_EXPORTED void mlircContextSetAssumeLikeMlir(MlirContext context, bool assume);

/// Whether passes assume what MLIR's do.
MLIR_CAPI_EXPORTED bool mlircContextGetAssumeLikeMlir(MlirContext context);

#ifdef __cplusplus
}
#endif

#endif
