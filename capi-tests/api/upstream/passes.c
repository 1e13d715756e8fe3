// Pass.h, Transforms.h and RegisterEverything.h.
#include "support/probe_pass.h"

#include <mlir-c/Dialect/Math.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir-c/Transforms.h>

SUITE(passes);

#define FUNCTION(body) "func.func @f(%a: i32) -> i32 { " body " }"
#define REPEAT                                                                                                         \
  FUNCTION("%0 = arith.muli %a, %a : i32 %1 = arith.muli %a, %a : i32 %2 = arith.xori %0, %1 : i32 return %2 : i32")
#define AFTER_CSE FUNCTION("%0 = arith.muli %a, %a : i32 %2 = arith.xori %0, %0 : i32 return %2 : i32")
#define AFTER_BOTH FUNCTION("%0 = arith.constant 0 : i32 return %0 : i32")
#define NESTED                                                                                                         \
  "func.func private @f() module @m { func.func private @inner() } func.func private @g() \"my.op\"() : () -> ()"

static bool add_text(MlirPassManager manager, const char *text) {
  MlirOpPassManager top = mlirPassManagerGetAsOpPassManager(manager);
  return mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(top, str(text), collect, NULL));
}

static void add_nested(MlirPassManager manager, const char *anchor, Probe *probe) {
  mlirOpPassManagerAddOwnedPass(mlirPassManagerGetNestedUnder(manager, str(anchor)), probe_pass(probe));
}

Test(passes, created_passes_run_in_order) {
  MlirOperation module = parse(REPEAT);
  MlirPassManager manager = mlirPassManagerCreate(context);
  CHECK(!mlirPassManagerIsNull(manager));
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCSE());
  CHECK(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, module)));
  CHECK_IR(module, AFTER_CSE);
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCanonicalizer());
  CHECK(run_once(manager, module));
  CHECK_IR(module, AFTER_BOTH);
}

Test(passes, text_names_only_registered_passes) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  CHECK(!add_text(manager, "cse"));
  CHECK_CONTAINS(take_text(), "cse");
  mlirRegisterTransformsCSE();
  CHECK(add_text(manager, "cse"));
  CHECK(!add_text(manager, "canonicalize"));
  mlirRegisterTransformsCanonicalizer();
  mlirRegisterTransformsCanonicalizer();
  CHECK(add_text(manager, "canonicalize"));
  mlirPassManagerDestroy(manager);
}

Test(passes, the_group_registers_its_passes) {
  mlirRegisterTransformsPasses();
  mlirRegisterAllLLVMTranslations(context);
  MlirOperation module = parse(REPEAT);
  MlirPassManager manager = mlirPassManagerCreate(context);
  CHECK(add_text(manager, "func.func(cse,canonicalize)"));
  CHECK(run_once(manager, module));
  CHECK_IR(module, AFTER_BOTH);
}

Test(passes, pipelines_print_as_they_parse) {
  static const char *const rows[][2] = {
      {"any()", "any()"},
      {" builtin.module( cse , func.func ( cse{} ),any(a.b(cse)), cse ) ",
       "builtin.module(cse,func.func(cse),any(a.b(cse)),cse)"},
      {"any(canonicalize)", "any(canonicalize{  max-iterations=10 max-num-rewrites=-1 region-simplify=normal "
                            "test-convergence=false top-down=true})"},
      {"any(canonicalize{top-down=0 test-convergence max-iterations=0x10 region-simplify='aggressive' "
       "enable-patterns=a,\"b c\",{d}})",
       "any(canonicalize{ enable-patterns={a,{b c},d} max-iterations=16 max-num-rewrites=-1 region-simplify=aggressive "
       "test-convergence=true top-down=false})"},
  };
  FOR_ROWS(row, rows) {
    for (int i = 0; i < 2; i++) {
      MlirPassManager manager = pipeline((*row)[i]);
      CHECK_TEXT(pipeline_text(manager), (*row)[1]);
      mlirPassManagerDestroy(manager);
    }
  }
}

Test(passes, faulty_text_leaves_the_pipeline_as_it_was) {
  static const char *const faulty[] = {"", "cse", "any(cse", "any(cse))", "any(cse,)", "any(cse,nothing)", "any(cse{)"};
  MlirPassManager manager = pipeline("func.func(cse)");
  FOR_ROWS(text, faulty) {
    MlirOpPassManager top = mlirPassManagerGetAsOpPassManager(manager);
    CHECK(mlirLogicalResultIsFailure(mlirParsePassPipeline(top, str(*text), collect, NULL)));
    CHECK(*take_text());
    CHECK_TEXT(pipeline_text(manager), "func.func(cse)");
  }
  mlirPassManagerDestroy(manager);
}

