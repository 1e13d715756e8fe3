// The execution engine.
//
// LLVM compiles the module in isolation, and links it there once on trial. Only an object file that has passed
// reaches the linker in this process.
#include "target/engine.h"

#include "support/os/profiler.h"
#include "target/compile.h"
#include "target/exit_handlers.h"
#include "target/export.h"
#include "target/libraries.h"
#include "target/runtime.h"

#include <dlfcn.h>
#include <pthread.h>

struct Engine {
  LibLlvm llvm;
  Ref jit;
  Libraries libraries;
  Buffer object; // empty once nobody needs it
  bool keeps_object, is_profiled, is_on_trial;
  atomic_bool is_in_use, is_initialized;

  pthread_mutex_t lock;  // guards those below
  StrMap offered, bound; // name -> address
  bool may_have_handlers;
  Arena names;
  Buffer link_errors;
};

static bool add_object(Engine *engine, Ref library, Str object, Buffer *problem) {
  DEFER_ISOLATION();
  const LibLlvm *llvm = &engine->llvm;
  Ref copy = llvm->CreateMemoryBufferWithMemoryRangeCopy(object.data, object.size, "module");
  return libllvm_succeeds(llvm, llvm->OrcLLJITAddObjectFile(engine->jit, library, copy), problem);
}

static Compilation compilation_of(const Engine *engine, Str text) {
  return (Compilation){&engine->llvm, engine->llvm.OrcLLJITGetTripleString(engine->jit), .text = text};
}

// Symbols

// What the engine's user has chosen, and what is the engine's own.
static void *find_near(Engine *engine, const char *name) {
  void *address = str_map_get(&engine->offered, str(name));
  if (!address) address = str_map_get(&engine->libraries.exports, str(name));
  return address || strcmp(name, "__dso_handle") ? address : engine;
}

// The libraries that LLVM needs come last: they have most of the compiler's run-time functions, and those of libm.
static void *find_in_libraries(const Engine *engine, const char *name) {
  void *address = libraries_find(&engine->libraries, name);
  if (!address) address = dlsym(RTLD_DEFAULT, name);
  if (!address) address = runtime_find(name);
  return address ? address : dlsym(engine->llvm.handle, name);
}

// Returns whether the name is one that gets a stub.
static bool add_stub(Engine *engine, Ref library, const char *name) {
  LOCAL_BUFFER(text);
  LOCAL_BUFFER(answer);
  if (!exit_handlers_define(name, engine, &text)) return false;
  engine->may_have_handlers = true;
  Compilation compilation = compilation_of(engine, buffer_view(&text));
  if (compile_object(&compilation, &answer))
    add_object(engine, library, buffer_view(&answer), &engine->link_errors);
  else
    buffer_str(&engine->link_errors, buffer_view(&answer));
  return true;
}

// NULL if there is none, or the name has been given a definition.
static void *resolve(Engine *engine, Ref library, const char *name) {
  void *address = find_near(engine, name);
  if (!address && !add_stub(engine, library, name)) address = find_in_libraries(engine, name);
  if (address) str_map_entry(&engine->bound, arena_str(&engine->names, str(name)))->value = address;
  return address;
}

