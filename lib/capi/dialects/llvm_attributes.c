// The attributes of mlir-c/Dialect/LLVM.h.
#include "capi/wrap.h"
#include "dialect/llvm/llvm.h"
#include "dialect/llvm/records.h"
#include "mlir-c/Dialect/LLVM.h"

#define NO_ATTR ((MlirAttribute){NULL})
#define NAME(kind, text)                                                                                               \
  MlirStringRef mlirLLVM##kind##AttrGetName(void) { return wrap_str(str(text)); }
#define RECORD_NAME(kind, sort) NAME(DI##kind, llvm_records[sort].term.name)

NAME(CConv, llvm_cconv_attr.name)
NAME(Comdat, llvm_comdat_attr.name)
NAME(Linkage, llvm_linkage_attr.name)
NAME(DIFlags, term_kind_class(ATTR_INTEGER, 0))
RECORD_NAME(Annotation, DI_ANNOTATION)
RECORD_NAME(BasicType, DI_BASIC_TYPE)
RECORD_NAME(CompileUnit, DI_COMPILE_UNIT)
RECORD_NAME(CompositeType, DI_COMPOSITE_TYPE)
RECORD_NAME(DerivedType, DI_DERIVED_TYPE)
RECORD_NAME(Expression, DI_EXPRESSION)
RECORD_NAME(ExpressionElem, DI_OPERATION)
RECORD_NAME(File, DI_FILE)
RECORD_NAME(ImportedEntity, DI_IMPORTED_ENTITY)
RECORD_NAME(LexicalBlock, DI_LEXICAL_BLOCK)
RECORD_NAME(LexicalBlockFile, DI_LEXICAL_BLOCK_FILE)
RECORD_NAME(LocalVariable, DI_LOCAL_VARIABLE)
RECORD_NAME(Module, DI_MODULE)
RECORD_NAME(NullType, DI_NULL_TYPE)
RECORD_NAME(StringType, DI_STRING_TYPE)
RECORD_NAME(Subprogram, DI_SUBPROGRAM)
RECORD_NAME(SubroutineType, DI_SUBROUTINE_TYPE)

// Enums

static MlirAttribute enum_attr(const char *caller, MlirContext ctx, const TermDef *def, uint32_t value) {
  if (!VALID(ctx) || !ENSURE(enum_is_valid(def->enumeration, value), ctx, "%u is no case of '%s'", value, def->name))
    return NO_ATTR;
  context_load(unwrap(ctx), &llvm_dialect);
  return wrap(attr_enum(unwrap(ctx), def, value));
}

MlirAttribute mlirLLVMCConvAttrGet(MlirContext ctx, MlirLLVMCConv cconv) {
  return enum_attr(__func__, ctx, &llvm_cconv_attr, cconv);
}
MlirAttribute mlirLLVMComdatAttrGet(MlirContext ctx, MlirLLVMComdat comdat) {
  return enum_attr(__func__, ctx, &llvm_comdat_attr, comdat);
}
MlirAttribute mlirLLVMLinkageAttrGet(MlirContext ctx, MlirLLVMLinkage linkage) {
  return enum_attr(__func__, ctx, &llvm_linkage_attr, linkage);
}

MlirAttribute mlirLLVMDIFlagsAttrGet(MlirContext ctx, uint64_t value) {
  return VALID(ctx) ? wrap(attr_int(type_i32(unwrap(ctx)), (int64_t)value)) : NO_ATTR;
}

// Records

// A field as a caller gives it: a number, an attribute or null, or a list.
typedef struct Given {
  uint64_t number; // or the size of the list
  const void *pointer;
  bool is_absent;
} Given;

#define NUMBER(value) {.number = (uint64_t)(value)}
#define ATTR(handle) {.pointer = (handle).ptr}
#define LIST(count, items) {.number = (uint64_t)(count), .pointer = (items)}

static bool take_list(const char *caller, MlirContext ctx, const Field *field, Given given, Attr **list) {
  intptr_t count = (intptr_t)given.number;
  const MlirAttribute *items = given.pointer;
  bool has_numbers = sort_is_number(field->sort);
  if (!(has_numbers ? VALID_ARRAY(ctx, count, items) : VALID_HANDLES(ctx, count, items))) return false;
  LOCAL_VEC(AttrVec, attrs);
  for (intptr_t i = 0; i < count; i++)
    vec_push(&attrs, has_numbers ? attr_i64(unwrap(ctx), ((const int64_t *)given.pointer)[i]) : unwrap(items[i]));
  *list = attr_array(unwrap(ctx), attrs.span);
  return *list;
}

