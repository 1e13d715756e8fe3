// What the arithmetic ops compute, beyond the functions of support/wide.h and support/float.h.
#pragma once

#include "support/float.h"

#include <limits.h>

// What a function returns where the op is undefined, or is not to be folded.
#define NO_WIDE ((Wide){.width = UINT_MAX})
#define NO_FLOAT ((Float){.kind = FLOAT_KIND_COUNT})
static inline bool wide_exists(Wide value) { return value.width != UINT_MAX; }
static inline bool float_exists(Float value) { return value.kind != FLOAT_KIND_COUNT; }

typedef Wide (*IntFunction)(Arena *arena, Wide a, Wide b);
typedef Float (*FloatFunction)(Float a, Float b);

// A division by zero has no result. The least signed number divided by -1 wraps around.
Wide int_div_signed(Arena *arena, Wide a, Wide b);
Wide int_div_unsigned(Arena *arena, Wide a, Wide b);
Wide int_ceil_div_signed(Arena *arena, Wide a, Wide b);
Wide int_ceil_div_unsigned(Arena *arena, Wide a, Wide b);
Wide int_floor_div_signed(Arena *arena, Wide a, Wide b);
Wide int_rem_signed(Arena *arena, Wide a, Wide b);
Wide int_rem_unsigned(Arena *arena, Wide a, Wide b);

// A shift by the width or more has no result.
Wide int_shift_left(Arena *arena, Wide a, Wide count);
Wide int_shift_right_signed(Arena *arena, Wide a, Wide count);
Wide int_shift_right_unsigned(Arena *arena, Wide a, Wide count);

Wide int_max_signed(Arena *arena, Wide a, Wide b);
Wide int_max_unsigned(Arena *arena, Wide a, Wide b);
Wide int_min_signed(Arena *arena, Wide a, Wide b);
Wide int_min_unsigned(Arena *arena, Wide a, Wide b);

// Whether wide_add, wide_sub or wide_mul wraps around on these operands.
bool int_overflows(Arena *arena, IntFunction function, Wide a, Wide b, bool is_signed);

// IEEE 754's, in which -0 is less than +0. A NaN wins, but loses in the `number` forms.
Float float_maximum(Float a, Float b);
Float float_minimum(Float a, Float b);
Float float_max_number(Float a, Float b);
Float float_min_number(Float a, Float b);

static inline bool float_is_signalling(Float value) { return float_quiet(value).bits != value.bits; }
// The exponents of a format's least normal number and of its greatest one.
int float_min_exponent(FloatKind kind);
int float_max_exponent(FloatKind kind);
