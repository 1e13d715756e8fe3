// Folds of integer ops agree with the host's 128-bit arithmetic, at odd widths and edge values.
#include "folding.h"

#include <stdio.h>

typedef unsigned __int128 Bits;
typedef __int128 Signed;

SUITE(integer_folds);

static const int widths[] = {1, 2, 3, 7, 8, 31, 33, 63, 64, 65, 127};
enum { SAMPLES = 12 };

// Two operands, zero-extended and sign-extended.
typedef struct Operands {
  int width;
  Bits a, b;
  Signed x, y;
} Operands;

// No result of up to 127 bits is this.
#define UNFOLDED (~(Bits)0)

static Bits wrap(Bits value, int width) { return value & (((Bits)1 << width) - 1); }
static Signed sign_extend(Bits value, int width) { return (Signed)(value << (128 - width)) >> (128 - width); }
static Bits least(int width) { return (Bits)1 << (width - 1); }

static Bits sample(int width, int index) {
  Bits edges[] = {0, 1, 2, -1, -2, least(width), least(width) + 1, least(width) - 1, width - 1};
  if (index < COUNT(edges)) return wrap(edges[index], width);
  Bits random = (Bits)random_word() << 64;
  random |= random_word();
  return wrap(random, width) >> random_word() % width;
}

static MlirAttribute constant(Bits value, int width) {
  if (value == UNFOLDED) return (MlirAttribute){NULL};
  char text[64];
  snprintf(text, sizeof text, "0x%016llX%016llX : i%d", (unsigned long long)(value >> 64), (unsigned long long)value,
           width);
  return attr(text);
}

static Bits high_product(Bits a, Bits b, int width) {
  Bits high = 0;
  for (int i = 0; i < width; i++) high = (high + (b >> i & 1 ? a : 0)) >> 1;
  return high;
}

static Bits power(Bits base, Bits exponent) {
  return exponent ? power(base * base, exponent / 2) * (exponent % 2 ? base : 1) : 1;
}

static int population(Bits value) { return value ? (int)(value & 1) + population(value >> 1) : 0; }
static int active_bits(Bits value) { return value ? 1 + active_bits(value >> 1) : 0; }

// Defines what an op gives, and under which condition it folds.
#define PLAIN(name, condition, value)                                                                                  \
  static Bits name(Operands o) { return (condition) ? wrap(value, o.width) : UNFOLDED; }
#define QUOTIENT_FITS (o.b == 1 || (o.b && !(o.a == least(o.width) && o.y == -1)))
#define NEITHER_IS_LEAST (o.b == 1 || (o.b && (!o.a || (o.a != least(o.width) && o.b != least(o.width)))))

PLAIN(addi, true, o.a + o.b)
PLAIN(subi, true, o.a - o.b)
PLAIN(muli, true, (o.a * o.b))
PLAIN(andi, true, (o.a & o.b))
PLAIN(ori, true, o.a | o.b)
PLAIN(xori, true, o.a ^ o.b)
PLAIN(divui, o.b, o.a / o.b)
PLAIN(remui, o.b, o.a % o.b)
PLAIN(ceildivui, o.b, (o.a + o.b - 1) / o.b)
PLAIN(divsi, QUOTIENT_FITS, o.x / o.y)
PLAIN(remsi, o.b, o.x % o.y)
PLAIN(floordivsi, QUOTIENT_FITS, (o.x - (o.x % o.y + o.y) % o.y) / o.y)
PLAIN(ceildivsi, NEITHER_IS_LEAST, (o.x - (o.x % o.y - o.y) % o.y) / o.y)
PLAIN(shli, o.b < (Bits)o.width, o.a << o.b)
PLAIN(shrui, o.b < (Bits)o.width, o.a >> o.b)
PLAIN(shrsi, o.b < (Bits)o.width, o.x >> o.b)
PLAIN(maxui, true, o.a > o.b ? o.a : o.b)
PLAIN(minui, true, o.a < o.b ? o.a : o.b)
PLAIN(maxsi, true, o.x > o.y ? o.a : o.b)
PLAIN(minsi, true, o.x < o.y ? o.a : o.b)
PLAIN(high_unsigned, true, high_product(o.a, o.b, o.width))
PLAIN(high_signed, true, high_product(o.a, o.b, o.width) - (o.x < 0 ? o.b : 0) - (o.y < 0 ? o.a : 0))
PLAIN(ipowi, o.a || o.y >= 0, o.y >= 0 || o.x == 1 || o.x == -1 ? power(o.a, o.b) : 0)
PLAIN(absi, true, o.x < 0 ? -o.x : o.x)
PLAIN(ctpop, true, population(o.a))
PLAIN(ctlz, true, o.width - active_bits(o.a))
PLAIN(cttz, true, population(wrap((o.a - 1) & ~o.a, o.width)))
PLAIN(carry, true, (o.a + o.b) >> o.width)
PLAIN(eq, true, o.a == o.b)
PLAIN(ne, true, o.a != o.b)
PLAIN(slt, true, o.x < o.y)
PLAIN(sle, true, o.x <= o.y)
PLAIN(sgt, true, o.x > o.y)
PLAIN(sge, true, o.x >= o.y)
PLAIN(ult, true, o.a < o.b)
PLAIN(ule, true, o.a <= o.b)
PLAIN(ugt, true, o.a > o.b)
PLAIN(uge, true, o.a >= o.b)