static bool take_field(const char *caller, MlirContext ctx, const Field *field, Given given, Attr **value) {
  if (field->presence >= FIELD_LIST) return take_list(caller, ctx, field, given, value);
  *value = sort_is_number(field->sort) && !given.is_absent ? attr_i64(unwrap(ctx), (int64_t)given.number)
                                                           : (Attr *)given.pointer;
  return ENSURE(!*value || (*value)->context == unwrap(ctx), ctx, "'%s' belongs to another context", field->name);
}

static MlirAttribute record(const char *caller, MlirContext ctx, Sort sort, const Given *given, size_t count) {
  if (!VALID(ctx)) return NO_ATTR;
  context_load(unwrap(ctx), &llvm_dialect);
  LOCAL_VEC(AttrVec, fields);
  LOCAL_BUFFER(problem);
  vec_resize(&fields, count);
  for (size_t i = 0; i < count; i++)
    if (!take_field(caller, ctx, &llvm_records[sort].fields.items[i], given[i], &fields.items[i])) return NO_ATTR;
  Attr *result = record_try(unwrap(ctx), sort, fields.span, &problem);
  return ENSURE(result, ctx, "%S", buffer_view(&problem)) ? wrap(SHALLOW(result)) : NO_ATTR;
}

#define RECORD(ctx, sort, ...)                                                                                         \
  record(__func__, ctx, sort, (const Given[]){__VA_ARGS__}, COUNT(((const Given[]){__VA_ARGS__})))

static unsigned dwarf_encoding(MlirLLVMTypeEncoding encoding) {
  enum { DW_ATE_COMPLEX_FLOAT = 3 };
  return encoding == MlirLLVMTypeEncodingComplexFloat ? DW_ATE_COMPLEX_FLOAT : encoding;
}

MlirAttribute mlirLLVMDINullTypeAttrGet(MlirContext ctx) { return record(__func__, ctx, DI_NULL_TYPE, NULL, 0); }

MlirAttribute mlirLLVMDIExpressionElemAttrGet(MlirContext ctx, unsigned int opcode, intptr_t nArguments,
                                              uint64_t const *arguments) {
  return RECORD(ctx, DI_OPERATION, NUMBER(opcode), LIST(nArguments, arguments));
}

MlirAttribute mlirLLVMDIExpressionAttrGet(MlirContext ctx, intptr_t nOperations, MlirAttribute const *operations) {
  return RECORD(ctx, DI_EXPRESSION, LIST(nOperations, operations));
}

MlirAttribute mlirLLVMDIBasicTypeAttrGet(MlirContext ctx, unsigned int tag, MlirAttribute name, uint64_t sizeInBits,
                                         MlirLLVMTypeEncoding encoding) {
  if (!IN_RANGE(ctx, encoding, MlirLLVMTypeEncodingHiUser + 1)) return NO_ATTR;
  return RECORD(ctx, DI_BASIC_TYPE, NUMBER(tag), ATTR(name), NUMBER(sizeInBits), NUMBER(dwarf_encoding(encoding)));
}

MlirAttribute mlirLLVMDICompositeTypeAttrGet(MlirContext ctx, MlirAttribute recId, bool isRecSelf, unsigned int tag,
                                             MlirAttribute name, MlirAttribute file, uint32_t line, MlirAttribute scope,
                                             MlirAttribute baseType, int64_t flags, uint64_t sizeInBits,
                                             uint64_t alignInBits, intptr_t nElements, MlirAttribute const *elements,
                                             MlirAttribute dataLocation, MlirAttribute rank, MlirAttribute allocated,
                                             MlirAttribute associated) {
  return RECORD(ctx, DI_COMPOSITE_TYPE, ATTR(recId), NUMBER(isRecSelf), NUMBER(tag), ATTR(name), ATTR(file),
                NUMBER(line), ATTR(scope), ATTR(baseType), NUMBER(flags), NUMBER(sizeInBits), NUMBER(alignInBits),
                ATTR(dataLocation), ATTR(rank), ATTR(allocated), ATTR(associated), LIST(nElements, elements));
}

