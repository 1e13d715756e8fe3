// Value bounds.
#include "interfaces/value_bounds.h"

DEFINE_INTERFACE(ValueBoundsInterface);