// On trial nothing is run, and symbols may yet be registered: any address will do.
static LlvmError bind_symbols(UNUSED Ref self, void *user, UNUSED Ref *state, UNUSED int kind, Ref library,
                              UNUSED int flags, LlvmLookup *wanted, size_t count) {
  enum { EXPORTED = 1 };
  typedef VEC(LlvmSymbol) SymbolVec;
  Engine *engine = user;
  LOCAL_VEC(SymbolVec, found);
  pthread_mutex_lock(&engine->lock);
  for (size_t i = 0; i < count; i++) {
    const char *name = engine->llvm.OrcSymbolStringPoolEntryStr(wanted[i].name);
    void *address = engine->is_on_trial ? (void *)abort : resolve(engine, library, name);
    if (!address) continue;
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
  libllvm_succeeds(&engine->llvm, error, &engine->link_errors);
  pthread_mutex_unlock(&engine->lock);
}

bool engine_define(Engine *engine, Str name, void *address) {
  pthread_mutex_lock(&engine->lock);
  void *bound = str_map_get(&engine->bound, name);
  if (!bound) str_map_entry(&engine->offered, arena_str(&engine->names, name))->value = address;
  pthread_mutex_unlock(&engine->lock);
  return !bound || bound == address;
}

// Links the module, if it has the symbol.
static void *address_of(void *user, const char *name) {
  DEFER_ISOLATION();
  const Engine *engine = user;
  uint64_t address = 0;
  libllvm_succeeds(&engine->llvm, engine->llvm.OrcLLJITLookup(engine->jit, &address, name), NULL);
  return (void *)(uintptr_t)address;
}

void *engine_lookup(Engine *engine, const char *prefix, Str name, Buffer *problem) {
  if (memchr(name.data, '\0', name.size)) return NULL;
  LOCAL_ARENA(arena);
  void *address = address_of(engine, arena_format(&arena, "%s%S", prefix, name));
  if (address && !atomic_exchange(&engine->is_in_use, true) && engine->is_profiled)
    profiler_announce(buffer_view(&engine->object), address_of, engine);
  if (address) return address;
  pthread_mutex_lock(&engine->lock);
  buffer_str(problem, buffer_view(&engine->link_errors));
  pthread_mutex_unlock(&engine->lock);
  return NULL;
}

bool engine_initialize(Engine *engine, Buffer *problem) {
  if (atomic_exchange(&engine->is_initialized, true)) return true;
  void (*construct)(void) = (void (*)(void))engine_lookup(engine, "", str(CONSTRUCT_FUNCTION), problem);
  if (construct) construct();
  return !problem->size;
}

// Making and destroying

static bool start_jit(Engine *engine, Buffer *problem) {
  DEFER_ISOLATION();
  const LibLlvm *llvm = &engine->llvm;
  if (!libllvm_succeeds(llvm, llvm->OrcCreateLLJIT(&engine->jit, NULL), problem)) return false;
  llvm->OrcExecutionSessionSetErrorReporter(llvm->OrcLLJITGetExecutionSession(engine->jit), note_link_error, engine);
  Ref library = llvm->OrcLLJITGetMainJITDylib(engine->jit);
  // It starts with an `atexit` of LLVM's, whose handlers the C API cannot run.
  if (!libllvm_succeeds(llvm, llvm->OrcJITDylibClear(library), problem)) return false;
  llvm->OrcJITDylibAddGenerator(library, llvm->OrcCreateCustomCAPIDefinitionGenerator(bind_symbols, engine, NULL));
  // Code runs as well if a debugger cannot be told of it.
  libllvm_succeeds(llvm, llvm->OrcLLJITEnableDebugSupport(engine->jit), NULL);
  return true;
}

// In isolation, with a linker of its own.
static bool try_link(void *user, Str object, Buffer *problem) {
  const Engine *engine = user;
  Engine *trial = NEW(Engine);
  *trial = (Engine){.llvm = engine->llvm, .is_on_trial = true, .lock = PTHREAD_MUTEX_INITIALIZER};
  if (!start_jit(trial, problem) ||
      !add_object(trial, trial->llvm.OrcLLJITGetMainJITDylib(trial->jit), object, problem))
    return false;
  return engine_lookup(trial, "", str(ANCHOR_FUNCTION), problem);
}

// Many of LLVM's faults are in code that only runs when it optimizes. `answer` has the cause of the first failure, and
// keeps it if this fails too.
static bool compile_unoptimized(Compilation compilation, Op *module, Buffer *answer) {
  if (!compilation.level) return false;
  compilation.level = 0;
  LOCAL_BUFFER(object);
  if (!compile_object(&compilation, &object)) return false;
  diagnostic_emit(diagnostic_begin(op_loc(module), SEVERITY_WARNING, "this module is compiled without optimization: %S",
                                   buffer_view(answer)));
  answer->size = 0;
  buffer_str(answer, buffer_view(&object));
  return true;
}

// A failure without a problem has been reported.
static bool add_module(Engine *engine, Op *module, int level, Buffer *problem) {
  const LibLlvm *llvm = &engine->llvm;
  LOCAL_BUFFER(text);
  ExportOptions options = {.llvm_version = llvm->version,
                           .host_triple = llvm->OrcLLJITGetTripleString(engine->jit),
                           .host_layout = llvm->OrcLLJITGetDataLayoutStr(engine->jit)};
  if (!export_module(module, options, &text)) return false;
  Compilation compilation = compilation_of(engine, buffer_view(&text));
  compilation.level = level;
  compilation.try_link = try_link;
  compilation.user = engine;
  LOCAL_BUFFER(answer);
  if (!compile_object(&compilation, &answer) && !compile_unoptimized(compilation, module, &answer)) {
    buffer_str(problem, buffer_view(&answer));
    return false;
  }
  if (engine->keeps_object || engine->is_profiled) buffer_str(&engine->object, buffer_view(&answer));
  return add_object(engine, llvm->OrcLLJITGetMainJITDylib(engine->jit), buffer_view(&answer), problem);
}

static bool add_libraries(Engine *engine, Strs paths, Buffer *problem) {
  FOR_EACH(path, paths) {
    if (!libraries_add(&engine->libraries, &engine->llvm, path, problem)) return false;
  }
  return true;
}

Engine *engine_create(Op *module, int level, Strs libraries, bool keeps_object) {
  Engine *engine = NEW(Engine);
  *engine =
      (Engine){.keeps_object = keeps_object, .is_profiled = profiler_is_present(), .lock = PTHREAD_MUTEX_INITIALIZER};
  LOCAL_BUFFER(problem);
  if (libllvm_open(&engine->llvm, &problem) && compile_prepare(&engine->llvm, &problem) &&
      start_jit(engine, &problem) && add_module(engine, module, level, &problem) &&
      add_libraries(engine, libraries, &problem))
    return engine;
  if (problem.size) error_at(op_loc(module), "cannot compile this module: %S", buffer_view(&problem));
  engine_destroy(engine);
  return NULL;
}

// Destructors run unless there are constructors that have not. They too may register exit handlers.
static void run_finalizers(Engine *engine) {
  if (engine->may_have_handlers) exit_handlers_run(engine);
  bool is_constructed = engine->is_initialized || (engine->is_in_use && !address_of(engine, CONSTRUCT_FUNCTION));
  void (*destruct)(void) = is_constructed ? (void (*)(void))address_of(engine, DESTRUCT_FUNCTION) : NULL;
  if (destruct) destruct();
  if (engine->may_have_handlers) exit_handlers_run(engine);
}

void engine_destroy(Engine *engine) {
  run_finalizers(engine);
  libraries_close(&engine->libraries);
  DEFER_ISOLATION();
  if (engine->jit) libllvm_succeeds(&engine->llvm, engine->llvm.OrcDisposeLLJIT(engine->jit), NULL);
  buffer_free(&engine->object);
  buffer_free(&engine->link_errors);
  str_map_free(&engine->offered);
  str_map_free(&engine->bound);
  arena_free(&engine->names);
  pthread_mutex_destroy(&engine->lock);
  free(engine);
}

Str engine_object(const Engine *engine) { return engine->keeps_object ? buffer_view(&engine->object) : str(""); }
