// The registry of passes.
#include "pass/registry.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VEC(const PassDef *) registered; // sorted by argument

// The position of the first pass whose argument is not less than this one. The lock is held.
static size_t lower_bound(Str argument) {
  size_t low = 0;
  for (size_t high = registered.size; low < high;) {
    size_t middle = low + (high - low) / 2;
    if (str_compare(str(registered.items[middle]->argument), argument) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool is_at(size_t index, Str argument) {
  return index < registered.size && str_is(argument, registered.items[index]->argument);
}

void pass_register(const PassDef *def) {
  pthread_mutex_lock(&lock);
  size_t index = lower_bound(str(def->argument));
  if (!is_at(index, str(def->argument))) vec_insert(&registered, index, def);
  pthread_mutex_unlock(&lock);
}

void pass_register_family(const PassDef *const *defs, const char *family) {
  for (const PassDef *const *def = defs; *def; def++)
    if (!family || ((*def)->family && !strcmp((*def)->family, family))) pass_register(*def);
}

size_t pass_registry_size(void) {
  pthread_mutex_lock(&lock);
  size_t size = registered.size;
  pthread_mutex_unlock(&lock);
  return size;
}

const PassDef *pass_registry_at(size_t index) {
  pthread_mutex_lock(&lock);
  const PassDef *def = index < registered.size ? registered.items[index] : NULL;
  pthread_mutex_unlock(&lock);
  return def;
}

const PassDef *pass_registry_find(Str argument) {
  pthread_mutex_lock(&lock);
  size_t index = lower_bound(argument);
  const PassDef *def = is_at(index, argument) ? registered.items[index] : NULL;
  pthread_mutex_unlock(&lock);
  return def;
}

static bool pass_is_upstream_only(Str argument) {
  for (const char *name = upstream_only_passes; *name; name = strchr(name, ' ') + 1)
    if (str_equal(argument, str_between(name, strchr(name, ' ')))) return true;
  return false;
}

static void explain_missing(Str argument, Buffer *error) {
  if (pass_is_upstream_only(argument)) {
    buffer_format(error, "'%S' is a pass of upstream MLIR that mlirc does not have", argument);
    return;
  }
  Nearest nearest = {.wanted = argument};
  for (size_t i = 0; pass_registry_at(i); i++) nearest_offer(&nearest, str(pass_registry_at(i)->argument));
  buffer_format(error, "no registered pass is named '%S'", argument);
  if (nearest.best.size) buffer_format(error, "; did you mean '%S'?", nearest.best);
  if (!pass_registry_size()) buffer_text(error, "; call mlirRegisterAllPasses first");
}

Pass *pass_create_named(Str argument, Str options, Buffer *error) {
  const PassDef *def = pass_registry_find(argument);
  if (!def) {
    explain_missing(argument, error);
    return NULL;
  }
  Pass *pass = pass_create(def);
  LOCAL_BUFFER(cause);
  if (options_parse(def->options, options, pass->state, &pass->arena, &cause)) return pass;
  buffer_format(error, "in the options of '%S': %S", argument, buffer_view(&cause));
  pass_destroy(pass);
  return NULL;
}
