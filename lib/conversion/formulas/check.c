// Compiles each formula as a C function that nothing calls. So a slip in its syntax, an unknown or repeated name, or a
// call with the wrong number of arguments fails the build. This file yields no code.
#include "conversion/formulas/functions.h"
#include "support/base.h"
#include "support/macros.h"

#pragma GCC diagnostic error "-Wimplicit-function-declaration"
// What would be suspect in C on integers is meant here.
#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic ignored "-Wshift-count-overflow"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wliteral-conversion"
#endif

typedef long let;
typedef let (*Takes1)(let), (*Takes2)(let, let);

extern let inf;
let as_integer(let), as_float(let), tuple(let, let, ...);

// The ops are declared inside each function, since some have the names of functions of the C library.
#define DECLARE(dialect, name, count) Takes##count name = NULL;
#define PARAMETER(name) let name
#define PARAMETERS(...) (MAP_ARGUMENTS(PARAMETER, __VA_ARGS__))
// NOLINTBEGIN
#define FORMULA(name, parameters, ...)                                                                                 \
  UNUSED static inline let name PARAMETERS parameters {                                                                \
    FORMULA_FUNCTIONS(DECLARE)                                                                                         \
    __VA_ARGS__                                                                                                        \
  }
// NOLINTEND

#include "conversion/formulas/all.def"
