/// \file
/// How a dialect joins `convert-to-llvm` and `lower-to-llvm`.

#ifndef MLIR_C_DEFINE_LOWERING_H
#define MLIR_C_DEFINE_LOWERING_H

#include "mlir-c/DefineDialect.h"
#include "mlir-c/DialectConversion.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Adds conversions for the dialect's types, and patterns for its operations. Both handles are only lent.
typedef void (*MlircLoweringCallback)(MlirContext context, MlircTypeConverter converter, MlirRewritePatternSet patterns,
                                      void *userData);

/// Says how the dialect lowers to the dialects that it depends on, which the pass `lower-dialects` then does. All its
/// operations must go. Those of other dialects stay, with converted types.
///
/// `convert-to-llvm` starts with that pass. `lower-to-llvm` runs it before bufferization, and again afterwards for the
/// bufferizable operations, whose patterns thus see buffers.
MLIR_CAPI_EXPORTED void mlircDialectDefSetLowering(MlircDialectDef def, MlircLoweringCallback populate, void *userData,
                                                   MlircDestructor deleteUserData);

#ifdef __cplusplus
}
#endif

#endif