Test(passes, nesting_by_hand) {
  MlirPassManager manager = mlirPassManagerCreateOnOperation(context, str("builtin.module"));
  MlirOpPassManager modules = mlirPassManagerGetNestedUnder(manager, str("builtin.module"));
  Probe probe = {.name = "p", .anchor = "func.func"};
  mlirOpPassManagerAddOwnedPass(mlirOpPassManagerGetNestedUnder(modules, str("func.func")), probe_pass(&probe));
  CHECK_TEXT(pipeline_text(manager), "builtin.module(builtin.module(func.func(p)))");
  CHECK(run_once(manager, parse(NESTED)));
  CHECK_TEXT(take_text(), "p:inner ");
}

Test(passes, an_op_goes_through_neighbouring_pipelines_before_the_next_op) {
  Probe a = {.name = "a"}, b = {.name = "b"}, c = {.name = "c"}, d = {.name = "d"}, e = {.name = "e"};
  MlirPassManager manager = mlirPassManagerCreate(context);
  add_nested(manager, "func.func", &a);
  add_nested(manager, "builtin.module", &b);
  add_nested(manager, "func.func", &c);
  mlirPassManagerAddOwnedPass(manager, probe_pass(&d));
  add_nested(manager, "func.func", &e);
  CHECK(run_once(manager, parse(NESTED)));
  CHECK_TEXT(take_text(), "a:f c:f b:m a:g c:g d:builtin.module e:f e:g ");
}

Test(passes, any_means_the_isolated_ops_that_all_passes_fit) {
  Probe generic = {.name = "a"}, special = {.name = "b", .anchor = "func.func"};
  MlirPassManager manager = mlirPassManagerCreate(context);
  add_nested(manager, "any", &generic);
  add_nested(manager, "any", &special);
  CHECK(run_once(manager, parse(NESTED)));
  CHECK_TEXT(take_text(), "a:f a:m a:g b:f b:g ");
}

Test(passes, ops_that_do_not_fit_are_errors) {
  CHECK(!run_once(pipeline("func.func(cse)"), parse("")));
  CHECK_ERROR();
  CHECK(!run_once(pipeline("any(arith.constant(cse))"), parse("%0 = arith.constant 1 : i8")));
  CHECK_ERROR();
  Probe probe = {.name = "p", .anchor = "func.func"};
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, probe_pass(&probe));
  CHECK(!run_once(manager, parse("")));
  CHECK_ERROR();
}

Test(passes, the_life_of_an_external_pass) {
  Probe probe = {.name = "p"};
  MlirPassManager manager = mlirPassManagerCreate(context);
  add_nested(manager, "func.func", &probe);
  CHECK(probe.constructed == 1 && !probe.initialized);
  CHECK(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, parse(NESTED))));
  CHECK(probe.initialized == 1 && !probe.destructed);
  CHECK(run_once(manager, parse(NESTED)));
  CHECK(probe.constructed == 1 && probe.initialized == 1 && probe.destructed == 1);
}

Test(passes, failing_to_initialize_runs_nothing) {
  Probe first = {.name = "a"}, second = {.name = "b", .fails_to_initialize = true};
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, probe_pass(&first));
  mlirPassManagerAddOwnedPass(manager, probe_pass(&second));
  CHECK(!run_once(manager, parse("")));
  CHECK_TEXT(take_text(), "");
}

Test(passes, a_failure_ends_the_run_once_the_other_ops_had_their_turn) {
  Probe a = {.name = "a", .fails_on = "f"}, b = {.name = "b"}, c = {.name = "c"};
  MlirPassManager manager = mlirPassManagerCreate(context);
  add_nested(manager, "func.func", &a);
  add_nested(manager, "func.func", &b);
  mlirPassManagerAddOwnedPass(manager, probe_pass(&c));
  CHECK(!run_once(manager, parse(NESTED)));
  CHECK_TEXT(take_text(), "a:f a:g b:g ");
}

Test(passes, dependent_dialects_are_loaded) {
  MlirContext shared = context;
  context = mlirContextCreateWithThreading(false);
  Probe probe = {.name = "p", .dialect = mlirGetDialectHandle__math__()};
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, probe_pass(&probe));
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(context));
  CHECK(!mlirContextIsRegisteredOperation(context, str("math.sin")));
  CHECK(run_once(manager, mlirModuleGetOperation(module)));
  CHECK(mlirContextIsRegisteredOperation(context, str("math.sin")));
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  context = shared;
}

