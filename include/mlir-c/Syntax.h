/// \file
/// The parser and the printer, as the syntax callbacks of a defined dialect see them.
///
/// Both handles are valid only during the callback. A parser function that fails has reported why, and the callback
/// then returns failure; only the first error is shown. A print callback may run twice, so it only prints.

#ifndef MLIR_C_SYNTAX_H
#define MLIR_C_SYNTAX_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

//===-- Parsing anything ------------------------------------------------------------------------------------------===//

/// The parser, at some token of the source.
typedef struct MlircParser {
  void *ptr; ///< Opaque.
} MlircParser;

/// The context that is parsed into.
MLIR_CAPI_EXPORTED MlirContext mlircParserGetContext(MlircParser parser);

/// The location of the current token.
MLIR_CAPI_EXPORTED MlirLocation mlircParserGetLocation(MlircParser parser);

/// Reports an error at the current token, and returns failure.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircParserEmitError(MlircParser parser, MlirStringRef message);

/// Whether the current token is this keyword or punctuation.
MLIR_CAPI_EXPORTED bool mlircParserIsAt(MlircParser parser, MlirStringRef spelling);

/// Takes this keyword or punctuation if it is there, and returns whether it was.
MLIR_CAPI_EXPORTED bool mlircParserAccept(MlircParser parser, MlirStringRef spelling);

/// Takes this keyword or punctuation, or fails.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircParserExpect(MlircParser parser, MlirStringRef spelling);

/// What can start at a token.
typedef enum MlircSyntaxKind {
  MlircSyntaxKeyword,   ///< A bare word.
  MlircSyntaxInteger,   ///< An integer.
  MlircSyntaxString,    ///< A string.
  MlircSyntaxSymbol,    ///< A symbol's name.
  MlircSyntaxType,      ///< A type.
  MlircSyntaxAttribute, ///< An attribute.
  MlircSyntaxValue,     ///< A value's name.
  MlircSyntaxSuccessor  ///< A block's name.
} MlircSyntaxKind;

/// Whether a thing of this kind starts at the current token.
MLIR_CAPI_EXPORTED bool mlircParserIsAtKind(MlircParser parser, MlircSyntaxKind kind);

/// Takes any keyword. The text points into the source, and is empty on failure.
MLIR_CAPI_EXPORTED MlirStringRef mlircParserParseKeyword(MlircParser parser);

/// Takes a string, as a string attribute; null on failure.
MLIR_CAPI_EXPORTED MlirAttribute mlircParserParseString(MlircParser parser);

/// Takes a symbol's name, as a string attribute; null on failure.
MLIR_CAPI_EXPORTED MlirAttribute mlircParserParseSymbolName(MlircParser parser);

/// Takes an integer.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircParserParseInteger(MlircParser parser, int64_t *value);

/// Takes a float.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircParserParseFloat(MlircParser parser, double *value);

/// Takes a type; null on failure.
MLIR_CAPI_EXPORTED MlirType mlircParserParseType(MlircParser parser);

/// Takes an attribute; null on failure. Unless `type` is null, the text leaves out the attribute's type.
MLIR_CAPI_EXPORTED MlirAttribute mlircParserParseAttribute(MlircParser parser, MlirType type);

//===-- Parsing operations ----------------------------------------------------------------------------------------===//

/// Takes the name of a value. Returns a number that stands for it in the calls below, or -1 on failure.
MLIR_CAPI_EXPORTED intptr_t mlircParserParseValueName(MlircParser parser);

/// Takes `loc(...)`, if it is there, as the location of the region argument that has this name.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircParserParseArgumentLocation(MlircParser parser, intptr_t name);

/// Adds the value of that name and type to the operation's operands.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircParserAddOperand(MlircParser parser, intptr_t name, MlirType type);

/// Ends the operands of one name of the signature. An operation with segment sizes calls it for each.
MLIR_CAPI_EXPORTED void mlircParserEndOperandGroup(MlircParser parser);

