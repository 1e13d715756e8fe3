// mlir-c/IR.h and mlir-c/Source.h: writing bytecode, and loading files by mapping them.
#include "bytecode/bytecode.h"
#include "capi/wrap.h"
#include "mlir-c/Source.h"
#include "support/file.h"

static const BytecodeConfig default_config = {.version = BYTECODE_VERSION};
static BytecodeConfig *config_of(MlirBytecodeWriterConfig config) { return config.ptr; }

MlirBytecodeWriterConfig mlirBytecodeWriterConfigCreate(void) {
  BytecodeConfig *config = NEW(BytecodeConfig);
  *config = default_config;
  return (MlirBytecodeWriterConfig){config};
}

void mlirBytecodeWriterConfigDestroy(MlirBytecodeWriterConfig config) { free(config.ptr); }

void mlirBytecodeWriterConfigDesiredEmitVersion(MlirBytecodeWriterConfig config, int64_t version) {
  if (VALID(config)) config_of(config)->version = version;
}

void mlircBytecodeWriterConfigSetElideResourceData(MlirBytecodeWriterConfig config, bool elide) {
  if (VALID(config)) config_of(config)->elides_resources = elide;
}

static bool write_op(const char *caller, MlirOperation op, BytecodeConfig config, MlirStringCallback callback,
                     void *userData) {
  if (!VALID(op) || !NOT_NULL(op, callback)) return false;
  PIN_OP(unwrap(op));
  LOCAL_OUTPUT(out, callback, userData);
  return bytecode_write(&out, unwrap(op), config);
}

void mlirOperationWriteBytecode(MlirOperation op, MlirStringCallback callback, void *userData) {
  write_op(__func__, op, default_config, callback, userData);
}

MlirLogicalResult mlirOperationWriteBytecodeWithConfig(MlirOperation op, MlirBytecodeWriterConfig config,
                                                       MlirStringCallback callback, void *userData) {
  return wrap_result(VALID(op, config) && write_op(__func__, op, *config_of(config), callback, userData));
}

static void release_mapping(void *contents) {
  file_unmap(*(Str *)contents);
  free(contents);
}

MlirOperation mlircParseMappedFile(MlirContext context, MlirStringRef path, MlircParseOptions options) {
  if (!VALID(context) || !VALID_STRING(context, path)) return (MlirOperation){NULL};
  ParseOptions chosen = options.ptr ? *(ParseOptions *)options.ptr : (ParseOptions){.wraps = true, .verifies = true};
  chosen.name = unwrap_str(path);
  Str *contents = NEW(Str);
  int error = file_map(unwrap_str(path), contents);
  if (error) error_at(loc_unknown(unwrap(context)), "cannot map '%S': %s", unwrap_str(path), strerror(error));
  bool lent = false;
  Op *op = error ? NULL : source_read(unwrap(context), *contents, chosen, &lent);
  if (lent)
    context_possess(unwrap(context), (Possession){contents, release_mapping});
  else
    release_mapping(contents);
  return wrap(op);
}
