// An inferred range holds every value that its op computes. Operands are chosen among seeded constants by selections,
// and the op's fold says what each choice gives.
#include "support/fixture.h"

#include <mlir-c/Analysis.h>

SUITE(range_soundness);

enum { ROUNDS = 8, CHOICES = 3 };

static uint64_t random_bits(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return state ^ (state >> 29);
}

static int64_t sign_extended(uint64_t bits, unsigned width) { return (int64_t)(bits << (64 - width)) >> (64 - width); }

// Defines `%name`, and its choices `%name0` on. They lie close together, often near zero or an end of the type.
static const char *choices(const char *name, const char *spelled, unsigned width) {
  uint64_t bases[] = {0, 3, UINT64_C(1) << (width - 1), random_bits()};
  uint64_t base = bases[random_bits() % COUNT(bases)];
  const char *text = "";
  for (int i = 0; i < CHOICES; i++)
    text = format("%s %%%s%d = arith.constant %ld : %s", text, name, i,
                  sign_extended(base + random_bits() % 6 - 2, width), spelled);
  return format("%s %%%s_ = arith.select %%c, %%%s0, %%%s1 : %s %%%s = arith.select %%c, %%%s_, %%%s2 : %s", text, name,
                name, name, spelled, name, name, name, spelled);
}

// Returns whether the op has a constant result.
static bool check_choice(MlirOperation op, MlircIntRange range, const char *source) {
  MlirValueOrAttr folded = {0};
  if (mlirOperationFold(op, 0, NULL, 1, &folded) != MlirFoldReplaced) return false;
  if (!folded.attribute.ptr || !mlirAttributeIsAInteger(folded.attribute)) return false;
  MlirType result = mlirValueGetType(result_of(op));
  unsigned width = mlirTypeIsAIndex(result) ? 64 : mlirIntegerTypeGetWidth(result);
  uint64_t bits = (uint64_t)mlirIntegerAttrGetValueInt(folded.attribute) & (UINT64_MAX >> (64 - width));
  int64_t number = sign_extended(bits, width);
  cr_expect(number >= range.signedMin && number <= range.signedMax && bits >= range.unsignedMin &&
                bits <= range.unsignedMax,
            "%ld is out of range in %s", number, source);
  return true;
}

// Returns how many results were compared. The op is its head, one or two operands, and its tail.
static int check_once(const char *head, bool is_binary, const char *tail, const char *spelled, unsigned width) {
  const char *ops = format("%s %%a%s %s", head, is_binary ? ", %b" : "", tail);
  for (int i = 0; i < (is_binary ? CHOICES * CHOICES : CHOICES); i++)
    ops = format("%s %s %%a%d%s %s", ops, head, i % CHOICES, is_binary ? format(", %%b%d", i / CHOICES) : "", tail);
  const char *source = format("func.func @f(%%c: i1) { %s %s \"t.start\"() : () -> () %s return }",
                              choices("a", spelled, width), choices("b", spelled, width), ops);
  MlirOperation module = parse(source), op = mlirOperationGetNextInBlock(find(module, "t.start"));
  MlircAnalysis analysis = mlircAnalysisCreate(module);
  MlircIntRange range;
  CHECK(mlircAnalysisGetIntRange(analysis, result_of(op), &range));
  mlircAnalysisDestroy(analysis);
  int count = 0;
  for (op = mlirOperationGetNextInBlock(op); mlirOperationGetNumResults(op); op = mlirOperationGetNextInBlock(op))
    count += check_choice(op, range, source);
  return count;
}

static int check(const char *head, bool is_binary, const char *tail, const char *spelled, unsigned width) {
  int count = 0;
  for (int round = 0; round < ROUNDS; round++) count += check_once(head, is_binary, tail, spelled, width);
  return count;
}

Test(range_soundness, arith) {
  static const char *const ops[] = {"addi",     "subi",      "muli",      "andi",       "ori",      "xori",  "shli",
                                    "shrsi",    "shrui",     "maxsi",     "maxui",      "minsi",    "minui", "divsi",
                                    "divui",    "ceildivsi", "ceildivui", "floordivsi", "remsi",    "remui", "cmpi eq,",
                                    "cmpi ne,", "cmpi slt,", "cmpi sge,", "cmpi ule,",  "cmpi ugt,"};
  static const unsigned widths[] = {2, 4, 8, 64};
  FOR_ROWS(op, ops) {
    int count = 0;
    FOR_ROWS(width, widths)
    count += check(format("arith.%s", *op), true, format(": i%u", *width), format("i%u", *width), *width);
    CHECK(count > ROUNDS);
  }
}

Test(range_soundness, casts) {
  static const char *const casts[][2] = {
      {"arith.extsi", "i64"},          {"arith.extui", "i9"},    {"arith.trunci", "i3"},  {"arith.index_cast", "index"},
      {"arith.index_castui", "index"}, {"index.casts", "index"}, {"index.castu", "index"}};
  FOR_ROWS(cast, casts) CHECK(check((*cast)[0], false, format(": i8 to %s", (*cast)[1]), "i8", 8) > ROUNDS);
}

Test(range_soundness, index) {
  static const char *const ops[] = {"add",  "sub",      "mul",      "and",       "or",   "xor",  "shl",
                                    "shrs", "shru",     "maxs",     "maxu",      "mins", "minu", "divs",
                                    "divu", "ceildivs", "ceildivu", "floordivs", "rems", "remu"};
  FOR_ROWS(op, ops)
  CHECK(check(format("index.%s", *op), true, "", "index", 64) + check(format("index.%s", *op), true, "", "index", 5) >
        0);
}

Test(range_soundness, affine) {
  static const char *const ops[][2] = {{"apply", "a * 3 - b"},    {"apply", "a * b"},         {"apply", "a floordiv b"},
                                       {"apply", "a ceildiv b"},  {"apply", "(a - b) mod 5"}, {"min", "a, b ceildiv 2"},
                                       {"max", "a floordiv 3, b"}};
  FOR_ROWS(op, ops) {
    const char *head = format("affine.%s affine_map<()[a, b] -> (%s)>()[", (*op)[0], (*op)[1]);
    CHECK(check(head, true, "]", "index", 64) + check(head, true, "]", "index", 5) > ROUNDS);
  }
}
