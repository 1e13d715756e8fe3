// The shared libraries of an engine, and MLIR's protocol for them. A library that defines both of these functions has
// them called when the engine is made and destroyed:
//
//     void __mlir_execution_engine_init(llvm::StringMap<void *> &exports);
//     void __mlir_execution_engine_destroy();
//
// The library fills the map with LLVM's own code. We only make an empty one and read it afterwards, by the layout of
// llvm/ADT/StringMap.h and StringMapEntry.h.
#include "target/libraries.h"

#include <dlfcn.h>

// llvm::deallocate_buffer(void *, size_t size, size_t alignment)
#define DEALLOCATE_BUFFER "_ZN4llvm17deallocate_bufferEPvmm"

typedef struct LlvmStringEntry {
  size_t key_size;
  void *value;
  char key[]; // and a NUL
} LlvmStringEntry;

typedef struct LlvmStringMap {
  LlvmStringEntry **buckets; // from calloc
  unsigned bucket_count, item_count, tombstone_count, item_size;
} LlvmStringMap;

static bool is_entry(const LlvmStringEntry *bucket) {
  const uintptr_t tombstone = UINTPTR_MAX << 3;
  return bucket && (uintptr_t)bucket != tombstone;
}

static void take_exports(Libraries *libraries, const LibLlvm *llvm, LlvmStringMap map) {
  void (*deallocate)(void *, size_t, size_t) = (void (*)(void *, size_t, size_t))dlsym(llvm->handle, DEALLOCATE_BUFFER);
  for (unsigned i = 0; i < map.bucket_count; i++) {
    LlvmStringEntry *entry = map.buckets[i];
    if (!is_entry(entry)) continue;
    Str name = arena_str(&libraries->names, (Str){entry->key, entry->key_size});
    StrMapEntry *export = str_map_entry(&libraries->exports, name);
    if (!export->value) export->value = entry->value;
    if (deallocate) deallocate(entry, sizeof *entry + entry->key_size + 1, _Alignof(LlvmStringEntry));
  }
  free((void *)map.buckets);
}

// Under MLIR's own engine the process has LLVM's symbols, so a library need not name libLLVM as a dependency.
static bool share_llvm_with(void *library, const LibLlvm *llvm, Buffer *problem) {
  Dl_info info;
  if (dlsym(library, DEALLOCATE_BUFFER) || !dladdr((void *)llvm->GetVersion, &info)) return true;
  return loader_open_globally(str(info.dli_fname), problem);
}

bool libraries_add(Libraries *libraries, const LibLlvm *llvm, Str path, Buffer *problem) {
  void *library = loader_open_globally(path, problem);
  if (!library) return false;
  vec_push(&libraries->handles, library);
  void (*initialize)(LlvmStringMap *) = (void (*)(LlvmStringMap *))dlsym(library, "__mlir_execution_engine_init");
  void *destroy = dlsym(library, "__mlir_execution_engine_destroy");
  if (!initialize || !destroy) return true;
  if (!share_llvm_with(library, llvm, problem)) return false;
  LlvmStringMap map = {.item_size = sizeof(LlvmStringEntry)};
  initialize(&map);
  take_exports(libraries, llvm, map);
  vec_push(&libraries->destroyers, destroy);
  return true;
}

void *libraries_find(const Libraries *libraries, const char *name) {
  void *address = str_map_get(&libraries->exports, str(name));
  for (size_t i = 0; !address && i < libraries->handles.size; i++) address = dlsym(libraries->handles.items[i], name);
  return address;
}

void libraries_close(Libraries *libraries) {
  FOR_EACH(destroy, libraries->destroyers) ((void (*)(void))destroy)();
  FOR_EACH(library, libraries->handles) dlclose(library);
  vec_free(&libraries->handles);
  vec_free(&libraries->destroyers);
  str_map_free(&libraries->exports);
  arena_free(&libraries->names);
}
