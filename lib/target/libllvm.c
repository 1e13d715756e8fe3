// Finding libLLVM, and handing it a module.
#include "target/libllvm.h"

#include "target/export.h"

#include <dlfcn.h>

#define NAME_OF(result, name, ...) "LLVM" #name "\0"

static const char core_names[] = LLVM_CORE_FUNCTIONS(NAME_OF), type_names[] = LLVM_TYPE_FUNCTIONS(NAME_OF),
                  jit_names[] = LLVM_JIT_FUNCTIONS(NAME_OF);

// The sonames of the releases that work, the best first.
static const char sonames[][16] = {"libLLVM.so.22.1", "libLLVM.so.21.1", "libLLVM.so.20.1", "libLLVM.so.19.1"};

static void *open_first(int flags) {
  void *handle = NULL;
  for (size_t i = 0; !handle && i < COUNT(sonames); i++) handle = dlopen(sonames[i], RTLD_LAZY | flags);
  return handle;
}

// NULL if the process has none.
static void *loaded_library(void) {
  void *program = dlopen(NULL, RTLD_LAZY);
  return dlsym(program, "LLVMContextCreate") ? program : open_first(RTLD_NOLOAD);
}

static void *open_library(Buffer *problem) {
  const char *named = secure_getenv(LIBLLVM_SETTING);
  bool is_named = named && *named;
  void *handle = is_named ? dlopen(named, RTLD_LAZY) : open_first(0);
  if (!handle && is_named) buffer_format(problem, "cannot load the LLVM that " LIBLLVM_SETTING " names: %s", dlerror());
  if (!handle && !is_named)
    buffer_format(problem,
                  "this needs %s: install it (Debian's package is libllvm22), or set " LIBLLVM_SETTING " to its path",
                  sonames[0]);
  return handle;
}

// Sets the fields from `first` on, which are in the order of the names.
static bool resolve(void *handle, const char *names, void *first, Buffer *problem) {
  for (void **field = first; *names; names += strlen(names) + 1) {
    if ((*field++ = dlsym(handle, names))) continue;
    buffer_format(problem, "this needs LLVM %d or later, but the library at hand has no %s", OLDEST_LLVM, names);
    return false;
  }
  return true;
}

bool libllvm_open(LibLlvm *llvm, LlvmUse use, Buffer *problem) {
  llvm->handle = use == LLVM_FOR_JIT ? NULL : loaded_library();
  if (!llvm->handle && !(llvm->handle = open_library(problem))) return false;
  if (!resolve(llvm->handle, core_names, (void *)&llvm->GetVersion, problem)) return false;
  llvm->GetVersion(&llvm->version, NULL, NULL);
  if (llvm->version < OLDEST_LLVM) {
    buffer_format(problem, "this needs LLVM %d or later, but the library at hand is LLVM %u", OLDEST_LLVM,
                  llvm->version);
    return false;
  }
  if (use == LLVM_FOR_JIT) return resolve(llvm->handle, jit_names, (void *)&llvm->GetErrorMessage, problem);
  return use == LLVM_FOR_CALLERS_MODULES || resolve(llvm->handle, type_names, (void *)&llvm->GetTypeKind, problem);
}

static Ref read_text(const LibLlvm *llvm, Ref context, Op *op, Str text) {
  enum { RETURN_STATUS = 2 };
  Ref module = NULL, buffer = llvm->CreateMemoryBufferWithMemoryRangeCopy(text.data, text.size, "LLVMDialectModule");
  char *message = NULL;
  bool is_refused =
      llvm->ParseIRInContext(context, buffer, &module, &message) || llvm->VerifyModule(module, RETURN_STATUS, &message);
  if (is_refused) {
    Str cause = str(message);
    while (cause.size && cause.data[cause.size - 1] == '\n') cause.size--;
    op_error(op, "is not valid as LLVM IR: %S", cause);
  }
  if (is_refused && module) llvm->DisposeModule(module);
  if (message) llvm->DisposeMessage(message);
  return is_refused ? NULL : module;
}

// LLVM's parser ends the process if a module with debug information is invalid. So that is first tried without.
static bool is_valid_without_debug_info(const LibLlvm *llvm, Op *op, ExportOptions options) {
  LOCAL_BUFFER(text);
  options.skips_debug_info = true;
  if (!export_module(op, options, &text, NULL)) return false;
  Ref context = llvm->ContextCreate();
  bool is_valid = read_text(llvm, context, op, buffer_view(&text));
  llvm->ContextDispose(context);
  return is_valid;
}

Ref libllvm_translate(const LibLlvm *llvm, Ref context, Op *op, ExportOptions options) {
  LOCAL_BUFFER(text);
  bool has_debug_info;
  options.llvm_version = llvm->version;
  if (!export_module(op, options, &text, &has_debug_info)) return NULL;
  if (has_debug_info && !is_valid_without_debug_info(llvm, op, options)) return NULL;
  return read_text(llvm, context, op, buffer_view(&text));
}
