/// \file
/// Strings, results, type IDs and thread pools: what all other headers build on.

#ifndef MLIR_C_SUPPORT_H
#define MLIR_C_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Marks a function that the shared library exports.
#define MLIR_CAPI_EXPORTED __attribute__((visibility("default")))

/// Marks a function that a Python extension exports.
#define MLIR_PYTHON_API_EXPORTED MLIR_CAPI_EXPORTED

//===-- Strings ---------------------------------------------------------------------------------------------------===//

/// A borrowed run of bytes. It need not end in a NUL.
typedef struct MlirStringRef {
  const char *data; ///< The first byte; may be null when the length is 0.
  size_t length;    ///< The number of bytes.
} MlirStringRef;

/// Receives text, possibly in several pieces. Each piece lives only until the callback returns.
typedef void (*MlirStringCallback)(MlirStringRef text, void *userData);

/// Refers to `length` bytes at `str`, without copying them.
static inline MlirStringRef mlirStringRefCreate(const char *str, size_t length) {
  MlirStringRef string = {str, length};
  return string;
}

/// Refers to a NUL-terminated string, without copying it.
MLIR_CAPI_EXPORTED MlirStringRef mlirStringRefCreateFromCString(const char *str);

/// Whether two strings hold the same bytes.
MLIR_CAPI_EXPORTED bool mlirStringRefEqual(MlirStringRef string, MlirStringRef other);

//===-- Success and failure ---------------------------------------------------------------------------------------===//

/// The outcome of a call that can fail.
typedef struct MlirLogicalResult {
  int8_t value; ///< Zero for failure, anything else for success.
} MlirLogicalResult;

/// Whether the outcome is success.
static inline bool mlirLogicalResultIsSuccess(MlirLogicalResult result) { return result.value != 0; }

/// Whether the outcome is failure.
static inline bool mlirLogicalResultIsFailure(MlirLogicalResult result) { return result.value == 0; }

/// The successful outcome.
static inline MlirLogicalResult mlirLogicalResultSuccess(void) {
  MlirLogicalResult success = {1};
  return success;
}

/// The failed outcome.
static inline MlirLogicalResult mlirLogicalResultFailure(void) {
  MlirLogicalResult failure = {0};
  return failure;
}

//===-- Thread pools ----------------------------------------------------------------------------------------------===//

/// The threads that contexts may use for parallel work.
typedef struct MlirLlvmThreadPool {
  void *ptr; ///< Opaque.
} MlirLlvmThreadPool;

/// Creates a pool that allows a thread per processor. Threads start only when there is work. The caller owns it.
MLIR_CAPI_EXPORTED MlirLlvmThreadPool mlirLlvmThreadPoolCreate(void);

/// Destroys a pool from mlirLlvmThreadPoolCreate() that no context uses any more.
MLIR_CAPI_EXPORTED void mlirLlvmThreadPoolDestroy(MlirLlvmThreadPool pool);

//===-- Type IDs --------------------------------------------------------------------------------------------------===//

/// Identifies a kind of type, attribute, operation, interface or pass within one process.
typedef struct MlirTypeID {
  const void *ptr; ///< Opaque.
} MlirTypeID;

/// A source of fresh type IDs.
typedef struct MlirTypeIDAllocator {
  void *ptr; ///< Opaque.
} MlirTypeIDAllocator;

/// Makes an ID out of an address, which must stay reserved while the ID is in use.
MLIR_CAPI_EXPORTED MlirTypeID mlirTypeIDCreate(const void *ptr);

/// Whether the handle is null.
static inline bool mlirTypeIDIsNull(MlirTypeID typeID) { return !typeID.ptr; }

/// Whether two IDs are the same.
MLIR_CAPI_EXPORTED bool mlirTypeIDEqual(MlirTypeID typeID, MlirTypeID other);

/// A hash of the ID, stable within this process.
MLIR_CAPI_EXPORTED size_t mlirTypeIDHashValue(MlirTypeID typeID);

/// Creates an allocator. The caller owns it.
MLIR_CAPI_EXPORTED MlirTypeIDAllocator mlirTypeIDAllocatorCreate(void);

/// Destroys an allocator, which ends the life of its IDs.
MLIR_CAPI_EXPORTED void mlirTypeIDAllocatorDestroy(MlirTypeIDAllocator allocator);

/// A new ID, unlike any other that is alive. The allocator owns it.
MLIR_CAPI_EXPORTED MlirTypeID mlirTypeIDAllocatorAllocateTypeID(MlirTypeIDAllocator allocator);

#ifdef __cplusplus
}
#endif

#endif
