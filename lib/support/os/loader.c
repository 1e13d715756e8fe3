// Shared libraries, through the dynamic loader of ELF systems.
#include "support/os/loader.h"

#include "support/arena.h"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

// The loader knows a library by the name that it was opened with, which must not depend on the working folder.
static const char *absolute_if_present(Arena *arena, const char *path) {
  char *folder = *path == '/' || access(path, F_OK) ? NULL : getcwd(NULL, 0);
  if (folder) path = arena_format(arena, "%s/%s", folder, path);
  free(folder);
  return path;
}

void *loader_open_globally(Str path, Buffer *problem) {
  if (!path.size || memchr(path.data, '\0', path.size)) {
    buffer_text(problem, "cannot load a shared library: its path is empty or holds a NUL");
    return NULL;
  }
  LOCAL_ARENA(arena);
  const char *name = absolute_if_present(&arena, arena_str(&arena, path).data);
  void *handle = dlopen(name, RTLD_LAZY | RTLD_GLOBAL | RTLD_NODELETE);
  if (!handle) buffer_format(problem, "cannot load a shared library: %s", dlerror());
  return handle;
}

static int append_name(struct dl_phdr_info *library, UNUSED size_t size, void *names) {
  buffer_format(names, "%s%c", library->dlpi_name, '\0');
  return 0;
}

static bool defines(void *handle, const char *symbol) {
  void *address = dlsym(handle, symbol);
  Dl_info info;
  void *definer = NULL;
  void *library = NULL;
  return address && dladdr1(address, &info, &definer, RTLD_DL_LINKMAP) && !dlinfo(handle, RTLD_DI_LINKMAP, &library) &&
         definer == library;
}

void loader_find_definers(const char *symbol, LibraryVec *handles) {
  LOCAL_BUFFER(names); // opening a library while the loader lists them could deadlock
  dl_iterate_phdr(append_name, &names);
  for (const char *name = names.data; name < names.data + names.size; name += strlen(name) + 1) {
    void *handle = dlopen(*name ? name : NULL, RTLD_LAZY | RTLD_NOLOAD);
    if (handle && defines(handle, symbol))
      vec_push(handles, handle);
    else if (handle)
      dlclose(handle);
  }
}
