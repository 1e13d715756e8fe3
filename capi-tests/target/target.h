// What the tests of the exporter and the engine share. They need libLLVM.so.22.1.
#pragma once

#include "support/fixture.h"

#include <mlir-c/ExecutionEngine.h>

/// Declares a suite in which what goes to the misuse hook is there for take_text.
#define TARGET_SUITE(name) TestSuite(name, .init = target_start, .fini = fixture_end)
void target_start(void);

/// The engine for a module of the llvm dialect, or null.
MlirExecutionEngine try_create(const char *source, int level);
/// The same, but a failure ends the test.
MlirExecutionEngine create(const char *source, int level);

/// The address of a symbol of LLVM 22.
void *llvm_function(const char *name);
/// Calls one: `LLVM(result, name, (parameter types), arguments...)`.
#define LLVM(result, name, parameters, ...) ((result(*) parameters)llvm_function("LLVM" #name))(__VA_ARGS__)

/// All of a file, which lives until the test ends.
const char *file_text(const char *path);
