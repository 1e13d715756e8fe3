/// \file
/// What the definition of an operation says, built in or not; and the types and attributes of defined dialects.
///
/// Strings and MlircOpInfo handles live as long as their context. Functions that take an operation need a valid one.

#ifndef MLIR_C_REFLECTION_H
#define MLIR_C_REFLECTION_H

#include "mlir-c/Fold.h"

#ifdef __cplusplus
extern "C" {
#endif

//===-- Definitions -----------------------------------------------------------------------------------------------===//

/// The definition of an operation, in one context.
typedef struct MlircOpInfo {
  void *ptr; ///< Opaque.
} MlircOpInfo;

/// Facts about an operation that the verifier checks or that passes rely on. They combine as bits.
typedef enum MlircTrait {
  MlircTraitTerminator = 1 << 0, ///< It ends a block.
  MlircTraitReturnLike = 1 << 1, ///< A terminator that hands its operands to where its parent sends control next.
  /// No operands and one result, whose value is what its fold gives or, without one, its first attribute.
  MlircTraitConstantLike = 1 << 2,
  MlircTraitCommutative = 1 << 3,     ///< The order of its operands does not matter.
  MlircTraitIdempotent = 1 << 4,      ///< f(f(x)) = f(x), or f(x, x) = x.
  MlircTraitInvolution = 1 << 5,      ///< f(f(x)) = x.
  MlircTraitCast = 1 << 6,            ///< It folds away when operand and result types are the same.
  MlircTraitElementwise = 1 << 7,     ///< It works alike on scalars, vectors and tensors, whose shapes agree.
  MlircTraitSameShape = 1 << 8,       ///< All operands and results have one shape.
  MlircTraitSameElementType = 1 << 9, ///< All operands and results have one element type.
  MlircTraitNoEffects = 1 << 10,      ///< It does not touch memory.
  MlircTraitSpeculatable = 1 << 11,   ///< It is free of undefined behaviour, and ends.
  MlircTraitPure = MlircTraitNoEffects | MlircTraitSpeculatable, ///< Both of those.
  MlircTraitRecursiveEffects = 1 << 12,                          ///< It has the effects of the operations inside it.
  MlircTraitRecursivelySpeculatable = 1 << 13,                   ///< It is speculatable if they are.
  MlircTraitIsolated = 1 << 14,                                  ///< Its regions use no value from outside.
  MlircTraitNoTerminator = 1 << 15,                              ///< The single block of a region needs no terminator.
  MlircTraitGraphRegions = 1 << 16,      ///< In its regions, values may be used before their definition.
  MlircTraitNoRegionArguments = 1 << 17, ///< Its regions take no arguments.
  MlircTraitConstantScope = 1 << 18,     ///< Constants are not hoisted out of it.
  MlircTraitAffineScope = 1 << 19,       ///< The values directly inside it are affine symbols.
  MlircTraitAllocationScope = 1 << 20,   ///< Stack allocations inside it end with it.
  MlircTraitSymbol = 1 << 21,            ///< Its attribute `sym_name` names it.
  MlircTraitSymbolTable = 1 << 22,       ///< Its one block holds symbols.
  MlircTraitSameVariadicSizes = 1 << 23  ///< Its variadic operands are equally long, so it needs no segment sizes.
} MlircTrait;

/// The lists of a signature.
typedef enum MlircPartKind {
  MlircPartOperand,   ///< An operand, or a group of them.
  MlircPartResult,    ///< A result, or a group of them.
  MlircPartAttribute, ///< An inherent attribute.
  MlircPartRegion,    ///< A region, or a group of them.
  MlircPartSuccessor  ///< A successor, or a group of them.
} MlircPartKind;

/// How many things a part stands for.
typedef enum MlircArity {
  MlircArityOne,      ///< Exactly one.
  MlircArityOptional, ///< None or one.
  MlircArityVariadic  ///< Any number.
} MlircArity;

/// What an operation does to memory. They combine as bits.
typedef enum MlircEffect {
  MlircEffectRead = 1,     ///< It reads.
  MlircEffectWrite = 2,    ///< It writes.
  MlircEffectAllocate = 4, ///< It allocates.
  MlircEffectFree = 8      ///< It frees.
} MlircEffect;

/// The definition of the operation with this full name, loading its dialect if need be; null if there is none.
MLIR_CAPI_EXPORTED MlircOpInfo mlircContextLookupOpInfo(MlirContext context, MlirStringRef name);

/// The operation's definition; null if it is unregistered.
MLIR_CAPI_EXPORTED MlircOpInfo mlircOperationGetInfo(MlirOperation op);

/// Whether the handle is null.
static inline bool mlircOpInfoIsNull(MlircOpInfo info) { return !info.ptr; }

/// The full name.
MLIR_CAPI_EXPORTED MlirStringRef mlircOpInfoGetName(MlircOpInfo info);

/// The signature as it was written.
MLIR_CAPI_EXPORTED MlirStringRef mlircOpInfoGetSignature(MlircOpInfo info);

/// The format as it was written; empty if it has none.
MLIR_CAPI_EXPORTED MlirStringRef mlircOpInfoGetFormat(MlircOpInfo info);

/// The #MlircTrait bits.
MLIR_CAPI_EXPORTED uint64_t mlircOpInfoGetTraits(MlircOpInfo info);

/// Whether the result types can be left out when it is built.
MLIR_CAPI_EXPORTED bool mlircOpInfoInfersResultTypes(MlircOpInfo info);

/// The length of one list of the signature. Segment sizes do not count among the attributes.
MLIR_CAPI_EXPORTED intptr_t mlircOpInfoGetNumParts(MlircOpInfo info, MlircPartKind kind);

/// The name of a part.
MLIR_CAPI_EXPORTED MlirStringRef mlircOpInfoGetPartName(MlircOpInfo info, MlircPartKind kind, intptr_t pos);

/// The constraint on an operand, result or attribute, as it was written; empty for other parts.
MLIR_CAPI_EXPORTED MlirStringRef mlircOpInfoGetPartConstraint(MlircOpInfo info, MlircPartKind kind, intptr_t pos);

/// How many things a part stands for. An attribute that has a default is optional.
MLIR_CAPI_EXPORTED MlircArity mlircOpInfoGetPartArity(MlircOpInfo info, MlircPartKind kind, intptr_t pos);

/// The #MlircEffect bits that the signature states for an operand or result; zero for other parts.
MLIR_CAPI_EXPORTED uint32_t mlircOpInfoGetPartEffects(MlircOpInfo info, MlircPartKind kind, intptr_t pos);

/// The default of an attribute; null if it has none.
MLIR_CAPI_EXPORTED MlirAttribute mlircOpInfoGetAttributeDefault(MlircOpInfo info, intptr_t pos);

/// The plain attributes that mlircOperationBuild() converts to what a signature asks for.
typedef enum MlircPlainKind {
  MlircPlainNone,    ///< None.
  MlircPlainBool,    ///< A boolean, for one or for a flag.
  MlircPlainInteger, ///< An integer of any type, for one of the right type if it fits.
  MlircPlainFloat,   ///< A float of any type, for one of the right type.
  MlircPlainString,  ///< A string, for one, for a symbol reference, or for an enum's case or flags: "nnan, ninf".
  MlircPlainType,    ///< A type attribute.
  MlircPlainIntegers ///< An array of integers, for one or for a dense array.
} MlircPlainKind;

/// The kind of plain attribute that can stand for an attribute.
MLIR_CAPI_EXPORTED MlircPlainKind mlircOpInfoGetAttributePlainKind(MlircOpInfo info, intptr_t pos);

//===-- Operations ------------------------------------------------------------------------------------------------===//

/// A run of operands, results or block arguments, by position.
typedef struct MlircRange {
  intptr_t start; ///< The first.
  intptr_t count; ///< How many.
} MlircRange;

/// The operands, or the results, that a name of the signature stands for.
MLIR_CAPI_EXPORTED MlircRange mlircOperationGetGroup(MlirOperation op, MlirStringRef name);

/// Receives an effect, and the value that it concerns or null for any memory.
typedef void (*MlircEffectCallback)(MlircEffect effect, MlirValue value, void *userData);

/// Lists the effects of the operation and, if they count as its own, of those inside it. Returns whether all are known.
MLIR_CAPI_EXPORTED bool mlircOperationGetEffects(MlirOperation op, MlircEffectCallback callback, void *userData);

/// Whether it may run where it otherwise would not.
MLIR_CAPI_EXPORTED bool mlircOperationIsSpeculatable(MlirOperation op);

/// The constant that defines the value; null if there is none.
MLIR_CAPI_EXPORTED MlirAttribute mlircValueGetConstant(MlirValue value);

/// The operands that a branch passes to one successor. The start is -1 if the operation does not say.
MLIR_CAPI_EXPORTED MlircRange mlircOperationGetSuccessorOperands(MlirOperation op, intptr_t successor);

/// Receives a region that control may go to, or null for the operation's results, with the operands that are passed and
/// the arguments or results that receive them.
typedef void (*MlircRegionEdgeCallback)(MlirRegion to, MlircRange passed, MlircRange received, void *userData);

/// Lists where control may go after `from`, a terminator directly inside `op` or null for the start of `op`, given the
/// constants that define its operands. Returns whether the operation says.
MLIR_CAPI_EXPORTED bool mlircOperationGetRegionEdges(MlirOperation op, MlirOperation from,
                                                     MlircRegionEdgeCallback callback, void *userData);

/// If it is a call, writes its callee (a function value or a symbol reference) and its arguments, and returns true.
MLIR_CAPI_EXPORTED bool mlircOperationGetCall(MlirOperation op, MlirValueOrAttr *callee, MlircRange *arguments);

/// If it can be called, writes its body (null for a declaration) and its function type, and returns true.
MLIR_CAPI_EXPORTED bool mlircOperationGetCallable(MlirOperation op, MlirRegion *body, MlirType *type);

/// Receives one dimension of a loop.
typedef void (*MlircLoopBoundsCallback)(MlirValue induction, MlirValueOrAttr lower, MlirValueOrAttr upper,
                                        MlirValueOrAttr step, void *userData);

/// If it is a loop, lists the bounds that it has, writes the operands that start its carried values, and returns true.
MLIR_CAPI_EXPORTED bool mlircOperationGetLoop(MlirOperation op, MlircRange *inits, MlircLoopBoundsCallback callback,
                                              void *userData);

/// Whether its dialect allows it to be inlined into that region. Of a call, whether its callee may be inlined.
MLIR_CAPI_EXPORTED bool mlircOperationCanBeInlined(MlirOperation op, MlirRegion into);

/// The methods of an interface that a user defined, or null if the operation lacks it.
MLIR_CAPI_EXPORTED const void *mlircOperationGetInterface(MlirOperation op, MlirTypeID interfaceID);

/// Gives an interface to the registered operations of this name, in this context. `methods` must outlive the context.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircContextAttachInterface(MlirContext context, MlirStringRef opName,
                                                                 MlirTypeID interfaceID, const void *methods);

