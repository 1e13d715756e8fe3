/// \file
/// The `llvm` dialect: LLVM IR as ops. The context owns the types and attributes, and the getters load the dialect.

#ifndef MLIR_C_DIALECT_LLVM_H
#define MLIR_C_DIALECT_LLVM_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The dialect's static handle.
MLIR_CAPI_EXPORTED MlirDialectHandle mlirGetDialectHandle__llvm__(void);

// Types

/// A pointer into an address space.
MLIR_CAPI_EXPORTED MlirType mlirLLVMPointerTypeGet(MlirContext ctx, unsigned addressSpace);

/// The name of pointer types.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMPointerTypeGetName(void);

/// The ID of pointer types.
MLIR_CAPI_EXPORTED MlirTypeID mlirLLVMPointerTypeGetTypeID(void);

/// Whether the type is an `!llvm.ptr`.
MLIR_CAPI_EXPORTED bool mlirTypeIsALLVMPointerType(MlirType type);

/// The address space of a pointer type.
MLIR_CAPI_EXPORTED unsigned mlirLLVMPointerTypeGetAddressSpace(MlirType pointerType);

/// The result type of a function that gives nothing.
MLIR_CAPI_EXPORTED MlirType mlirLLVMVoidTypeGet(MlirContext ctx);

/// The name of the void type.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMVoidTypeGetName(void);

/// An array of a fixed size.
MLIR_CAPI_EXPORTED MlirType mlirLLVMArrayTypeGet(MlirType elementType, unsigned numElements);

/// The name of array types.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMArrayTypeGetName(void);

/// The element of an array type.
MLIR_CAPI_EXPORTED MlirType mlirLLVMArrayTypeGetElementType(MlirType type);

/// A function type. `isVarArg` lets more arguments follow these.
MLIR_CAPI_EXPORTED MlirType mlirLLVMFunctionTypeGet(MlirType resultType, intptr_t nArgumentTypes,
                                                    MlirType const *argumentTypes, bool isVarArg);

/// The name of function types.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMFunctionTypeGetName(void);

/// How many arguments a function type lists.
MLIR_CAPI_EXPORTED intptr_t mlirLLVMFunctionTypeGetNumInputs(MlirType type);

/// One of those arguments.
MLIR_CAPI_EXPORTED MlirType mlirLLVMFunctionTypeGetInput(MlirType type, intptr_t pos);

/// The result of a function type, which may be void.
MLIR_CAPI_EXPORTED MlirType mlirLLVMFunctionTypeGetReturnType(MlirType type);

/// Whether the type is an `!llvm.struct`.
MLIR_CAPI_EXPORTED bool mlirTypeIsALLVMStructType(MlirType type);

/// The ID of struct types.
MLIR_CAPI_EXPORTED MlirTypeID mlirLLVMStructTypeGetTypeID(void);

/// The name of struct types as a kind.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMStructTypeGetName(void);

/// Whether a struct has no name, and so is known by its members.
MLIR_CAPI_EXPORTED bool mlirLLVMStructTypeIsLiteral(MlirType type);

/// How many members a struct has.
MLIR_CAPI_EXPORTED intptr_t mlirLLVMStructTypeGetNumElementTypes(MlirType type);

/// One of those members.
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeGetElementType(MlirType type, intptr_t position);

/// Whether a struct's members follow each other without padding.
MLIR_CAPI_EXPORTED bool mlirLLVMStructTypeIsPacked(MlirType type);

/// The name of a struct that has one. The context owns it.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMStructTypeGetIdentifier(MlirType type);

/// Whether a struct has a name, but no members so far.
MLIR_CAPI_EXPORTED bool mlirLLVMStructTypeIsOpaque(MlirType type);

/// A struct without a name.
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeLiteralGet(MlirContext ctx, intptr_t nFieldTypes,
                                                         MlirType const *fieldTypes, bool isPacked);

/// The same; for a type that cannot be a member, reports an error at `loc` and returns null.
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeLiteralGetChecked(MlirLocation loc, intptr_t nFieldTypes,
                                                                MlirType const *fieldTypes, bool isPacked);

/// The struct of this name, which mlirLLVMStructTypeSetBody() gives its members.
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeIdentifiedGet(MlirContext ctx, MlirStringRef name);

