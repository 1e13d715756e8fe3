// The C types in which elements cross the API, for the functions that come in one version per type.
#pragma once

#include "capi/wrap.h"

typedef enum Scalar {
  SCALAR_BOOL,
  SCALAR_I8,
  SCALAR_I16,
  SCALAR_I32,
  SCALAR_I64,
  SCALAR_F32,
  SCALAR_F64,
  SCALAR_BITS16, // any number of 16 bits
} Scalar;

// The signless type for it.
Type *scalar_type(Context *context, Scalar scalar);
size_t scalar_size(Scalar scalar);
// Checks that the elements of a shaped type are of this kind and width, whatever their signedness.
bool holds_scalars(const char *caller, Type *shaped, Scalar scalar);
// Appends a byte, 0 or 1, for each of the C API's `int` booleans.
void append_booleans(Buffer *bytes, const int *values, size_t count);

// The `T` at `address`, which need not be aligned; zero if that is NULL.
#define LOAD_OR_ZERO(T, address)                                                                                       \
  ({                                                                                                                   \
    const void *address_ = (address);                                                                                  \
    T loaded_ = 0;                                                                                                     \
    if (address_) memcpy(&loaded_, address_, sizeof loaded_);                                                          \
    loaded_;                                                                                                           \
  })

// Calls `X(Name, C type, Scalar)` for the numeric types of dense and resource elements.
#define FOR_NUMERIC_SCALARS(X)                                                                                         \
  FOR_SPLAT_SCALARS(X)                                                                                                 \
  X(Int16, int16_t, SCALAR_I16)                                                                                        \
  X(UInt16, uint16_t, SCALAR_I16)

// Those of them that have splat functions.
#define FOR_SPLAT_SCALARS(X)                                                                                           \
  X(Int8, int8_t, SCALAR_I8)                                                                                           \
  X(UInt8, uint8_t, SCALAR_I8)                                                                                         \
  X(Int32, int32_t, SCALAR_I32)                                                                                        \
  X(UInt32, uint32_t, SCALAR_I32)                                                                                      \
  X(Int64, int64_t, SCALAR_I64)                                                                                        \
  X(UInt64, uint64_t, SCALAR_I64)                                                                                      \
  X(Float, float, SCALAR_F32)                                                                                          \
  X(Double, double, SCALAR_F64)
