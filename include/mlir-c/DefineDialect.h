/// \file
/// Defining dialects, on the engine that runs the built-in ones. docs/defining-dialects.md is the tutorial, and
/// docs/adding-an-op.md describes signatures and formats.
///
/// Strings are copied. A callback may be called from any thread that uses the dialect; its `deleteUserData`, unless
/// null, is called once, when the definition or its dialect is destroyed. Names that refer to each other are resolved,
/// and all strings checked, by mlircDialectDefFinish().

#ifndef MLIR_C_DEFINEDIALECT_H
#define MLIR_C_DEFINEDIALECT_H

#include "mlir-c/Interfaces.h"
#include "mlir-c/Reflection.h"
#include "mlir-c/Syntax.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Releases the `userData` of a callback.
typedef void (*MlircDestructor)(void *userData);

//===-- Dialects --------------------------------------------------------------------------------------------------===//

/// A dialect that is being defined.
typedef struct MlircDialectDef {
  void *ptr; ///< Opaque.
} MlircDialectDef;

/// Starts a dialect with this namespace. The caller owns the definition.
MLIR_CAPI_EXPORTED MlircDialectDef mlircDialectDefCreate(MlirStringRef name);

/// Destroys a definition that is not to be finished.
MLIR_CAPI_EXPORTED void mlircDialectDefDestroy(MlircDialectDef def);

/// Checks the definition and turns it into an ordinary dialect handle, which the caller owns. On a fault, passes a
/// whole message to `onError` and returns a null handle. The definition is used up either way.
MLIR_CAPI_EXPORTED MlirDialectHandle mlircDialectDefFinish(MlircDialectDef def, MlirStringCallback onError,
                                                           void *errorData);

/// Destroys a dialect that mlircDialectDefFinish() made, once no context, registry, pass or other dialect has it.
MLIR_CAPI_EXPORTED void mlircDialectHandleDestroy(MlirDialectHandle handle);

/// Has another dialect loaded with this one, and lets signatures use its names.
MLIR_CAPI_EXPORTED void mlircDialectDefAddDependency(MlircDialectDef def, MlirDialectHandle dependency);

/// Lets signatures write `name` for a type constraint, such as "Tensor<f64>".
MLIR_CAPI_EXPORTED void mlircDialectDefAddTypeAlias(MlircDialectDef def, MlirStringRef name, MlirStringRef constraint);

/// Says whether a type meets a constraint; the same for the same type.
typedef bool (*MlircTypePredicate)(MlirType type, void *userData);

/// Lets signatures write `name` for the types that the predicate accepts.
MLIR_CAPI_EXPORTED void mlircDialectDefAddTypeConstraint(MlircDialectDef def, MlirStringRef name,
                                                         MlircTypePredicate accepts, void *userData,
                                                         MlircDestructor deleteUserData);

/// Says whether an attribute meets a constraint; the same for the same attribute.
typedef bool (*MlircAttributePredicate)(MlirAttribute attr, void *userData);

/// Lets signatures write `name` for the attributes that the predicate accepts.
MLIR_CAPI_EXPORTED void mlircDialectDefAddAttributeConstraint(MlircDialectDef def, MlirStringRef name,
                                                              MlircAttributePredicate accepts, void *userData,
                                                              MlircDestructor deleteUserData);

/// Builds, with the rewriter, a constant-like operation that has this value and type; or returns null.
typedef MlirOperation (*MlircMaterializeCallback)(MlirRewriterBase rewriter, MlirAttribute value, MlirType type,
                                                  MlirLocation location, void *userData);

/// Sets how the constants that the dialect's operations fold to become operations.
MLIR_CAPI_EXPORTED void mlircDialectDefSetMaterializer(MlircDialectDef def, MlircMaterializeCallback materialize,
                                                       void *userData, MlircDestructor deleteUserData);

/// Folds a valid operation, as mlirOperationFold() describes. `operands` has a constant or null per operand, and
/// `results` a null entry per result. It creates and erases nothing.
typedef MlirFoldStatus (*MlircFoldCallback)(MlirOperation op, MlirAttribute const *operands, MlirValueOrAttr *results,
                                            void *userData);

