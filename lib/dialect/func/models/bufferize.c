// Functions take and return buffers in place of tensors.
#include "dialect/bufferization/transforms/bufferizer.h"
#include "dialect/func/func.h"

const ExternalModel func_bufferize_models[] = {
    {&func_func, SHARED_MODEL(Bufferizable, &function_bufferizable)},
    {&func_call, SHARED_MODEL(Bufferizable, &call_bufferizable)},
    {&func_return, SHARED_MODEL(Bufferizable, &exit_bufferizable)},
    {0},
};
