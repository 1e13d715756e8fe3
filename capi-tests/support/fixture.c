// The context of each test, and the helpers that fixture.h declares.
#include "support/fixture.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/RegisterEverything.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

MlirContext context;
MlirLocation nowhere;

// Something to release when the test ends: a string or an op.
typedef struct Kept {
  struct Kept *next;
  char *text;
  MlirOperation op;
} Kept;

typedef struct {
  char *bytes;
  size_t length;
} Buffer;

static Kept *kept;
static Buffer collected, diagnostics;

static void release_later(char *text, MlirOperation op) {
  Kept *entry = malloc(sizeof *entry);
  *entry = (Kept){kept, text, op};
  kept = entry;
}

static void append(MlirStringRef piece, void *data) {
  Buffer *buffer = data;
  char *grown = realloc(buffer->bytes, buffer->length + piece.length + 1);
  if (!grown) abort();
  if (piece.length) memcpy(grown + buffer->length, piece.data, piece.length);
  buffer->bytes = grown;
  buffer->length += piece.length;
  grown[buffer->length] = 0;
}

static const char *take(Buffer *buffer) {
  char *text = buffer->bytes;
  *buffer = (Buffer){0};
  release_later(text, (MlirOperation){NULL});
  return text ? text : "";
}

static MlirLogicalResult record(MlirDiagnostic diagnostic, void *buffer) {
  static const char *const severities[] = {": error: ", ": warning: ", ": note: ", ": remark: "};
  mlirLocationPrint(mlirDiagnosticGetLocation(diagnostic), append, buffer);
  append(str(severities[mlirDiagnosticGetSeverity(diagnostic)]), buffer);
  mlirDiagnosticPrint(diagnostic, append, buffer);
  append(str("\n"), buffer);
  for (intptr_t i = 0; i < mlirDiagnosticGetNumNotes(diagnostic); i++)
    record(mlirDiagnosticGetNote(diagnostic, i), buffer);
  return mlirLogicalResultSuccess();
}

void fixture_start(void) {
  static const char *const dialects[] = {"func", "arith", "cf", "scf", "index", "math", "ub", "complex", "linalg"};
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  FOR_ROWS(name, dialects) mlirContextGetOrLoadDialect(context, str(*name));
  mlirContextSetAllowUnregisteredDialects(context, true);
  mlirContextAttachDiagnosticHandler(context, record, &diagnostics, NULL);
  nowhere = mlirLocationUnknownGet(context);
}

void fixture_end(void) {
  for (Kept *entry = kept; entry; entry = entry->next)
    if (entry->op.ptr) mlirOperationDestroy(entry->op);
  mlirContextDestroy(context);
  const char *unread = take_diagnostics();
  cr_expect(!*unread, "unexpected diagnostics:\n%s", unread);
  take_text();
  for (Kept *next; kept; kept = next) {
    next = kept->next;
    free(kept->text);
    free(kept);
  }
}

void check_true(bool holds, const char *what, const char *file, int line) {
  cr_expect(holds, "%s:%d: %s", file, line, what);
}

void check_int(int64_t actual, int64_t expected, const char *what, const char *file, int line) {
  cr_expect(actual == expected, "%s:%d: %s is %lld, not %lld", file, line, what, (long long)actual,
            (long long)expected);
}

void check_same(const void *a, const void *b, const char *what, const char *file, int line) {
  check_true(a && a == b, what, file, line);
}

void check_text(const char *actual, const char *expected, bool whole, const char *file, int line) {
  bool holds = whole ? !strcmp(actual, expected) : strstr(actual, expected) != NULL;
  cr_expect(holds, "%s:%d: got\n%s\nbut expected%s\n%s", file, line, actual, whole ? "" : " it to contain", expected);
}

void collect(MlirStringRef piece, void *unused) {
  (void)unused;
  append(piece, &collected);
}

const char *take_text(void) { return take(&collected); }
const char *take_diagnostics(void) { return take(&diagnostics); }

const char *format(const char *pattern, ...) {
  char *text = NULL;
  va_list arguments;
  va_start(arguments, pattern);
  if (vasprintf(&text, pattern, arguments) < 0) abort();
  va_end(arguments);
  release_later(text, (MlirOperation){NULL});
  return text;
}

