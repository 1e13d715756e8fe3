/// \file
/// Rewriters, rewrite patterns, and the drivers that apply them.
///
/// Inside a pattern, make every change through the rewriter, so that the driver learns of it. What a rewriter creates
/// belongs to the block that it is inserted in, or to the caller if there is no insertion point.

#ifndef MLIR_C_REWRITE_H
#define MLIR_C_REWRITE_H

#include "mlir-c/IR.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

//===-- Handles ---------------------------------------------------------------------------------------------------===//

/// An insertion point, and the means to change IR.
typedef struct MlirRewriterBase {
  void *ptr; ///< Opaque.
} MlirRewriterBase;

/// The rewriter that a driver lends to a pattern.
typedef struct MlirPatternRewriter {
  void *ptr; ///< Opaque.
} MlirPatternRewriter;

/// A rule that matches an operation and rewrites it.
typedef struct MlirRewritePattern {
  const void *ptr; ///< Opaque.
} MlirRewritePattern;

/// A list of patterns that can still grow.
typedef struct MlirRewritePatternSet {
  void *ptr; ///< Opaque.
} MlirRewritePatternSet;

/// A fixed list of patterns, indexed for the drivers.
typedef struct MlirFrozenRewritePatternSet {
  void *ptr; ///< Opaque.
} MlirFrozenRewritePatternSet;

/// Options for the greedy driver.
typedef struct MlirGreedyRewriteDriverConfig {
  void *ptr; ///< Opaque.
} MlirGreedyRewriteDriverConfig;

/// A module of PDL patterns. No function takes one; the type is here for source compatibility.
typedef struct MlirPDLPatternModule {
  void *ptr; ///< Opaque.
} MlirPDLPatternModule;

/// A value in a PDL match. No function takes one.
typedef struct MlirPDLValue {
  const void *ptr; ///< Opaque.
} MlirPDLValue;

/// The results of a PDL callback. No function takes one.
typedef struct MlirPDLResultList {
  void *ptr; ///< Opaque.
} MlirPDLResultList;

//===-- Creating a rewriter ---------------------------------------------------------------------------------------===//

/// Creates a rewriter with no insertion point. The caller owns it.
MLIR_CAPI_EXPORTED MlirRewriterBase mlirIRRewriterCreate(MlirContext context);

/// Creates a rewriter that inserts before `op`. The caller owns it.
MLIR_CAPI_EXPORTED MlirRewriterBase mlirIRRewriterCreateFromOp(MlirOperation op);

/// Destroys a rewriter that the caller created.
MLIR_CAPI_EXPORTED void mlirIRRewriterDestroy(MlirRewriterBase rewriter);

/// The same rewriter, for the functions below. It stays the driver's.
MLIR_CAPI_EXPORTED MlirRewriterBase mlirPatternRewriterAsBase(MlirPatternRewriter rewriter);

/// The rewriter's context.
MLIR_CAPI_EXPORTED MlirContext mlirRewriterBaseGetContext(MlirRewriterBase rewriter);

//===-- The insertion point ---------------------------------------------------------------------------------------===//

/// Leaves new operations detached from now on.
MLIR_CAPI_EXPORTED void mlirRewriterBaseClearInsertionPoint(MlirRewriterBase rewriter);

/// Inserts just before `op` from now on.
MLIR_CAPI_EXPORTED void mlirRewriterBaseSetInsertionPointBefore(MlirRewriterBase rewriter, MlirOperation op);

/// Inserts just after `op` from now on.
MLIR_CAPI_EXPORTED void mlirRewriterBaseSetInsertionPointAfter(MlirRewriterBase rewriter, MlirOperation op);

/// Inserts after the defining operation from now on, or at the start of the argument's block.
MLIR_CAPI_EXPORTED void mlirRewriterBaseSetInsertionPointAfterValue(MlirRewriterBase rewriter, MlirValue value);

