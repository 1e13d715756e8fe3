// Loading plugins.
#include "foreign/plugin.h"

#include "dialect/all.h"

#include <dlfcn.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Plugin *loaded; // guarded by the lock

bool plugin_fail(Plugin *plugin, Str reason) {
  if (!plugin->has_failed) buffer_str(&plugin->error, reason);
  plugin->has_failed = true;
  return false;
}

static void discard(Plugin *plugin) {
  FOR_EACH(pass, plugin->passes) foreign_pass_destroy(pass);
  while (plugin->dialects.size) foreign_dialect_destroy(vec_pop(&plugin->dialects));
  vec_free(&plugin->passes);
  vec_free(&plugin->dialects);
  buffer_free(&plugin->error);
  free(plugin);
}

static const MlircPluginInfo *open_plugin(Str path, Buffer *error) {
  LOCAL_BUFFER(file); // without a slash, dlopen would search the library path
  buffer_format(&file, "%s%S%c", memchr(path.data, '/', path.size) ? "" : "./", path, '\0');
  void *library = dlopen(file.data, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  const MlircPluginInfo *(*entry)(void) = library ? dlsym(library, "mlircPluginGetInfo") : NULL;
  const MlircPluginInfo *info = entry ? entry() : NULL;
  if (!library)
    buffer_text(error, dlerror());
  else if (!entry)
    buffer_text(error, "it has no entry point mlircPluginGetInfo");
  else if (!info || info->size < offsetof(MlircPluginInfo, registerAll) + sizeof info->registerAll ||
           !info->registerAll)
    buffer_text(error, "its entry point returns no valid MlircPluginInfo");
  else if (info->abiLevel > MlircAbiLevel)
    buffer_format(error, "it needs ABI level %u, but mlirc " MLIRC_VERSION " has level %d", info->abiLevel,
                  MlircAbiLevel);
  else
    return info;
  return NULL;
}

// The lock is held by the next three functions.

static Plugin *find_loaded(const MlircPluginInfo *info) {
  Plugin *plugin = loaded;
  while (plugin && plugin->info != info) plugin = plugin->next;
  return plugin;
}

static bool names_are_free(const Plugin *plugin, const Registry *registry, bool is_new, Buffer *error) {
  LOCAL_VEC(Registry, taken);
  for (const DialectDef *const *def = all_dialects; *def; def++) vec_push(&taken, *def);
  if (registry) vec_append(&taken, *registry);
  FOR_EACH(dialect, plugin->dialects) {
    registry_add(&taken, &dialect->def);
    if (registry_find(&taken, str(dialect->def.name)) == &dialect->def) continue;
    buffer_format(error, "the name of dialect '%s' is taken", dialect->def.name);
    return false;
  }
  LOCAL_STR_MAP(seen);
  FOR_EACH(pass, plugin->passes) {
    Str name = str(pass->def.argument);
    if (!is_new || (!str_map_entry(&seen, name)->number++ && !pass_registry_find(name))) continue;
    buffer_format(error, "the name of pass '%S' is taken", name);
    return false;
  }
  return true;
}

static bool commit(Plugin *plugin, Registry *registry, bool is_new, Buffer *error) {
  if (!names_are_free(plugin, registry, is_new, error)) return false;
  for (size_t i = 0; registry && i < plugin->dialects.size; i++)
    registry_add(registry, &plugin->dialects.items[i]->def);
  if (!is_new) return true;
  FOR_EACH(pass, plugin->passes) pass_register(&pass->def);
  plugin->next = loaded;
  loaded = plugin;
  return true;
}

static Plugin *let_register(const MlircPluginInfo *info) {
  Plugin *plugin = NEW(Plugin);
  plugin->info = info;
  if (mlirLogicalResultIsFailure(info->registerAll((MlircPluginHost){plugin}))) plugin->has_failed = true;
  return plugin;
}

// No lock is held while the plugin registers, so another thread may load it meanwhile. The first to finish counts.
static bool load(const MlircPluginInfo *info, Registry *registry, Buffer *error) {
  pthread_mutex_lock(&lock);
  bool is_known = find_loaded(info);
  pthread_mutex_unlock(&lock);
  Plugin *fresh = is_known ? NULL : let_register(info);
  pthread_mutex_lock(&lock);
  Plugin *known = find_loaded(info), *plugin = known ? known : fresh;
  if (plugin->has_failed)
    buffer_format(error, "'%s' failed to register%s%S", info->name ? info->name : "", plugin->error.size ? ": " : "",
                  buffer_view(&plugin->error));
  bool committed = !plugin->has_failed && commit(plugin, registry, !known, error);
  pthread_mutex_unlock(&lock);
  if (fresh && (known || !committed)) discard(fresh);
  return committed;
}

bool plugin_load(Str path, Registry *registry, Buffer *error) {
  const MlircPluginInfo *info = open_plugin(path, error);
  return info && load(info, registry, error);
}
