// The scalar types that can be lowered, their edge values, and calls of compiled functions on their bits.
#pragma once

#include "running.h"

#include <mlir-c/ExecutionEngine.h>

typedef unsigned __int128 Bits;
// It holds every number of every format.
#ifdef __SIZEOF_FLOAT128__
typedef __float128 Real;
#else
typedef long double Real;
#endif

typedef enum Specials { NO_FLOAT, IEEE, NAN_ALL_ONES, NAN_NEGATIVE_ZERO, FINITE_ONLY } Specials;

typedef struct Scalar {
  const char *name;
  int width;
  Specials specials;
  int exponent_bits, bias;
  const struct Scalar *part; // of a complex number
} Scalar;

enum { SCALAR_COUNT = 27, EDGE_LIMIT = 32 };
extern const Scalar scalars[SCALAR_COUNT];
const Scalar *scalar_named(const char *name);
static inline bool is_float(const Scalar *type) { return type->specials != NO_FLOAT; }
static inline bool has_sign(const Scalar *type) { return type->exponent_bits != type->width; }
static inline Bits all_ones(int width) { return ~(Bits)0 >> (128 - width); }
static inline Bits top_bit(int width) { return (Bits)1 << (width - 1); }

// The magnitudes of a float format are numbered from 0 up. Each has its rank, and the greatest finite one this.
Bits top_rank(const Scalar *type);
// Also past that one, as if the exponent had no end.
Real magnitude_at(const Scalar *type, Bits rank);
// That of the greatest finite magnitude that is not above `magnitude`, or else 0.
Bits rank_below(const Scalar *type, Real magnitude);
Bits float_at(const Scalar *type, Bits rank, bool is_negative);
Bits rank_of(const Scalar *type, Bits bits);
bool is_nan(const Scalar *type, Bits bits);
// Of a format that has one.
Bits quiet_nan(const Scalar *type);

// Writes up to EDGE_LIMIT values of an integer or float type, and returns how many.
int edge_values(const Scalar *type, Bits *values);
const char *hexadecimal(Bits bits);

// A value of any of the types. Only a complex number has a second part.
typedef struct Number {
  Bits parts[2];
} Number;

// A function of up to three arguments and one result.
typedef struct Signature {
  const Scalar *operands[3], *result;
  int count;
} Signature;

// Writes `@k<number>`, which returns the result `%r#<result>` of `op`. That takes `%a0`, `%a1` and so on, which are
// vectors with the arguments in each lane if `uses_vectors`.
void write_function(int number, const Signature *signature, const char *op, int result, bool uses_vectors);
const char *spelled(const Scalar *type, bool as_vector);
// Compiles a copy of the module after a pipeline that lowers it.
MlirExecutionEngine compile(MlirOperation module, const char *pipeline);
typedef void (*Packed)(void **);
Packed function_at(MlirExecutionEngine jit, int number);
Number call(Packed function, const Signature *signature, const Number *arguments);

// The passes that lower one dialect each, where lower-to-llvm has others do part of their work.
#define SINGLE_PASSES                                                                                                  \
  "emulate-arithmetic,lower-affine,convert-scf-to-cf,convert-complex-to-llvm,convert-index-to-llvm,"                   \
  "convert-math-to-llvm,convert-math-to-libm,convert-vector-to-llvm,convert-arith-to-llvm,convert-ub-to-llvm,"         \
  "convert-cf-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts"
