/// \file
/// Defining passes that have typed options and that pipeline text can name. Strings are copied.

#ifndef MLIR_C_DEFINEPASS_H
#define MLIR_C_DEFINEPASS_H

#include "mlir-c/DefineDialect.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A pass that is being defined.
typedef struct MlircPassDef {
  void *ptr; ///< Opaque.
} MlircPassDef;

/// One run of a pass, with the values of its options. It is valid only during the callback.
typedef struct MlircPassRun {
  void *ptr; ///< Opaque.
} MlircPassRun;

/// Runs a pass on a valid operation, and touches nothing outside it. It reports why it fails.
typedef MlirLogicalResult (*MlircPassCallback)(MlirOperation op, MlircPassRun run, void *userData);

/// Starts a pass that pipelines call `argument`. It runs on operations named `anchor`, or on any if that is empty. The
/// caller owns the definition. `deleteUserData`, unless null, is called if the definition is destroyed.
MLIR_CAPI_EXPORTED MlircPassDef mlircPassDefCreate(MlirStringRef argument, MlirStringRef description,
                                                   MlirStringRef anchor, MlircPassCallback run, void *userData,
                                                   MlircDestructor deleteUserData);

/// Destroys a definition that is not to be registered.
MLIR_CAPI_EXPORTED void mlircPassDefDestroy(MlircPassDef def);

/// Has a dialect loaded before the pass runs. The dialect must then never be destroyed.
MLIR_CAPI_EXPORTED void mlircPassDefAddDependency(MlircPassDef def, MlirDialectHandle dependency);

/// Promises that the callback touches nothing outside its operation, and may run at the same time on threads that the
/// library starts. Without this, the pass runs on the calling thread, on one operation after another.
MLIR_CAPI_EXPORTED void mlircPassDefSetThreadSafe(MlircPassDef def);

/// The type of an option.
typedef enum MlircOptionKind {
  MlircOptionBool,    ///< `true` or `false`.
  MlircOptionInteger, ///< A 64-bit integer.
  MlircOptionChoice,  ///< One of several words.
  MlircOptionStrings  ///< A string, or several with commas between them.
} MlircOptionKind;

/// Adds an option. `initial` is its default, as pipeline text would give it. `choices` lists the words of a choice with
/// bars between them, and is empty for other kinds.
MLIR_CAPI_EXPORTED void mlircPassDefAddOption(MlircPassDef def, MlirStringRef name, MlircOptionKind kind,
                                              MlirStringRef initial, MlirStringRef description, MlirStringRef choices);

/// Registers the pass for the life of the process. On a fault or a name that is taken, passes a whole message to
/// `onError` and registers nothing. The definition is used up either way.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircPassDefRegister(MlircPassDef def, MlirStringCallback onError,
                                                          void *errorData);

/// The value of an option: 0 or 1 for a bool, the position of a choice, the number of strings, or the integer.
MLIR_CAPI_EXPORTED int64_t mlircPassRunGetOption(MlircPassRun run, MlirStringRef name);

/// One of the strings of an option. It lives as long as the pass.
MLIR_CAPI_EXPORTED MlirStringRef mlircPassRunGetOptionString(MlircPassRun run, MlirStringRef name, intptr_t pos);

#ifdef __cplusplus
}
#endif

#endif