/// A new struct with a name and members. A name that is taken gets `.` and a number after it.
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeIdentifiedNewGet(MlirContext ctx, MlirStringRef name,
                                                               intptr_t nFieldTypes, MlirType const *fieldTypes,
                                                               bool isPacked);

/// The struct of this name. Unless it has members, it can now never get any.
MLIR_CAPI_EXPORTED MlirType mlirLLVMStructTypeOpaqueGet(MlirContext ctx, MlirStringRef name);

/// Gives a named struct its members. Fails if it has others, or is opaque for good.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirLLVMStructTypeSetBody(MlirType structType, intptr_t nFieldTypes,
                                                               MlirType const *fieldTypes, bool isPacked);

// Enums

/// Calling conventions, by LLVM's numbers.
typedef enum MlirLLVMCConv {
  MlirLLVMCConvC = 0,
  MlirLLVMCConvFast = 8,
  MlirLLVMCConvCold = 9,
  MlirLLVMCConvGHC = 10,
  MlirLLVMCConvHiPE = 11,
  MlirLLVMCConvAnyReg = 13,
  MlirLLVMCConvPreserveMost = 14,
  MlirLLVMCConvPreserveAll = 15,
  MlirLLVMCConvSwift = 16,
  MlirLLVMCConvCXX_FAST_TLS = 17,
  MlirLLVMCConvTail = 18,
  MlirLLVMCConvCFGuard_Check = 19,
  MlirLLVMCConvSwiftTail = 20,
  MlirLLVMCConvX86_StdCall = 64,
  MlirLLVMCConvX86_FastCall = 65,
  MlirLLVMCConvARM_APCS = 66,
  MlirLLVMCConvARM_AAPCS = 67,
  MlirLLVMCConvARM_AAPCS_VFP = 68,
  MlirLLVMCConvMSP430_INTR = 69,
  MlirLLVMCConvX86_ThisCall = 70,
  MlirLLVMCConvPTX_Kernel = 71,
  MlirLLVMCConvPTX_Device = 72,
  MlirLLVMCConvSPIR_FUNC = 75,
  MlirLLVMCConvSPIR_KERNEL = 76,
  MlirLLVMCConvIntel_OCL_BI = 77,
  MlirLLVMCConvX86_64_SysV = 78,
  MlirLLVMCConvWin64 = 79,
  MlirLLVMCConvX86_VectorCall = 80,
  MlirLLVMCConvDUMMY_HHVM = 81,
  MlirLLVMCConvDUMMY_HHVM_C = 82,
  MlirLLVMCConvX86_INTR = 83,
  MlirLLVMCConvAVR_INTR = 84,
  MlirLLVMCConvAVR_BUILTIN = 86,
  MlirLLVMCConvAMDGPU_VS = 87,
  MlirLLVMCConvAMDGPU_GS = 88,
  MlirLLVMCConvAMDGPU_CS = 90,
  MlirLLVMCConvAMDGPU_KERNEL = 91,
  MlirLLVMCConvX86_RegCall = 92,
  MlirLLVMCConvAMDGPU_HS = 93,
  MlirLLVMCConvMSP430_BUILTIN = 94,
  MlirLLVMCConvAMDGPU_LS = 95,
  MlirLLVMCConvAMDGPU_ES = 96,
  MlirLLVMCConvAArch64_VectorCall = 97,
  MlirLLVMCConvAArch64_SVE_VectorCall = 98,
  MlirLLVMCConvWASM_EmscriptenInvoke = 99,
  MlirLLVMCConvAMDGPU_Gfx = 100,
  MlirLLVMCConvM68k_INTR = 101,
} MlirLLVMCConv;

/// How the linker chooses among the sections of one comdat.
typedef enum MlirLLVMComdat {
  MlirLLVMComdatAny = 0,
  MlirLLVMComdatExactMatch = 1,
  MlirLLVMComdatLargest = 2,
  MlirLLVMComdatNoDeduplicate = 3,
  MlirLLVMComdatSameSize = 4,
} MlirLLVMComdat;

