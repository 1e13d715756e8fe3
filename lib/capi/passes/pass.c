// mlir-c/Pass.h, but for external passes.
#include "capi/passes/pass.h"

#include "pass/registry.h"

#define VALID_ANCHOR(about, anchor)                                                                                    \
  (VALID_STRING(about, anchor) && ENSURE((anchor).length, about, "'anchor' is empty; give an op's name or \"any\""))

MlirPassManager mlirPassManagerCreate(MlirContext context) {
  return (MlirPassManager){VALID(context) ? manager_create(unwrap(context), str("any")) : NULL};
}

MlirPassManager mlirPassManagerCreateOnOperation(MlirContext context, MlirStringRef anchor) {
  if (!VALID(context) || !VALID_ANCHOR(context, anchor)) return (MlirPassManager){NULL};
  return (MlirPassManager){manager_create(unwrap(context), unwrap_str(anchor))};
}

void mlirPassManagerDestroy(MlirPassManager passManager) {
  if (passManager.ptr && IDLE_MANAGER(passManager)) manager_destroy(unwrap_manager(passManager));
}

MlirOpPassManager mlirPassManagerGetAsOpPassManager(MlirPassManager passManager) {
  return (MlirOpPassManager){VALID(passManager) ? &unwrap_manager(passManager)->root : NULL};
}

MlirLogicalResult mlirPassManagerRunOnOp(MlirPassManager passManager, MlirOperation op) {
  return wrap_result(VALID(passManager, op) && IDLE_MANAGER(passManager) &&
                     manager_run(unwrap_manager(passManager), unwrap(op)));
}

void mlirPassManagerEnableVerifier(MlirPassManager passManager, bool enable) {
  if (IDLE_MANAGER(passManager)) unwrap_manager(passManager)->verifies = enable;
}

MlirOpPassManager mlirPassManagerGetNestedUnder(MlirPassManager passManager, MlirStringRef anchor) {
  if (!IDLE_MANAGER(passManager) || !VALID_ANCHOR(passManager, anchor)) return (MlirOpPassManager){NULL};
  return (MlirOpPassManager){pipeline_nest(&unwrap_manager(passManager)->root, unwrap_str(anchor))};
}

MlirOpPassManager mlirOpPassManagerGetNestedUnder(MlirOpPassManager pipeline, MlirStringRef anchor) {
  if (!IDLE_PIPELINE(pipeline) || !VALID_ANCHOR(pipeline, anchor)) return (MlirOpPassManager){NULL};
  return (MlirOpPassManager){pipeline_nest(unwrap_pipeline(pipeline), unwrap_str(anchor))};
}

#define UNOWNED(about, pass)                                                                                           \
  (ENSURE((pass).ptr, about, "'pass' is null") &&                                                                      \
   ENSURE(!((Pass *)(pass).ptr)->is_in_pipeline, about, "'pass' belongs to a pipeline"))

void mlirPassManagerAddOwnedPass(MlirPassManager passManager, MlirPass pass) {
  if (IDLE_MANAGER(passManager) && UNOWNED(passManager, pass))
    pipeline_add(&unwrap_manager(passManager)->root, pass.ptr);
}

void mlirOpPassManagerAddOwnedPass(MlirOpPassManager pipeline, MlirPass pass) {
  if (IDLE_PIPELINE(pipeline) && UNOWNED(pipeline, pass)) pipeline_add(unwrap_pipeline(pipeline), pass.ptr);
}

void mlircPassDestroy(MlirPass pass) {
  if (pass.ptr && UNOWNED(NOTHING, pass)) pass_destroy(pass.ptr);
}

// Hands the cause of a failure, if there is one, to the caller.
static MlirLogicalResult conclude(MlirOpPassManager pipeline, const Buffer *error, MlirStringCallback callback,
                                  void *user) {
  if (error->size && callback) callback(wrap_str(buffer_view(error)), user);
  if (error->size && !callback) error_at(loc_unknown(unwrap_pipeline(pipeline)->context), "%S", buffer_view(error));
  return wrap_result(!error->size);
}

