// Bad arguments to Pass.h, PassRegistry.h, Timing.h and RegisterEverything.h.
#include "support/probe_pass.h"

#include <mlir-c/Hooks.h>
#include <mlir-c/PassRegistry.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir-c/Timing.h>

SUITE(pass_misuse);

// The call reports a misuse under the function's name: to the context, or to the hook if it knows none.
#define REFUSED_IN(reports, function, ...)                                                                             \
  (mlircSetMisuseHook(collect, NULL, NULL), (void)function(__VA_ARGS__), CHECK_CONTAINS(reports(), #function ": "))
#define REFUSED(...) REFUSED_IN(take_diagnostics, __VA_ARGS__)
#define REFUSED_TO_HOOK(...) REFUSED_IN(take_text, __VA_ARGS__)

static const MlirStringRef no_data = {NULL, 3};

Test(pass_misuse, null_handles) {
  MlirPassManager manager = {NULL};
  MlirOpPassManager nested = {NULL};
  MlirStringRef text = str("cse");
  REFUSED_TO_HOOK(mlirPassManagerCreate, (MlirContext){NULL});
  REFUSED_TO_HOOK(mlirPassManagerCreateOnOperation, (MlirContext){NULL}, text);
  REFUSED_TO_HOOK(mlirPassManagerGetAsOpPassManager, manager);
  REFUSED(mlirPassManagerRunOnOp, manager, parse(""));
  REFUSED_TO_HOOK(mlirPassManagerEnableVerifier, manager, true);
  REFUSED_TO_HOOK(mlirPassManagerGetNestedUnder, manager, text);
  REFUSED_TO_HOOK(mlirOpPassManagerGetNestedUnder, nested, text);
  REFUSED_TO_HOOK(mlirPassManagerAddOwnedPass, manager, (MlirPass){NULL});
  REFUSED_TO_HOOK(mlirOpPassManagerAddOwnedPass, nested, (MlirPass){NULL});
  REFUSED_TO_HOOK(mlircOpPassManagerAddPass, nested, text, text, collect, NULL);
  REFUSED_TO_HOOK(mlirOpPassManagerAddPipeline, nested, text, collect, NULL);
  REFUSED_TO_HOOK(mlirParsePassPipeline, nested, text, collect, NULL);
  REFUSED_TO_HOOK(mlirPrintPassPipeline, nested, collect, NULL);
  REFUSED_TO_HOOK(mlircPassManagerPrintIRBefore, manager, text);
  REFUSED_TO_HOOK(mlircPassManagerPrintIRAfter, manager, text);
  REFUSED_TO_HOOK(mlirPassManagerEnableTiming, manager);
  REFUSED_TO_HOOK(mlirPassManagerEnableStatistics, manager, MLIR_PASS_DISPLAY_MODE_LIST);
  REFUSED_TO_HOOK(mlirExternalPassSignalFailure, (MlirExternalPass){NULL});
  REFUSED_TO_HOOK(mlirRegisterAllDialects, (MlirDialectRegistry){NULL});
  REFUSED_TO_HOOK(mlirRegisterAllLLVMTranslations, (MlirContext){NULL});
  mlirPassManagerDestroy(manager);
  mlircPassDestroy((MlirPass){NULL});
  CHECK_TEXT(take_text(), "");
}

Test(pass_misuse, bad_arguments_change_nothing) {
  MlirPassManager manager = pipeline("any(cse)");
  MlirOpPassManager top = mlirPassManagerGetAsOpPassManager(manager);
  REFUSED(mlirPassManagerCreateOnOperation, context, str(""));
  REFUSED(mlirPassManagerGetNestedUnder, manager, no_data);
  REFUSED(mlirOpPassManagerGetNestedUnder, top, str(""));
  REFUSED(mlirPassManagerAddOwnedPass, manager, (MlirPass){NULL});
  REFUSED(mlirPassManagerRunOnOp, manager, (MlirOperation){NULL});
  REFUSED(mlirParsePassPipeline, top, no_data, collect, NULL);
  REFUSED(mlirOpPassManagerAddPipeline, top, no_data, collect, NULL);
  REFUSED(mlircOpPassManagerAddPass, top, str("cse"), no_data, collect, NULL);
  REFUSED(mlirPrintPassPipeline, top, NULL, NULL);
  REFUSED(mlirPassManagerEnableStatistics, manager, (MlirPassDisplayMode)2);
  REFUSED(mlirPassManagerEnableIRPrinting, manager, true, true, true, true, true, (MlirOpPrintingFlags){NULL}, str(""));
  REFUSED(mlircPassManagerSetTiming, manager, (MlircTiming){NULL});
  CHECK(mlirLogicalResultIsFailure(mlirOpPassManagerAddPipeline(top, str("nothing"), NULL, NULL)));
  CHECK_CONTAINS(take_diagnostics(), "no registered pass is named 'nothing'");
  CHECK_TEXT(pipeline_text(manager), "any(cse)");
  mlirPassManagerDestroy(manager);
}

Test(pass_misuse, an_op_of_another_context) {
  MlirContext other = mlirContextCreate();
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(other));
  CHECK(!run_once(pipeline("any(cse)"), mlirModuleGetOperation(module)));
  CHECK_CONTAINS(take_diagnostics(), "mlirPassManagerRunOnOp: ");
  mlirModuleDestroy(module);
  mlirContextDestroy(other);
}

Test(pass_misuse, a_pass_has_one_owner) {
  Probe probe = {.name = "p"};
  MlirPass pass = probe_pass(&probe);
  MlirPassManager manager = pipeline("any()");
  mlirPassManagerAddOwnedPass(manager, pass);
  REFUSED(mlirPassManagerAddOwnedPass, manager, pass);
  REFUSED(mlirOpPassManagerAddOwnedPass, mlirPassManagerGetAsOpPassManager(manager), pass);
  REFUSED_TO_HOOK(mlircPassDestroy, pass);
  mlirPassManagerDestroy(manager);
  CHECK_INT(probe.destructed, 1);
}

static MlirPassManager running;

static void meddle(MlirOperation op) {
  MlirOpPassManager top = mlirPassManagerGetAsOpPassManager(running);
  REFUSED(mlirPassManagerRunOnOp, running, op);
  REFUSED(mlirPassManagerDestroy, running);
  REFUSED(mlirParsePassPipeline, top, str("any()"), collect, NULL);
  REFUSED(mlirOpPassManagerGetNestedUnder, top, str("any"));
  REFUSED(mlirPassManagerEnableTiming, running);
}

Test(pass_misuse, a_running_manager_is_left_alone) {
  Probe probe = {.name = "p", .action = meddle};
  running = pipeline("any()");
  mlirPassManagerAddOwnedPass(running, probe_pass(&probe));
  CHECK(run_once(running, parse("")));
  CHECK_TEXT(take_text(), "p:builtin.module ");
}

static void do_nothing(MlirOperation op, MlirExternalPass pass, void *data) {
  (void)op;
  (void)pass;
  (void)data;
}

Test(pass_misuse, external_passes_need_only_their_run_callback) {
  MlirTypeID id = {NULL};
  MlirStringRef name = str("p"), none = str("");
  MlirExternalPassCallbacks missing = {0}, least = {.run = do_nothing};
  REFUSED_TO_HOOK(mlirCreateExternalPass, id, name, name, name, none, 0, NULL, missing, NULL);
  REFUSED_TO_HOOK(mlirCreateExternalPass, id, no_data, name, name, none, 0, NULL, least, NULL);
  REFUSED_TO_HOOK(mlirCreateExternalPass, id, name, name, name, none, -1, NULL, least, NULL);
  REFUSED_TO_HOOK(mlirCreateExternalPass, id, name, name, name, none, 1, &(MlirDialectHandle){NULL}, least, NULL);
  MlirPassManager manager = pipeline("any()");
  mlirPassManagerAddOwnedPass(manager, mlirCreateExternalPass(id, name, none, none, none, 0, NULL, least, NULL));
  CHECK_TEXT(pipeline_text(manager), "any(unknown<p>)");
  CHECK(run_once(manager, parse("")));
}

Test(pass_misuse, the_registry) {
  mlirRegisterAllPasses();
  MlircPassInfo pass = {NULL};
  MlircPassOptionInfo option = {NULL};
  REFUSED_TO_HOOK(mlircPassRegistryGetPass, -1);
  REFUSED_TO_HOOK(mlircPassRegistryGetPass, mlircPassRegistryGetNumPasses());
  REFUSED_TO_HOOK(mlircPassRegistryLookup, no_data);
  REFUSED_TO_HOOK(mlircPassInfoGetArgument, pass);
  REFUSED_TO_HOOK(mlircPassInfoGetDescription, pass);
  REFUSED_TO_HOOK(mlircPassInfoGetNumOptions, pass);
  REFUSED_TO_HOOK(mlircPassInfoGetOption, mlircPassRegistryLookup(str("cse")), 0);
  REFUSED_TO_HOOK(mlircPassOptionInfoGetName, option);
  REFUSED_TO_HOOK(mlircPassOptionInfoGetDescription, option);
  REFUSED_TO_HOOK(mlircPassOptionInfoGetSyntax, option);
  REFUSED_TO_HOOK(mlircPassOptionInfoGetDefault, option);
}

Test(pass_misuse, timing) {
  MlircTiming timing = mlircTimingCreate(), none = {NULL};
  REFUSED_TO_HOOK(mlircTimingStart, none, str("x"));
  REFUSED_TO_HOOK(mlircTimingStart, timing, no_data);
  REFUSED_TO_HOOK(mlircTimingStop, none);
  REFUSED_TO_HOOK(mlircTimingStop, timing);
  REFUSED_TO_HOOK(mlircTimingPrint, none, MLIR_PASS_DISPLAY_MODE_LIST, MlircTimingFormatText, collect, NULL);
  REFUSED_TO_HOOK(mlircTimingPrint, timing, (MlirPassDisplayMode)-1, MlircTimingFormatText, collect, NULL);
  REFUSED_TO_HOOK(mlircTimingPrint, timing, MLIR_PASS_DISPLAY_MODE_LIST, (MlircTimingFormat)2, collect, NULL);
  REFUSED_TO_HOOK(mlircTimingPrint, timing, MLIR_PASS_DISPLAY_MODE_LIST, MlircTimingFormatText, NULL, NULL);
  mlircTimingDestroy(timing);
}
