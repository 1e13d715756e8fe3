// The pass that lowers the memref dialect to llvm.
#include "dialect/memref/memref.h"
#include "conversion/llvm/pass.h"

static const LlvmLowering lowering = {
    .tables = {memref_allocation_lowerings, memref_access_lowerings, memref_view_lowerings},
    .target = {.reads_layout = true}};
const ExternalModel memref_llvm_models[] = {{&memref_dialect, SHARED_MODEL(LlvmLowering, &lowering)}, {0}};

static bool prepare(Pass *pass, Context *context) { return llvm_pass_prepare(pass, context, &lowering); }

const PassDef memref_to_llvm_pass = {
    "finalize-memref-to-llvm",
    "FinalizeMemRefToLLVMConversionPass",
    "Lower memref to llvm, after expand-strided-metadata",
    .family = "Conversion",
    .anchor = "builtin.module",
    .options = OPTIONS(INDEX_WIDTH_OPTION,
                       OPTION("use-aligned-alloc", OPTION_BOOL, LlvmPass, options.aligned_alloc, "false",
                              "Call aligned_alloc in place of malloc"),
                       OPTION("use-generic-functions", OPTION_BOOL, LlvmPass, options.generic_functions, "false",
                              "Call _mlir_memref_to_llvm_alloc, _aligned_alloc and _free, which the program supplies")),
    .prepare = prepare,
    LOWERS_TO_LLVM,
};
