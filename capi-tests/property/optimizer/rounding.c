// `arith.truncf` rounds as its mode says, between any two formats. It folds only where it is exact, so this looks the
// right result up among the numbers of the format.
#include "numbers.h"

SUITE(rounding);

enum { CASTS = 64 };
typedef enum Mode { DEFAULT, NEAREST_EVEN, DOWNWARD, UPWARD, TOWARD_ZERO, NEAREST_AWAY, MODE_COUNT } Mode;

typedef struct Cast {
  Signature signature;
  Mode mode;
  const char *text;
} Cast;

static bool shrinks(Mode mode, bool is_negative) {
  return mode == TOWARD_ZERO || mode == (is_negative ? UPWARD : DOWNWARD);
}

// Halfway to the next magnitude. The one after the top of f80 is too large to compute with.
static Real tie_above(const Scalar *type, Bits rank) {
  Bits neighbour = rank == top_rank(type) && has_sign(type) ? rank - 1 : rank;
  return magnitude_at(type, rank) + (magnitude_at(type, neighbour + 1) - magnitude_at(type, neighbour)) / 2;
}

// It is past the top rank on overflow. In a format without a fraction, all significands are odd.
static Bits rounded_rank(const Scalar *type, Real magnitude, Mode mode, bool is_negative) {
  Bits rank = rank_below(type, magnitude);
  Real low = magnitude_at(type, rank), middle = tie_above(type, rank);
  if (magnitude <= low || shrinks(mode, is_negative)) return rank;
  if (mode == UPWARD || mode == DOWNWARD) return rank + 1;
  return rank + (magnitude == middle ? mode == NEAREST_AWAY || rank % 2 || !has_sign(type) : magnitude > middle);
}

// What is too large becomes infinity, else NaN, else the greatest number.
static Bits expected(const Cast *cast, Bits source_rank, bool is_negative) {
  const Scalar *from = cast->signature.operands[0], *to = cast->signature.result;
  Bits rank = source_rank > top_rank(from) ? top_rank(to) + 1
                                           : rounded_rank(to, magnitude_at(from, source_rank), cast->mode, is_negative);
  if (is_negative && source_rank && !has_sign(to)) return quiet_nan(to);
  if (rank <= top_rank(to) || to->specials == IEEE) return float_at(to, rank, is_negative);
  return to->specials == FINITE_ONLY ? float_at(to, top_rank(to), is_negative) : quiet_nan(to);
}

static bool check_number(const Cast *cast, Packed function, Bits rank) {
  const Scalar *from = cast->signature.operands[0], *to = cast->signature.result;
  if (rank > top_rank(from) + (from->specials == IEEE)) return true;
  for (int is_negative = 0; is_negative <= (float_at(from, rank, true) != float_at(from, rank, false)); is_negative++) {
    Number source = {{float_at(from, rank, is_negative), 0}};
    Bits wanted = expected(cast, rank, is_negative), computed = call(function, &cast->signature, &source).parts[0];
    if (wanted == computed || (is_nan(to, wanted) && is_nan(to, computed))) continue;
    cr_expect_fail("%s of %s gives %s, not %s", cast->text, hexadecimal(source.parts[0]), hexadecimal(computed),
                   hexadecimal(wanted));
    return false;
  }
  return true;
}

// The numbers at and around each edge of the result's format, and around the tie on either side of it.
static void check_cast(const Cast *cast, Packed function) {
  const Scalar *from = cast->signature.operands[0], *to = cast->signature.result;
  Bits edges[EDGE_LIMIT];
  bool ok = check_number(cast, function, top_rank(from)) && check_number(cast, function, top_rank(from) + 1);
  for (int i = 0, count = edge_values(to, edges); ok && i < count; i += 2) {
    Bits rank = rank_of(to, edges[i]);
    if (rank > top_rank(to)) continue;
    Real places[] = {magnitude_at(to, rank), tie_above(to, rank), tie_above(to, rank - (rank > 0))};
    FOR_ROWS(place, places) {
      Bits nearby = rank_below(from, *place);
      ok = ok && check_number(cast, function, nearby - 1) && check_number(cast, function, nearby) &&
           check_number(cast, function, nearby + 1);
    }
  }
  if (from->specials != FINITE_ONLY && to->specials != FINITE_ONLY)
    CHECK(is_nan(to, call(function, &cast->signature, &(Number){{quiet_nan(from), 0}}).parts[0]));
}

// Half of the results have one of LLVM's own formats. Without a mode, a cast to f8E8M0FNU does not round.
static Cast random_cast(bool on_vectors) {
  static const char *const modes[] = {"", "to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"};
  for (int least_width = below(2) ? 16 : 0;;) {
    const Scalar *from = &scalars[below(SCALAR_COUNT)], *to = &scalars[below(SCALAR_COUNT)];
    Mode mode = (Mode)below(MODE_COUNT);
    if (!is_float(from) || !is_float(to) || to->width >= from->width || to->width < least_width ||
        (!mode && !has_sign(to)))
      continue;
    return (Cast){{{from}, to, 1},
                  mode,
                  format("%%r = arith.truncf %%a0 %s : %s to %s", modes[mode], spelled(from, on_vectors),
                         spelled(to, on_vectors))};
  }
}

static void check_route(const char *pipeline, int first_seed) {
  for (int seed = 0; seed < seed_count(); seed++) {
    seed_with((uint64_t)first_seed + (uint64_t)seed);
    Cast casts[CASTS];
    start_module();
    for (int i = 0; i < CASTS; i++) {
      casts[i] = random_cast(i % 2);
      write_function(i, &casts[i].signature, casts[i].text, 0, i % 2);
    }
    MlirExecutionEngine jit = compile(finish_module(), pipeline);
    for (int i = 0; i < CASTS; i++) check_cast(&casts[i], function_at(jit, i));
    mlirExecutionEngineDestroy(jit);
  }
}

Test(rounding, in_the_whole_lowering) { check_route("lower-to-llvm", 1000); }
Test(rounding, in_the_single_passes) { check_route("arith-expand{include-bf16 include-f4e2m1}," SINGLE_PASSES, 2000); }
