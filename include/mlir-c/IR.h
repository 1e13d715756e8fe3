/// \file
/// Contexts, dialects, locations, operations, regions, blocks, values, symbol tables and mappings.
///
/// A context owns its dialects, types, attributes, locations and identifiers, and the strings that they return. An
/// operation owns its regions and results, a region its blocks, a block its arguments and operations. Whatever has no
/// parent belongs to the caller. Handles returned by getters are borrowed, and input arrays and strings are copied.
///
/// A call with a bad argument changes nothing, returns null, zero or failure, and reports the cause: see Hooks.h.

#ifndef MLIR_C_IR_H
#define MLIR_C_IR_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

//===-- Handles ---------------------------------------------------------------------------------------------------===//

/// The names that printing gives to the values and blocks of some IR, computed once.
typedef struct MlirAsmState {
  void *ptr; ///< Opaque.
} MlirAsmState;

/// Options for writing bytecode.
typedef struct MlirBytecodeWriterConfig {
  void *ptr; ///< Opaque.
} MlirBytecodeWriterConfig;

/// The owner of dialects and of all uniqued objects. Objects of different contexts never mix.
typedef struct MlirContext {
  void *ptr; ///< Opaque.
} MlirContext;

/// A dialect that is loaded in a context.
typedef struct MlirDialect {
  void *ptr; ///< Opaque.
} MlirDialect;

/// A dialect's static definition, independent of any context.
typedef struct MlirDialectHandle {
  const void *ptr; ///< Opaque.
} MlirDialectHandle;

/// A set of dialects that a context may load.
typedef struct MlirDialectRegistry {
  void *ptr; ///< Opaque.
} MlirDialectRegistry;

/// An operation.
typedef struct MlirOperation {
  void *ptr; ///< Opaque.
} MlirOperation;

/// One use of a value: an operand slot of an operation.
typedef struct MlirOpOperand {
  void *ptr; ///< Opaque.
} MlirOpOperand;

/// Options for printing operations.
typedef struct MlirOpPrintingFlags {
  void *ptr; ///< Opaque.
} MlirOpPrintingFlags;

/// A list of operations, with arguments.
typedef struct MlirBlock {
  void *ptr; ///< Opaque.
} MlirBlock;

/// A list of blocks.
typedef struct MlirRegion {
  void *ptr; ///< Opaque.
} MlirRegion;

/// An index by name of the symbols directly inside an operation.
typedef struct MlirSymbolTable {
  void *ptr; ///< Opaque.
} MlirSymbolTable;

/// A map from values, blocks and operations to their counterparts.
typedef struct MlirIRMapping {
  void *ptr; ///< Opaque.
} MlirIRMapping;

/// An immutable, uniqued constant.
typedef struct MlirAttribute {
  const void *ptr; ///< Opaque.
} MlirAttribute;

/// A uniqued string that names an operation or an attribute.
typedef struct MlirIdentifier {
  const void *ptr; ///< Opaque.
} MlirIdentifier;

/// An immutable, uniqued source position.
typedef struct MlirLocation {
  const void *ptr; ///< Opaque.
} MlirLocation;

/// A `builtin.module` operation.
typedef struct MlirModule {
  const void *ptr; ///< Opaque.
} MlirModule;

/// An immutable, uniqued type.
typedef struct MlirType {
  const void *ptr; ///< Opaque.
} MlirType;

/// An operation's result or a block's argument.
typedef struct MlirValue {
  const void *ptr; ///< Opaque.
} MlirValue;

/// An entry of an attribute dictionary.
typedef struct MlirNamedAttribute {
  MlirIdentifier name;     ///< The key.
  MlirAttribute attribute; ///< The value.
} MlirNamedAttribute;

//===-- Contexts --------------------------------------------------------------------------------------------------===//

/// Creates a context with the builtin dialect and threading on. The caller owns it.
MLIR_CAPI_EXPORTED MlirContext mlirContextCreate(void);

/// Creates a context with the builtin dialect. The caller owns it.
MLIR_CAPI_EXPORTED MlirContext mlirContextCreateWithThreading(bool threadingEnabled);

/// Creates a context that can load the registry's dialects. The caller owns it, and keeps the registry.
MLIR_CAPI_EXPORTED MlirContext mlirContextCreateWithRegistry(MlirDialectRegistry registry, bool threadingEnabled);

/// Destroys a context and all that it owns. Destroy its operations first.
MLIR_CAPI_EXPORTED void mlirContextDestroy(MlirContext context);

/// Whether the handle is null.
static inline bool mlirContextIsNull(MlirContext context) { return !context.ptr; }

/// Whether two handles are the same context, or both null.
MLIR_CAPI_EXPORTED bool mlirContextEqual(MlirContext context, MlirContext other);

/// Sets whether operations, types and attributes of unknown dialects are accepted. Off by default.
MLIR_CAPI_EXPORTED void mlirContextSetAllowUnregisteredDialects(MlirContext context, bool allow);

/// Whether unknown dialects are accepted.
MLIR_CAPI_EXPORTED bool mlirContextGetAllowUnregisteredDialects(MlirContext context);

/// How many dialects the context knows, loaded or not.
MLIR_CAPI_EXPORTED intptr_t mlirContextGetNumRegisteredDialects(MlirContext context);

/// How many dialects are loaded.
MLIR_CAPI_EXPORTED intptr_t mlirContextGetNumLoadedDialects(MlirContext context);

/// Lets the context load the registry's dialects. The caller keeps the registry.
MLIR_CAPI_EXPORTED void mlirContextAppendDialectRegistry(MlirContext context, MlirDialectRegistry registry);

/// The dialect of that namespace, loaded if need be; null if the context does not know it.
MLIR_CAPI_EXPORTED MlirDialect mlirContextGetOrLoadDialect(MlirContext context, MlirStringRef name);

/// The dialect of that namespace; null unless it is loaded already.
MLIR_CAPI_EXPORTED MlirDialect mlirContextGetLoadedDialect(MlirContext context, MlirStringRef name);

/// Loads every dialect that the context knows.
MLIR_CAPI_EXPORTED void mlirContextLoadAllAvailableDialects(MlirContext context);

/// Whether a loaded dialect defines the operation of that full name, such as `func.call`.
MLIR_CAPI_EXPORTED bool mlirContextIsRegisteredOperation(MlirContext context, MlirStringRef name);

/// Sets whether the context may be used from several threads, and may start threads itself.
MLIR_CAPI_EXPORTED void mlirContextEnableMultithreading(MlirContext context, bool enable);

