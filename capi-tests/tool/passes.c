// The flags that show what passes do: the pipeline, the IR around them, times and statistics.
#include "run.h"

TestSuite(passes, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define NESTED "--pass-pipeline=builtin.module(func.func(cse,canonicalize),cse)"

Test(passes, the_pipeline_can_be_shown) {
  cr_expect_str_eq(OPT("", "--pass-pipeline=builtin.module(func.func(cse,cse),cse)", "--dump-pass-pipeline").err,
                   "Pass Manager with 2 passes:\nbuiltin.module(\n  func.func(\n    cse,\n    cse\n  ),\n  cse\n)\n\n");
  cr_expect_str_eq(OPT("", "--dump-pass-pipeline").err, "Pass Manager with 0 passes:\nbuiltin.module(\n\n)\n\n");
  EXPECT_HAS(OPT("", "--canonicalize=top-down=0 max-iterations=3", "--dump-pass-pipeline").err, "max-iterations=3");
}

Test(passes, the_anchor_must_fit) {
  EXPECT_FAILURE(OPT(REPEAT, "--pass-pipeline=func.func(cse)"), "'builtin.module'");
  EXPECT_FAILURE(OPT(REPEAT, "--pass-pipeline=cse"), "builtin.module(cse)");
}

Test(passes, ir_is_printed_around_the_chosen_passes) {
  Run run = OPT(REPEAT, NESTED, "--mlir-print-ir-before=canonicalize");
  cr_expect_str_eq(run.err, "// -----// IR Dump Before Canonicalizer (canonicalize) //----- //\n"
                            "func.func @f(%arg0: i32) -> i32 {\n"
                            "  %0 = arith.addi %arg0, %arg0 : i32\n"
                            "  %1 = arith.muli %0, %0 : i32\n"
                            "  return %1 : i32\n"
                            "}\n\n");
  run = OPT(REPEAT, NESTED, "--mlir-print-ir-after=cse", "--mlir-print-ir-module-scope", "--mlir-print-op-generic");
  EXPECT_HAS(run.err, "IR Dump After CSE (cse) ('func.func' operation: @f) //----- //\n\"builtin.module\"");
  EXPECT_LACKS(run.err, "Canonicalizer");
}

Test(passes, printing_can_be_narrowed_to_changes_and_failures) {
  Run run = OPT(REPEAT, NESTED, "--mlir-print-ir-after-all", "--mlir-print-ir-after-change");
  EXPECT_HAS(run.err, "After CSE");
  EXPECT_LACKS(run.err, "Canonicalizer");
  cr_expect_str_empty(OPT(REPEAT, NESTED, "--mlir-print-ir-after-failure").err);
  run = OPT("func.func @f(%a: i32) { %0 = arith.addi %a, %a : i32 return }", "--mlir-print-ir-after-failure",
            "--canonicalize=test-convergence max-iterations=1");
  EXPECT_FAILURE(run, "IR Dump After Canonicalizer Failed (canonicalize)");
}

Test(passes, printings_can_go_to_a_tree_of_files) {
  Run run = OPT(REPEAT "func.func private @\"../../g\"()", NESTED, "--mlir-print-ir-after-all",
                "--mlir-print-ir-tree-dir=ir/dumps");
  cr_expect_str_empty(run.err);
  EXPECT_HAS(read_file("ir/dumps/builtin_module_no-symbol-name/func_func_f/0_0_cse.mlir"), AFTER_CSE);
  EXPECT_HAS(read_file("ir/dumps/builtin_module_no-symbol-name/func_func_.._.._g/0_1_canonicalize.mlir"), "private");
  EXPECT_HAS(read_file("ir/dumps/builtin_module_no-symbol-name/1_cse.mlir"), "module {");
  write_file("file", "");
  EXPECT_FAILURE(OPT(REPEAT, "--cse", "--mlir-print-ir-after-all", "--mlir-print-ir-tree-dir=file"), "cannot write");
}

Test(passes, timing) {
  Run run = OPT(REPEAT, NESTED, "--mlir-timing");
  const char *rows[] = {"Execution time report", "%)  Parser\n", "%)  'func.func' Pipeline\n",
                        "%)    Canonicalizer\n", "%)  CSE\n",    "%)  Output\n",
                        "(100.0%)  Total\n"};
  for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) EXPECT_HAS(run.err, rows[i]);
  EXPECT_HAS(OPT(REPEAT, NESTED, "--mlir-timing", "--mlir-timing-display=list").err, "%)  Canonicalizer\n");
  EXPECT_HAS(OPT(REPEAT, NESTED, "--mlir-timing", "--mlir-output-format=json").err, "\"name\": \"CSE\"");
}

Test(passes, statistics) {
  EXPECT_HAS(OPT(REPEAT, NESTED, "--mlir-pass-statistics").err, "'func.func' Pipeline\n  CSE\n    (S) 1 num-cse'd - ");
  Run run = OPT(REPEAT, NESTED, "--mlir-pass-statistics", "--mlir-pass-statistics-display=list");
  EXPECT_HAS(run.err, "  CSE\n    (S) 1 num-cse'd - ");
  EXPECT_LACKS(run.err, "(S) 0 num-cse'd");
}

Test(passes, a_loop_survives_the_round_trip_without_its_implicit_locations) {
  EXPECT_HAS(
      EXPECT_SUCCESS(OPT("func.func @f(%a: index) { scf.for %i = %a to %a step %a { } return }", "--verify-roundtrip"))
          .out,
      "scf.for");
}
