// mlir-c/PassRegistry.h.
#include "capi/wrap.h"
#include "mlir-c/PassRegistry.h"
#include "pass/registry.h"

static const PassDef *def_of(MlircPassInfo pass) { return pass.ptr; }
static const Option *option_of(MlircPassOptionInfo option) { return option.ptr; }

intptr_t mlircPassRegistryGetNumPasses(void) { return (intptr_t)pass_registry_size(); }

MlircPassInfo mlircPassRegistryGetPass(intptr_t pos) {
  return (MlircPassInfo){IN_RANGE(NOTHING, pos, pass_registry_size()) ? pass_registry_at((size_t)pos) : NULL};
}

MlircPassInfo mlircPassRegistryLookup(MlirStringRef argument) {
  return (MlircPassInfo){VALID_STRING(NOTHING, argument) ? pass_registry_find(unwrap_str(argument)) : NULL};
}

MlirStringRef mlircPassInfoGetArgument(MlircPassInfo pass) {
  return wrap_str(VALID(pass) ? str(def_of(pass)->argument) : NO_STR);
}

MlirStringRef mlircPassInfoGetDescription(MlircPassInfo pass) {
  return wrap_str(VALID(pass) ? str(def_of(pass)->description) : NO_STR);
}

intptr_t mlircPassInfoGetNumOptions(MlircPassInfo pass) {
  return VALID(pass) ? (intptr_t)options_count(def_of(pass)->options) : 0;
}

MlircPassOptionInfo mlircPassInfoGetOption(MlircPassInfo pass, intptr_t pos) {
  if (!VALID(pass) || !IN_RANGE(pass, pos, options_count(def_of(pass)->options))) return (MlircPassOptionInfo){NULL};
  return (MlircPassOptionInfo){&def_of(pass)->options[pos]};
}

MlirStringRef mlircPassOptionInfoGetName(MlircPassOptionInfo option) {
  return wrap_str(VALID(option) ? str(option_of(option)->name) : NO_STR);
}

MlirStringRef mlircPassOptionInfoGetDescription(MlircPassOptionInfo option) {
  return wrap_str(VALID(option) ? str(option_of(option)->description) : NO_STR);
}

MlirStringRef mlircPassOptionInfoGetSyntax(MlircPassOptionInfo option) {
  return wrap_str(VALID(option) ? str(option_syntax(option_of(option))) : NO_STR);
}

MlirStringRef mlircPassOptionInfoGetDefault(MlircPassOptionInfo option) {
  return wrap_str(VALID(option) ? str(option_of(option)->initial) : NO_STR);
}