/// Inserts at the start of `block` from now on.
MLIR_CAPI_EXPORTED void mlirRewriterBaseSetInsertionPointToStart(MlirRewriterBase rewriter, MlirBlock block);

/// Inserts at the end of `block` from now on.
MLIR_CAPI_EXPORTED void mlirRewriterBaseSetInsertionPointToEnd(MlirRewriterBase rewriter, MlirBlock block);

/// The block of the insertion point, or null.
MLIR_CAPI_EXPORTED MlirBlock mlirRewriterBaseGetInsertionBlock(MlirRewriterBase rewriter);

/// The same as mlirRewriterBaseGetInsertionBlock().
MLIR_CAPI_EXPORTED MlirBlock mlirRewriterBaseGetBlock(MlirRewriterBase rewriter);

/// The operation that follows the insertion point, or null.
MLIR_CAPI_EXPORTED MlirOperation mlirRewriterBaseGetOperationAfterInsertion(MlirRewriterBase rewriter);

//===-- Adding IR -------------------------------------------------------------------------------------------------===//

/// Creates a block ahead of `before`, and moves the insertion point into it.
MLIR_CAPI_EXPORTED MlirBlock mlirRewriterBaseCreateBlockBefore(MlirRewriterBase rewriter, MlirBlock before,
                                                               intptr_t nArgs, MlirType const *types,
                                                               MlirLocation const *locations);

/// Hands a detached operation to the block at the insertion point, and returns it.
MLIR_CAPI_EXPORTED MlirOperation mlirRewriterBaseInsert(MlirRewriterBase rewriter, MlirOperation op);

/// Inserts a deep copy of `op`.
MLIR_CAPI_EXPORTED MlirOperation mlirRewriterBaseClone(MlirRewriterBase rewriter, MlirOperation op);

/// Inserts a deep copy of `op`, made as by mlirOperationCloneWithMapping().
MLIR_CAPI_EXPORTED MlirOperation mlirRewriterBaseCloneWithMapping(MlirRewriterBase rewriter, MlirOperation op,
                                                                  MlirIRMapping mapping);

/// Inserts a copy of `op` whose regions are empty.
MLIR_CAPI_EXPORTED MlirOperation mlirRewriterBaseCloneWithoutRegions(MlirRewriterBase rewriter, MlirOperation op);

/// Copies the blocks of `region` ahead of `before`, which is in another region.
MLIR_CAPI_EXPORTED void mlirRewriterBaseCloneRegionBefore(MlirRewriterBase rewriter, MlirRegion region,
                                                          MlirBlock before);

//===-- Moving IR -------------------------------------------------------------------------------------------------===//

/// Moves the blocks of `region` ahead of `before`, which is in another region.
MLIR_CAPI_EXPORTED void mlirRewriterBaseInlineRegionBefore(MlirRewriterBase rewriter, MlirRegion region,
                                                           MlirBlock before);

/// Moves the operations of `source` ahead of `op`, with a value for each argument, and destroys `source`, which must
/// have no predecessor.
MLIR_CAPI_EXPORTED void mlirRewriterBaseInlineBlockBefore(MlirRewriterBase rewriter, MlirBlock source, MlirOperation op,
                                                          intptr_t nArgValues, MlirValue const *argValues);

/// As mlirRewriterBaseInlineBlockBefore(), to the end of `dest`.
MLIR_CAPI_EXPORTED void mlirRewriterBaseMergeBlocks(MlirRewriterBase rewriter, MlirBlock source, MlirBlock dest,
                                                    intptr_t nArgValues, MlirValue const *argValues);

/// Moves `op` to just before `existingOp`.
MLIR_CAPI_EXPORTED void mlirRewriterBaseMoveOpBefore(MlirRewriterBase rewriter, MlirOperation op,
                                                     MlirOperation existingOp);

