/// \file
/// What `mem2reg` and `sroa` ask of operations. A slot is memory that holds one value, behind a pointer of any type.
///
/// The dialect owns the user data of each callback. What a callback gives is checked, and a mistake fails the pass. A
/// rewriter inserts before the operation, and what it builds must not use the slot's pointer.

#ifndef MLIR_C_DEFINE_SLOTS_H
#define MLIR_C_DEFINE_SLOTS_H

#include "mlir-c/DefineDialect.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The type of the value in the slot that the operation allocates, or null to leave that slot alone.
typedef MlirType (*MlircSlotTypeCallback)(MlirOperation op, void *userData);

/// Builds, or finds among its operands, the value of this type that is read before anything is written.
typedef MlirValue (*MlircSlotInitialCallback)(MlirRewriterBase rewriter, MlirOperation op, MlirType type,
                                              void *userData);

/// Says that its one result points to a new slot, which `mem2reg` may replace by values.
MLIR_CAPI_EXPORTED void mlircOpDefSetSlotAllocation(MlircOpDef def, MlircSlotTypeCallback type,
                                                    MlircSlotInitialCallback buildInitial, void *userData,
                                                    MlircDestructor deleteUserData);

/// Says that its one result is the value in the slot behind the operand called `pointer`.
MLIR_CAPI_EXPORTED void mlircOpDefSetSlotLoad(MlircOpDef def, MlirStringRef pointer);

/// Says that it only puts the operand called `value` into the slot behind the one called `pointer`.
MLIR_CAPI_EXPORTED void mlircOpDefSetSlotStore(MlircOpDef def, MlirStringRef pointer, MlirStringRef value);

/// What an operation does with a pointer. Reading and writing combine.
typedef enum MlircSlotUse {
  MlircSlotEscapes = 0, ///< Something else, so the slot stays.
  MlircSlotReads = 1,   ///< It needs the value. One that writes a part reads too.
  MlircSlotWrites = 2,  ///< It changes the value.
  MlircSlotMarks = 4,   ///< Nothing that matters once the slot is gone, as a marker of its lifetime.
} MlircSlotUse;

/// Gives the #MlircSlotUse flags of an operation on a slot that holds this type.
typedef unsigned (*MlircSlotUseCallback)(MlirOperation op, MlirValue pointer, MlirType type, void *userData);

/// Builds from what the slot held before the operation. As `buildWritten` it returns what the slot holds afterwards. As
/// `buildResult` it returns what replaces the operation's result, if that has one, and builds whatever else it does.
typedef MlirValue (*MlircSlotValueCallback)(MlirRewriterBase rewriter, MlirOperation op, MlirValue before,
                                            void *userData);

/// For any other use of a slot, by an operation with at most one result, which `mem2reg` then erases.
MLIR_CAPI_EXPORTED void mlircOpDefSetSlotUser(MlircOpDef def, MlircSlotUseCallback classify,
                                              MlircSlotValueCallback buildWritten, MlircSlotValueCallback buildResult,
                                              void *userData, MlircDestructor deleteUserData);

/// Builds the allocation of one part of the operation's slot, and returns its pointer.
typedef MlirValue (*MlircSlotPartCallback)(MlirRewriterBase rewriter, MlirOperation op, int64_t index, void *userData);

/// Lets `sroa` split the slot that it allocates, whose type `type` gives, into one for each part.
MLIR_CAPI_EXPORTED void mlircOpDefSetSlotSplitting(MlircOpDef def, MlircSlotTypeCallback type,
                                                   MlircSlotPartCallback buildPart, void *userData,
                                                   MlircDestructor deleteUserData);

/// The type of the part of a slot of type `whole` that the operation points to, whose index it writes to `index`; or
/// null if that is not known.
typedef MlirType (*MlircSlotProjectionCallback)(MlirOperation op, MlirType whole, int64_t *index, void *userData);

/// Says that its one result points to a part of the slot behind the operand called `pointer`.
MLIR_CAPI_EXPORTED void mlircOpDefSetSlotProjection(MlircOpDef def, MlirStringRef pointer,
                                                    MlircSlotProjectionCallback project, void *userData,
                                                    MlircDestructor deleteUserData);

#ifdef __cplusplus
}
#endif

#endif