MlirAttribute mlirLLVMDIDerivedTypeAttrGet(MlirContext ctx, unsigned int tag, MlirAttribute name,
                                           MlirAttribute baseType, uint64_t sizeInBits, uint32_t alignInBits,
                                           uint64_t offsetInBits, int64_t dwarfAddressSpace, MlirAttribute extraData) {
  return RECORD(ctx, DI_DERIVED_TYPE, NUMBER(tag), ATTR(name), ATTR(baseType), NUMBER(sizeInBits), NUMBER(alignInBits),
                NUMBER(offsetInBits), {(uint64_t)dwarfAddressSpace, .is_absent = dwarfAddressSpace < 0},
                ATTR(extraData));
}

MlirAttribute mlirLLVMDIStringTypeAttrGet(MlirContext ctx, unsigned int tag, MlirAttribute name, uint64_t sizeInBits,
                                          uint32_t alignInBits, MlirAttribute stringLength,
                                          MlirAttribute stringLengthExp, MlirAttribute stringLocationExp,
                                          MlirLLVMTypeEncoding encoding) {
  if (!IN_RANGE(ctx, encoding, MlirLLVMTypeEncodingHiUser + 1)) return NO_ATTR;
  return RECORD(ctx, DI_STRING_TYPE, NUMBER(tag), ATTR(name), NUMBER(sizeInBits), NUMBER(alignInBits),
                ATTR(stringLength), ATTR(stringLengthExp), ATTR(stringLocationExp), NUMBER(dwarf_encoding(encoding)));
}

MlirAttribute mlirLLVMDIFileAttrGet(MlirContext ctx, MlirAttribute name, MlirAttribute directory) {
  return RECORD(ctx, DI_FILE, ATTR(name), ATTR(directory));
}

MlirAttribute mlirLLVMDICompileUnitAttrGet(MlirContext ctx, MlirAttribute id, unsigned int sourceLanguage,
                                           MlirAttribute file, MlirAttribute producer, bool isOptimized,
                                           MlirLLVMDIEmissionKind emissionKind, MlirLLVMDINameTableKind nameTableKind,
                                           MlirAttribute splitDebugFilename) {
  if (!IN_RANGE(ctx, emissionKind, MlirLLVMDIEmissionKindDebugDirectivesOnly + 1) ||
      !IN_RANGE(ctx, nameTableKind, MlirLLVMDINameTableKindApple + 1))
    return NO_ATTR;
  return RECORD(ctx, DI_COMPILE_UNIT, ATTR(id), NUMBER(sourceLanguage), ATTR(file), ATTR(producer), NUMBER(isOptimized),
                NUMBER(emissionKind), NUMBER(nameTableKind), ATTR(splitDebugFilename));
}

MlirAttribute mlirLLVMDILexicalBlockAttrGet(MlirContext ctx, MlirAttribute scope, MlirAttribute file, unsigned int line,
                                            unsigned int column) {
  return RECORD(ctx, DI_LEXICAL_BLOCK, ATTR(scope), ATTR(file), NUMBER(line), NUMBER(column));
}

MlirAttribute mlirLLVMDILexicalBlockFileAttrGet(MlirContext ctx, MlirAttribute scope, MlirAttribute file,
                                                unsigned int discriminator) {
  return RECORD(ctx, DI_LEXICAL_BLOCK_FILE, ATTR(scope), ATTR(file), NUMBER(discriminator));
}

MlirAttribute mlirLLVMDILocalVariableAttrGet(MlirContext ctx, MlirAttribute scope, MlirAttribute name,
                                             MlirAttribute diFile, unsigned int line, unsigned int arg,
                                             unsigned int alignInBits, MlirAttribute diType, int64_t flags) {
  return RECORD(ctx, DI_LOCAL_VARIABLE, ATTR(scope), ATTR(name), ATTR(diFile), NUMBER(line), NUMBER(arg),
                NUMBER(alignInBits), ATTR(diType), NUMBER(flags));
}

MlirAttribute mlirLLVMDISubprogramAttrGet(MlirContext ctx, MlirAttribute recId, bool isRecSelf, MlirAttribute id,
                                          MlirAttribute compileUnit, MlirAttribute scope, MlirAttribute name,
                                          MlirAttribute linkageName, MlirAttribute file, unsigned int line,
                                          unsigned int scopeLine, uint64_t subprogramFlags, MlirAttribute type,
                                          intptr_t nRetainedNodes, MlirAttribute const *retainedNodes,
                                          intptr_t nAnnotations, MlirAttribute const *annotations) {
  return RECORD(ctx, DI_SUBPROGRAM, ATTR(recId), NUMBER(isRecSelf), ATTR(id), ATTR(compileUnit), ATTR(scope),
                ATTR(name), ATTR(linkageName), ATTR(file), NUMBER(line), NUMBER(scopeLine), NUMBER(subprogramFlags),
                ATTR(type), LIST(nRetainedNodes, retainedNodes), LIST(nAnnotations, annotations));
}