/// Reports an error about the operation, after its name, and returns failure.
MLIR_CAPI_EXPORTED MlirLogicalResult mlircOperationEmitError(MlirOperation op, MlirStringRef message);

//===-- Building --------------------------------------------------------------------------------------------------===//

/// Builds an operation by name, loading its dialect if need be, at the rewriter's insertion point. With a null
/// rewriter, or one without an insertion point, the caller owns it. Returns null after a diagnostic.
///
/// - `groupSizes` says how many of the operands each name of the signature gets. It can be empty unless several are
///   optional or variadic.
/// - Attributes, and the items of arrays, can be given in the plain forms of #MlircPlainKind.
/// - With no `resultTypes`, they are inferred where the definition can do that.
/// - It gets the regions that its signature requires. Those that need a block get one, with the arguments that the
///   definition implies and, if nothing is to be yielded, its implicit terminator.
MLIR_CAPI_EXPORTED MlirOperation mlircOperationBuild(MlirRewriterBase rewriter, MlirLocation location,
                                                     MlirStringRef name, intptr_t nOperands, MlirValue const *operands,
                                                     intptr_t nGroups, intptr_t const *groupSizes, intptr_t nAttributes,
                                                     MlirNamedAttribute const *attributes, intptr_t nResultTypes,
                                                     MlirType const *resultTypes, intptr_t nSuccessors,
                                                     MlirBlock const *successors);

