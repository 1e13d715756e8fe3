// The identity of the shape inference interface.
#include "interfaces/shape_inference.h"

DEFINE_INTERFACE(ShapeInference);
