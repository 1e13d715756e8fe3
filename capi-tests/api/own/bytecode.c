// Bytecode: stored files, damaged ones, and what cannot be written or read.
#include "support/fixture.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/Introspection.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir-c/Source.h>
#include <stdio.h>
#include <stdlib.h>

SUITE(bytecode);

#define STORED MLIRC_SOURCE_DIR "/capi-tests/stored/"

static char bytes[1 << 16];
static size_t size;

static void append(MlirStringRef piece, void *unused) {
  (void)unused;
  cr_assert(size + piece.length <= sizeof bytes);
  memcpy(bytes + size, piece.data, piece.length);
  size += piece.length;
}

static bool write_version(MlirOperation op, int version, bool elides) {
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  mlirBytecodeWriterConfigDesiredEmitVersion(config, version);
  mlircBytecodeWriterConfigSetElideResourceData(config, elides);
  size = 0;
  bool written = mlirLogicalResultIsSuccess(mlirOperationWriteBytecodeWithConfig(op, config, append, NULL));
  mlirBytecodeWriterConfigDestroy(config);
  return written;
}

// Reads from a copy of just that size, so that the sanitizer sees any read past its end.
static MlirOperation read_first(MlirContext into, size_t count) {
  char *copy = memcpy(malloc(count), bytes, count);
  MlirOperation op = mlirOperationCreateParse(into, mlirStringRefCreate(copy, count), str("in"));
  free(copy);
  return op;
}

static const char *text_in_full(MlirOperation op, bool with_users) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
  if (with_users) mlircOpPrintingFlagsPrintValueUsers(flags);
  mlirOperationPrintWithFlags(op, flags, collect, NULL);
  mlirOpPrintingFlagsDestroy(flags);
  return take_text();
}

// Each file gets a context of its own, in which its resources keep their names.
static const char *text_of_stored(const char *name, bool with_users) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  MlirContext own = mlirContextCreateWithRegistry(registry, false);
  mlirContextSetAllowUnregisteredDialects(own, true);
  MlirOperation op = mlircParseMappedFile(own, str(format(STORED "%s", name)), (MlircParseOptions){NULL});
  cr_assert(op.ptr, "%s does not open", name);
  const char *text = text_in_full(op, with_users);
  mlirOperationDestroy(op);
  mlirContextDestroy(own);
  mlirDialectRegistryDestroy(registry);
  return text;
}

Test(bytecode, stored_files_keep_opening) {
  for (int version = 0; version <= 6; version++) {
    bool has_use_orders = version >= 3;
    const char *expected = text_of_stored("sample.mlir", has_use_orders);
    CHECK_TEXT(text_of_stored(format("sample.v%d.mlirbc", version), has_use_orders), expected);
  }
}

static void write_sample(void) {
  size = 0;
  mlirOperationWriteBytecode(keep(mlircParseMappedFile(context, str(STORED "sample.mlir"), (MlircParseOptions){NULL})),
                             append, NULL);
  cr_assert(size > 500);
}

Test(bytecode, every_cut_is_called_truncated) {
  write_sample();
  for (size_t count = 3; count < size; count++) {
    CHECK_NULL(read_first(context, count));
    CHECK_CONTAINS(take_diagnostics(), "truncated");
  }
}

static void discard(MlirStringRef piece, void *unused) {
  (void)piece;
  (void)unused;
}

static MlirLogicalResult count_error(MlirDiagnostic diagnostic, void *count) {
  (void)diagnostic;
  ++*(int *)count;
  return mlirLogicalResultSuccess();
}

// Each bit of each byte; with MLIRC_EVERY_BYTE set, all 255 other values.
Test(bytecode, a_changed_byte_reads_or_reports, .timeout = 900) {
  int errors = 0;
  bool tries_all = getenv("MLIRC_EVERY_BYTE");
  write_sample();
  mlircContextSetPrintOpOnDiagnostic(context, false);
  mlirContextAttachDiagnosticHandler(context, count_error, &errors, NULL);
  for (size_t at = 0; at < size; at++)
    for (int change = 1; change < 256; change += tries_all ? 1 : change) {
      bytes[at] = (char)(bytes[at] ^ change);
      errors = 0;
      MlirOperation op = read_first(context, size);
      if (!op.ptr == !errors) cr_assert_fail("byte %zu ^ %d", at, change);
      if (op.ptr) {
        mlirOperationPrint(op, discard, NULL);
        mlirOperationDestroy(op);
      }
      bytes[at] = (char)(bytes[at] ^ change);
    }
}

Test(bytecode, nothing_is_lost_silently) {
  MlirOperation module = parse("\"t.a\"() <{kept = 1}> : () -> ()");
  CHECK(!write_version(module, 4, false) && !size);
  CHECK_CONTAINS(take_diagnostics(), "no place for the properties of an unregistered op");
  CHECK(write_version(module, 5, false));
  CHECK_TEXT(keep(read_first(context, size)), TEXT(module));
  CHECK(!write_version(module, 7, false));
  CHECK_CONTAINS(take_diagnostics(), "the versions are 0 to 6");
  CHECK(!write_version(find(parse("%a = \"t.a\"() : () -> i1 \"t.b\"(%a) : (i1) -> ()"), "t.b"), 6, false));
  CHECK_CONTAINS(take_diagnostics(), "from outside what is written");

  CHECK(write_version(module, 6, false));
  bytes[4] = 9 << 1 | 1;
  CHECK_NULL(read_first(context, size));
  CHECK_CONTAINS(take_diagnostics(), "version 9, which is newer");
}

