// Writes programs whose loops, masks and switches get extreme numbers.
#include "edges.h"

typedef __int128 Number;

typedef enum LoopKind { SCF_FOR, SCF_PARALLEL, SCF_FORALL, AFFINE_FOR, AFFINE_PARALLEL } LoopKind;
enum { LOWER, UPPER, STEP, BOUNDS };

typedef struct Loop {
  LoopKind kind;
  const char *type;
  int width;
  bool is_unsigned;
  Number bounds[BOUNDS];
  bool is_known[BOUNDS]; // a constant, not an argument
} Loop;

static bool is_affine(const Loop *loop) { return loop->kind >= AFFINE_FOR; }
static bool is_sequential(const Loop *loop) { return loop->kind == SCF_FOR || loop->kind == AFFINE_FOR; }

static Number clamped(Number number, Number least, Number greatest) {
  return number < least ? least : number > greatest ? greatest : number;
}

// The loop runs a few times, or never. The syntax of affine bounds has no room for the least index.
static void choose_bounds(Loop *loop) {
  Number half = (Number)1 << (loop->width - 1), least = loop->is_unsigned ? 0 : -half, greatest = least + 2 * half - 1;
  Number steps[] = {1, 1, 2, 3, 7, 100, half / 16 + 1, half / 3, half - 1};
  Number step = steps[below(COUNT(steps))];
  Number starts[] = {least, least + 3, -1, 0, 0, 1, greatest - 1, greatest - 2 * step - 1, greatest - 5 * step};
  Number lower = clamped(starts[below(COUNT(starts))], least, greatest);
  Number ends[] = {least, least + 1, -2, lower};
  Number end = ends[below(COUNT(ends))];
  Number upper = below(4) || end > lower ? lower + (1 + below(9)) * step - below(3) : end;
  loop->bounds[LOWER] = lower;
  loop->bounds[UPPER] = clamped(upper, least, greatest);
  loop->bounds[STEP] = step;
  for (int i = 0; i < BOUNDS; i++) loop->is_known[i] = below(2) && loop->bounds[i] != -half;
  loop->is_known[STEP] |= is_affine(loop);
}

static Loop random_loop(void) {
  static const LoopKind kinds[] = {SCF_FOR,    SCF_FOR,    SCF_FOR,    SCF_PARALLEL,
                                   SCF_FORALL, AFFINE_FOR, AFFINE_FOR, AFFINE_PARALLEL};
  Loop loop = {.kind = kinds[below(COUNT(kinds))], .type = "index", .width = 64};
  if (loop.kind == SCF_FOR && below(3)) {
    loop.width = 8 << below(4);
    loop.type = format("i%d", loop.width);
    loop.is_unsigned = !below(3);
  }
  choose_bounds(&loop);
  return loop;
}

static long long as_signed(const Loop *loop, int bound) {
  int spare = 64 - loop->width;
  return (long long)((unsigned long long)loop->bounds[bound] << spare) >> spare;
}

static const char *constant(const Loop *loop, int bound) {
  return DEFINE("arith.constant %lld : %s", as_signed(loop, bound), loop->type);
}

static const char *bound_value(const Loop *loop, int bound) {
  return loop->is_known[bound] ? constant(loop, bound) : format("%%p%d", bound);
}

static const char *affine_bound(const Loop *loop, int bound) {
  if (loop->is_known[bound]) return format("%lld", as_signed(loop, bound));
  return format(loop->kind == AFFINE_FOR ? "%%p%d" : "symbol(%%p%d)", bound);
}

static void open_loop(const Loop *loop) {
  const char *(*write)(const Loop *, int) = is_affine(loop) ? affine_bound : bound_value;
  const char *lower = write(loop, LOWER), *upper = write(loop, UPPER), *step = write(loop, STEP);
  if (loop->kind == SCF_FOR)
    line("scf.for %s %%i = %s to %s step %s : %s {", loop->is_unsigned ? "unsigned" : "", lower, upper, step,
         loop->type);
  else if (loop->kind == AFFINE_FOR)
    line("affine.for %%i = %s to %s step %s {", lower, upper, step);
  else
    line("%s (%%i) = (%s) to (%s) step (%s) {",
         loop->kind == SCF_PARALLEL ? "scf.parallel"
         : loop->kind == SCF_FORALL ? "scf.forall"
                                    : "affine.parallel",
         lower, upper, step);
}

static bool is_on_index(const Loop *loop) { return !strcmp(loop->type, "index"); }

