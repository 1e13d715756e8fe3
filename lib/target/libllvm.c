// Finding libLLVM, and handing it a module.
#include "target/libllvm.h"

#include "support/os/loader.h"
#include "target/export.h"

#include <dlfcn.h>

#define NAME_OF(result, name, ...) "LLVM" #name "\0"

static const char core_names[] = LLVM_CORE_FUNCTIONS(NAME_OF), type_names[] = LLVM_TYPE_FUNCTIONS(NAME_OF),
                  jit_names[] = LLVM_JIT_FUNCTIONS(NAME_OF);

// The sonames of the releases that work, the best first.
static const char sonames[][16] = {"libLLVM.so.22.1", "libLLVM.so.21.1", "libLLVM.so.20.1", "libLLVM.so.19.1"};

// NULL if there is none.
static const char *named_library(void) {
  const char *named = secure_getenv(LIBLLVM_SETTING);
  return named && *named ? named : NULL;
}

static void *open_library(Buffer *problem) {
  const char *named = named_library();
  void *handle = named ? dlopen(named, RTLD_LAZY) : NULL;
  for (size_t i = 0; !named && !handle && i < COUNT(sonames); i++) handle = dlopen(sonames[i], RTLD_LAZY);
  if (!handle && named) buffer_format(problem, "cannot load the LLVM that " LIBLLVM_SETTING " names: %s", dlerror());
  if (!handle && !named)
    buffer_format(problem,
                  "this needs %s: install it (Debian's package is libllvm22), or set " LIBLLVM_SETTING " to its path",
                  sonames[0]);
  return handle;
}

// Sets the fields from `first` on, which are in the order of the names.
static bool resolve(void *handle, const char *names, void *first, Buffer *problem) {
  for (void **field = first; *names; names += strlen(names) + 1) {
    *field = dlsym(handle, names);
    if (*field++) continue;
    buffer_format(problem, "this needs LLVM %d or later, but the library at hand has no %s", OLDEST_LLVM, names);
    return false;
  }
  return true;
}

static bool resolve_core(LibLlvm *llvm, Buffer *problem) {
  if (!llvm->handle || !resolve(llvm->handle, core_names, (void *)&llvm->GetVersion, problem)) return false;
  llvm->GetVersion(&llvm->version, NULL, NULL);
  if (llvm->version >= OLDEST_LLVM) return true;
  buffer_format(problem, "this needs LLVM %d or later, but the library at hand is LLVM %u", OLDEST_LLVM, llvm->version);
  return false;
}

bool libllvm_open(LibLlvm *llvm, Buffer *problem) {
  DEFER_ISOLATION();
  llvm->handle = open_library(problem);
  return resolve_core(llvm, problem) && resolve(llvm->handle, jit_names, (void *)&llvm->OrcCreateLLJIT, problem);
}

// The caller's library

typedef struct Probe {
  void *library;
  Ref context;
} Probe;

// Each release lays a context out in its own way. So only its own library finds the types in it that every context has.
static bool understands_context(void *user, UNUSED Buffer *answer) {
  enum { DOUBLE_KIND = 3, INTEGER_KIND = 8 };
  const Probe *probe = user;
  Ref (*integer_in)(Ref, unsigned) = (Ref (*)(Ref, unsigned))dlsym(probe->library, "LLVMIntTypeInContext");
  Ref (*double_in)(Ref) = (Ref (*)(Ref))dlsym(probe->library, "LLVMDoubleTypeInContext");
  Ref (*context_of)(Ref) = (Ref (*)(Ref))dlsym(probe->library, "LLVMGetTypeContext");
  int (*kind_of)(Ref) = (int (*)(Ref))dlsym(probe->library, "LLVMGetTypeKind");
  unsigned (*width_of)(Ref) = (unsigned (*)(Ref))dlsym(probe->library, "LLVMGetIntTypeWidth");
  Ref number = double_in(probe->context);
  if (context_of(number) != probe->context || kind_of(number) != DOUBLE_KIND) return false;
  FOR_EACH(width, INTS(1, 32, 128)) {
    number = integer_in(probe->context, (unsigned)width);
    if (context_of(number) != probe->context || kind_of(number) != INTEGER_KIND || width_of(number) != width)
      return false;
  }
  return true;
}