/// How the linker treats a symbol.
typedef enum MlirLLVMLinkage {
  MlirLLVMLinkageExternal = 0,
  MlirLLVMLinkageAvailableExternally = 1,
  MlirLLVMLinkageLinkonce = 2,
  MlirLLVMLinkageLinkonceODR = 3,
  MlirLLVMLinkageWeak = 4,
  MlirLLVMLinkageWeakODR = 5,
  MlirLLVMLinkageAppending = 6,
  MlirLLVMLinkageInternal = 7,
  MlirLLVMLinkagePrivate = 8,
  MlirLLVMLinkageExternWeak = 9,
  MlirLLVMLinkageCommon = 10,
} MlirLLVMLinkage;

/// The attribute for a calling convention.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMCConvAttrGet(MlirContext ctx, MlirLLVMCConv cconv);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMCConvAttrGetName(void);

/// The attribute for a kind of comdat.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMComdatAttrGet(MlirContext ctx, MlirLLVMComdat comdat);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMComdatAttrGetName(void);

/// The attribute for a linkage.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMLinkageAttrGet(MlirContext ctx, MlirLLVMLinkage linkage);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMLinkageAttrGetName(void);

// Debug information. An argument may be null where the text of the attribute may leave the field out.

/// How the bits of a basic type are read: DWARF's `DW_ATE_` numbers. The value of `ComplexFloat` is MLIR's, and is
/// taken for DWARF's 3.
typedef enum MlirLLVMTypeEncoding {
  MlirLLVMTypeEncodingAddress = 1,
  MlirLLVMTypeEncodingBoolean = 2,
  MlirLLVMTypeEncodingComplexFloat = 49,
  MlirLLVMTypeEncodingFloatT = 4,
  MlirLLVMTypeEncodingSigned = 5,
  MlirLLVMTypeEncodingSignedChar = 6,
  MlirLLVMTypeEncodingUnsigned = 7,
  MlirLLVMTypeEncodingUnsignedChar = 8,
  MlirLLVMTypeEncodingImaginaryFloat = 9,
  MlirLLVMTypeEncodingPackedDecimal = 10,
  MlirLLVMTypeEncodingNumericString = 11,
  MlirLLVMTypeEncodingEdited = 12,
  MlirLLVMTypeEncodingSignedFixed = 13,
  MlirLLVMTypeEncodingUnsignedFixed = 14,
  MlirLLVMTypeEncodingDecimalFloat = 15,
  MlirLLVMTypeEncodingUTF = 16,
  MlirLLVMTypeEncodingUCS = 17,
  MlirLLVMTypeEncodingASCII = 18,
  MlirLLVMTypeEncodingLoUser = 128,
  MlirLLVMTypeEncodingHiUser = 255,
} MlirLLVMTypeEncoding;

/// How much debug information a compile unit emits.
typedef enum MlirLLVMDIEmissionKind {
  MlirLLVMDIEmissionKindNone = 0,
  MlirLLVMDIEmissionKindFull = 1,
  MlirLLVMDIEmissionKindLineTablesOnly = 2,
  MlirLLVMDIEmissionKindDebugDirectivesOnly = 3,
} MlirLLVMDIEmissionKind;

/// Which index of names a compile unit gets.
typedef enum MlirLLVMDINameTableKind {
  MlirLLVMDINameTableKindDefault = 0,
  MlirLLVMDINameTableKindGNU = 1,
  MlirLLVMDINameTableKindNone = 2,
  MlirLLVMDINameTableKindApple = 3,
} MlirLLVMDINameTableKind;

/// For `dwarfAddressSpace`: there is none.
#define MLIR_CAPI_DWARF_ADDRESS_SPACE_NULL -1

/// The absent type, as of a function that gives nothing.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDINullTypeAttrGet(MlirContext ctx);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDINullTypeAttrGetName(void);

/// One `DW_OP_` operation of an expression.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIExpressionElemAttrGet(MlirContext ctx, unsigned int opcode,
                                                                 intptr_t nArguments, uint64_t const *arguments);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIExpressionElemAttrGetName(void);

/// An expression of such operations.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIExpressionAttrGet(MlirContext ctx, intptr_t nOperations,
                                                             MlirAttribute const *operations);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIExpressionAttrGetName(void);

/// A type without parts.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIBasicTypeAttrGet(MlirContext ctx, unsigned int tag, MlirAttribute name,
                                                            uint64_t sizeInBits, MlirLLVMTypeEncoding encoding);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIBasicTypeAttrGetName(void);

/// A struct, class, union, array or enum. One that holds itself has a distinct attribute as its `recId`.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDICompositeTypeAttrGet(
    MlirContext ctx, MlirAttribute recId, bool isRecSelf, unsigned int tag, MlirAttribute name, MlirAttribute file,
    uint32_t line, MlirAttribute scope, MlirAttribute baseType, int64_t flags, uint64_t sizeInBits,
    uint64_t alignInBits, intptr_t nElements, MlirAttribute const *elements, MlirAttribute dataLocation,
    MlirAttribute rank, MlirAttribute allocated, MlirAttribute associated);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDICompositeTypeAttrGetName(void);

/// What stands, inside it, for the composite type with this `recId`.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDICompositeTypeAttrGetRecSelf(MlirAttribute recId);

/// A pointer, member, alias or qualified type.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIDerivedTypeAttrGet(MlirContext ctx, unsigned int tag, MlirAttribute name,
                                                              MlirAttribute baseType, uint64_t sizeInBits,
                                                              uint32_t alignInBits, uint64_t offsetInBits,
                                                              int64_t dwarfAddressSpace, MlirAttribute extraData);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIDerivedTypeAttrGetName(void);

/// The base of a derived type, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIDerivedTypeAttrGetBaseType(MlirAttribute diDerivedType);

/// A string type, as Fortran has.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIStringTypeAttrGet(MlirContext ctx, unsigned int tag, MlirAttribute name,
                                                             uint64_t sizeInBits, uint32_t alignInBits,
                                                             MlirAttribute stringLength, MlirAttribute stringLengthExp,
                                                             MlirAttribute stringLocationExp,
                                                             MlirLLVMTypeEncoding encoding);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIStringTypeAttrGetName(void);

/// A source file, from two strings.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIFileAttrGet(MlirContext ctx, MlirAttribute name, MlirAttribute directory);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIFileAttrGetName(void);

/// A compile unit. `id` is a distinct attribute, and `sourceLanguage` a `DW_LANG_` number.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDICompileUnitAttrGet(MlirContext ctx, MlirAttribute id,
                                                              unsigned int sourceLanguage, MlirAttribute file,
                                                              MlirAttribute producer, bool isOptimized,
                                                              MlirLLVMDIEmissionKind emissionKind,
                                                              MlirLLVMDINameTableKind nameTableKind,
                                                              MlirAttribute splitDebugFilename);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDICompileUnitAttrGetName(void);

/// LLVM's `DIFlags`, as an integer of 32 bits.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIFlagsAttrGet(MlirContext ctx, uint64_t value);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIFlagsAttrGetName(void);

/// A block of source code.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDILexicalBlockAttrGet(MlirContext ctx, MlirAttribute scope, MlirAttribute file,
                                                               unsigned int line, unsigned int column);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDILexicalBlockAttrGetName(void);

/// The part of a scope that lies in another file.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDILexicalBlockFileAttrGet(MlirContext ctx, MlirAttribute scope,
                                                                   MlirAttribute file, unsigned int discriminator);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDILexicalBlockFileAttrGetName(void);

/// A local variable. `arg` counts parameters from 1, and is 0 for any other.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDILocalVariableAttrGet(MlirContext ctx, MlirAttribute scope,
                                                                MlirAttribute name, MlirAttribute diFile,
                                                                unsigned int line, unsigned int arg,
                                                                unsigned int alignInBits, MlirAttribute diType,
                                                                int64_t flags);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDILocalVariableAttrGetName(void);

/// A function. A definition has a distinct attribute as its `id`, and a compile unit.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGet(
    MlirContext ctx, MlirAttribute recId, bool isRecSelf, MlirAttribute id, MlirAttribute compileUnit,
    MlirAttribute scope, MlirAttribute name, MlirAttribute linkageName, MlirAttribute file, unsigned int line,
    unsigned int scopeLine, uint64_t subprogramFlags, MlirAttribute type, intptr_t nRetainedNodes,
    MlirAttribute const *retainedNodes, intptr_t nAnnotations, MlirAttribute const *annotations);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDISubprogramAttrGetName(void);

/// What stands, inside it, for the subprogram with this `recId`.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGetRecSelf(MlirAttribute recId);

/// The scope of a subprogram, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGetScope(MlirAttribute diSubprogram);