static void open_wide_loop(const Loop *loop) {
  const char *widen = is_on_index(loop) ? "index_cast" : loop->is_unsigned ? "extui" : "extsi", *wide[BOUNDS];
  for (int i = 0; i < BOUNDS; i++) wide[i] = DEFINE("arith.%s %%p%d : %s to i128", widen, i, loop->type);
  DEFINE("scf.while (%%at = %s) : (i128) -> i128 {", wide[LOWER]);
  line("scf.condition(%s) %%at : i128 } do { ^bb0(%%at: i128):",
       DEFINE("arith.cmpi slt, %%at, %s : i128", wide[UPPER]));
  line("%%next = arith.addi %%at, %s : i128", wide[STEP]);
  line("%%i = arith.%s %%at : i128 to %s", is_on_index(loop) ? "index_cast" : "trunci", loop->type);
}

// Hashes the induction variable into the buffer: in order, if the loop has one.
static void record(const Loop *loop) {
  const char *operation = ONE_OF("addi", "muli", "xori");
  const char *term =
      DEFINE("arith.%s %%i, %s : %s", operation, DEFINE("arith.constant 3 : %s", loop->type), loop->type);
  if (strcmp(loop->type, "i64") != 0)
    term = DEFINE("arith.%s %s : %s to i64", is_on_index(loop) ? "index_cast" : "extsi", term, loop->type);
  if (is_sequential(loop)) {
    const char *old = DEFINE("memref.load %%b[%%c0, %%c0] : " BUFFER);
    term = DEFINE("arith.addi %s, %s : i64", term, DEFINE("arith.addi %s, %s : i64", old, old));
  }
  DEFINE("memref.atomic_rmw addi %s, %%b[%%c0, %%c0] : (i64, " BUFFER ") -> i64", term);
}

static void loop_kernel(int index, bool is_reference) {
  Loop loop = random_loop();
  const char *type = loop.type;
  line("func.func @f%d(%%b: " BUFFER ", %%p0: %s, %%p1: %s, %%p2: %s) {", index, type, type, type);
  line("%%c0 = arith.constant 0 : index");
  (is_reference ? open_wide_loop : open_loop)(&loop);
  record(&loop);
  line("%s } return }", is_reference ? "scf.yield %next : i128" : "");
  line("func.func @k%d" KERNEL_HEADER " {", index);
  const char *lower = constant(&loop, LOWER), *upper = constant(&loop, UPPER), *step = constant(&loop, STEP);
  line("func.call @f%d(%%b0, %s, %s, %s) : (" BUFFER ", %s, %s, %s) -> ()", index, lower, upper, step, type, type,
       type);
  line("return %%x : i64 }");
}

static const char *mask(bool is_reference) {
  if (!is_reference) return DEFINE("vector.create_mask %%at : vector<8xi1>");
  const char *lanes = DEFINE("vector.step : vector<8xindex>");
  return DEFINE("arith.cmpi slt, %s, %s : vector<8xindex>", lanes,
                DEFINE("vector.broadcast %%at : index to vector<8xindex>"));
}

static const char *choice(bool is_reference, const char *value) {
  if (is_reference)
    return DEFINE("arith.select %s, %s, %%x : i64",
                  DEFINE("arith.cmpi eq, %%at, %s : index", DEFINE("arith.constant 2 : index")), value);
  return DEFINE("scf.index_switch %%at -> i64 case 2 { scf.yield %s : i64 } default { scf.yield %%x : i64 }", value);
}

static void index_kernel(int index, bool is_reference) {
  line("func.func @k%d" KERNEL_HEADER " {", index);
  const char *far = ONE_OF("4294967296", "-4294967296", "2147483645", "-9223372036854775808", "9223372036854775799");
  line("%%at = arith.addi %%n, %s : index", DEFINE("arith.constant %s : index", far));
  const char *ones = DEFINE("arith.extui %s : vector<8xi1> to vector<8xi64>", mask(is_reference));
  const char *count = DEFINE("vector.reduction <add>, %s : vector<8xi64> into i64", ones);
  line("return %s : i64 }", DEFINE("arith.addi %s, %s : i64", count, choice(is_reference, count)));
}

MlirOperation random_extremes(int count, bool is_reference) {
  start_module();
  for (int i = 0; i < count; i++) (i % 10 ? loop_kernel : index_kernel)(i, is_reference);
  return finish_module();
}
