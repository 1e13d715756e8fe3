// Times parsing and printing of an op that the public API defined, beside the built-in op that it copies.
#include <mlir-c/DefineDialect.h>
#include <mlir-c/Dialect/Arith.h>
#include <mlir-c/RegisterEverything.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define TEXT(text) mlirStringRefCreateFromCString(text)

enum { FUNCTIONS = 500, OPS_PER_FUNCTION = 200, RUNS = 15 };

typedef struct Best {
  double parse, print;
} Best;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void write_to(MlirStringRef text, void *file) {
  if (file) (void)fwrite(text.data, 1, text.length, file);
}

// The dialect `mirth`, with a copy of arith.addi.
static MlirDialectHandle define_copy(MlirContext context) {
  MlircOpInfo addi = mlircContextLookupOpInfo(context, TEXT("arith.addi"));
  MlircDialectDef dialect = mlircDialectDefCreate(TEXT("mirth"));
  mlircDialectDefAddDependency(dialect, mlirGetDialectHandle__arith__());
  mlircDialectDefAddOp(dialect, TEXT("addi"), mlircOpInfoGetSignature(addi), mlircOpInfoGetFormat(addi),
                       mlircOpInfoGetTraits(addi));
  return mlircDialectDefFinish(dialect, write_to, stderr);
}

static char *source_with(const char *dialect) {
  char *text;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  for (int f = 0; f < FUNCTIONS; f++) {
    (void)fprintf(out, "func.func @f%d(%%0: i32) {\n", f);
    for (int i = 1; i <= OPS_PER_FUNCTION; i++)
      (void)fprintf(out, "  %%%d = %s.addi %%%d, %%%d : i32\n", i, dialect, i - 1, i / 2);
    (void)fputs("  return\n}\n", out);
  }
  (void)fclose(out);
  return text;
}

static bool measure(MlirContext context, const char *source, Best *best) {
  double start = now();
  MlirModule module = mlirModuleCreateParse(context, TEXT(source));
  if (mlirModuleIsNull(module)) return false;
  double parsed = now();
  mlirOperationPrint(mlirModuleGetOperation(module), write_to, NULL);
  double printed = now();
  if (parsed - start < best->parse) best->parse = parsed - start;
  if (printed - parsed < best->print) best->print = printed - parsed;
  mlirModuleDestroy(module);
  return true;
}

int main(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  MlirDialectHandle copy = define_copy(context);
  mlirDialectHandleRegisterDialect(copy, context);
  char *sources[] = {source_with("arith"), source_with("mirth")};
  Best best[] = {{1e9, 1e9}, {1e9, 1e9}};
  bool measured = true;
  for (int run = 0; run < 2 * RUNS; run++) measured = measured && measure(context, sources[run % 2], &best[run % 2]);
  if (measured)
    printf("A foreign op's time over a built-in one's: parse %.2f, print %.2f\n", best[1].parse / best[0].parse,
           best[1].print / best[0].print);
  free(sources[0]);
  free(sources[1]);
  mlirContextDestroy(context);
  mlircDialectHandleDestroy(copy);
  mlirDialectRegistryDestroy(registry);
  return !measured;
}
