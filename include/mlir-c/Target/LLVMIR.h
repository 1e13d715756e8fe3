/// \file
/// Translates the `llvm` dialect to LLVM IR.
///
/// The text needs no part of LLVM. The functions that take LLVM's handles call the loaded library that those are
/// from, release 19 or later. If that cannot be told, they report it; `MLIRC_LIBLLVM` chooses among copies of one
/// release. This header needs none of LLVM's, and goes with them.

#ifndef MLIR_C_TARGET_LLVMIR_H
#define MLIR_C_TARGET_LLVMIR_H

#include "mlir-c/IR.h"
#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A context of LLVM.
typedef struct LLVMOpaqueContext *LLVMContextRef;
/// A module of LLVM.
typedef struct LLVMOpaqueModule *LLVMModuleRef;
/// A type of LLVM.
typedef struct LLVMOpaqueType *LLVMTypeRef;

/// The LLVM module for a module that holds only the `llvm` dialect. The caller owns it. If there is none, or LLVM finds
/// it invalid, reports an error and returns null.
MLIR_CAPI_EXPORTED LLVMModuleRef mlirTranslateModuleToLLVMIR(MlirOperation module, LLVMContextRef context);

/// The text of LLVM 22's IR for such a module, or null after an error. The caller frees it with `free`, or with
/// `LLVMDisposeMessage`.
MLIR_CAPI_EXPORTED char *mlirTranslateModuleToLLVMIRToString(MlirOperation module);

/// Translates LLVM's types, each of them once.
typedef struct MlirTypeFromLLVMIRTranslator {
  void *ptr; ///< Null for none.
} MlirTypeFromLLVMIRTranslator;

/// A translator that makes types in `ctx`. The caller owns it.
MLIR_CAPI_EXPORTED MlirTypeFromLLVMIRTranslator mlirTypeFromLLVMIRTranslatorCreate(MlirContext ctx);

/// Frees the translator.
MLIR_CAPI_EXPORTED void mlirTypeFromLLVMIRTranslatorDestroy(MlirTypeFromLLVMIRTranslator translator);

/// The type for one of LLVM, which the context owns. A struct whose name is taken gets a number after it.
MLIR_CAPI_EXPORTED MlirType mlirTypeFromLLVMIRTranslatorTranslateType(MlirTypeFromLLVMIRTranslator translator,
                                                                      LLVMTypeRef llvmType);

/// Translates types to LLVM's, each of them once.
typedef struct MlirTypeToLLVMIRTranslator {
  void *ptr; ///< Null for none.
} MlirTypeToLLVMIRTranslator;

/// A translator that makes types in `ctx`. The caller owns it.
MLIR_CAPI_EXPORTED MlirTypeToLLVMIRTranslator mlirTypeToLLVMIRTranslatorCreate(LLVMContextRef ctx);

/// Frees the translator.
MLIR_CAPI_EXPORTED void mlirTypeToLLVMIRTranslatorDestroy(MlirTypeToLLVMIRTranslator translator);

/// LLVM's type for this one, which LLVM's context owns. If there is none, reports an error and returns null.
MLIR_CAPI_EXPORTED LLVMTypeRef mlirTypeToLLVMIRTranslatorTranslateType(MlirTypeToLLVMIRTranslator translator,
                                                                       MlirType mlirType);

#ifdef __cplusplus
}
#endif

#endif
