// Times a library's C API on one module, and prints a line per phase: its name, its seconds, the size of its output.
// It is built once, against MLIR 22's headers, and the loader picks the library.
// Usage: client FILE THREADS(0|1) PHASE...
#include <fcntl.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { BUILT_OPS = 200000 };

static MlirContext context;
static double started, elapsed;

static MlirStringRef ref(const char *text) { return mlirStringRefCreate(text, strlen(text)); }

static void require(bool holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "failed: %s\n", what);
  exit(1);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void start_clock(void) { started = now(); }
static void stop_clock(void) { elapsed = now() - started; }

static long peak_memory_kib(void) {
  FILE *status = fopen("/proc/self/status", "r");
  require(status, "open /proc/self/status");
  char line[200];
  long peak = 0;
  while (fgets(line, sizeof line, status))
    if (!strncmp(line, "VmHWM:", strlen("VmHWM:"))) peak = strtol(line + strlen("VmHWM:"), NULL, 10);
  fclose(status);
  return peak;
}

static void add_length(MlirStringRef chunk, void *total) { *(size_t *)total += chunk.length; }

static size_t printed_size(MlirOperation op) {
  size_t size = 0;
  mlirOperationPrint(op, add_length, &size);
  return size;
}

// Visits every operand the way a binding does: one call per step.
static size_t visit(MlirOperation op) {
  size_t seen = mlirIdentifierStr(mlirOperationGetName(op)).length;
  for (intptr_t i = 0, n = mlirOperationGetNumOperands(op); i < n; i++)
    seen += mlirTypeIsAInteger(mlirValueGetType(mlirOperationGetOperand(op, i)));
  for (intptr_t i = 0, n = mlirOperationGetNumRegions(op); i < n; i++)
    for (MlirBlock block = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, i)); !mlirBlockIsNull(block);
         block = mlirBlockGetNextInRegion(block))
      for (MlirOperation nested = mlirBlockGetFirstOperation(block); !mlirOperationIsNull(nested);
           nested = mlirOperationGetNextInBlock(nested))
        seen += visit(nested);
  return seen;
}

static size_t verify(MlirOperation module) {
  require(mlirOperationVerify(module), "verify");
  return 0;
}

static size_t clone_and_destroy(MlirOperation module) {
  mlirOperationDestroy(mlirOperationClone(module));
  return 0;
}

// Makes op number `i` of a chain of constants and additions the way a front end does, with a source location.
static MlirOperation build_op(unsigned i, const MlirValue operands[2]) {
  MlirLocation location = mlirLocationFileLineColGet(context, ref("program.src"), i / 4 + 1, i % 4 * 9 + 1);
  MlirType type = mlirIntegerTypeGet(context, 32);
  bool constant = i % 4 == 0 || i < 2;
  MlirOperationState state = mlirOperationStateGet(constant ? ref("arith.constant") : ref("arith.addi"), location);
  if (constant) {
    MlirNamedAttribute value =
        mlirNamedAttributeGet(mlirIdentifierGet(context, ref("value")), mlirIntegerAttrGet(type, i % 1021));
    mlirOperationStateAddAttributes(&state, 1, &value);
  } else {
    mlirOperationStateAddOperands(&state, 2, operands);
  }
  mlirOperationStateAddResults(&state, 1, &type);
  return mlirOperationCreate(&state);
}

static size_t time_build(void) {
  start_clock();
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(context));
  MlirBlock body = mlirModuleGetBody(module);
  MlirValue operands[2] = {{NULL}, {NULL}};
  for (unsigned i = 0; i < BUILT_OPS; i++) {
    MlirOperation op = build_op(i, operands);
    mlirBlockAppendOwnedOperation(body, op);
    operands[i % 2] = mlirOperationGetResult(op, 0);
  }
  stop_clock();
  size_t size = printed_size(mlirModuleGetOperation(module));
  mlirModuleDestroy(module);
  return size;
}

static size_t time_pass(MlirOperation module, const char *pass) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager functions = mlirPassManagerGetNestedUnder(manager, ref("func.func"));
  size_t size = 0;
  require(mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(functions, ref(pass), add_length, &size)), pass);
  MlirOperation copy = mlirOperationClone(module);
  start_clock();
  require(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, copy)), pass);
  stop_clock();
  size = printed_size(copy);
  mlirOperationDestroy(copy);
  mlirPassManagerDestroy(manager);
  return size;
}

// Runs a phase between start_clock and stop_clock, and returns the size of its output.
static size_t time_phase(MlirOperation module, const char *phase) {
  static const struct {
    const char *name;
    size_t (*run)(MlirOperation module);
  } phases[] = {{"verify", verify}, {"print", printed_size}, {"walk", visit}, {"clone", clone_and_destroy}};
  for (size_t i = 0; i < sizeof phases / sizeof *phases; i++) {
    if (strcmp(phase, phases[i].name)) continue;
    start_clock();
    size_t size = phases[i].run(module);
    stop_clock();
    return size;
  }
  return strcmp(phase, "build") ? time_pass(module, phase) : time_build();
}

static MlirModule time_parse(const char *path, char **text) {
  int file = open(path, O_RDONLY);
  require(file >= 0, "open the input");
  off_t size = lseek(file, 0, SEEK_END);
  *text = calloc(size + 1, 1); // MLIR 22 reads the byte after the text.
  require(*text && pread(file, *text, size, 0) == size, "read the input");
  close(file);

  long memory = peak_memory_kib();
  start_clock();
  MlirModule module = mlirModuleCreateParse(context, mlirStringRefCreate(*text, size));
  stop_clock();
  require(!mlirModuleIsNull(module), "parse");
  printf("parse %.6f 0\nmemory %ld 0\n", elapsed, peak_memory_kib() - memory);
  return module;
}

int main(int argc, char **argv) {
  require(argc > 2, "usage: client FILE THREADS(0|1) PHASE...");
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirRegisterAllPasses();
  context = mlirContextCreateWithRegistry(registry, argv[2][0] == '1');
  mlirContextGetOrLoadDialect(context, ref("arith"));

  char *text;
  MlirModule module = time_parse(argv[1], &text);
  for (int i = 3; i < argc; i++) {
    size_t size = time_phase(mlirModuleGetOperation(module), argv[i]);
    printf("%s %.6f %zu\n", argv[i], elapsed, size);
  }

  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
  free(text);
  return 0;
}
