// mlir-c/ErrorScope.h.
#include "ir/context/error_scope.h"

#include "capi/wrap.h"
#include "mlir-c/ErrorScope.h"

void mlircErrorScopeBegin(void) { error_scope_begin(); }

MlircErrors mlircErrorScopeEnd(void) {
  return (MlircErrors){ENSURE(error_scope_is_open(), NOTHING, "this thread has no open scope") ? error_scope_end()
                                                                                               : NULL};
}

MlirStringRef mlircErrorsGetText(MlircErrors errors) {
  return wrap_str(VALID(errors) ? buffer_view(&((Errors *)errors.ptr)->text) : NO_STR);
}

void mlircErrorsDestroy(MlircErrors errors) {
  if (errors.ptr) buffer_free(&((Errors *)errors.ptr)->text);
  free(errors.ptr);
}