static void erase_return(MlirOperation op) { mlirOperationDestroy(find(op, "func.return")); }

static void rename_to_g(MlirOperation op) { mlirOperationSetAttributeByName(op, str("sym_name"), attr("\"g\"")); }

Test(passes, the_verifier_runs_after_passes_unless_turned_off) {
  Probe probes[] = {{.name = "breaks-the-op", .action = erase_return},
                    {.name = "breaks-its-parent", .action = rename_to_g}};
  FOR_ROWS(probe, probes) {
    for (int verifies = 0; verifies < 2; verifies++) {
      MlirPassManager manager = mlirPassManagerCreate(context);
      mlirPassManagerEnableVerifier(manager, verifies);
      add_nested(manager, "func.func", probe);
      CHECK_INT(run_once(manager, parse("func.func @f() { return } module @g {}")), !verifies);
      if (verifies) CHECK_ERROR();
    }
  }
}

static void call_nothing(MlirOperation op) {
  mlirOperationSetAttributeByName(find(op, "func.call"), str("callee"), attr("@absent"));
}

Test(passes, uses_of_symbols_are_verified_after_nested_passes) {
  Probe probe = {.name = "p", .action = call_nothing};
  MlirPassManager manager = mlirPassManagerCreate(context);
  add_nested(manager, "func.func", &probe);
  CHECK(!run_once(manager, parse("func.func @f() { call @f() : () -> () return }")));
  CHECK_CONTAINS(take_diagnostics(), "absent");
}

static const char *printed_ir(bool before, bool after, bool on_change, bool on_failure) {
  Probe probe = {.name = "fails", .fails_on = "builtin.module"};
  MlirPassManager manager = pipeline("any(func.func(cse,cse))");
  mlirPassManagerAddOwnedPass(manager, probe_pass(&probe));
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsSkipRegions(flags);
  mlirPassManagerEnableIRPrinting(manager, before, after, false, on_change, on_failure, flags, str(""));
  mlirOpPrintingFlagsDestroy(flags);
  capture_stderr();
  run_once(manager, parse(REPEAT));
  return take_stderr();
}

#define CSE_DUMP(when) "// -----// IR Dump " when " CSE (cse) //----- //\nfunc.func @f(%arg0: i32) -> i32 {...}\n\n"
#define MODULE_DUMP(what) "// -----// IR Dump " what " (fails) //----- //\nmodule {...}\n\n\n"

Test(passes, ir_printing) {
  CHECK_TEXT(printed_ir(true, false, false, false), CSE_DUMP("Before") CSE_DUMP("Before") MODULE_DUMP("Before fails"));
  const char *failed = MODULE_DUMP("After fails Failed");
  CHECK_TEXT(printed_ir(false, true, false, false), format("%s%s", CSE_DUMP("After") CSE_DUMP("After"), failed));
  CHECK_TEXT(printed_ir(false, true, true, false), format("%s%s", CSE_DUMP("After"), failed));
  CHECK_TEXT(printed_ir(false, true, false, true), failed);
}

Test(passes, each_call_adds_a_printer) {
  MlirPassManager manager = pipeline("any(func.func(cse))");
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsSkipRegions(flags);
  mlirPassManagerEnableIRPrinting(manager, true, true, false, false, false, flags, str(""));
  mlirPassManagerEnableIRPrinting(manager, false, true, false, true, false, flags, str(""));
  mlirOpPrintingFlagsDestroy(flags);
  capture_stderr();
  run_once(manager, parse(REPEAT));
  CHECK_TEXT(take_stderr(), CSE_DUMP("Before") CSE_DUMP("After") CSE_DUMP("After"));
}

Test(passes, timing_and_statistics_go_to_standard_error) {
  MlirPassManager manager = pipeline("any(func.func(cse))");
  mlirPassManagerEnableTiming(manager);
  mlirPassManagerEnableStatistics(manager, MLIR_PASS_DISPLAY_MODE_LIST);
  capture_stderr();
  run_once(manager, parse(REPEAT));
  const char *report = take_stderr();
  CHECK_CONTAINS(report, "... Pass statistics report ...");
  CHECK_CONTAINS(report, "%)  'func.func' Pipeline\n");
  CHECK_CONTAINS(report, "%)    CSE\n");
}