/// Sets the fold for the dialect's operations that did not fold by themselves.
MLIR_CAPI_EXPORTED void mlircDialectDefSetFold(MlircDialectDef def, MlircFoldCallback fold, void *userData,
                                               MlircDestructor deleteUserData);

/// Checks a discardable attribute of any operation, and reports what is wrong.
typedef MlirLogicalResult (*MlircVerifyAttributeCallback)(MlirOperation op, MlirNamedAttribute attribute,
                                                          void *userData);

/// Sets the check of the discardable attributes whose names have the dialect's prefix.
MLIR_CAPI_EXPORTED void mlircDialectDefSetAttributeVerifier(MlircDialectDef def, MlircVerifyAttributeCallback verify,
                                                            void *userData, MlircDestructor deleteUserData);

/// Promises that the dialect's callbacks may run at the same time, on threads that the library starts. Without this,
/// passes and the verifier stay on the calling thread in a context that has loaded the dialect.
MLIR_CAPI_EXPORTED void mlircDialectDefSetThreadSafe(MlircDialectDef def);

/// Answers mlircOperationCanBeInlined().
typedef bool (*MlircInliningCallback)(MlirOperation op, MlirRegion into, void *userData);

/// Sets which of the dialect's operations may be inlined. Without this, none may.
MLIR_CAPI_EXPORTED void mlircDialectDefSetInlining(MlircDialectDef def, MlircInliningCallback allows, void *userData,
                                                   MlircDestructor deleteUserData);

/// Builds, with `rewriter`, a value of type `type` from `value`. Returns null, having built nothing, if it cannot.
typedef MlirValue (*MlircCallCastCallback)(MlirRewriterBase rewriter, MlirValue value, MlirType type,
                                           MlirLocation location, void *userData);

/// Lets the dialect's calls be inlined when their argument or result types are not those of the callee.
MLIR_CAPI_EXPORTED void mlircDialectDefSetCallCast(MlircDialectDef def, MlircCallCastCallback build, void *userData,
                                                   MlircDestructor deleteUserData);

/// Lets the dialect's functions be inlined when they have several blocks. Each return becomes the operation `opName`,
/// such as `cf.br`, which takes one successor and nothing but its operands. Its dialect is this one or a dependency.
MLIR_CAPI_EXPORTED void mlircDialectDefSetReturnBranch(MlircDialectDef def, MlirStringRef opName);

//===-- Types, attributes and enums -------------------------------------------------------------------------------===//

/// A parametric type or attribute that is being defined. It belongs to its dialect's definition.
typedef struct MlircTermDef {
  void *ptr; ///< Opaque.
} MlircTermDef;

/// Adds the type `!dialect.mnemonic`, which signatures call `ruleName`. `parameters` lists them as a signature lists
/// attributes: "width: I32, element: Type<Float>". By default they are written `<a, b>`.
MLIR_CAPI_EXPORTED MlircTermDef mlircDialectDefAddType(MlircDialectDef def, MlirStringRef mnemonic,
                                                       MlirStringRef ruleName, MlirStringRef parameters);

/// The same for the attribute `#dialect.mnemonic`.
MLIR_CAPI_EXPORTED MlircTermDef mlircDialectDefAddAttribute(MlircDialectDef def, MlirStringRef mnemonic,
                                                            MlirStringRef ruleName, MlirStringRef parameters);

/// Sets the format of what follows the mnemonic. It names each parameter, and has no `attr-dict`.
MLIR_CAPI_EXPORTED void mlircTermDefSetFormat(MlircTermDef def, MlirStringRef format);

/// Parses what follows the mnemonic into `parameters`, which has a null entry for each.
typedef MlirLogicalResult (*MlircParseTermCallback)(MlircParser parser, MlirAttribute *parameters, void *userData);

