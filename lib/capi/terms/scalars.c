// The C types in which elements cross the API.
#include "capi/terms/scalars.h"

static const struct {
  unsigned width;
  bool takes_integers, takes_floats;
  char description[16];
} scalars[] = {
    [SCALAR_BOOL] = {1, true, false, "1-bit integers"},  [SCALAR_I8] = {8, true, false, "8-bit integers"},
    [SCALAR_I16] = {16, true, false, "16-bit integers"}, [SCALAR_I32] = {32, true, false, "32-bit integers"},
    [SCALAR_I64] = {64, true, false, "64-bit integers"}, [SCALAR_F32] = {32, false, true, "32-bit floats"},
    [SCALAR_F64] = {64, false, true, "64-bit floats"},   [SCALAR_BITS16] = {16, true, true, "16-bit numbers"},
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
