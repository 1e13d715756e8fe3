/// \file
/// What the passes on tensors ask of an operation: its destinations, its shapes, and how to tile and bufferize it.
///
/// The dialect owns the user data of each callback. What a callback gives is checked, and a mistake fails the pass.

#ifndef MLIR_C_DEFINE_TENSOR_OPS_H
#define MLIR_C_DEFINE_TENSOR_OPS_H

#include "mlir-c/AffineMap.h"
#include "mlir-c/DefineDialect.h"
#include "mlir-c/Interfaces.h"

#ifdef __cplusplus
extern "C" {
#endif

//===-- Destinations and shapes -----------------------------------------------------------------------------------===//

/// Puts it in destination-passing style. `inits` names its last operands, which it writes. On tensors, each result is
/// the next value of the init at its position; on buffers it has no results, so those must be variadic.
MLIR_CAPI_EXPORTED void mlircOpDefSetDestination(MlircOpDef def, MlirStringRef inits);

/// Passes the shape of each result to `add` with `addData`, in order. Nothing about the operands is verified.
typedef MlirLogicalResult (*MlircInferShapesCallback)(MlirLocation location, intptr_t nOperands,
                                                      MlirValue const *operands, MlirAttribute attributes,
                                                      MlirShapedTypeComponentsCallback add, void *addData,
                                                      void *userData);

/// Implements mlirInferShapedTypeOpInterfaceInferReturnTypes() for it.
MLIR_CAPI_EXPORTED void mlircOpDefSetShapeInference(MlircOpDef def, MlircInferShapesCallback infer, void *userData,
                                                    MlircDestructor deleteUserData);

/// Builds the size, an `index`, of a dynamic dimension of a result, without using the operation's results.
typedef MlirValue (*MlircReifySizeCallback)(MlirRewriterBase rewriter, MlirOperation op, intptr_t result, intptr_t dim,
                                            void *userData);

/// Sets how the sizes of its results follow from its operands.
MLIR_CAPI_EXPORTED void mlircOpDefSetShapeReification(MlircOpDef def, MlircReifySizeCallback reify, void *userData,
                                                      MlircDestructor deleteUserData);

//===-- Tiling ----------------------------------------------------------------------------------------------------===//

/// The indexing map of an operand: from the operation's loops to the element that an iteration touches. All maps have a
/// dimension per loop and no symbols, that of a scalar has no results, and each loop is a result of some map by itself.
typedef MlirAffineMap (*MlircIndexingMapCallback)(MlirOperation op, intptr_t operand, void *userData);

/// Lets `linalg-tile` and mlircLinalgTile() tile and fuse an operation with destinations. It touches nothing but its
/// operands, and gives the same result if a copy of it works on each tile of those in turn.
MLIR_CAPI_EXPORTED void mlircOpDefSetTiling(MlircOpDef def, MlircIndexingMapCallback indexingMap, void *userData,
                                            MlircDestructor deleteUserData);

/// Says something about the loop or operand of an operation at this position.
typedef bool (*MlircPositionPredicate)(MlirOperation op, intptr_t position, void *userData);

/// Sets which of its loops can be tiled, if not all can.
MLIR_CAPI_EXPORTED void mlircOpDefSetTileableLoops(MlircOpDef def, MlircPositionPredicate canTile, void *userData,
                                                   MlircDestructor deleteUserData);

/// Changes the copy that works on one tile, but not its result types. `offsets` has the start of the tile in each loop,
/// as an `index`. After a mistake, mlircLinalgTile() returns null and leaves loops whose tile is not adapted.
typedef void (*MlircAdaptTileCallback)(MlirRewriterBase rewriter, MlirOperation tile, intptr_t nLoops,
                                       MlirValue const *offsets, void *userData);

/// For an operation that depends on where its iterations lie: sets how to tell a tile.
MLIR_CAPI_EXPORTED void mlircOpDefSetTileAdapter(MlircOpDef def, MlircAdaptTileCallback adapt, void *userData,
                                                 MlircDestructor deleteUserData);

//===-- Bufferization ---------------------------------------------------------------------------------------------===//

/// Lets `one-shot-bufferize` handle it. The setters below imply this, and override its defaults:
///
/// - One with destinations reads all its tensors and writes its inits, and becomes the same operation on buffers.
/// - A function, a call, a branch and a return-like terminator pass buffers on, as does an operation whose results are
///   what its regions yield.
/// - Any other reads its tensors, has results in new buffers, and needs mlircOpDefSetBufferRewrite().
MLIR_CAPI_EXPORTED void mlircOpDefSetBufferizable(MlircOpDef def);

/// What an operation does to the buffer of an operand. These combine.
typedef enum MlircBufferAccess {
  MlircBufferRead = 1,        ///< It needs the contents.
  MlircBufferWrite = 2,       ///< It changes them, so the operand is copied first if they are still needed.
  MlircBufferElementwise = 4, ///< It reads each element before it writes that position of any operand with this flag.
} MlircBufferAccess;

/// Gives the #MlircBufferAccess flags of a tensor operand.
typedef unsigned (*MlircBufferAccessCallback)(MlirOperation op, intptr_t operand, void *userData);

/// Sets what it does to the buffers of its operands.
MLIR_CAPI_EXPORTED void mlircOpDefSetBufferAccess(MlircOpDef def, MlircBufferAccessCallback access, void *userData,
                                                  MlircDestructor deleteUserData);

/// How the buffer of a result relates to that of an operand.
typedef enum MlircBufferRelation {
  MlircBufferUnrelated,  ///< They share no element.
  MlircBufferMayOverlap, ///< They may share elements, as a slice does.
  MlircBufferMayBeEqual, ///< They may be one buffer.
  MlircBufferEqual,      ///< They are one buffer.
} MlircBufferRelation;

/// Relates a tensor result to a tensor operand that is not copied.
typedef MlircBufferRelation (*MlircBufferRelationCallback)(MlirOperation op, intptr_t operand, intptr_t result,
                                                           void *userData);

/// Sets which results live in the buffers of which operands.
MLIR_CAPI_EXPORTED void mlircOpDefSetBufferRelation(MlircOpDef def, MlircBufferRelationCallback relate, void *userData,
                                                    MlircDestructor deleteUserData);

/// Sets which of its results may be written in place, if not all may, as a constant may not.
MLIR_CAPI_EXPORTED void mlircOpDefSetWritableResults(MlircOpDef def, MlircPositionPredicate isWritable, void *userData,
                                                     MlircDestructor deleteUserData);

/// Gives the memref type that a tensor result will have. `operandTypes` has those of the operands, with memrefs for
/// tensors.
typedef MlirType (*MlircBufferTypeCallback)(MlirOperation op, intptr_t result, MlirType const *operandTypes,
                                            void *userData);

/// Sets the types of its results' buffers. By default each has that of an equal operand, or else any layout.
MLIR_CAPI_EXPORTED void mlircOpDefSetBufferType(MlircOpDef def, MlircBufferTypeCallback type, void *userData,
                                                MlircDestructor deleteUserData);

/// Builds what does the job of `op` on buffers, and writes a value for each result to `results`: a memref for a tensor.
/// `operands` has a memref for each tensor too. It leaves `op` in place. Deallocation frees what it allocates.
typedef MlirLogicalResult (*MlircBufferRewriteCallback)(MlirRewriterBase rewriter, MlirOperation op,
                                                        MlirValue const *operands, MlirValue *results, void *userData);

/// Sets how it is rewritten.
MLIR_CAPI_EXPORTED void mlircOpDefSetBufferRewrite(MlircOpDef def, MlircBufferRewriteCallback rewrite, void *userData,
                                                   MlircDestructor deleteUserData);

/// Whether `candidate` is just the part of its destination that the operation overwrites.
typedef bool (*MlircIsPartCallback)(MlirOperation op, MlirValue candidate, void *userData);

/// Builds that part, with the type of the source.
typedef MlirValue (*MlircBuildPartCallback)(MlirRewriterBase rewriter, MlirOperation op, void *userData);

/// Says that it overwrites a part of its second operand with its first, as `tensor.insert_slice` does. Bufferization
/// then computes the source in that part, and copies nothing.
MLIR_CAPI_EXPORTED void mlircOpDefSetSubsetInsertion(MlircOpDef def, MlircIsPartCallback isPart,
                                                     MlircBuildPartCallback buildPart, void *userData,
                                                     MlircDestructor deleteUserData);

#ifdef __cplusplus
}
#endif

#endif
