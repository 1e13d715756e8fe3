// What mlirc adds to passes: the registry's lists, timing, nesting, and the wording of errors.
#include "support/probe_pass.h"

#include <mlir-c/PassRegistry.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir-c/Timing.h>
#include <mlir-c/Transforms.h>
#include <stdlib.h>

SUITE(own_passes);

#define CHAIN                                                                                                          \
  "func.func @f(%a: i8) -> i8 { %c = arith.constant 1 : i8 "                                                           \
  "%0 = arith.addi %a, %c : i8 %1 = arith.addi %0, %c : i8 return %1 : i8 }"

static MlirOpPassManager top(MlirPassManager manager) { return mlirPassManagerGetAsOpPassManager(manager); }

Test(own_passes, the_registry_lists_passes_and_options_in_order) {
  CHECK_INT(mlircPassRegistryGetNumPasses(), 0);
  CHECK(mlircPassInfoIsNull(mlircPassRegistryLookup(str("cse"))));
  mlirRegisterTransformsCSE();
  mlirRegisterAllPasses();
  for (intptr_t i = 0; i < mlircPassRegistryGetNumPasses(); i++) {
    MlircPassInfo pass = mlircPassRegistryGetPass(i);
    const char *argument = TEXT(mlircPassInfoGetArgument(pass)), *previous = "";
    CHECK_SAME(mlircPassRegistryLookup(str(argument)), pass);
    CHECK(!i || strcmp(TEXT(mlircPassInfoGetArgument(mlircPassRegistryGetPass(i - 1))), argument) < 0);
    CHECK(mlircPassInfoGetDescription(pass).length);
    for (intptr_t j = 0; j < mlircPassInfoGetNumOptions(pass); j++) {
      MlircPassOptionInfo option = mlircPassInfoGetOption(pass, j);
      const char *name = TEXT(mlircPassOptionInfoGetName(option));
      CHECK(strcmp(previous, name) < 0 && mlircPassOptionInfoGetDescription(option).length);
      const char *initial = TEXT(mlircPassOptionInfoGetDefault(option));
      mlirPassManagerDestroy(pipeline(format("any(%s{%s=%s})", argument, name, initial)));
      previous = name;
    }
  }
  MlircPassOptionInfo option = mlircPassInfoGetOption(mlircPassRegistryLookup(str("canonicalize")), 2);
  CHECK_TEXT(mlircPassOptionInfoGetName(option), "max-iterations");
  CHECK_TEXT(mlircPassOptionInfoGetSyntax(option), "<integer>");
  CHECK_TEXT(mlircPassOptionInfoGetDefault(option), "10");
}

Test(own_passes, faults_in_text_name_their_cause_and_add_nothing) {
  static const char *const rows[][2] = {
      {"cse,canonicalise", "no registered pass is named 'canonicalise'; did you mean 'canonicalize'?"},
      {"cse,tosa-validate", "'tosa-validate' is a pass of upstream MLIR that mlirc does not have"},
      {"cse,", "expected the name of a pass or operation at the pipeline's end"},
      {"(cse)", "expected the name of a pass or operation in the pipeline, before '(cse)'"},
      {"a.b(cse", "expected ',' or ')' at the pipeline's end"},
      {"cse)", "expected no more text in the pipeline, before ')'"},
      {"canonicalize{top-down='}", "expected '}' at the pipeline's end"},
      {"cse{x}", "in the options of 'cse': there is no option 'x'"},
      {"canonicalize{zzz}", "; there are: disable-patterns, enable-patterns, "},
      {"canonicalize{top-down=yes}", "option 'top-down' takes true|false, not 'yes'"},
      {"canonicalize{max-iterations=}", "takes <integer>, not ''"},
      {"canonicalize{max-iterations=9223372036854775808}", "takes <integer>"},
      {"canonicalize{top-down=true,max-iterations=1}", "not 'true,max-iterations=1'"},
      {"canonicalize{region-simplify=true}", "takes disabled|normal|aggressive"},
  };
  MlirPassManager manager = pipeline("any()");
  FOR_ROWS(row, rows) {
    CHECK(mlirLogicalResultIsFailure(mlirOpPassManagerAddPipeline(top(manager), str((*row)[0]), collect, NULL)));
    CHECK_CONTAINS(take_text(), (*row)[1]);
    CHECK_TEXT(pipeline_text(manager), "any()");
  }
  mlirPassManagerDestroy(manager);
}

