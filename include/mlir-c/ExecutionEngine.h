/// \file
/// Compiles a module of the `llvm` dialect for this processor, and runs it in this process.
///
/// This loads libLLVM, release 19 or later: the file that the environment variable `MLIRC_LIBLLVM` names, else the
/// newest of `libLLVM.so.22.1` to `libLLVM.so.19.1` that is installed.
///
/// LLVM compiles in a child process, so that a fatal error or a crash in it is only an error here.
///
/// The module is linked when one of its symbols is first needed. What it declares is looked for among the registered
/// symbols, then in its shared libraries, then in the process; the engine has `memrefCopy`, `atexit` and the compiler's
/// run-time functions of its own. An engine belongs to no context, so a failure to link goes to the misuse hook of
/// Hooks.h. Several threads may use an engine at once.

#ifndef MLIR_C_EXECUTIONENGINE_H
#define MLIR_C_EXECUTIONENGINE_H

#include "mlir-c/IR.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A compiled module.
typedef struct MlirExecutionEngine {
  void *ptr; ///< Null for none.
} MlirExecutionEngine;

/// Compiles `op` at `optLevel`, 0 to 3, and loads the shared libraries. The caller owns the engine, which outlives the
/// module and its context. On failure, as without libLLVM, reports an error and returns null. `enableObjectDump` allows
/// mlirExecutionEngineDumpToObjectFile(). `enablePIC` has nothing to do: the code is always position-independent.
///
/// The libraries are opened globally, with relative paths from the working folder. One that has both
/// `__mlir_execution_engine_init` and `__mlir_execution_engine_destroy` gets those called, now and at the engine's end.
MLIR_CAPI_EXPORTED MlirExecutionEngine mlirExecutionEngineCreate(MlirModule op, int optLevel, int numPaths,
                                                                 const MlirStringRef *sharedLibPaths,
                                                                 bool enableObjectDump, bool enablePIC);

/// Runs the module's `llvm.mlir.global_ctors`, unless that has happened.
MLIR_CAPI_EXPORTED void mlirExecutionEngineInitialize(MlirExecutionEngine jit);

/// Runs the handlers that the code gave to `atexit`, and the `llvm.mlir.global_dtors` of a module that was linked,
/// unless it has constructors that have not run. Then frees the engine with its code and data.
MLIR_CAPI_EXPORTED void mlirExecutionEngineDestroy(MlirExecutionEngine jit);

/// Whether the handle is null.
static inline bool mlirExecutionEngineIsNull(MlirExecutionEngine jit) { return !jit.ptr; }

/// Initializes the engine, and calls the C interface of the function `name`, which had the attribute
/// `llvm.emit_c_interface` when it was lowered. `arguments` has a pointer to each argument, then one to room for the
/// result. Fails if there is no such function.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirExecutionEngineInvokePacked(MlirExecutionEngine jit, MlirStringRef name,
                                                                     void **arguments);

/// A `void (*)(void **arguments)` that calls the function `name` with such an array, or null. The engine owns it.
MLIR_CAPI_EXPORTED void *mlirExecutionEngineLookupPacked(MlirExecutionEngine jit, MlirStringRef name);

/// The address of a function or global, or null. The engine owns it.
MLIR_CAPI_EXPORTED void *mlirExecutionEngineLookup(MlirExecutionEngine jit, MlirStringRef name);

/// Defines a symbol that the module declares. Call it before the module is linked. The name is copied.
MLIR_CAPI_EXPORTED void mlirExecutionEngineRegisterSymbol(MlirExecutionEngine jit, MlirStringRef name, void *sym);

/// Writes the compiled module as an object file. A failure goes to the misuse hook.
MLIR_CAPI_EXPORTED void mlirExecutionEngineDumpToObjectFile(MlirExecutionEngine jit, MlirStringRef fileName);

#ifdef __cplusplus
}
#endif

#endif
