// Seeded programs of arith, scf, affine, memref, calls and linalg, which stay within their buffers and have no races.
#pragma once

#include "running.h"

// A module with so many kernels, which is destroyed when the test ends.
MlirOperation random_programs(int count);
