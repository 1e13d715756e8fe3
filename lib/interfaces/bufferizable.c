// The bufferization interface.
#include "interfaces/bufferizable.h"

DEFINE_INTERFACE(Bufferizable);