/// Turns threading on, with a pool that the caller owns and that must outlive the context. The pool may be one of
/// LLVM's C++ classes; the context then still starts threads of its own, at most one per processor.
MLIR_CAPI_EXPORTED void mlirContextSetThreadPool(MlirContext context, MlirLlvmThreadPool threadPool);

/// The pool in use, borrowed; null while threading is off.
MLIR_CAPI_EXPORTED MlirLlvmThreadPool mlirContextGetThreadPool(MlirContext context);

/// How many threads the context may use: 1 while threading is off.
MLIR_CAPI_EXPORTED unsigned mlirContextGetNumThreads(MlirContext context);

//===-- Dialects and registries -----------------------------------------------------------------------------------===//

/// Whether the handle is null.
static inline bool mlirDialectIsNull(MlirDialect dialect) { return !dialect.ptr; }

/// Whether two handles are the same dialect in the same context, or both null.
MLIR_CAPI_EXPORTED bool mlirDialectEqual(MlirDialect dialect, MlirDialect other);

/// The context that loaded the dialect.
MLIR_CAPI_EXPORTED MlirContext mlirDialectGetContext(MlirDialect dialect);

/// The prefix of the dialect's names, such as `arith`.
MLIR_CAPI_EXPORTED MlirStringRef mlirDialectGetNamespace(MlirDialect dialect);

/// Declares the function that returns a dialect's handle.
#define MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Name, Namespace)                                                        \
  MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__##Namespace##__(void)

/// The dialect's namespace, a static string.
MLIR_CAPI_EXPORTED MlirStringRef mlirDialectHandleGetNamespace(MlirDialectHandle handle);

/// Adds the dialect to a registry.
MLIR_CAPI_EXPORTED void mlirDialectHandleInsertDialect(MlirDialectHandle handle, MlirDialectRegistry registry);

/// Makes the dialect known to a context, without loading it.
MLIR_CAPI_EXPORTED void mlirDialectHandleRegisterDialect(MlirDialectHandle handle, MlirContext context);

/// Loads the dialect in a context, which owns the result.
MLIR_CAPI_EXPORTED MlirDialect mlirDialectHandleLoadDialect(MlirDialectHandle handle, MlirContext context);

/// Creates a registry that holds the builtin dialect. The caller owns it.
MLIR_CAPI_EXPORTED MlirDialectRegistry mlirDialectRegistryCreate(void);

/// Destroys a registry. Contexts that were made from it are unaffected.
MLIR_CAPI_EXPORTED void mlirDialectRegistryDestroy(MlirDialectRegistry registry);

/// Whether the handle is null.
static inline bool mlirDialectRegistryIsNull(MlirDialectRegistry registry) { return !registry.ptr; }

//===-- Locations -------------------------------------------------------------------------------------------------===//

/// Whether the handle is null.
static inline bool mlirLocationIsNull(MlirLocation location) { return !location.ptr; }

/// Whether two locations are the same, or both null.
MLIR_CAPI_EXPORTED bool mlirLocationEqual(MlirLocation location, MlirLocation other);

/// The context that owns the location.
MLIR_CAPI_EXPORTED MlirContext mlirLocationGetContext(MlirLocation location);

/// Prints the location as `loc(...)`.
MLIR_CAPI_EXPORTED void mlirLocationPrint(MlirLocation location, MlirStringCallback callback, void *userData);

/// The location, seen as an attribute. Null stays null.
MLIR_CAPI_EXPORTED MlirAttribute mlirLocationGetAttribute(MlirLocation location);

/// The attribute, seen as a location; null if it is not one.
MLIR_CAPI_EXPORTED MlirLocation mlirLocationFromAttribute(MlirAttribute attr);

/// The location that says nothing.
MLIR_CAPI_EXPORTED MlirLocation mlirLocationUnknownGet(MlirContext context);

/// Whether this is the unknown location.
MLIR_CAPI_EXPORTED bool mlirLocationIsAUnknown(MlirLocation location);

/// The ID of unknown locations.
MLIR_CAPI_EXPORTED MlirTypeID mlirLocationUnknownGetTypeID(void);

/// A point in a file.
MLIR_CAPI_EXPORTED MlirLocation mlirLocationFileLineColGet(MlirContext context, MlirStringRef filename, unsigned line,
                                                           unsigned column);

/// A range in a file.
MLIR_CAPI_EXPORTED MlirLocation mlirLocationFileLineColRangeGet(MlirContext context, MlirStringRef filename,
                                                                unsigned startLine, unsigned startColumn,
                                                                unsigned endLine, unsigned endColumn);

/// Whether this is a point or a range in a file.
MLIR_CAPI_EXPORTED bool mlirLocationIsAFileLineColRange(MlirLocation location);

/// The ID of file locations.
MLIR_CAPI_EXPORTED MlirTypeID mlirLocationFileLineColRangeGetTypeID(void);

/// The file's name.
MLIR_CAPI_EXPORTED MlirIdentifier mlirLocationFileLineColRangeGetFilename(MlirLocation location);

/// The line where the range starts; -1 for another kind of location.
MLIR_CAPI_EXPORTED int mlirLocationFileLineColRangeGetStartLine(MlirLocation location);

/// The column where the range starts; -1 for another kind of location.
MLIR_CAPI_EXPORTED int mlirLocationFileLineColRangeGetStartColumn(MlirLocation location);

/// The line where the range ends; -1 for another kind of location.
MLIR_CAPI_EXPORTED int mlirLocationFileLineColRangeGetEndLine(MlirLocation location);

/// The column where the range ends; -1 for another kind of location.
MLIR_CAPI_EXPORTED int mlirLocationFileLineColRangeGetEndColumn(MlirLocation location);

/// The position `callee`, as reached through a call at `callSite`.
MLIR_CAPI_EXPORTED MlirLocation mlirLocationCallSiteGet(MlirLocation callee, MlirLocation callSite);

/// Whether this is a call site location.
MLIR_CAPI_EXPORTED bool mlirLocationIsACallSite(MlirLocation location);

/// The ID of call site locations.
MLIR_CAPI_EXPORTED MlirTypeID mlirLocationCallSiteGetTypeID(void);

/// The position inside the called code.
MLIR_CAPI_EXPORTED MlirLocation mlirLocationCallSiteGetCallee(MlirLocation location);

/// The position of the call.
MLIR_CAPI_EXPORTED MlirLocation mlirLocationCallSiteGetCaller(MlirLocation location);

/// Several locations as one. Unknown and repeated ones are dropped, so with null `metadata` the result may be of
/// another kind.
MLIR_CAPI_EXPORTED MlirLocation mlirLocationFusedGet(MlirContext context, intptr_t nLocations,
                                                     MlirLocation const *locations, MlirAttribute metadata);

