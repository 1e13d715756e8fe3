// Loops.h.
#include "support/fixture.h"

#include <mlir-c/Introspection.h>
#include <mlir-c/Loops.h>

SUITE(loops);

// A function of `%n` with the constants `%c0` to `%c3`, whose loop starts with `header` and sums its indices.
static MlirOperation summing(const char *dialect, const char *header) {
  return parse(format("func.func @f(%%n: index) -> index {\n"
                      "  %%c0 = arith.constant 0 : index  %%c1 = arith.constant 1 : index\n"
                      "  %%c2 = arith.constant 2 : index  %%c3 = arith.constant 3 : index\n"
                      "  %%sum = %s.for %%i = %s iter_args(%%s = %%n) -> index {\n"
                      "    %%t = arith.xori %%s, %%i : index\n"
                      "    %s.yield %%t : index\n"
                      "  }\n"
                      "  return %%sum : index\n"
                      "}",
                      dialect, header, dialect));
}

static int occurrences(MlirOperation op, const char *part) {
  int count = 0;
  for (const char *at = strstr(TEXT(op), part); at; at = strstr(at + 1, part)) count++;
  return count;
}

Test(loops, unrolling_makes_copies_and_a_loop_for_the_rest) {
  static const struct {
    const char *dialect, *header;
    int factor, loops, copies;
    const char *part;
  } rows[] = {
      {"scf", "%c0 to %n step %c1", 1, 1, 1, "step %c1 "},
      {"scf", "%c0 to %n step %c2", 4, 2, 5, "step %c8 "},
      {"scf", "%c1 to %c3 step %n", 2, 2, 3, "arith.ceildivui"},
      {"scf", "%c0 to %c3 step %c1", 2, 2, 3, "to %c3 step %c1 "},
      {"scf", "%c0 to %c3 step %c1", 8, 0, 3, "arith.xori %arg0, %c0"},
      {"scf", "%c3 to %c1 step %c1", 0, 0, 0, "return %arg0"},
      {"affine", "0 to %n", 3, 2, 4, "arith.maxsi %arg0"},
      {"affine", "0 to %n", 4, 2, 5, "= max #map"},
      {"affine", "0 to 8 step 2", 2, 1, 2, "0 to 8 step 4"},
      {"affine", "1 to 6 step 2", 0, 0, 3, "(d0 + 4)"},
      {"affine", "6 to 1", 2, 0, 0, "return %arg0"},
  };
  FOR_ROWS(row, rows) {
    MlirOperation module = summing(row->dialect, row->header), loop = find(module, format("%s.for", row->dialect));
    CHECK(mlirLogicalResultIsSuccess(row->factor ? mlircLoopUnroll(loop, row->factor) : mlircLoopUnrollFully(loop)));
    CHECK(mlirOperationVerify(module));
    CHECK_INT(occurrences(module, ".for"), row->loops);
    CHECK_INT(occurrences(module, "arith.xori"), row->copies);
    CHECK_CONTAINS(module, row->part);
  }
}

Test(loops, a_refusal_names_its_cause_and_changes_nothing) {
  static const struct {
    const char *dialect, *header;
    int64_t factor;
    const char *cause;
  } rows[] = {
      {"scf", "%c0 to %n step %c1", 0, "trip count is not constant"},
      {"scf", "%c0 to %n step %c1", 1 << 20, "more than 1048576 operations"},
      {"scf", "%c0 to %n step %c3", INT64_MAX, "step would be out of range"},
      {"scf", "%c0 to %n step %c1", -2, "must be positive"},
      {"affine", "0 to %n", 0, "trip count is not constant"},
      {"affine", "0 to 1000000000000", 0, "more than 1048576 operations"},
      {"affine", "0 to %n step 3", INT64_MAX, "step would be out of range"},
      {"affine", "0 to min affine_map<()[s0] -> (s0, 8)>()[%n]", 2, "a bound of several results"},
  };
  FOR_ROWS(row, rows) {
    MlirOperation module = summing(row->dialect, row->header), loop = find(module, format("%s.for", row->dialect));
    const char *before = TEXT(module);
    CHECK(mlirLogicalResultIsFailure(row->factor ? mlircLoopUnroll(loop, row->factor) : mlircLoopUnrollFully(loop)));
    CHECK_CONTAINS(take_diagnostics(), row->cause);
    CHECK_TEXT(module, before);
  }
  CHECK(mlirLogicalResultIsFailure(mlircLoopUnrollFully(find(summing("affine", "0 to 2"), "arith.xori"))));
  CHECK_CONTAINS(take_diagnostics(), "not 'scf.for' or 'affine.for'");
}

static const char *unrolled_up_to_argument(void) {
  MlirOperation module =
      parse("func.func @f(%n: index) { affine.for %i = 0 to %n { \"my.use\"(%i) : (index) -> () } return }");
  CHECK(mlirLogicalResultIsSuccess(mlircLoopUnroll(find(module, "affine.for"), 2)));
  return TEXT(module);
}

Test(loops, the_remainder_is_guarded_unless_arguments_are_assumed_not_to_be_negative) {
  CHECK(!mlircContextGetAssumeLikeMlir(context));
  CHECK(strstr(unrolled_up_to_argument(), "= max ") != NULL);
  mlircContextSetAssumeLikeMlir(context, true);
  CHECK(mlircContextGetAssumeLikeMlir(context));
  CHECK(strstr(unrolled_up_to_argument(), "= max ") == NULL);
}
