/// \file
/// The `linalg` dialect: structured operations on tensors and memrefs.

#ifndef MLIR_C_DIALECT_LINALG_H
#define MLIR_C_DIALECT_LINALG_H

#include "mlir-c/AffineMap.h"
#include "mlir-c/Fold.h"
#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"
#include "mlir-c/Rewrite.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__linalg__(void);

/// Builds the body of a named operation, such as `linalg.matmul`, in its empty region. The body has an argument per
/// operand, scalars included, and captures nothing. The operation owns it.
MLIR_CAPI_EXPORTED void mlirLinalgFillBuiltinNamedOpRegion(MlirOperation op);

/// The loops of a contraction by role, each an `array<i32>` of positions.
typedef struct MlirLinalgContractionDimensions {
  MlirAttribute batch; ///< In both inputs and the output.
  MlirAttribute m;     ///< In the left input and the output.
  MlirAttribute n;     ///< In the right input and the output.
  MlirAttribute k;     ///< In both inputs, and reduced.
} MlirLinalgContractionDimensions;

/// Whether `op` is a valid structured operation that adds products of its two inputs to its output.
MLIR_CAPI_EXPORTED bool mlirLinalgIsAContractionOp(MlirOperation op);

/// Sorts the loops of a structured operation by their roles, whatever its body does. All fields are null unless it is
/// valid and has two inputs and one output. The context owns the attributes.
MLIR_CAPI_EXPORTED MlirLinalgContractionDimensions mlirLinalgInferContractionDimensions(MlirOperation op);

/// The same from the maps of two inputs and an output, where the loops that do not index the output are reduced. All
/// fields are null unless there are three maps over the same loops, and the last lists distinct loops.
MLIR_CAPI_EXPORTED MlirLinalgContractionDimensions
mlirLinalgInferContractionDimensionsFromMaps(const MlirAffineMap *indexingMaps, size_t numMaps);

/// The loops of a convolution by role, each a dense array.
typedef struct MlirLinalgConvolutionDimensions {
  MlirAttribute batch;         ///< Over the images.
  MlirAttribute outputImage;   ///< Over the points of the output.
  MlirAttribute outputChannel; ///< Over the output's channels.
  MlirAttribute filterLoop;    ///< Over the points of the filter.
  MlirAttribute inputChannel;  ///< Over the input's channels.
  MlirAttribute depth;         ///< Over channels that input, filter and output share.
  MlirAttribute strides;       ///< The step of each output image loop.
  MlirAttribute dilations;     ///< The step of each filter loop.
} MlirLinalgConvolutionDimensions;

/// Whether `op` is a valid structured operation that slides its second input over its first, as pooling does too.
MLIR_CAPI_EXPORTED bool mlirLinalgIsAConvolutionOp(MlirOperation op);

/// Sorts the loops of a structured operation by their roles. Positions are `i32`, and steps `i64`. All fields are null
/// unless it is valid and has two inputs, one output and a loop over the output image. The context owns the attributes.
MLIR_CAPI_EXPORTED MlirLinalgConvolutionDimensions mlirLinalgInferConvolutionDimensions(MlirOperation op);

/// An array with the indexing map of each operand, which the context owns. Null unless `op` is a structured operation
/// with valid operands and attributes.
MLIR_CAPI_EXPORTED MlirAttribute mlirLinalgGetIndexingMapsAttribute(MlirOperation op);

/// Replaces a structured operation, which is in a block, by the `linalg.generic` that does the same, and returns that.
/// The block owns it. `rewriter` then inserts after it. Returns null, after a report, if `op` is no such operation.
MLIR_CAPI_EXPORTED MlirOperation mlircLinalgGeneralize(MlirRewriterBase rewriter, MlirOperation op);

/// Replaces a structured operation, on tensors or memrefs, by `scf.for` loops around a copy that works on one tile.
/// Returns the copy, whose parents are the loops; the block owns them. `rewriter` then inserts after the loops.
/// If tiles change the order of accesses to memrefs that may overlap, the loops stand in an `scf.if` that tests for
/// that, with the untiled operation on its other branch.
///
/// `sizes` has an entry for each of the first loops of `op`: an integer attribute, or an `index` value that is positive
/// at run time. A constant 0 leaves that loop whole, and if all stay whole, `op` is returned. Changes nothing and
/// returns null, after a report, if a tiled loop is in an index other than a sum of loops with positive factors.
MLIR_CAPI_EXPORTED MlirOperation mlircLinalgTile(MlirRewriterBase rewriter, MlirOperation op, intptr_t nSizes,
                                                 MlirValueOrAttr const *sizes);

