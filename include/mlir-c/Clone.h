/// \file
/// Cloning of whole regions. IR.h clones operations, and has the mapping.

#ifndef MLIR_C_CLONE_H
#define MLIR_C_CLONE_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Copies the blocks of `source` into `target`, which owns the copies: ahead of its block `before`, or at its end if
/// that is null. Operands and successors are looked up in `mapping`, and every copied value, block and operation is
/// recorded there. A block argument that is mapped already is left out of the copy. `target` must not be `source` or
/// inside it.
MLIR_CAPI_EXPORTED void mlircRegionCloneInto(MlirRegion source, MlirRegion target, MlirBlock before,
                                             MlirIRMapping mapping);

#ifdef __cplusplus
}
#endif

#endif
