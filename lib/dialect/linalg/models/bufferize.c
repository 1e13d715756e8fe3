// How the ops of linalg become ops on buffers.
#include "dialect/bufferization/transforms/bufferizer.h"
#include "dialect/linalg/build.h"
#include "interfaces/subset.h"

static unsigned structured_access(UNUSED Bufferizer *b, Use *operand) {
  Op *op = use_owner(operand);
  size_t position = use_index(operand);
  if (position < linalg_inputs(op).size) return linalg_reads(op, position) ? READS : 0;
  return linalg_overwrites(op, position) ? WRITES : READS | WRITES;
}

static bool structured_is_elementwise(Use *read, Use *written) {
  LOCAL_NEST(nest, use_owner(read));
  return !linalg_has_reduction(&nest) && affine_map_is_identity(nest.maps.items[use_index(read)]) &&
         affine_map_is_identity(nest.maps.items[use_index(written)]);
}

const ExternalModel linalg_bufferize_models[] = {
    {INTERFACE(StructuredInterface), MODEL(Bufferizable, .access = structured_access, .aliases = destination_aliases,
                                           .is_elementwise = structured_is_elementwise, .rewrite = rewrite_on_buffers)},
    {&linalg_softmax,
     MODEL(Bufferizable, .access = overwriting_access, .aliases = destination_aliases, .rewrite = rewrite_on_buffers)},
    {&linalg_copy, MODEL(SubsetInsertionInterface, .is_part = NULL)},
    {0},
};
