// The scalar types that can be lowered, their edge values, and calls of compiled functions on their bits.
#include "numbers.h"

#include <math.h>

enum { F16, F32, F64 };

const Scalar scalars[SCALAR_COUNT] = {
    [F16] = {"f16", 16, IEEE, 5, 15, NULL},
    [F32] = {"f32", 32, IEEE, 8, 127, NULL},
    [F64] = {"f64", 64, IEEE, 11, 1023, NULL},
    {"bf16", 16, IEEE, 8, 127, NULL},
    {"f80", 80, IEEE, 15, 16383, NULL},
    {"f128", 128, IEEE, 15, 16383, NULL},
    {"f4E2M1FN", 4, FINITE_ONLY, 2, 1, NULL},
    {"f6E2M3FN", 6, FINITE_ONLY, 2, 1, NULL},
    {"f6E3M2FN", 6, FINITE_ONLY, 3, 3, NULL},
    {"f8E5M2", 8, IEEE, 5, 15, NULL},
    {"f8E4M3", 8, IEEE, 4, 7, NULL},
    {"f8E3M4", 8, IEEE, 3, 3, NULL},
    {"f8E4M3FN", 8, NAN_ALL_ONES, 4, 7, NULL},
    {"f8E8M0FNU", 8, NAN_ALL_ONES, 8, 127, NULL},
    {"f8E5M2FNUZ", 8, NAN_NEGATIVE_ZERO, 5, 16, NULL},
    {"f8E4M3FNUZ", 8, NAN_NEGATIVE_ZERO, 4, 8, NULL},
    {"f8E4M3B11FNUZ", 8, NAN_NEGATIVE_ZERO, 4, 11, NULL},
    {"i1", .width = 1},
    {"i7", .width = 7},
    {"i24", .width = 24},
    {"i32", .width = 32},
    {"i64", .width = 64},
    {"i65", .width = 65},
    {"i128", .width = 128},
    {"index", .width = 64},
    {"complex<f32>", .width = 64, .part = &scalars[F32]},
    {"complex<f64>", .width = 128, .part = &scalars[F64]},
};

const Scalar *scalar_named(const char *name) {
  const Scalar *type = scalars;
  while (strcmp(type->name, name) != 0) type++;
  return type;
}

// Floats

static bool stores_leading_one(const Scalar *type) { return type->width == 80; }
static int fraction_bits(const Scalar *type) {
  return type->width - has_sign(type) - type->exponent_bits - stores_leading_one(type);
}
static Bits unit(const Scalar *type) { return (Bits)1 << fraction_bits(type); }

Bits top_rank(const Scalar *type) {
  Bits last = all_ones(type->exponent_bits + fraction_bits(type));
  return last - (type->specials == IEEE ? unit(type) : type->specials == NAN_ALL_ONES);
}

Real magnitude_at(const Scalar *type, Bits rank) {
  int field = (int)(rank / unit(type));
  bool is_subnormal = !field && has_sign(type);
  Real significand = (Real)(rank % unit(type)) / (Real)unit(type) + !is_subnormal;
  return significand * (Real)ldexpl(1, field + is_subnormal - type->bias);
}

Bits rank_below(const Scalar *type, Real magnitude) {
  Bits rank = 0;
  for (Bits step = top_bit(type->width); step; step /= 2)
    if (rank + step <= top_rank(type) && magnitude_at(type, rank + step) <= magnitude) rank += step;
  return rank;
}

Bits float_at(const Scalar *type, Bits rank, bool is_negative) {
  if (!has_sign(type) || (!rank && type->specials == NAN_NEGATIVE_ZERO)) return rank;
  Bits field = rank / unit(type);
  if (stores_leading_one(type)) rank = (2 * field + (field != 0)) * unit(type) + rank % unit(type);
  return rank | (is_negative ? top_bit(type->width) : 0);
}

Bits rank_of(const Scalar *type, Bits bits) {
  bits &= all_ones(type->width - has_sign(type));
  return stores_leading_one(type) ? bits / unit(type) / 2 * unit(type) + bits % unit(type) : bits;
}

bool is_nan(const Scalar *type, Bits bits) {
  if (type->specials == NAN_NEGATIVE_ZERO) return bits == top_bit(type->width);
  return is_float(type) && rank_of(type, bits) > top_rank(type) + (type->specials == IEEE);
}

Bits quiet_nan(const Scalar *type) {
  if (type->specials == NAN_NEGATIVE_ZERO) return top_bit(type->width);
  return float_at(type, top_rank(type) + 1 + (type->specials == IEEE ? unit(type) / 2 : 0), false);
}

