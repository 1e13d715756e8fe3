// Pipelines as text.
//
// pipeline ::= anchor `(` steps `)`
// steps    ::= (step (`,` step)*)?
// step     ::= pipeline | argument (`{` options `}`)?
#include "pass/pipeline.h"
#include "pass/registry.h"

typedef struct Reader {
  Str rest;
  Buffer *error;
} Reader;

static bool consume(Reader *reader, char punctuation) {
  reader->rest = str_trim(reader->rest);
  if (!reader->rest.size || reader->rest.data[0] != punctuation) return false;
  reader->rest = str_skip(reader->rest, 1);
  return true;
}

static bool expected(Reader *reader, const char *what) {
  Str rest = str_trim(reader->rest);
  buffer_format(reader->error,
                rest.size ? "expected %s in the pipeline, before '%S'" : "expected %s at the pipeline's end", what,
                rest);
  return false;
}

static Str read_name(Reader *reader) {
  size_t size = 0;
  while (size < reader->rest.size && !strchr(",(){}", reader->rest.data[size])) size++;
  Str name = str_trim((Str){reader->rest.data, size});
  reader->rest = str_skip(reader->rest, size);
  return name;
}

static bool read_pass(Reader *reader, Step *pipeline, Str argument) {
  Str options = str("");
  if (consume(reader, '{')) {
    size_t span = option_text_span(reader->rest, "}");
    options = (Str){reader->rest.data, MIN(span, reader->rest.size)};
    reader->rest = str_skip(reader->rest, options.size);
    if (!consume(reader, '}')) return expected(reader, "'}'");
  }
  Pass *pass = pass_create_named(argument, options, reader->error);
  if (!pass) return false;
  if (pipeline_fits(pipeline, pass)) {
    pipeline_add(pipeline, pass);
    return true;
  }
  buffer_format(reader->error, "'%S' does not run on '%S'; write '%s(%S)'", argument, pipeline_anchor(pipeline),
                pass->def->anchor, argument);
  pass_destroy(pass);
  return false;
}

// Reads steps into `root`, up to a `)` that is not theirs or the end.
static bool read_steps(Reader *reader, Step *root) {
  Step *pipeline = root;
  for (;;) {
    Str name = read_name(reader);
    bool is_empty = !name.size && !pipeline->first && (!reader->rest.size || reader->rest.data[0] == ')');
    if (!name.size && !is_empty) return expected(reader, "the name of a pass or operation");
    if (consume(reader, '(')) {
      pipeline = pipeline_nest(pipeline, name);
      continue;
    }
    if (!is_empty && !read_pass(reader, pipeline, name)) return false;
    while (pipeline != root && consume(reader, ')')) pipeline = pipeline->parent;
    if (!consume(reader, ',')) return pipeline == root || expected(reader, "',' or ')'");
  }
}

static bool read_end(Reader *reader) { return !str_trim(reader->rest).size || expected(reader, "no more text"); }

// An empty stand-in, which takes the steps until all of the text has proved right.
static Step draft_of(const Step *pipeline) {
  return (Step){pipeline->context, pipeline->manager, .depth = pipeline->depth, .anchor = pipeline->anchor};
}

bool pipeline_parse_steps(Step *pipeline, Str text, Buffer *error) {
  Reader reader = {text, error};
  CLEANUP(pipeline_clear) Step draft = draft_of(pipeline);
  if (!read_steps(&reader, &draft) || !read_end(&reader)) return false;
  pipeline_splice(pipeline, &draft);
  return true;
}

bool pipeline_parse(Step *pipeline, Str text, Buffer *error) {
  Reader reader = {text, error};
  Str anchor = read_name(&reader);
  if (!anchor.size || !consume(&reader, '(')) {
    buffer_format(error, "a pipeline starts with the operation that it runs on, as in 'builtin.module(%S)'", text);
    return false;
  }
  CLEANUP(pipeline_clear) Step draft = draft_of(pipeline);
  pipeline_set_anchor(&draft, anchor);
  if (!read_steps(&reader, &draft)) return false;
  if (!consume(&reader, ')')) return expected(&reader, "',' or ')'");
  if (!read_end(&reader)) return false;
  pipeline_clear(pipeline);
  pipeline->anchor = draft.anchor;
  pipeline_splice(pipeline, &draft);
  return true;
}

static void print_pass(Buffer *out, const Pass *pass) {
  const PassDef *def = pass->def;
  buffer_format(out, *def->argument ? "%s" : "unknown<%s>", *def->argument ? def->argument : def->name);
  options_print(out, def->options, pass->state);
}

void pipeline_print(Buffer *out, const Step *pipeline) {
  for (const Step *step = pipeline, *next; step; step = next) {
    if (step != pipeline && step->position) buffer_char(out, ',');
    if (step->pass)
      print_pass(out, step->pass);
    else
      buffer_format(out, "%S(", pipeline_anchor(step));
    next = step_next(pipeline, step);
    buffer_repeat(out, ')', step->depth + !step->pass - (next ? next : pipeline)->depth);
  }
}
