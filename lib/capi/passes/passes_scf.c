// The passes of mlir-c/Dialect/SCF.h.
#include "capi/passes/pass_family.h"
#include "dialect/scf/transforms/passes.h"
#include "mlir-c/Dialect/SCF.h"

#define PASSES(X, F)                                                                                                   \
  X(F, SCFForLoopPeeling, scf_peeling_pass)                                                                            \
  X(F, SCFForLoopRangeFolding, scf_range_folding_pass)                                                                 \
  X(F, SCFForLoopSpecialization, scf_for_specialization_pass)                                                          \
  X(F, SCFForToWhileLoop, scf_for_to_while_pass)                                                                       \
  X(F, SCFForallToForLoop, scf_forall_to_for_pass)                                                                     \
  X(F, SCFForallToParallelLoop, scf_forall_to_parallel_pass)                                                           \
  X(F, SCFParallelLoopFusion, scf_parallel_fusion_pass)                                                                \
  X(F, SCFParallelLoopSpecialization, scf_parallel_specialization_pass)                                                \
  X(F, SCFParallelLoopTiling, scf_parallel_tiling_pass)
DEFINE_PASS_FAMILY(SCF, PASSES)