// Edge values

static int float_edges(const Scalar *type, Bits *values) {
  static const double ordinary[] = {1e-10, 0.5, 1, 1.5, 2.5, 3, 100.1, 16777217, 0x1p63};
  Bits ranks[EDGE_LIMIT / 2] = {0, 1, unit(type), rank_below(type, 1) + 1, top_rank(type)};
  int rank_count = 5, count = 0;
  FOR_ROWS(number, ordinary) ranks[rank_count++] = rank_below(type, *number);
  if (type->specials == IEEE) ranks[rank_count++] = top_rank(type) + 1;
  for (int i = 0; i < 2 * rank_count; i++) values[count++] = float_at(type, ranks[i / 2], i % 2);
  if (type->specials == FINITE_ONLY) return count;
  values[count++] = quiet_nan(type);
  values[count++] = quiet_nan(type) | top_bit(type->width);
  return count;
}

int edge_values(const Scalar *type, Bits *values) {
  if (is_float(type)) return float_edges(type, values);
  // The last three lie just past a tie of a float format, by less than a wider one can tell.
  Bits least = top_bit(type->width), quarter = least / 2;
  Bits magnitudes[] = {0,
                       1,
                       2,
                       3,
                       7,
                       (Bits)type->width - 1,
                       least - 1,
                       least,
                       (Bits)1 << 31,
                       (Bits)1 << 32,
                       quarter + quarter / 2 - 1,
                       quarter + (quarter >> 8) + 1,
                       quarter + (quarter >> 24) + 1};
  int count = 0;
  FOR_ROWS(magnitude, magnitudes) {
    values[count++] = *magnitude & all_ones(type->width);
    values[count++] = -*magnitude & all_ones(type->width);
  }
  return count;
}

const char *hexadecimal(Bits bits) {
  return bits >> 64 ? format("0x%lX%016lX", (uint64_t)(bits >> 64), (uint64_t)bits) : format("0x%lX", (uint64_t)bits);
}

// Functions

const char *spelled(const Scalar *type, bool as_vector) {
  return as_vector ? format("vector<3x%s>", type->name) : type->name;
}

void write_function(int number, const Signature *signature, const char *op, int result, bool uses_vectors) {
  line("func.func @k%d(", number);
  for (int i = 0; i < signature->count; i++)
    line("%s%%%c%d: %s", i ? ", " : "", uses_vectors ? 's' : 'a', i, signature->operands[i]->name);
  const char *type = signature->result->name;
  line(") -> %s {", type);
  for (int i = 0; uses_vectors && i < signature->count; i++)
    line("%%a%d = vector.broadcast %%s%d : %s to %s", i, i, signature->operands[i]->name,
         spelled(signature->operands[i], true));
  line("%s", op);
  if (uses_vectors)
    line("%%lane = vector.extract %%r#%d[1] : %s from %s\nreturn %%lane : %s }", result, type,
         spelled(signature->result, true), type);
  else
    line("return %%r#%d : %s }", result, type);
}

MlirExecutionEngine compile(MlirOperation module, const char *pipeline) {
  MlirOperation lowered = mlirOperationClone(module);
  run_pipeline(lowered, pipeline);
  MlirExecutionEngine jit = mlirExecutionEngineCreate(mlirModuleFromOperation(lowered), 0, 0, NULL, false, false);
  cr_assert(!mlirExecutionEngineIsNull(jit), "%s: %.4000s", pipeline, take_diagnostics());
  mlirOperationDestroy(lowered);
  return jit;
}

Packed function_at(MlirExecutionEngine jit, int number) {
  Packed function = (Packed)mlirExecutionEngineLookupPacked(jit, str(format("k%d", number)));
  cr_assert(function != NULL, "%.4000s", take_diagnostics());
  return function;
}

// In memory, the parts of a complex number are the two halves of its bits.
Number call(Packed function, const Signature *signature, const Number *arguments) {
  Bits cells[4] = {0};
  void *pointers[] = {&cells[0], &cells[1], &cells[2], &cells[3]};
  for (int i = 0; i < signature->count; i++)
    cells[i] = arguments[i].parts[0] | arguments[i].parts[1] << signature->operands[i]->width / 2;
  function(pointers);
  const Scalar *type = signature->result;
  Bits bits = cells[signature->count] & all_ones(type->width);
  return type->part ? (Number){{bits & all_ones(type->part->width), bits >> type->part->width}} : (Number){{bits, 0}};
}