Test(own_passes, odd_strings_and_empty_pipelines_survive_printing) {
  MlirPassManager first = pipeline("any(a.b(),canonicalize{enable-patterns={'a}\"',\"b'{\",{c,d},{}}},a.b(c.d()))");
  const char *text = pipeline_text(first);
  CHECK_CONTAINS(text, "any(a.b(),canonicalize{ enable-patterns={'a}\"',\"b'{\",{c,d},{}} ");
  MlirPassManager second = pipeline(text);
  CHECK_TEXT(pipeline_text(second), text);
  mlirPassManagerDestroy(first);
  mlirPassManagerDestroy(second);
}

Test(own_passes, a_pass_can_be_added_by_name) {
  MlirPassManager manager = pipeline("builtin.module()");
  MlirStringRef name = str("canonicalize");
  CHECK(mlirLogicalResultIsFailure(mlircOpPassManagerAddPass(top(manager), name, str("top-down={"), collect, NULL)));
  CHECK_CONTAINS(take_text(), "is not closed");
  CHECK(mlirLogicalResultIsSuccess(mlircOpPassManagerAddPass(top(manager), name, str("top-down=0"), collect, NULL)));
  CHECK_CONTAINS(pipeline_text(manager), " top-down=false})");
  mlirPassManagerDestroy(manager);
}

Test(own_passes, a_pass_for_another_op_is_nested) {
  Probe probe = {.name = "p", .anchor = "func.func"};
  MlirPassManager manager = pipeline("builtin.module(cse)");
  mlirPassManagerAddOwnedPass(manager, probe_pass(&probe));
  CHECK_TEXT(pipeline_text(manager), "builtin.module(cse,func.func(p))");
  mlirPassManagerDestroy(manager);
}

Test(own_passes, a_pass_that_no_pipeline_took_can_be_destroyed) {
  Probe probe = {.name = "p"};
  mlircPassDestroy(probe_pass(&probe));
  CHECK_INT(probe.destructed, 1);
}

Test(own_passes, pipelines_nest_under_unregistered_ops) {
  MlirOperation module = parse("\"my.kernel\"() ({ %0 = arith.constant 1 : i8 \"my.end\"() : () -> () }) : () -> ()");
  CHECK(run_once(pipeline("builtin.module(my.kernel(cse))"), module));
  CHECK_IR(module, "\"my.kernel\"() ({ \"my.end\"() : () -> () }) : () -> ()");
}

// `open` and `close` around `middle`, `depth` times over.
static const char *nest(const char *open, const char *middle, const char *close, size_t depth) {
  char *text = malloc((strlen(open) + strlen(close)) * depth + strlen(middle) + 1), *end = text;
  for (size_t i = 0; i < depth; i++) end = stpcpy(end, open);
  end = stpcpy(end, middle);
  for (size_t i = 0; i < depth; i++) end = stpcpy(end, close);
  const char *kept = format("%s", text);
  free(text);
  return kept;
}

Test(own_passes, deep_pipelines_and_deep_ir) {
  const char *text = nest("any(", "cse", ")", 100000);
  MlirPassManager manager = pipeline(text);
  CHECK_TEXT(pipeline_text(manager), text);
  mlirPassManagerDestroy(manager);

  const char *source = nest("module {", "%0 = arith.constant 1 : i8", "}", 1000);
  const char *pipelines[] = {"any(cse)", nest("any(", "cse", ")", 1000)};
  FOR_ROWS(passes, pipelines) {
    MlirOperation module = parse(source);
    CHECK(run_once(pipeline(*passes), module));
    CHECK(!strstr(TEXT(module), "constant"));
  }
}

Test(own_passes, invalid_ir_never_reaches_the_librarys_passes) {
  const char *pipelines[] = {"any(cse)", "any(func.func(canonicalize))"};
  FOR_ROWS(text, pipelines) {
    MlirOperation module = parse(CHAIN);
    mlirOperationSetOperands(find(module, "arith.addi"), 0, NULL);
    CHECK(!run_once(pipeline(*text), module));
    CHECK_CONTAINS(take_diagnostics(), "'arith.addi' op");
  }
}