/// Prints what follows the mnemonic.
typedef void (*MlircPrintTermCallback)(MlircPrinter printer, MlirAttribute const *parameters, void *userData);

/// Sets code for the syntax, in place of a format.
MLIR_CAPI_EXPORTED void mlircTermDefSetSyntax(MlircTermDef def, MlircParseTermCallback parse,
                                              MlircPrintTermCallback print, void *userData,
                                              MlircDestructor deleteUserData);

/// Checks parameters that meet their constraints, and reports at `location` what is wrong.
typedef MlirLogicalResult (*MlircVerifyTermCallback)(MlirLocation location, MlirAttribute const *parameters,
                                                     void *userData);

/// Sets a check that each instance must pass to be made.
MLIR_CAPI_EXPORTED void mlircTermDefSetVerifier(MlircTermDef def, MlircVerifyTermCallback verify, void *userData,
                                                MlircDestructor deleteUserData);

/// Has instances printed under aliases with this stem, such as `#stem1`.
MLIR_CAPI_EXPORTED void mlircTermDefSetAlias(MlircTermDef def, MlirStringRef stem);

/// Lets a type be the element of vectors, of memrefs, or of both. Any can be that of tensors.
MLIR_CAPI_EXPORTED void mlircTermDefAllowAsElement(MlircTermDef def, bool ofVectors, bool ofMemRefs);

/// Adds the enum attribute `#dialect.mnemonic<case>`, which signatures call `ruleName`. Flags combine as `<a, b>`; a
/// case of several bits that comes before them stands for them all.
MLIR_CAPI_EXPORTED void mlircDialectDefAddEnum(MlircDialectDef def, MlirStringRef mnemonic, MlirStringRef ruleName,
                                               bool isFlags, intptr_t nCases, MlirStringRef const *names,
                                               uint32_t const *values);

//===-- Operations ------------------------------------------------------------------------------------------------===//

/// An operation that is being defined. It belongs to its dialect's definition.
typedef struct MlircOpDef {
  void *ptr; ///< Opaque.
} MlircOpDef;

/// Adds the operation `dialect.mnemonic`, with its signature, its format (empty for none) and #MlircTrait bits.
MLIR_CAPI_EXPORTED MlircOpDef mlircDialectDefAddOp(MlircDialectDef def, MlirStringRef mnemonic, MlirStringRef signature,
                                                   MlirStringRef format, uint64_t traits);

/// Adds an operation that is written, checked and called as `func.func` is: an isolated symbol with the attributes
/// `sym_name`, `function_type`, `sym_visibility`, `arg_attrs` and `res_attrs`, and the region `body`.
MLIR_CAPI_EXPORTED MlircOpDef mlircDialectDefAddFunctionOp(MlircDialectDef def, MlirStringRef mnemonic);

/// Stands for an operation of a dependency, which gets interfaces wherever this dialect is loaded: those of
/// DefineAnalysis.h, DefineSlots.h and DefineTensorOps.h but for destinations and subsets, and the user's own. They
/// hide any that it has. Setting anything else fails mlircDialectDefFinish().
MLIR_CAPI_EXPORTED MlircOpDef mlircDialectDefExtendOp(MlircDialectDef def, MlirStringRef opName);

/// Adds a named linalg operation, whose maps, iterator types, body and syntax follow from a line of index notation,
/// such as `C[m, n] += cast(A[m, k]) * cast(B[k, n])`. `attributes` is the part of a signature in braces, or empty. The
/// dialect then depends on `linalg`.
MLIR_CAPI_EXPORTED void mlircDialectDefAddLinalgOp(MlircDialectDef def, MlirStringRef mnemonic,
                                                   MlirStringRef attributes, MlirStringRef notation);

/// Adds the full name of an operation that it may stand directly in. Without any, it may stand anywhere.
MLIR_CAPI_EXPORTED void mlircOpDefAddParent(MlircOpDef def, MlirStringRef parent);

/// Has its regions, of at most one block, end in the operation of this full name, which text may leave out.
MLIR_CAPI_EXPORTED void mlircOpDefSetImplicitTerminator(MlircOpDef def, MlirStringRef terminator);