#define DEFINE_TEXT(name, Handle, print)                                                                               \
  const char *name(Handle handle) {                                                                                    \
    if (!handle.ptr) return "(null)";                                                                                  \
    Buffer buffer = {0};                                                                                               \
    print(handle, append, &buffer);                                                                                    \
    return take(&buffer);                                                                                              \
  }

DEFINE_TEXT(op_text, MlirOperation, mlirOperationPrint)
DEFINE_TEXT(block_text, MlirBlock, mlirBlockPrint)
DEFINE_TEXT(value_text, MlirValue, mlirValuePrint)
DEFINE_TEXT(type_text, MlirType, mlirTypePrint)
DEFINE_TEXT(attr_text, MlirAttribute, mlirAttributePrint)
DEFINE_TEXT(location_text, MlirLocation, mlirLocationPrint)
DEFINE_TEXT(expr_text, MlirAffineExpr, mlirAffineExprPrint)
DEFINE_TEXT(map_text, MlirAffineMap, mlirAffineMapPrint)
DEFINE_TEXT(set_text, MlirIntegerSet, mlirIntegerSetPrint)

const char *identifier_text(MlirIdentifier identifier) {
  return identifier.ptr ? string_text(mlirIdentifierStr(identifier)) : "(null)";
}

const char *string_text(MlirStringRef string) {
  Buffer buffer = {0};
  append(string, &buffer);
  return take(&buffer);
}

const char *plain_text(const char *text) { return text; }

static void require_parsed(const void *result, const char *text) {
  cr_assert(result != NULL, "cannot parse:\n%s\n%s", text, take_diagnostics());
}

MlirStringRef str(const char *text) { return mlirStringRefCreateFromCString(text); }

MlirType type(const char *text) {
  MlirType parsed = mlirTypeParseGet(context, str(text));
  require_parsed(parsed.ptr, text);
  return parsed;
}

MlirAttribute attr(const char *text) {
  MlirAttribute parsed = mlirAttributeParseGet(context, str(text));
  require_parsed(parsed.ptr, text);
  return parsed;
}

MlirAffineMap affine_map(const char *text) { return mlirAffineMapAttrGetValue(attr(format("affine_map<%s>", text))); }

MlirNamedAttribute named(const char *name, const char *value) {
  return mlirNamedAttributeGet(mlirIdentifierGet(context, str(name)), attr(value));
}

MlirOperation parse(const char *source) {
  MlirModule module = mlirModuleCreateParse(context, str(source));
  require_parsed(module.ptr, source);
  return keep(mlirModuleGetOperation(module));
}

MlirOperation keep(MlirOperation op) {
  release_later(NULL, op);
  return op;
}

MlirOperation create_op(const char *name) {
  MlirOperationState state = mlirOperationStateGet(str(name), nowhere);
  return mlirOperationCreate(&state);
}

typedef struct {
  const char *name;
  MlirOperation found;
} Search;

static MlirWalkResult stop_at_name(MlirOperation op, void *data) {
  Search *search = data;
  if (!mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), str(search->name))) return MlirWalkResultAdvance;
  search->found = op;
  return MlirWalkResultInterrupt;
}

MlirOperation find(MlirOperation root, const char *name) {
  Search search = {name, {NULL}};
  mlirOperationWalk(root, stop_at_name, &search, MlirWalkPreOrder);
  cr_assert(search.found.ptr != NULL, "no %s in:\n%s", name, op_text(root));
  return search.found;
}

MlirBlock block_at(MlirOperation op, int pos) {
  MlirBlock block = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
  while (pos--) block = mlirBlockGetNextInRegion(block);
  return block;
}

MlirValue result_of(MlirOperation op) { return mlirOperationGetResult(op, 0); }

const char *op_names(MlirBlock block) {
  Buffer names = {0};
  for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr; op = mlirOperationGetNextInBlock(op)) {
    if (names.length) append(str(" "), &names);
    append(mlirIdentifierStr(mlirOperationGetName(op)), &names);
  }
  return take(&names);
}
