// Takes one part of the input through parsing, the passes and printing, in a context of its own.
#include "process.h"

#include "pipeline.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/Dialect/IRDL.h>
#include <mlir-c/Source.h>
#include <stdlib.h>

static MlirOpPrintingFlags create_printing_flags(const PrintOptions *options) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsEnableDebugInfo(flags, options->debug_info, options->pretty_debug_info);
  if (options->generic) mlirOpPrintingFlagsPrintGenericOpForm(flags);
  if (options->local_scope) mlirOpPrintingFlagsUseLocalScope(flags);
  if (options->assume_verified) mlirOpPrintingFlagsAssumeVerified(flags);
  if (options->skip_regions) mlirOpPrintingFlagsSkipRegions(flags);
  if (options->unique_ids) mlircOpPrintingFlagsPrintUniqueSSAIDs(flags);
  if (options->value_users) mlircOpPrintingFlagsPrintValueUsers(flags);
  if (options->name_locations) mlirOpPrintingFlagsPrintNameLocAsPrefix(flags);
  if (options->hex_elements != LIMIT_UNSET) mlircOpPrintingFlagsSetHexThreshold(flags, options->hex_elements);
  if (options->elide_elements != LIMIT_UNSET)
    mlirOpPrintingFlagsElideLargeElementsAttrs(flags, options->elide_elements);
  if (options->elide_resources != LIMIT_UNSET)
    mlirOpPrintingFlagsElideLargeResourceString(flags, options->elide_resources);
  return flags;
}

static const Options *options_of(const Job *job) { return (const Options *)job->options; }

static bool load_irdl(const Job *job, MlirContext context) {
  if (!options_of(job)->irdl_file) return true;
#if HAS_IRDL
  MlirModule module = mlirModuleCreateParseFromFile(context, ref(options_of(job)->irdl_file));
  bool ok = module.ptr && mlirLogicalResultIsSuccess(mlirLoadIRDLDialects(module));
  mlirModuleDestroy(module);
  return ok;
#else
  mlirEmitError(mlirLocationUnknownGet(context), "--irdl-file needs the irdl dialect, which this build leaves out");
  return false;
#endif
}

static MlirStringRef print_op(MlirOperation op, bool generic, bool with_locations, Text *text) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsEnableDebugInfo(flags, with_locations, false);
  if (generic) mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOperationPrintWithFlags(op, flags, write_to_file, text_open(text));
  mlirOpPrintingFlagsDestroy(flags);
  return text_close(text);
}

typedef enum Form { FORM_CUSTOM, FORM_GENERIC, FORM_BYTECODE } Form;

static MlirStringRef write_in_form(MlirOperation op, Form form, Text *text) {
  if (form != FORM_BYTECODE) return print_op(op, form == FORM_GENERIC, true, text);
  mlirOperationWriteBytecode(op, write_to_file, text_open(text));
  return text_close(text);
}

// Whether `op`, written in one form and read in a new context, has the same generic form. A custom form may leave out
// locations, such as those of an induction variable and an implicit terminator.
static bool survives(const Job *job, MlirOperation op, Form form) {
  bool with_locations = form != FORM_CUSTOM;
  Text original;
  MlirStringRef expected = print_op(op, true, with_locations, &original);
  MlirContext context = job_create_context(job);
  load_irdl(job, context);
  Text printed, reprinted = {0};
  MlirOperation copy = mlirOperationCreateParse(context, write_in_form(op, form, &printed), ref("<printed>"));
  bool same = copy.ptr && mlirStringRefEqual(print_op(copy, true, with_locations, &reprinted), expected);
  if (copy.ptr) mlirOperationDestroy(copy);
  mlirContextDestroy(context);
  free(original.data);
  free(printed.data);
  free(reprinted.data);
  return same;
}

static bool verify_roundtrip(const Job *job, MlirOperation op) {
  bool ok = survives(job, op, FORM_CUSTOM) && survives(job, op, FORM_GENERIC) && survives(job, op, FORM_BYTECODE);
  if (!ok) mlirEmitError(mlirOperationGetLocation(op), "once written, this operation does not read back the same");
  return ok;
}

static bool run_passes(const Job *job, MlirOperation op, MlirOpPrintingFlags flags) {
  MlirStringRef anchor = mlirIdentifierStr(mlirOperationGetName(op));
  MlirPassManager manager = pipeline_create(options_of(job), mlirOperationGetContext(op), anchor, flags);
  if (mlirPassManagerIsNull(manager)) return false;
  if (!mlircTimingIsNull(job->timing)) mlircPassManagerSetTiming(manager, job->timing);
  if (options_of(job)->dump_pipeline) pipeline_dump(manager);
  bool ok = mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, op));
  mlirPassManagerDestroy(manager);
  return ok;
}

static bool write_bytecode(const Job *job, MlirOperation op) {
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  if (options_of(job)->bytecode_version != LIMIT_UNSET)
    mlirBytecodeWriterConfigDesiredEmitVersion(config, options_of(job)->bytecode_version);
  mlircBytecodeWriterConfigSetElideResourceData(config, options_of(job)->elide_resource_data);
  job_start_timer(job, "Output");
  MlirLogicalResult written = mlirOperationWriteBytecodeWithConfig(op, config, write_to_file, job->output);
  job_stop_timer(job);
  mlirBytecodeWriterConfigDestroy(config);
  return mlirLogicalResultIsSuccess(written);
}

static void print_result(const Job *job, MlirOperation op, MlirOpPrintingFlags flags) {
  if (!job->options->skip_verifying_input && options_of(job)->verify_each) mlirOpPrintingFlagsAssumeVerified(flags);
  job_start_timer(job, "Output");
  mlirOperationPrintWithFlags(op, flags, write_to_file, job->output);
  fputc('\n', job->output);
  job_stop_timer(job);
}

bool process_part(const Job *job, MlirStringRef part) {
  MlirContext context = job_create_context(job);
  MlirOpPrintingFlags flags = create_printing_flags(&job->options->print);
  MlirOperation op = load_irdl(job, context) ? job_parse(job, context, part) : (MlirOperation){NULL};
  bool ok = op.ptr && (!options_of(job)->verify_roundtrip || verify_roundtrip(job, op)) && run_passes(job, op, flags);
  if (ok && options_of(job)->emit_bytecode)
    ok = write_bytecode(job, op);
  else if (ok)
    print_result(job, op, flags);
  if (op.ptr) mlirOperationDestroy(op);
  mlirOpPrintingFlagsDestroy(flags);
  mlirContextDestroy(context);
  return ok;
}

bool process_check_flags(const Options *options) {
  MlirContext context = mlirContextCreate();
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  MlirPassManager manager = pipeline_create(options, context, ref("builtin.module"), flags);
  bool ok = !mlirPassManagerIsNull(manager);
  if (ok) mlirPassManagerDestroy(manager);
  mlirOpPrintingFlagsDestroy(flags);
  mlirContextDestroy(context);
  return ok;
}
