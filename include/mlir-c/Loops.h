/// \file
/// Transformations of one loop. Only mlirc has these.

#ifndef MLIR_C_LOOPS_H
#define MLIR_C_LOOPS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes each iteration of a valid `scf.for` or `affine.for` in a block do the work of `factor`, which is positive. The
/// iterations that are left over follow in a second loop. A loop that is known to run at most `factor` times is
/// unrolled fully, and so erased.
///
/// Fails with a diagnostic, and changes nothing, if the step would be out of range, if more than 1,048,576 operations
/// would be added, or if iterations may be left over in an `affine.for` that has a `min` or `max` bound, or whose
/// bounds vary with a loop around it and may be further apart than an index can say.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircLoopUnroll(MlirOperation loop, int64_t factor);

/// Replaces such a loop by a copy of its body per iteration, and erases it. Fails as mlircLoopUnroll does, and if the
/// number of iterations is not a constant.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircLoopUnrollFully(MlirOperation loop);

#ifdef __cplusplus
}
#endif

#endif
