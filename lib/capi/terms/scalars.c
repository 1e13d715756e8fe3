// The C types in which elements cross the API.
#include "capi/terms/scalars.h"

static const struct {
  unsigned width;
  char description[16];
  bool takes_integers, takes_floats;
} scalars[] = {
    [SCALAR_BOOL] = {1, "1-bit integers", .takes_integers = true},
    [SCALAR_I8] = {8, "8-bit integers", .takes_integers = true},
    [SCALAR_I16] = {16, "16-bit integers", .takes_integers = true},
    [SCALAR_I32] = {32, "32-bit integers", .takes_integers = true},
    [SCALAR_I64] = {64, "64-bit integers", .takes_integers = true},
    [SCALAR_F32] = {32, "32-bit floats", .takes_floats = true},
    [SCALAR_F64] = {64, "64-bit floats", .takes_floats = true},
    [SCALAR_BITS16] = {16, "16-bit numbers", .takes_integers = true, .takes_floats = true},
};

Type *scalar_type(Context *context, Scalar scalar) {
  if (scalars[scalar].takes_integers) return type_int(context, scalars[scalar].width);
  return type_float(context, scalar == SCALAR_F32 ? FLOAT_F32 : FLOAT_F64);
}

size_t scalar_size(Scalar scalar) { return (scalars[scalar].width + 7) / 8; }

bool holds_scalars(const char *caller, Type *shaped, Scalar scalar) {
  Type *element = type_element(shaped);
  bool fits = type_is_number(element) && type_width(element) == scalars[scalar].width &&
              (type_is_float(element) ? scalars[scalar].takes_floats : scalars[scalar].takes_integers);
  return ENSURE(fits, wrap(shaped), "the elements of %T are not %s", shaped, scalars[scalar].description);
}

void append_booleans(Buffer *bytes, const int *values, size_t count) {
  char *next = buffer_extend(bytes, count);
  for (size_t i = 0; i < count; i++) next[i] = (char)(values[i] != 0);
}
