// What the `fold` hook of an op works with. rewrite/fold.h calls the hooks.
#pragma once

#include "ir/op.h"

// What a fold hook is given. It creates and erases nothing, but may change its op and return FOLD_IN_PLACE.
struct Fold {
  Op *op;
  Attr *const *constants; // per operand: its constant value, or NULL
  ValueOrAttr *results;   // to fill in, one per result, with FOLD_REPLACED
  Arena scratch;          // for wide integers; released after the fold
};

// For ops with one result. Both take NULL, which fails.
static inline FoldStatus fold_to_value(Fold *fold, Value *value) {
  if (!value) return FOLD_FAILED;
  fold->results[0] = (ValueOrAttr){.value = value};
  return FOLD_REPLACED;
}
static inline FoldStatus fold_to_attr(Fold *fold, Attr *attr) {
  if (!attr) return FOLD_FAILED;
  fold->results[0] = (ValueOrAttr){.attr = attr};
  return FOLD_REPLACED;
}
// One value per result.
static inline FoldStatus fold_to_values(Fold *fold, Values values) {
  FOR_VALUES(each, values) fold->results[each_index] = (ValueOrAttr){.value = each};
  return FOLD_REPLACED;
}
