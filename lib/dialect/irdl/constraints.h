// Checks attributes, types and ops against the constraints of an IRDL definition.
#pragma once

#include "dialect/irdl/irdl.h"

// `bases` maps each irdl.base and irdl.parametric to the class that it names: see term_class. These report a failure.
bool irdl_check_parameters(Op *definition, const Map *bases, Loc loc, Attrs parameters);
bool irdl_check_op(Op *definition, const Map *bases, Op *op);
