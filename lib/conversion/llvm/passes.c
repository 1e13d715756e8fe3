// The passes that lower one dialect, or all, to llvm.
#include "conversion/passes.h"
#include "conversion/llvm/lowering.h"
#include "dialect/cf/cf.h"
#include "dialect/complex/complex.h"
#include "dialect/func/func.h"
#include "dialect/index/index.h"
#include "dialect/math/math.h"
#include "dialect/memref/memref.h"
#include "dialect/ub/ub.h"
#include "dialect/vector/vector.h"

// The patterns of each dialect, and the pass that applies only them.
static const struct Source {
  const DialectDef *dialect;
  const PassDef *pass;
  const Lowering *tables[3];
  LlvmTarget target;
} sources[] = {
    {&arith_dialect, &arith_to_llvm_pass, {arith_lowerings}, {0}},
    {&cf_dialect, &cf_to_llvm_pass, {cf_lowerings}, {.only = &cf_dialect}},
    {&complex_dialect, &complex_to_llvm_pass, {complex_lowerings}, {.illegal = &complex_dialect}},
    {&func_dialect, &func_to_llvm_pass, {func_lowerings}, {.reads_layout = true, .lowers_functions = true}},
    {&index_dialect, &index_to_llvm_pass, {index_lowerings}, {.illegal = &index_dialect, .folds_casts = true}},
    {&math_dialect, &math_to_llvm_pass, {math_lowerings}, {0}},
    {&memref_dialect,
     &memref_to_llvm_pass,
     {memref_allocation_lowerings, memref_access_lowerings, memref_view_lowerings},
     {.reads_layout = true}},
    {&ub_dialect, &ub_to_llvm_pass, {ub_lowerings}, {0}},
    {&vector_dialect,
     &vector_to_llvm_pass,
     {vector_value_lowerings, vector_memory_lowerings, vector_reduction_lowerings},
     {.lowers_vectors = true}},
};

typedef struct Settings {
  LlvmOptions options;
  bool approximates_log1p, approximates_expm1, rolls_back, is_dynamic;
  Strings dialects;
  LlvmTarget target;
  PatternSet patterns;
} Settings;

static void add_patterns(Settings *self, Context *context, const struct Source *source) {
  for (size_t i = 0; i < COUNT(source->tables) && source->tables[i]; i++)
    pattern_set_add_lowerings(&self->patterns, context, source->tables[i]);
  self->target.lowers_functions |= source->target.lowers_functions;
  self->target.lowers_vectors |= source->target.lowers_vectors;
}

static void release(Pass *pass) { pattern_set_free(&((Settings *)pass->state)->patterns); }

static bool prepare_one(Pass *pass, Context *context) {
  Settings *self = pass->state;
  const struct Source *source = sources;
  while (source->pass != pass->def) source++;
  release(pass);
  add_patterns(self, context, source);
  self->target = source->target;
  self->options.exact_log1p = !self->approximates_log1p;
  self->options.exact_expm1 = !self->approximates_expm1;
  return true;
}

static bool prepare_all(Pass *pass, Context *context) {
  Settings *self = pass->state;
  release(pass);
  self->target = (LlvmTarget){.folds_casts = true, .is_eager = !self->rolls_back, .reads_layout = self->is_dynamic};
  for (size_t i = 0; !self->dialects.size && i < COUNT(sources); i++) add_patterns(self, context, &sources[i]);
  FOR_EACH(name, self->dialects) {
    size_t i = 0;
    while (i < COUNT(sources) && !str_is(name, sources[i].dialect->name)) i++;
    if (i == COUNT(sources))
      return error_at(loc_unknown(context), "'convert-to-llvm' has no patterns for the dialect '%S'", name);
    add_patterns(self, context, &sources[i]);
  }
  return true;
}

static PassResult run(const Pass *pass, Op *root) {
  const Settings *self = pass->state;
  return lower_to_llvm(root, &self->patterns, self->options, self->target);
}

#define INDEX_WIDTH_OPTION                                                                                             \
  OPTION("index-bitwidth", OPTION_INTEGER, Settings, options.index_width, "0",                                         \
         "The bits of an index; 0 for the default")
#define LOWERS .dialects = DIALECTS(&llvm_dialect), .state_size = sizeof(Settings), .run = run, .release = release
#define LOWERS_ONE LOWERS, .prepare = prepare_one

const PassDef arith_to_llvm_pass = {
    "convert-arith-to-llvm",
    "ArithToLLVMConversionPass",
    "Lower arith on scalars and vectors to llvm",
    .family = "Conversion",
    .options = OPTIONS(INDEX_WIDTH_OPTION),
    LOWERS_ONE,
};

