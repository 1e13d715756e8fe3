// Times a library's C API on one module, and prints a line per phase: its name, its seconds, the size of its output.
// It is built once, against MLIR 22's headers, and the loader picks the library.
// Usage: client FILE THREADS(0|1) PHASE...
#include <fcntl.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/ExecutionEngine.h>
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

static size_t time_build(MlirOperation unused) {
  (void)unused;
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

// Returns a copy of the module that has been through a pipeline, and times only that.
static MlirOperation transformed(MlirOperation module, const char *anchor, const char *passes) {
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager nest =
      anchor ? mlirPassManagerGetNestedUnder(manager, ref(anchor)) : mlirPassManagerGetAsOpPassManager(manager);
  size_t size = 0;
  require(mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(nest, ref(passes), add_length, &size)), passes);
  MlirOperation copy = mlirOperationClone(module);
  start_clock();
  require(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, copy)), passes);
  stop_clock();
  mlirPassManagerDestroy(manager);
  return copy;
}

static size_t size_and_destroy(MlirOperation op) {
  size_t size = printed_size(op);
  mlirOperationDestroy(op);
  return size;
}

// Only passes that both libraries have.
static const char lowering[] =
    "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map},"
    "func.func(convert-linalg-to-loops),expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm,"
    "reconcile-unrealized-casts";

static size_t time_lowering(MlirOperation module) { return size_and_destroy(transformed(module, NULL, lowering)); }

// Times only the compiled `main`. Its result, a checksum, stands for the size of the output.
static size_t time_generated_code(MlirOperation module) {
  MlirOperation lowered = transformed(module, NULL, lowering);
  mlirRegisterAllLLVMTranslations(context);
  MlirExecutionEngine engine = mlirExecutionEngineCreate(mlirModuleFromOperation(lowered), 3, 0, NULL, false, false);
  require(!mlirExecutionEngineIsNull(engine) && mlirExecutionEngineLookup(engine, ref("main")), "compile");
  int64_t checksum = 0;
  start_clock();
  require(mlirLogicalResultIsSuccess(mlirExecutionEngineInvokePacked(engine, ref("main"), (void *[]){&checksum})),
          "run");
  stop_clock();
  mlirExecutionEngineDestroy(engine);
  mlirOperationDestroy(lowered);
  return (size_t)checksum;
}

static void write_to_file(MlirStringRef chunk, void *file) { fwrite(chunk.data, 1, chunk.length, file); }

static MlirStringRef bytecode_of(MlirOperation module) {
  char *bytes;
  size_t size;
  FILE *file = open_memstream(&bytes, &size);
  start_clock();
  mlirOperationWriteBytecode(module, write_to_file, file);
  stop_clock();
  fclose(file);
  return mlirStringRefCreate(bytes, size);
}

static size_t time_writing(MlirOperation module) {
  free((void *)bytecode_of(module).data);
  return 0;
}

static size_t time_reading(MlirOperation module) {
  MlirStringRef bytecode = bytecode_of(module);
  start_clock();
  MlirModule copy = mlirModuleCreateParse(context, bytecode);
  stop_clock();
  require(!mlirModuleIsNull(copy), "read bytecode");
  free((void *)bytecode.data);
  return size_and_destroy(mlirModuleGetOperation(copy));
}

// Runs a phase, which any pass can be too, and returns the size of its output.
static size_t time_phase(MlirOperation module, const char *phase) {
  static const struct {
    const char *name;
    size_t (*run)(MlirOperation module);
    bool has_own_clock;
  } phases[] = {{"verify", verify, false},
                {"print", printed_size, false},
                {"walk", visit, false},
                {"clone", clone_and_destroy, false},
                {"build", time_build, true},
                {"bytecode-write", time_writing, true},
                {"bytecode-read", time_reading, true},
                {"lower", time_lowering, true},
                {"run", time_generated_code, true}};
  for (size_t i = 0; i < sizeof phases / sizeof *phases; i++) {
    if (strcmp(phase, phases[i].name)) continue;
    start_clock();
    size_t size = phases[i].run(module);
    if (!phases[i].has_own_clock) stop_clock();
    return size;
  }
  return size_and_destroy(transformed(module, "func.func", phase));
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
