// mlir-c/ExecutionEngine.h.
#include "capi/wrap.h"
#include "ir/verify/verifier.h"
#include "mlir-c/ExecutionEngine.h"
#include "target/engine.h"
#include "target/export.h"

#include <errno.h>
#include <stdio.h>

MlirExecutionEngine mlirExecutionEngineCreate(MlirModule op, int optLevel, int numPaths,
                                              const MlirStringRef *sharedLibPaths, bool enableObjectDump,
                                              UNUSED bool enablePIC) {
  MlirExecutionEngine none = {NULL};
  if (!VALID(op) || !IN_RANGE(op, optLevel, 4) || !VALID_ARRAY(op, numPaths, sharedLibPaths)) return none;
  for (int i = 0; i < numPaths; i++)
    if (!VALID_STRING(op, sharedLibPaths[i])) return none;
  if (!op_verify(unwrap(op))) return none;
  return (MlirExecutionEngine){
      engine_create(unwrap(op), optLevel, unwrap_span(Strs, numPaths, sharedLibPaths), enableObjectDump)};
}

void mlirExecutionEngineDestroy(MlirExecutionEngine jit) {
  if (jit.ptr) engine_destroy(jit.ptr);
}

static bool check_linked(const char *caller, const Buffer *problem) {
  return ENSURE(!problem->size, NOTHING, "the module cannot be linked: %S", buffer_view(problem));
}

static bool initialize(const char *caller, MlirExecutionEngine jit) {
  LOCAL_BUFFER(problem);
  return engine_initialize(jit.ptr, &problem) || check_linked(caller, &problem);
}

static void *lookup(const char *caller, MlirExecutionEngine jit, const char *prefix, MlirStringRef name) {
  if (!VALID(jit) || !VALID_STRING(jit, name)) return NULL;
  LOCAL_BUFFER(problem);
  void *address = engine_lookup(jit.ptr, prefix, unwrap_str(name), &problem);
  return check_linked(caller, &problem) ? address : NULL;
}

void mlirExecutionEngineInitialize(MlirExecutionEngine jit) {
  if (VALID(jit)) initialize(__func__, jit);
}

MlirLogicalResult mlirExecutionEngineInvokePacked(MlirExecutionEngine jit, MlirStringRef name, void **arguments) {
  void (*wrapper)(void **) = (void (*)(void **))lookup(__func__, jit, PACKED_PREFIX "_mlir_ciface_", name);
  if (!wrapper || !initialize(__func__, jit)) return mlirLogicalResultFailure();
  wrapper(arguments);
  return mlirLogicalResultSuccess();
}

void *mlirExecutionEngineLookupPacked(MlirExecutionEngine jit, MlirStringRef name) {
  return lookup(__func__, jit, PACKED_PREFIX, name);
}

void *mlirExecutionEngineLookup(MlirExecutionEngine jit, MlirStringRef name) { return lookup(__func__, jit, "", name); }

void mlirExecutionEngineRegisterSymbol(MlirExecutionEngine jit, MlirStringRef name, void *sym) {
  if (!VALID(jit) || !VALID_STRING(jit, name) || !NOT_NULL(jit, sym)) return;
  (void)ENSURE(engine_define(jit.ptr, unwrap_str(name), sym), jit, "'%S' is already in use at another address",
               unwrap_str(name));
}

void mlirExecutionEngineDumpToObjectFile(MlirExecutionEngine jit, MlirStringRef fileName) {
  if (!VALID(jit) || !VALID_STRING(jit, fileName)) return;
  Str object = engine_object(jit.ptr), path = unwrap_str(fileName);
  if (!ENSURE(object.size, jit, "the engine was created without 'enableObjectDump'") ||
      !ENSURE(!memchr(path.data, '\0', path.size), jit, "'fileName' holds a NUL"))
    return;
  LOCAL_ARENA(arena);
  FILE *file = fopen(arena_str(&arena, path).data, "wbe");
  bool is_written = file && fwrite(object.data, 1, object.size, file) == object.size;
  if (file && fclose(file)) is_written = false;
  (void)ENSURE(is_written, jit, "cannot write '%S': %s", path, strerror(errno));
}
