// The functions that callbacks.go exports. Their user data is a cell of C memory that holds a cgo.Handle.
#pragma once

#include "all.h"

#include <stdlib.h>

void mlircGoRelease(void *data);
void mlircGoAppend(MlirStringRef piece, void *data);
MlirLogicalResult mlircGoVerify(MlirOperation op, void *data);
MlirFoldStatus mlircGoFold(MlirOperation op, MlirAttribute *constants, MlirValueOrAttr *results, void *data);
MlirOperation mlircGoMaterialize(MlirRewriterBase rewriter, MlirAttribute value, MlirType to, MlirLocation location,
                                 void *data);
bool mlircGoPattern(MlirRewriterBase rewriter, MlirOperation op, void *data);
MlirLogicalResult mlircGoSetPattern(MlirRewritePattern pattern, MlirOperation op, MlirPatternRewriter rewriter,
                                    void *data);
MlirLogicalResult mlircGoPass(MlirOperation op, MlircPassRun run, void *data);
MlircLegality mlircGoLegality(MlirOperation op, void *data);
MlirType mlircGoConvertType(MlirType from, void *data);
MlirValue mlircGoConvertValue(MlirRewriterBase rewriter, MlirValue value, MlirType to, MlirLocation location,
                              void *data);
bool mlircGoConversionPattern(MlirRewriterBase rewriter, MlirOperation op, intptr_t count, MlirValue *operands,
                              void *data);
MlirLogicalResult mlircGoRegisterPlugin(MlircPluginHost host);
MlircPluginInfo *mlircGoPluginInfo(void);

// Go cannot call through a pointer.
static inline void mlircGoCallPacked(void *function, void **arguments) { ((void (*)(void **))function)(arguments); }
