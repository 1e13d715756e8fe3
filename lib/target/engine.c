// The execution engine.
#include "target/engine.h"

#include "support/map.h"
#include "target/export.h"
#include "target/libllvm.h"
#include "target/runtime.h"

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

struct Engine {
  LibLlvm llvm;
  Ref jit;
  VEC(void *) libraries;
  Buffer object;
  atomic_bool is_initialized;

  pthread_mutex_t lock;  // guards those below
  StrMap offered, bound; // name -> address
  Arena names;
  Buffer link_errors;
};

// Appends the message of an error, if it is one, and consumes it. Returns whether it was none.
static bool succeeds(const LibLlvm *llvm, LlvmError error, Buffer *problem) {
  if (!error) return true;
  char *message = llvm->GetErrorMessage(error);
  if (problem) buffer_format(problem, problem->size ? "; %s" : "%s", message);
  llvm->DisposeErrorMessage(message);
  return false;
}

static void append_message(const LibLlvm *llvm, char *message, Buffer *problem) {
  buffer_text(problem, message);
  llvm->DisposeMessage(message);
}

// Symbols

// The libraries that LLVM needs come last: they have the compiler's run-time functions, and those of libm.
static void *find_symbol(Engine *engine, const char *name) {
  void *address = str_map_get(&engine->offered, str(name));
  for (size_t i = 0; !address && i < engine->libraries.size; i++) address = dlsym(engine->libraries.items[i], name);
  if (!address) address = dlsym(RTLD_DEFAULT, name);
  if (!address && !strcmp(name, MEMREF_COPY_SYMBOL)) address = (void *)runtime_copy_memref;
  return address ? address : dlsym(engine->llvm.handle, name);
}

static LlvmError bind_symbols(UNUSED Ref self, void *user, UNUSED Ref *state, UNUSED int kind, Ref library,
                              UNUSED int flags, LlvmLookup *wanted, size_t count) {
  enum { EXPORTED = 1 };
  typedef VEC(LlvmSymbol) SymbolVec;
  Engine *engine = user;
  LOCAL_VEC(SymbolVec, found);
  pthread_mutex_lock(&engine->lock);
  for (size_t i = 0; i < count; i++) {
    const char *name = engine->llvm.OrcSymbolStringPoolEntryStr(wanted[i].name);
    void *address = find_symbol(engine, name);
    if (!address) continue;
    str_map_entry(&engine->bound, arena_str(&engine->names, str(name)))->value = address;
    engine->llvm.OrcRetainSymbolStringPoolEntry(wanted[i].name);
    vec_push(&found, (LlvmSymbol){wanted[i].name, (uintptr_t)address, .flags = EXPORTED});
  }
  pthread_mutex_unlock(&engine->lock);
  return found.size ? engine->llvm.OrcJITDylibDefine(library, engine->llvm.OrcAbsoluteSymbols(found.items, found.size))
                    : NULL;
}

static void note_link_error(void *user, LlvmError error) {
  Engine *engine = user;
  pthread_mutex_lock(&engine->lock);
  succeeds(&engine->llvm, error, &engine->link_errors);
  pthread_mutex_unlock(&engine->lock);
}

bool engine_define(Engine *engine, Str name, void *address) {
  pthread_mutex_lock(&engine->lock);
  void *bound = str_map_get(&engine->bound, name);
  if (!bound) str_map_entry(&engine->offered, arena_str(&engine->names, name))->value = address;
  pthread_mutex_unlock(&engine->lock);
  return !bound || bound == address;
}

void *engine_lookup(Engine *engine, const char *prefix, Str name, Buffer *problem) {
  if (memchr(name.data, '\0', name.size)) return NULL;
  LOCAL_ARENA(arena);
  uint64_t address = 0;
  LlvmError error = engine->llvm.OrcLLJITLookup(engine->jit, &address, arena_format(&arena, "%s%S", prefix, name));
  if (succeeds(&engine->llvm, error, NULL)) return (void *)(uintptr_t)address;
  pthread_mutex_lock(&engine->lock);
  if (problem) buffer_str(problem, buffer_view(&engine->link_errors));
  pthread_mutex_unlock(&engine->lock);
  return NULL;
}

static void call_if_defined(Engine *engine, const char *name, Buffer *problem) {
  void (*function)(void) = (void (*)(void))engine_lookup(engine, "", str(name), problem);
  if (function) function();
}

bool engine_initialize(Engine *engine, Buffer *problem) {
  if (!atomic_exchange(&engine->is_initialized, true)) call_if_defined(engine, CONSTRUCT_FUNCTION, problem);
  return !problem->size;
}

// Compiling