typedef struct Row {
  const char *before_type, *after_type;
  Bits (*expected)(Operands);
  int result;
} Row;

#define BINARY(name) {"arith." #name " %a, %b", "", name, 0}
#define UNARY(name) {"math." #name " %a", "", name, 0}
#define COMPARISON(name) {"arith.cmpi " #name ", %a, %b", "", name, 0}

static const Row rows[] = {
    BINARY(addi),
    BINARY(subi),
    BINARY(muli),
    BINARY(andi),
    BINARY(ori),
    BINARY(xori),
    BINARY(divui),
    BINARY(remui),
    BINARY(ceildivui),
    BINARY(divsi),
    BINARY(remsi),
    BINARY(floordivsi),
    BINARY(ceildivsi),
    BINARY(shli),
    BINARY(shrui),
    BINARY(shrsi),
    BINARY(maxui),
    BINARY(minui),
    BINARY(maxsi),
    BINARY(minsi),
    UNARY(absi),
    UNARY(ctpop),
    UNARY(ctlz),
    UNARY(cttz),
    COMPARISON(eq),
    COMPARISON(ne),
    COMPARISON(slt),
    COMPARISON(sle),
    COMPARISON(sgt),
    COMPARISON(sge),
    COMPARISON(ult),
    COMPARISON(ule),
    COMPARISON(ugt),
    COMPARISON(uge),
    {"math.ipowi %a, %b", "", ipowi, 0},
    {"arith.addui_extended %a, %b", ", i1", addi, 0},
    {"arith.addui_extended %a, %b", ", i1", carry, 1},
    {"arith.mului_extended %a, %b", "", muli, 0},
    {"arith.mului_extended %a, %b", "", high_unsigned, 1},
    {"arith.mulsi_extended %a, %b", "", muli, 0},
    {"arith.mulsi_extended %a, %b", "", high_signed, 1},
};

static const char *shown(MlirAttribute value) { return value.ptr ? TEXT(value) : "nothing"; }

static void check_fold(MlirOperation op, int result, MlirAttribute a, MlirAttribute b, MlirAttribute expected) {
  MlirAttribute actual = folded(op, result, a, b);
  if (actual.ptr != expected.ptr)
    cr_assert_fail("%s of %s and %s gives %s, not %s", TEXT(op), TEXT(a), TEXT(b), shown(actual), shown(expected));
}

static void check_row(const Row *row, int width) {
  MlirOperation op = op_on(format("i%d", width), format("%s : i%d%s", row->before_type, width, row->after_type));
  int result_width = mlirIntegerTypeGetWidth(mlirValueGetType(mlirOperationGetResult(op, row->result)));
  for (int i = 0; i < SAMPLES * SAMPLES; i++) {
    Bits a = sample(width, i / SAMPLES), b = sample(width, i % SAMPLES);
    Bits expected = row->expected((Operands){width, a, b, sign_extend(a, width), sign_extend(b, width)});
    check_fold(op, row->result, constant(a, width), constant(b, width), constant(expected, result_width));
  }
}

Test(integer_folds, scalars) { FOR_ROWS(width, widths) FOR_ROWS(row, rows) check_row(row, *width); }

