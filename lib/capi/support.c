// mlir-c/Support.h.
#include "capi/wrap.h"
#include "support/thread_pool.h"

MlirStringRef mlirStringRefCreateFromCString(const char *text) {
  return wrap_str(NOT_NULL(NOTHING, text) ? str(text) : NO_STR);
}

bool mlirStringRefEqual(MlirStringRef string, MlirStringRef other) {
  return VALID_STRING(NOTHING, string) && VALID_STRING(NOTHING, other) &&
         str_equal(unwrap_str(string), unwrap_str(other));
}

MlirLlvmThreadPool mlirLlvmThreadPoolCreate(void) { return (MlirLlvmThreadPool){thread_pool_create()}; }

void mlirLlvmThreadPoolDestroy(MlirLlvmThreadPool pool) {
  if (pool.ptr) (void)ENSURE(thread_pool_destroy(pool.ptr), NOTHING, "'pool' is not from mlirLlvmThreadPoolCreate");
}

MlirTypeID mlirTypeIDCreate(const void *ptr) { return (MlirTypeID){ptr}; }
bool mlirTypeIDEqual(MlirTypeID typeID, MlirTypeID other) { return typeID.ptr == other.ptr; }
size_t mlirTypeIDHashValue(MlirTypeID typeID) { return hash_pointer(0, typeID.ptr); }

MlirTypeIDAllocator mlirTypeIDAllocatorCreate(void) { return (MlirTypeIDAllocator){NEW(Arena)}; }

void mlirTypeIDAllocatorDestroy(MlirTypeIDAllocator allocator) {
  if (allocator.ptr) arena_free(allocator.ptr);
  free(allocator.ptr);
}

MlirTypeID mlirTypeIDAllocatorAllocateTypeID(MlirTypeIDAllocator allocator) {
  return (MlirTypeID){VALID(allocator) ? arena_alloc(allocator.ptr, 1) : NULL};
}