/// Lets text in its regions leave out the prefix of this dialect.
MLIR_CAPI_EXPORTED void mlircOpDefSetDefaultDialect(MlircOpDef def, MlirStringRef dialect);

/// Checks an operation that matches its signature and traits, and reports what is wrong, as with
/// mlircOperationEmitError().
typedef MlirLogicalResult (*MlircVerifyCallback)(MlirOperation op, void *userData);

/// Sets a check that runs before the operations inside it are verified.
MLIR_CAPI_EXPORTED void mlircOpDefSetVerifier(MlircOpDef def, MlircVerifyCallback verify, void *userData,
                                              MlircDestructor deleteUserData);

/// Sets a check that runs after them.
MLIR_CAPI_EXPORTED void mlircOpDefSetRegionVerifier(MlircOpDef def, MlircVerifyCallback verify, void *userData,
                                                    MlircDestructor deleteUserData);

/// The verifier's index of symbols. It is valid only during the callback.
typedef struct MlircSymbolTables {
  void *ptr; ///< Opaque.
} MlircSymbolTables;

/// The operation that a symbol reference names, as seen from `from`; or null. Null tables search without an index.
MLIR_CAPI_EXPORTED MlirOperation mlircSymbolTablesLookup(MlircSymbolTables tables, MlirOperation from,
                                                         MlirAttribute reference);

/// Checks the symbol references of an operation, and reports what is wrong.
typedef MlirLogicalResult (*MlircVerifySymbolUsesCallback)(MlirOperation op, MlircSymbolTables tables, void *userData);

/// Sets a check that runs when its symbol table is verified.
MLIR_CAPI_EXPORTED void mlircOpDefSetSymbolUseVerifier(MlircOpDef def, MlircVerifySymbolUsesCallback verify,
                                                       void *userData, MlircDestructor deleteUserData);

/// Passes the result types of an operation that is yet to be made to `add`, with `addData`; or reports why it cannot.
/// `attributes` is a dictionary. Nothing has been verified.
typedef MlirLogicalResult (*MlircInferTypesCallback)(MlirLocation location, intptr_t nOperands,
                                                     MlirValue const *operands, MlirAttribute attributes,
                                                     MlirTypesCallback add, void *addData, void *userData);

/// Sets how result types are found where the signature does not give them.
MLIR_CAPI_EXPORTED void mlircOpDefSetTypeInference(MlircOpDef def, MlircInferTypesCallback infer, void *userData,
                                                   MlircDestructor deleteUserData);

/// Sets its fold.
MLIR_CAPI_EXPORTED void mlircOpDefSetFold(MlircOpDef def, MlircFoldCallback fold, void *userData,
                                          MlircDestructor deleteUserData);

/// Rewrites a valid operation through the rewriter, which inserts before it, and returns true; or changes nothing.
typedef bool (*MlircPatternCallback)(MlirRewriterBase rewriter, MlirOperation op, void *userData);

/// Adds a canonicalization pattern. They are tried in the order of adding.
MLIR_CAPI_EXPORTED void mlircOpDefAddPattern(MlircOpDef def, MlircPatternCallback rewrite, void *userData,
                                             MlircDestructor deleteUserData);

/// Passes the name of a result or region argument, whole or in pieces, to `write` with `writeData`; or nothing, for a
/// number. The printer makes names valid and unique.
typedef void (*MlircValueNameCallback)(MlirValue value, MlirStringCallback write, void *writeData, void *userData);

/// Sets the names of its results, and of the arguments of its entry blocks.
MLIR_CAPI_EXPORTED void mlircOpDefSetValueNames(MlircOpDef def, MlircValueNameCallback name, void *userData,
                                                MlircDestructor deleteUserData);

/// Parses what follows the operation's name, adding the parts through the parser.
typedef MlirLogicalResult (*MlircParseOpCallback)(MlircParser parser, void *userData);

