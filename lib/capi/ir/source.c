// mlir-c/Source.h.
#include "mlir-c/Source.h"
#include "bytecode/bytecode.h"
#include "capi/wrap.h"

// The handle points to the first member.
typedef struct OwnedOptions {
  ParseOptions options;
  Buffer name;
} OwnedOptions;

static ParseOptions *options_of(MlircParseOptions options) { return options.ptr; }
static PrintFlags *flags_of(MlirOpPrintingFlags flags) { return flags.ptr; }

MlircParseOptions mlircParseOptionsCreate(void) {
  OwnedOptions *owned = NEW(OwnedOptions);
  owned->options = (ParseOptions){.name = str("-"), .wraps = true, .verifies = true};
  return (MlircParseOptions){owned};
}

void mlircParseOptionsDestroy(MlircParseOptions options) {
  OwnedOptions *owned = options.ptr;
  if (owned) buffer_free(&owned->name);
  free(owned);
}

void mlircParseOptionsSetSourceName(MlircParseOptions options, MlirStringRef name) {
  if (!VALID(options) || !VALID_STRING(options, name)) return;
  OwnedOptions *owned = options.ptr;
  owned->name.size = 0;
  buffer_str(&owned->name, unwrap_str(name));
  owned->options.name = buffer_view(&owned->name);
}

void mlircParseOptionsSetStart(MlircParseOptions options, unsigned line, unsigned column) {
  if (!VALID(options) || !ENSURE(line && column, options, "lines and columns count from 1")) return;
  options_of(options)->first_line = line;
  options_of(options)->first_column = column;
}

void mlircParseOptionsSetImplicitModule(MlircParseOptions options, bool enable) {
  if (VALID(options)) options_of(options)->wraps = enable;
}

void mlircParseOptionsSetVerify(MlircParseOptions options, bool enable) {
  if (VALID(options)) options_of(options)->verifies = enable;
}

MlirOperation mlircParseSource(MlirContext context, MlirStringRef source, MlircParseOptions options) {
  if (!VALID(context, options) || !VALID_STRING(context, source)) return (MlirOperation){NULL};
  return wrap(source_read(unwrap(context), unwrap_str(source), *options_of(options), NULL));
}

void mlircOpPrintingFlagsSetHexThreshold(MlirOpPrintingFlags flags, int64_t limit) {
  if (VALID(flags)) flags_of(flags)->hex_elements_over = limit;
}

void mlircOpPrintingFlagsPrintUniqueSSAIDs(MlirOpPrintingFlags flags) {
  if (VALID(flags)) flags_of(flags)->unique_ids = true;
}

void mlircOpPrintingFlagsPrintValueUsers(MlirOpPrintingFlags flags) {
  if (VALID(flags)) flags_of(flags)->value_users = true;
}
