// What the fuzz targets share. Each target is a file that defines libFuzzer's entry point.
#pragma once

#include <mlir-c/Diagnostics.h>
#include <mlir-c/IR.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir-c/Source.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline MlirStringRef bytes_of(const uint8_t *data, size_t size) {
  return mlirStringRefCreate((const char *)data, size);
}
static inline MlirStringRef ref(const char *text) { return mlirStringRefCreateFromCString(text); }

static inline void discard(MlirStringRef text, void *unused) {
  (void)text;
  (void)unused;
}
static inline void write_to_file(MlirStringRef text, void *file) { (void)fwrite(text.data, 1, text.length, file); }

static inline MlirLogicalResult discard_diagnostic(MlirDiagnostic diagnostic, void *unused) {
  mlirDiagnosticPrint(diagnostic, discard, unused);
  return mlirLogicalResultSuccess();
}

// It has all dialects on offer, and takes those that it lacks too.
static inline MlirContext quiet_context(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  mlirContextSetAllowUnregisteredDialects(context, true);
  mlirContextAttachDiagnosticHandler(context, discard_diagnostic, NULL, NULL);
  return context;
}

static inline MlirOperation parse(MlirContext context, MlirStringRef source) {
  MlircParseOptions options = mlircParseOptionsCreate();
  MlirOperation op = mlircParseSource(context, source, options);
  mlircParseOptionsDestroy(options);
  return op;
}

// Text that the caller frees.
typedef struct Output {
  char *data;
  size_t size;
} Output;

static inline Output output_of(MlirOperation op, void (*write)(MlirOperation, MlirStringCallback, void *)) {
  Output output = {0};
  FILE *file = open_memstream(&output.data, &output.size);
  write(op, write_to_file, file);
  (void)fclose(file);
  return output;
}

static inline void require(bool holds, const char *promise) {
  if (holds) return;
  (void)fprintf(stderr, "broken: %s\n", promise);
  abort();
}

// Parses a source and, if it is valid, writes it in every form.
static inline void read_and_write(MlirContext context, MlirStringRef source) {
  MlirOperation op = parse(context, source);
  if (mlirOperationIsNull(op)) return;
  mlirOperationPrint(op, discard, NULL);
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
  mlirOperationPrintWithFlags(op, flags, discard, NULL);
  mlirOpPrintingFlagsDestroy(flags);
  mlirOperationWriteBytecode(op, discard, NULL);
  mlirOperationDestroy(op);
}