//===-- Types and attributes of dialects --------------------------------------------------------------------------===//

/// The parametric type of this full name, such as "toy.struct". A parameter that is a type is a type attribute, and one
/// that is optional may be null. Returns null, after a diagnostic at `location`, if they are not valid.
MLIR_CAPI_EXPORTED MlirType mlircParametricTypeGet(MlirLocation location, MlirStringRef name, intptr_t nParameters,
                                                   MlirAttribute const *parameters);

/// The same for an attribute.
MLIR_CAPI_EXPORTED MlirAttribute mlircParametricAttrGet(MlirLocation location, MlirStringRef name, intptr_t nParameters,
                                                        MlirAttribute const *parameters);

/// The full name of the type's class, such as "builtin.integer" or "toy.struct".
MLIR_CAPI_EXPORTED MlirStringRef mlircTypeGetClassName(MlirType type);

/// The full name of the attribute's class.
MLIR_CAPI_EXPORTED MlirStringRef mlircAttributeGetClassName(MlirAttribute attr);

/// The number of parameters of a parametric type.
MLIR_CAPI_EXPORTED intptr_t mlircParametricTypeGetNumParameters(MlirType type);

/// One of them; null if it is optional and absent.
MLIR_CAPI_EXPORTED MlirAttribute mlircParametricTypeGetParameter(MlirType type, intptr_t pos);

/// The number of parameters of a parametric attribute.
MLIR_CAPI_EXPORTED intptr_t mlircParametricAttrGetNumParameters(MlirAttribute attr);

/// One of them; null if it is optional and absent.
MLIR_CAPI_EXPORTED MlirAttribute mlircParametricAttrGetParameter(MlirAttribute attr, intptr_t pos);

/// The enum attribute of this full name, such as "arith.fastmath", with the value of a case or of combined flags.
MLIR_CAPI_EXPORTED MlirAttribute mlircEnumAttrGet(MlirContext context, MlirStringRef name, uint32_t value);

/// The value of an enum attribute.
MLIR_CAPI_EXPORTED uint32_t mlircEnumAttrGetValue(MlirAttribute attr);

#ifdef __cplusplus
}
#endif

#endif
