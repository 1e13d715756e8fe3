// mlir-c/DataLayout.h.
#include "mlir-c/DataLayout.h"

#include "capi/define/define.h"
#include "foreign/data_layout.h"

// All zero after a misuse.
static TypeLayout measure_at(const char *caller, MlirType type, MlirOperation scope) {
  if (!VALID(type) || !OPTIONAL(type, scope)) return (TypeLayout){0};
  return layout_of(layout_at(unwrap(scope)), unwrap(type));
}

uint64_t mlircTypeGetSizeInBits(MlirType type, MlirOperation scope) { return measure_at(__func__, type, scope).bits; }
uint64_t mlircTypeGetSize(MlirType type, MlirOperation scope) {
  return (measure_at(__func__, type, scope).bits + 7) / 8;
}
uint64_t mlircTypeGetAbiAlignment(MlirType type, MlirOperation scope) {
  return measure_at(__func__, type, scope).alignment;
}
uint64_t mlircTypeGetPreferredAlignment(MlirType type, MlirOperation scope) {
  return measure_at(__func__, type, scope).preferred_alignment;
}

static bool defines_type(const ForeignTerm *term) {
  FOR_EACH(def, term->dialect->types)
    if (def == &term->def.term) return true;
  return false;
}

void mlircTermDefSetDataLayout(MlircTermDef def, MlircTypeLayoutCallback measure, void *userData,
                               MlircDestructor deleteUserData) {
  if (!OPEN_TERM(def) || !NOT_NULL(def, measure) ||
      !ENSURE(defines_type(term_def_of(def)), def, "'def' defines no type"))
    return;
  ForeignTerm *term = term_def_of(def);
  ForeignLayout *layout = foreign_add_layout(term);
  SET_CLOSURE(term->dialect, layout->measure, measure);
}
