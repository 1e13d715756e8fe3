// mlir-c/Target/LLVMIR.h.
#include "capi/wrap.h"
#include "dialect/llvm/llvm.h"
#include "ir/verify/verifier.h"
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
  if (!can_translate(__func__, module) || !export_module(unwrap(module), (ExportOptions){0}, &text)) return NULL;
  buffer_char(&text, '\0');
  return text.data;
}

LLVMModuleRef mlirTranslateModuleToLLVMIR(MlirOperation module, LLVMContextRef context) {
  LibLlvm llvm;
  LOCAL_BUFFER(problem);
  if (!can_translate(__func__, module) || !NOT_NULL(module, context) ||
      !ENSURE(libllvm_open_for(&llvm, context, &problem), module, "%S", buffer_view(&problem)))
    return NULL;
  return libllvm_translate(&llvm, context, unwrap(module));
}

// Makes the translator use this LLVM context, and the library that it is from.
static bool turn_to(const char *caller, TypeTranslator *translator, Ref llvm_context) {
  if (translator->llvm_context == llvm_context) return true;
  LOCAL_BUFFER(problem);
  bool is_open = libllvm_open_for(&translator->llvm, llvm_context, &problem);
  translator->llvm_context = is_open ? llvm_context : NULL;
  return ENSURE(is_open, wrap(translator->context), "%S", buffer_view(&problem));
}

static void destroy_translator(TypeTranslator *translator) {
  if (translator) map_free(&translator->known);
  free(translator);
}

MlirTypeFromLLVMIRTranslator mlirTypeFromLLVMIRTranslatorCreate(MlirContext ctx) {
  if (!VALID(ctx)) return (MlirTypeFromLLVMIRTranslator){NULL};
  context_load(unwrap(ctx), &llvm_dialect);
  TypeTranslator *translator = NEW(TypeTranslator);
  translator->context = unwrap(ctx);
  return (MlirTypeFromLLVMIRTranslator){translator};
}

void mlirTypeFromLLVMIRTranslatorDestroy(MlirTypeFromLLVMIRTranslator translator) {
  destroy_translator(translator.ptr);
}

MlirType mlirTypeFromLLVMIRTranslatorTranslateType(MlirTypeFromLLVMIRTranslator translator, LLVMTypeRef llvmType) {
  if (!VALID(translator) || !NOT_NULL(wrap(((TypeTranslator *)translator.ptr)->context), llvmType))
    return (MlirType){NULL};
  Ref llvm_context = *(Ref *)llvmType; // a type starts with its context in every release, whose library is yet unknown
  if (!turn_to(__func__, translator.ptr, llvm_context)) return (MlirType){NULL};
  return wrap(translate_type_from_llvm(translator.ptr, llvmType));
}

MlirTypeToLLVMIRTranslator mlirTypeToLLVMIRTranslatorCreate(LLVMContextRef ctx) {
  TypeTranslator translator = {0};
  if (!NOT_NULL(NOTHING, ctx) || !turn_to(__func__, &translator, ctx)) return (MlirTypeToLLVMIRTranslator){NULL};
  return (MlirTypeToLLVMIRTranslator){memcpy(NEW(TypeTranslator), &translator, sizeof translator)};
}

void mlirTypeToLLVMIRTranslatorDestroy(MlirTypeToLLVMIRTranslator translator) { destroy_translator(translator.ptr); }

LLVMTypeRef mlirTypeToLLVMIRTranslatorTranslateType(MlirTypeToLLVMIRTranslator translator, MlirType mlirType) {
  return VALID(translator, mlirType) ? translate_type_to_llvm(translator.ptr, unwrap(mlirType)) : NULL;
}