static MlirLogicalResult collect_message(MlirDiagnostic diagnostic, void *unused) {
  mlirDiagnosticPrint(diagnostic, collect, unused);
  return mlirLogicalResultSuccess();
}

Test(bytecode, properties_of_a_missing_dialect) {
  MlirContext bare = mlirContextCreate();
  mlirContextSetAllowUnregisteredDialects(bare, true);
  mlirContextAttachDiagnosticHandler(bare, collect_message, NULL, NULL);
  MlirOperation module = parse("%c = arith.constant 1 : i8");
  write_version(module, 6, false);
  CHECK_NULL(read_first(bare, size));
  const char *message = take_text();
  CHECK_CONTAINS(message, "dialect 'arith'");
  CHECK_CONTAINS(message, "as text, or as bytecode of version 4");
  write_version(module, 4, false);
  MlirOperation read = read_first(bare, size);
  CHECK_CONTAINS(read, "\"arith.constant\"() {value = 1 : i8}");
  mlirOperationDestroy(read);
  mlirContextDestroy(bare);
}

Test(bytecode, resources_can_be_left_out) {
  MlirOperation module = keep(mlircParseMappedFile(context, str(STORED "sample.v6.mlirbc"), (MlircParseOptions){NULL}));
  CHECK_INT(mlirDenseInt32ResourceElementsAttrGetValue(mlirOperationGetAttributeByName(module, str("t.weights")), 1),
            2);
  CHECK(write_version(module, 6, true));
  CHECK(!strstr(TEXT(keep(read_first(context, size))), "dialect_resources"));
  CHECK_NULL(mlircParseMappedFile(context, str(STORED), (MlircParseOptions){NULL}));
  CHECK_CONTAINS(take_diagnostics(), "Is a directory");
}

Test(bytecode, large_constants_come_back_among_small_ones) {
  static int32_t numbers[1500];
  FOR_ROWS(number, numbers) *number = (int32_t)(number - numbers) * 7;
  MlirAttribute list = mlirArrayAttrGet(
      context,
      LIST(MlirAttribute, mlirDenseElementsAttrInt32Get(type("tensor<1500xi32>"), 1500, numbers), attr("1"),
           mlirDenseI32ArrayGet(context, 1023, numbers), mlirDenseI32ArrayGet(context, 1024, numbers), attr("2")));
  MlirOperation op = keep(create_op("t.weights"));
  mlirOperationSetAttributeByName(op, str("list"), list);
  CHECK(write_version(op, 6, false));
  CHECK_SAME(mlirOperationGetAttributeByName(keep(read_first(context, size)), str("list")), list);
}

Test(bytecode, uses_by_detached_copies_are_left_out) {
  MlirOperation module = parse("func.func @f(%x: i32) -> i32 {\n %a = arith.addi %x, %x : i32\n"
                               "%b = arith.muli %x, %a : i32\n return %b : i32 }");
  MlirOperation sum = find(module, "arith.addi");
  mlirOperationSetOperand(sum, 0, mlirOperationGetOperand(sum, 1)); // which puts the uses out of their usual order
  const char *expected = text_in_full(module, true);
  MlirOperation copies[] = {mlirOperationClone(sum), mlirOperationClone(sum)};
  CHECK(write_version(module, 6, false));
  CHECK_TEXT(text_in_full(keep(read_first(context, size)), true), expected);
  FOR_ROWS(copy, copies) mlirOperationDestroy(*copy);
}

#define WITH_RESOURCE(data)                                                                                            \
  "module attributes {a.b = dense_resource<r> : tensor<0xi8>} {} {-# dialect_resources: {builtin: {r: \"" data         \
  "\"}} #-}"

Test(bytecode, an_empty_resource_is_kept) {
  MlirOperation module = parse(WITH_RESOURCE("0x01000000"));
  CHECK_CONTAINS(module, "r: \"0x00000000\"");
  CHECK(write_version(module, 6, false));
  CHECK_CONTAINS(keep(read_first(context, size)), ": \"0x00000000\"");
  // MLIR writes its alignment as zero: here is their section, of two bytes, with the alignment 1 and the size 0.
  char *alignment = memmem(bytes, size, "\5\5\3\1", 4);
  cr_assert(alignment != NULL);
  alignment[2] = 1;
  CHECK_CONTAINS(keep(read_first(context, size)), ": \"0x00000000\"");
}

Test(bytecode, only_an_empty_resource_may_have_no_alignment) {
  CHECK_CONTAINS(parse(WITH_RESOURCE("0x00000000")), "r: \"0x00000000\"");
  CHECK_NULL(mlirModuleCreateParse(context, str(WITH_RESOURCE("0x0000000007"))));
  CHECK_CONTAINS(take_diagnostics(), "0, is no power of two");
}

Test(bytecode, another_producer_is_named_and_not_called_damaged) {
  CHECK(write_version(parse("func.func private @f()"), 6, false));
  char *producer = memmem(bytes, size, "mlirc ", 6);
  memcpy(producer, "MLIR19", 6);
  CHECK(keep(read_first(context, size)).ptr != NULL);
  bytes[size - 1] = 0x7F; // the last property refers to no attribute
  CHECK_NULL(read_first(context, size));
  const char *said = take_diagnostics();
  CHECK_CONTAINS(said, "it was written by \"MLIR19");
  CHECK_CONTAINS(said, "print it as text");
  CHECK(!strstr(said, "damaged"));
}
