// Support.h and Debug.h: strings, results, type IDs, thread pools and the debug switch.
#include "support/fixture.h"

#include <mlir-c/Debug.h>

SUITE(support);

Test(support, strings) {
  const char *text = "one two";
  MlirStringRef whole = mlirStringRefCreateFromCString(text);
  CHECK(whole.data == text && whole.length == 7);
  CHECK(mlirStringRefEqual(mlirStringRefCreate(text, 3), str("one")));
  CHECK(!mlirStringRefEqual(whole, str("one")));
  CHECK(!mlirStringRefEqual(str("one"), str("two")));
  CHECK(mlirStringRefEqual(mlirStringRefCreate(NULL, 0), str("")));
}

Test(support, results) {
  CHECK(mlirLogicalResultIsSuccess(mlirLogicalResultSuccess()));
  CHECK(mlirLogicalResultIsFailure(mlirLogicalResultFailure()));
  CHECK(!mlirLogicalResultIsSuccess(mlirLogicalResultFailure()));
}

Test(support, type_ids) {
  static const int64_t anchors[2];
  MlirTypeID id = mlirTypeIDCreate(&anchors[0]);
  CHECK(!mlirTypeIDIsNull(id));
  CHECK(mlirTypeIDEqual(id, mlirTypeIDCreate(&anchors[0])));
  CHECK(!mlirTypeIDEqual(id, mlirTypeIDCreate(&anchors[1])));
  CHECK(mlirTypeIDHashValue(id) == mlirTypeIDHashValue(mlirTypeIDCreate(&anchors[0])));

  MlirTypeIDAllocator allocator = mlirTypeIDAllocatorCreate();
  MlirTypeID first = mlirTypeIDAllocatorAllocateTypeID(allocator);
  for (int i = 0; i < 1000; i++) CHECK(!mlirTypeIDEqual(first, mlirTypeIDAllocatorAllocateTypeID(allocator)));
  mlirTypeIDAllocatorDestroy(allocator);
}

Test(support, thread_pools) {
  MlirLlvmThreadPool pool = mlirLlvmThreadPoolCreate();
  MlirContext other = mlirContextCreateWithThreading(false);
  CHECK_INT(mlirContextGetNumThreads(other), 1);
  mlirContextSetThreadPool(other, pool);
  CHECK_SAME(mlirContextGetThreadPool(other), pool);
  CHECK(mlirContextGetNumThreads(other) >= 1);
  mlirContextEnableMultithreading(other, false);
  CHECK_INT(mlirContextGetNumThreads(other), 1);
  mlirContextDestroy(other);
  mlirLlvmThreadPoolDestroy(pool);

  mlirContextEnableMultithreading(context, true);
  CHECK(mlirContextGetThreadPool(context).ptr);
}

Test(support, debug_switch) {
  CHECK(!mlirIsGlobalDebugEnabled());
  mlirEnableGlobalDebug(true);
  CHECK(mlirIsGlobalDebugEnabled());
  mlirEnableGlobalDebug(false);
}
