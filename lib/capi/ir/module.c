// mlir-c/IR.h: modules, and parsing of operations.
#include "bytecode/bytecode.h"
#include "capi/ir/placement.h"
#include "capi/wrap.h"
#include "support/file.h"

static Op *parse_whole(MlirContext context, Str source, Str name, bool wraps) {
  ParseOptions options = {.name = name.size ? name : str("-"), .wraps = wraps, .verifies = true};
  return source_read(unwrap(context), source, options, NULL);
}

MlirOperation mlirOperationCreateParse(MlirContext context, MlirStringRef source, MlirStringRef sourceName) {
  if (!VALID(context) || !VALID_STRING(context, source) || !VALID_STRING(context, sourceName))
    return (MlirOperation){NULL};
  return wrap(parse_whole(context, unwrap_str(source), unwrap_str(sourceName), false));
}

MlirModule mlirModuleCreateEmpty(MlirLocation location) {
  return (MlirModule){VALID(location) ? module_create(unwrap_loc(location)) : NULL};
}

MlirModule mlirModuleCreateParse(MlirContext context, MlirStringRef source) {
  if (!VALID(context) || !VALID_STRING(context, source)) return (MlirModule){NULL};
  return (MlirModule){parse_whole(context, unwrap_str(source), NO_STR, true)};
}

MlirModule mlirModuleCreateParseFromFile(MlirContext context, MlirStringRef fileName) {
  if (!VALID(context) || !VALID_STRING(context, fileName)) return (MlirModule){NULL};
  Str path = unwrap_str(fileName);
  LOCAL_BUFFER(source);
  int error = file_read(path, &source);
  if (error) {
    error_at(loc_unknown(unwrap(context)), "cannot read '%S': %s", path, strerror(error));
    return (MlirModule){NULL};
  }
  return (MlirModule){parse_whole(context, buffer_view(&source), str_is(path, "-") ? str("<stdin>") : path, true)};
}

void mlirModuleDestroy(MlirModule module) {
  if (module.ptr && OP_IS_IDLE(module) && !op_erase_if_unused(unwrap(module)))
    (void)MISUSE(module, "something inside 'module' is still used");
}

bool mlirModuleEqual(MlirModule module, MlirModule other) { return module.ptr == other.ptr; }
size_t mlirModuleHashValue(MlirModule module) { return hash_pointer(0, module.ptr); }
MlirContext mlirModuleGetContext(MlirModule module) { return wrap(VALID(module) ? context_of(module) : NULL); }

MlirBlock mlirModuleGetBody(MlirModule module) {
  if (!VALID(module) || !ENSURE(op_region_count(unwrap(module)), module, "'module' has no region"))
    return (MlirBlock){NULL};
  return wrap(op_body(unwrap(module), 0));
}

MlirOperation mlirModuleGetOperation(MlirModule module) { return wrap(unwrap(module)); }

MlirModule mlirModuleFromOperation(MlirOperation op) {
  return (MlirModule){VALID(op) && op_is(unwrap(op), &builtin_module) ? op.ptr : NULL};
}