MlirAttribute mlirLLVMDIAnnotationAttrGet(MlirContext ctx, MlirAttribute name, MlirAttribute value) {
  return RECORD(ctx, DI_ANNOTATION, ATTR(name), ATTR(value));
}

MlirAttribute mlirLLVMDISubroutineTypeAttrGet(MlirContext ctx, unsigned int callingConvention, intptr_t nTypes,
                                              MlirAttribute const *types) {
  return RECORD(ctx, DI_SUBROUTINE_TYPE, NUMBER(callingConvention), LIST(nTypes, types));
}

MlirAttribute mlirLLVMDIModuleAttrGet(MlirContext ctx, MlirAttribute file, MlirAttribute scope, MlirAttribute name,
                                      MlirAttribute configMacros, MlirAttribute includePath, MlirAttribute apinotes,
                                      unsigned int line, bool isDecl) {
  return RECORD(ctx, DI_MODULE, ATTR(file), ATTR(scope), ATTR(name), ATTR(configMacros), ATTR(includePath),
                ATTR(apinotes), NUMBER(line), NUMBER(isDecl));
}

MlirAttribute mlirLLVMDIImportedEntityAttrGet(MlirContext ctx, unsigned int tag, MlirAttribute scope,
                                              MlirAttribute entity, MlirAttribute file, unsigned int line,
                                              MlirAttribute name, intptr_t nElements, MlirAttribute const *elements) {
  return RECORD(ctx, DI_IMPORTED_ENTITY, NUMBER(tag), ATTR(scope), ATTR(entity), ATTR(file), NUMBER(line), ATTR(name),
                LIST(nElements, elements));
}

MlirAttribute mlirLLVMDICompositeTypeAttrGetRecSelf(MlirAttribute recId) {
  return VALID(recId) ? RECORD(wrap(context_of(recId)), DI_COMPOSITE_TYPE, ATTR(recId), NUMBER(true)) : NO_ATTR;
}

MlirAttribute mlirLLVMDISubprogramAttrGetRecSelf(MlirAttribute recId) {
  return VALID(recId) ? RECORD(wrap(context_of(recId)), DI_SUBPROGRAM, ATTR(recId), NUMBER(true)) : NO_ATTR;
}

// Fields

#define IS_RECORD(handle, sort) IS(handle, is_record(unwrap(handle), sort), llvm_records[sort].term.name)
#define FIELD(handle, sort, name) (IS_RECORD(handle, sort) ? wrap(record_field(unwrap(handle), name)) : NO_ATTR)
#define NUMBER_FIELD(handle, sort, name) (IS_RECORD(handle, sort) ? (unsigned)record_number(unwrap(handle), name) : 0)

MlirAttribute mlirLLVMDIDerivedTypeAttrGetBaseType(MlirAttribute diDerivedType) {
  return FIELD(diDerivedType, DI_DERIVED_TYPE, "baseType");
}
MlirAttribute mlirLLVMDIModuleAttrGetScope(MlirAttribute diModule) { return FIELD(diModule, DI_MODULE, "scope"); }
MlirAttribute mlirLLVMDISubprogramAttrGetScope(MlirAttribute diSubprogram) {
  return FIELD(diSubprogram, DI_SUBPROGRAM, "scope");
}
MlirAttribute mlirLLVMDISubprogramAttrGetCompileUnit(MlirAttribute diSubprogram) {
  return FIELD(diSubprogram, DI_SUBPROGRAM, "compileUnit");
}
MlirAttribute mlirLLVMDISubprogramAttrGetFile(MlirAttribute diSubprogram) {
  return FIELD(diSubprogram, DI_SUBPROGRAM, "file");
}
MlirAttribute mlirLLVMDISubprogramAttrGetType(MlirAttribute diSubprogram) {
  return FIELD(diSubprogram, DI_SUBPROGRAM, "type");
}
unsigned int mlirLLVMDISubprogramAttrGetLine(MlirAttribute diSubprogram) {
  return NUMBER_FIELD(diSubprogram, DI_SUBPROGRAM, "line");
}
unsigned int mlirLLVMDISubprogramAttrGetScopeLine(MlirAttribute diSubprogram) {
  return NUMBER_FIELD(diSubprogram, DI_SUBPROGRAM, "scopeLine");
}