/// Whether this is a fused location.
MLIR_CAPI_EXPORTED bool mlirLocationIsAFused(MlirLocation location);

/// The ID of fused locations.
MLIR_CAPI_EXPORTED MlirTypeID mlirLocationFusedGetTypeID(void);

/// How many locations are fused; 0 for another kind of location.
MLIR_CAPI_EXPORTED unsigned mlirLocationFusedGetNumLocations(MlirLocation location);

/// Writes the fused locations to the caller's array, which must have room for all.
MLIR_CAPI_EXPORTED void mlirLocationFusedGetLocations(MlirLocation location, MlirLocation *parts);

/// The fused location's metadata, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirLocationFusedGetMetadata(MlirLocation location);

/// A name for the location `child`; a null child is the unknown location.
MLIR_CAPI_EXPORTED MlirLocation mlirLocationNameGet(MlirContext context, MlirStringRef name, MlirLocation child);

/// Whether this is a name location.
MLIR_CAPI_EXPORTED bool mlirLocationIsAName(MlirLocation location);

/// The ID of name locations.
MLIR_CAPI_EXPORTED MlirTypeID mlirLocationNameGetTypeID(void);

/// The name.
MLIR_CAPI_EXPORTED MlirIdentifier mlirLocationNameGetName(MlirLocation location);

/// The location that is named.
MLIR_CAPI_EXPORTED MlirLocation mlirLocationNameGetChildLoc(MlirLocation location);

//===-- Modules ---------------------------------------------------------------------------------------------------===//

/// Creates a module with an empty body. The caller owns it.
MLIR_CAPI_EXPORTED MlirModule mlirModuleCreateEmpty(MlirLocation location);

/// Parses and verifies a source, wrapping it in a module unless it is one. The caller owns the result, which is null
/// after a diagnostic.
MLIR_CAPI_EXPORTED MlirModule mlirModuleCreateParse(MlirContext context, MlirStringRef source);

/// As mlirModuleCreateParse(), on the contents of a file.
MLIR_CAPI_EXPORTED MlirModule mlirModuleCreateParseFromFile(MlirContext context, MlirStringRef fileName);

/// Destroys a module and everything inside it.
MLIR_CAPI_EXPORTED void mlirModuleDestroy(MlirModule module);

/// Whether the handle is null.
static inline bool mlirModuleIsNull(MlirModule module) { return !module.ptr; }

/// Whether two handles are the same module, or both null.
MLIR_CAPI_EXPORTED bool mlirModuleEqual(MlirModule module, MlirModule other);

/// A hash of the module's identity.
MLIR_CAPI_EXPORTED size_t mlirModuleHashValue(MlirModule module);

/// The module's context.
MLIR_CAPI_EXPORTED MlirContext mlirModuleGetContext(MlirModule module);

/// The module's only block.
MLIR_CAPI_EXPORTED MlirBlock mlirModuleGetBody(MlirModule module);

/// The module, seen as an operation. Ownership does not change, and null stays null.
MLIR_CAPI_EXPORTED MlirOperation mlirModuleGetOperation(MlirModule module);

/// The operation, seen as a module; null if it is not one. Ownership does not change.
MLIR_CAPI_EXPORTED MlirModule mlirModuleFromOperation(MlirOperation op);

//===-- Operation states ------------------------------------------------------------------------------------------===//

/// The parts of an operation that is yet to be created. Fill it through the functions below, which keep the arrays in
/// `malloc` memory, and pass it to mlirOperationCreate(), which frees them.
typedef struct MlirOperationState {
  MlirStringRef name;             ///< The full name, borrowed until the operation is created.
  MlirLocation location;          ///< The location, which also gives the context.
  intptr_t nResults;              ///< The length of `results`.
  MlirType *results;              ///< The result types.
  intptr_t nOperands;             ///< The length of `operands`.
  MlirValue *operands;            ///< The operands.
  intptr_t nRegions;              ///< The length of `regions`.
  MlirRegion *regions;            ///< The regions, which the operation takes over.
  intptr_t nSuccessors;           ///< The length of `successors`.
  MlirBlock *successors;          ///< The blocks that the operation may branch to.
  intptr_t nAttributes;           ///< The length of `attributes`.
  MlirNamedAttribute *attributes; ///< The attributes, inherent and discardable.
  bool enableResultTypeInference; ///< Whether the result types are to be inferred.
} MlirOperationState;

/// An empty state. The name's bytes must live until the operation is created.
MLIR_CAPI_EXPORTED MlirOperationState mlirOperationStateGet(MlirStringRef name, MlirLocation location);

/// Appends result types.
MLIR_CAPI_EXPORTED void mlirOperationStateAddResults(MlirOperationState *state, intptr_t n, MlirType const *results);

/// Appends operands.
MLIR_CAPI_EXPORTED void mlirOperationStateAddOperands(MlirOperationState *state, intptr_t n, MlirValue const *operands);

/// Appends regions that the caller owns. Creating the operation moves their blocks into it and ends these handles.
MLIR_CAPI_EXPORTED void mlirOperationStateAddOwnedRegions(MlirOperationState *state, intptr_t n,
                                                          MlirRegion const *regions);

/// Appends successor blocks.
MLIR_CAPI_EXPORTED void mlirOperationStateAddSuccessors(MlirOperationState *state, intptr_t n,
                                                        MlirBlock const *successors);

/// Appends attributes.
MLIR_CAPI_EXPORTED void mlirOperationStateAddAttributes(MlirOperationState *state, intptr_t n,
                                                        MlirNamedAttribute const *attributes);

/// Asks for the result types to be inferred. The state must then list none.
MLIR_CAPI_EXPORTED void mlirOperationStateEnableResultTypeInference(MlirOperationState *state);

//===-- Printing options ------------------------------------------------------------------------------------------===//

/// Creates the default options. The caller owns them. Source.h has further setters.
MLIR_CAPI_EXPORTED MlirOpPrintingFlags mlirOpPrintingFlagsCreate(void);

/// Destroys the options.
MLIR_CAPI_EXPORTED void mlirOpPrintingFlagsDestroy(MlirOpPrintingFlags flags);

/// Prints a placeholder for elements attributes with more than `limit` elements, splats excepted.
MLIR_CAPI_EXPORTED void mlirOpPrintingFlagsElideLargeElementsAttrs(MlirOpPrintingFlags flags, intptr_t limit);

/// Leaves out resources whose text is longer than `limit` characters.
MLIR_CAPI_EXPORTED void mlirOpPrintingFlagsElideLargeResourceString(MlirOpPrintingFlags flags, intptr_t limit);

