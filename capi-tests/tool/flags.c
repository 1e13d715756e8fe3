// The command line: spellings, slips, information, and the flags that shape the printed IR.
#include "run.h"

Test(flags, no_flags_print_the_input_in_a_module) {
  Run run = EXPECT_SUCCESS(OPT("func.func private @f()"));
  cr_expect_str_eq(run.out, "module {\n  func.func private @f()\n}\n\n");
  cr_expect_str_empty(run.err);
}

Test(flags, one_dash_or_two_and_values_joined_or_apart) {
  EXPECT_HAS(OPT(REPEAT, "-cse").out, AFTER_CSE);
  EXPECT_HAS(OPT(REPEAT, "--cse", "-").out, AFTER_CSE);
  EXPECT_HAS(OPT(REPEAT, "-pass-pipeline=builtin.module(cse)").out, AFTER_CSE);
  EXPECT_HAS(OPT(REPEAT, "--pass-pipeline", "builtin.module(func.func(cse))").out, AFTER_CSE);
  EXPECT_HAS(OPT(REPEAT, "--mlir-print-op-generic=false", "--mlir-disable-threading").out, BEFORE_CSE);
  EXPECT_HAS(OPT(REPEAT, "--mlir-print-op-generic=1").out, "\"arith.muli\"");
}

Test(flags, slips_get_the_nearest_name) {
  EXPECT_FAILURE(OPT("", "--split-input-files"), "did you mean '--split-input-file'?");
  EXPECT_FAILURE(OPT("", "--print-op-generic"), "did you mean '--mlir-print-op-generic'?");
  EXPECT_FAILURE(OPT("", "--canonicalise"), "did you mean 'canonicalize'?");
  EXPECT_FAILURE(OPT("", "--pass-pipeline=builtin.module(csee)"), "did you mean 'cse'?");
  EXPECT_FAILURE(OPT("", "--canonicalize=topdown"), "did you mean 'top-down'?");
  EXPECT_FAILURE(OPT("", "--mlir-print-ir-after=cse,canonicalise"), "did you mean 'canonicalize'?");
  EXPECT_LACKS(EXPECT_FAILURE(OPT("", "--zzzzzzzz"), "unknown flag '--zzzzzzzz'").err, "did you mean");
}

Test(flags, what_only_upstream_has_is_called_that) {
  EXPECT_FAILURE(OPT("", "--acc-implicit-data"), "upstream");
  EXPECT_FAILURE(OPT("", "--pass-pipeline=builtin.module(xegpu-blocking)"), "upstream");
  EXPECT_FAILURE(OPT("", "--run-reproducer"), "upstream");
}

Test(flags, bad_values_are_refused) {
  EXPECT_FAILURE(OPT("", "-o"), "'-o' needs a value");
  EXPECT_FAILURE(OPT("", "--verify-each=perhaps"), "takes true|false, not 'perhaps'");
  EXPECT_FAILURE(OPT("", "--mlir-timing-display=wide"), "takes list|tree");
  EXPECT_FAILURE(OPT("", "--mlir-elide-elementsattrs-if-larger=-1"), "takes <count>");
  EXPECT_FAILURE(OPT("", "--mlir-elide-elementsattrs-if-larger=3x"), "takes <count>");
  EXPECT_FAILURE(OPT("", "a.mlir", "b.mlir"), "one input");
  EXPECT_FAILURE(OPT("", "--cse", "--pass-pipeline=builtin.module(cse)"), "cannot be combined");
  EXPECT_FAILURE(OPT("", "--canonicalise", "--verify-diagnostics"), "unknown flag");
}

Test(flags, information) {
  Run help = EXPECT_SUCCESS(OPT("", "--help"));
  EXPECT_HAS(help.out, "--split-input-file[=<marker>]");
  EXPECT_HAS(help.out, "--canonicalize");
  EXPECT_HAS(OPT("", "--version").out, "MLIR 22");
  EXPECT_HAS(OPT("", "--show-dialects").out, "arith,bufferization,builtin,cf,");
  Run passes = EXPECT_SUCCESS(OPT("", "--list-passes"));
  EXPECT_HAS(passes.out, "  --cse ");
  EXPECT_HAS(passes.out, "region-simplify=disabled|normal|aggressive");
  EXPECT_HAS(passes.out, "(default: 10)");
}

Test(flags, unregistered_dialects_need_their_flag) {
  EXPECT_FAILURE(OPT("\"my.op\"() : () -> ()"), "<stdin>:1:");
  EXPECT_HAS(OPT("\"my.op\"() : () -> ()", "--allow-unregistered-dialect").out, "\"my.op\"() : () -> ()");
}

Test(flags, no_implicit_module) {
  cr_expect_str_eq(OPT("func.func private @f()", "--no-implicit-module", "--cse").out, "func.func private @f()\n\n");
  EXPECT_FAILURE(OPT("module {} module {}", "--no-implicit-module"), "error: ");
}

Test(flags, verification_can_be_skipped_or_extended) {
  EXPECT_HAS(EXPECT_SUCCESS(OPT(STRAY_RETURN, "--mlir-very-unsafe-disable-verifier-on-parsing")).out, STRAY_RETURN);
  EXPECT_HAS(EXPECT_SUCCESS(OPT(REPEAT, "--verify-roundtrip")).out, BEFORE_CSE);
  EXPECT_HAS(EXPECT_SUCCESS(OPT(REPEAT, "--verify-each=false", "--cse")).out, AFTER_CSE);
}

Test(flags, colour_and_stack_traces) {
  EXPECT_LACKS(EXPECT_FAILURE(OPT("nonsense", "--color=0"), "error").err, "\33[");
  EXPECT_FAILURE(OPT("nonsense", "--color=1"), "\33[");
  EXPECT_HAS(
      EXPECT_FAILURE(OPT("nonsense", "--mlir-print-stacktrace-on-diagnostic"), "note: diagnostic emitted with trace:")
          .err,
      "mlircParseSource");
}

#define TRANSLATE(input, ...)                                                                                          \
  run_tool(input, -1, (const char *const[]){"mlirc-translate", "--mlir-to-llvmir", __VA_ARGS__, NULL})

Test(flags, mlirc_translate_has_those_of_upstream) {
  static const char warned[] = "llvm.func @f() attributes {my.flag}";
  Run run =
      EXPECT_SUCCESS(TRANSLATE(warned, "--mlir-disable-threading", "--mlir-print-debuginfo", "--mlir-print-local-scope",
                               "--mlir-print-op-on-diagnostic=false", "--mlir-timing"));
  EXPECT_HAS(run.out, "declare void @f()");
  EXPECT_HAS(run.err, "warning: ");
  EXPECT_HAS(run.err, "Parser");
  cr_expect_str_empty(EXPECT_SUCCESS(TRANSLATE(warned, "--error-diagnostics-only", "--verify-diagnostics")).err);
}
