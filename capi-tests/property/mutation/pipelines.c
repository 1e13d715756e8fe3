// Pipelines of one pass, with options that are sampled from what the registry says of them.
#include "mutation.h"

#include <mlir-c/PassRegistry.h>

// A worker keeps a few for each pass, since preparing one costs more than running it. The first has the defaults.
enum { VARIANTS = 6 };
static Pipeline pipelines[MOST_PASSES][VARIANTS];

static bool starts_with(MlirStringRef text, const char *prefix) {
  return text.length >= strlen(prefix) && !memcmp(text.data, prefix, strlen(prefix));
}

static void write_option(FILE *out, MlircPassOptionInfo option) {
  MlirStringRef syntax = mlircPassOptionInfoGetSyntax(option);
  if (starts_with(syntax, "<string>")) return;
  bool is_number = starts_with(syntax, "<integer>");
  MlirStringRef values = is_number ? ref("-1|0|1|2|2|3|4|8|32|4294967296|9223372036854775807") : syntax;
  size_t count = memchr(syntax.data, ',', syntax.length) ? 1 + random_below(3) : 1;
  MlirStringRef name = mlircPassOptionInfoGetName(option);
  (void)fprintf(out, " %.*s", SPELL(name));
  for (size_t i = 0; i < count; i++) {
    MlirStringRef value = one_word_of(values, '|');
    (void)fprintf(out, "%c%.*s", i ? ',' : '=', SPELL(value));
  }
}

static char *sample_text(MlircPassInfo pass, bool has_defaults, bool is_nested) {
  char *text;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  MlirStringRef argument = mlircPassInfoGetArgument(pass);
  (void)fprintf(out, "builtin.module(%s%.*s{", is_nested ? "any(" : "", SPELL(argument));
  intptr_t count = has_defaults ? 0 : mlircPassInfoGetNumOptions(pass);
  for (intptr_t i = 0; i < count; i++)
    if (random_below(2 * (size_t)count + 2) < 4) write_option(out, mlircPassInfoGetOption(pass, i));
  (void)fputs(is_nested ? "}))" : "})", out);
  (void)fclose(out);
  return text;
}

static void ignore(MlirStringRef text, void *unused) {
  (void)text;
  (void)unused;
}

// A pass that does not run on a module is nested. If it refuses the options, others are tried.
static Pipeline create(MlircPassInfo pass, bool has_defaults) {
  Pipeline pipeline = {.manager = mlirPassManagerCreate(worker_context)};
  MlirOpPassManager root = mlirPassManagerGetAsOpPassManager(pipeline.manager);
  for (bool is_nested = !has_defaults && one_in(6);; is_nested = !is_nested) {
    pipeline.text = sample_text(pass, has_defaults, is_nested);
    if (mlirLogicalResultIsSuccess(mlirParsePassPipeline(root, ref(pipeline.text), ignore, NULL))) return pipeline;
    free(pipeline.text);
  }
}

const Pipeline *pipeline_sample(intptr_t pass) {
  size_t variant = one_in(3) ? 0 : random_below(VARIANTS);
  Pipeline *pipeline = &pipelines[pass][variant];
  if (!pipeline->text) *pipeline = create(mlircPassRegistryGetPass(pass), variant == 0);
  return pipeline;
}