static int additions_left(const char *options) {
  MlirOperation module = parse(CHAIN);
  CHECK(run_once(pipeline(format("any(canonicalize{%s})", options)), module));
  int count = 0;
  for (const char *at = strstr(TEXT(module), "arith.addi"); at; at = strstr(at + 1, "arith.addi")) count++;
  return count;
}

Test(own_passes, patterns_are_chosen_by_op_or_dialect) {
  CHECK_INT(additions_left(""), 1);
  CHECK_INT(additions_left("disable-patterns=arith.addi"), 2);
  CHECK_INT(additions_left("disable-patterns=scf,arith"), 2);
  CHECK_INT(additions_left("disable-patterns=arith.subi"), 1);
  CHECK_INT(additions_left("enable-patterns=arith.subi"), 2);
  CHECK_INT(additions_left("enable-patterns=arith.subi,arith.addi"), 1);
  CHECK_INT(additions_left("enable-patterns=arith disable-patterns=arith.addi"), 2);
  CHECK_TEXT(take_diagnostics(), "");
  CHECK_INT(additions_left("disable-patterns=AddIAddConstant"), 1);
  CHECK_CONTAINS(take_diagnostics(), "warning: no pattern has the label 'AddIAddConstant'");
}

Test(own_passes, ir_is_printed_around_chosen_passes) {
  MlirPassManager manager = pipeline("any(cse,canonicalize)");
  mlircPassManagerPrintIRBefore(manager, str("cse"));
  mlircPassManagerPrintIRAfter(manager, str("canonicalize"));
  capture_stderr();
  run_once(manager, parse(""));
  CHECK_TEXT(take_stderr(), "// -----// IR Dump Before CSE (cse) //----- //\nmodule {\n}\n\n\n"
                            "// -----// IR Dump After Canonicalizer (canonicalize) //----- //\nmodule {\n}\n\n\n");
}

// The report without digits and spaces, which change from run to run.
static const char *report_shape(MlircTiming timing, MlirPassDisplayMode mode, MlircTimingFormat form) {
  mlircTimingPrint(timing, mode, form, collect, NULL);
  for (const char *at = take_text(); *at; at++)
    if (!strchr("0123456789 ", *at)) collect(mlirStringRefCreate(at, 1), NULL);
  return take_text();
}

#define ROW(name) "{\"wall\":{\"duration\":.,\"percentage\":.},\"name\":\"" name "\""

Test(own_passes, one_report_has_phases_and_the_passes_of_several_managers) {
  MlircTiming timing = mlircTimingCreate();
  CHECK(!mlircTimingIsNull(timing));
  for (int i = 0; i < 2; i++) {
    MlirPassManager manager = pipeline("any(cse,cse)");
    mlircPassManagerSetTiming(manager, timing);
    mlircTimingStart(timing, str("\"é\""));
    CHECK(run_once(manager, parse("")));
    mlircTimingStop(timing);
  }
  CHECK_TEXT(report_shape(timing, MLIR_PASS_DISPLAY_MODE_PIPELINE, MlircTimingFormatJSON),
             "[\n" ROW("\\ué\\u") ",\"passes\":[\n" ROW("CSE") "},\n" ROW("CSE") "}]},\n" ROW("Rest") "},\n" ROW(
                 "Total") "}\n]\n");
  CHECK_CONTAINS(report_shape(timing, MLIR_PASS_DISPLAY_MODE_LIST, MlircTimingFormatText),
                 "----\n.(.%)\"é\"\n.(.%)CSE\n.(.%)Rest\n.(.%)Total\n");
  mlircTimingDestroy(timing);
}

Test(own_passes, a_manager_keeps_its_timing_alive) {
  MlircTiming timing = mlircTimingCreate();
  MlirPassManager manager = pipeline("any(cse)");
  mlircPassManagerSetTiming(manager, timing);
  mlircTimingDestroy(timing);
  CHECK(run_once(manager, parse("")));
}
