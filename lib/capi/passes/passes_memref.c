// The passes of mlir-c/Dialect/MemRef.h.
#include "capi/passes/pass_family.h"
#include "dialect/memref/transforms/passes.h"
#include "mlir-c/Dialect/MemRef.h"

#define PASSES(X, F)                                                                                                   \
  X(F, ExpandReallocPass, expand_realloc_pass)                                                                         \
  X(F, ExpandStridedMetadataPass, expand_strided_metadata_pass)
DEFINE_PASS_FAMILY(MemRef, PASSES)