/// Adds a result to the operation.
MLIR_CAPI_EXPORTED void mlircParserAddResult(MlircParser parser, MlirType type);

/// Adds an attribute to the operation.
MLIR_CAPI_EXPORTED void mlircParserAddAttribute(MlircParser parser, MlirStringRef name, MlirAttribute value);

/// Takes `{...}` or, with the keyword, `attributes {...}` if it is there, and adds the entries to the operation.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircParserParseAttrDict(MlircParser parser, bool withKeyword);

/// Takes the name of a block, and adds it to the operation's successors.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircParserParseSuccessor(MlircParser parser);

/// Takes a region and adds it to the operation, with its implicit terminator if the text has none. With arguments, the
/// entry block is made from these names and types, and has no label.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircParserParseRegion(MlircParser parser, intptr_t nArguments,
                                                            intptr_t const *names, MlirType const *types);

/// Adds a region without blocks to the operation.
MLIR_CAPI_EXPORTED void mlircParserAddEmptyRegion(MlircParser parser);

//===-- Printing --------------------------------------------------------------------------------------------------===//

/// The printer, after the name of what it prints.
typedef struct MlircPrinter {
  void *ptr; ///< Opaque.
} MlircPrinter;

/// Prints text as it is: keywords, punctuation and spaces. Text that a user chose goes through the next two functions.
MLIR_CAPI_EXPORTED void mlircPrinterPrintText(MlircPrinter printer, MlirStringRef text);

/// Prints a string in quotes, with escapes.
MLIR_CAPI_EXPORTED void mlircPrinterPrintString(MlircPrinter printer, MlirStringRef text);

/// Prints a symbol's name, in quotes if it needs them.
MLIR_CAPI_EXPORTED void mlircPrinterPrintSymbolName(MlircPrinter printer, MlirStringRef name);

/// Prints an integer.
MLIR_CAPI_EXPORTED void mlircPrinterPrintInteger(MlircPrinter printer, int64_t value);

/// Prints a float so that it reads back the same.
MLIR_CAPI_EXPORTED void mlircPrinterPrintFloat(MlircPrinter printer, double value);

/// Changes the indentation by so many levels, and starts a new line.
MLIR_CAPI_EXPORTED void mlircPrinterPrintNewline(MlircPrinter printer, int indentChange);

/// Prints a type.
MLIR_CAPI_EXPORTED void mlircPrinterPrintType(MlircPrinter printer, MlirType type);

/// Prints an attribute, with or without its type.
MLIR_CAPI_EXPORTED void mlircPrinterPrintAttribute(MlircPrinter printer, MlirAttribute attr, bool withType);

/// Prints the name of a value.
MLIR_CAPI_EXPORTED void mlircPrinterPrintValue(MlircPrinter printer, MlirValue value);

/// Prints a block argument with its type and, if locations are printed, its location.
MLIR_CAPI_EXPORTED void mlircPrinterPrintArgument(MlircPrinter printer, MlirValue argument);

/// Prints the name of a block.
MLIR_CAPI_EXPORTED void mlircPrinterPrintSuccessor(MlircPrinter printer, MlirBlock block);

/// Prints ` {...}` or ` attributes {...}` with the operation's attributes, but for the inherent ones that are listed,
/// those at their default and segment sizes; nothing if none is left.
MLIR_CAPI_EXPORTED void mlircPrinterPrintAttrDict(MlircPrinter printer, MlirOperation op, bool withKeyword,
                                                  intptr_t nElided, MlirStringRef const *elided);

/// Prints a region of the operation, with or without the label that declares the entry block's arguments, and that
/// block's terminator.
MLIR_CAPI_EXPORTED void mlircPrinterPrintRegion(MlircPrinter printer, MlirRegion region, bool withEntryArguments,
                                                bool withTerminator);

#ifdef __cplusplus
}
#endif

#endif
