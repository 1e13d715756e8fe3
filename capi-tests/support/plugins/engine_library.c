// A shared library for the execution engine, with MLIR's hooks. It fills the llvm::StringMap as LLVM's code would, and
// does not name libLLVM as a dependency.
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

typedef struct Entry {
  size_t key_size;
  void *value;
  char key[];
} Entry;

typedef struct StringMap {
  Entry **buckets;
  unsigned bucket_count, item_count, tombstone_count, item_size;
} StringMap;

// Bound when it is first called.
void *allocate_buffer(size_t size, size_t alignment) __asm__("_ZN4llvm15allocate_bufferEmm");
EXPORTED void initialize(StringMap *exports) __asm__("__mlir_execution_engine_init");
EXPORTED void destroy(void) __asm__("__mlir_execution_engine_destroy");

EXPORTED int engine_library_users;

static int secret(void) { return 42; }

void initialize(StringMap *exports) {
  enum { BUCKETS = 16 };
  static const char name[] = "engine_library_secret";
  Entry *entry = allocate_buffer(exports->item_size + sizeof name, _Alignof(Entry));
  *entry = (Entry){strlen(name), (void *)secret};
  memcpy(entry->key, name, sizeof name);
  exports->buckets = (Entry **)calloc(BUCKETS + 1, sizeof(Entry *) + sizeof(unsigned));
  exports->buckets[BUCKETS / 2] = entry;
  exports->bucket_count = BUCKETS;
  exports->item_count = 1;
  engine_library_users++;
}

void destroy(void) { engine_library_users--; }