static bool is_named_library(void *library) {
  void *named = named_library() ? dlopen(named_library(), RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (named) dlclose(named);
  return named == library;
}

// The wrong library may crash on the context, so each is tried in isolation.
static void *library_of(Ref context, Buffer *problem) {
  LOCAL_VEC(LibraryVec, loaded);
  LOCAL_VEC(LibraryVec, fitting);
  loader_find_definers("LLVMContextCreate", &loaded);
  FOR_EACH(library, loaded) {
    LOCAL_BUFFER(answer);
    IsolatedOutcome outcome = isolate(understands_context, &(Probe){library, context}, &answer);
    if (outcome == ISOLATED_NOT_STARTED) {
      buffer_str(problem, buffer_view(&answer));
      return NULL;
    }
    if (outcome != ISOLATED_SUCCEEDED) continue;
    if (is_named_library(library)) return library;
    vec_push(&fitting, library);
  }
  if (fitting.size == 1) return fitting.items[0];
  buffer_text(problem, fitting.size ? "the LLVM context may be from any of several libraries that are loaded: "
                                      "set " LIBLLVM_SETTING " to the path of its own"
                                    : "the LLVM context is from no loaded library that exports LLVM's C API");
  return NULL;
}

bool libllvm_open_for(LibLlvm *llvm, Ref context, Buffer *problem) {
  llvm->handle = library_of(context, problem);
  return resolve_core(llvm, problem) && resolve(llvm->handle, type_names, (void *)&llvm->GetTypeKind, problem);
}

// Calling it

bool libllvm_succeeds(const LibLlvm *llvm, LlvmError error, Buffer *problem) {
  if (!error) return true;
  char *message = llvm->GetErrorMessage(error);
  if (problem) buffer_format(problem, problem->size ? "; %s" : "%s", message);
  llvm->DisposeErrorMessage(message);
  return false;
}

typedef struct LlvmWork {
  const LibLlvm *llvm;
  IsolatedWork work;
  void *user;
} LlvmWork;

// After a handler of its own, or the host's, LLVM would delete the files that the host wants removed on a crash.
static bool work_until_fatal_error(void *user, Buffer *answer) {
  const LlvmWork *work = user;
  work->llvm->ResetFatalErrorHandler();
  work->llvm->InstallFatalErrorHandler(isolate_give_up);
  return work->work(work->user, answer);
}

bool libllvm_isolate(const LibLlvm *llvm, IsolatedWork work, void *user, Buffer *answer) {
  IsolatedOutcome outcome = isolate(work_until_fatal_error, &(LlvmWork){llvm, work, user}, answer);
  if (outcome != ISOLATED_ENDED) return outcome == ISOLATED_SUCCEEDED;
  LOCAL_BUFFER(cause);
  buffer_str(&cause, buffer_view(answer));
  answer->size = 0;
  buffer_format(answer, "LLVM gave up: %S", buffer_view(&cause));
  return false;
}

static void append_refusal(const LibLlvm *llvm, char *message, Buffer *problem) {
  buffer_format(problem, "it is not valid as LLVM IR: %S", str_trim(str(message)));
  llvm->DisposeMessage(message);
}

// The parser refuses a context that discards the names of values.
static Ref parse(const LibLlvm *llvm, Ref context, Str text, Buffer *problem) {
  DEFER_ISOLATION();
  Ref buffer = llvm->CreateMemoryBufferWithMemoryRangeCopy(text.data, text.size, "LLVMDialectModule");
  Ref module = NULL;
  char *message = NULL;
  int discards_names = llvm->ContextShouldDiscardValueNames(context);
  llvm->ContextSetDiscardValueNames(context, false);
  if (llvm->ParseIRInContext(context, buffer, &module, &message)) append_refusal(llvm, message, problem);
  llvm->ContextSetDiscardValueNames(context, discards_names);
  return module;
}

Ref libllvm_read(const LibLlvm *llvm, Ref context, Str text, Buffer *problem) {
  enum { RETURN_STATUS = 2 };
  Ref module = parse(llvm, context, text, problem);
  char *message = NULL;
  if (!module || !llvm->VerifyModule(module, RETURN_STATUS, &message)) return module;
  append_refusal(llvm, message, problem);
  return NULL;
}

typedef struct Reading {
  const LibLlvm *llvm;
  Str text;
} Reading;

static bool read_on_trial(void *user, Buffer *answer) {
  const Reading *reading = user;
  return libllvm_read(reading->llvm, reading->llvm->ContextCreate(), reading->text, answer);
}

Ref libllvm_translate(const LibLlvm *llvm, Ref context, Op *op) {
  LOCAL_BUFFER(text);
  LOCAL_BUFFER(problem);
  if (!export_module(op, (ExportOptions){.llvm_version = llvm->version}, &text)) return NULL;
  bool is_readable = libllvm_isolate(llvm, read_on_trial, &(Reading){llvm, buffer_view(&text)}, &problem);
  Ref module = is_readable ? parse(llvm, context, buffer_view(&text), &problem) : NULL;
  if (!module) op_error(op, "cannot be translated: %S", buffer_view(&problem));
  return module;
}
