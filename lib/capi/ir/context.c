// mlir-c/IR.h: contexts, dialects, registries and identifiers.
#include "capi/wrap.h"
#include "dialect/all.h"
#include "ir/context/parallel.h"
#include "text/text.h"

// Contexts

static void register_all(Context *context, const Registry *registry) {
  FOR_EACH(def, *registry) context_register(context, def);
}

MlirContext mlirContextCreate(void) { return mlirContextCreateWithThreading(true); }

MlirContext mlirContextCreateWithThreading(bool threadingEnabled) {
  return wrap(context_create(&text_hooks, all_external_models, threadingEnabled));
}

MlirContext mlirContextCreateWithRegistry(MlirDialectRegistry registry, bool threadingEnabled) {
  if (!VALID(registry)) return (MlirContext){NULL};
  Context *context = context_create(&text_hooks, all_external_models, threadingEnabled);
  register_all(context, unwrap(registry));
  return wrap(context);
}

void mlirContextDestroy(MlirContext context) {
  if (context.ptr && IS_IDLE(context, context.ptr)) context_destroy(unwrap(context));
}

bool mlirContextEqual(MlirContext context, MlirContext other) { return context.ptr == other.ptr; }

void mlirContextSetAllowUnregisteredDialects(MlirContext context, bool allow) {
  if (VALID(context)) unwrap(context)->allows_unregistered = allow;
}

bool mlirContextGetAllowUnregisteredDialects(MlirContext context) {
  return VALID(context) && unwrap(context)->allows_unregistered;
}

intptr_t mlirContextGetNumRegisteredDialects(MlirContext context) {
  if (!VALID(context)) return 0;
  context_lock(unwrap(context));
  size_t count = unwrap(context)->registry.size;
  context_unlock(unwrap(context));
  return (intptr_t)count;
}

intptr_t mlirContextGetNumLoadedDialects(MlirContext context) {
  if (!VALID(context)) return 0;
  intptr_t count = 0;
  FOR_DIALECTS(dialect, unwrap(context)) count++;
  return count;
}

void mlirContextAppendDialectRegistry(MlirContext context, MlirDialectRegistry registry) {
  if (VALID(context, registry)) register_all(unwrap(context), unwrap(registry));
}

MlirDialect mlirContextGetOrLoadDialect(MlirContext context, MlirStringRef name) {
  return wrap(VALID(context) && VALID_STRING(context, name) ? context_load_dialect(unwrap(context), unwrap_str(name))
                                                            : NULL);
}

MlirDialect mlirContextGetLoadedDialect(MlirContext context, MlirStringRef name) {
  return wrap(VALID(context) && VALID_STRING(context, name) ? context_find_dialect(unwrap(context), unwrap_str(name))
                                                            : NULL);
}

void mlirContextLoadAllAvailableDialects(MlirContext context) {
  if (VALID(context)) context_load_all(unwrap(context));
}

bool mlirContextIsRegisteredOperation(MlirContext context, MlirStringRef name) {
  return VALID(context) && VALID_STRING(context, name) && op_info_registered(unwrap(context), unwrap_str(name));
}

// Threads

void mlirContextEnableMultithreading(MlirContext context, bool enable) {
  if (VALID(context)) unwrap(context)->threaded = enable;
}

void mlirContextSetThreadPool(MlirContext context, MlirLlvmThreadPool threadPool) {
  if (!VALID(context, threadPool)) return;
  unwrap(context)->thread_pool = threadPool.ptr;
  unwrap(context)->threaded = true;
}

MlirLlvmThreadPool mlirContextGetThreadPool(MlirContext context) {
  return (MlirLlvmThreadPool){VALID(context) ? (void *)context_pool(unwrap(context)) : NULL};
}

unsigned mlirContextGetNumThreads(MlirContext context) {
  if (!VALID(context)) return 0;
  return unwrap(context)->threaded ? thread_pool_size() : 1;
}

// Dialects and registries

bool mlirDialectEqual(MlirDialect dialect, MlirDialect other) { return dialect.ptr == other.ptr; }
MlirContext mlirDialectGetContext(MlirDialect dialect) { return wrap(VALID(dialect) ? context_of(dialect) : NULL); }

MlirStringRef mlirDialectGetNamespace(MlirDialect dialect) {
  return wrap_str(VALID(dialect) ? unwrap(dialect)->name : NO_STR);
}

MlirStringRef mlirDialectHandleGetNamespace(MlirDialectHandle handle) {
  return wrap_str(VALID(handle) ? str(unwrap(handle)->name) : NO_STR);
}

void mlirDialectHandleInsertDialect(MlirDialectHandle handle, MlirDialectRegistry registry) {
  if (VALID(handle, registry)) registry_add(unwrap(registry), unwrap(handle));
}

void mlirDialectHandleRegisterDialect(MlirDialectHandle handle, MlirContext context) {
  if (VALID(handle, context)) context_register(unwrap(context), unwrap(handle));
}

MlirDialect mlirDialectHandleLoadDialect(MlirDialectHandle handle, MlirContext context) {
  return wrap(VALID(handle, context) ? context_load(unwrap(context), unwrap(handle)) : NULL);
}

MlirDialectRegistry mlirDialectRegistryCreate(void) {
  Registry *registry = NEW(Registry);
  registry_add(registry, &builtin_dialect);
  return (MlirDialectRegistry){registry};
}

void mlirDialectRegistryDestroy(MlirDialectRegistry registry) {
  if (registry.ptr) vec_free(registry.ptr);
  free(registry.ptr);
}

// Identifiers

MlirIdentifier mlirIdentifierGet(MlirContext context, MlirStringRef text) {
  return wrap_identifier(VALID(context) && VALID_STRING(context, text) ? attr_string(unwrap(context), unwrap_str(text))
                                                                       : NULL);
}

bool mlirIdentifierEqual(MlirIdentifier identifier, MlirIdentifier other) { return identifier.ptr == other.ptr; }

MlirContext mlirIdentifierGetContext(MlirIdentifier identifier) {
  return wrap(VALID(identifier) ? context_of(identifier) : NULL);
}

MlirStringRef mlirIdentifierStr(MlirIdentifier identifier) {
  return wrap_str(VALID(identifier) ? attr_str(unwrap(identifier)) : NO_STR);
}
