// LLVM's C API, as far as the library uses it, found at run time.
#pragma once

#include "ir/op.h"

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
  F(void, DisposeModule, Ref)                                                                                          \
  F(Ref, ContextCreate, void)                                                                                          \
  F(void, ContextDispose, Ref)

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
  F(char *, GetErrorMessage, LlvmError)                                                                                \
  F(void, DisposeErrorMessage, char *)                                                                                 \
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
  F(LlvmError, OrcCreateLLJIT, Ref *, Ref)                                                                             \
  F(LlvmError, OrcDisposeLLJIT, Ref)                                                                                   \
  F(const char *, OrcLLJITGetTripleString, Ref)                                                                        \
  F(const char *, OrcLLJITGetDataLayoutStr, Ref)                                                                       \
  F(Ref, OrcLLJITGetMainJITDylib, Ref)                                                                                 \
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

// Which functions are needed beside the core ones. Handles that a caller passes in come from the LLVM in its process.
typedef enum LlvmUse { LLVM_FOR_JIT, LLVM_FOR_CALLERS_MODULES, LLVM_FOR_CALLERS_TYPES } LlvmUse;

// Fills in `llvm`, or appends why it cannot.
bool libllvm_open(LibLlvm *llvm, LlvmUse use, Buffer *problem);

struct ExportOptions;
// The verified LLVM module, in the LLVM context `context`, for a verified module op. Reports why there is none.
Ref libllvm_translate(const LibLlvm *llvm, Ref context, Op *module, struct ExportOptions options);