/// Moves `op` to just after `existingOp`.
MLIR_CAPI_EXPORTED void mlirRewriterBaseMoveOpAfter(MlirRewriterBase rewriter, MlirOperation op,
                                                    MlirOperation existingOp);

/// Moves `block` to just before `existingBlock`.
MLIR_CAPI_EXPORTED void mlirRewriterBaseMoveBlockBefore(MlirRewriterBase rewriter, MlirBlock block,
                                                        MlirBlock existingBlock);

//===-- Replacing and erasing -------------------------------------------------------------------------------------===//

/// Replaces each result of `op` with a value, and destroys `op`.
MLIR_CAPI_EXPORTED void mlirRewriterBaseReplaceOpWithValues(MlirRewriterBase rewriter, MlirOperation op,
                                                            intptr_t nValues, MlirValue const *values);

/// Replaces the results of `op` with those of `newOp`, and destroys `op`.
MLIR_CAPI_EXPORTED void mlirRewriterBaseReplaceOpWithOperation(MlirRewriterBase rewriter, MlirOperation op,
                                                               MlirOperation newOp);

/// Destroys an operation that nothing outside it uses.
MLIR_CAPI_EXPORTED void mlirRewriterBaseEraseOp(MlirRewriterBase rewriter, MlirOperation op);

/// Destroys a block that nothing outside it uses, with its operations.
MLIR_CAPI_EXPORTED void mlirRewriterBaseEraseBlock(MlirRewriterBase rewriter, MlirBlock block);

/// Makes every use of `from` a use of `to`.
MLIR_CAPI_EXPORTED void mlirRewriterBaseReplaceAllUsesWith(MlirRewriterBase rewriter, MlirValue from, MlirValue to);

/// As mlirRewriterBaseReplaceAllUsesWith(), but leaves one user alone.
MLIR_CAPI_EXPORTED void mlirRewriterBaseReplaceAllUsesExcept(MlirRewriterBase rewriter, MlirValue from, MlirValue to,
                                                             MlirOperation exceptedUser);

/// As mlirRewriterBaseReplaceAllUsesWith(), pair by pair.
MLIR_CAPI_EXPORTED void mlirRewriterBaseReplaceAllValueRangeUsesWith(MlirRewriterBase rewriter, intptr_t nValues,
                                                                     MlirValue const *from, MlirValue const *to);

/// Replaces each result of `from` with a value, and keeps `from`.
MLIR_CAPI_EXPORTED void mlirRewriterBaseReplaceAllOpUsesWithValueRange(MlirRewriterBase rewriter, MlirOperation from,
                                                                       intptr_t nTo, MlirValue const *to);

/// Replaces the results of `from` with those of `to`, and keeps `from`.
MLIR_CAPI_EXPORTED void mlirRewriterBaseReplaceAllOpUsesWithOperation(MlirRewriterBase rewriter, MlirOperation from,
                                                                      MlirOperation to);

/// Replaces each result of `op` with a value, only in the operations inside `block`.
MLIR_CAPI_EXPORTED void mlirRewriterBaseReplaceOpUsesWithinBlock(MlirRewriterBase rewriter, MlirOperation op,
                                                                 intptr_t nNewValues, MlirValue const *newValues,
                                                                 MlirBlock block);

//===-- Changing an operation in place ----------------------------------------------------------------------------===//

/// Announces a direct change to `op`. Finalize or cancel it afterwards.
MLIR_CAPI_EXPORTED void mlirRewriterBaseStartOpModification(MlirRewriterBase rewriter, MlirOperation op);

/// Tells the driver that `op` has changed.
MLIR_CAPI_EXPORTED void mlirRewriterBaseFinalizeOpModification(MlirRewriterBase rewriter, MlirOperation op);

/// Withdraws the announcement. It undoes nothing.
MLIR_CAPI_EXPORTED void mlirRewriterBaseCancelOpModification(MlirRewriterBase rewriter, MlirOperation op);