/// Prints locations. The pretty form is for people, and does not parse.
MLIR_CAPI_EXPORTED void mlirOpPrintingFlagsEnableDebugInfo(MlirOpPrintingFlags flags, bool enable, bool prettyForm);

/// Prints every operation in the generic form.
MLIR_CAPI_EXPORTED void mlirOpPrintingFlagsPrintGenericOpForm(MlirOpPrintingFlags flags);

/// Names values after their name locations.
MLIR_CAPI_EXPORTED void mlirOpPrintingFlagsPrintNameLocAsPrefix(MlirOpPrintingFlags flags);

/// Looks no further out than the nearest isolated operation, and uses no aliases.
MLIR_CAPI_EXPORTED void mlirOpPrintingFlagsUseLocalScope(MlirOpPrintingFlags flags);

/// Skips the check that makes invalid IR print in the generic form. The IR must be valid.
MLIR_CAPI_EXPORTED void mlirOpPrintingFlagsAssumeVerified(MlirOpPrintingFlags flags);

/// Prints `{...}` for each region.
MLIR_CAPI_EXPORTED void mlirOpPrintingFlagsSkipRegions(MlirOpPrintingFlags flags);

/// Creates the default options for writing bytecode: the newest version, with the data of resources. The caller owns
/// them.
MLIR_CAPI_EXPORTED MlirBytecodeWriterConfig mlirBytecodeWriterConfigCreate(void);

/// Destroys the options.
MLIR_CAPI_EXPORTED void mlirBytecodeWriterConfigDestroy(MlirBytecodeWriterConfig config);

/// Sets the version to write. Writing fails unless it is 0 to 6.
MLIR_CAPI_EXPORTED void mlirBytecodeWriterConfigDesiredEmitVersion(MlirBytecodeWriterConfig config, int64_t version);

/// Names everything in and around `op`, for printing many pieces. The caller owns the state, which holds until the IR
/// changes.
MLIR_CAPI_EXPORTED MlirAsmState mlirAsmStateCreateForOperation(MlirOperation op, MlirOpPrintingFlags flags);

/// As mlirAsmStateCreateForOperation(), for the operation around a value; null if there is none.
MLIR_CAPI_EXPORTED MlirAsmState mlirAsmStateCreateForValue(MlirValue value, MlirOpPrintingFlags flags);

/// Destroys the state.
MLIR_CAPI_EXPORTED void mlirAsmStateDestroy(MlirAsmState state);

//===-- Operations ------------------------------------------------------------------------------------------------===//

/// Creates a detached operation that the caller owns, and uses up the state with its regions. Returns null after a
/// diagnostic if type inference fails. After a misuse, the regions are still the caller's.
MLIR_CAPI_EXPORTED MlirOperation mlirOperationCreate(MlirOperationState *state);

/// Parses and verifies a source with exactly one top-level operation. The caller owns the result, which is null after a
/// diagnostic.
MLIR_CAPI_EXPORTED MlirOperation mlirOperationCreateParse(MlirContext context, MlirStringRef source,
                                                          MlirStringRef sourceName);

/// Creates a deep, detached copy that the caller owns.
MLIR_CAPI_EXPORTED MlirOperation mlirOperationClone(MlirOperation op);

/// Takes the operation out of its block, if any, and destroys it with its contents. Nothing outside may still use them.
MLIR_CAPI_EXPORTED void mlirOperationDestroy(MlirOperation op);

/// Takes the operation out of its block. The caller then owns it.
MLIR_CAPI_EXPORTED void mlirOperationRemoveFromParent(MlirOperation op);

/// Whether the handle is null.
static inline bool mlirOperationIsNull(MlirOperation op) { return !op.ptr; }

/// Whether two handles are the same operation, or both null.
MLIR_CAPI_EXPORTED bool mlirOperationEqual(MlirOperation op, MlirOperation other);

/// A hash of the operation's identity.
MLIR_CAPI_EXPORTED size_t mlirOperationHashValue(MlirOperation op);

/// The operation's context.
MLIR_CAPI_EXPORTED MlirContext mlirOperationGetContext(MlirOperation op);

/// The operation's location.
MLIR_CAPI_EXPORTED MlirLocation mlirOperationGetLocation(MlirOperation op);

/// Changes the operation's location.
MLIR_CAPI_EXPORTED void mlirOperationSetLocation(MlirOperation op, MlirLocation location);

/// The ID of this kind of operation; null if it is unregistered.
MLIR_CAPI_EXPORTED MlirTypeID mlirOperationGetTypeID(MlirOperation op);

/// The full name, such as `arith.addi`.
MLIR_CAPI_EXPORTED MlirIdentifier mlirOperationGetName(MlirOperation op);

/// The block that holds the operation, or null.
MLIR_CAPI_EXPORTED MlirBlock mlirOperationGetBlock(MlirOperation op);

/// The operation directly around this one, or null.
MLIR_CAPI_EXPORTED MlirOperation mlirOperationGetParentOperation(MlirOperation op);

/// The operation that follows in the same block, or null.
MLIR_CAPI_EXPORTED MlirOperation mlirOperationGetNextInBlock(MlirOperation op);

/// The number of regions.
MLIR_CAPI_EXPORTED intptr_t mlirOperationGetNumRegions(MlirOperation op);

/// The region at `pos`.
MLIR_CAPI_EXPORTED MlirRegion mlirOperationGetRegion(MlirOperation op, intptr_t pos);

/// The first region, or null.
MLIR_CAPI_EXPORTED MlirRegion mlirOperationGetFirstRegion(MlirOperation op);

/// The number of operands.
MLIR_CAPI_EXPORTED intptr_t mlirOperationGetNumOperands(MlirOperation op);

/// The value of the operand at `pos`.
MLIR_CAPI_EXPORTED MlirValue mlirOperationGetOperand(MlirOperation op, intptr_t pos);

/// The operand slot at `pos`, valid until the number of operands changes.
MLIR_CAPI_EXPORTED MlirOpOperand mlirOperationGetOpOperand(MlirOperation op, intptr_t pos);

/// Changes the operand at `pos`.
MLIR_CAPI_EXPORTED void mlirOperationSetOperand(MlirOperation op, intptr_t pos, MlirValue value);

/// Replaces all operands; their number may change.
MLIR_CAPI_EXPORTED void mlirOperationSetOperands(MlirOperation op, intptr_t nOperands, MlirValue const *operands);

/// Changes each operand of `op` that is `of` to `with`.
MLIR_CAPI_EXPORTED void mlirOperationReplaceUsesOfWith(MlirOperation op, MlirValue of, MlirValue with);

/// The number of results.
MLIR_CAPI_EXPORTED intptr_t mlirOperationGetNumResults(MlirOperation op);

