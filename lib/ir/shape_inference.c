// The identity of the shape inference interface.
#include "ir/shape_inference.h"

const Interface shape_inference_interface = {"ShapeInference"};