//===-- Patterns --------------------------------------------------------------------------------------------------===//

/// The behaviour of a pattern.
typedef struct MlirRewritePatternCallbacks {
  /// Called when the pattern is created; may be null.
  void (*construct)(void *userData);
  /// Called when the pattern is destroyed; may be null.
  void (*destruct)(void *userData);
  /// Rewrites `op` and succeeds, or changes nothing and fails. The rewriter starts out inserting before `op`.
  MlirLogicalResult (*matchAndRewrite)(MlirRewritePattern pattern, MlirOperation op, MlirPatternRewriter rewriter,
                                       void *userData);
} MlirRewritePatternCallbacks;

/// Creates a pattern for the operations named `rootName`, which the caller must add to a set. Patterns of greater
/// benefit are tried first. `generatedNames` lists the operations that it may create.
MLIR_CAPI_EXPORTED MlirRewritePattern mlirOpRewritePatternCreate(MlirStringRef rootName, unsigned benefit,
                                                                 MlirContext context,
                                                                 MlirRewritePatternCallbacks callbacks, void *userData,
                                                                 size_t nGeneratedNames, MlirStringRef *generatedNames);

/// Creates an empty set. The caller owns it.
MLIR_CAPI_EXPORTED MlirRewritePatternSet mlirRewritePatternSetCreate(MlirContext context);

/// Destroys the set and its patterns.
MLIR_CAPI_EXPORTED void mlirRewritePatternSetDestroy(MlirRewritePatternSet set);

/// Hands a pattern to the set.
MLIR_CAPI_EXPORTED void mlirRewritePatternSetAdd(MlirRewritePatternSet set, MlirRewritePattern pattern);

/// Moves the patterns to a new frozen set. The caller owns that, and still owns `set`, now empty.
MLIR_CAPI_EXPORTED MlirFrozenRewritePatternSet mlirFreezeRewritePattern(MlirRewritePatternSet set);

/// Destroys the frozen set and its patterns.
MLIR_CAPI_EXPORTED void mlirFrozenRewritePatternSetDestroy(MlirFrozenRewritePatternSet set);

//===-- Drivers ---------------------------------------------------------------------------------------------------===//

/// Folds, rewrites and erases dead operations inside `op`, which must be valid, until nothing changes. Fails if a limit
/// comes first. The caller keeps the patterns and the options.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirApplyPatternsAndFoldGreedilyWithOp(MlirOperation op,
                                                                            MlirFrozenRewritePatternSet patterns,
                                                                            MlirGreedyRewriteDriverConfig config);

/// As mlirApplyPatternsAndFoldGreedilyWithOp(), on a module.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirApplyPatternsAndFoldGreedily(MlirModule module,
                                                                      MlirFrozenRewritePatternSet patterns,
                                                                      MlirGreedyRewriteDriverConfig config);

/// Tries the patterns once on each operation inside `op`, in post-order, without folding. The caller keeps the
/// patterns.
MLIR_CAPI_EXPORTED void mlirWalkAndApplyPatterns(MlirOperation op, MlirFrozenRewritePatternSet patterns);

//===-- Options of the greedy driver ------------------------------------------------------------------------------===//

/// Which operations the greedy driver may rewrite.
typedef enum MlirGreedyRewriteStrictness {
  MLIR_GREEDY_REWRITE_STRICTNESS_ANY_OP,               ///< All.
  MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_AND_NEW_OPS, ///< Those that it started with or created.
  MLIR_GREEDY_REWRITE_STRICTNESS_EXISTING_OPS          ///< Those that it started with.
} MlirGreedyRewriteStrictness;

/// How far the greedy driver simplifies control flow.
typedef enum MlirGreedySimplifyRegionLevel {
  MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_DISABLED,  ///< Not at all.
  MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_NORMAL,    ///< It erases unreachable blocks and dead arguments.
  MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_AGGRESSIVE ///< It also merges blocks that are alike.
} MlirGreedySimplifyRegionLevel;

