// mlir-c/WeakRef.h.
#include "capi/wrap.h"
#include "ir/context/weak.h"
#include "mlir-c/WeakRef.h"

MlircWeakRef mlircOperationGetWeakRef(MlirOperation op) {
  return (MlircWeakRef){VALID(op) ? weak_acquire(context_of(op), op.ptr) : NULL};
}

MlircWeakRef mlircBlockGetWeakRef(MlirBlock block) {
  return (MlircWeakRef){VALID(block) ? weak_acquire_block(unwrap(block)) : NULL};
}

MlircWeakRef mlircValueGetWeakRef(MlirValue value) {
  if (!VALID(value)) return (MlircWeakRef){NULL};
  const Op *owner = value_op(unwrap(value));
  if (!owner) value_as_argument(unwrap(value))->has_weak_cell = true;
  return (MlircWeakRef){weak_acquire(context_of(value), owner ? owner : value.ptr)};
}

bool mlircWeakRefIsAlive(MlircWeakRef ref) { return VALID(ref) && ((WeakCell *)ref.ptr)->is_alive; }

void mlircWeakRefRelease(MlircWeakRef ref) {
  if (VALID(ref)) weak_release(ref.ptr);
}