const PassDef cf_to_llvm_pass = {
    "convert-cf-to-llvm",
    "ConvertControlFlowToLLVMPass",
    "Lower branches and assertions to llvm",
    .family = "Conversion",
    .anchor = "builtin.module",
    .options = OPTIONS(INDEX_WIDTH_OPTION),
    LOWERS_ONE,
};

const PassDef complex_to_llvm_pass = {
    "convert-complex-to-llvm",
    "ConvertComplexToLLVMPass",
    "Lower complex numbers and their basic arithmetic to llvm",
    .family = "Conversion",
    .options = OPTIONS(OPTION("complex-range", OPTION_CHOICE, Settings, options.complex_range, "improved",
                              "If improved, division avoids overflow and follows C for zeros and infinities",
                              .choices = "improved|basic|none")),
    LOWERS_ONE,
};

const PassDef func_to_llvm_pass = {
    "convert-func-to-llvm",
    "ConvertFuncToLLVMPass",
    "Lower functions, calls and returns to llvm",
    .family = "Conversion",
    .anchor = "builtin.module",
    .options = OPTIONS(INDEX_WIDTH_OPTION,
                       OPTION("use-bare-ptr-memref-call-conv", OPTION_BOOL, Settings, options.bare_pointers, "false",
                              "Pass each memref, which must be static, as one pointer")),
    LOWERS_ONE,
};

const PassDef index_to_llvm_pass = {
    "convert-index-to-llvm",
    "ConvertIndexToLLVMPass",
    "Lower the index dialect to llvm",
    .family = "Conversion",
    .options = OPTIONS(INDEX_WIDTH_OPTION),
    LOWERS_ONE,
};

const PassDef math_to_llvm_pass = {
    "convert-math-to-llvm",
    "ConvertMathToLLVMPass",
    "Lower the math functions that LLVM has intrinsics for",
    .family = "Conversion",
    .options = OPTIONS(OPTION("approximate-expm1", OPTION_BOOL, Settings, approximates_expm1, "true",
                              "Lower expm1 by way of exp and log, to within a few units in the last place"),
                       OPTION("approximate-log1p", OPTION_BOOL, Settings, approximates_log1p, "true",
                              "Lower log1p by way of log, to within a few units in the last place")),
    LOWERS_ONE,
};

const PassDef memref_to_llvm_pass = {
    "finalize-memref-to-llvm",
    "FinalizeMemRefToLLVMConversionPass",
    "Lower memref to llvm, after expand-strided-metadata",
    .family = "Conversion",
    .anchor = "builtin.module",
    .options = OPTIONS(INDEX_WIDTH_OPTION,
                       OPTION("use-aligned-alloc", OPTION_BOOL, Settings, options.aligned_alloc, "false",
                              "Call aligned_alloc in place of malloc"),
                       OPTION("use-generic-functions", OPTION_BOOL, Settings, options.generic_functions, "false",
                              "Call _mlir_memref_to_llvm_alloc, _aligned_alloc and _free, which the program supplies")),
    LOWERS_ONE,
};

const PassDef ub_to_llvm_pass = {
    "convert-ub-to-llvm",
    "UBToLLVMConversionPass",
    "Lower poison values and unreachable ends to llvm",
    .family = "Conversion",
    .options = OPTIONS(INDEX_WIDTH_OPTION),
    LOWERS_ONE,
};

// It declares functions in the module around its op, so it runs on one op at a time.
const PassDef all_to_llvm_pass = {
    "convert-to-llvm",
    "ConvertToLLVMPass",
    "Lower arith, cf, complex, func, index, math, memref, ub and vector to llvm at once",
    .family = "Conversion",
    .options = OPTIONS(OPTION("allow-pattern-rollback", OPTION_BOOL, Settings, rolls_back, "true",
                              "Keep replaced operations until the end, so that patterns can be undone"),
                       OPTION("dynamic", OPTION_BOOL, Settings, is_dynamic, "false",
                              "Take the width of an index from the data layout"),
                       OPTION("filter-dialects", OPTION_STRINGS, Settings, dialects, "", "Lower only these dialects"),
                       OPTION("store-tf32", OPTION_BOOL, Settings, options.stores_tf32, "false",
                              "Lower tf32 to its bits, as the formats of up to 8 bits are")),
    .runs_in_order = true,
    .prepare = prepare_all,
    LOWERS,
};
