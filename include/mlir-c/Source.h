/// \file
/// Parsing and printing whole sources, with the options that a command-line tool needs.

#ifndef MLIR_C_SOURCE_H
#define MLIR_C_SOURCE_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

//===-- Parsing ---------------------------------------------------------------------------------------------------===//

/// Options for mlircParseSource().
typedef struct MlircParseOptions {
  void *ptr; ///< Opaque.
} MlircParseOptions;

/// Creates the default options: the source name `-`, a whole file, implicit module on, verification on. The caller owns
/// them.
MLIR_CAPI_EXPORTED MlircParseOptions mlircParseOptionsCreate(void);

/// Destroys the options.
MLIR_CAPI_EXPORTED void mlircParseOptionsDestroy(MlircParseOptions options);

/// Whether the handle is null.
static inline bool mlircParseOptionsIsNull(MlircParseOptions options) { return !options.ptr; }

/// Sets the file name that locations carry. The name is copied.
MLIR_CAPI_EXPORTED void mlircParseOptionsSetSourceName(MlircParseOptions options, MlirStringRef name);

/// Says where in its file the source starts, counting from 1, when it is a piece of one. An implicit module is then
/// located there, and not at 0:0.
MLIR_CAPI_EXPORTED void mlircParseOptionsSetStart(MlircParseOptions options, unsigned line, unsigned column);

/// Sets whether a source that is not a single module is wrapped in one. If not, it must hold exactly one top-level
/// operation.
MLIR_CAPI_EXPORTED void mlircParseOptionsSetImplicitModule(MlircParseOptions options, bool enable);

/// Sets whether the parsed IR is verified.
MLIR_CAPI_EXPORTED void mlircParseOptionsSetVerify(MlircParseOptions options, bool enable);

/// Parses a whole source, text or bytecode, which need not end in a NUL. The caller owns the result, which is null
/// after a diagnostic.
MLIR_CAPI_EXPORTED MlirOperation mlircParseSource(MlirContext context, MlirStringRef source, MlircParseOptions options);

/// Parses the file at `path`, which also names the source, by mapping it. Null options are the defaults. The resources
/// of bytecode are not copied: the file then stays mapped, and must not change, until the context is destroyed.
MLIR_CAPI_EXPORTED MlirOperation mlircParseMappedFile(MlirContext context, MlirStringRef path,
                                                      MlircParseOptions options);

//===-- Printing --------------------------------------------------------------------------------------------------===//

/// Prints dense elements in hexadecimal when there are more than `limit` of them, or never if it is -1. The default is
/// 100.
MLIR_CAPI_EXPORTED void mlircOpPrintingFlagsSetHexThreshold(MlirOpPrintingFlags flags, int64_t limit);

/// Sets whether bytecode only declares resources, and leaves out their data.
MLIR_CAPI_EXPORTED void mlircBytecodeWriterConfigSetElideResourceData(MlirBytecodeWriterConfig config, bool elide);

/// Gives each value a name that no other has, even in another region.
MLIR_CAPI_EXPORTED void mlircOpPrintingFlagsPrintUniqueSSAIDs(MlirOpPrintingFlags flags);

/// Prints the users of each value in a comment.
MLIR_CAPI_EXPORTED void mlircOpPrintingFlagsPrintValueUsers(MlirOpPrintingFlags flags);

#ifdef __cplusplus
}
#endif

#endif