/// The result at `pos`.
MLIR_CAPI_EXPORTED MlirValue mlirOperationGetResult(MlirOperation op, intptr_t pos);

/// The number of successor blocks.
MLIR_CAPI_EXPORTED intptr_t mlirOperationGetNumSuccessors(MlirOperation op);

/// The successor at `pos`.
MLIR_CAPI_EXPORTED MlirBlock mlirOperationGetSuccessor(MlirOperation op, intptr_t pos);

/// Changes the successor at `pos`.
MLIR_CAPI_EXPORTED void mlirOperationSetSuccessor(MlirOperation op, intptr_t pos, MlirBlock block);

/// Whether the operation and its contents are valid. Faults are reported as diagnostics.
MLIR_CAPI_EXPORTED bool mlirOperationVerify(MlirOperation op);

/// Moves `op` to just after `other`, whose block then owns it.
MLIR_CAPI_EXPORTED void mlirOperationMoveAfter(MlirOperation op, MlirOperation other);

/// Moves `op` to just before `other`, whose block then owns it.
MLIR_CAPI_EXPORTED void mlirOperationMoveBefore(MlirOperation op, MlirOperation other);

/// Whether `op` precedes `other` in the block that holds both. Amortized constant time.
MLIR_CAPI_EXPORTED bool mlirOperationIsBeforeInBlock(MlirOperation op, MlirOperation other);

/// Prints the operation with the default options.
MLIR_CAPI_EXPORTED void mlirOperationPrint(MlirOperation op, MlirStringCallback callback, void *userData);

/// Prints the operation with these options.
MLIR_CAPI_EXPORTED void mlirOperationPrintWithFlags(MlirOperation op, MlirOpPrintingFlags flags,
                                                    MlirStringCallback callback, void *userData);

/// Prints the operation with the names and options of `state`; a null state means the defaults.
MLIR_CAPI_EXPORTED void mlirOperationPrintWithState(MlirOperation op, MlirAsmState state, MlirStringCallback callback,
                                                    void *userData);

/// Writes the operation as bytecode, in pieces. If it cannot be written, reports why and writes nothing.
MLIR_CAPI_EXPORTED void mlirOperationWriteBytecode(MlirOperation op, MlirStringCallback callback, void *userData);

/// The same with options, saying whether it was written.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirOperationWriteBytecodeWithConfig(MlirOperation op,
                                                                          MlirBytecodeWriterConfig config,
                                                                          MlirStringCallback callback, void *userData);

/// Prints the operation to standard error.
MLIR_CAPI_EXPORTED void mlirOperationDump(MlirOperation op);

//===-- Attributes of operations ----------------------------------------------------------------------------------===//

/// Whether the operation's definition has an attribute of that name, set or not.
MLIR_CAPI_EXPORTED bool mlirOperationHasInherentAttributeByName(MlirOperation op, MlirStringRef name);

/// The inherent attribute of that name, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirOperationGetInherentAttributeByName(MlirOperation op, MlirStringRef name);

/// Sets an inherent attribute; a null `attr` clears it.
MLIR_CAPI_EXPORTED void mlirOperationSetInherentAttributeByName(MlirOperation op, MlirStringRef name,
                                                                MlirAttribute attr);

/// The number of attributes that are not part of the operation's definition.
MLIR_CAPI_EXPORTED intptr_t mlirOperationGetNumDiscardableAttributes(MlirOperation op);

/// The discardable attribute at `pos`, in order of name.
MLIR_CAPI_EXPORTED MlirNamedAttribute mlirOperationGetDiscardableAttribute(MlirOperation op, intptr_t pos);

/// The discardable attribute of that name, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirOperationGetDiscardableAttributeByName(MlirOperation op, MlirStringRef name);

/// Adds or replaces a discardable attribute.
MLIR_CAPI_EXPORTED void mlirOperationSetDiscardableAttributeByName(MlirOperation op, MlirStringRef name,
                                                                   MlirAttribute attr);

/// Removes a discardable attribute, and tells whether it was there.
MLIR_CAPI_EXPORTED bool mlirOperationRemoveDiscardableAttributeByName(MlirOperation op, MlirStringRef name);

/// The number of attributes, inherent and discardable.
MLIR_CAPI_EXPORTED intptr_t mlirOperationGetNumAttributes(MlirOperation op);

/// The attribute at `pos` among all of them, in order of name.
MLIR_CAPI_EXPORTED MlirNamedAttribute mlirOperationGetAttribute(MlirOperation op, intptr_t pos);

/// The inherent or discardable attribute of that name, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirOperationGetAttributeByName(MlirOperation op, MlirStringRef name);

/// Sets the inherent attribute of that name if the definition has one, else a discardable one.
MLIR_CAPI_EXPORTED void mlirOperationSetAttributeByName(MlirOperation op, MlirStringRef name, MlirAttribute attr);

/// Removes an inherent or discardable attribute, and tells whether it was there.
MLIR_CAPI_EXPORTED bool mlirOperationRemoveAttributeByName(MlirOperation op, MlirStringRef name);

//===-- Walking and comparing operations --------------------------------------------------------------------------===//

/// How a walk goes on after a callback.
typedef enum MlirWalkResult {
  MlirWalkResultAdvance,   ///< Go on.
  MlirWalkResultInterrupt, ///< End the walk.
  MlirWalkResultSkip       ///< Go on, but in pre-order leave out this operation's contents.
} MlirWalkResult;

/// When a walk visits an operation.
typedef enum MlirWalkOrder {
  MlirWalkPreOrder, ///< Before its contents.
  MlirWalkPostOrder ///< After its contents.
} MlirWalkOrder;

/// Visits one operation. It may destroy that operation in post-order, or in pre-order if it then skips.
typedef MlirWalkResult (*MlirOperationWalkCallback)(MlirOperation op, void *userData);

/// Visits `op` and every operation inside it.
MLIR_CAPI_EXPORTED void mlirOperationWalk(MlirOperation op, MlirOperationWalkCallback callback, void *userData,
                                          MlirWalkOrder walkOrder);

/// What a structural comparison ignores. Combine the flags with `|`.
typedef enum MlircEquivalenceFlags {
  MlircEquivalenceIgnoreLocations = 1,             ///< The locations of operations and block arguments.
  MlircEquivalenceIgnoreDiscardableAttributes = 2, ///< Discardable attributes.
  MlircEquivalenceIgnoreProperties = 4,            ///< Inherent attributes.
  MlircEquivalenceIgnoreOperandOrder = 8           ///< The order of a commutative operation's operands.
} MlircEquivalenceFlags;