/// Creates the default options. The caller owns them.
MLIR_CAPI_EXPORTED MlirGreedyRewriteDriverConfig mlirGreedyRewriteDriverConfigCreate(void);

/// Destroys the options.
MLIR_CAPI_EXPORTED void mlirGreedyRewriteDriverConfigDestroy(MlirGreedyRewriteDriverConfig config);

/// Sets the most passes over the IR, or -1 for no limit. The default is 10.
MLIR_CAPI_EXPORTED void mlirGreedyRewriteDriverConfigSetMaxIterations(MlirGreedyRewriteDriverConfig config,
                                                                      int64_t limit);

/// The most passes over the IR, or -1 for no limit.
MLIR_CAPI_EXPORTED int64_t mlirGreedyRewriteDriverConfigGetMaxIterations(MlirGreedyRewriteDriverConfig config);

/// Sets the most rewrites in one pass, or -1 for no limit. The default is -1.
MLIR_CAPI_EXPORTED void mlirGreedyRewriteDriverConfigSetMaxNumRewrites(MlirGreedyRewriteDriverConfig config,
                                                                       int64_t limit);

/// The most rewrites in one pass, or -1 for no limit.
MLIR_CAPI_EXPORTED int64_t mlirGreedyRewriteDriverConfigGetMaxNumRewrites(MlirGreedyRewriteDriverConfig config);

/// Sets whether a pass starts at the first operation rather than the last. The default is false.
MLIR_CAPI_EXPORTED void mlirGreedyRewriteDriverConfigSetUseTopDownTraversal(MlirGreedyRewriteDriverConfig config,
                                                                            bool enable);

/// Whether a pass starts at the first operation rather than the last.
MLIR_CAPI_EXPORTED bool mlirGreedyRewriteDriverConfigGetUseTopDownTraversal(MlirGreedyRewriteDriverConfig config);

/// Sets whether operations are folded. The default is true.
MLIR_CAPI_EXPORTED void mlirGreedyRewriteDriverConfigEnableFolding(MlirGreedyRewriteDriverConfig config, bool enable);

/// Whether operations are folded.
MLIR_CAPI_EXPORTED bool mlirGreedyRewriteDriverConfigIsFoldingEnabled(MlirGreedyRewriteDriverConfig config);

/// Sets which operations may be rewritten. The default is all.
MLIR_CAPI_EXPORTED void mlirGreedyRewriteDriverConfigSetStrictness(MlirGreedyRewriteDriverConfig config,
                                                                   MlirGreedyRewriteStrictness strictness);

/// Which operations may be rewritten.
MLIR_CAPI_EXPORTED MlirGreedyRewriteStrictness
mlirGreedyRewriteDriverConfigGetStrictness(MlirGreedyRewriteDriverConfig config);

/// Sets how far control flow is simplified. The default is aggressive.
MLIR_CAPI_EXPORTED void mlirGreedyRewriteDriverConfigSetRegionSimplificationLevel(MlirGreedyRewriteDriverConfig config,
                                                                                  MlirGreedySimplifyRegionLevel level);

/// How far control flow is simplified.
MLIR_CAPI_EXPORTED MlirGreedySimplifyRegionLevel
mlirGreedyRewriteDriverConfigGetRegionSimplificationLevel(MlirGreedyRewriteDriverConfig config);

/// Sets whether equal constants are merged and hoisted. The default is true.
MLIR_CAPI_EXPORTED void mlirGreedyRewriteDriverConfigEnableConstantCSE(MlirGreedyRewriteDriverConfig config,
                                                                       bool enable);

/// Whether equal constants are merged and hoisted.
MLIR_CAPI_EXPORTED bool mlirGreedyRewriteDriverConfigIsConstantCSEEnabled(MlirGreedyRewriteDriverConfig config);

#ifdef __cplusplus
}
#endif

#endif
