// Destination-passing style.
#include "interfaces/destination.h"

DEFINE_INTERFACE(DestinationInterface);
