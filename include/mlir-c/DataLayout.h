/// \file
/// Sizes and alignments of types.
///
/// Each query takes a `scope`: the operation at which, or the module in which, the type is used. The `#dlti.dl_spec` of
/// the modules around it applies. With a null scope, or without a spec, MLIR's defaults do. A type without a size, such
/// as a memref, has size 0 and alignment 1. A scalable vector has its least size.

#ifndef MLIR_C_DATALAYOUT_H
#define MLIR_C_DATALAYOUT_H

#include "mlir-c/DefineDialect.h"
#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The bits that a value of the type takes, without padding after it.
MLIR_CAPI_EXPORTED uint64_t mlircTypeGetSizeInBits(MlirType type, MlirOperation scope);

/// The same, rounded up to bytes.
MLIR_CAPI_EXPORTED uint64_t mlircTypeGetSize(MlirType type, MlirOperation scope);

/// The alignment in bytes that a value of the type needs.
MLIR_CAPI_EXPORTED uint64_t mlircTypeGetAbiAlignment(MlirType type, MlirOperation scope);

/// The alignment in bytes at which a value of the type is accessed fastest.
MLIR_CAPI_EXPORTED uint64_t mlircTypeGetPreferredAlignment(MlirType type, MlirOperation scope);

/// Measures a type. It may query the parts of the type with `scope`, which it borrows and which may be null.
/// Alignments are powers of two, in bytes. The size starts as 0 and the ABI alignment as 1; a preferred alignment that
/// stays 0 means the ABI alignment. Other answers are reported, and the type then has no size.
typedef void (*MlircTypeLayoutCallback)(MlirType type, MlirOperation scope, uint64_t *sizeInBits,
                                        uint64_t *abiAlignment, uint64_t *preferredAlignment, void *userData);

/// Gives the types of a definition a size and alignments, for these queries and for the passes. The dialect owns
/// `userData`.
MLIR_CAPI_EXPORTED void mlircTermDefSetDataLayout(MlircTermDef def, MlircTypeLayoutCallback measure, void *userData,
                                                  MlircDestructor deleteUserData);

#ifdef __cplusplus
}
#endif

#endif