/// The compile unit of a subprogram, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGetCompileUnit(MlirAttribute diSubprogram);

/// The file of a subprogram, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGetFile(MlirAttribute diSubprogram);

/// The type of a subprogram, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubprogramAttrGetType(MlirAttribute diSubprogram);

/// The line that declares a subprogram.
MLIR_CAPI_EXPORTED unsigned int mlirLLVMDISubprogramAttrGetLine(MlirAttribute diSubprogram);

/// The line where its body starts.
MLIR_CAPI_EXPORTED unsigned int mlirLLVMDISubprogramAttrGetScopeLine(MlirAttribute diSubprogram);

/// A note on a subprogram, from two strings.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIAnnotationAttrGet(MlirContext ctx, MlirAttribute name, MlirAttribute value);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIAnnotationAttrGetName(void);

/// The type of a function: that of its result, then those of its arguments.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDISubroutineTypeAttrGet(MlirContext ctx, unsigned int callingConvention,
                                                                 intptr_t nTypes, MlirAttribute const *types);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDISubroutineTypeAttrGetName(void);

/// A module of the source language.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIModuleAttrGet(MlirContext ctx, MlirAttribute file, MlirAttribute scope,
                                                         MlirAttribute name, MlirAttribute configMacros,
                                                         MlirAttribute includePath, MlirAttribute apinotes,
                                                         unsigned int line, bool isDecl);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIModuleAttrGetName(void);

/// The scope of such a module, or null.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIModuleAttrGetScope(MlirAttribute diModule);

/// Something that a scope imports.
MLIR_CAPI_EXPORTED MlirAttribute mlirLLVMDIImportedEntityAttrGet(MlirContext ctx, unsigned int tag, MlirAttribute scope,
                                                                 MlirAttribute entity, MlirAttribute file,
                                                                 unsigned int line, MlirAttribute name,
                                                                 intptr_t nElements, MlirAttribute const *elements);

/// The name of that attribute.
MLIR_CAPI_EXPORTED MlirStringRef mlirLLVMDIImportedEntityAttrGetName(void);

// Passes

// The passes of the family LLVM. Generated by `tools/dev generate`.

/// Registers all passes and pipelines of this header, so that pipeline text can name them.
MLIR_CAPI_EXPORTED void mlirRegisterLLVMPasses(void);

/// Creates `ensure-debug-info-scope-on-llvm-func`, which the caller owns. Give each function the debug information that
/// turns its locations into a line table.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLLVMDIScopeForLLVMFuncOpPass(void);

/// Registers `ensure-debug-info-scope-on-llvm-func`.
MLIR_CAPI_EXPORTED void mlirRegisterLLVMDIScopeForLLVMFuncOpPass(void);

/// Creates `llvm-add-comdats`, which the caller owns. Give each linkonce function a comdat, so that the linker keeps
/// one copy.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLLVMLLVMAddComdats(void);

/// Registers `llvm-add-comdats`.
MLIR_CAPI_EXPORTED void mlirRegisterLLVMLLVMAddComdats(void);

/// Creates `llvm-legalize-for-export`, which the caller owns. Rewrite repeated edges and nested debug fragments, which
/// LLVM IR cannot express.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLLVMLLVMLegalizeForExportPass(void);

/// Registers `llvm-legalize-for-export`.
MLIR_CAPI_EXPORTED void mlirRegisterLLVMLLVMLegalizeForExportPass(void);

/// Creates `llvm-request-c-wrappers`, which the caller owns. Have each function get a C interface, which takes memrefs
/// by pointer, when it is lowered.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLLVMLLVMRequestCWrappersPass(void);

/// Registers `llvm-request-c-wrappers`.
MLIR_CAPI_EXPORTED void mlirRegisterLLVMLLVMRequestCWrappersPass(void);

/// Creates `llvm-use-default-visibility`, which the caller owns. Set the visibility of the functions and globals that
/// state none.
MLIR_CAPI_EXPORTED MlirPass mlirCreateLLVMLLVMUseDefaultVisibilityPass(void);

/// Registers `llvm-use-default-visibility`.
MLIR_CAPI_EXPORTED void mlirRegisterLLVMLLVMUseDefaultVisibilityPass(void);

// End of generated code.

#ifdef __cplusplus
}
#endif

#endif
