// Every exported function, called with valid arguments but one: a null, or a number that is out of range.
#include "sweep.h"

#include "support/fixture.h"

#include <mlir-c/Hooks.h>
#include <mlir-c/RegisterEverything.h>
#include <stdlib.h>

#ifdef MLIRC_PLAIN_MALLOC
#include <sanitizer/lsan_interface.h>
// Nothing says here what an accepted call takes or gives, so only a refused one is checked for leaks.
#define MAY_LEAK(statement) (__lsan_disable(), statement, __lsan_enable())
#define MUST_NOT_LEAK(statement) (__lsan_enable(), statement, __lsan_disable())
#else
#define MAY_LEAK(statement) (statement)
#define MUST_NOT_LEAK(statement) (statement)
#endif

enum { ATTEMPT_LIMIT = 4000 };

// The function whose turn it is.
static const Function *function;
static unsigned choices[PARAMETER_LIMIT];
static Argument arguments[PARAMETER_LIMIT];
static bool is_accepted; // whether `arguments` are known to be valid
static const char *scene_before;
static int nulled; // the parameter for call_with_null()
static int refusals;

// What the last calls reported under the function's name, or NULL.
static const char *take_misuse(void) {
  return strstr(format("%s%s", take_text(), take_diagnostics()), format("%s: ", function->name));
}

static void take_samples(void) {
  for (int i = 0; i < function->count; i++) arguments[i] = sample(function, &function->parameters[i], choices[i]);
}

// The parameter that a report quotes first, or -1.
static int blamed_parameter(const char *misuse) {
  const char *quoted = strchr(misuse, '\'');
  if (!quoted++) return -1;
  for (int i = 0; i < function->count; i++) {
    const char *name = function->parameters[i].name;
    if (strcspn(quoted, "'[") == strlen(name) && !strncmp(quoted, name, strlen(name))) return i;
  }
  return -1;
}

// Tries samples until the function accepts them: mostly the next for the parameter that it blames, else any.
static void find_valid_call(void) {
  unsigned seed = 1;
  const char *first = NULL;
  for (int attempt = 0; attempt < ATTEMPT_LIMIT; attempt++) {
    take_samples();
    function->call(arguments);
    const char *misuse = take_misuse();
    is_accepted = !misuse;
    if (is_accepted) return;
    first = first ? first : misuse;
    int blamed = blamed_parameter(misuse);
    if (blamed >= 0 && (attempt < ATTEMPT_LIMIT / 16 || rand_r(&seed) % 4))
      choices[blamed]++;
    else
      choices[rand_r(&seed) % function->count] = (unsigned)rand_r(&seed);
  }
  cr_expect_fail("no samples are accepted; add one to samples.c or rules.c. At first: %s", first);
}

static void check_refused(int position, Argument bad, const char *what) {
  if (!is_accepted) return;
  const char *call = format("%s with '%s' %s", function->name, function->parameters[position].name, what);
  cr_log_info("%s", call);
  Argument good = arguments[position];
  arguments[position] = bad;
  const void *result;
  MUST_NOT_LEAK(result = function->call(arguments));
  arguments[position] = good;
  for (int i = 0; i < function->count; i++) // A state is used up either way.
    if (!strcmp(function->parameters[i].type, "MlirOperationState"))
      arguments[i] = sample(function, &function->parameters[i], 0);
  bool is_refused = take_misuse();
  refusals += is_refused;
  if (!is_refused) cr_expect_fail("%s is not reported", call);
  if (is_refused && result) cr_expect_fail("%s returns a handle", call);
  is_accepted = !strcmp(scene_text(), scene_before);
  if (!is_accepted) cr_expect_fail("%s changes the IR", call);
}

static void check_number(int position, int64_t number) {
  check_refused(position, (Argument){.integer = number}, format("at %lld", (long long)number));
}

static void sweep_number(int position, Rule rule) {
  const Parameter *parameter = &function->parameters[position];
  bool is_wide = strcmp(parameter->type, "unsigned") != 0 && strcmp(parameter->type, "int") != 0;
  check_number(position, -1);
  if (parameter->form == FORM_ENUM) return check_number(position, INT32_MAX);
  if (rule.count == UNBOUNDED) return;
  if (is_index(parameter)) check_number(position, arguments[position].integer + 1);
  if (!is_wide) return;
  check_number(position, INT64_MAX);
  check_number(position, (INT64_C(1) << 32) + arguments[position].integer); // valid, if it were truncated
}

// Makes each handle in the array's first element null in turn.
static void sweep_elements(int position) {
  void **handles = arguments[position].pointer;
  for (size_t i = 0; i < size_of_handles(function->parameters[position].type) / sizeof *handles; i++) {
    void *good = handles[i];
    handles[i] = NULL;
    if (good) check_refused(position, arguments[position], "holding a null");
    handles[i] = good;
  }
}

static bool can_be_wrong(const Parameter *parameter) {
  Rule rule = rule_for(function, parameter);
  if (rule.may_be_null || rule.may_be_anything || parameter->form == FORM_STRUCT) return false;
  return parameter->form != FORM_INTEGER || is_index(parameter) || is_count(parameter);
}

static void sweep_parameter(int position) {
  const Parameter *parameter = &function->parameters[position];
  if (parameter->form == FORM_INTEGER || parameter->form == FORM_ENUM)
    sweep_number(position, rule_for(function, parameter));
  else if (parameter->form == FORM_STRING)
    check_refused(position, (Argument){.string = {NULL, 3}}, "without data");
  else
    check_refused(position, (Argument){.pointer = NULL}, "null");
  if (parameter->form == FORM_POINTER && !rule_for(function, parameter).holds_anything) sweep_elements(position);
}

// The valid call comes last, to show that the refused ones have left its arguments fit for it.
static void make_bad_calls(void) {
  take_samples();
  scene_before = scene_text();
  for (int i = 0; i < function->count; i++)
    if (can_be_wrong(&function->parameters[i])) sweep_parameter(i);
  if (!is_accepted) return;
  function->call(arguments);
  const char *misuse = take_misuse();
  if (misuse) cr_expect_fail("a valid call is refused after the bad ones: %s", misuse);
}

static void call_with_null(void) {
  take_samples();
  arguments[nulled] = (Argument){.string = {NULL, 0}};
  function->call(arguments);
  const char *misuse = take_misuse();
  if (misuse) cr_expect_fail("rules.c says that '%s' may be null, but: %s", function->parameters[nulled].name, misuse);
}

static void run_in_new_scene(void (*act)(void)) {
  mlircSetMisuseHook(collect, NULL, NULL);
  scene_start();
  stage(function, act);
  take_misuse();
}

static void sweep_function(void) {
  cr_log_info("%s with valid arguments", function->name);
  cr_assert(function->count <= PARAMETER_LIMIT);
  memset(choices, 0, sizeof choices);
  run_in_new_scene(find_valid_call);
  if (is_accepted) run_in_new_scene(make_bad_calls);
  for (nulled = 0; is_accepted && nulled < function->count; nulled++)
    if (rule_for(function, &function->parameters[nulled]).may_be_null) run_in_new_scene(call_with_null);
}

Test(sweep, every_function_refuses_each_bad_argument) {
  mlirRegisterAllPasses();
  for (function = functions; function->name; function++) MAY_LEAK(sweep_function());
  cr_log_info("%d calls were refused", refusals);
  CHECK(refusals > 2000);
}
