// Branches pass buffers as they do tensors.
#include "dialect/bufferization/transforms/bufferizer.h"
#include "dialect/cf/cf.h"

const ExternalModel cf_bufferize_models[] = {
    {&cf_br, SHARED_MODEL(Bufferizable, &branch_bufferizable)},
    {&cf_cond_br, SHARED_MODEL(Bufferizable, &branch_bufferizable)},
    {&cf_switch, SHARED_MODEL(Bufferizable, &branch_bufferizable)},
    {0},
};
