/// \file
/// The version of mlirc, at compile time and at run time.

#ifndef MLIR_C_VERSION_H
#define MLIR_C_VERSION_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The version that these headers belong to.
enum MlircVersion {
  MlircVersionMajor = 0, ///< The first number of the release.
  MlircVersionMinor = 1, ///< The second.
  MlircVersionPatch = 0, ///< The third.
  /// Goes up with each release that adds to the interface. A library serves all that was built for a level up to its
  /// own.
  MlircAbiLevel = 2
};

/// #MlircAbiLevel, for the preprocessor.
#define MLIRC_ABI_LEVEL 2

/// The release of the library that is loaded, such as "0.1.0". The text is static.
MLIR_CAPI_EXPORTED MlirStringRef mlircGetVersion(void);

/// The #MlircAbiLevel of the library that is loaded.
MLIR_CAPI_EXPORTED uint32_t mlircGetAbiLevel(void);

#ifdef __cplusplus
}
#endif

#endif