/// As mlircLinalgTile, and the structured operations of the same block that compute its operands, directly or not, run
/// in the loops too, on just the part that a tile needs. Producers that are then unused are erased.
///
/// On memrefs, a producer moves if no other effect lies in between, its whole output is still written, and the order
/// of accesses to each buffer is kept.
MLIR_CAPI_EXPORTED MlirOperation mlircLinalgTileAndFuse(MlirRewriterBase rewriter, MlirOperation op, intptr_t nSizes,
                                                        MlirValueOrAttr const *sizes);

// The passes of the family Linalg. Generated by `tools/dev generate`.

/// Registers all passes and pipelines of this header, so that pipeline text can name them.
MLIR_CAPI_EXPORTED void mlirRegisterLinalgPasses(void);

/// Creates `convert-elementwise-to-linalg`, which the caller owns. Turn elementwise operations on ranked tensors into
/// linalg.generic.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLinalgConvertElementwiseToLinalgPass(void);

/// Registers `convert-elementwise-to-linalg`.
MLIR_CAPI_EXPORTED void mlirRegisterLinalgConvertElementwiseToLinalgPass(void);

/// Creates `convert-linalg-to-affine-loops`, which the caller owns. Lower Linalg operations on memrefs to affine.for.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLinalgConvertLinalgToAffineLoopsPass(void);

/// Registers `convert-linalg-to-affine-loops`.
MLIR_CAPI_EXPORTED void mlirRegisterLinalgConvertLinalgToAffineLoopsPass(void);

/// Creates `convert-linalg-to-loops`, which the caller owns. Lower Linalg operations on memrefs to scf.for.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLinalgConvertLinalgToLoopsPass(void);

/// Registers `convert-linalg-to-loops`.
MLIR_CAPI_EXPORTED void mlirRegisterLinalgConvertLinalgToLoopsPass(void);

/// Creates `convert-linalg-to-parallel-loops`, which the caller owns. Lower Linalg operations on memrefs to
/// scf.parallel, and their reductions to scf.for.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLinalgConvertLinalgToParallelLoopsPass(void);

/// Registers `convert-linalg-to-parallel-loops`.
MLIR_CAPI_EXPORTED void mlirRegisterLinalgConvertLinalgToParallelLoopsPass(void);

/// Creates `linalg-decompose`, which the caller owns. Rewrite pack, unpack, softmax, the Winograd steps, and the
/// gather, scatter and bitcast of tensors as simpler ones.
MLIR_CAPI_EXPORTED MlirPass mlircCreateLinalgDecomposePass(void);

/// Registers `linalg-decompose`.
MLIR_CAPI_EXPORTED void mlircRegisterLinalgDecomposePass(void);

/// Creates `linalg-expand-copies`, which the caller owns. Turn memref.copy of strided buffers into linalg.copy, or
/// erase it if it copies a slice onto itself.
MLIR_CAPI_EXPORTED MlirPass mlircCreateLinalgExpandCopiesPass(void);

/// Registers `linalg-expand-copies`.
MLIR_CAPI_EXPORTED void mlircRegisterLinalgExpandCopiesPass(void);

/// Creates `linalg-fuse-elementwise-ops`, which the caller owns. Merge elementwise linalg.generic operations on tensors
/// into their only users, also across reshapes.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLinalgLinalgElementwiseOpFusionPass(void);

/// Registers `linalg-fuse-elementwise-ops`.
MLIR_CAPI_EXPORTED void mlirRegisterLinalgLinalgElementwiseOpFusionPass(void);

/// Creates `linalg-generalize-named-ops`, which the caller owns. Spell out each named Linalg operation as a
/// linalg.generic.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLinalgLinalgGeneralizeNamedOpsPass(void);

/// Registers `linalg-generalize-named-ops`.
MLIR_CAPI_EXPORTED void mlirRegisterLinalgLinalgGeneralizeNamedOpsPass(void);

/// Creates `linalg-inline-scalar-operands`, which the caller owns. Read the inputs of linalg.generic that are the same
/// in every iteration inside its body.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLinalgLinalgInlineScalarOperandsPass(void);

/// Registers `linalg-inline-scalar-operands`.
MLIR_CAPI_EXPORTED void mlirRegisterLinalgLinalgInlineScalarOperandsPass(void);

/// Creates `linalg-specialize-generic-ops`, which the caller owns. Replace linalg.generic by the named operation that
/// does the same, where there is one.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLinalgLinalgSpecializeGenericOpsPass(void);

/// Registers `linalg-specialize-generic-ops`.
MLIR_CAPI_EXPORTED void mlirRegisterLinalgLinalgSpecializeGenericOpsPass(void);

/// Creates `linalg-tile`, which the caller owns. Put each Linalg operation, and any other that can be tiled, into
/// scf.for loops, in which it works on one tile at a time.
MLIR_CAPI_EXPORTED MlirPass mlircCreateLinalgTilePass(void);

/// Registers `linalg-tile`.
MLIR_CAPI_EXPORTED void mlircRegisterLinalgTilePass(void);

// End of generated code.

#ifdef __cplusplus
}
#endif

#endif