/// Whether two operations, with their regions, are alike and use the same outside values. `flags` are
/// #MlircEquivalenceFlags.
MLIR_CAPI_EXPORTED bool mlirOperationIsStructurallyEquivalent(MlirOperation op, MlirOperation other, uint32_t flags);

/// A hash that is equal for operations that are structurally equivalent under the same `flags`.
MLIR_CAPI_EXPORTED size_t mlirOperationStructuralHashValue(MlirOperation op, uint32_t flags);

//===-- Regions ---------------------------------------------------------------------------------------------------===//

/// Creates an empty region. The caller owns it.
MLIR_CAPI_EXPORTED MlirRegion mlirRegionCreate(void);

/// Destroys a region that belongs to no operation, with its contents.
MLIR_CAPI_EXPORTED void mlirRegionDestroy(MlirRegion region);

/// Whether the handle is null.
static inline bool mlirRegionIsNull(MlirRegion region) { return !region.ptr; }

/// Whether two handles are the same region, or both null.
MLIR_CAPI_EXPORTED bool mlirRegionEqual(MlirRegion region, MlirRegion other);

/// The entry block, or null.
MLIR_CAPI_EXPORTED MlirBlock mlirRegionGetFirstBlock(MlirRegion region);

/// The next region of the same operation, or null.
MLIR_CAPI_EXPORTED MlirRegion mlirRegionGetNextInOperation(MlirRegion region);

/// Hands a detached block to the region, as its last.
MLIR_CAPI_EXPORTED void mlirRegionAppendOwnedBlock(MlirRegion region, MlirBlock block);

/// Hands a detached block to the region, at `pos`. Takes time linear in `pos`.
MLIR_CAPI_EXPORTED void mlirRegionInsertOwnedBlock(MlirRegion region, intptr_t pos, MlirBlock block);

/// Hands a detached block to the region, after `reference`, or first if that is null.
MLIR_CAPI_EXPORTED void mlirRegionInsertOwnedBlockAfter(MlirRegion region, MlirBlock reference, MlirBlock block);

/// Hands a detached block to the region, before `reference`, or last if that is null.
MLIR_CAPI_EXPORTED void mlirRegionInsertOwnedBlockBefore(MlirRegion region, MlirBlock reference, MlirBlock block);

/// Destroys the blocks of `target`, and moves those of `source` into it.
MLIR_CAPI_EXPORTED void mlirRegionTakeBody(MlirRegion target, MlirRegion source);

//===-- Blocks ----------------------------------------------------------------------------------------------------===//

/// Creates an empty block with a type and a location for each argument. The caller owns it.
MLIR_CAPI_EXPORTED MlirBlock mlirBlockCreate(intptr_t nArgs, MlirType const *types, MlirLocation const *locations);

/// Destroys a detached block with its contents. Nothing outside may still use them.
MLIR_CAPI_EXPORTED void mlirBlockDestroy(MlirBlock block);

/// Takes the block out of its region. The caller then owns it.
MLIR_CAPI_EXPORTED void mlirBlockDetach(MlirBlock block);

/// Whether the handle is null.
static inline bool mlirBlockIsNull(MlirBlock block) { return !block.ptr; }

/// Whether two handles are the same block, or both null.
MLIR_CAPI_EXPORTED bool mlirBlockEqual(MlirBlock block, MlirBlock other);

/// The operation directly around the block, or null.
MLIR_CAPI_EXPORTED MlirOperation mlirBlockGetParentOperation(MlirBlock block);

/// The region that holds the block, or null.
MLIR_CAPI_EXPORTED MlirRegion mlirBlockGetParentRegion(MlirBlock block);

/// The block that follows in the same region, or null.
MLIR_CAPI_EXPORTED MlirBlock mlirBlockGetNextInRegion(MlirBlock block);

/// The first operation, or null.
MLIR_CAPI_EXPORTED MlirOperation mlirBlockGetFirstOperation(MlirBlock block);

/// The last operation if it is a registered terminator, else null.
MLIR_CAPI_EXPORTED MlirOperation mlirBlockGetTerminator(MlirBlock block);

/// Hands a detached operation to the block, as its last.
MLIR_CAPI_EXPORTED void mlirBlockAppendOwnedOperation(MlirBlock block, MlirOperation op);

/// Hands a detached operation to the block, at `pos`. Takes time linear in `pos`.
MLIR_CAPI_EXPORTED void mlirBlockInsertOwnedOperation(MlirBlock block, intptr_t pos, MlirOperation op);

/// Hands a detached operation to the block, after `reference`, or first if that is null.
MLIR_CAPI_EXPORTED void mlirBlockInsertOwnedOperationAfter(MlirBlock block, MlirOperation reference, MlirOperation op);

/// Hands a detached operation to the block, before `reference`, or last if that is null.
MLIR_CAPI_EXPORTED void mlirBlockInsertOwnedOperationBefore(MlirBlock block, MlirOperation reference, MlirOperation op);

/// The number of arguments.
MLIR_CAPI_EXPORTED intptr_t mlirBlockGetNumArguments(MlirBlock block);

/// The argument at `pos`.
MLIR_CAPI_EXPORTED MlirValue mlirBlockGetArgument(MlirBlock block, intptr_t pos);

/// Appends an argument, which the block owns.
MLIR_CAPI_EXPORTED MlirValue mlirBlockAddArgument(MlirBlock block, MlirType type, MlirLocation location);

/// Inserts an argument at `pos`, which the block owns.
MLIR_CAPI_EXPORTED MlirValue mlirBlockInsertArgument(MlirBlock block, intptr_t pos, MlirType type,
                                                     MlirLocation location);

/// Destroys the argument at `index`, which must be unused.
MLIR_CAPI_EXPORTED void mlirBlockEraseArgument(MlirBlock block, unsigned index);

/// How many successors the block's last operation has.
MLIR_CAPI_EXPORTED intptr_t mlirBlockGetNumSuccessors(MlirBlock block);

/// The successor at `pos`.
MLIR_CAPI_EXPORTED MlirBlock mlirBlockGetSuccessor(MlirBlock block, intptr_t pos);

/// How many edges lead to the block. Takes time linear in that number.
MLIR_CAPI_EXPORTED intptr_t mlirBlockGetNumPredecessors(MlirBlock block);

/// The block that the edge at `pos` comes from, newest edge first.
MLIR_CAPI_EXPORTED MlirBlock mlirBlockGetPredecessor(MlirBlock block, intptr_t pos);

/// Prints the block.
MLIR_CAPI_EXPORTED void mlirBlockPrint(MlirBlock block, MlirStringCallback callback, void *userData);

//===-- Values and their uses -------------------------------------------------------------------------------------===//

