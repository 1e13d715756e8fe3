/// \file
/// Code that a format calls as `custom<Name>(...)`, for the part of an operation's syntax that a format cannot express.
///
/// A directive's arguments are numbered from 0. Its parser fills them in with the functions below, in place of those of
/// Syntax.h that add to the operation. It only reads an argument that is written `ref(...)`.

#ifndef MLIR_C_DEFINE_DIRECTIVES_H
#define MLIR_C_DEFINE_DIRECTIVES_H

#include "mlir-c/DefineDialect.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Parses, and binds the arguments. One that starts an optional group says that the group is absent by taking no token.
typedef MlirLogicalResult (*MlircParseDirectiveCallback)(MlircParser parser, void *userData);

/// An argument of a directive that prints. Only the fields for its kind are set.
typedef struct MlircDirectiveArgument {
  MlirAttribute attribute; ///< An attribute, which is null if it is absent.
  intptr_t nValues;        ///< The number of `values`.
  MlirValue const *values; ///< Operands; or for `type(...)`, the values that have those types.
  MlirRegion region;       ///< A region.
  intptr_t firstSuccessor; ///< The position of the first of some successors.
  intptr_t nSuccessors;    ///< The number of those.
} MlircDirectiveArgument;

/// Prints what the parser reads.
typedef void (*MlircPrintDirectiveCallback)(MlircPrinter printer, MlirOperation op, intptr_t nArguments,
                                            MlircDirectiveArgument const *arguments, void *userData);

/// Adds a directive, which the formats of this dialect and of those that depend on it can use.
MLIR_CAPI_EXPORTED void mlircDialectDefAddDirective(MlircDialectDef def, MlirStringRef name,
                                                    MlircParseDirectiveCallback parse,
                                                    MlircPrintDirectiveCallback print, void *userData,
                                                    MlircDestructor deleteUserData);

/// Appends an operand, which mlircParserParseValueName() has given, to an argument `$name`.
MLIR_CAPI_EXPORTED void mlircParserBindOperand(MlircParser parser, intptr_t argument, intptr_t name);

/// Appends a type to an argument `type($name)`.
MLIR_CAPI_EXPORTED void mlircParserBindType(MlircParser parser, intptr_t argument, MlirType type);

/// Sets an argument that is an attribute.
MLIR_CAPI_EXPORTED void mlircParserBindAttribute(MlircParser parser, intptr_t argument, MlirAttribute value);

/// Takes the name of a block, and appends it to an argument that stands for successors.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircParserParseBoundSuccessor(MlircParser parser, intptr_t argument);

/// As mlircParserParseRegion(), for an argument that is one region.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircParserParseBoundRegion(MlircParser parser, intptr_t argument,
                                                                 intptr_t nArguments, intptr_t const *names,
                                                                 MlirType const *types);

/// The attribute that an argument has so far, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlircParserGetBoundAttribute(MlircParser parser, intptr_t argument);

/// The type that an argument `type($name)` has so far at this position, or null if it has fewer.
MLIR_CAPI_EXPORTED MlirType mlircParserGetBoundType(MlircParser parser, intptr_t argument, intptr_t position);

/// The number of operands that an argument `$name` has so far.
MLIR_CAPI_EXPORTED intptr_t mlircParserGetNumBoundOperands(MlircParser parser, intptr_t argument);

#ifdef __cplusplus
}
#endif

#endif
