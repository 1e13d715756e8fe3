// Pipelines: trees whose leaves are passes, and whose other nodes say which ops the steps below them run on.
#pragma once

#include "pass/pass.h"

typedef struct PassManager PassManager;

// A pass or, where `pass` is NULL, a pipeline of steps.
typedef struct Step {
  Context *context;
  PassManager *manager;
  struct Step *parent, *next, *first, *last;
  size_t depth;    // the number of pipelines around it
  size_t position; // among its parent's steps
  Pass *pass;
  Attr *anchor; // the name of the ops that a pipeline runs on; NULL for any isolated op
} Step;

// The step after `step` in a pre-order walk of `root`, or NULL.
Step *step_next(const Step *root, const Step *step);
// Loops over the steps inside `root`, at any depth.
#define FOR_STEPS(step, root) for (Step *step = (root)->first; step; step = step_next(root, step))

// Sets the anchor from its text, which is an op's name or `any`.
void pipeline_set_anchor(Step *pipeline, Str anchor);
Str pipeline_anchor(const Step *pipeline);
// Appends an empty pipeline.
Step *pipeline_nest(Step *pipeline, Str anchor);
// Whether the pass can stand directly in the pipeline.
bool pipeline_fits(const Step *pipeline, const Pass *pass);
// Appends a pass and takes it over. One that does not fit goes into a new nested pipeline.
void pipeline_add(Step *pipeline, Pass *pass);
// Appends a new pass, or the steps of a named pipeline, with options that are known to be right.
void pipeline_add_new(Step *pipeline, const PassDef *def, const char *options);
// Moves all steps of `from`, which has the same depth, to the end of `pipeline`.
void pipeline_splice(Step *pipeline, Step *from);
// Destroys all steps.
void pipeline_clear(Step *pipeline);

// On failure these append the cause to `error`, and change nothing.
// Appends the steps of `cse,func.func(cse)`.
bool pipeline_parse_steps(Step *pipeline, Str text, Buffer *error);
// Replaces anchor and steps by those of `builtin.module(cse)`.
bool pipeline_parse(Step *pipeline, Str text, Buffer *error);
void pipeline_print(Buffer *out, const Step *pipeline);
