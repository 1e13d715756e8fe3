// Building, walking and destroying pipelines.
#include "pass/pipeline.h"

#define ANY_OP "any"

Step *step_next(const Step *root, const Step *step) {
  if (step->first) return step->first;
  while (step != root && !step->next) step = step->parent;
  return step == root ? NULL : step->next;
}

void pipeline_set_anchor(Step *pipeline, Str anchor) {
  pipeline->anchor = str_is(anchor, ANY_OP) ? NULL : attr_string(pipeline->context, anchor);
}

Str pipeline_anchor(const Step *pipeline) { return pipeline->anchor ? attr_str(pipeline->anchor) : str(ANY_OP); }

static void link_step(Step *pipeline, Step *step) {
  step->parent = pipeline;
  step->next = NULL;
  step->position = pipeline->last ? pipeline->last->position + 1 : 0;
  *(pipeline->last ? &pipeline->last->next : &pipeline->first) = step;
  pipeline->last = step;
}

static Step *append_step(Step *pipeline) {
  Step *step = NEW(Step);
  *step = (Step){pipeline->context, pipeline->manager, .depth = pipeline->depth + 1};
  link_step(pipeline, step);
  return step;
}

Step *pipeline_nest(Step *pipeline, Str anchor) {
  Step *nested = append_step(pipeline);
  pipeline_set_anchor(nested, anchor);
  return nested;
}

bool pipeline_fits(const Step *pipeline, const Pass *pass) {
  return !pipeline->anchor || pass_fits(pass, attr_str(pipeline->anchor));
}

void pipeline_add(Step *pipeline, Pass *pass) {
  if (pass->def->expand) {
    pass->def->expand(pass, pipeline);
    pass_destroy(pass);
    return;
  }
  if (!pipeline_fits(pipeline, pass)) pipeline = pipeline_nest(pipeline, str(pass->def->anchor));
  append_step(pipeline)->pass = pass;
  pass->is_in_pipeline = true;
}

void pipeline_add_new(Step *pipeline, const PassDef *def, const char *options) {
  Pass *pass = pass_create(def);
  LOCAL_BUFFER(error);
  options_parse(def->options, str(options), pass->state, &pass->arena, &error);
  pipeline_add(pipeline, pass);
}

void pipeline_splice(Step *pipeline, Step *from) {
  for (Step *step = from->first, *next; step; step = next) {
    next = step->next;
    link_step(pipeline, step);
  }
  from->first = from->last = NULL;
}

void pipeline_clear(Step *pipeline) {
  Step *step = pipeline->first;
  pipeline->first = pipeline->last = NULL;
  while (step) {
    if (step->first) step->last->next = step->next;
    Step *next = step->first ? step->first : step->next;
    if (step->pass) pass_destroy(step->pass);
    free(step);
    step = next;
  }
}
