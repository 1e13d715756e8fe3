// Runs programs on a heap that keeps count.
#include "running.h"
#include "support/fixture.h"

#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>
#include <stdlib.h>

// Freed memory is spoilt and not used again, so that a late access changes the result.
typedef struct Chunk {
  struct Chunk *previous;
  size_t size, free_count;
  _Alignas(16) char bytes[];
} Chunk;

static Chunk *newest;
static int live_count, peak_count;

static void *counted_malloc(size_t size) {
  Chunk *chunk = malloc(sizeof *chunk + size);
  *chunk = (Chunk){.previous = newest, .size = size};
  newest = chunk;
  if (++live_count > peak_count) peak_count = live_count;
  return memset(chunk->bytes, 0x5A, size);
}

static void counted_free(void *bytes) {
  Chunk *chunk = (Chunk *)bytes - 1;
  chunk->free_count++;
  live_count--;
  memset(bytes, 0xA5, chunk->size);
}

int heap_peak(void) { return peak_count; }

int clear_heap(void) {
  int faults = 0;
  while (newest) {
    Chunk *chunk = newest;
    newest = chunk->previous;
    faults += chunk->free_count != 1;
    free(chunk);
  }
  live_count = 0;
  peak_count = 0;
  return faults;
}

MlirExecutionEngine compile_program(const char *text, const char *passes) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
  mlirRegisterAllPasses();
  MlirModule module = mlirModuleCreateParse(context, str(text));
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirLogicalResult parsed =
      mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager), str(passes), collect, NULL);
  cr_assert(module.ptr && mlirLogicalResultIsSuccess(parsed) &&
                mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module))),
            "%s: %s%s\n%s", passes, take_text(), take_diagnostics(), text);
  MlirExecutionEngine engine = mlirExecutionEngineCreate(module, 0, 0, NULL, false, false);
  cr_assert(engine.ptr, "%s", take_diagnostics());
  mlirExecutionEngineRegisterSymbol(engine, str("malloc"), (void *)counted_malloc);
  mlirExecutionEngineRegisterSymbol(engine, str("free"), (void *)counted_free);
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
  return engine;
}