/// Prints what follows the name of a valid operation.
typedef void (*MlircPrintOpCallback)(MlircPrinter printer, MlirOperation op, void *userData);

/// Sets code for the syntax, in place of a format.
MLIR_CAPI_EXPORTED void mlircOpDefSetSyntax(MlircOpDef def, MlircParseOpCallback parse, MlircPrintOpCallback print,
                                            void *userData, MlircDestructor deleteUserData);

//===-- Interfaces ------------------------------------------------------------------------------------------------===//

/// Passes the effects of an operation, beyond those that its signature states, to `add` with `addData`.
typedef void (*MlircEffectsCallback)(MlirOperation op, MlircEffectCallback add, void *addData, void *userData);

/// Sets its effects. With no such callback, no effects in its signature and no trait for them, it may do anything.
MLIR_CAPI_EXPORTED void mlircOpDefSetEffects(MlircOpDef def, MlircEffectsCallback effects, void *userData,
                                             MlircDestructor deleteUserData);

/// Says something about an operation.
typedef bool (*MlircOpPredicate)(MlirOperation op, void *userData);

/// Sets whether it is speculatable, where that depends on the operation.
MLIR_CAPI_EXPORTED void mlircOpDefSetSpeculatable(MlircOpDef def, MlircOpPredicate isSpeculatable, void *userData,
                                                  MlircDestructor deleteUserData);

/// Makes it a branch. `operands` names, for each of its successors, the variadic operands that are passed there.
MLIR_CAPI_EXPORTED void mlircOpDefSetBranch(MlircOpDef def, intptr_t nSuccessors, MlirStringRef const *operands);

/// Says that control may go from the end of the region `from` to the region `to`. An empty `from` is the operation's
/// start; an empty `to`, or a region without blocks, is its results. `passed` names the operands that go along: of the
/// operation at its start, where empty means none, or of the return-like terminator, where empty means all. The first
/// `skippedArguments` of the region, such as an induction variable, receive none.
MLIR_CAPI_EXPORTED void mlircOpDefAddRegionEdge(MlircOpDef def, MlirStringRef from, MlirStringRef to,
                                                MlirStringRef passed, intptr_t skippedArguments);

/// Says whether an edge can be taken, given a constant or null per operand of `from`: the operation itself at its
/// start, or the terminator. `to` is the successor of a branch, or the region, by position; -1 stands for the results.
typedef bool (*MlircEdgePredicate)(MlirOperation from, intptr_t to, MlirAttribute const *constants, void *userData);

/// Sets which of its successors or region edges constant operands rule out.
MLIR_CAPI_EXPORTED void mlircOpDefSetEdgePredicate(MlircOpDef def, MlircEdgePredicate canBeTaken, void *userData,
                                                   MlircDestructor deleteUserData);

/// Makes it a call. `callee` names an operand or a symbol reference attribute, and `arguments` operands.
MLIR_CAPI_EXPORTED void mlircOpDefSetCall(MlircOpDef def, MlirStringRef callee, MlirStringRef arguments);

/// Makes it callable. `body` names a region, and `type` an attribute whose rule is `Type<Function>`.
MLIR_CAPI_EXPORTED void mlircOpDefSetCallable(MlircOpDef def, MlirStringRef body, MlirStringRef type);

/// Makes it a loop whose body is its first region. `lower`, `upper` and `step` each name an operand or attribute, or
/// are all empty; with them, the body's first argument is the induction variable. `inits` names the operands that start
/// the other arguments, whose next values the terminator takes; or is empty.
MLIR_CAPI_EXPORTED void mlircOpDefSetLoop(MlircOpDef def, MlirStringRef lower, MlirStringRef upper, MlirStringRef step,
                                          MlirStringRef inits);

/// Gives it an interface of the user's own, for mlircOperationGetInterface(). The destructor gets `methods`.
MLIR_CAPI_EXPORTED void mlircOpDefAddInterface(MlircOpDef def, MlirTypeID interfaceID, void *methods,
                                               MlircDestructor deleteMethods);

#ifdef __cplusplus
}
#endif

#endif
