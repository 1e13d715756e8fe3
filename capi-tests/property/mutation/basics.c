// Random numbers, and the worker's context with its ways to read and print.
#include "mutation.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir-c/Source.h>

MlirContext worker_context;
char last_error[LONGEST_LINE];
bool prints_locations;

void random_start(uint64_t seed, uint64_t round) {
  srand48((long)(uint32_t)((seed * 0x9e3779b97f4a7c15U + round) * 0xbf58476d1ce4e5b9U >> 32));
}

size_t random_below(size_t count) { return (size_t)(drand48() * (double)count); }

MlirStringRef one_word_of(MlirStringRef words, char separator) {
  MlirStringRef chosen = words;
  for (size_t start = 0, count = 1; start <= words.length; count++) {
    const char *end = memchr(words.data + start, separator, words.length - start);
    size_t length = end ? (size_t)(end - words.data) - start : words.length - start;
    if (one_in(count)) chosen = mlirStringRefCreate(words.data + start, length);
    start += length + 1;
  }
  return chosen;
}

uint32_t hash_of(MlirStringRef text) {
  uint32_t hash = 2166136261U; // FNV-1a
  for (size_t i = 0; i < text.length; i++) hash = (hash ^ (unsigned char)text.data[i]) * 16777619U;
  return hash;
}

static void append_to_error(MlirStringRef text, void *unused) {
  (void)unused;
  size_t length = strlen(last_error);
  (void)snprintf(last_error + length, sizeof last_error - length, "%.*s", SPELL(text));
}

static MlirLogicalResult keep_error(MlirDiagnostic diagnostic, void *unused) {
  if (mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError) {
    last_error[0] = 0;
    mlirDiagnosticPrint(diagnostic, append_to_error, unused);
  }
  return mlirLogicalResultSuccess();
}

void worker_context_create(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  worker_context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  mlirContextLoadAllAvailableDialects(worker_context);
  mlirContextSetAllowUnregisteredDialects(worker_context, true);
  mlirContextAttachDiagnosticHandler(worker_context, keep_error, NULL, NULL);
}

MlirOperation parse_valid(const char *text) {
  MlircParseOptions options = mlircParseOptionsCreate();
  MlirOperation op = mlircParseSource(worker_context, ref(text), options);
  mlircParseOptionsDestroy(options);
  return op;
}

static void write_to_file(MlirStringRef text, void *file) { (void)fwrite(text.data, 1, text.length, file); }

static char *text_of(MlirOperation op, bool is_generic) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsAssumeVerified(flags);
  mlirOpPrintingFlagsEnableDebugInfo(flags, prints_locations, false);
  if (is_generic) mlirOpPrintingFlagsPrintGenericOpForm(flags);
  char *text;
  size_t size;
  FILE *file = open_memstream(&text, &size);
  mlirOperationPrintWithFlags(op, flags, write_to_file, file);
  (void)fclose(file);
  mlirOpPrintingFlagsDestroy(flags);
  return text;
}

char *custom_text(MlirOperation op) { return text_of(op, false); }
char *generic_text(MlirOperation op) { return text_of(op, true); }

char *type_text_of(MlirType type) {
  char *text;
  size_t size;
  FILE *file = open_memstream(&text, &size);
  mlirTypePrint(type, write_to_file, file);
  (void)fclose(file);
  return text;
}

static MlirWalkResult add_op(MlirOperation op, void *user) {
  OpList *list = user;
  if (list->items) list->items[list->count] = op;
  list->count++;
  return MlirWalkResultAdvance;
}

size_t count_ops(MlirOperation root) {
  OpList counted = {0};
  mlirOperationWalk(root, add_op, &counted, MlirWalkPreOrder);
  return counted.count;
}

OpList ops_of(MlirOperation root) {
  OpList list = {.items = calloc(count_ops(root) + 1, sizeof(MlirOperation))};
  mlirOperationWalk(root, add_op, &list, MlirWalkPreOrder);
  return list;
}
