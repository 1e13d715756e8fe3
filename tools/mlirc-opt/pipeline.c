// Makes the pass manager that the command line asks for.
#include "pipeline.h"

#include "common/report.h"

#include <mlir-c/PassRegistry.h>
#include <stdlib.h>

char *pipeline_explain_missing_pass(MlirStringRef name) {
  MlirContext context = mlirContextCreate();
  MlirPassManager manager = mlirPassManagerCreate(context);
  Text cause;
  mlircOpPassManagerAddPass(mlirPassManagerGetAsOpPassManager(manager), name, ref(""), write_to_file,
                            text_open(&cause));
  text_close(&cause);
  mlirPassManagerDestroy(manager);
  mlirContextDestroy(context);
  return cause.data;
}

// pass-flag ::= argument (`=` options)?
static MlirLogicalResult add_pass_flag(MlirOpPassManager pipeline, const char *flag, FILE *cause) {
  const char *equals = strchrnul(flag, '=');
  return mlircOpPassManagerAddPass(pipeline, mlirStringRefCreate(flag, equals - flag), ref(*equals ? equals + 1 : ""),
                                   write_to_file, cause);
}

static bool add_passes(const Options *options, MlirOpPassManager pipeline) {
  Text cause;
  text_open(&cause);
  MlirLogicalResult result = mlirLogicalResultSuccess();
  if (options->pipeline) result = mlirParsePassPipeline(pipeline, ref(options->pipeline), write_to_file, cause.file);
  for (size_t i = 0; i < options->pass_flags.count && mlirLogicalResultIsSuccess(result); i++)
    result = add_pass_flag(pipeline, options->pass_flags.items[i], cause.file);
  text_close(&cause);
  bool ok = mlirLogicalResultIsSuccess(result) || report_error("%s", cause.data);
  free(cause.data);
  return ok;
}

// Calls `select` with each pass that the comma-separated lists name.
static bool select_passes(MlirPassManager manager, const Words *lists, const char *flag,
                          void (*select)(MlirPassManager, MlirStringRef)) {
  for (size_t i = 0; i < lists->count; i++) {
    for (const char *at = lists->items[i]; *at; at += *at == ',') {
      MlirStringRef name = mlirStringRefCreate(at, strcspn(at, ","));
      if (mlircPassInfoIsNull(mlircPassRegistryLookup(name))) {
        char *cause = pipeline_explain_missing_pass(name);
        report_error("in '%s': %s", flag, cause);
        free(cause);
        return false;
      }
      select(manager, name);
      at += name.length;
    }
  }
  return true;
}

static bool watch_passes(const Options *options, MlirPassManager manager, MlirOpPrintingFlags flags) {
  if (options->statistics) mlirPassManagerEnableStatistics(manager, options->statistics_mode);
  mlirPassManagerEnableIRPrinting(manager, options->print_before_all,
                                  options->print_after_all || options->print_on_failure, options->print_module_scope,
                                  options->print_on_change, options->print_on_failure, flags,
                                  ref(options->print_directory));
  return select_passes(manager, &options->print_before, "--mlir-print-ir-before", mlircPassManagerPrintIRBefore) &&
         select_passes(manager, &options->print_after, "--mlir-print-ir-after", mlircPassManagerPrintIRAfter);
}

MlirPassManager pipeline_create(const Options *options, MlirContext context, MlirStringRef anchor,
                                MlirOpPrintingFlags flags) {
  MlirPassManager manager = mlirPassManagerCreateOnOperation(context, anchor);
  mlirPassManagerEnableVerifier(manager, options->verify_each);
  if (add_passes(options, mlirPassManagerGetAsOpPassManager(manager)) && watch_passes(options, manager, flags))
    return manager;
  mlirPassManagerDestroy(manager);
  return (MlirPassManager){NULL};
}

// Writes pipeline text with line breaks and indentation. Returns the number of its outermost elements.
static size_t write_indented(const char *text, FILE *out) {
  size_t elements = 0;
  int depth = 0, braces = 0;
  for (const char *at = text; *at; at++) {
    braces += (*at == '{') - (*at == '}');
    char punctuation = braces ? '\0' : *at;
    if (punctuation == ')') fprintf(out, "\n%*s", 2 * --depth, "");
    fputc(*at, out);
    if (punctuation == '(') depth++;
    if ((punctuation != '(' && punctuation != ',') || at[1] == ')') {
      if (punctuation == '(') fputc('\n', out);
      continue;
    }
    fprintf(out, "\n%*s", 2 * depth, "");
    elements += depth == 1;
  }
  return elements;
}

void pipeline_dump(MlirPassManager manager) {
  Text flat, indented;
  mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), write_to_file, text_open(&flat));
  size_t elements = write_indented(text_close(&flat).data, text_open(&indented));
  fprintf(stderr, "Pass Manager with %zu passes:\n%s\n\n", elements, text_close(&indented).data);
  free(flat.data);
  free(indented.data);
}
