// LLVM's C API, as far as the library uses it, found at run time.
#pragma once

#include "ir/op.h"
#include "support/os/isolate.h"

// The variable of the environment that names the library.
#define LIBLLVM_SETTING "MLIRC_LIBLLVM"
// The oldest release that reads what the exporter writes.
enum { OLDEST_LLVM = 19 };

// Every handle of LLVM is a pointer, and every enum and LLVMBool an int.
typedef void *Ref;
// NULL for success; else to be consumed.
typedef void *LlvmError;

typedef struct LlvmLookup {
  Ref name;
  int flags;
} LlvmLookup;

typedef struct LlvmSymbol {
  Ref name;
  uint64_t address;
  uint8_t flags, target_flags;
} LlvmSymbol;

typedef LlvmError (*LlvmGenerator)(Ref self, void *user, Ref *state, int kind, Ref library, int flags,
                                   LlvmLookup *wanted, size_t count);

// The functions, without `LLVM` before their names.
// clang-format off
#define LLVM_CORE_FUNCTIONS(F)                                                                                         \
  F(void, GetVersion, unsigned *, unsigned *, unsigned *)                                                              \
  F(void, DisposeMessage, char *)                                                                                      \
  F(Ref, CreateMemoryBufferWithMemoryRangeCopy, const char *, size_t, const char *)                                    \
  F(int, ParseIRInContext, Ref, Ref, Ref *, char **)                                                                   \
  F(int, VerifyModule, Ref, int, char **)                                                                              \
  F(char *, GetErrorMessage, LlvmError)                                                                                \
  F(void, DisposeErrorMessage, char *)                                                                                 \
  F(void, InstallFatalErrorHandler, void (*)(const char *))                                                            \
  F(void, ResetFatalErrorHandler, void)                                                                                \
  F(int, ContextShouldDiscardValueNames, Ref)                                                                          \
  F(void, ContextSetDiscardValueNames, Ref, int)                                                                       \
  F(Ref, ContextCreate, void)

#define LLVM_TYPE_FUNCTIONS(F)                                                                                         \
  F(int, GetTypeKind, Ref)                                                                                             \
  F(unsigned, GetNumContainedTypes, Ref)                                                                               \
  F(void, GetSubtypes, Ref, Ref *)                                                                                     \
  F(unsigned, GetIntTypeWidth, Ref)                                                                                    \
  F(unsigned, GetPointerAddressSpace, Ref)                                                                             \
  F(unsigned, GetVectorSize, Ref)                                                                                      \
  F(uint64_t, GetArrayLength2, Ref)                                                                                    \
  F(int, IsFunctionVarArg, Ref)                                                                                        \
  F(int, IsPackedStruct, Ref)                                                                                          \
  F(int, IsOpaqueStruct, Ref)                                                                                          \
  F(int, IsLiteralStruct, Ref)                                                                                         \
  F(const char *, GetStructName, Ref)                                                                                  \
  F(const char *, GetTargetExtTypeName, Ref)                                                                           \
  F(unsigned, GetTargetExtTypeNumIntParams, Ref)                                                                       \
  F(unsigned, GetTargetExtTypeIntParam, Ref, unsigned)                                                                 \
  F(Ref, IntTypeInContext, Ref, unsigned)                                                                              \
  F(Ref, PointerTypeInContext, Ref, unsigned)                                                                          \
  F(Ref, VectorType, Ref, unsigned)                                                                                    \
  F(Ref, ScalableVectorType, Ref, unsigned)                                                                            \
  F(Ref, ArrayType2, Ref, uint64_t)                                                                                    \
  F(Ref, FunctionType, Ref, Ref *, unsigned, int)                                                                      \
  F(Ref, StructTypeInContext, Ref, Ref *, unsigned, int)                                                               \
  F(Ref, StructCreateNamed, Ref, const char *)                                                                         \
  F(void, StructSetBody, Ref, Ref *, unsigned, int)                                                                    \
  F(Ref, TargetExtTypeInContext, Ref, const char *, Ref *, unsigned, unsigned *, unsigned)

