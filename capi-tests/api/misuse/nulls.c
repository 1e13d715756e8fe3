// Where the report of a null goes, and the hooks.
#include "misuse.h"

#include <criterion/redirect.h>
#include <mlir-c/Hooks.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

SUITE(nulls);

Test(nulls, go_to_a_context_that_another_argument_leads_to) {
  MlirOperation op = keep(create_op("t.a"));
  CHECK_REFUSED(mlirBlockAppendOwnedOperation((MlirBlock){NULL}, op), "'block' is null");
  CHECK_REFUSED(mlirOperationPrint(op, NULL, NULL), "'callback' is null");
  CHECK_REFUSED_ZERO(mlirTupleTypeGet(context, 2, NULL), "'elements' is null");
  CHECK_REFUSED_ZERO(mlirBlockCreate(2, ((MlirType[]){{NULL}, type("i1")}), NULL), "'types[0]' is null");
  CHECK_REFUSED_ZERO(mlirIdentifierGet(context, mlirStringRefCreate(NULL, 3)), "'text' has no data");
}

SUITE(hooks);

static void count_deletion(void *count) { ++*(int *)count; }

Test(hooks, misuse) {
  int deletions = 0;
  mlircSetMisuseHook(collect, &deletions, count_deletion);
  CHECK_INT(mlirOperationGetNumOperands((MlirOperation){NULL}), 0);
  CHECK_TEXT(take_text(), "mlirOperationGetNumOperands: 'op' is null");
  mlircSetMisuseHook(NULL, NULL, NULL);
  CHECK_INT(deletions, 1);
  cr_redirect_stderr();
  mlirOperationDestroy((MlirOperation){NULL});
  cr_expect_stderr_eq_str("error: mlirOperationDestroy: 'op' is null\n");
}

// Sanitizers need their address space, and end the process themselves when memory runs out.
#ifndef MLIRC_PLAIN_MALLOC
static void exit_with(size_t size, void *status) { _exit(size ? *(int *)status : 0); }

Test(hooks, out_of_memory, .exit_code = 7) {
  mlircSetOutOfMemoryHook(exit_with, &(int){7}, NULL);
  MlirType huge = type("i16000000");
  setrlimit(RLIMIT_AS, &(struct rlimit){1 << 20, 1 << 20});
  for (int i = 0; i < 1000; i++) mlirIntegerAttrGet(huge, i);
}
#endif
