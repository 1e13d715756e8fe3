// mlir-c/Target/LLVMIR.h.
#include "capi/wrap.h"
#include "dialect/llvm/llvm.h"
#include "ir/verifier.h"
#include "mlir-c/Target/LLVMIR.h"
#include "target/export.h"
#include "target/type_translation.h"

static bool can_translate(const char *caller, MlirOperation module) {
  return VALID(module) &&
         ENSURE(op_has(unwrap(module), SYMBOL_TABLE) && op_has(unwrap(module), ISOLATED), module,
                "'module' is '%O', which is no module", unwrap(module)) &&
         op_verify(unwrap(module));
}

char *mlirTranslateModuleToLLVMIRToString(MlirOperation module) {
  Buffer text = {0};
  if (!can_translate(__func__, module) || !export_module(unwrap(module), (ExportOptions){0}, &text, NULL)) return NULL;
  buffer_char(&text, '\0');
  return text.data;
}

LLVMModuleRef mlirTranslateModuleToLLVMIR(MlirOperation module, LLVMContextRef context) {
  LibLlvm llvm;
  LOCAL_BUFFER(problem);
  if (!can_translate(__func__, module) || !NOT_NULL(module, context) ||
      !ENSURE(libllvm_open(&llvm, LLVM_FOR_CALLERS_MODULES, &problem), module, "%S", buffer_view(&problem)))
    return NULL;
  return libllvm_translate(&llvm, context, unwrap(module), (ExportOptions){0});
}

static TypeTranslator *create_translator(const char *caller, MlirContext context, LLVMContextRef llvm_context) {
  TypeTranslator translator = {unwrap(context), .llvm_context = llvm_context};
  LOCAL_BUFFER(problem);
  if (!ENSURE(libllvm_open(&translator.llvm, LLVM_FOR_CALLERS_TYPES, &problem), context, "%S", buffer_view(&problem)))
    return NULL;
  return memcpy(NEW(TypeTranslator), &translator, sizeof translator);
}

static void destroy_translator(TypeTranslator *translator) {
  if (translator) map_free(&translator->known);
  free(translator);
}

MlirTypeFromLLVMIRTranslator mlirTypeFromLLVMIRTranslatorCreate(MlirContext ctx) {
  if (!VALID(ctx)) return (MlirTypeFromLLVMIRTranslator){NULL};
  context_load(unwrap(ctx), &llvm_dialect);
  return (MlirTypeFromLLVMIRTranslator){create_translator(__func__, ctx, NULL)};
}

void mlirTypeFromLLVMIRTranslatorDestroy(MlirTypeFromLLVMIRTranslator translator) {
  destroy_translator(translator.ptr);
}

MlirType mlirTypeFromLLVMIRTranslatorTranslateType(MlirTypeFromLLVMIRTranslator translator, LLVMTypeRef llvmType) {
  if (!VALID(translator) || !NOT_NULL(wrap(((TypeTranslator *)translator.ptr)->context), llvmType))
    return (MlirType){NULL};
  return wrap(translate_type_from_llvm(translator.ptr, llvmType));
}

MlirTypeToLLVMIRTranslator mlirTypeToLLVMIRTranslatorCreate(LLVMContextRef ctx) {
  return (MlirTypeToLLVMIRTranslator){NOT_NULL(NOTHING, ctx) ? create_translator(__func__, (MlirContext){NULL}, ctx)
                                                             : NULL};
}

void mlirTypeToLLVMIRTranslatorDestroy(MlirTypeToLLVMIRTranslator translator) { destroy_translator(translator.ptr); }

LLVMTypeRef mlirTypeToLLVMIRTranslatorTranslateType(MlirTypeToLLVMIRTranslator translator, MlirType mlirType) {
  return VALID(translator, mlirType) ? translate_type_to_llvm(translator.ptr, unwrap(mlirType)) : NULL;
}
