// Running a foreign pass, and finishing its definition.
#include "foreign/pass.h"

static PassResult run_pass(const Pass *pass, Op *op) {
  size_t errors = diagnostic_error_count();
  if (mlirLogicalResultIsSuccess(CALL(((const ForeignPass *)pass->def)->run, wrap(op), (MlircPassRun){(void *)pass})))
    return PASS_CHANGED;
  if (diagnostic_error_count() == errors) error_at(op_loc(op), "the pass '%s' failed", pass->def->argument);
  return PASS_FAILED;
}

void foreign_pass_destroy(ForeignPass *pass) {
  if (pass->release) pass->release(pass->run.user);
  vec_free(&pass->options);
  vec_free(&pass->dialects);
  arena_free(&pass->arena);
  free(pass);
}

static bool is_word(const char *name) {
  for (const char *c = name; *c; c++)
    if (!is_letter(*c) && !is_digit(*c) && !strchr("-_.", *c)) return false;
  return *name;
}

static bool check_option(const ForeignPass *pass, const Option *option, Buffer *error) {
  if (!is_word(option->name) || (option != pass->options.items && !strcmp(option[-1].name, option->name))) {
    buffer_format(error, "'%s' cannot be the name of an option of '%s', or is that of two", option->name,
                  pass->def.argument);
    return false;
  }
  LOCAL_ARENA(scratch);
  LOCAL_BUFFER(cause);
  const char *text = arena_format(&scratch, "%s={%s}", option->name, option->initial);
  if (options_parse(pass->def.options, str(text), arena_zeroed(&scratch, pass->def.state_size), &scratch, &cause))
    return true;
  buffer_format(error, "in the defaults of '%s': %S", pass->def.argument, buffer_view(&cause));
  return false;
}

static bool check_pass(const ForeignPass *pass, Buffer *error) {
  const char *argument = pass->def.argument;
  if (!is_word(argument) || pass_registry_find(str(argument))) {
    buffer_format(error, is_word(argument) ? "the name of pass '%s' is taken" : "'%s' cannot be the name of a pass",
                  argument);
    return false;
  }
  for (const Option *option = pass->def.options; option->name; option++)
    if (!check_option(pass, option, error)) return false;
  return true;
}

bool foreign_pass_finish(ForeignPass *pass, Buffer *error) {
  pass->def.run = run_pass;
  pass->def.state_size = pass->options.size * sizeof(OptionValue);
  vec_push(&pass->options, (Option){0});
  vec_push(&pass->dialects, NULL);
  pass->def.options = pass->options.items;
  pass->def.dialects = pass->dialects.items;
  pass->is_finished = true;
  if (check_pass(pass, error)) return true;
  foreign_pass_destroy(pass);
  return false;
}
