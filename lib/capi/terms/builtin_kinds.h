// What the functions of all builtin kinds of type and attribute have in common.
#pragma once

#include "capi/wrap.h"

// Defines mlirTypeIsAX, mlirXTypeGetTypeID and mlirXTypeGetName.
#define DEFINE_TYPE_KIND(X, kind)                                                                                      \
  bool mlirTypeIsA##X(MlirType type) { return HAS_KIND(type, kind); }                                                  \
  MlirTypeID mlir##X##TypeGetTypeID(void) { return kind_id(kind); }                                                    \
  MlirStringRef mlir##X##TypeGetName(void) { return kind_name(kind); }

// Defines mlirAttributeIsAX, mlirXAttrGetTypeID and mlirXAttrGetName.
#define DEFINE_ATTR_KIND(X, kind)                                                                                      \
  bool mlirAttributeIsA##X(MlirAttribute attr) { return HAS_KIND(attr, kind); }                                        \
  MlirTypeID mlir##X##AttrGetTypeID(void) { return kind_id(kind); }                                                    \
  MlirStringRef mlir##X##AttrGetName(void) { return kind_name(kind); }

// A check that a `_problem` function found none. `checked` is NULL, or points to the location that a `Checked` getter
// was given, where the problem is then an ordinary error.
#define NO_PROBLEM(about, checked, problem) has_no_problem(CALLER, context_of(about), checked, problem)

static inline bool has_no_problem(const char *caller, Context *context, const MlirLocation *checked,
                                  const char *problem) {
  if (!problem) return true;
  return checked ? error_at(unwrap_loc(*checked), "%s", problem) : MISUSE(wrap(context), "%s", problem);
}
