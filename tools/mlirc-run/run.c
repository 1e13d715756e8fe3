// Lowers, compiles and runs a module.
#include "run.h"

#include "common/report.h"

#include <inttypes.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/Dialect/LLVM.h>
#include <mlir-c/ExecutionEngine.h>
#include <mlir-c/Hooks.h>
#include <mlir-c/RegisterEverything.h>
#include <stdlib.h>

static bool is_named(MlirOperation op, const char *prefix) {
  MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(op));
  return name.length >= strlen(prefix) && !memcmp(name.data, prefix, strlen(prefix));
}

static MlirWalkResult find_other_dialect(MlirOperation op, void *found) {
  *(bool *)found = !is_named(op, "llvm.") && !is_named(op, "builtin.module");
  return *(bool *)found ? MlirWalkResultInterrupt : MlirWalkResultAdvance;
}

static bool lower_if_needed(MlirOperation module) {
  bool is_needed = false;
  mlirOperationWalk(module, find_other_dialect, &is_needed, MlirWalkPreOrder);
  if (!is_needed) return true;
  mlirRegisterAllPasses();
  MlirPassManager manager = mlirPassManagerCreate(mlirOperationGetContext(module));
  MlirOpPassManager pipeline = mlirPassManagerGetAsOpPassManager(manager);
  bool ok =
      mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(pipeline, ref("lower-to-llvm"), write_to_file, stderr)) &&
      mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, module));
  mlirPassManagerDestroy(manager);
  return ok;
}

// The entry point

// The position of a type among RESULT_CHOICES, or -1.
static int result_kind(MlirType type) {
  Text text;
  mlirTypePrint(type, write_to_file, text_open(&text));
  MlirStringRef name = text_close(&text);
  int kind = find_choice(RESULT_CHOICES, mlirStringRefEqual(name, ref("!llvm.void")) ? ref("void") : name);
  free(text.data);
  return kind;
}

// Checks the function, and lets the engine find it even if it is internal.
static bool prepare_entry(const Options *options, MlirOperation module, int *result) {
  MlirSymbolTable symbols = mlirSymbolTableCreate(module);
  MlirOperation entry = mlirSymbolTableLookup(symbols, ref(options->entry));
  mlirSymbolTableDestroy(symbols);
  if (!entry.ptr || !is_named(entry, "llvm.func") || !mlirRegionGetFirstBlock(mlirOperationGetRegion(entry, 0)).ptr)
    return report_error("the module defines no function '%s'; -e names the one to call", options->entry);
  MlirType type = mlirTypeAttrGetValue(mlirOperationGetAttributeByName(entry, ref("function_type")));
  if (mlirLLVMFunctionTypeGetNumInputs(type))
    return report_error("'%s' takes arguments, and cannot be called", options->entry);
  *result = result_kind(mlirLLVMFunctionTypeGetReturnType(type));
  if (*result < 0) return report_error("the result of '%s' is none of " RESULT_CHOICES, options->entry);
  // Any result can be ignored.
  if (options->result == RESULT_VOID) *result = RESULT_VOID;
  if (options->result != RESULT_AS_DECLARED && options->result != *result)
    return report_error("the result of '%s' is not what --entry-point-result says", options->entry);
  mlirOperationSetAttributeByName(entry, ref("linkage"),
                                  mlirLLVMLinkageAttrGet(mlirOperationGetContext(module), MlirLLVMLinkageExternal));
  return true;
}

static void call_entry(void (*entry)(void **), int kind) {
  union {
    float f32;
    double f64;
    int32_t i32;
    int64_t i64;
  } result = {0};
  entry((void *[]){&result});
  if (kind == RESULT_F32 || kind == RESULT_F64) printf("%e\n", kind == RESULT_F32 ? result.f32 : result.f64);
  if (kind == RESULT_I32 || kind == RESULT_I64) printf("%" PRId64 "\n", kind == RESULT_I32 ? result.i32 : result.i64);
}

// The engine

// The message starts with the name of the library's function, which means nothing to the user.
static void report_engine_error(MlirStringRef message, void *ok) {
  const char *cause = (const char *)memchr(message.data, ' ', message.length) + 1;
  *(bool *)ok = report_error("%.*s", (int)(message.data + message.length - cause), cause);
}

static MlirExecutionEngine compile(const Options *options, MlirModule module) {
  MlirStringRef *paths = NULL;
  size_t count = 0;
  for (size_t i = 0; i < options->libraries.count; i++)
    for (const char *at = options->libraries.items[i], *end; *at; at = end + (*end == ',')) {
      end = strchrnul(at, ',');
      if (end > at) APPEND(paths, count, mlirStringRefCreate(at, end - at));
    }
  int level = COUNT_OF(options->levels) - 1;
  while (level && !options->levels[level]) level--;
  MlirExecutionEngine engine = mlirExecutionEngineCreate(module, level, (int)count, paths, options->dump_object, true);
  free(paths);
  return engine;
}

static void dump_object(const Options *options, MlirExecutionEngine engine) {
  Text path;
  fprintf(text_open(&path), options->object_file ? "%s" : "%s.o",
          options->object_file ? options->object_file : options->common.input);
  mlirExecutionEngineDumpToObjectFile(engine, text_close(&path));
  free(path.data);
}

static bool execute(const Options *options, MlirModule module, int result) {
  MlirExecutionEngine engine = compile(options, module);
  bool ok = !mlirExecutionEngineIsNull(engine);
  mlircSetMisuseHook(report_engine_error, &ok, NULL);
  if (ok && options->dump_object) dump_object(options, engine);
  void (*entry)(void **) = ok ? (void (*)(void **))mlirExecutionEngineLookupPacked(engine, ref(options->entry)) : NULL;
  if (entry) {
    mlirExecutionEngineInitialize(engine);
    call_entry(entry, result);
  }
  mlirExecutionEngineDestroy(engine);
  mlircSetMisuseHook(NULL, NULL, NULL);
  return ok && (entry || report_error("'%s' cannot be called", options->entry));
}

bool run_module(const Job *job, MlirStringRef text) {
  const Options *options = (const Options *)job->options;
  MlirContext context = job_create_context(job);
  MlirOperation op = job_parse(job, context, text);
  int result = RESULT_VOID;
  bool ok = op.ptr && (is_named(op, "builtin.module") || report_error("the input is no module")) &&
            lower_if_needed(op) && prepare_entry(options, op, &result) &&
            execute(options, mlirModuleFromOperation(op), result);
  if (op.ptr) mlirOperationDestroy(op);
  mlirContextDestroy(context);
  return ok;
}

bool can_run_code(void) {
  MlirContext context = mlirContextCreate();
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(context));
  MlirExecutionEngine engine = mlirExecutionEngineCreate(module, 0, 0, NULL, false, false);
  mlirExecutionEngineDestroy(engine);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return !mlirExecutionEngineIsNull(engine);
}