#define LLVM_JIT_FUNCTIONS(F)                                                                                          \
  F(LlvmError, OrcCreateLLJIT, Ref *, Ref)                                                                             \
  F(void, ContextSetDiagnosticHandler, Ref, void (*)(Ref, void *), void *)                                             \
  F(int, GetDiagInfoSeverity, Ref)                                                                                     \
  F(char *, GetDiagInfoDescription, Ref)                                                                               \
  F(char *, GetHostCPUName, void)                                                                                      \
  F(char *, GetHostCPUFeatures, void)                                                                                  \
  F(int, GetTargetFromTriple, const char *, Ref *, char **)                                                            \
  F(Ref, CreateTargetMachine, Ref, const char *, const char *, const char *, int, int, int)                            \
  F(void, DisposeTargetMachine, Ref)                                                                                   \
  F(int, TargetMachineEmitToMemoryBuffer, Ref, Ref, int, char **, Ref *)                                               \
  F(const char *, GetBufferStart, Ref)                                                                                 \
  F(size_t, GetBufferSize, Ref)                                                                                        \
  F(Ref, CreatePassBuilderOptions, void)                                                                               \
  F(void, PassBuilderOptionsSetLoopVectorization, Ref, int)                                                            \
  F(void, PassBuilderOptionsSetSLPVectorization, Ref, int)                                                             \
  F(void, DisposePassBuilderOptions, Ref)                                                                              \
  F(LlvmError, RunPasses, Ref, const char *, Ref, Ref)                                                                 \
  F(LlvmError, OrcLLJITEnableDebugSupport, Ref)                                                                        \
  F(LlvmError, OrcDisposeLLJIT, Ref)                                                                                   \
  F(const char *, OrcLLJITGetTripleString, Ref)                                                                        \
  F(const char *, OrcLLJITGetDataLayoutStr, Ref)                                                                       \
  F(Ref, OrcLLJITGetMainJITDylib, Ref)                                                                                 \
  F(LlvmError, OrcJITDylibClear, Ref)                                                                                  \
  F(Ref, OrcLLJITGetExecutionSession, Ref)                                                                             \
  F(LlvmError, OrcLLJITAddObjectFile, Ref, Ref, Ref)                                                                   \
  F(LlvmError, OrcLLJITLookup, Ref, uint64_t *, const char *)                                                          \
  F(void, OrcExecutionSessionSetErrorReporter, Ref, void (*)(void *, LlvmError), void *)                               \
  F(Ref, OrcCreateCustomCAPIDefinitionGenerator, LlvmGenerator, void *, void (*)(void *))                              \
  F(void, OrcJITDylibAddGenerator, Ref, Ref)                                                                           \
  F(const char *, OrcSymbolStringPoolEntryStr, Ref)                                                                    \
  F(void, OrcRetainSymbolStringPoolEntry, Ref)                                                                         \
  F(Ref, OrcAbsoluteSymbols, LlvmSymbol *, size_t)                                                                     \
  F(LlvmError, OrcJITDylibDefine, Ref, Ref)
// clang-format on

#define LLVM_FUNCTION_FIELD(result, name, ...) result (*name)(__VA_ARGS__);

typedef struct LibLlvm {
  LLVM_CORE_FUNCTIONS(LLVM_FUNCTION_FIELD)
  union {
    struct {
      LLVM_TYPE_FUNCTIONS(LLVM_FUNCTION_FIELD)
    };
    struct {
      LLVM_JIT_FUNCTIONS(LLVM_FUNCTION_FIELD)
    };
  };
  void *handle; // for dlsym; the library is never unloaded
  unsigned version;
} LibLlvm;

// These fill in `llvm`, or append why they cannot.

// The core and JIT functions of the library that is named, or of the best that is installed.
bool libllvm_open(LibLlvm *llvm, Buffer *problem);
// The core and type functions of the library that made a caller's LLVM context.
bool libllvm_open_for(LibLlvm *llvm, Ref context, Buffer *problem);

// Consumes an error, if it is one, and appends its message to `problem`, which may be NULL. Returns whether it was
// none.
bool libllvm_succeeds(const LibLlvm *llvm, LlvmError error, Buffer *problem);

// LLVM ends its process over much that it cannot handle, and crashes over more. So all work on a module is first, or
// only, done through this. Returns whether it succeeded; if not, `answer` says why.
bool libllvm_isolate(const LibLlvm *llvm, IsolatedWork work, void *user, Buffer *answer);
// For such work: parses and verifies a module, or appends why there is none.
Ref libllvm_read(const LibLlvm *llvm, Ref context, Str text, Buffer *problem);

// The verified LLVM module, in the LLVM context `context`, for a verified module op. Reports why there is none.
Ref libllvm_translate(const LibLlvm *llvm, Ref context, Op *module);
