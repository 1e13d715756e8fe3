// What the files of the Signal plugin share.
#ifndef SIGNAL_DIALECT_H
#define SIGNAL_DIALECT_H

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Plugin.h>
#include <string.h>

static inline MlirStringRef ref(const char *text) { return mlirStringRefCreate(text, strlen(text)); }
static inline bool ok(MlirLogicalResult result) { return mlirLogicalResultIsSuccess(result); }
static inline int64_t number(MlirOperation op, const char *name) {
  return mlirIntegerAttrGetValueInt(mlirOperationGetInherentAttributeByName(op, ref(name)));
}

// Builds an op without attributes, at the location of `origin`. A null type is inferred, or stands for no result.
static inline MlirOperation build(MlirRewriterBase rewriter, MlirOperation origin, const char *name, intptr_t count,
                                  const MlirValue *operands, MlirType type) {
  return mlircOperationBuild(rewriter, mlirOperationGetLocation(origin), ref(name), count, operands, 0, NULL, 0, NULL,
                             !mlirTypeIsNull(type), &type, 0, NULL);
}

static inline MlirValue build_constant(MlirRewriterBase rewriter, MlirOperation origin, MlirAttribute value) {
  MlirNamedAttribute named = {mlirIdentifierGet(mlirAttributeGetContext(value), ref("value")), value};
  MlirOperation constant = mlircOperationBuild(rewriter, mlirOperationGetLocation(origin), ref("arith.constant"), 0,
                                               NULL, 0, NULL, 1, &named, 0, NULL, 0, NULL);
  return mlirOperationGetResult(constant, 0);
}

// What a new cell holds.
MlirValue signal_build_silence(MlirRewriterBase rewriter, MlirOperation origin, MlirType type, void *unused);

void signal_add_filter(MlircDialectDef dialect);
void signal_add_memory(MlircDialectDef dialect);
void signal_add_clamp(MlircDialectDef dialect);
void signal_add_lowering(MlircDialectDef dialect);

#endif