// LLVM's C headers have this as inline functions.
static bool initialize_host_target(const LibLlvm *llvm, Buffer *problem) {
  static const char parts[][12] = {"TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser"};
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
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

static bool start_jit(Engine *engine, Buffer *problem) {
  const LibLlvm *llvm = &engine->llvm;
  if (!initialize_host_target(llvm, problem) || !succeeds(llvm, llvm->OrcCreateLLJIT(&engine->jit, NULL), problem))
    return false;
  llvm->OrcExecutionSessionSetErrorReporter(llvm->OrcLLJITGetExecutionSession(engine->jit), note_link_error, engine);
  llvm->OrcJITDylibAddGenerator(llvm->OrcLLJITGetMainJITDylib(engine->jit),
                                llvm->OrcCreateCustomCAPIDefinitionGenerator(bind_symbols, engine, NULL));
  return true;
}

static bool open_libraries(Engine *engine, Strs paths, Buffer *problem) {
  FOR_EACH(path, paths) {
    bool is_path = path.size && !memchr(path.data, '\0', path.size);
    // Its code may still be called after the engine has gone, as by a thread that it started.
    void *handle = is_path ? dlopen(arena_str(&engine->names, path).data, RTLD_LAZY | RTLD_NODELETE) : NULL;
    if (!handle)
      return buffer_format(problem, "cannot load a shared library: %s",
                           is_path ? dlerror() : "its path is empty or holds a NUL"),
             false;
    vec_push(&engine->libraries, handle);
  }
  return true;
}

// For this very processor, with all its vector instructions. The code can be loaded at any address.
static Ref create_machine(const LibLlvm *llvm, const char *triple, int level, Buffer *problem) {
  enum { POSITION_INDEPENDENT = 2, DEFAULT_CODE_MODEL = 0 };
  Ref target;
  char *message;
  if (llvm->GetTargetFromTriple(triple, &target, &message)) return append_message(llvm, message, problem), NULL;
  char *processor = llvm->GetHostCPUName(), *features = llvm->GetHostCPUFeatures();
  Ref machine =
      llvm->CreateTargetMachine(target, triple, processor, features, level, POSITION_INDEPENDENT, DEFAULT_CODE_MODEL);
  llvm->DisposeMessage(processor);
  llvm->DisposeMessage(features);
  return machine;
}

static bool optimize(const LibLlvm *llvm, Ref module, Ref machine, int level, Buffer *problem) {
  char pipeline[] = "default<O0>";
  *strchr(pipeline, '0') += (char)level;
  Ref options = llvm->CreatePassBuilderOptions();
  llvm->PassBuilderOptionsSetLoopVectorization(options, true);
  llvm->PassBuilderOptionsSetSLPVectorization(options, true);
  bool ok = succeeds(llvm, llvm->RunPasses(module, pipeline, machine, options), problem);
  llvm->DisposePassBuilderOptions(options);
  return ok;
}

typedef struct Compilation {
  Engine *engine;
  int level;
  bool keeps_object;
  Buffer *problem;
} Compilation;

// Without a handler, an error such as one in inline assembly would end the process.
static void note_diagnostic(Ref diagnostic, void *user) {
  enum { ERROR_SEVERITY = 0 };
  const Compilation *c = user;
  const LibLlvm *llvm = &c->engine->llvm;
  if (llvm->GetDiagInfoSeverity(diagnostic) == ERROR_SEVERITY && !c->problem->size)
    append_message(llvm, llvm->GetDiagInfoDescription(diagnostic), c->problem);
}

static bool add_object(const Compilation *c, Ref module, Ref machine) {
  enum { OBJECT_FILE = 1 };
  const LibLlvm *llvm = &c->engine->llvm;
  Ref object, jit = c->engine->jit;
  char *message;
  if (llvm->TargetMachineEmitToMemoryBuffer(machine, module, OBJECT_FILE, &message, &object))
    return append_message(llvm, message, c->problem), false;
  if (c->keeps_object) buffer_str(&c->engine->object, (Str){llvm->GetBufferStart(object), llvm->GetBufferSize(object)});
  return succeeds(llvm, llvm->OrcLLJITAddObjectFile(jit, llvm->OrcLLJITGetMainJITDylib(jit), object), c->problem) &&
         !c->problem->size;
}

// A failure without a problem has been reported.
static bool compile(Compilation *c, Op *op) {
  const LibLlvm *llvm = &c->engine->llvm;
  ExportOptions options = {.host_triple = llvm->OrcLLJITGetTripleString(c->engine->jit),
                           .host_layout = llvm->OrcLLJITGetDataLayoutStr(c->engine->jit)};
  Ref machine = create_machine(llvm, options.host_triple, c->level, c->problem);
  if (!machine) return false;
  Ref context = llvm->ContextCreate();
  llvm->ContextSetDiagnosticHandler(context, note_diagnostic, c);
  Ref module = libllvm_translate(llvm, context, op, options);
  bool ok = module && optimize(llvm, module, machine, c->level, c->problem) && add_object(c, module, machine);
  llvm->ContextDispose(context); // with its module
  llvm->DisposeTargetMachine(machine);
  return ok;
}

Engine *engine_create(Op *module, int level, Strs libraries, bool keeps_object) {
  Engine *engine = NEW(Engine);
  pthread_mutex_init(&engine->lock, NULL);
  LOCAL_BUFFER(problem);
  if (libllvm_open(&engine->llvm, LLVM_FOR_JIT, &problem) && open_libraries(engine, libraries, &problem) &&
      start_jit(engine, &problem) && compile(&(Compilation){engine, level, keeps_object, &problem}, module))
    return engine;
  if (problem.size) error_at(op_loc(module), "cannot compile this module: %S", buffer_view(&problem));
  engine_destroy(engine);
  return NULL;
}

void engine_destroy(Engine *engine) {
  if (engine->is_initialized) call_if_defined(engine, DESTRUCT_FUNCTION, NULL);
  if (engine->jit) succeeds(&engine->llvm, engine->llvm.OrcDisposeLLJIT(engine->jit), NULL);
  FOR_EACH(library, engine->libraries) dlclose(library);
  vec_free(&engine->libraries);
  buffer_free(&engine->object);
  buffer_free(&engine->link_errors);
  str_map_free(&engine->offered);
  str_map_free(&engine->bound);
  arena_free(&engine->names);
  pthread_mutex_destroy(&engine->lock);
  free(engine);
}

Str engine_object(const Engine *engine) { return buffer_view(&engine->object); }
