// Where memory comes from.
#include "interfaces/allocation.h"

DEFINE_INTERFACE(HeapAllocationInterface);
DEFINE_INTERFACE(StackAllocationInterface);
DEFINE_INTERFACE(GlobalAddressInterface);
DEFINE_INTERFACE(DistinctObjectsInterface);
