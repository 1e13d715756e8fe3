// From the text of LLVM IR to an object file.
#include "target/compile.h"

#include <dlfcn.h>
#include <pthread.h>

#if defined(__x86_64__) || defined(__i386__)
#define HOST_TARGET "X86"
#elif defined(__aarch64__)
#define HOST_TARGET "AArch64"
#elif defined(__riscv)
#define HOST_TARGET "RISCV"
#elif defined(__powerpc64__)
#define HOST_TARGET "PowerPC"
#else
#define HOST_TARGET "Host"
#endif

// As in LLVMCodeModel.
typedef enum CodeModel { DEFAULT_CODE_MODEL = 0, LARGE_CODE_MODEL = 6 } CodeModel;

// LLVM's C headers have this as inline functions.
bool compile_prepare(const LibLlvm *llvm, Buffer *problem) {
  static const char parts[][12] = {"TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser"};
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  DEFER_ISOLATION();
  LOCAL_ARENA(arena);
  pthread_mutex_lock(&lock);
  for (size_t i = 0; i < COUNT(parts) && !problem->size; i++) {
    void (*initialize)(void) =
        (void (*)(void))dlsym(llvm->handle, arena_format(&arena, "LLVMInitialize" HOST_TARGET "%s", parts[i]));
    initialize ? initialize() : buffer_text(problem, "this LLVM cannot compile for this processor");
  }
  pthread_mutex_unlock(&lock);
  return !problem->size;
}

// What follows runs in isolation, and so frees nothing.

typedef struct Attempt {
  const Compilation *compilation;
  CodeModel code_model;
  Buffer *problem;
} Attempt;

// x86's conversions to bf16 flush subnormal numbers to zero, and LLVM uses them for any arithmetic in that format. So
// they are left to the programs that name one of that processor's intrinsics.
static const char *host_features(const Compilation *c) {
  static const char *const flushing[] = {"+avx512bf16", "+avxneconvert"};
  static const char intrinsic[] = "@llvm.x86.";
  char *features = c->llvm->GetHostCPUFeatures();
  if (memmem(c->text.data, c->text.size, intrinsic, strlen(intrinsic))) return features;
  for (size_t i = 0; i < COUNT(flushing); i++) {
    char *feature = strstr(features, flushing[i]);
    if (feature) *feature = '-';
  }
  return features;
}

// For this very processor, with all its vector instructions. The code can be loaded at any address.
static Ref create_machine(const Attempt *attempt) {
  enum { POSITION_INDEPENDENT = 2 };
  const Compilation *c = attempt->compilation;
  Ref target;
  char *message;
  if (c->llvm->GetTargetFromTriple(c->triple, &target, &message)) isolate_give_up(message);
  return c->llvm->CreateTargetMachine(target, c->triple, c->llvm->GetHostCPUName(), host_features(c), c->level,
                                      POSITION_INDEPENDENT, attempt->code_model);
}

static bool optimize(const LibLlvm *llvm, Ref module, Ref machine, int level, Buffer *problem) {
  char pipeline[] = "default<O0>";
  *strchr(pipeline, '0') += (char)level;
  Ref options = llvm->CreatePassBuilderOptions();
  llvm->PassBuilderOptionsSetLoopVectorization(options, true);
  llvm->PassBuilderOptionsSetSLPVectorization(options, true);
  return libllvm_succeeds(llvm, llvm->RunPasses(module, pipeline, machine, options), problem);
}

// LLVM goes on after an error such as one in inline assembly, and often crashes then.
static void stop_at_error(Ref diagnostic, void *library) {
  enum { ERROR_SEVERITY = 0 };
  const LibLlvm *llvm = library;
  if (llvm->GetDiagInfoSeverity(diagnostic) == ERROR_SEVERITY)
    isolate_give_up(llvm->GetDiagInfoDescription(diagnostic));
}

// Without data if there is none.
static Str emit_object(const Attempt *attempt) {
  enum { OBJECT_FILE = 1 };
  const Compilation *c = attempt->compilation;
  const LibLlvm *llvm = c->llvm;
  Ref machine = create_machine(attempt);
  Ref context = llvm->ContextCreate();
  llvm->ContextSetDiagnosticHandler(context, stop_at_error, (void *)llvm);
  Ref module = libllvm_read(llvm, context, c->text, attempt->problem);
  if (!module || !optimize(llvm, module, machine, c->level, attempt->problem)) return (Str){0};
  Ref object;
  char *message;
  if (llvm->TargetMachineEmitToMemoryBuffer(machine, module, OBJECT_FILE, &message, &object)) isolate_give_up(message);
  return (Str){llvm->GetBufferStart(object), llvm->GetBufferSize(object)};
}

// The default code model is the faster one, and reaches other libraries at any distance. The large one is for a module
// whose own code and data span more than 2 GiB, which shows when it is linked.
static bool compile_and_try(void *compilation, Buffer *answer) {
  static const CodeModel models[] = {DEFAULT_CODE_MODEL, LARGE_CODE_MODEL};
  const Compilation *c = compilation;
  for (size_t i = 0; i < COUNT(models); i++) {
    answer->size = 0;
    Str object = emit_object(&(Attempt){c, models[i], answer});
    if (!object.data) return false;
    if (c->try_link && !c->try_link(c->user, object, answer)) continue;
    *answer = (Buffer){.data = (char *)object.data, .size = object.size, .capacity = object.size, .borrowed = true};
    return true;
  }
  return false;
}

bool compile_object(const Compilation *compilation, Buffer *answer) {
  return libllvm_isolate(compilation->llvm, compile_and_try, (void *)compilation, answer);
}
