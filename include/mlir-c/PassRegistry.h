/// \file
/// The passes that pipeline text can name, and their options.
///
/// The registry is one per process, and safe to use from any thread. Its entries and their strings live as long as the
/// process.

#ifndef MLIR_C_PASS_REGISTRY_H
#define MLIR_C_PASS_REGISTRY_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The description of a registered pass.
typedef struct MlircPassInfo {
  const void *ptr; ///< Opaque.
} MlircPassInfo;

/// The description of an option of a pass.
typedef struct MlircPassOptionInfo {
  const void *ptr; ///< Opaque.
} MlircPassOptionInfo;

/// The number of registered passes.
MLIR_CAPI_EXPORTED intptr_t mlircPassRegistryGetNumPasses(void);

/// The registered pass at `pos`, in alphabetical order of their arguments.
MLIR_CAPI_EXPORTED MlircPassInfo mlircPassRegistryGetPass(intptr_t pos);

/// The registered pass that pipelines call `argument`, or null.
MLIR_CAPI_EXPORTED MlircPassInfo mlircPassRegistryLookup(MlirStringRef argument);

/// Whether the handle is null.
static inline bool mlircPassInfoIsNull(MlircPassInfo pass) { return !pass.ptr; }

/// The pass's name in pipelines and on the command line, such as `canonicalize`.
MLIR_CAPI_EXPORTED MlirStringRef mlircPassInfoGetArgument(MlircPassInfo pass);

/// What the pass does, in one line.
MLIR_CAPI_EXPORTED MlirStringRef mlircPassInfoGetDescription(MlircPassInfo pass);

/// The number of the pass's options.
MLIR_CAPI_EXPORTED intptr_t mlircPassInfoGetNumOptions(MlircPassInfo pass);

/// The option at `pos`, in alphabetical order.
MLIR_CAPI_EXPORTED MlircPassOptionInfo mlircPassInfoGetOption(MlircPassInfo pass, intptr_t pos);

/// The option's name, such as `max-iterations`.
MLIR_CAPI_EXPORTED MlirStringRef mlircPassOptionInfoGetName(MlircPassOptionInfo option);

/// What the option sets, in one line.
MLIR_CAPI_EXPORTED MlirStringRef mlircPassOptionInfoGetDescription(MlircPassOptionInfo option);

/// The values that the option takes, as a help text shows them: `<integer>`, or `true|false`.
MLIR_CAPI_EXPORTED MlirStringRef mlircPassOptionInfoGetSyntax(MlircPassOptionInfo option);

/// The option's default value, as text.
MLIR_CAPI_EXPORTED MlirStringRef mlircPassOptionInfoGetDefault(MlircPassOptionInfo option);

#ifdef __cplusplus
}
#endif

#endif