Test(integer_folds, casts) {
  FOR_ROWS(from, widths) FOR_ROWS(to, widths) {
    if (from == to) continue;
    const char *source = format("i%d", *from), *types = format("%%a : i%d to i%d", *from, *to);
    MlirOperation with_zeros = op_on(source, format("arith.%s %s", from < to ? "extui" : "trunci", types));
    MlirOperation with_sign = op_on(source, format("arith.%s %s", from < to ? "extsi" : "trunci", types));
    for (int i = 0; i < SAMPLES; i++) {
      Bits value = sample(*from, i);
      MlirAttribute in = constant(value, *from);
      check_fold(with_zeros, 0, in, in, constant(wrap(value, *to), *to));
      check_fold(with_sign, 0, in, in, constant(wrap(sign_extend(value, *from), *to), *to));
    }
  }
}

// Elements fold to what each of them folds to, if all do.
static void check_row_on_vectors(const Row *row, int width) {
  enum { LENGTH = 3 };
  const char *vector = format("vector<3xi%d>", width), *carries = *row->after_type ? ", vector<3xi1>" : "";
  MlirOperation op = op_on(vector, format("%s : %s%s", row->before_type, vector, carries));
  MlirType result = mlirValueGetType(mlirOperationGetResult(op, row->result));
  for (int round = 0; round < 8; round++) {
    MlirAttribute as[LENGTH], bs[LENGTH], results[LENGTH];
    bool folds = true;
    for (int i = 0; i < LENGTH; i++) {
      Bits a = sample(width, random_word() % SAMPLES), b = sample(width, round % 2 ? round + 1 : round + i + 2);
      Bits expected = row->expected((Operands){width, a, b, sign_extend(a, width), sign_extend(b, width)});
      as[i] = constant(a, width);
      bs[i] = constant(b, width);
      results[i] = constant(expected, mlirIntegerTypeGetWidth(mlirShapedTypeGetElementType(result)));
      folds &= expected != UNFOLDED;
    }
    if (folds)
      check_fold(op, row->result, mlirDenseElementsAttrGet(type(vector), LENGTH, as),
                 mlirDenseElementsAttrGet(type(vector), LENGTH, bs), mlirDenseElementsAttrGet(result, LENGTH, results));
  }
}

Test(integer_folds, vectors) {
  FOR_ROWS(width, widths)
  FOR_ROWS(row, rows) if (*width > 2 || row->expected != ceildivsi) check_row_on_vectors(row, *width);
}

// An index op folds only to a value whose low half a 32-bit target would compute too.
Test(integer_folds, index) {
  static const Row index_rows[] = {
      {"add", "", addi, 0},           {"sub", "", subi, 0},   {"mul", "", muli, 0},   {"divu", "", divui, 0},
      {"remu", "", remui, 0},         {"rems", "", remsi, 0}, {"maxs", "", maxsi, 0}, {"maxu", "", maxui, 0},
      {"mins", "", minsi, 0},         {"minu", "", minui, 0}, {"shl", "", shli, 0},   {"shrs", "", shrsi, 0},
      {"shru", "", shrui, 0},         {"and", "", andi, 0},   {"or", "", ori, 0},     {"xor", "", xori, 0},
      {"ceildivu", "", ceildivui, 0},
  };
  MlirType index = type("index");
  FOR_ROWS(row, index_rows) {
    MlirOperation op = op_on("index", format("index.%s %%a, %%b", row->before_type));
    for (int i = 0; i < 4 * SAMPLES * SAMPLES; i++) {
      uint64_t a = sample(i & 1 ? 64 : 32, i / 4 / SAMPLES), b = sample(i & 2 ? 64 : 32, i / 4 % SAMPLES);
      Bits wide = row->expected((Operands){64, a, b, (int64_t)a, (int64_t)b});
      Bits narrow = row->expected((Operands){32, (uint32_t)a, (uint32_t)b, (int32_t)a, (int32_t)b});
      bool agree = wide != UNFOLDED && wrap(wide, 32) == narrow;
      check_fold(op, 0, mlirIntegerAttrGet(index, a), mlirIntegerAttrGet(index, b),
                 agree ? mlirIntegerAttrGet(index, (int64_t)wide) : (MlirAttribute){NULL});
    }
  }
}
