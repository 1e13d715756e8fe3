// The passes of mlir-c/Dialect/Bufferization.h.
#include "capi/passes/pass_family.h"
#include "dialect/bufferization/transforms/passes.h"
#include "mlir-c/Dialect/Bufferization.h"

#define PASSES(X, F)                                                                                                   \
  X(F, BufferDeallocationSimplificationPass, simplify_deallocations_pass)                                              \
  X(F, DropEquivalentBufferResultsPass, drop_equivalent_results_pass)                                                  \
  X(F, EmptyTensorEliminationPass, eliminate_empty_tensors_pass)                                                       \
  X(F, EmptyTensorToAllocTensorPass, empty_to_alloc_tensor_pass)                                                       \
  X(F, LowerDeallocationsPass, lower_deallocations_pass)                                                               \
  X(F, OneShotBufferizePass, one_shot_bufferize_pass)                                                                  \
  X(F, OwnershipBasedBufferDeallocationPass, ownership_deallocation_pass)
PASSES(DEFINE_PASS_FUNCTIONS, Bufferization)
DEFINE_OWN_PASS_FUNCTIONS(Bufferization, KeepManualPass, keep_manual_buffers_pass)

void mlirRegisterBufferizationPasses(void) {
  PASSES(REGISTER_PASS, Bufferization)
  mlircRegisterBufferizationKeepManualPass();
  pass_register(&deallocation_pipeline);
}
