// Shape reification.
#include "interfaces/reify.h"

DEFINE_INTERFACE(ReifyInterface);

bool reify_sizes(Rewriter *rewriter, Value *value, ValueOrAttrVec *sizes) {
  const ReifyInterface *reify = value_op(value) ? op_model(value_op(value), ReifyInterface) : NULL;
  if (reify) reify->sizes(rewriter, value_op(value), value_index(value), sizes);
  return reify != NULL;
}
