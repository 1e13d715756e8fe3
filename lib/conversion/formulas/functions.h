// The ops that a formula can call, with their numbers of operands.
#pragma once

// clang-format off
#define FORMULA_FUNCTIONS(X) \
  X(arith, maxsi, 2) X(arith, minimumf, 2) X(math, absf, 1) X(math, atan2, 2) X(math, copysign, 2) \
  X(math, cos, 1) X(math, cosh, 1) X(math, exp, 1) X(math, expm1, 1) X(math, log, 1) \
  X(math, log1p, 1) X(math, powf, 2) X(math, sin, 1) X(math, sinh, 1) X(math, sqrt, 1) \
  X(math, tan, 1) X(math, tanh, 1)
// clang-format on