/// Whether the handle is null.
static inline bool mlirValueIsNull(MlirValue value) { return !value.ptr; }

/// Whether two handles are the same value, or both null.
MLIR_CAPI_EXPORTED bool mlirValueEqual(MlirValue value, MlirValue other);

/// Whether the value is a block's argument.
MLIR_CAPI_EXPORTED bool mlirValueIsABlockArgument(MlirValue value);

/// Whether the value is an operation's result.
MLIR_CAPI_EXPORTED bool mlirValueIsAOpResult(MlirValue value);

/// The block that has this argument.
MLIR_CAPI_EXPORTED MlirBlock mlirBlockArgumentGetOwner(MlirValue value);

/// The argument's position in its block.
MLIR_CAPI_EXPORTED intptr_t mlirBlockArgumentGetArgNumber(MlirValue value);

/// Changes the argument's type.
MLIR_CAPI_EXPORTED void mlirBlockArgumentSetType(MlirValue value, MlirType type);

/// Changes the argument's location.
MLIR_CAPI_EXPORTED void mlirBlockArgumentSetLocation(MlirValue value, MlirLocation location);

/// The operation that has this result.
MLIR_CAPI_EXPORTED MlirOperation mlirOpResultGetOwner(MlirValue value);

/// The result's position in its operation.
MLIR_CAPI_EXPORTED intptr_t mlirOpResultGetResultNumber(MlirValue value);

/// The value's context.
MLIR_CAPI_EXPORTED MlirContext mlirValueGetContext(MlirValue value);

/// The location of the argument, or of the defining operation.
MLIR_CAPI_EXPORTED MlirLocation mlirValueGetLocation(MlirValue value);

/// The value's type.
MLIR_CAPI_EXPORTED MlirType mlirValueGetType(MlirValue value);

/// Changes the value's type.
MLIR_CAPI_EXPORTED void mlirValueSetType(MlirValue value, MlirType type);

/// Prints the defining operation, or a description of the argument.
MLIR_CAPI_EXPORTED void mlirValuePrint(MlirValue value, MlirStringCallback callback, void *userData);

/// Prints the name that `state` gives the value, such as `%0`.
MLIR_CAPI_EXPORTED void mlirValuePrintAsOperand(MlirValue value, MlirAsmState state, MlirStringCallback callback,
                                                void *userData);

/// Prints the value to standard error.
MLIR_CAPI_EXPORTED void mlirValueDump(MlirValue value);

/// Makes every use of `of` a use of `with`.
MLIR_CAPI_EXPORTED void mlirValueReplaceAllUsesOfWith(MlirValue of, MlirValue with);

/// As mlirValueReplaceAllUsesOfWith(), but leaves the listed operations alone.
MLIR_CAPI_EXPORTED void mlirValueReplaceAllUsesExcept(MlirValue of, MlirValue with, intptr_t nExceptions,
                                                      MlirOperation *exceptions);

/// The value's newest use; null if it has none, or is null itself.
MLIR_CAPI_EXPORTED MlirOpOperand mlirValueGetFirstUse(MlirValue value);

/// Whether the handle is null.
MLIR_CAPI_EXPORTED bool mlirOpOperandIsNull(MlirOpOperand use);

/// The value that is used.
MLIR_CAPI_EXPORTED MlirValue mlirOpOperandGetValue(MlirOpOperand use);

/// The operation that uses the value.
MLIR_CAPI_EXPORTED MlirOperation mlirOpOperandGetOwner(MlirOpOperand use);

/// The operand's position in its operation.
MLIR_CAPI_EXPORTED unsigned mlirOpOperandGetOperandNumber(MlirOpOperand use);

/// The next use of the same value; null after the last, and after null.
MLIR_CAPI_EXPORTED MlirOpOperand mlirOpOperandGetNextUse(MlirOpOperand use);

//===-- Types -----------------------------------------------------------------------------------------------------===//

/// The type that `text` spells; null after a diagnostic.
MLIR_CAPI_EXPORTED MlirType mlirTypeParseGet(MlirContext context, MlirStringRef text);

/// Whether the handle is null.
static inline bool mlirTypeIsNull(MlirType type) { return !type.ptr; }

/// Whether two types are the same, or both null.
MLIR_CAPI_EXPORTED bool mlirTypeEqual(MlirType type, MlirType other);

/// The context that owns the type.
MLIR_CAPI_EXPORTED MlirContext mlirTypeGetContext(MlirType type);

/// The ID of this kind of type.
MLIR_CAPI_EXPORTED MlirTypeID mlirTypeGetTypeID(MlirType type);

/// The dialect that defines the type.
MLIR_CAPI_EXPORTED MlirDialect mlirTypeGetDialect(MlirType type);

/// Prints the type, or a placeholder for null.
MLIR_CAPI_EXPORTED void mlirTypePrint(MlirType type, MlirStringCallback callback, void *userData);

/// Prints the type to standard error.
MLIR_CAPI_EXPORTED void mlirTypeDump(MlirType type);

//===-- Attributes and identifiers --------------------------------------------------------------------------------===//

/// The attribute that `text` spells; null after a diagnostic.
MLIR_CAPI_EXPORTED MlirAttribute mlirAttributeParseGet(MlirContext context, MlirStringRef text);

/// Whether the handle is null.
static inline bool mlirAttributeIsNull(MlirAttribute attr) { return !attr.ptr; }

/// Whether two attributes are the same, or both null.
MLIR_CAPI_EXPORTED bool mlirAttributeEqual(MlirAttribute attr, MlirAttribute other);

/// The context that owns the attribute.
MLIR_CAPI_EXPORTED MlirContext mlirAttributeGetContext(MlirAttribute attr);

/// The attribute's type; `none` if it has no type.
MLIR_CAPI_EXPORTED MlirType mlirAttributeGetType(MlirAttribute attr);

/// The ID of this kind of attribute.
MLIR_CAPI_EXPORTED MlirTypeID mlirAttributeGetTypeID(MlirAttribute attr);

/// The dialect that defines the attribute.
MLIR_CAPI_EXPORTED MlirDialect mlirAttributeGetDialect(MlirAttribute attr);

/// Prints the attribute, or a placeholder for null.
MLIR_CAPI_EXPORTED void mlirAttributePrint(MlirAttribute attr, MlirStringCallback callback, void *userData);

/// Prints the attribute to standard error.
MLIR_CAPI_EXPORTED void mlirAttributeDump(MlirAttribute attr);

/// Pairs a name with an attribute.
MLIR_CAPI_EXPORTED MlirNamedAttribute mlirNamedAttributeGet(MlirIdentifier name, MlirAttribute attr);

