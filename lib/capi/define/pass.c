// mlir-c/DefinePass.h. The state of a pass is an array with the value of each option.
#include "capi/define/pass.h"

typedef union OptionValue {
  bool flag;
  int choice;
  int64_t integer;
  Strings strings;
} OptionValue;

_Static_assert((int)MlircOptionBool == OPTION_BOOL && (int)MlircOptionInteger == OPTION_INTEGER &&
                   (int)MlircOptionChoice == OPTION_CHOICE && (int)MlircOptionStrings == OPTION_STRINGS,
               "the public kinds are the internal ones");

static PassResult run_pass(const Pass *pass, Op *op) {
  size_t errors = diagnostic_error_count();
  if (mlirLogicalResultIsSuccess(CALL(((const ForeignPass *)pass->def)->run, wrap(op), (MlircPassRun){(void *)pass})))
    return PASS_CHANGED;
  if (diagnostic_error_count() == errors) error_at(op_loc(op), "the pass '%s' failed", pass->def->argument);
  return PASS_FAILED;
}

static const char *keep(ForeignPass *pass, MlirStringRef text) {
  return arena_str(&pass->arena, unwrap_str(text)).data;
}

MlircPassDef mlircPassDefCreate(MlirStringRef argument, MlirStringRef description, MlirStringRef anchor,
                                MlircPassCallback run, void *userData, MlircDestructor deleteUserData) {
  if (!VALID_TEXT(argument) || !VALID_TEXT(description) || !VALID_TEXT(anchor) || !NOT_NULL(NOTHING, run))
    return (MlircPassDef){NULL};
  ForeignPass *pass = NEW(ForeignPass);
  *pass = (ForeignPass){.run = {run, userData}, .release = deleteUserData};
  const char *name = keep(pass, argument);
  pass->def = (PassDef){
      name,           name, keep(pass, description), anchor.length ? keep(pass, anchor) : NULL, .runs_in_order = true,
      .run = run_pass};
  return (MlircPassDef){pass};
}

void foreign_pass_destroy(ForeignPass *pass) {
  if (pass->release) pass->release(pass->run.user);
  vec_free(&pass->options);
  vec_free(&pass->dialects);
  arena_free(&pass->arena);
  free(pass);
}

void mlircPassDefDestroy(MlircPassDef def) {
  if (def.ptr && OPEN_PASS(def)) foreign_pass_destroy(def.ptr);
}

void mlircPassDefAddDependency(MlircPassDef def, MlirDialectHandle dependency) {
  if (OPEN_PASS(def) && VALID(dependency)) vec_push(&((ForeignPass *)def.ptr)->dialects, unwrap(dependency));
}

void mlircPassDefSetThreadSafe(MlircPassDef def) {
  if (OPEN_PASS(def)) ((ForeignPass *)def.ptr)->def.runs_in_order = false;
}

void mlircPassDefAddOption(MlircPassDef def, MlirStringRef name, MlircOptionKind kind, MlirStringRef initial,
                           MlirStringRef description, MlirStringRef choices) {
  if (!OPEN_PASS(def) || !VALID_TEXT(name) || !IN_RANGE(def, kind, MlircOptionStrings + 1) || !VALID_TEXT(initial) ||
      !VALID_TEXT(description) || !VALID_TEXT(choices) ||
      !ENSURE((kind == MlircOptionChoice) == (choices.length > 0), def,
              "'choices' goes with MlircOptionChoice, and only with it"))
    return;
  ForeignPass *pass = def.ptr;
  size_t place = 0, offset = pass->options.size * sizeof(OptionValue);
  while (place < pass->options.size && str_compare(str(pass->options.items[place].name), unwrap_str(name)) < 0) place++;
  Option option = {keep(pass, name),    (OptionKind)kind,        offset,
                   keep(pass, initial), keep(pass, description), keep(pass, choices)};
  vec_insert(&pass->options, place, option);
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

MlirLogicalResult mlircPassDefRegister(MlircPassDef def, MlirStringCallback onError, void *errorData) {
  if (!OPEN_PASS(def) || !NOT_NULL(def, onError)) return wrap_result(false);
  LOCAL_BUFFER(error);
  bool finished = foreign_pass_finish(def.ptr, &error);
  if (finished)
    pass_register(def.ptr);
  else
    onError(wrap_str(buffer_view(&error)), errorData);
  return wrap_result(finished);
}

// The option of this name, with its value; NULL after a report if there is none.
static const Option *find_option(const char *caller, MlircPassRun run, MlirStringRef name, const OptionValue **value) {
  if (!VALID(run) || !VALID_STRING(run, name)) return NULL;
  const Pass *pass = run.ptr;
  const Option *option = pass->def->options;
  while (option->name && !str_is(unwrap_str(name), option->name)) option++;
  if (!ENSURE(option->name, run, "'%s' has no option '%S'", pass->def->argument, unwrap_str(name))) return NULL;
  *value = (const OptionValue *)((const char *)pass->state + option->offset);
  return option;
}

int64_t mlircPassRunGetOption(MlircPassRun run, MlirStringRef name) {
  const OptionValue *value;
  const Option *option = find_option(__func__, run, name, &value);
  if (!option) return 0;
  switch (option->kind) {
  case OPTION_BOOL: return value->flag;
  case OPTION_CHOICE: return value->choice;
  case OPTION_STRINGS: return (int64_t)value->strings.size;
  default: return value->integer;
  }
}

MlirStringRef mlircPassRunGetOptionString(MlircPassRun run, MlirStringRef name, intptr_t pos) {
  const OptionValue *value;
  const Option *option = find_option(__func__, run, name, &value);
  bool is_valid = option &&
                  ENSURE(option->kind == OPTION_STRINGS, run, "the option '%s' takes no strings", option->name) &&
                  IN_RANGE(run, pos, value->strings.size);
  return wrap_str(is_valid ? value->strings.items[pos] : NO_STR);
}
