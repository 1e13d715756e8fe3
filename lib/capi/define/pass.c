// mlir-c/DefinePass.h.
#include "capi/define/pass.h"

_Static_assert((int)MlircOptionBool == OPTION_BOOL && (int)MlircOptionInteger == OPTION_INTEGER &&
                   (int)MlircOptionChoice == OPTION_CHOICE && (int)MlircOptionStrings == OPTION_STRINGS,
               "the public kinds are the internal ones");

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
  pass->def = (PassDef){.argument = name,
                        .name = name,
                        .description = keep(pass, description),
                        .anchor = anchor.length ? keep(pass, anchor) : NULL,
                        .runs_in_order = true};
  return (MlircPassDef){pass};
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