/// The identifier with this text.
MLIR_CAPI_EXPORTED MlirIdentifier mlirIdentifierGet(MlirContext context, MlirStringRef text);

/// Whether two identifiers are the same, or both null.
MLIR_CAPI_EXPORTED bool mlirIdentifierEqual(MlirIdentifier identifier, MlirIdentifier other);

/// The context that owns the identifier.
MLIR_CAPI_EXPORTED MlirContext mlirIdentifierGetContext(MlirIdentifier identifier);

/// The identifier's text, which the context owns.
MLIR_CAPI_EXPORTED MlirStringRef mlirIdentifierStr(MlirIdentifier identifier);

//===-- Symbol tables ---------------------------------------------------------------------------------------------===//

/// The static string `sym_name`.
MLIR_CAPI_EXPORTED MlirStringRef mlirSymbolTableGetSymbolAttributeName(void);

/// The static string `sym_visibility`.
MLIR_CAPI_EXPORTED MlirStringRef mlirSymbolTableGetVisibilityAttributeName(void);

/// Indexes the symbols of `op`; null if it is no symbol table. The caller owns the index.
MLIR_CAPI_EXPORTED MlirSymbolTable mlirSymbolTableCreate(MlirOperation op);

/// Destroys the index, and leaves the operations alone.
MLIR_CAPI_EXPORTED void mlirSymbolTableDestroy(MlirSymbolTable table);

/// Whether the handle is null.
static inline bool mlirSymbolTableIsNull(MlirSymbolTable table) { return !table.ptr; }

/// The symbol of that name, or null.
MLIR_CAPI_EXPORTED MlirOperation mlirSymbolTableLookup(MlirSymbolTable table, MlirStringRef name);

/// Adds a symbol, renamed if its name is taken, and returns its name. A detached `op` is handed to the table's
/// operation.
MLIR_CAPI_EXPORTED MlirAttribute mlirSymbolTableInsert(MlirSymbolTable table, MlirOperation op);

/// Removes a symbol from the table and destroys it.
MLIR_CAPI_EXPORTED void mlirSymbolTableErase(MlirSymbolTable table, MlirOperation op);

/// Renames the references to a symbol inside `from`, without entering nested symbol tables.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirSymbolTableReplaceAllSymbolUses(MlirStringRef oldSymbol,
                                                                         MlirStringRef newSymbol, MlirOperation from);

/// Visits the symbol tables in `from`, innermost first, saying of each whether all uses of its symbols are in sight.
MLIR_CAPI_EXPORTED void mlirSymbolTableWalkSymbolTables(MlirOperation from, bool allSymUsesVisible,
                                                        void (*callback)(MlirOperation table, bool allUsesVisible,
                                                                         void *userData),
                                                        void *userData);

//===-- Mappings --------------------------------------------------------------------------------------------------===//

/// Creates an empty mapping. The caller owns it; it owns none of its entries.
MLIR_CAPI_EXPORTED MlirIRMapping mlirIRMappingCreate(void);

/// Destroys the mapping.
MLIR_CAPI_EXPORTED void mlirIRMappingDestroy(MlirIRMapping mapping);

/// Whether the handle is null.
static inline bool mlirIRMappingIsNull(MlirIRMapping mapping) { return !mapping.ptr; }

/// Forgets all entries.
MLIR_CAPI_EXPORTED void mlirIRMappingClear(MlirIRMapping mapping);

/// The value that `from` maps to. A missing entry is a misuse.
MLIR_CAPI_EXPORTED MlirValue mlirIRMappingLookup(MlirIRMapping mapping, MlirValue from);

/// Maps a value, replacing an earlier entry.
MLIR_CAPI_EXPORTED void mlirIRMappingMapValue(MlirIRMapping mapping, MlirValue from, MlirValue to);

/// The value that `from` maps to, or `from` itself.
MLIR_CAPI_EXPORTED MlirValue mlirIRMappingLookupOrDefaultValue(MlirIRMapping mapping, MlirValue from);

/// The value that `from` maps to, or null.
MLIR_CAPI_EXPORTED MlirValue mlirIRMappingLookupOrNullValue(MlirIRMapping mapping, MlirValue from);

/// Whether the value has an entry.
MLIR_CAPI_EXPORTED bool mlirIRMappingContainsValue(MlirIRMapping mapping, MlirValue from);

/// Forgets the value's entry, if any.
MLIR_CAPI_EXPORTED void mlirIRMappingEraseValue(MlirIRMapping mapping, MlirValue from);

/// Maps a block, replacing an earlier entry.
MLIR_CAPI_EXPORTED void mlirIRMappingMapBlock(MlirIRMapping mapping, MlirBlock from, MlirBlock to);

/// The block that `from` maps to, or `from` itself.
MLIR_CAPI_EXPORTED MlirBlock mlirIRMappingLookupOrDefaultBlock(MlirIRMapping mapping, MlirBlock from);

/// The block that `from` maps to, or null.
MLIR_CAPI_EXPORTED MlirBlock mlirIRMappingLookupOrNullBlock(MlirIRMapping mapping, MlirBlock from);

/// Whether the block has an entry.
MLIR_CAPI_EXPORTED bool mlirIRMappingContainsBlock(MlirIRMapping mapping, MlirBlock from);

/// Forgets the block's entry, if any.
MLIR_CAPI_EXPORTED void mlirIRMappingEraseBlock(MlirIRMapping mapping, MlirBlock from);

/// Maps an operation, but not its results, replacing an earlier entry.
MLIR_CAPI_EXPORTED void mlirIRMappingMapOperation(MlirIRMapping mapping, MlirOperation from, MlirOperation to);

/// The operation that `from` maps to, or `from` itself.
MLIR_CAPI_EXPORTED MlirOperation mlirIRMappingLookupOrDefaultOperation(MlirIRMapping mapping, MlirOperation from);

/// The operation that `from` maps to, or null.
MLIR_CAPI_EXPORTED MlirOperation mlirIRMappingLookupOrNullOperation(MlirIRMapping mapping, MlirOperation from);

/// Whether the operation has an entry.
MLIR_CAPI_EXPORTED bool mlirIRMappingContainsOperation(MlirIRMapping mapping, MlirOperation from);

/// Forgets the operation's entry, if any.
MLIR_CAPI_EXPORTED void mlirIRMappingEraseOperation(MlirIRMapping mapping, MlirOperation from);

/// Creates a deep, detached copy that the caller owns, with operands and successors looked up in `mapping`. Records
/// every copied value, block and operation there.
MLIR_CAPI_EXPORTED MlirOperation mlirOperationCloneWithMapping(MlirOperation op, MlirIRMapping mapping);

#ifdef __cplusplus
}
#endif

#endif