MlirLogicalResult mlircOpPassManagerAddPass(MlirOpPassManager pipeline, MlirStringRef argument, MlirStringRef options,
                                            MlirStringCallback callback, void *userData) {
  if (!IDLE_PIPELINE(pipeline) || !VALID_STRING(pipeline, argument) || !VALID_STRING(pipeline, options))
    return wrap_result(false);
  LOCAL_BUFFER(error);
  Pass *pass = pass_create_named(unwrap_str(argument), unwrap_str(options), &error);
  if (pass) pipeline_add(unwrap_pipeline(pipeline), pass);
  return conclude(pipeline, &error, callback, userData);
}

MlirLogicalResult mlirOpPassManagerAddPipeline(MlirOpPassManager pipeline, MlirStringRef elements,
                                               MlirStringCallback callback, void *userData) {
  if (!IDLE_PIPELINE(pipeline) || !VALID_STRING(pipeline, elements)) return wrap_result(false);
  LOCAL_BUFFER(error);
  pipeline_parse_steps(unwrap_pipeline(pipeline), unwrap_str(elements), &error);
  return conclude(pipeline, &error, callback, userData);
}

MlirLogicalResult mlirParsePassPipeline(MlirOpPassManager pipeline, MlirStringRef text, MlirStringCallback callback,
                                        void *userData) {
  if (!IDLE_PIPELINE(pipeline) || !VALID_STRING(pipeline, text)) return wrap_result(false);
  LOCAL_BUFFER(error);
  pipeline_parse(unwrap_pipeline(pipeline), unwrap_str(text), &error);
  return conclude(pipeline, &error, callback, userData);
}

void mlirPrintPassPipeline(MlirOpPassManager pipeline, MlirStringCallback callback, void *userData) {
  if (!VALID(pipeline) || !NOT_NULL(pipeline, callback)) return;
  LOCAL_BUFFER(text);
  pipeline_print(&text, unwrap_pipeline(pipeline));
  callback(wrap_str(buffer_view(&text)), userData);
}

void mlirPassManagerEnableIRPrinting(MlirPassManager passManager, bool beforeAll, bool afterAll, bool moduleScope,
                                     bool onlyOnChange, bool onlyOnFailure, MlirOpPrintingFlags flags,
                                     MlirStringRef directory) {
  if (!VALID(passManager, flags) || !IDLE_MANAGER(passManager) || !VALID_STRING(passManager, directory)) return;
  IRPrinter *printer = ir_printing_add(&unwrap_manager(passManager)->printing);
  printer->before.all = beforeAll;
  printer->after.all = afterAll;
  printer->module_scope = moduleScope;
  printer->only_on_change = onlyOnChange;
  printer->only_on_failure = onlyOnFailure;
  printer->flags = *(const PrintFlags *)flags.ptr;
  printer->directory = directory.length ? attr_string(context_of(passManager), unwrap_str(directory)) : NULL;
}

void mlircPassManagerPrintIRBefore(MlirPassManager passManager, MlirStringRef argument) {
  if (!IDLE_MANAGER(passManager) || !VALID_STRING(passManager, argument)) return;
  PassManager *manager = unwrap_manager(passManager);
  IRPrinter *printer = ir_printing_last(&manager->printing);
  vec_push(&printer->before.arguments, attr_string(manager->context, unwrap_str(argument)));
}

void mlircPassManagerPrintIRAfter(MlirPassManager passManager, MlirStringRef argument) {
  if (!IDLE_MANAGER(passManager) || !VALID_STRING(passManager, argument)) return;
  PassManager *manager = unwrap_manager(passManager);
  IRPrinter *printer = ir_printing_last(&manager->printing);
  vec_push(&printer->after.arguments, attr_string(manager->context, unwrap_str(argument)));
}

void mlirPassManagerEnableTiming(MlirPassManager passManager) {
  if (!IDLE_MANAGER(passManager)) return;
  Timing *timing = timing_create();
  manager_set_timing(unwrap_manager(passManager), timing, true);
  timing_release(timing);
}

void mlirPassManagerEnableStatistics(MlirPassManager passManager, MlirPassDisplayMode mode) {
  if (!IDLE_MANAGER(passManager) || !VALID_MODE(passManager, mode)) return;
  unwrap_manager(passManager)->reports_statistics = true;
  unwrap_manager(passManager)->statistics_layout = (ReportLayout)mode;
}
